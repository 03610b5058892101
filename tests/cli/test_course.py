"""Courses out of a synthetic ROM and back in."""

import json
import struct
import sys
from pathlib import Path

import pytest
from PIL import Image

sys.path.append(str(Path(__file__).parent))

import mk64
from mk64 import pointer, segment_6, word


@pytest.fixture(scope="module")
def original():
    return bytes(mk64.make_rom())


class Project:
    """A ROM and the folder that was extracted from it."""

    def __init__(self, sprq, tmp_path, rom):
        self.sprq, self.home, self.folder = sprq, tmp_path, tmp_path / "course"
        (tmp_path / "rom").write_bytes(rom)
        sprq("course", "extract", "rom", "-o", "course")

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    def edit(self, name, change):
        content = self.read(name)
        change(content)
        (self.folder / name).write_text(json.dumps(content))

    def build(self):
        self.sprq("course", "build", "rom", "course", "-o", "new")
        return (self.home / "new").read_bytes()

    def refusal(self):
        result = self.sprq("course", "build", "rom", "course", "-o", "new", status=1)
        assert not (self.home / "new").exists()
        return result.stderr


@pytest.fixture
def project(sprq, tmp_path, original):
    return Project(sprq, tmp_path, original)


def add_copy(name):
    return lambda content: content[name].append(content[name][0] | {"x": -77})


def test_the_lists_are_read_from_their_sites(project):
    objects = project.read("objects.json")
    assert {name: len(rows) for name, rows in objects.items()} == {
        "item_boxes": 15,
        "plants": 10,
        "trees": 27,
    }
    assert objects["trees"][6] == {"x": 180, "y": 5, "z": 270, "id": 1}
    assert project.read("paths.json")["track"][498] == {"x": 996, "y": 1, "z": 60, "section": 17}
    grass = {"list": "0x07000018", "type": "grass", "section": 255, "flags": 0}
    assert project.read("surfaces.json")["surfaces"][1] == grass
    assert project.read("sections.json")["sections"][1]["direction_2"] == "0x06000600"
    signs = [{"x": 150, "y": 40, "z": -1300}, {"x": 2520, "y": 0, "z": 1240}]
    assert project.read("signs.json")["signs"] == signs
    landmarks = project.read("drawing_order.json")["drawing_order"]["landmarks"]
    assert landmarks[3]["directions"] == [["mushroom"], ["mushroom", "pipe"], ["pipe"], ["pipe"]]


def test_the_model_and_map_show_the_geometry(project):
    model = project.read("model.gltf")
    nodes = {node["name"]: node for node in model["nodes"]}
    assert nodes["signs[1]"]["translation"] == [2520, 0, 1240]
    shown = {}
    for name in "0x07000000", "0x07000018", "plants[0]", "trees[0]", "signs[0]":
        (primitive,) = model["meshes"][nodes[name]["mesh"]]["primitives"]
        material = model["materials"][primitive["material"]]["pbrMetallicRoughness"]
        texture = model["textures"][material["baseColorTexture"]["index"]]
        uri = model["images"][texture["source"]]["uri"]
        shown[uri] = Image.open(project.folder / uri).size, model["samplers"][texture["sampler"]]
    repeat, mirror, clamp = 10497, 33648, 33071
    assert shown["textures/05000800.png"] == ((64, 32), {"wrapS": mirror, "wrapT": repeat})
    assert shown["textures/05000000.png"] == ((32, 32), {"wrapS": repeat, "wrapT": clamp})
    assert shown["textures/plant_0.png"] == ((32, 64), {"wrapS": mirror, "wrapT": clamp})
    assert {"textures/tree.png", "textures/06007068.png"} < shown.keys()
    third = struct.unpack_from("<5f", (project.folder / "model.bin").read_bytes(), 2 * 36)
    assert third == (1000, 0, 100, 1, 1)
    picture = Image.open(project.folder / "map.png").convert("RGB")
    colours = {bytes(colour).hex() for _, colour in picture.getcolors()}
    assert {"606068", "48a040", "ffffff", "ffe020", "4080ff"} < colours


@pytest.mark.parametrize("step", [1, 2, 4])
def test_no_edits_give_the_same_rom_in_any_byte_order(sprq, tmp_path, original, step):
    rom = bytearray(original)
    for i in range(step):
        rom[i::step] = original[step - 1 - i :: step]
    project = Project(sprq, tmp_path, rom)
    for path in project.folder.glob("*.json"):  # saving in another way is no edit
        path.write_text("\ufeff" + json.dumps(json.loads(path.read_text())) + "\r\n")
    for path in project.folder.rglob("*.png"):
        Image.open(path).convert("RGBA").save(path)
    assert project.build() == rom


def test_grown_lists_move_and_every_pointer_follows(project, sprq, original):
    project.edit("objects.json", add_copy("trees"))
    project.edit("objects.json", lambda content: content["plants"].pop())
    project.edit("paths.json", add_copy("track"))
    rom = project.build()
    data, old = segment_6(rom), segment_6(original)
    trees = pointer(rom, 0x1071CC, 0x1071D4)
    assert trees == pointer(rom, 0x3A00, 0x3A08) == 0x06009800
    assert pointer(rom, 0x3B00, 0x3B08) == 0x060097F8
    added = mk64.records([(-77, 5, 270, 0)])
    assert data[0x9800:].startswith(old[0x9570:0x9648] + added + mk64.END)
    assert pointer(rom, 0x1071D8, 0x1071E0) == 0x06009518
    assert data[0x9518:].startswith(old[0x9518:0x9560] + mk64.END)
    track = word(rom, 0xDD4D0) - 0x06000000
    assert data[track + 499 * 8 :] == mk64.records([(-77, 1, 60, 1)]) + old[0x6748:0x6750]
    assert data[:0x9518] == old[:0x9518]
    assert "right for chip 6102" in sprq("rom", "info", "new").stdout
    sprq("course", "extract", "new", "-o", "again")
    for name in "objects.json", "paths.json":
        assert json.loads((project.home / "again" / name).read_text()) == project.read(name)
    sprq("course", "build", "new", "course", "-o", "newer")
    assert (project.home / "newer").read_bytes() == rom
    assert (project.home / "rom").read_bytes() == original


def test_signs_surfaces_and_sections_are_put_back(project):
    project.edit("signs.json", lambda content: content["signs"][1].update(x=-1300, y=40))
    project.edit("surfaces.json", lambda content: content["surfaces"][1].update(type="ICE"))
    project.edit("sections.json", lambda rows: rows["sections"][16].update(direction_3="6000100"))
    rom = project.build()
    signs = [word(rom, offset) for offset in (0x107230, 0x107234, 0x10723C)]
    assert signs == [0x3C05C4A2, 0x34A58000, 0x3C064220]
    assert word(segment_6(rom), 0x965C) == 0x09FF0000
    assert word(rom, mk64.TABLES + 0x2FC) == 0x06000100


def test_edited_textures_are_put_back_for_this_course_alone(sprq, tmp_path, original):
    (tmp_path / "data").write_bytes(segment_6(original))
    sprq("compress", "data", "--format", "mio0", "-o", "stream")
    tight, stream = bytearray(original), (tmp_path / "stream").read_bytes()
    mk64.put(tight, mk64.DATA, stream)
    mk64.put(tight, mk64.TABLE + 4, mk64.words(mk64.DATA + len(stream)))
    project = Project(sprq, tmp_path, tight)
    textures = project.folder / "textures"
    Image.new("RGB", (32, 32), "lime").save(textures / "05000000.png")
    Image.frombytes("RGB", (32, 64), mk64.noise(6144)).save(textures / "06007068.png")
    (textures / "plant_0.png").write_bytes((textures / "plant_5.png").read_bytes())
    rom = project.build()
    moved = mk64.TEXTURES + word(rom, mk64.TABLES) - 0x0F000000
    assert mk64.unmio0(rom[: moved + word(rom, mk64.TABLES + 4)], moved) == b"\x07\xc1" * 1024
    assert mk64.unmio0(rom, 0x642FF0) == b"\xf8\x01" * 1024
    assert mk64.unmio0(rom, mk64.TEXTURES + mk64.PLANT_FRAMES[0]) == bytes([6, 0] * 1024)
    start, end = word(rom, mk64.TABLE), word(rom, mk64.TABLE + 4)
    assert start > 0x8A0000 and start % 16 == end % 16 == 0 and len(rom) == len(original)
    assert len(set(segment_6(rom[:end])[0x7068:0x8068])) > 200


def test_a_full_rom_grows(sprq, tmp_path, original):
    project = Project(sprq, tmp_path, original[:0x8A0000].ljust(0x900000, b"\1"))
    Image.new("RGB", (32, 32), "lime").save(project.folder / "textures/05000000.png")
    rom = project.build()
    assert len(rom) == 0xA00000
    assert mk64.unmio0(rom, 0x900000) == b"\x07\xc1" * 1024


def first(name, **changes):
    return lambda content: content[name][0].update(changes)


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("signs.json", first("signs", x=150.5), '"sign 1 x": the lone instruction at 0x1071FC'),
        ("signs.json", add_copy("signs"), "places exactly 2"),
        ("objects.json", first("trees", x=-32768), "trees[0]: the game takes that x for the end"),
        ("objects.json", first("trees", y=40000), "trees[0]: y is 40000"),
        ("objects.json", first("trees", size=2), "size"),
        ("objects.json", lambda rows: rows.update(cows=[]), "cows"),
        ("objects.json", lambda rows: rows.update(trees=rows["trees"] * 3), "room for 98"),
        ("paths.json", lambda rows: rows.update(track=rows["track"] * 2), "at most 599"),
        ("paths.json", first("track", section=18), "section 18"),
        ("surfaces.json", first("surfaces", section=0), "section 0"),
        ("surfaces.json", first("surfaces", list="0x07100000"), "0x07100000"),
        ("sections.json", lambda rows: rows["sections"].pop(), "exactly 17"),
        ("model.gltf", first("nodes", translation=[1, 0, 0]), "cannot be put back"),
        ("drawing_order.json", lambda content: content.clear(), "cannot be put back"),
    ],
)
def test_an_edit_that_cannot_go_back_is_named(project, name, change, words):
    project.edit(name, change)
    message = project.refusal()
    assert name in message and words in message


@pytest.mark.parametrize(
    ("name", "size", "colour", "words"),
    [
        ("textures/05000000.png", (64, 32), "red", "must be 32x32"),
        ("textures/05000000.png", (32, 32), "#ff000080", "partly transparent"),
        ("textures/tree.png", (32, 64), "red", "none of the TLUT's"),
        ("textures/mine.png", (32, 32), "red", "no such file"),
        ("textures/05000000.bmp", (32, 32), "red", "no such file"),
        ("05000000.png", (32, 32), "red", "no such file"),
        ("map.png", (32, 32), "red", "cannot be put back"),
    ],
)
def test_a_picture_that_cannot_go_back_is_named(project, name, size, colour, words):
    Image.new("RGBA", size, colour).save(project.folder / name)
    message = project.refusal()
    assert name in message and words in message


def test_an_exported_model_is_refused_but_not_an_editors_own_file(project):
    (project.folder / "model.glb").touch()
    assert "model.glb cannot be put back" in project.refusal()
    (project.folder / "model.glb").rename(project.folder / "model.blend")
    project.build()


def test_a_texture_that_code_loads_moves_if_that_code_is_found(project, sprq):
    picture = Image.open(project.folder / "textures/plant_3.png")
    picture.putdata(mk64.noise(2048))
    picture.save(project.folder / "textures/plant_3.png")
    rom = project.build()
    assert pointer(rom, mk64.LOADER, mk64.LOADER + 4) == 0x0F05688C
    assert word(rom, mk64.LOADER + 8) == 0x240503E8
    start = mk64.TEXTURES + pointer(rom, mk64.LOADER + 20, mk64.LOADER + 24) - 0x0F000000
    size = word(rom, mk64.LOADER + 28) - 0x24050000
    assert mk64.unmio0(rom[: start + size], start) == mk64.noise(2048)
    sprq("course", "extract", "new", "-o", "again")
    assert Image.open(project.home / "again/textures/plant_3.png").tobytes() == mk64.noise(2048)
    (project.home / "new").unlink()
    picture.save(project.folder / "textures/plant_4.png")
    assert "plant_4.png: it has grown, but no code has its pointer" in project.refusal()


@pytest.mark.parametrize(
    ("offset", "instruction", "words"),
    [
        (0xFBEE4, 0x00000000, '"fences" at 0xFBECC: 0xFBEE4 holds 00000000'),
        (0xFA7B8, 0x37181148, '"mushroom" at 0xFA7B4'),
        (0x1071D4, 0x34849570, '"tree positions"'),
        (0x1071FC, 0x3C064316, '"sign 1 x"'),
    ],
)
def test_a_changed_site_stops_the_build(project, original, offset, instruction, words):
    rom = bytearray(original)
    mk64.put(rom, offset, mk64.words(instruction))
    (project.home / "rom").write_bytes(rom)
    assert words in project.refusal()


def test_a_path_cannot_move_without_its_table(project):
    (project.home / "rom").write_bytes(with_word(0xDD4D0, 0))
    project.edit("paths.json", add_copy("track"))
    assert '"track path" at 0xDD4D0 holds 0x00000000' in project.refusal()


def test_every_one_of_a_thousand_pointers_follows_a_list(sprq, tmp_path):
    rom = mk64.make_rom()
    pair = mk64.words(0x3C040601, 0x24849570)  # lui a0; addiu a0: the list of trees
    mk64.put(rom, 0x20000, pair * 1000)
    project = Project(sprq, tmp_path, rom)
    project.edit("objects.json", add_copy("trees"))
    built = project.build()
    assert {pointer(built, at, at + 4) for at in range(0x20000, 0x21F40, 8)} == {0x06009800}


def test_a_lui_that_another_pointer_shares_is_not_changed(sprq, tmp_path):
    rom = mk64.make_rom(mk64.make_segment_6() + bytes(0x10000))
    mk64.put(rom, 0x3A04, mk64.words(0x24858000))  # addiu a1, a0
    project = Project(sprq, tmp_path, rom)
    project.edit("objects.json", add_copy("trees"))
    assert "the lui at 0x3A00 also serves 0x3A04" in project.refusal()


def test_nothing_of_the_users_is_overwritten(project, sprq, original):
    sprq("course", "extract", "rom", "-o", "course")
    project.edit("objects.json", add_copy("trees"))
    (project.folder / "map.png").unlink()
    assert "objects.json" in sprq("course", "extract", "rom", "-o", "course", status=1).stderr
    assert len(project.read("objects.json")["trees"]) == 28
    assert not (project.folder / "map.png").exists()
    (project.home / "link").symlink_to("rom")
    sprq("course", "build", "rom", "course", "-o", "link", status=2)
    assert (project.home / "rom").read_bytes() == original


def with_data(offset, *values):
    data = mk64.make_segment_6()
    mk64.put(data, offset, mk64.words(*values))
    return mk64.make_rom(data)


def with_word(offset, value):
    rom = mk64.make_rom()
    mk64.put(rom, offset, mk64.words(value))
    return rom


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: with_data(0x108, 0x06010000, 0x06000100), "0x06000100, at 0x0600010"),
        (lambda: with_data(0x9650, 0x0A000000), "0x0A000000 is in no loaded segment"),
        (lambda: with_word(mk64.DATA + 16, 0), "ROM offset 0x8284D0: the reference at offset"),
        (lambda: with_word(mk64.TEXTURES + 0x5688C, 0), "plant_2.png: ROM offset 0x6987FC"),
        (lambda: with_word(mk64.TABLE + 4, 0x7000000), "ROM offset 0x122390"),
        (lambda: with_word(mk64.TABLES, 0x0FFFFFF0), "listed at ROM offset 0x88CD70"),
        (lambda: mk64.make_rom(bytecode=b"\x26\x31\xff"), "offset 0x1 has the unknown opcode 31"),
    ],
)
def test_damage_is_named_with_its_offset(sprq, tmp_path, make, words):
    (tmp_path / "rom").write_bytes(make())
    assert words in sprq("course", "extract", "rom", "-o", "course", status=1).stderr
    assert not (tmp_path / "course").exists()


def test_another_course_needs_no_profile(sprq, tmp_path, original):
    (tmp_path / "rom").write_bytes(original)
    sprq("course", "extract", "rom", "--course", "big_donut", "-o", "donut")
    assert Image.open(tmp_path / "donut/textures/05000800.png").size == (64, 32)
    assert not (tmp_path / "donut/objects.json").exists()
    Image.new("RGB", (32, 32), "lime").save(tmp_path / "donut/textures/05000000.png")
    sprq("course", "build", "rom", "donut", "-o", "new")
    rom = (tmp_path / "new").read_bytes()
    assert word(rom, 0x720000) != word(rom, mk64.TABLES) == 0x0F001080


def test_a_profile_locates_another_courses_lists(sprq, tmp_path, original):
    site = {"name": "box positions", "value": "0x06000080", "at": "0x3000", "kind": "word"}
    boxes = {"name": "boxes", "kind": "objects", "site": "box positions"}
    profile = {"version": 1, "course": "big_donut", "sites": [site], "lists": [boxes]}
    (tmp_path / "profile.json").write_text(json.dumps(profile))
    (tmp_path / "rom").write_bytes(original)
    sprq("course", "extract", "rom", "--profile", "profile.json", "-o", "d")
    objects = json.loads((tmp_path / "d/objects.json").read_text())
    assert objects == {"boxes": [{"x": 1, "y": 2, "z": 3, "id": 4}]}
    assert "objects.json" in sprq("course", "build", "rom", "d", "-o", "new", status=1).stderr


def test_rom_commands(sprq, tmp_path, original):
    (tmp_path / "rom").write_bytes(original)
    found = sprq("rom", "find", "rom", "--value", "0x06009570").stdout
    assert [line.split()[0] for line in found.splitlines()] == [
        "0x3A00,0x3A08",
        "0x1071CC,0x1071D4",
    ]
    assert "0x8284D0  mio0" in sprq("rom", "streams", "rom").stdout
    assert "name the chip" in sprq("rom", "fix", "rom", "-o", "v64", status=1).stderr
    sprq("rom", "fix", "rom", "--chip", "6102", "--order", "v64", "-o", "v64")
    sprq("decompress", "v64", "--offset", "0x8284D0", "-o", "data")
    assert (tmp_path / "data").read_bytes() == segment_6(original)
    change = "--at", "0x1071F0,0x1071F4", "--float", "2520", "--order", "z64"
    sprq("rom", "patch", "v64", *change, "-o", "new")
    assert word((tmp_path / "new").read_bytes(), 0x1071F0) == 0x3C07451D

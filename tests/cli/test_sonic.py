"""The Sonic disassemblies' files: assembly, sheets and levels."""

import re

import numpy as np
import pytest
from PIL import Image

from tests.support import sonic_files

PROJECT = "SonLVL INI Files/SonLVL.ini"
BUG = ["--from", "s2", "--art", "bug.nem", "--mappings", "bug.asm"]
BUG += ["-p", "player.bin", "-p", "zone.bin"]


def command_for(sample):
    game = sample.suffixes[-2][1:]
    if ".dplc" in sample.suffixes:
        return "dplc", "--from", "s3k_object" if game == "s3k" else game
    return "mappings", "--from", game


@pytest.fixture
def samples(data):
    found = sorted((data / "sonic_asm").glob("*.asm"))
    assert len(found) == 12
    return found


def test_assembly_gives_the_assemblers_bytes(sprq, samples, tmp_path):
    for sample in samples:
        text = sample.read_text()
        typed = "\ufeff" + text.replace("dc.", "DC.").replace("\t", "  ").replace("\n", " \r\n\r\n")
        for version in text, typed:
            (tmp_path / "in.asm").write_bytes(version.encode())
            sprq(*command_for(sample), "in.asm", "-o", "out.bin")
            assert (tmp_path / "out.bin").read_bytes() == sample.with_suffix(".bin").read_bytes()


def test_labels_and_tables_outlast_both_dialects(sprq, samples, tmp_path):
    def entries(text):
        return re.findall(r"(?:Entry\.w\s+|dc\.w (?=\S+-))([.\w]+)", text.replace("+2", "_0016"))

    for sample in samples:
        sprq(*command_for(sample), sample, "--plain", "-o", "plain.asm")
        macros = sprq(*command_for(sample), "plain.asm").stdout
        assert "Header" not in (tmp_path / "plain.asm").read_text()
        assert "dc." not in macros
        assert entries(macros) == entries(sample.read_text()) != []


def test_the_plain_dialect_is_skdisasms(sprq, data):
    sample = data / "sonic_asm/piston.s3k.asm"
    written = sprq("mappings", sample, "--from", "s3k", "--plain").stdout
    assert written == sample.read_text().split("\n", 1)[1]


def test_one_table_can_be_chosen(sprq, data):
    command = "mappings", data / "sonic_asm/piston.s3k.asm", "--from", "s3k", "--table"
    assert sprq(*command, "Map_Piston2").stdout.count("spriteHeader") == 2
    assert "Map_Piston2_ (offset 6)" in sprq(*command, "Map_Other", status=1).stderr


class Bug:
    """An object's files, and its sheet."""

    def __init__(self, sprq, build, folder):
        self.sprq, self.folder = sprq, folder
        self.tiles = sonic_files.write_object(build / "sprq", folder)
        self.art = (folder / "bug.nem").read_bytes()
        self.pixels = self.draw()
        self.palette = Image.open(folder / "bug.png").getpalette()

    def draw(self, *options):
        self.sprq("sonic", "draw", *BUG, "--cell", 96, "-o", "bug.png", *options)
        return np.array(Image.open(self.folder / "bug.png"))

    def picture(self):
        image = Image.fromarray(self.pixels)
        image.putpalette(self.palette)
        return image

    def patch(self, *options, picture=None, status=0):
        (picture or self.picture()).save(self.folder / "edited.png")
        result = self.sprq("sonic", "patch", "edited.png", *BUG, *options, status=status)
        assert status or (self.draw() == self.pixels).all()
        return result.stderr if status else result.stdout

    def cell(self, frame):
        return self.pixels[:, 96 * frame : 96 * frame + 96]

    def text(self):
        return (self.folder / "bug.asm").read_bytes().decode()

    def is_untouched(self):
        art = (self.folder / "bug.nem").read_bytes()
        return (art, self.text()) == (self.art, sonic_files.MAPPINGS)


@pytest.fixture
def bug(sprq, build, tmp_path):
    return Bug(sprq, build, tmp_path)


def test_a_sheet_shows_each_frame_about_its_centre(bug):
    half = np.hstack([np.vstack(bug.tiles[:2]), np.vstack(bug.tiles[2:4])])
    jump = np.hstack([np.vstack(bug.tiles[4:7]), np.vstack(bug.tiles[7:])])[::-1] + 16
    expected = np.zeros((96, 16 * 96))
    expected[40:56, 32:64] = expected[40:56, 224:256] = np.hstack([half, half[:, ::-1]])
    expected[36:60, 136:152] = jump
    assert (bug.pixels == expected).all()
    assert (bug.draw("--palette-line", 3) == np.where(expected, (expected + 48) % 64, 0)).all()


def test_an_unedited_sheet_changes_nothing_however_it_was_saved(bug):
    original = Image.open(bug.folder / "bug.png").copy()
    renumbered = bug.picture().remap_palette(list(range(63, -1, -1)))
    for picture in original, original.convert("RGBA"), bug.picture().convert("RGB"), renumbered:
        assert bug.patch(picture=picture).startswith("0 of 3 frames edited")
        assert bug.is_untouched()


def test_paint_within_a_frames_own_tiles_changes_only_the_art(bug):
    bug.cell(1)[40:44, 44:50] = 17
    assert "has 10 tiles (+0)" in bug.patch(picture=bug.picture().convert("RGB"))
    assert bug.text() == sonic_files.MAPPINGS


def test_a_small_addition_adds_one_line(bug):
    (bug.folder / "bug.asm").write_bytes(sonic_files.MAPPINGS.replace("\n", "\r\n").encode())
    bug.cell(1)[30:33, 46:49] = 20
    assert "has 11 tiles (+1)" in bug.patch()
    assert (
        bug.text().count("\r\n") == bug.text().count("\n") == sonic_files.MAPPINGS.count("\n") + 1
    )
    assert bug.text().startswith(sonic_files.MAPPINGS.split(".jump:")[0].replace("\n", "\r\n"))
    assert re.findall(r", 1, 1\r", bug.text()) == [", 1, 1\r"] * 2  # its line and its priority


def test_a_frame_that_shared_a_body_gets_its_own(bug):
    bug.cell(2)[44, 34] = 0
    bug.cell(4)[10:20, 10:20] = 5
    assert bug.patch().startswith("2 of 5 frames edited")
    names = re.findall(r"Entry\.w\t(.*)", bug.text())
    assert names == [".walk", ".jump", ".frame2", ".frame3", ".frame4"]
    assert sonic_files.MAPPINGS.split("\n\n", 1)[1] in bug.text()
    assert bug.patch().startswith("0 of 5")


def test_two_player_alignment(bug):
    bug.cell(1)[40, 44] = 0
    bug.cell(3)[40:48, 40:48] = 3
    bug.patch("--two-player")
    pieces = re.findall(r"spritePiece\t[^,]+, [^,]+, \d, (\d), \$?(\w+)", bug.text())
    assert len(pieces) >= 4
    assert all(int(height) % 2 == int(tile, 16) % 2 == 0 for height, tile in pieces)


def test_other_tables_and_other_art_keep_their_tiles(bug):
    other = "Map_Other:\tmappingsTable\n\tmappingsTableEntry.w .a\n.a:\tspriteHeader\n"
    other += "\tspritePiece 0, 0, 2, 3, 4, 0, 0, 0, 0\n.a_End\n"
    (bug.folder / "bug.asm").write_text(sonic_files.MAPPINGS + other)
    before = bug.draw("--table", "Map_Other")
    bug.cell(1)[40, 44] = 0
    assert "(+6)" in bug.patch()
    assert (bug.draw("--table", "Map_Other") == before).all()
    assert not bug.draw("--art-frames", "1,1")[:, :96].any()
    assert "frame 0: it uses other art" in bug.patch("--art-frames", "1,2", status=1)


def test_art_does_not_grow_into_another_objects(bug):
    text = sonic_files.MAPPINGS.replace("2, 2, 0, 1, 0", "2, 2, 10, 1, 0")
    (bug.folder / "bug.asm").write_text(text)
    bug.pixels = bug.draw()
    bug.cell(1)[0, 0] = 1
    assert "frames use other art from tile 10" in bug.patch(status=1)
    assert bug.text() == text


def test_a_sheet_that_cannot_be_right_changes_nothing(bug):
    picture = bug.picture().convert("RGB")
    picture.putpixel((100, 7), (1, 2, 3))
    assert "frame 1: pixel (100, 7): #010203" in bug.patch(picture=picture, status=1)
    assert "square cells" in bug.patch(picture=picture.crop((0, 0, 1500, 96)), status=1)
    assert "not this object's" in bug.patch(picture=picture.crop((0, 0, 256, 16)), status=1)
    assert "input" in bug.sprq("sonic", "draw", *BUG, "-o", "bug.asm", status=2).stderr
    assert bug.is_untouched()


@pytest.mark.parametrize("version", ["S1", "S2", "S3K"])
def test_a_level_is_drawn_from_its_project(sprq, build, tmp_path, version):
    front, back, colours = sonic_files.write_level(build / "sprq", tmp_path, version)
    (tmp_path / PROJECT).write_bytes(b"# A note\n" + (tmp_path / PROJECT).read_bytes())
    assert sprq("sonic", "level", PROJECT).stdout == "Game\\Test Zone Act 1\n"
    for expected, options in (front, []), (back, ["--background"]):
        sprq("sonic", "level", PROJECT, "test zone act 1", "-o", "out.png", *options)
        image = Image.open(tmp_path / "out.png")
        height, width = expected.shape
        assert image.size == ((16384, 2048) if version == "S2" else (width, height))
        assert (np.array(image.crop((0, 0, width, height))) == expected % 64).all()
        assert image.getpalette()[:192] == [*colours[32], *colours[1:].flatten()]


def test_a_levels_options_and_faults(sprq, build, tmp_path):
    colours = sonic_files.write_level(build / "sprq", tmp_path, "S3K")[2]
    command = "sonic", "level", PROJECT, "Game\\Test Zone Act 1", "-o", "out.png"
    sprq(*command, "--palette", "water", "--transparent")
    image = Image.open(tmp_path / "out.png")
    assert image.getpalette()[3:6] == list(colours[17])
    assert image.convert("RGBA").getextrema()[3] == (0, 255)
    assert "Water" in sprq(*command, "--palette", "fire", status=2).stderr
    assert "no level" in sprq("sonic", "level", PROJECT, "Act 2", "-o", "x.png", status=2).stderr
    (tmp_path / "layout").write_bytes((tmp_path / "layout").read_bytes()[:-1])
    assert "the layout has 143 bytes, but needs 144" in sprq(*command, status=1).stderr
    (tmp_path / "chunks").write_bytes(b"\xff")
    assert "line 7: chunks: ../chunks: the kosinski stream ends" in sprq(*command, status=1).stderr


def test_the_guides_commands(shell, blocks, build, data, tmp_path):
    sonic_files.write_level(build / "sprq", tmp_path, "S3K", "Emerald Hill Zone Act 1")
    dplc = (data / "sonic_asm/balloon.dplc.s2.asm").read_bytes()
    for name, content in {
        "art/uncompressed/Sonic's art.bin": bytes(range(32)) * 0x900,
        "art/palettes/SonicAndTails.bin": (tmp_path / "player.bin").read_bytes(),
        "mappings/sprite/Sonic.asm": sonic_files.MAPPINGS.encode(),
        "mappings/spriteDPLC/Sonic.asm": dplc,
    }.items():
        sonic_files.write(build / "sprq", tmp_path / name, content)
    shell("".join(blocks("sonic.md", "sh")))
    assert "Map_Sonic:" in (tmp_path / "sonic.asm").read_text()
    assert ".walk:\tdc.w 2" in (tmp_path / "Map - Sonic.asm").read_text()
    assert Image.open(tmp_path / "ehz1.png").size == (384, 256)

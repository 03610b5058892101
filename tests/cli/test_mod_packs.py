"""Dumping, loading and checking tile packs, through sprq mod."""

import json
import os
import random
import shutil
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image

DATA = random.Random(1).randbytes(8192)


def pixels(path):
    return np.array(Image.open(path).convert("RGB"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def upload(address, data):
    return f"addr {address:04X}\ndata {data.hex()}\nframe\n"


def write_manifest(folder, *entries):
    folder.mkdir(exist_ok=True)
    (folder / "manifest.json").write_text(json.dumps({"overrides": entries}))


def entries_in(folder):
    return json.loads((folder / "manifest.json").read_text())["overrides"]


@pytest.fixture
def tiles(tmp_path):
    return tmp_path / "tiles"


@pytest.fixture
def replay(sprq, tmp_path):
    """Plays a trace, and returns CHR RAM. Its messages are left in replay.messages."""

    def run(trace, *flags, status=0):
        (tmp_path / "trace").write_text(trace)
        run.messages = sprq("mod", "replay", "trace", *flags, "-o", "chr", status=status).stderr
        return (tmp_path / "chr").read_bytes()

    return run


@pytest.mark.parametrize(
    "name", ["aligned", "boundaries", "inc32", "read_first", "repeated", "tiny", "unaligned"]
)
def test_sample_dumps_and_edits(name, shared, replay, tiles):
    case = shared / "samples" / "nesrecomp" / name
    trace, plain = (case / "trace.txt").read_text(), (case / "chr_plain.bin").read_bytes()
    assert replay(trace, "--tile-dump") == plain
    assert contents(tiles).keys() == contents(case / "dump").keys()
    for expected in (case / "dump").iterdir():
        if expected.suffix == ".png":
            assert np.array_equal(pixels(tiles / expected.name), pixels(expected))
        else:
            assert (tiles / expected.name).read_bytes() == expected.read_bytes()
    assert replay(trace, "--tiles", "tiles") == plain

    for picture in (case / "dump").glob("*.png"):
        shutil.copyfile(picture, tiles / picture.name)
    assert replay(trace, "--tiles", "tiles") == plain

    (edit,) = (case / "edit").iterdir()
    shutil.copyfile(edit, tiles / edit.name)
    new_tiles = (case / "edit_tiles.bin").read_bytes()
    edited = bytearray((case / "chr_edited.bin").read_bytes())
    # Those two files record the original's misplaced bytes.
    if place := {"inc32": slice(0x40, 0x840, 32), "read_first": slice(0x301, 0x341)}.get(name):
        edited[:] = plain
        edited[place] = new_tiles
    assert replay(trace, "--tiles", "tiles") == edited
    assert (tiles / edit.name).with_suffix(".chr.bin").read_bytes() == new_tiles


def test_sample_pack(shared, replay, tiles):
    case = shared / "samples" / "nesrecomp" / "matching"
    tiles.mkdir()
    for name, content in contents(case / "pack").items():
        (tiles / name).write_bytes(content)
    trace = (case / "trace.txt").read_text()
    assert replay(trace) == (case / "chr_plain.bin").read_bytes()
    assert replay(trace, "--tiles", "tiles") == (case / "chr_pack.bin").read_bytes()


def test_a_dump_has_the_published_form(replay, tiles):
    data = b"lead!" + bytes([0x80] + [0] * 7 + [0xC0] + [0] * 7) * 18 + b"end"
    replay(upload(0, DATA[:63]) + upload(0x10B, data) * 2, "--tile-dump")
    entry = {"ppu_addr": "0x010B", "length": len(data), "crc": f"0x{zlib.crc32(data):08X}"}
    entry |= {"lead_bytes": 5, "trail_bytes": 3, "file": "asset_0000_addr010B.png"}
    manifest = json.dumps({"overrides": [entry]}, indent=2) + "\n"
    assert (tiles / "manifest.json").read_text() == manifest
    assert (tiles / "asset_0000_addr010B.bin").read_bytes() == data
    picture = np.array(Image.open(tiles / entry["file"]))
    assert picture.shape == (16, 72, 3)
    assert picture[8, 8:11].tolist() == [[0xFF] * 3, [0xAA] * 3, [0] * 3]


def test_dumping_again_adds_and_never_overwrites(replay, tiles):
    first, second = upload(0, DATA[:64]), upload(0, DATA[64:128])
    replay(first, "--tile-dump")
    Image.new("L", (32, 8), 255).save(tiles / "asset_0000_addr0000.png")
    write_manifest(tiles, entries_in(tiles)[0] | {"note": "mine"})
    (tiles / "asset_0001_addr0000.png").write_text("not in the manifest")
    before = contents(tiles)
    replay(first, "--tile-dump")
    assert contents(tiles) == before
    assert replay(second + first, "--tile-dump", "--tiles", "tiles")[:64] == b"\xff" * 64
    old, new = entries_in(tiles)
    assert (old["note"], new["file"]) == ("mine", "asset_0002_addr0000.png")
    del before["manifest.json"]
    assert contents(tiles).items() >= before.items()


def test_a_dump_into_a_broken_manifest_writes_nothing(sprq, tiles, tmp_path):
    tiles.mkdir()
    (tiles / "manifest.json").write_text('{"overrides": [\n{')
    (tmp_path / "trace").write_text(upload(0, DATA[:64]))
    result = sprq("mod", "replay", "trace", "--tile-dump", "-o", "chr", status=1)
    assert result.stderr.count("manifest.json: line 2") == 1
    assert contents(tiles) == {"manifest.json": b'{"overrides": [\n{'}


def test_everything_that_is_dumped_loads(replay, tiles):
    trace = "".join(upload(0, DATA[i : i + 64]) for i in range(300))
    replay(trace, "--tile-dump")
    Image.new("L", (8, 32), 255).save(tiles / "asset_0299_addr0000.png")
    assert replay(trace, "--tiles", "tiles")[:64] == b"\xff" * 64


@pytest.mark.parametrize("damage", ["missing", "short", "grown"])
def test_an_entry_that_does_not_fit_its_companion_is_refused(damage, replay, tiles):
    trace = upload(0x105, DATA[:80])
    plain = replay(trace, "--tile-dump")
    companion = tiles / "asset_0000_addr0105.bin"
    Image.new("L", (40 if damage == "grown" else 32, 8)).save(companion.with_suffix(".png"))
    if damage == "missing":
        companion.unlink()
    elif damage == "short":
        companion.write_bytes(DATA[:79])
    assert replay(trace, "--tiles", "tiles", status=1) == plain
    assert companion.name in replay.messages


def test_the_picture_outranks_a_newer_cache_and_a_cache_may_ship_alone(replay, tiles):
    write_manifest(tiles, {"file": "art\\a.PNG"})
    (tiles / "art").mkdir()
    picture, cache = tiles / "art" / "a.PNG", tiles / "art" / "a.chr.bin"
    Image.new("RGBA", (8, 8), (255, 0, 0, 0)).save(picture)
    os.utime(picture, (1000, 1000))
    cache.write_bytes(DATA[:16])
    red = b"\xff" * 8 + bytes(8)
    assert replay(upload(0, b"x"), "--tiles", "tiles")[:16] == red == cache.read_bytes()
    picture.unlink()
    assert replay(upload(0, b"x"), "--tiles", "tiles")[:16] == red


def test_greys_change_value_at_the_published_levels(sprq, tiles):
    tiles.mkdir()
    picture = Image.new("L", (8, 8))
    picture.putdata([0, 42, 43, 127, 128, 212, 213, 255])
    picture.save(tiles / "a.png")
    assert sprq("mod", "--tile-compile", "tiles").stdout == "Compiled 1 picture.\n"
    assert (tiles / "a.chr.bin").read_bytes()[::8] == bytes([0b00110011, 0b00001111])
    Image.new("L", (8, 9)).save(tiles / "b.png")
    assert "b.png: it is 8x9" in sprq("mod", "replay", "--tile-compile", "tiles", status=1).stderr


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{}", '{"overrides": 3}', '{"overrides": [{"file": "a', "[" * 100000],
    ids=lambda text: text[:20],
)
def test_a_malformed_manifest_is_an_error(text, sprq, tiles, tmp_path):
    tiles.mkdir()
    (tiles / "manifest.json").write_text(text)
    (tmp_path / "trace").write_text("frame")
    result = sprq("mod", "replay", "trace", "--tiles", "tiles", "-o", "chr", status=1)
    assert "tiles/manifest.json: " in result.stderr
    assert not (tmp_path / "chr").exists()


def test_a_replay_needs_the_manifest_of_its_pack(sprq, tiles, tmp_path):
    tiles.mkdir(exist_ok=True)
    (tmp_path / "trace").write_text("")
    result = sprq("mod", "replay", "trace", "--tiles", "tiles", "-o", "chr", status=1)
    assert "manifest.json" in result.stderr


def test_a_pack_stays_in_its_folder(replay, tiles, tmp_path):
    outside = tmp_path / "tiles-private"
    outside.mkdir()
    Image.new("L", (8, 8), 255).save(outside / "a.png")
    (outside / "b").write_text("private")
    names = ["../tiles-private/b", "x\\..\\..\\tiles-private\\a.png", str(outside / "b")]
    names += ["C:\\b", "link", "folder/a.png"]
    write_manifest(tiles, *({"file": name} for name in names), {"file": "own.png", "ppu_addr": 16})
    (tiles / "link").symlink_to(outside / "b")
    (tiles / "folder").symlink_to(outside)
    (tiles / "own.chr.bin").symlink_to(outside / "b")
    Image.new("L", (8, 8), 255).save(tiles / "own.png")
    before = contents(outside)
    memory = replay(upload(0, b"x") + upload(16, b"x"), "--tiles", "tiles", status=1)
    assert memory[:32] == b"x" + bytes(15) + b"\xff" * 16
    assert replay.messages.count("outside the pack's folder") == len(names)
    assert contents(outside) == before


def test_a_pack_beside_the_executable_is_found(build, tiles, tmp_path):
    program = shutil.copy(build / "sprq", tmp_path)
    write_manifest(tiles, {"file": "a"})
    (tiles / "a").write_text("!")
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / "trace").write_text(upload(0, b"x"))
    for flags, expected in ([], b"!"), (["--tile-dump"], b"x"):
        command = [program, "mod", "replay", "trace", "-o", "chr", *flags]
        subprocess.run(command, cwd=elsewhere, check=True)
        assert (elsewhere / "chr").read_bytes()[:1] == expected


def test_check_explains_everything_and_writes_nothing(sprq, tiles, tmp_path):
    write_manifest(
        tiles,
        {"ppu_addr": "0400", "file": "a.png"},
        {"ppu_addr": "0x2000", "file": "a.png"},
        {"ppu_addr": 0, "crc": "DEADBEEF", "file": "a.png"},
        {"ppu_addr": 16},
        {"ppu_addr": 32, "file": "gone.png"},
        {"ppu_addr": 48, "file": "empty"},
        {"ppu_adr": 64, "file": "a.png"},
        {"ppu_addr": 0, "length": 8, "file": "a.png"},
    )
    (tiles / "empty").touch()
    Image.new("RGB", (8, 8), "red").save(tiles / "a.png")
    Image.new("L", (8, 8)).save(tiles / "stray.png")
    text = {"bank": 0, "addr": "8000", "encoding": "ASCII", "replacement": "long"}
    script = [text, text | {"addr": 8000}, text | {"encoding": "GAME"}, text | {"source": "no"}]
    script.append(text | {"source": "a greeting", "replacement": "hi"})
    (tiles / "text_overrides.json").write_text(json.dumps(script))
    (tmp_path / "rom").write_bytes(b"NES\x1a\1".ljust(16, b"\0") + b"ok\0no".ljust(0x4000, b"\0"))
    before = contents(tiles)
    said = sprq("mod", "check", "tiles", "--rom", "rom", status=1).stderr
    for words in [
        'overrides[0]: ppu_addr is "0400", which C reads as octal',
        'overrides[1]: ppu_addr is "0x2000"',
        'overrides[2]: crc is "DEADBEEF"',
        "overrides[3]: file is missing",
        "overrides[4]: cannot read tiles/gone.png",
        "overrides[5]: empty is empty",
        "overrides[6] has no ppu_addr",
        "overrides[7] is never used",
        "a.png gives 16 bytes for a transfer of 8",
        "a.png: the pixel at 0,0",
        "stray.png is never used",
        "[0]: the text takes 4 bytes",
        "[1]: addr is a whole number",
        'the encoding "GAME"',
        '[3]: the source "no" is not in bank 0 at 8000, but in bank 0 at 8003',
        'note: text_overrides.json: [4]: the source "a greeting" is nowhere',
        "tiles has 9 faults",
    ]:
        assert words in said
    assert contents(tiles) == before

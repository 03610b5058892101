"""compress, decompress and compressed tiles, in the formats that have no signature."""

import subprocess

import pytest

EXACT = (
    "kosinski",
    "kosinski-m",
    "enigma",
    "gba-lz77",
    "gba-rle",
    "gba-huffman",
    "neslib-rle",
    "gbdk",
)
HEURISTIC = "nemesis", "zx0", "aplib"


@pytest.mark.parametrize("name", EXACT + HEURISTIC)
def test_the_samples_decode_and_ours_are_no_larger(sprq, shared, tmp_path, name):
    streams = sorted((shared / "samples/compression").glob(f"*.{name}"))
    assert len(streams) >= 5
    for stream in streams:
        plain = stream.with_suffix(".bin")
        sprq("compress", plain, "--format", name, "-o", "ours")
        allowed = stream.stat().st_size * (1.005 if name in HEURISTIC else 1)
        assert (tmp_path / "ours").stat().st_size <= allowed, stream.name
        for source in stream, "ours":
            sprq("decompress", source, "--format", name, "-o", "plain")
            assert (tmp_path / "plain").read_bytes() == plain.read_bytes(), stream.name


def test_a_stream_in_a_rom_reports_its_length(sprq, tmp_path):
    (tmp_path / "in").write_bytes(b"banana " * 99)
    sprq("compress", "in", "-f", "Kosinski", "-o", "stream")
    stream = (tmp_path / "stream").read_bytes()
    (tmp_path / "rom").write_bytes(bytes(33) + stream + b"more")
    result = sprq("decompress", "rom", "-f", "kosinski", "--offset", 33, "-o", "out")
    assert result.stderr.startswith(f"{len(stream)} bytes read")
    assert (tmp_path / "out").read_bytes() == b"banana " * 99


def test_failures_name_the_file_and_write_nothing(sprq, tmp_path):
    (tmp_path / "in").write_bytes(b"banana " * 99)
    sprq("compress", "in", "-f", "zx0", "-o", "stream")
    for words, message in (
        ("compress in -f nemesis", "in: nemesis needs a multiple of 32"),
        ("compress in -f gba-lz77", "wram"),
        ("decompress stream", "must be named"),
        ("decompress stream -f zx0 --max-size 692", "limit of 692"),
        ("decompress in -f gba-rle", "in: offset 0 has type 0x62"),
    ):
        assert message in sprq(*words.split(), "-o", "out", status=1).stderr
    assert not (tmp_path / "out").exists()


def test_tiles_go_to_a_sheet_and_back_compressed(sprq, tmp_path):
    tiles = bytes(range(96)) * 3
    (tmp_path / "tiles").write_bytes(tiles)
    sprq("compress", "tiles", "-f", "nemesis", "-o", "stream")
    stream = (tmp_path / "stream").read_bytes()
    (tmp_path / "rom").write_bytes(bytes(5) + stream + b"more")
    options = "--format", "md", "--compress", "nemesis"
    sprq("tiles", "decode", "rom", "--offset", 5, *options, "-o", "sheet.png")
    sprq("tiles", "encode", "sheet.png", "--format", "md", "-o", "raw")
    sprq("tiles", "encode", "sheet.png", *options, "-o", "again")
    assert (tmp_path / "raw").read_bytes() == tiles
    assert (tmp_path / "again").read_bytes() == stream


def test_the_guides_c_runs(blocks, compile_c, tmp_path):
    frame = '#include "sprq/lz.h"\n#include <stdio.h>\nint main(void) { SNIPPET }'
    compile_c(frame, blocks("compression.md", "c")[0])
    assert subprocess.check_output([tmp_path / "program"]) == b""

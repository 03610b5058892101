"""The compression, texture and ROM commands."""

import os
import pty
import re
import struct
import subprocess
import time

import pytest
from PIL import Image


def pixels(path):
    return Image.open(path).convert("RGBA").tobytes()


@pytest.mark.parametrize("name", ["mio0", "yay0", "yaz0"])
def test_streams_match_the_samples(sprq, shared, tmp_path, name):
    inputs = sorted((shared / "samples/n64/lz").glob("*.bin"))
    assert inputs
    for plain in inputs:
        stream = plain.with_suffix(f".{name}")
        sprq("compress", plain, "--format", name, "-o", "stream")
        assert (tmp_path / "stream").read_bytes() == stream.read_bytes(), plain.name
        sprq("decompress", stream, "-o", "plain")
        assert (tmp_path / "plain").read_bytes() == plain.read_bytes(), plain.name


def test_textures_match_the_samples(sprq, shared, tmp_path):
    textures = sorted((shared / "samples/n64/tex").glob("*.bin"))
    assert len(textures) == 9
    for texture in textures:
        name, size = texture.stem.split("_")
        tlut = texture.with_suffix(".tlut")
        indexed = name.startswith("ci")
        given = ["--tlut", tlut] if indexed else []
        sprq("texture", "decode", texture, "--format", name, "--size", size, *given, "-o", "t.png")
        assert pixels(tmp_path / "t.png") == texture.with_suffix(".rgba").read_bytes()
        source = name if indexed else "rgba" if name.startswith("rgba") else "ia"
        for png in texture.with_name(f"src_{source}.png"), texture.with_suffix(".png"), "t.png":
            sprq("texture", "encode", png, "--format", name, "-o", "t.bin")
            assert (tmp_path / "t.bin").read_bytes() == texture.read_bytes(), png
            if indexed:
                assert (tmp_path / "t.bin.tlut").read_bytes() == tlut.read_bytes()


def test_a_stream_inside_a_file(sprq, tmp_path):
    (tmp_path / "in").write_bytes(b"banana " * 99)
    sprq("compress", "in", "-f", "YAY0", "--optimal", "-o", "stream")
    stream = (tmp_path / "stream").read_bytes()
    (tmp_path / "file").write_bytes(bytes(32) + stream + b"more")
    sprq("decompress", "file", "--offset", "0x20", "-o", "out")
    assert (tmp_path / "out").read_bytes() == b"banana " * 99
    (tmp_path / "file").write_bytes(stream[:-1])
    assert "ends at offset" in sprq("decompress", "file", "-o", "out", status=1).stderr
    assert (tmp_path / "out").read_bytes() == b"banana " * 99
    sprq("compress", "in", "-f", "zip", "-o", "stream", status=2)


def test_a_mirrored_texture_keeps_its_indices(sprq, tmp_path):
    (tmp_path / "half").write_bytes(bytes([2, 1]))
    (tmp_path / "tlut").write_bytes(bytes.fromhex("f801 003f f801"))
    shape = "--format", "ci8", "--size", "2x1", "--mirror", "x"
    sprq("texture", "decode", "half", *shape, "-o", "t.png", status=2)
    sprq("texture", "decode", "half", *shape, "--tlut", "tlut", "--indexed", "-o", "t.png")
    assert pixels(tmp_path / "t.png").hex(" ", 4) == "ff0000ff 0000ffff 0000ffff ff0000ff"
    sprq("texture", "encode", "t.png", *shape, "--use-tlut", "tlut", "-o", "back")
    assert (tmp_path / "back").read_bytes() == bytes([2, 1])


@pytest.mark.parametrize(
    "command",
    [
        "compress t.png -f mio0 -o t.png",
        "texture encode t.png -f i8 -o t.png",
        "texture encode t.png -f ci8 --tlut t.png -o new",
        "texture encode t.png -f ci8 --use-tlut tlut -o tlut",
        "texture decode t.png -f ci8 -s 1x1 --tlut tlut -o tlut",
    ],
)
def test_no_input_is_replaced(sprq, tmp_path, command):
    Image.new("RGB", (2, 2)).save(tmp_path / "t.png")
    (tmp_path / "tlut").write_bytes(b"\0\1" * 256)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "would replace the input" in sprq(*command.split(), status=2).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_patch_leaves_other_users_of_its_lui_alone(sprq, tmp_path):
    code = struct.pack(">3I", 0x3C01800E, 0x8C280010, 0x8C290020)  # lui at; lw t0; lw t1
    rom = bytes.fromhex("80371240").ljust(0x1000, b"\0") + code
    (tmp_path / "rom").write_bytes(rom.ljust(0x101000, b"\0"))
    patch = "rom", "patch", "rom", "--chip", "6102", "--at", "0x1000,0x1004", "-o", "new"
    said = sprq(*patch, "--value", "0x800F0010", status=1).stderr
    assert "also serves 0x1008, whose 0x800E0020 would change too" in said
    sprq(*patch, "--value", "0x800E0044")
    assert (tmp_path / "new").read_bytes()[0x1000:0x100C].hex() == "3c01800e8c2800448c290020"
    sprq(*patch, "--value", "0x800F0110", "--shared")
    assert (tmp_path / "new").read_bytes()[0x1000:0x100C].hex() == "3c01800f8c2801108c290120"


def test_a_long_job_shows_its_progress_on_a_terminal(build, tmp_path):
    screen, terminal = pty.openpty()
    command = [build / "sprq", "compress", "/dev/stdin", "-f", "yaz0", "-o", tmp_path / "out"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=terminal) as job:
        os.close(terminal)
        job.stdin.write(bytes(1 << 20))  # more than a pipe holds, so the job has begun
        time.sleep(1.1)
        job.communicate()
    assert job.returncode == 0
    assert re.fullmatch(rb"(\rCompressing\.\.\. \d+%)+\r +\r", os.read(screen, 999))
    os.close(screen)


def test_a_shared_tlut_is_used_and_only_replaced_when_asked(sprq, tmp_path):
    tlut = b"".join((2 * n + 1).to_bytes(2, "big") for n in range(256))
    texels = bytes(range(200, 136, -1))
    (tmp_path / "shared.tlut").write_bytes(tlut)
    (tmp_path / "t.bin").write_bytes(texels)
    decode = "texture", "decode", "t.bin", "-f", "ci8", "-s", "8x8", "-o", "t.png"
    encode = "texture", "encode", "t.png", "-f", "ci8", "-o", "t.bin"
    sprq(*decode, "--tlut", "shared.tlut")
    sprq(*encode, "--tlut", "shared.tlut")
    assert (tmp_path / "t.bin").read_bytes() == texels
    Image.new("RGB", (8, 8), "white").save(tmp_path / "t.png")
    assert "--new-tlut" in sprq(*encode, "--tlut", "shared.tlut", status=1).stderr
    assert (tmp_path / "shared.tlut").read_bytes() == tlut
    sprq(*encode, "--new-tlut", "shared.tlut")
    assert (tmp_path / "shared.tlut").read_bytes()[:2] == b"\xff\xff"

import json
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image


def pixels(path, mode=None):
    with Image.open(path) as image:
        return np.array(image.convert(mode) if mode else image)


@pytest.fixture
def scene(data, tmp_path):
    return shutil.copytree(data / "scenes/md/raster_registers", tmp_path / "my scène")


def edit(scene, change):
    description = json.loads((scene / "scene.json").read_text())
    change(description)
    (scene / "scene.json").write_text(json.dumps(description))


def test_native_codes_match_the_emulators(sprq, scene, tmp_path):
    for tier in sprq("tiers").stdout.split():
        sprq("render", scene, "--native", "--tier", tier, "-o", "out.png")
        assert np.array_equal(pixels(tmp_path / "out.png"), pixels(scene / "frame.png"))


def test_colours_follow_the_measured_levels(sprq, data, tmp_path):
    scene = data / "scenes/md/shadow_highlight"
    sprq("render", scene, "-o", "out.png")
    levels = np.array([0, 27, 49, 71, 87, 103, 119, 130, 146, 157, 174, 190, 206, 228, 255])
    codes = pixels(scene / "frame.png")
    expected = np.dstack([levels[codes >> shift & 15] for shift in (0, 4, 8)])
    assert np.array_equal(pixels(tmp_path / "out.png", "RGB"), expected)


def test_a_pal_file_replaces_the_nes_colours(sprq, data, tmp_path):
    scene = data / "scenes/bench/nes_busy"
    master = np.arange(192, dtype=np.uint8).reshape(64, 3)
    (tmp_path / "mine.pal").write_bytes(master.tobytes())
    sprq("render", scene, "--nes-palette", "mine.pal", "-o", "out.png")
    assert np.array_equal(pixels(tmp_path / "out.png", "RGB"), master[pixels(scene / "frame.png")])


def test_json_as_people_save_it_gives_the_same_picture(sprq, scene, tmp_path):
    text = (scene / "scene.json").read_text().upper().replace("\n", "\r\n\r\n")
    (scene / "scene.json").write_bytes(b"\xef\xbb\xbf" + text.encode())
    sprq("render", f"{scene}/", "--native", "-o", "out.png")
    assert np.array_equal(pixels(tmp_path / "out.png"), pixels(scene / "frame.png"))


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda s: (s / "cram.bin").unlink(), "cram.bin: No such file"),
        (lambda s: (s / "vram.bin").write_bytes(b"short"), "vram.bin has 5 bytes"),
        (lambda s: (s / "scene.json").write_text('{"system": "md",\n}'), "line 2"),
        (lambda s: edit(s, lambda d: d.update(wirtes=d.pop("writes"))), 'did you mean "writes"'),
        (lambda s: edit(s, lambda d: d.pop("registers")), "registers is missing"),
        (lambda s: edit(s, lambda d: d.update(system="saturn")), '"saturn"'),
        (lambda s: edit(s, lambda d: d["registers"].__setitem__(3, 256)), "registers[3] is 256"),
        (lambda s: edit(s, lambda d: d["writes"][2].update(index=24)), "writes[2]: index is 24"),
        (lambda s: edit(s, lambda d: d["writes"].reverse()), "sort the writes"),
    ],
)
def test_a_fault_is_named_and_the_old_output_stays(sprq, scene, tmp_path, damage, words):
    (tmp_path / "out.png").write_text("old")
    damage(scene)
    assert words in sprq("render", scene, "-o", "out.png", status=1).stderr
    assert (tmp_path / "out.png").read_text() == "old"


def test_bench_reports_its_frames(sprq, scene):
    assert "3 frames of 320x224" in sprq("bench", scene, "--frames", 3, "--by-line").stdout
    assert "--frames" in sprq("bench", scene, "--frames", "many", status=2).stderr


def test_the_demo_draws_the_readmes_picture(build, root, tmp_path):
    result = subprocess.run([build / "demo", tmp_path / "demo.png"], capture_output=True, text=True)
    assert re.match(r"\w+: [\d.]+ us a frame", result.stdout)
    shown, drawn = (pixels(path / "demo.png", "RGB") for path in (root / "docs/images", tmp_path))
    assert (shown != drawn).mean() < 0.002  # its art comes from libm, which may round otherwise


@pytest.mark.parametrize(
    "command", ["render scene", "revert art -s nes -w 2", "tiles decode art.tiles -f nes"]
)
def test_the_nes_palette_is_never_replaced(sprq, data, tmp_path, command):
    (tmp_path / "nes.pal").write_bytes(bytes(range(192)))
    (tmp_path / "scene").symlink_to(data / "scenes/dmg/lcdc0")
    Image.new("RGB", (16, 16)).save(tmp_path / "art.png")
    sprq("convert", "art.png", "-s", "nes", "-o", "art")
    result = sprq(*command.split(), "--nes-palette", "nes.pal", "-o", "nes.pal", status=2)
    assert "would replace the input nes.pal" in result.stderr
    assert (tmp_path / "nes.pal").read_bytes() == bytes(range(192))


@pytest.mark.parametrize(
    ("target", "size", "first_change"), [("oam", 256, 101), ("chr", 8192, 100)]
)
def test_a_write_to_memory_shows_when_the_chip_reads_it(
    sprq, data, tmp_path, target, size, first_change
):
    scene = shutil.copytree(data / "scenes/bench/nes_busy", tmp_path / "scene")
    writes = [{"line": 100, "target": target, "index": i, "value": 255} for i in range(size)]
    edit(scene, lambda description: description.update(writes=writes))
    sprq("render", scene, "--native", "-o", "out.png")
    changed = (pixels(tmp_path / "out.png") != pixels(scene / "frame.png")).any(axis=1)
    assert changed.argmax() == first_change

"""The guide's snippets and the examples run."""

import re

import numpy as np
import sprq as package
from PIL import Image


def test_the_snippets_run(python, root, title, tmp_path):
    snippets = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.S)
    assert len(snippets) >= 5
    title.save(tmp_path / "title.png")
    python("-W", "error", "-c", "\n".join(snippets))
    assert np.array_equal(Image.open(tmp_path / "preview.png").convert("RGB"), title)
    assert len(Image.open(tmp_path / "frame.png").getcolors()) > 1


def test_the_pipeline_turns_a_folder_into_data(python, root, title, tmp_path):
    (tmp_path / "art/sprites").mkdir(parents=True)
    title.save(tmp_path / "art/title.PNG")
    title.rotate(180).save(tmp_path / "art/ending.png")
    hero = Image.new("RGBA", (32, 16))
    hero.paste("red", (4, 0, 28, 16))
    hero.save(tmp_path / "art/sprites/hero.png")
    said = python(root / "examples/python/pipeline.py", "art", "data").stdout
    assert "backgrounds: 40 tiles" in said
    assert "hero: 2 frames" in said
    assert "backgrounds_title_map" in (tmp_path / "data/backgrounds.asm").read_text()
    assert "sprite_hero_frames" in (tmp_path / "data/sprite_hero.asm").read_text()
    assert np.array_equal(Image.open(tmp_path / "data/title.preview.png").convert("RGB"), title)
    python(root / "examples/python/pipeline.py", "art", "data", "--system", "md")
    assert "sprite_hero_frames" in (tmp_path / "data/sprite_hero.h").read_text()


def test_the_rom_edit_changes_only_its_tiles(python, root, tmp_path):
    rom = b"NES\x1a\1\1".ljust(16, b"\0") + b"\xea" * 16384 + bytes(8192)
    (tmp_path / "game.nes").write_bytes(rom)
    script = root / "examples/python/edit_rom.py"
    python(script, "game.nes", "new.nes", 2)
    edited = (tmp_path / "new.nes").read_bytes()
    assert [i - 16400 for i in range(len(rom)) if rom[i] != edited[i]] == [39, 47]
    assert package.decode_tiles(edited[16400:], "nes")[2, 7].tolist() == [3] * 8
    assert "exists" in python(script, "game.nes", "game.nes", 2, status=1).stderr


def test_the_sharp_floor_has_detail_within_each_enlarged_pixel(python, root, tmp_path):
    python(root / "examples/python/sharp_floor.py", "floor.png")
    blocky, sharp = np.split(np.asarray(Image.open(tmp_path / "floor.png")), 2)
    assert np.array_equal(blocky[::4, ::4], blocky[3::4, 3::4])
    assert np.mean(blocky[::4, ::4] == sharp[::4, ::4]) > 0.8
    assert not np.array_equal(sharp[::4, ::4], sharp[3::4, 3::4])

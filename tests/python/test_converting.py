"""The converter's page takes a folder of art to two consoles."""

import base64
import io
import re

import numpy as np
import pytest
import sprq
from PIL import Image


def test_a_folder_goes_to_both_consoles(python, blocks, title, tmp_path):
    (tmp_path / "art/sprites").mkdir(parents=True)
    title.save(tmp_path / "art/title.png")
    title.rotate(180).save(tmp_path / "art/zone 1.png")
    shaded = np.random.default_rng(1).integers(0, 256, (16, 32, 4), np.uint8)
    Image.fromarray(shaded).save(tmp_path / "art/sprites/hero.png")
    python("-W", "error", "-c", *blocks("converter.md", "python"))
    written = {path.name: path for path in (tmp_path / "data").iterdir()}
    assert np.array_equal(Image.open(written["preview.png"]).convert("RGB"), title)
    assert "cgb_zone_1_map::" in written["cgb.asm"].read_text()
    assert "cgb_hero_frames::" in written["cgb_hero.asm"].read_text()
    frames = written["md_hero.c"].read_text().split("md_hero_frames")[1]
    table = bytes.fromhex("".join(re.findall("0x(..)", frames)))
    first_attributes = int.from_bytes(table[10:12])
    assert (first_attributes & 0x7FF, first_attributes >> 13 > 0) == (41, True)


def test_a_sheet_is_saved_with_dplcs_only_if_it_has_them(tmp_path):
    hero = Image.new("RGB", (16, 16), "red")
    with pytest.raises(sprq.ArgumentError, match="cut without DPLCs"):
        sprq.cut_sheet(hero, "md").save(tmp_path / "hero", dplc="s2")
    sheet = sprq.cut_sheet(hero, "md", dplc=True)
    with pytest.raises(sprq.ArgumentError, match="name a format"):
        sheet.save(tmp_path / "hero", mappings="s2")
    sheet.save(tmp_path / "hero", mappings="s2", dplc="s2")
    assert (tmp_path / "hero.dplc").read_bytes().hex() == "000200013000"


def test_the_toolchain_guide_and_a_sheet_that_was_not_cut_for_one(blocks, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "title.png", "hero.png":
        Image.new("RGB", (48, 32), "red").save(name)
    exec(blocks("toolchains.md", "python")[0], {})
    assert "extern const SpriteDefinition hero;" in (tmp_path / "hero.h").read_text()
    with pytest.raises(sprq.ArgumentError, match='give the toolchain "sgdk"'):
        sprq.cut_sheet("title.png", "md").save("hero", format="sgdk")


def test_a_notebook_shows_a_sheet_and_plays_its_animations():
    frames = np.zeros((8, 16, 4), np.uint8)
    frames[:4, :8] = frames[4:, 8:] = 255
    jump = sprq.Animation("<b>jump", [(1, 50), (0, 120)], False)
    flipbook = sprq.Flipbook(frames, 8, 8, [(), ()], [jump])
    page = sprq.cut_sheet_flipbook(flipbook, "md")._repr_html_()
    still, moving = (
        Image.open(io.BytesIO(base64.b64decode(content)))
        for content in re.findall(r'base64,(.*?)"', page)
    )
    assert np.array_equal(np.asarray(still.convert("RGBA"))[..., 3], frames[..., 3])
    assert (moving.n_frames, moving.info["duration"]) == (2, 50)
    assert "&lt;b&gt;jump" in page and "<b>" not in page

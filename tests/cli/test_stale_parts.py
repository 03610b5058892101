"""Parts that an earlier conversion left under the same prefix."""

import pytest
from PIL import Image

REVERT = "revert", "game", "-s", "gb", "-w", 2, "-o", "back.png"
LATER_RUNS = [
    ("convert", "b.png", "a.png"),
    ("convert", "b.png", "--no-map"),
    ("sheet", "b.png", "--transparent", "ffffff"),
]


@pytest.fixture(autouse=True)
def first_run(sprq, tmp_path):
    for name, left in ("a", 0), ("b", 8):
        picture = Image.new("L", (16, 8), 255)
        picture.paste(0, (left, 0, left + 8, 8))
        picture.save(tmp_path / f"{name}.png")
    sprq("convert", "a.png", "-s", "gb", "-o", "game")


def same_picture(folder, name):
    with Image.open(folder / "back.png") as back, Image.open(folder / name) as picture:
        return back.convert("L").tobytes() == picture.tobytes()


@pytest.mark.parametrize("later", LATER_RUNS)
def test_a_part_that_is_no_longer_written_is_kept_but_not_used(sprq, tmp_path, later):
    kept = (tmp_path / "game.map").read_bytes()
    for _ in range(2):
        sprq(*later, "-s", "gb", "-o", "game")
        assert (tmp_path / "game.map").read_bytes() == kept
        assert "game.map does not belong" in sprq(*REVERT, status=1).stderr
    sprq("convert", "a.png", "-s", "gb", "-o", "game")
    sprq(*REVERT)
    assert same_picture(tmp_path, "a.png")


def test_the_map_of_a_picture_that_was_dropped_is_not_used(sprq):
    sprq("convert", "a.png", "b.png", "-s", "gb", "-o", "two")
    sprq("convert", "b.png", "-s", "gb", "-o", "two")
    result = sprq("revert", "two", *REVERT[2:], "--picture", "a", status=1)
    assert "two.a.map does not belong" in result.stderr


def test_old_tiles_are_not_used_with_a_toolchains_map(sprq):
    sprq("convert", "a.png", "-s", "snes", "-o", "game")
    sprq("convert", "b.png", "-s", "snes", "-f", "pvsneslib", "-o", "game")
    result = sprq("revert", "game", "-s", "snes", "-w", 2, "-o", "back.png", status=1)
    assert "game.tiles does not belong" in result.stderr


def test_old_metatiles_are_not_used(sprq):
    sprq("convert", "a.png", "-s", "gb", "--metatile", "8x8", "-o", "game")
    sprq("convert", "b.png", "-s", "gb", "-o", "game")
    assert "game.meta does not belong" in sprq(*REVERT, "--metatile", "8x8", status=1).stderr


def test_parts_that_cannot_be_misread_have_no_record(sprq, tmp_path):
    sprq("convert", "b.png", "-s", "gb", "-o", "game")
    assert not list(tmp_path.glob(".*"))


def test_an_edited_part_is_still_current(sprq, tmp_path):
    (tmp_path / "game.map").write_bytes((tmp_path / "game.map").read_bytes()[::-1])
    sprq(*REVERT)
    assert same_picture(tmp_path, "b.png")


def test_source_code_leaves_binary_parts_alone(sprq, tmp_path):
    sprq("convert", "b.png", "--no-map", "-s", "gb", "-f", "c", "-o", "game")
    sprq(*REVERT)
    assert same_picture(tmp_path, "a.png")


def test_a_damaged_record_stops_revert_but_not_convert(sprq, tmp_path):
    (tmp_path / ".game.sprq").write_text("<<<<<<< ours\n")
    assert ".game.sprq: line 1" in sprq(*REVERT, status=1).stderr
    sprq("convert", "b.png", "-s", "gb", "-o", "game")
    sprq(*REVERT)
    assert same_picture(tmp_path, "b.png")


def test_a_record_says_nothing_of_files_that_took_its_parts_place(sprq, tmp_path):
    sprq("convert", "a.png", "b.png", "-s", "cgb", "--tile-base", 9, "-o", "game")
    sprq("convert", "b.png", "-s", "gb", "-o", "other")
    for path in tmp_path.glob("game.*"):
        path.unlink()
    for path in tmp_path.glob("other.*"):
        path.rename(path.with_stem("game"))
    sprq(*REVERT)
    assert same_picture(tmp_path, "b.png")

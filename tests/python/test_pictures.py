"""Flipbooks and levels from Python."""

import subprocess
import sys
from pathlib import Path

import pytest
import sprq
from PIL import Image

sys.path.append(str(Path(__file__).parents[1] / "cli"))

import aseprite_files as ase
from picture_files import gif, gif_frame


@pytest.fixture
def load(tmp_path):
    def run(content, **options):
        (tmp_path / "art").write_bytes(content)
        return sprq.load_flipbook(tmp_path / "art", **options)

    return run


def played(flipbook):
    return {
        animation.name: ([int(step["frame"]) for step in animation.steps], animation.loops)
        for animation in flipbook.animations
    }


@pytest.mark.parametrize(
    ("direction", "repeats", "frames"),
    [
        (0, 0, [1, 2, 3]),
        (1, 2, [3, 2, 1, 3, 2, 1]),
        (2, 0, [1, 2, 3, 2]),
        (2, 1, [1, 2, 3]),
        (2, 2, [1, 2, 3, 2, 1]),
        (3, 3, [3, 2, 1, 2, 3, 2, 1]),
    ],
)
def test_a_tag_is_an_animation_in_playing_order(load, direction, repeats, frames):
    first = [ase.REDS, ase.tags(("走る", 1, 3, direction, repeats))]
    flipbook = load(ase.sprite((1, 1), first, [], [], [], durations=[5, 10, 20, 30]))
    assert played(flipbook) == {"走る": (frames, repeats == 0)}
    assert flipbook.animations[0].steps["duration"].tolist() == [10 * frame for frame in frames]


def test_pivots_come_from_the_first_slice_that_shows(load):
    slices = ase.pivots((1, 2, 3, 1, 10, -10), (3, 0, 0, 0, 0, 0)), ase.pivots((2, 7, 7, 1, 0, 0))
    content = ase.sprite((1, 1), [ase.REDS, *slices], [], [], [])
    pivots = [(0, 0, False), (12, -7, True), (12, -7, True), (7, 7, True)]
    assert [frame[1:] for frame in load(content).frames.tolist()] == pivots
    assert [frame[1:] for frame in load(content, frame=2).frames.tolist()] == pivots[2:3]


def test_public_samples(shared):
    folder = shared / "samples/aseprite"
    assert played(sprq.load_flipbook(folder / "tags3x123reps.aseprite")) == {
        "forward": ([0, 1, 2], False),
        "reverse": ([5, 4, 3], False),
        "pingpong": ([6, 7, 8, 7, 6], False),
    }
    man = sprq.load_flipbook(folder / "16x16Deliveryman.aseprite")
    assert man.frames["duration"].tolist() == [1000, 50, 100, 100, 100, 100]
    assert played(man) == {"idle": ([0, 1], True), "walk": ([2, 3, 4, 5], True)}
    frames = sprq.load_flipbook(folder / "slice_advanced.aseprite").frames
    assert frames[["pivot_x", "pivot_y"]].tolist() == [(16, 21), (22, 15), (28, 21), (19, 31)]


@pytest.mark.parametrize("loops", [False, True])
def test_a_gif_is_one_animation(load, loops):
    flipbook = load(gif((1, 1), gif_frame([[1]], delay=7), gif_frame([[2]], delay=0), loops=loops))
    assert played(flipbook) == {"all": ([0, 1], loops)}
    assert flipbook.frames["duration"].tolist() == [70, 100]


def test_a_path_is_read_as_the_command_reads_it(tmp_path):
    frames = [Image.new("RGB", (8, 8), colour) for colour in ("red", "blue")]
    frames[0].save(tmp_path / "two.gif", save_all=True, append_images=frames[1:])
    frames[0].save(tmp_path / "photo.png", "JPEG")
    with pytest.raises(sprq.DataError, match="2 frames"):
        sprq.convert(tmp_path / "two.gif", "md")
    with pytest.raises(sprq.UnsupportedError, match="JPEG"):
        sprq.load_image(tmp_path / "photo.png")
    for number, frame in enumerate(frames):
        assert sprq.load_image(tmp_path / "two.gif", frame=number).convert("RGB") == frame
    assert sprq.cut_sheet(tmp_path / "two.gif", "md").info.frames == 2


def test_a_level_is_saved_as_the_command_saves_it(build, tmp_path):
    Image.effect_mandelbrot((32, 8), (-2, -1, 1, 1), 9).save(tmp_path / "art.png")
    layers = "".join(
        f'<layer name="{name}" width="2" height="1"><data encoding="csv">{cells}</data></layer>'
        for name, cells in (("sky", "1,2"), ("ground", "3,0"), ("trees", "0,4"))
    )
    (tmp_path / "level").write_text(
        '<map width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" '
        f'tilewidth="8" tileheight="8"><image source="art.png"/></tileset>{layers}'
        '<objectgroup name="things"><object type="coin" x="300"/></objectgroup></map>'
    )
    options = "--plane sky --plane near --layer ground --priority-layer trees --collision ground"
    options += " --objects things -s md -f c --symbol level -o command"
    subprocess.run([build / "sprq", "convert", "level", *options.split()], cwd=tmp_path, check=True)

    planes = [sprq.Plane("sky"), sprq.Plane("near", ["ground"], ["trees"])]
    level = sprq.TiledMap(tmp_path / "level").export(
        "md", planes=planes, collision_layer="ground", object_layers=["things"]
    )
    sprq.convert_pictures(level.pictures, "md").save(
        tmp_path / "python",
        format="c",
        symbol="level",
        parts=level.parts,
        constants=level.constants,
    )
    for ending in "ch":
        theirs = (tmp_path / f"command.{ending}").read_text().replace("command", "python")
        assert (tmp_path / f"python.{ending}").read_text() == theirs


def test_the_guide_to_levels_runs(blocks, python, tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "art.png")
    cell = '<layer name="{}" width="1" height="1"><data encoding="csv">1</data></layer>'
    (tmp_path / "level.tmx").write_text(
        '<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" '
        'tilewidth="8" tileheight="8"><image source="art.png"/></tileset>'
        + "".join(map(cell.format, ("sky", "ground", "trees", "walls")))
        + '<objectgroup name="things"><object type="coin"/></objectgroup></map>'
    )
    python("-c", *blocks("levels.md", "python"))
    assert "#define level_objects_class_coin 1" in (tmp_path / "level.h").read_text()

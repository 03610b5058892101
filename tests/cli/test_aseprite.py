"""Aseprite files through `sprq render`."""

import json
import struct

import numpy as np
import pytest
from PIL import Image

from . import aseprite_files as ase
from .aseprite_files import REDS, cel, group, layer, sprite

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def colours(path):
    pixels = np.array(Image.open(path).convert("RGBA"))
    pixels[pixels[..., 3] == 0] = 0
    return pixels


@pytest.fixture
def draw(sprq, tmp_path):
    def run(content, *options):
        (tmp_path / "art").write_bytes(content)
        sprq("render", "art", "-o", "out.png", *options)
        picture = Image.open(tmp_path / "out.png")
        return np.asarray(picture if picture.mode == "P" else picture.convert("RGBA")).tolist()

    return run


@pytest.fixture
def refusal(sprq, tmp_path):
    def run(content, *options):
        (tmp_path / "art").write_bytes(content)
        return sprq("render", "art", "-o", "out.png", *options, status=1).stderr

    return run


def numbered(name, count):
    return [(name, f"{name}_{frame + 1:02}", ["--frame", frame]) for frame in range(count)]


@pytest.mark.parametrize(
    ("name", "picture", "options"),
    [
        *[(name, name, []) for name in ("16x16Deliveryman", "layers_and_tags", "grayscale")],
        *[(name, name, []) for name in ("256_color_old_palette_chunk", "tilemap_indexed")],
        *numbered("layers_and_tags", 4),
        *numbered("linked_cels", 3),
        *numbered("transparency", 2),
        *numbered("indexed", 1),
        ("layers_and_tags", "single_layer", ["--frame", 2, "--layer", "Layer 1"]),
        ("tilemap_multi", "tilemap_multi", []),
        ("tilemap_multi", "tilemap_multi_map1", ["--layer", "Tilemap 1"]),
        ("tilemap_multi", "tilemap_multi_map2", ["--layer", "Tilemap 2"]),
    ],
)
def test_public_samples(sprq, shared, tmp_path, name, picture, options):
    folder = shared / "samples/aseprite"
    sprq("render", folder / f"{name}.aseprite", "-o", "out.png", *options)
    ours, theirs = tmp_path / "out.png", folder / f"{picture}.png"
    assert np.array_equal(colours(ours), colours(theirs))
    if Image.open(theirs).mode == "P":
        assert Image.open(ours).tobytes() == Image.open(theirs).tobytes()


def test_cels_overhang_link_and_may_be_raw(draw):
    first = [REDS, layer(), cel(0, [[1, 2, 3], [4, 5, 6]], raw=True, x=-1, y=-1)]
    assert draw(sprite((2, 2), first, [ase.link(0, 0, x=1)], [])) == [
        [5, 6, 0, 1, 0, 0],
        [0, 0, 0, 4, 0, 0],
    ]


def test_hidden_and_reference_layers_are_left_out_unless_named(draw):
    layers = [layer("a"), group(flags=ase.HIDDEN), layer("b", level=1), layer("c", ase.REFERENCE)]
    cels = [cel(number, [[number + 1]], x=x) for x, number in enumerate((0, 2, 3))]
    content = sprite((3, 1), [REDS, *layers, *cels])
    assert draw(content) == [[1, 0, 0]]
    assert draw(content, "--layer", "G") == draw(content, "--layer", "b") == [[0, 3, 0]]
    assert draw(content, "--layer", "a", "--layer", "b") == [[1, 3, 0]]


@pytest.mark.parametrize(("z", "front"), [(0, 3), (1, 3), (2, 1), (9, 1)])
def test_a_z_index_counts_hidden_layers_too(draw, z, front):
    layers = [layer(), layer(flags=ase.HIDDEN), layer()]
    assert draw(sprite((1, 1), [REDS, *layers, cel(0, [[1]], z=z), cel(2, [[3]])])) == [[front]]


@pytest.mark.parametrize(("flags", "alpha"), [(ase.VISIBLE, 0), (ase.BACKGROUND, 255)])
def test_the_transparent_index_is_opaque_on_a_background(draw, tmp_path, flags, alpha):
    content = sprite((2, 1), [REDS, layer(flags=flags), cel(0, [[0, 3]])], transparent=3)
    assert draw(content) == [[0, 3]]
    assert colours(tmp_path / "out.png")[0, :, 3].tolist() == [255, alpha]


def test_tiles_flip(draw):
    flips = [0, ase.FLIP_X, ase.FLIP_Y, ase.FLIP_D, ase.FLIP_D | ase.FLIP_X]
    tiles = ase.tileset([[[9, 9], [9, 9]], [[1, 2], [3, 4]]])
    entries = ase.tilemap(0, [[1 | flip for flip in flips] + [0]])
    assert draw(sprite((12, 2), [REDS, tiles, ase.tile_layer(), entries])) == [
        [1, 2, 2, 1, 3, 4, 1, 3, 3, 1, 0, 0],
        [3, 4, 4, 3, 1, 2, 2, 4, 4, 2, 0, 0],
    ]


@pytest.mark.parametrize(
    ("chunks", "colour"),
    [
        ([ase.old_palette([(0, 0, 0), (63, 32, 1)], kind=0x11)], [255, 130, 4, 255]),
        ([ase.palette([RED, (1, 2, 3, 4)]), ase.old_palette([(9, 9, 9)] * 2)], [1, 2, 3, 4]),
    ],
)
def test_palette_chunks(draw, tmp_path, chunks, colour):
    draw(sprite((1, 1), [*chunks, layer(), cel(0, [[1]])]))
    assert colours(tmp_path / "out.png")[0, 0].tolist() == colour


def test_a_frame_may_change_the_palette(draw):
    later = [ase.palette([BLUE], first=1), ase.link(0, 0)]
    content = sprite((1, 1), [REDS, layer(), cel(0, [[1]])], later)
    assert draw(content) == [[[20, 0, 0, 255], list(BLUE)]]
    assert draw(content, "--frame", 1) == [[1]]


@pytest.mark.parametrize(("flags", "alpha"), [(1, 255), (3, 128), (7, 128)])
def test_a_group_has_its_own_opacity_if_the_header_says_so(draw, flags, alpha):
    uuid = {"ending": bytes(16 if flags & 4 else 0)}
    layers = [group(opacity=128, **uuid), layer(level=1, **uuid), layer(level=1, **uuid)]
    chunks = [*layers, cel(1, [[RED]]), cel(2, [[BLUE]])]
    assert draw(sprite((1, 1), chunks, depth=32, flags=flags)) == [[[0, 0, 255, alpha]]]


def hard_light(back, front):
    return np.where(front <= 0.5, 2 * back * front, 1 - 2 * (1 - back) * (1 - front))


def soft_light(back, front):
    lit = np.where(back <= 0.25, ((16 * back - 12) * back + 4) * back, np.sqrt(back))
    return back + (2 * front - 1) * np.where(front <= 0.5, back * (1 - back), lit - back)


def with_luminosity(colour, model):
    weights = [0.3, 0.59, 0.11]
    middle = (model @ weights)[..., None]
    spread = colour - (colour @ weights)[..., None]
    room = np.where(spread < 0, middle, 1 - middle) / np.maximum(abs(spread), 1e-9)
    return middle + spread * np.minimum(room.min(axis=-1, keepdims=True), 1)


MODES = {
    1: np.multiply,
    2: lambda back, front: back + front - back * front,
    3: lambda back, front: hard_light(front, back),
    4: np.minimum,
    5: np.maximum,
    6: lambda back, front: back / (1 - front),
    7: lambda back, front: 1 - (1 - back) / front,
    8: hard_light,
    9: soft_light,
    10: lambda back, front: abs(back - front),
    11: lambda back, front: back + front - 2 * back * front,
    14: lambda back, front: with_luminosity(front, back),
    15: with_luminosity,
    16: np.add,
    17: np.subtract,
    18: np.divide,
}


@pytest.mark.parametrize("mode", MODES)
def test_blend_modes_follow_their_formulas(draw, mode):
    back, front = np.random.default_rng(mode).integers(1, 255, (2, 8, 8, 4))
    back[..., 3] = front[..., 3] = 255
    chunks = [layer(), layer(blend=mode), cel(0, back), cel(1, front)]
    ours = np.array(draw(sprite((8, 8), chunks, depth=32)))[..., :3]
    exact = MODES[mode](back[..., :3] / 255, front[..., :3] / 255).clip(0, 1) * 255
    assert abs(ours - exact).max() < 1.01


@pytest.mark.parametrize(("mode", "name"), [(12, "Hue"), (13, "Saturation"), (19, "after Divide")])
def test_other_blend_modes_are_refused_where_they_show(draw, refusal, mode, name):
    def content(flags):
        return sprite((1, 1), [layer("tint", flags, blend=mode), cel(0, [[RED]])], depth=32)

    assert f'layer "tint": the blend mode {name}' in refusal(content(ase.VISIBLE))
    assert draw(content(ase.HIDDEN)) == [[[0, 0, 0, 0]]]


WHOLE = sprite((2, 2), [REDS, layer(), cel(0, [[1, 2], [3, 4]])])
VAST_CEL = ase.any_cel(0, 2, struct.pack("<2H", 16384, 16384))
FAULTS = {
    "ends early": WHOLE[:-1],
    'frame 0, layer "a": bad Aseprite file: the compressed': WHOLE[:-1] + b"?",
    "too few bytes": sprite((1, 1), [REDS, layer(), VAST_CEL]),
    "no palette": sprite((1, 1), [layer()]),
    "where it has no cel": sprite((1, 1), [REDS, layer(), ase.link(0, 0)]),
    "cel for layer 1": sprite((1, 1), [REDS, layer(), cel(1, [[1]])]),
    "member of no group": sprite((1, 1), [REDS, layer(), layer(level=1)]),
    "external tileset": sprite(
        (1, 1), [REDS, ase.tileset([[[1]]], external=True), ase.tile_layer(), ase.tilemap(0, [[1]])]
    ),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_faults_are_named(refusal, cause):
    assert cause in refusal(FAULTS[cause])


def test_a_file_at_the_limits_is_read(draw):
    layers = [group(level=level) for level in range(64)] + [layer(level=64)] * 4032
    assert draw(sprite((1, 1), [REDS, *layers, cel(4095, [[7]])], flags=3)) == [[7]]
    frames = [[REDS, layer(), cel(0, [[7]])], *[[]] * 65533, [ase.link(0, 0)]]
    assert draw(sprite((2, 1), *frames))[1][-4:] == [7, 0, 0, 0]


def test_a_missing_frame_or_layer_is_named(refusal):
    assert "no frame 1: it has 1" in refusal(WHOLE, "--frame", 1)
    assert 'no layer is called "b"; it has "a"' in refusal(WHOLE, "--layer", "b")


def test_an_exported_sheet_whose_keys_were_sorted_is_refused(sprq, tmp_path):
    Image.new("RGB", (11, 1)).save(tmp_path / "a.png")
    places = {"spriteSourceSize": {"x": 0, "y": 0}, "sourceSize": {"w": 1, "h": 1}, "duration": 9}
    frames = {
        f"a2 {x}.ase": places | {"frame": {"x": x, "y": 0, "w": 1, "h": 1}} for x in range(11)
    }
    for sort_keys in False, True:
        text = json.dumps({"frames": frames, "meta": {"image": "a.png"}}, sort_keys=sort_keys)
        (tmp_path / "a.json").write_text(text)
        said = sprq("render", "a.json", "-o", "out.png", status=int(sort_keys)).stderr
    assert 'frame "a2 10.ase" comes before "a2 2.ase"' in said

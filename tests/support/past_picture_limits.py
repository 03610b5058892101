"""Jobs as in past_limits.py: Aseprite files and GIFs, and what a conversion writes."""

import base64
import json
import struct
import sys
from pathlib import Path

from sized_jobs import noisy_png, put, tiled_map

sys.path.append(str(Path(__file__).parents[1] / "cli"))

import aseprite_files as ase
from picture_files import bmp, gif, gif_frame

DOT = ase.REDS, ase.layer(), ase.cel(0, [[1]])


def render(folder, content):
    return f"render {put(folder, 'in', content)} -o out"


def gif_frames(folder, n):
    return render(folder, gif((1, 1), gif_frame([[1]]) * n))


def frame_pixels(folder, n):
    return render(folder, ase.sprite((16384, 8192), *[[]] * -(-n // 2**27)))


def drawn_pixels(folder, n):
    """Each frame of one pixel links to a cel of 2^28."""
    vast = ase.any_cel(0, 2, struct.pack("<2H", 16384, 16384))
    links = [[ase.link(0, 0)]] * ((n - 1) // 2**28)
    return render(folder, ase.sprite((1, 1), [ase.REDS, ase.layer(), vast], *links))


def repeating_frames(steps):
    return ase.sprite((1, 1), [*DOT, ase.tags(("a", 0, 16, 0, -(-steps // 17)))], *[[]] * 16)


def animation_steps(folder, n):
    return render(folder, repeating_frames(n))


def saved_steps(folder, n):
    return f"sheet {put(folder, 'in', repeating_frames(n))} -s md -o out"


def layers(folder, n):
    return render(folder, ase.sprite((1, 1), [ase.layer()] * n))


def tilesets(folder, n):
    return render(folder, ase.sprite((1, 1), [ase.tileset([[[1]]])] * n))


def group_depth(folder, n):
    return render(folder, ase.sprite((1, 1), [ase.group(level=level) for level in range(n + 1)]))


def cel_pixels(folder, n):
    cel = ase.any_cel(0, 2, struct.pack("<2H", 16384, -(-n // 16384)))
    return render(folder, ase.sprite((1, 1), [ase.layer(), cel]))


def tileset_pixels(folder, n):
    fields = struct.pack("<3I2H16x", 0, 6, -(-n // 64), 8, 8) + ase.string("set") + bytes(4)
    return render(folder, ase.sprite((1, 1), [ase.chunk(0x2023, fields)]))


def map_images(folder, n):
    """A layer has one of them, since there may be no more tiles than images."""
    image = {"imagedata": base64.b64encode(bmp((1, 1), 24, bytes(4), header=12)).decode()}
    size = {"tilewidth": 1, "tileheight": 1}
    tileset = size | {"firstgid": 1, "tiles": [image | {"id": i} for i in range(n - 1)]}
    parts = {"tilesets": [tileset], "layers": [image | {"type": "imagelayer"}]}
    root = size | parts | {"orientation": "orthogonal", "width": 1, "height": 1}
    return f"render {put(folder, 'in.tmj', json.dumps(root))} -o out"


def level(folder, options):
    cell = '<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer>'
    tiled_map(folder, f'{cell}<objectgroup name="b"/>')
    return f"convert in.tmx -s md {options} -o out"


def level_planes(folder, n):
    return level(folder, " ".join(f"--plane p{i} --layer a" for i in range(n)))


def object_fields(folder, n):
    return level(folder, "--objects b --object-fields " + ",".join(f"f{i}=0" for i in range(n)))


def merged_cells(folder, n):
    rows = -(-n // 64) * 8
    return f"convert {put(folder, 'in.png', noisy_png(512, rows, rows))} -s gb --reduce -o out"


def symbol_length(folder, n):
    symbol = "a" * (n - len("_tiles"))
    return (
        f"convert {put(folder, 'in.png', noisy_png(8, 8, 8))} -s md -f c --symbol {symbol} -o out"
    )

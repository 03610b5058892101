"""Reading BMP and GIF files from Python, beside Pillow."""

import tempfile
from functools import partial
from pathlib import Path

import sprq
from convert import random_picture
from PIL import Image, ImageSequence
from timing import Way, compare


def read_with_pillow(path: Path) -> list[Image.Image]:
    with Image.open(path) as opened:
        return [frame.copy() for frame in ImageSequence.Iterator(opened)]


def compare_with_pillow(path: Path, frames: list[Image.Image]) -> None:
    first, *rest = frames
    first.save(path, save_all=bool(rest), append_images=rest)
    job = f"{path.suffix[1:]}, {len(frames)} of {first.width}x{first.height} {first.mode}"
    ways: dict[str, Way] = {
        "Pillow": partial(read_with_pillow, path),
        "sprq": partial(sprq.load_flipbook, path),
    }
    compare(job, ways)


def compare_at(side: int, folder: Path) -> None:
    picture = random_picture(side, 300)
    for mode in "P", "RGB":
        compare_with_pillow(folder / "a.bmp", [picture.convert(mode)])
    indexed = picture.convert("P")
    compare_with_pillow(folder / "a.gif", [indexed])
    compare_with_pillow(folder / "a.gif", [indexed.rotate(10 * turn) for turn in range(8)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for side in 64, 1024:
            compare_at(side, Path(scratch))

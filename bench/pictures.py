"""Writing and reading PNG files from Python, beside Pillow at its defaults.

Usage: python bench/pictures.py [PICTURE]...
"""

import io
import sys
from functools import partial

import sprq
from convert import random_picture
from PIL import Image
from timing import Way, compare


def write_with_pillow(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "png")
    return file.getvalue()


def compare_with_pillow(picture: Image.Image) -> None:
    name = f"{picture.width}x{picture.height} {picture.mode}"
    theirs, ours = write_with_pillow(picture), sprq.encode_png(picture)
    writers = {
        f"Pillow, {len(theirs)} bytes": partial(write_with_pillow, picture),
        f"sprq, {len(ours)} bytes": partial(sprq.encode_png, picture),
    }
    compare(f"write {name}", writers)
    readers: dict[str, Way] = {
        "Pillow": lambda: Image.open(io.BytesIO(theirs)).load(),
        "sprq": partial(sprq.decode_png, theirs, "indexed"),
    }
    compare(f"read {name}", readers)


if __name__ == "__main__":
    given: list[Image.Image] = [Image.open(name) for name in sys.argv[1:] if name != "--json"]
    for picture in given or [random_picture(side, 300) for side in (256, 1024)]:
        for mode in "P", "RGBA":
            compare_with_pillow(picture.convert(mode))

"""Times the whole sprq convert process and takes its peak memory, beside rgbgfx if it is given.

Usage: python bench/convert.py [--rgbgfx PROGRAM] [PICTURE]

PICTURE, or else a random one, is repeated to each size and saved in each PNG flavour. Its
tiles are also shuffled, which makes a file that is slower to inflate and unfilter.
"""

import argparse
import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
Result = tuple[str, dict[str, object]]  # as a line of text, and as JSON
SPRQ = str(Path(os.environ.get("SPRQ_BUILD", ROOT / "build")).resolve() / "sprq")
GREYS = [level for level in (255, 170, 85, 0) for _ in range(3)]


def random_picture(side: int, tiles: int) -> Image.Image:
    chance = np.random.default_rng(1)
    tileset = chance.integers(0, 4, (tiles, 8, 8), dtype=np.uint8)
    cells = side // 8
    grid = tileset[chance.permutation(cells * cells).reshape(cells, cells) % tiles]
    image = Image.fromarray(grid.swapaxes(1, 2).reshape(side, side))
    image.putpalette(GREYS)
    return image


def repeated(picture: Image.Image, side: int) -> Image.Image:
    image = picture.crop((0, 0, side, side))
    for top in range(0, side, picture.height):
        for left in range(0, side, picture.width):
            image.paste(picture, (left, top))
    return image


def shuffled(picture: Image.Image, side: int) -> Image.Image:
    columns, rows, cells = picture.width // 8, picture.height // 8, side // 8
    pixels = np.asarray(picture.convert("RGBA"))[: 8 * rows, : 8 * columns]
    tiles = pixels.reshape(rows, 8, columns, 8, 4).swapaxes(1, 2).reshape(-1, 8, 8, 4)
    grid = np.random.default_rng(1).choice(tiles, (cells, cells))
    return Image.fromarray(grid.swapaxes(1, 2).reshape(side, side, 4))


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fastest(commands: list[list[str]], folder: str) -> list[float]:
    """The least CPU time of several runs of each command in turn, in milliseconds."""
    best = [float("inf")] * len(commands)
    deadline = time.perf_counter() + 1
    while time.perf_counter() < deadline:
        for number, command in enumerate(commands):
            start = seconds_of_children()
            subprocess.run(command, cwd=folder, check=True, stderr=subprocess.DEVNULL)
            best[number] = min(best[number], 1000 * (seconds_of_children() - start))
    return best


def peak_mebibytes(command: list[str], folder: str) -> float:
    """Through GNU time, since a child of this process would inherit its far larger peak."""
    timed = ["/usr/bin/time", "--format", "%M", *command]
    messages = subprocess.run(timed, cwd=folder, check=True, capture_output=True).stderr
    return int(messages.split()[-1]) / 1024


def compare(name: str, image: Image.Image, options: list[str], rgbgfx: str | None) -> Result:
    commands = [[SPRQ, "convert", "in.png", "--quiet", "-o", "ours", *options]]
    if rgbgfx:
        outputs = ["-o", "x.2bpp", "-t", "x.map", "-a", "x.attr", "-p", "x.pal"]
        commands.append([rgbgfx, "-m", "-N", "256,256", *outputs, "in.png"])
    with tempfile.TemporaryDirectory() as folder:
        image.save(Path(folder) / "in.png")
        ours, *theirs = fastest(commands, folder)
        peak = peak_mebibytes(commands[0], folder)
    allowed = 3 * image.width * image.height * (1 if image.mode == "P" else 4) / 2**20 + 16
    peer = "".join(f"  rgbgfx {other:7.2f} ms, {other / ours:4.1f}x" for other in theirs)
    row = {"group": "convert", "job": name, "way": "sprq convert", "least_ns": ours * 1e6}
    row |= {"peak_mib": peak} | (
        {"baseline": "rgbgfx", "ratio": theirs[0] / ours} if theirs else {}
    )
    return f"{name:28} {ours:7.2f} ms  {peak:5.1f} of {allowed:3.0f} MiB{peer}", row


def results(picture: Image.Image, rgbgfx: str | None) -> Iterator[Result]:
    for side in (256, 2048):
        for mode in ("P", "L", "RGB", "RGBA"):
            image = repeated(picture, side).convert(mode)
            yield compare(f"{side}x{side} {mode}", image, ["--system", "cgb"], rgbgfx)
    yield compare("2048x2048 RGBA, shuffled", shuffled(picture, 2048), ["--system", "cgb"], rgbgfx)
    for side in (256, 512, 1024, 2048):
        tiles = (side // 8) ** 2
        options = ["--system", "md", *(["--no-map"] if tiles > 1792 else [])]
        yield compare(f"{tiles} different tiles", random_picture(side, tiles), options, None)
    yield compare("8192x8192, 1792 tiles", random_picture(8192, 1792), ["--system", "md"], None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rgbgfx", type=os.path.abspath)
    parser.add_argument("picture", nargs="?")
    arguments = parser.parse_args()
    picture = Image.open(arguments.picture) if arguments.picture else random_picture(160, 300)
    for line, row in results(picture, arguments.rgbgfx):
        print(json.dumps(row) if arguments.json else line)


if __name__ == "__main__":
    main()

"""What a process costs: the command beside the same calls within one, and loading the bindings."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import sprq
from timing import Way, compare

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
SCENE = ROOT / "tests/data/scenes/bench/md_game"


class Processes:
    """Runs programs, and keeps a clock that counts their CPU time in place of this thread's."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def run(self, *words: str | Path) -> None:
        start = time.thread_time()
        child = subprocess.Popen(words, stdout=subprocess.DEVNULL)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode != 0:
            sys.exit(f"{words} failed")
        self.seconds += usage.ru_utime + usage.ru_stime - (time.thread_time() - start)

    def clock(self) -> float:
        return self.seconds + time.thread_time()


def compress(name: str) -> None:
    sprq.write_file("out", sprq.compress(sprq.read_file(name), "yaz0"))


def decode_tiles(name: str) -> None:
    sprq.save_png_sheet("out.png", sprq.tiles_to_image(sprq.read_file(name), "md"))


def compare_commands(processes: Processes) -> None:
    for name, size in ("512-bytes", 512), ("1-MiB", 1 << 20):
        Path(name).write_bytes(bytes(random.Random(1).choices(b"\x00\x11\x12\x21", k=size)))
    shutil.copy(ROOT / "docs/images/platformer.png", "in.png")
    shutil.copytree(SCENE, "scene")
    jobs: dict[str, Way] = {
        "compress 512-bytes -f yaz0 -o out": partial(compress, "512-bytes"),
        "compress 1-MiB -f yaz0 -o out": partial(compress, "1-MiB"),
        "tiles decode 512-bytes -f md -o out.png": partial(decode_tiles, "512-bytes"),
        "tiles decode 1-MiB -f md -o out.png": partial(decode_tiles, "1-MiB"),
        "convert in.png -s md --reduce -o out": lambda: sprq.convert(
            "in.png", "md", reduce=True
        ).save("out"),
        "render scene -o out.png": lambda: sprq.save_png("out.png", sprq.Scene("scene").to_image()),
    }
    for line, calls in jobs.items():
        command = partial(processes.run, BUILD / "sprq", *line.split())
        ways: dict[str, Way] = {"calls within a process": calls, "the command": command}
        compare(f"sprq {line}", ways, clock=processes.clock)


def compare_starts(processes: Processes) -> None:
    lua = f"package.path, package.cpath = '{BUILD}/lua/5.4/?.lua', '{BUILD}/lua/5.4/?.so'"
    python = f"import numpy, PIL.Image, sys; sys.path[:0] = ['{BUILD}/python']"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled already.
    for job, without, loading in [
        ("starting the command", ["true"], [f"{BUILD}/sprq", "--version"]),
        ("loading the Lua module", ["lua5.4", "-e", lua], ["lua5.4", "-e", lua, "-l", "sprq"]),
        (
            "importing the Python package",
            [sys.executable, "-c", python],
            [sys.executable, "-c", f"{python}; import sprq"],
        ),
    ]:
        ways = {
            "without libsprq": partial(processes.run, *without),
            "with libsprq": partial(processes.run, *loading),
        }
        compare(job, ways, clock=processes.clock)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        compare_commands(Processes())
        compare_starts(Processes())

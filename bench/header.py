"""The single header: its speed under gcc and clang beside the shared library's, and how long the
README's program takes to compile. `--against FOLDER` compiles that with another sprq.h too."""

import argparse
import json
import resource
import subprocess
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PROGRAMS = {"library": "sprq-bench", "gcc": "bench-header-gcc", "clang": "bench-header-clang"}
GROUPS = "md", "nes", "gb", "snes", "gba", "stage", "sprites", "tiles"
OUR_WAYS = "sprq", "scalar", "ssse3", "avx2", "avx512", "neon", "simde"


def least_times(program: str, group: str) -> dict[tuple[str, str], float]:
    output = subprocess.check_output([BUILD / program, "--json", group], text=True)
    return {
        (row["job"], row["way"]): row["least_ns"]
        for row in map(json.loads, output.splitlines())
        if any(word in row["way"] for word in OUR_WAYS)
    }


def compare_speed(group: str, as_json: bool) -> None:
    times = {name: least_times(program, group) for name, program in PROGRAMS.items()}
    library = times.pop("library")
    for compiler, header in times.items():
        ratios = {row: library[row] / header[row] for row in library}
        worst = min(ratios, key=ratios.__getitem__)
        mean = geometric_mean(ratios.values())
        if as_json:
            row = {"group": "header", "job": group, "way": compiler, "baseline": "library"}
            print(json.dumps(row | {"ratio": mean, "least_ratio": ratios[worst]}))
        else:
            print(f"header: {group:8}{compiler:6}{mean:5.2f}x", end="")
            print(f", at least {ratios[worst]:.2f}x ({', '.join(worst)})", flush=True)


def seconds_to_compile(folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    source = ROOT / "examples" / "minimal.c"
    subprocess.check_call(["gcc", "-O2", "-I", folder, source, "-o", BUILD / "minimal"])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare_compiling(folders: list[Path], as_json: bool) -> None:
    rounds = [[seconds_to_compile(folder) for folder in folders] for _ in range(3)]
    for folder, *seconds in zip(folders, *rounds, strict=True):
        row = {"group": "header", "job": "compiling the README's program", "way": str(folder)}
        line = f"header: {row['job']} with {folder}: {min(seconds):.2f} s"
        print(json.dumps({**row, "least_ns": min(seconds) * 1e9}) if as_json else line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--against", type=Path, action="append", default=[])
    options = parser.parse_args()
    subprocess.check_output(["make", "-j2", "-C", BUILD, "sprq.h", *PROGRAMS.values()])
    compare_compiling([BUILD, *options.against], options.json)
    for group in GROUPS:
        compare_speed(group, options.json)


if __name__ == "__main__":
    main()

"""The benchmarks on the single header, as gcc and clang build it, beside the shared library."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean

BUILD = Path(__file__).resolve().parent.parent / "build"
PROGRAMS = {"library": "sprq-bench", "gcc": "bench-header-gcc", "clang": "bench-header-clang"}
GROUPS = "md", "nes", "gb", "stage", "sprites", "tiles"


def least_times(program: str, group: str) -> dict[tuple[str, str], float]:
    output = subprocess.check_output([BUILD / program, "--json", group], text=True)
    return {
        (row["job"], row["way"]): row["least_ns"] for row in map(json.loads, output.splitlines())
    }


def main() -> None:
    subprocess.check_output(["make", "-j2", "-C", BUILD, *PROGRAMS.values()])
    for group in GROUPS:
        times = {name: least_times(program, group) for name, program in PROGRAMS.items()}
        library = times.pop("library")
        for compiler, header in times.items():
            ratios = {row: library[row] / header[row] for row in library}
            worst = min(ratios, key=ratios.__getitem__)
            mean = geometric_mean(ratios.values())
            if "--json" in sys.argv:
                row = {"group": "header", "job": group, "way": compiler, "baseline": "library"}
                print(json.dumps(row | {"ratio": mean, "least_ratio": ratios[worst]}))
            else:
                print(f"header: {group:8}{compiler:6}{mean:5.2f}x", end="")
                print(f", at least {ratios[worst]:.2f}x ({', '.join(worst)})", flush=True)


if __name__ == "__main__":
    main()

"""How the command's CPU time and memory grow when a usual job is made ten times as large."""

import importlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests" / "support"))
jobs = importlib.import_module("sized_jobs")

USUAL_SIZES = {
    "noise_to_compress": 200_000,
    "raw_tiles": 8192,
    "rom_bytes": 4_000_000,
    "different_cells": 4096,
    "repeated_cells": 16384,
    "pictures": 200,
    "sheet_frames": 200,
    "scene_writes": 10_000,
    "sonic_objects": 3000,
    "map_cells": 10_000,
    "map_layers": 500,
    "map_tilesets": 500,
    "map_objects": 5000,
    "manifest_entries": 1000,
    "trace_transfers": 10_000,
    "dumped_transfers": 200,
    "table_rows": 10_000,
    "shared_functions": 3000,
}


def cost(job: str, size: int) -> tuple[float, int]:
    """Seconds of CPU time, and the peak in KiB. GNU time keeps Python's own memory out of that."""
    with tempfile.TemporaryDirectory() as folder:
        line = getattr(jobs, job)(Path(folder), size)
        timed = 'TIMEFORMAT="%3U %3S"; time /usr/bin/time -f %M "$@"'
        command = ["bash", "-c", timed, "bash", str(ROOT / "build" / "sprq"), *line.split()]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    peak, user, system = result.stderr.split()[-3:]
    return float(user) + float(system), int(peak)


def main() -> None:
    for job, size in USUAL_SIZES.items():
        (seconds, peak), (more_seconds, more_peak) = cost(job, size), cost(job, 10 * size)
        time, memory = more_seconds / seconds, more_peak / peak
        if "--json" in sys.argv:
            print(json.dumps({"group": "growth", "name": job, "time": time, "memory": memory}))
        else:
            print(f"{job:18} {size:9,} x 10: {time:5.1f}x the time, {memory:4.1f}x the memory")


if __name__ == "__main__":
    main()

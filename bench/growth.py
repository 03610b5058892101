"""How the command's CPU time and memory grow when a usual job is made ten times as large."""

import importlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests" / "support"))
jobs, trips, sonic = map(
    importlib.import_module, ["sized_jobs", "sized_round_trips", "past_sonic_limits"]
)
Job = Callable[[Path, int], str]

USUAL_SIZES: dict[Job, int] = {
    jobs.noise_to_compress: 200_000,
    jobs.raw_tiles: 8192,
    jobs.rom_bytes: 4_000_000,
    jobs.different_cells: 4096,
    jobs.repeated_cells: 16384,
    jobs.pictures: 200,
    jobs.sheet_frames: 200,
    jobs.scene_writes: 10_000,
    jobs.sonic_objects: 3000,
    jobs.map_cells: 10_000,
    jobs.map_layers: 500,
    jobs.map_tilesets: 500,
    jobs.map_objects: 5000,
    jobs.manifest_entries: 1000,
    jobs.trace_transfers: 10_000,
    jobs.dumped_transfers: 200,
    jobs.table_rows: 10_000,
    jobs.shared_functions: 3000,
    sonic.assembly_tables: 100,
    trips.rom_bytes_searched: 4_000_000,
    trips.course_triangles_extracted: 4000,
    trips.course_triangles_built: 4000,
    trips.sonic_frames_drawn: 40,
    trips.sonic_frames_patched: 40,
    trips.sonic_level_chunks: 100,
}


def cost(job: Job, size: int) -> tuple[float, int]:
    """Seconds of CPU time, and the peak in KiB. GNU time keeps Python's own memory out of that."""
    with tempfile.TemporaryDirectory() as folder:
        line = job(Path(folder), size)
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
            row = {"group": "growth", "name": job.__name__, "seconds": seconds}
            print(json.dumps(row | {"time": time, "memory": memory}))
        else:
            print(f"{job.__name__:26} {size:9,} in {seconds * 1000:3.0f} ms;", end="")
            print(f" x 10: {time:5.1f}x the time, {memory:4.1f}x the memory", flush=True)


if __name__ == "__main__":
    main()

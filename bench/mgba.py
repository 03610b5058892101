"""The whole of mGBA with its renderer, with ours and with none, on the ROMs given or our own."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PLAYER = Path(os.environ.get("SPRQ_BUILD", ROOT / "build")) / "mgba-player"
MENU_FRAMES, TIMED_FRAMES = 1400, 300


def measure(rom: Path) -> dict[str, float]:
    """Gives each way's microseconds a frame."""
    frames = ["--skip", str(MENU_FRAMES), "--frames", str(TIMED_FRAMES)]
    command = [str(PLAYER), "--autoplay", "--time", *frames, "--", str(rom)]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(done.returncode)
    rows = (line.removesuffix(" us").split(": ") for line in done.stdout.splitlines())
    return {way: float(time) for way, time in rows}


def renderer_gains(times: dict[str, float]) -> dict[str, float]:
    """A renderer's share is its time less that of none. One that is lost in the noise counts as a
    hundredth of the frame."""
    shares = {way: max(time - times["none"], time / 100) for way, time in times.items()}
    return {way: shares["mGBA"] / shares[way] for way in times if way not in ("mGBA", "none")}


def report(rom: Path, times: dict[str, float], gains: dict[str, float]) -> None:
    if "--json" not in sys.argv:
        print(f"mgba: {rom.name}, a frame of the whole emulator")
    for way, time in times.items():
        ratio = times["mGBA"] / time
        if "--json" in sys.argv:
            row = {"group": "mgba", "job": rom.name, "way": way, "baseline": "mGBA"}
            figures = {"median_ns": time * 1000, "ratio": ratio, "renderer_ratio": gains.get(way)}
            print(json.dumps({**row, **figures}))
        else:
            alone = f", the renderer {gains[way]:5.1f}x" if way in gains else ""
            print(f"  {way:44} {time:10.2f} us {ratio:7.2f}x{alone}", flush=True)


def compare(roms: list[Path]) -> None:
    by_kind: dict[str, list[dict[str, float]]] = defaultdict(list)
    for rom in roms:
        times = measure(rom)
        gains = renderer_gains(times)
        report(rom, times, gains)
        by_kind[rom.suffix.lower()].append(gains)
    for kind, games in by_kind.items():
        if len(games) > 1 and "--json" not in sys.argv:
            print(f"mgba: the renderer, as the median of {len(games)} {kind} files")
            for way in games[0]:
                print(f"  {way:58} {statistics.median(game[way] for game in games):7.2f}x")


def main() -> None:
    roms = [Path(word) for word in sys.argv[1:] if not word.startswith("--")]
    with tempfile.TemporaryDirectory() as folder:
        if not roms:
            subprocess.run([ROOT / "examples/mgba/demo/build.sh"], cwd=folder, check=True)
            roms = sorted(Path(folder).glob("demo.gb*"))
        compare(roms)


if __name__ == "__main__":
    main()

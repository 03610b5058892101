"""Timing several ways of doing one job beside each other, as bench/harness.c does."""

import json
import statistics
import sys
import time
import timeit
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

Way = Callable[[], object] | str  # A string is a statement, which is timed without a call round it.
Clock = Callable[[], float]
SAMPLE_SECONDS = 0.0005


def measure(
    ways: Mapping[str, Way], seconds: float, scope: dict[str, Any], clock: Clock
) -> list[list[float]]:
    """Times the ways in alternation, and gives each one's samples in CPU nanoseconds."""
    timers = [timeit.Timer(way, timer=clock, globals=scope) for way in ways.values()]
    runs = [max(1, int(SAMPLE_SECONDS / min(timer.repeat(3, 1)))) for timer in timers]
    samples: list[list[float]] = [[] for _ in timers]
    deadline = timeit.default_timer() + seconds
    while len(samples[0]) < 5 or timeit.default_timer() < deadline:
        for timer, count, taken in zip(timers, runs, samples, strict=True):
            taken.append(timer.timeit(count) / count * 1e9)
    return samples


def compare(
    job: str,
    ways: Mapping[str, Way],
    units: int = 1,
    seconds: float = 0.3,
    scope: dict[str, Any] | None = None,
    clock: Clock = time.thread_time,
) -> None:
    """Reports the median time of one of `units` in each way. Ratios refer to the first way."""
    group, as_json = Path(sys.argv[0]).stem, "--json" in sys.argv
    samples = measure(ways, seconds, scope or {}, clock)
    baseline = statistics.median(samples[0]) / units
    if not as_json:
        print(f"{group}: {job}")
    for way, taken in zip(ways, samples, strict=True):
        low, ns, high = (value / units for value in statistics.quantiles(taken))
        spread, ratio = (high - low) / ns, baseline / ns
        if as_json:
            row = {"group": group, "job": job, "way": way, "baseline": next(iter(ways))}
            times = {"median_ns": ns, "least_ns": min(taken) / units, "spread": spread}
            print(json.dumps({**row, **times, "ratio": ratio}))
        else:
            shown = f"{ns:10.2f} ns" if ns < 1000 else f"{ns / 1000:10.2f} us"
            print(f"  {way:44} {shown} +-{spread * 50:3.0f}% {ratio:7.2f}x", flush=True)

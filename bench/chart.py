"""Draws the docs' two tables of ratios: python bench/chart.py > docs/images/performance.svg"""

import math
import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
PAGES = DOCS / "performance" / "consoles.md", DOCS / "performance.md"
ROW = re.compile(r"^\| (.+?) \| (.+?) \| .+? \| \**([\d.]+)x\** \|", re.MULTILINE)
LEVEL_X, PIXELS_A_DOUBLING, ROW_HEIGHT, TOP, WIDTH = 600, 46, 18, 28, 900


def place(ratio: float) -> float:
    return round(LEVEL_X + PIXELS_A_DOUBLING * math.log2(ratio), 1)


def bar(y: int, job: str, peer: str, ratio: float) -> str:
    left, right = sorted((LEVEL_X, place(ratio)))
    colour = "#2a7f62" if ratio >= 2 else "#d9a521" if ratio >= 1 else "#c0392b"
    label = escape(f"{job} / {peer}".replace("`", ""))
    return (
        f'<text x="8" y="{y + 11}">{label}</text>'
        f'<rect x="{left}" y="{y}" width="{right - left:.1f}" height="13" fill="{colour}"/>'
        f'<text x="{right + 4:.1f}" y="{y + 11}">{ratio:g}x</text>'
    )


def chart(page: str) -> str:
    rows = ROW.findall(page)
    height = TOP + ROW_HEIGHT * len(rows) + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        'font-family="sans-serif" font-size="11"><rect width="100%" height="100%" fill="white"/>',
        '<text x="8" y="16" font-weight="bold">Times as fast as the peer</text>',
    ]
    for ratio in (0.5, 1, 2, 4, 8, 16, 32):
        x = place(ratio)
        parts.append(
            f'<path d="M{x} {TOP - 6}V{height}" stroke="{"#444" if ratio == 1 else "#ddd"}"/>'
            f'<text x="{x}" y="16" text-anchor="middle">{ratio:g}x</text>'
        )
    for index, (job, peer, shown) in enumerate(rows):
        parts.append(bar(TOP + ROW_HEIGHT * index, job, peer, float(shown)))
    return "\n".join([*parts, "</svg>"])


if __name__ == "__main__":
    print(chart("".join(page.read_text() for page in PAGES)))

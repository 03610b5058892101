"""Draws the docs' main speed-ups: python bench/chart.py > docs/images/performance.svg"""

import math
from html import escape
from itertools import dropwhile, takewhile
from pathlib import Path

PAGES = Path(__file__).resolve().parent.parent / "docs" / "performance"
SUBJECTS = "consoles", "stage", "sprites", "converter", "compression"
LEVEL_X, PIXELS_A_DOUBLING, ROW_HEIGHT, TOP, WIDTH = 600, 46, 18, 28, 900


def place(ratio: float) -> float:
    return round(LEVEL_X + PIXELS_A_DOUBLING * math.log2(ratio), 1)


def first_comparison(page: str) -> list[tuple[str, float]]:
    """Gives a label and a speed-up for each row of the first table that has speed-ups."""
    lines = dropwhile(lambda line: "| Speed-up" not in line, page.splitlines())
    heads, _, *rows = (line.strip("| ").split(" | ") for line in takewhile(bool, lines))
    peer = heads.index("Compared with")
    speed_up = next(i for i, head in enumerate(heads) if head.startswith("Speed-up"))
    return [
        (
            f"{', '.join(row[:peer])} / {row[peer]}".replace("`", ""),
            float(row[speed_up].strip("*x")),
        )
        for row in rows
    ]


def bar(y: int, label: str, ratio: float) -> str:
    left, right = sorted((LEVEL_X, place(ratio)))
    colour = "#2a7f62" if ratio >= 2 else "#d9a521" if ratio >= 1 else "#c0392b"
    return (
        f'<text x="8" y="{y + 11}">{escape(label)}</text>'
        f'<rect x="{left}" y="{y}" width="{right - left:.1f}" height="13" fill="{colour}"/>'
        f'<text x="{right + 4:.1f}" y="{y + 11}">{ratio:g}x</text>'
    )


def chart(pages: list[str]) -> str:
    tables = [first_comparison(page) for page in pages]
    height = TOP + ROW_HEIGHT * sum(1 + len(rows) for rows in tables) + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        'font-family="sans-serif" font-size="11"><rect width="100%" height="100%" fill="white"/>',
        '<text x="8" y="16" font-weight="bold">Speed-up: job / compared with</text>',
    ]
    for ratio in (0.5, 1, 2, 4, 8, 16, 32):
        x = place(ratio)
        parts.append(
            f'<path d="M{x} {TOP - 6}V{height}" stroke="{"#444" if ratio == 1 else "#ddd"}"/>'
            f'<text x="{x}" y="16" text-anchor="middle">{ratio:g}x</text>'
        )
    tops = iter(range(TOP, height, ROW_HEIGHT))
    for page, rows in zip(pages, tables, strict=True):
        title = escape(page.splitlines()[0].lstrip("# "))
        parts.append(f'<text x="8" y="{next(tops) + 11}" font-weight="bold">{title}</text>')
        parts.extend(bar(next(tops), label, ratio) for label, ratio in rows)
    return "\n".join([*parts, "</svg>"])


if __name__ == "__main__":
    print(chart([(PAGES / f"{subject}.md").read_text() for subject in SUBJECTS]))

"""Prints the rows of the table in lib/codec/nes_palette.h.

The NES draws a colour as a square wave between two voltages. This decodes one cycle of that wave as
an NTSC television would, from the voltages that the NESdev wiki lists under "NTSC video".
"""

import cmath
import math

# Volts for each brightness, at the wave's low and high; then the same while emphasis attenuates it.
PLAIN = (0.228, 0.312, 0.552, 0.880), (0.616, 0.840, 1.100, 1.100)
ATTENUATED = (0.192, 0.256, 0.448, 0.712), (0.500, 0.676, 0.896, 0.896)
BLACK, WHITE = 0.312, 1.100
PHASES = 12
BURST_HUE = 8
EMPHASIS_HUES = 12, 4, 8


def is_high(hue: int, phase: int) -> bool:
    return (hue + phase) % PHASES < PHASES // 2


def level(code: int, phase: int) -> float:
    hue, brightness, emphasis = code & 15, code >> 4 & 3, code >> 6
    if hue >= 14:
        return 0
    dimmed = any(emphasis >> bit & 1 and is_high(h, phase) for bit, h in enumerate(EMPHASIS_HUES))
    high = hue == 0 or (hue < 13 and is_high(hue, phase))
    return ((ATTENUATED if dimmed else PLAIN)[high][brightness] - BLACK) / (WHITE - BLACK)


def chroma(wave: list[float]) -> complex:
    turns = (cmath.rect(value, -math.tau * phase / PHASES) for phase, value in enumerate(wave))
    return sum(turns) * 2 / PHASES


def colour(code: int) -> int:
    wave = [level(code, phase) for phase in range(PHASES)]
    burst = chroma([is_high(BURST_HUE, phase) for phase in range(PHASES)])
    uv = chroma(wave) / (-burst / abs(burst))  # the burst points along -U
    y, u, v = sum(wave) / PHASES, uv.real, uv.imag
    channels = y + 1.140 * v, y - 0.395 * u - 0.581 * v, y + 2.032 * u
    return int.from_bytes(bytes(round(255 * min(max(c, 0), 1)) for c in channels), "big")


if __name__ == "__main__":
    for first in range(0, 512, 8):
        print("   ", *(f"0x{colour(code):06X}," for code in range(first, first + 8)))

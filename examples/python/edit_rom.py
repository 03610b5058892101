"""Copies a NES ROM with an underline beneath some of its tiles, and draws the tiles as a PNG."""

import argparse
import sys
from pathlib import Path

import sprq

HEADER, TRAINER, PRG_BANK, CHR_BANK = 16, 512, 16384, 8192


def chr_of(rom: bytearray) -> memoryview:
    """Finds the CHR ROM in an iNES file. It is a view, so writing to it changes `rom`."""
    if rom[:4] != b"NES\x1a" or len(rom) < HEADER or rom[5] == 0:
        raise ValueError("this is not an iNES file with CHR ROM")
    start = HEADER + TRAINER * (rom[6] >> 2 & 1) + PRG_BANK * rom[4]
    return memoryview(rom)[start : start + CHR_BANK * rom[5]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rom", type=Path)
    parser.add_argument("output", type=Path, help="the new ROM; its tiles go in OUTPUT.png")
    parser.add_argument("tiles", type=int, nargs="+", help="the numbers of the tiles to change")
    given = parser.parse_args()
    try:
        rom = bytearray(given.rom.read_bytes())
        stored = chr_of(rom)
        tiles = sprq.decode_tiles(stored, "nes")
        tiles[given.tiles, 7, :] = 3
        stored[:] = sprq.encode_tiles(tiles, "nes")
        with given.output.open("xb") as output:
            output.write(rom)
        sprq.tiles_to_image(stored, "nes").save(f"{given.output}.png")
    except (OSError, ValueError, IndexError) as fault:
        sys.exit(str(fault))


if __name__ == "__main__":
    main()

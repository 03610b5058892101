"""Turns a folder of PNGs into the data of a Game Boy Color ROM, as RGBDS assembly.

Each picture in FOLDER is a background, and they share one set of tiles and palettes. Each in
FOLDER/sprites is a sheet of 16x16 frames. A preview shows each background as the console will.
"""

import argparse
import sys
from pathlib import Path

import sprq


def pictures_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() == ".png")


def write_backgrounds(paths: list[Path], output: Path) -> None:
    art = sprq.convert_pictures(paths, "cgb")
    art.save(output / "backgrounds", format="rgbds")
    for number, path in enumerate(paths):
        art.to_image(number).save(output / f"{path.stem}.preview.png")
    print(f"backgrounds: {art.info.tiles} tiles and {art.info.palettes} palettes")


def write_sprites(path: Path, output: Path) -> None:
    sheet = sprq.cut_sheet(path, "cgb", frame_width=16, frame_height=16, size_mode=1)
    parts = [("tiles", sheet.tiles), ("pal", sheet.palettes), ("frames", sheet.write_frames())]
    sprq.write_output(parts, output / f"sprite_{path.stem}", format="rgbds")
    print(f"{path.stem}: {sheet.info.frames} frames in {sheet.info.tiles} tiles")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    given = parser.parse_args()
    try:
        given.output.mkdir(parents=True, exist_ok=True)
        write_backgrounds(pictures_in(given.folder), given.output)
        for path in pictures_in(given.folder / "sprites"):
            write_sprites(path, given.output)
    except (sprq.Error, OSError) as fault:
        sys.exit(str(fault))


if __name__ == "__main__":
    main()

"""Turns a folder of PNGs into the data of a Game Boy Color or Mega Drive ROM.

Each picture in FOLDER is a background, and they share one set of tiles and palettes. Each in
FOLDER/sprites is a sheet of 16x16 frames. A preview shows each background as the console will.
"""

import argparse
import sys
from pathlib import Path
from typing import Any

import sprq

FORMATS: dict[str, sprq.OutputFormatName] = {"cgb": "rgbds", "md": "c"}
# The Mega Drive's planes and sprites share tiles and palettes, and a cleared plane shows tile 0.
BACKGROUNDS: dict[str, Any] = {
    "cgb": {},
    "md": {"tile_base": 1, "max_tiles": 1023, "max_palettes": 3},
}
SPRITES: dict[str, Any] = {"cgb": {"size_mode": 1}, "md": {"tile_base": 1024, "palette_base": 3}}


def pictures_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() == ".png")


def write_backgrounds(paths: list[Path], system: sprq.SystemName, output: Path) -> None:
    art = sprq.convert_pictures(paths, system, **BACKGROUNDS[system])
    art.save(output / "backgrounds", format=FORMATS[system])
    for number, path in enumerate(paths):
        art.to_image(number).save(output / f"{path.stem}.preview.png")
    print(f"backgrounds: {art.info.tiles} tiles and {art.info.palettes} palettes")


def write_sprites(path: Path, system: sprq.SystemName, output: Path) -> None:
    sheet = sprq.cut_sheet(path, system, frame_width=16, frame_height=16, **SPRITES[system])
    sheet.save(output / f"sprite_{path.stem}", format=FORMATS[system])
    print(f"{path.stem}: {sheet.info.frames} frames in {sheet.info.tiles} tiles")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--system", choices=FORMATS, default="cgb")
    given = parser.parse_args()
    try:
        given.output.mkdir(parents=True, exist_ok=True)
        write_backgrounds(pictures_in(given.folder), given.system, given.output)
        for path in pictures_in(given.folder / "sprites"):
            write_sprites(path, given.system, given.output)
    except (sprq.Error, OSError) as fault:
        sys.exit(str(fault))


if __name__ == "__main__":
    main()

"""Remakes the examples' pictures in docs/images. Run `./run examples` first."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
STILLS = {"platformer": 76, "mode7": 200, "cycling": 50}
ANIMATION = range(30, 280, 3)
ZOOM = 2  # browsers blur what they enlarge


def capture(build: Path, example: str, frame: int) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "frame.png"
        command = [str(build / example), "--frames", str(frame), "--output", str(path)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        image = Image.open(path).convert("RGB")
    return image.resize((image.width * ZOOM, image.height * ZOOM), Image.Resampling.NEAREST)


def main() -> None:
    build, images = ROOT / "build", ROOT / "docs" / "images"
    for example, frame in STILLS.items():
        capture(build, example, frame).save(images / f"{example}.png", optimize=True)
    first, *rest = (capture(build, "platformer", frame) for frame in ANIMATION)
    first.save(
        images / "platformer.webp",
        save_all=True,
        append_images=rest,
        duration=1000 * ANIMATION.step // 60,
        lossless=True,
        quality=100,
        method=5,
        minimize_size=True,
    )


if __name__ == "__main__":
    main()

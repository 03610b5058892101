"""Remakes this example's pictures, as an artist's tools would save them. It needs Pillow."""

import struct
import zlib
from pathlib import Path

from PIL import Image, ImageDraw

HERE = Path(__file__).resolve().parent
SIDE = 16
# Each character's five rows of three pixels, as octal digits.
GLYPHS = (
    "A25755 B65656 C34443 D65556 E74647 F74644 G34553 H55755 I72227 J11152 K55655 L44447 M57755 "
    "N65555 O25552 P65644 Q25563 R65655 S34216 T72222 U55557 V55552 W55775 X55255 Y55222 Z71247 "
    "075557 126227 261247 361216 455711 574616 634757 771222 875757 975716 /11244 !22202"
)


def canvas(width: int, height: int, colours: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("P", (width, height))
    image.putpalette(bytes.fromhex("000000" + colours))
    image.info["transparency"] = 0
    return image, ImageDraw.Draw(image)


def font() -> Image.Image:
    glyphs = GLYPHS.split()
    image, draw = canvas(3 * len(glyphs), 5, "ffffff")
    for number, glyph in enumerate(glyphs):
        for y, row in enumerate(glyph[1:]):
            draw.point([(3 * number + x, y) for x in range(3) if int(row) & 4 >> x], 1)
    return image


def tiles() -> Image.Image:
    """Grass, earth and a coin."""
    image, draw = canvas(3 * SIDE, SIDE, "8a5a3c 6b422e 58b848 2f8440 ffd84a c88a1e")
    draw.rectangle((0, 0, 31, 15), 1)
    draw.point([(i * 7 % 32, i * 5 % 16) for i in range(40)], 2)
    for x in range(SIDE):
        draw.line((x, 0, x, 4 + x * 3 % 4 // 2), 4)
    draw.rectangle((0, 0, 15, 2), 3)
    draw.ellipse((35, 2, 44, 13), 5, 6)
    draw.line((39, 5, 39, 10), 6)
    return image


def hills() -> Image.Image:
    image, draw = canvas(256, 96, "6fa8b8 54908f")
    for colour, top, lefts in (1, 0, (-70, 50, 186)), (2, 44, (-136, -10, 120, 246)):
        for left in lefts:
            draw.ellipse((left, top + left % 256 % 23, left + 150, 220), colour)
    return image


def hero(stride: int, bob: int) -> Image.Image:
    image, draw = canvas(SIDE, SIDE, "e8503c 7c2430 ffffff 202038")
    for x in 6 - stride, 9 + stride:
        draw.rectangle((x - 1, 12, x + 1, 15), 2)
    draw.rounded_rectangle((2, 1 + bob, 13, 12 + bob), 4, 1, 2)
    for x in 7, 10:
        draw.rectangle((x, 4 + bob, x + 1, 7 + bob), 3)
        draw.line((x + 1, 5 + bob, x + 1, 6 + bob), 4)
    return image


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", 6 + len(body), kind) + body


def string(text: str) -> bytes:
    return struct.pack("<H", len(text)) + text.encode()


def aseprite(frames: list[tuple[Image.Image, int]], tags: dict[str, tuple[int, int]]) -> bytes:
    """An indexed file of one layer, with a pivot at the middle of its foot."""
    rgb = bytes(frames[0][0].getpalette() or [])
    count = len(rgb) // 3
    entries = b"".join(b"\0\0" + rgb[3 * i : 3 * i + 3] + b"\xff" for i in range(count))
    spans = b"".join(struct.pack("<HH13x", *span) + string(name) for name, span in tags.items())
    key = struct.pack("<7i", 0, 0, 0, SIDE, SIDE, SIDE // 2, SIDE)
    chunks = [
        chunk(0x2019, struct.pack("<III8x", count, 0, count - 1) + entries),
        chunk(0x2004, struct.pack("<H10xB3x", 3, 255) + string("hero")),
        chunk(0x2018, struct.pack("<H8x", len(tags)) + spans),
        chunk(0x2022, struct.pack("<II4x", 1, 2) + string("feet") + key),
    ]
    body = b""
    for image, duration in frames:
        cel = struct.pack("<6xBH7xHH", 255, 2, SIDE, SIDE) + zlib.compress(image.tobytes())
        chunks.append(chunk(0x2005, cel))
        data = b"".join(chunks)
        body += struct.pack("<IHHH6x", 16 + len(data), 0xF1FA, len(chunks), duration) + data
        chunks = []
    header = struct.pack("<I5HI14xH", 128 + len(body), 0xA5E0, len(frames), SIDE, SIDE, 8, 1, count)
    return header.ljust(128, b"\0") + body


def main() -> None:
    for picture in font, tiles, hills:
        picture().save(HERE / f"{picture.__name__}.png")
    poses = (0, 0, 400), (0, 1, 400), (2, 0, 110), (-1, 1, 110), (3, -1, 100)
    frames = [(hero(stride, bob), duration) for stride, bob, duration in poses]
    tags = {"idle": (0, 1), "run": (2, 3), "jump": (4, 4)}
    (HERE / "hero.aseprite").write_bytes(aseprite(frames, tags))


if __name__ == "__main__":
    main()

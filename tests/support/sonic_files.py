"""A small disassembly of our own making: an object, and a level in each game's formats."""

import struct
import subprocess

import numpy as np

MAPPINGS = """\
; A comment that must stay.
Map_Bug:	mappingsTable
	mappingsTableEntry.w	.walk
	mappingsTableEntry.w	.jump
	mappingsTableEntry.w	.walk

.walk:	spriteHeader	; so must this
	spritePiece	-$10, -8, 2, 2, 0, 0, 0, 0, 0
	spritePiece	0, -8, 2, 2, 0, 1, 0, 0, 0
.walk_End

.jump:	spriteHeader
	spritePiece	-8, -$C, 2, 3, 4, 0, 1, 1, 1
.jump_End

	even
"""


def pack_tiles(tiles):
    return (tiles[..., ::2] << 4 | tiles[..., 1::2]).astype(np.uint8).tobytes()


def words(values):
    return np.asarray(values).astype(">u2").tobytes()


def write(sprq, path, content, codec=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    if codec:
        command = [sprq, "compress", "-", "--format", codec, "-o", path]
        subprocess.run(command, input=content, check=True, capture_output=True)
    else:
        path.write_bytes(content)


def write_palettes(folder):
    """Returns the 64 colours. Lines 0 and 1 both have black."""
    codes = np.arange(64) * 7 % 512
    codes[[1, 17]] = 0
    channels = np.stack([codes & 7, codes >> 3 & 7, codes >> 6], axis=1)
    stored = words(channels @ [2, 0x20, 0x200])
    (folder / "player.bin").write_bytes(stored[:32])
    (folder / "zone.bin").write_bytes(stored[32:])
    return channels << 5 | channels << 2 | channels >> 1


def write_object(sprq, folder):
    """Returns the tiles' pixels."""
    tiles = np.random.default_rng(1).integers(1, 16, (10, 8, 8))
    write(sprq, folder / "bug.nem", pack_tiles(tiles), "nemesis")
    (folder / "bug.asm").write_text(MAPPINGS)
    write_palettes(folder)
    return tiles


def flipped(pixels, flips):
    return pixels[:: -1 if flips & 2 else 1, :: -1 if flips & 1 else 1]


def draw_chunks(tiles, blocks, chunks, flip_shift):
    """Bit 6 of a pixel is its priority."""

    def cell(entry):
        pixels = flipped(tiles[entry & 0x7FF], entry >> 11)
        return np.where(pixels, pixels + (entry >> 13) * 16, 0)

    drawn = [np.block([[cell(entry) for entry in row] for row in block]) for block in blocks]
    return [
        np.block([[flipped(drawn[word & 0x3FF], word >> flip_shift) for word in row] for row in c])
        for c in chunks
    ]


def write_level(sprq, folder, version, name="Test Zone Act 1"):
    """Returns the top left of the foreground and of the background, and the colours."""
    random = np.random.default_rng(2)
    side, flip_shift = (16, 11) if version == "S1" else (8, 10)
    tiles = random.integers(0, 16, (6, 8, 8))
    blocks = random.integers(0, 6, (5, 2, 2)) | random.integers(0, 32, (5, 2, 2)) << 11
    shape = (3, side, side)
    chunks = random.integers(0, 5, shape) | random.integers(0, 16, shape) << flip_shift
    front, back = np.array([[1, 2, 0], [2, 2, 1]]), np.array([[2, 1]])
    codec = {"S1": "nemesis", "S2": "kosinski", "S3K": "kosinski-m"}[version]
    write(sprq, folder / "art/a", pack_tiles(tiles[:2]), codec)
    write(sprq, folder / "art/b", pack_tiles(np.stack([tiles[2], tiles[0], tiles[0]])), codec)
    write(sprq, folder / "art/c", pack_tiles(tiles[3:5]), codec)
    write(sprq, folder / "art/moving", pack_tiles(tiles[4:]))
    write(sprq, folder / "blocks", words(blocks[:4]), "enigma" if version == "S1" else "kosinski")
    write(sprq, folder / "moving blocks", words([32, 3]) + words(blocks[4]))
    write(sprq, folder / "chunks", words(chunks), "kosinski")
    if version == "S1":
        write(sprq, folder / "front", bytes([2, 1, *(front.flatten() + 0x81)]))
        write(sprq, folder / "back", bytes([1, 0, *(back.flatten() + 1)]))
    elif version == "S2":
        rows = np.zeros((16, 256), np.uint8)
        rows[:2, :3], rows[:1, 128:130] = front, back
        write(sprq, folder / "layout", rows.tobytes(), "kosinski")
    else:
        header = struct.pack(">8H", 3, 2, 2, 1, 0x8088, 0x808E, 0x808B, 0).ljust(0x88, b"\0")
        write(sprq, folder / "layout", header + bytes([*front.flatten(), *back.flatten()]))
    lines = [
        f"version={version}",
        f"[Game\\\\{name}]",
        "tiles=../art/a|..\\art\\b|../art/c:0x60",
        "animtiles1=../art/moving:1:5:1",
        "blocks=../blocks",
        "animblocks=../moving blocks",
        "chunks=../chunks",
        "layout=../layout",
        "fglayout=../front",
        "bglayout=../back",
        "palette=../player.bin:0:0:16|../zone.bin:0:16:48",
        "palette2=Water|../zone.bin:0:0:48",
    ]
    write(sprq, folder / "SonLVL INI Files/SonLVL.ini", "\r\n".join(lines).encode())
    drawn = draw_chunks(tiles, blocks, chunks, flip_shift)
    planes = [np.block([[drawn[chunk] for chunk in row] for row in rows]) for rows in (front, back)]
    return *planes, write_palettes(folder)

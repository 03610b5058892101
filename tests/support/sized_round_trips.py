"""More jobs in the manner of sized_jobs.py: a game's files are opened, edited and put back."""

import random
import struct
import subprocess
from pathlib import Path

from past_limits import course, mk64
from past_sonic_limits import level
from PIL import Image
from sized_jobs import noise, put, rom_bytes

SPRQ = Path(__file__).resolve().parents[2] / "build" / "sprq"
OBJECT = "--from s2 --art art --mappings map --dplc dplc -p colours.hex"


def prepare(folder, line):
    subprocess.run([SPRQ, *line.split()], cwd=folder, capture_output=True, check=True)


def rom_bytes_searched(folder, n):
    rom_bytes(folder, n)
    return "rom find in --value 0x06009570"


def course_triangles_extracted(folder, n):
    """Each covers a ten-thousandth of the map, as those of a real course do."""
    pair, corners = b"\x58\x20\x08\x40\x0c", [(0, 0), (0, 1), (1, 1), (1, 0)]
    vertices = b"".join(
        struct.pack(">5h4x", start + 14 * x, 0, start + 14 * z, 2048 * x, 1024 * z)
        for start in (0, 1000)
        for x, z in corners
    )
    rom, starts = mk64.make_rom(), (mk64.DATA, mk64.GEOMETRY, mk64.TABLES)
    tables, bytecode = rom[mk64.TABLES :][:0x300], mk64.BYTECODE.replace(pair, pair * (n // 2))
    mk64.add_course(rom, 0, starts, mk64.make_segment_6(), tables, vertices, bytecode)
    return course(folder, rom)


def course_triangles_built(folder, n):
    prepare(folder, course_triangles_extracted(folder, n))
    texture = folder / "out/textures/05000000.png"
    Image.new("RGB", Image.open(texture).size, "blue").save(texture)
    return "course build in.z64 out -o out.z64"


def table(bodies):
    starts = (len(bodies) * 2 + i * len(bodies[0]) for i in range(len(bodies)))
    return struct.pack(f">{len(bodies)}H", *starts) + b"".join(bodies)


def sonic_frames_drawn(folder, n):
    """Each frame is two pieces of 2x2 tiles, which it loads from art that 500 frames share."""
    pieces = b"".join(struct.pack(">bBHHh", y, 5, tile, 0, -8) for y, tile in [(-16, 0), (0, 4)])
    put(folder, "art", noise(32 * 8 * min(n, 500)))
    put(folder, "map", table([b"\0\2" + pieces] * n))
    put(folder, "dplc", table([struct.pack(">2H", 1, 0x7000 + i % 500 * 8) for i in range(n)]))
    put(folder, "colours.hex", "".join(f"{i % 4 * 73:02x}{i // 4 * 73:02x}00\n" for i in range(16)))
    return f"sonic draw {OBJECT} -o sheet.png"


def sonic_frames_patched(folder, n):
    """The sheet is turned upside down, so that every frame is cut again."""
    prepare(folder, sonic_frames_drawn(folder, n))
    Image.open(folder / "sheet.png").transpose(Image.FLIP_TOP_BOTTOM).save(folder / "sheet.png")
    return f"sonic patch sheet.png {OBJECT}"


def sonic_level_chunks(folder, n):
    """Rows of ten chunks of 256x256 pixels, from 800 tiles, 400 blocks and 80 chunks."""
    chance = random.Random(n)

    def words(name, count, below):
        return put(folder, name, struct.pack(f">{count}H", *chance.choices(range(below), k=count)))

    layout = bytes([9, n // 10 - 1, *chance.choices(range(1, 81), k=n)])
    parts = {"blocks": words("blocks", 4 * 400, 800), "chunks": words("chunks", 256 * 80, 400)}
    return level(folder, layout, tiles=put(folder, "tiles", noise(32 * 800)), **parts)

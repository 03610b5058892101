"""Jobs as in past_limits.py, on the files of the Sonic disassemblies."""

import struct

from sized_jobs import mapping_pieces, png, put


def assembly(folder, text):
    return f"mappings {put(folder, 'in.asm', text)} --from s2 -o out"


def assembly_bytes(folder, n):
    return assembly(folder, "Map: dc.w 0\n".ljust(n))


def assembly_tables(folder, n):
    return assembly(folder, "".join(f"T{i}: dc.w .f-T{i}\n.f: dc.w 0\n" for i in range(n)))


def assembly_pieces(folder, n):
    """The tables share one frame."""
    tables = "".join(f"T{i}: dc.w Body-T{i}\n" for i in range(-(-n // 2048)))
    put(folder, "in.asm", tables + "Body: dc.w 2048\n" + " dc.w 0,0,0,0\n" * 2048)
    return "mappings in.asm --from s2 --to s3k -o out.asm"


def label_length(folder, n):
    return assembly(folder, "a" * n + ": dc.w 0\n")


def frames(count, body):
    """A table whose frames all have one body."""
    return struct.pack(">H", 2 * count) * count + body


def piece(x):
    return struct.pack(">6xh", x)


def draw(folder, mappings=None, tiles=1):
    put(folder, "art", bytes(32 * tiles))
    put(folder, "map", mappings or frames(1, b"\0\1" + piece(0)))
    return "sonic draw --from s2 --art art --mappings map -o out"


def object_frames(folder, n):
    return draw(folder, frames(n, bytes(2)))


def object_pieces(folder, n):
    mapping_pieces(folder, n)
    return draw(folder, (folder / "in").read_bytes())


def object_runs(folder, n):
    put(folder, "dplc", frames(-(-n // 256), struct.pack(">H", 256) + bytes(512)))
    return f"{draw(folder)} --dplc dplc"


def cell_side(folder, n):
    return draw(folder, frames(1, b"\0\1" + piece(n // 2)))


def object_tiles(folder, n):
    return draw(folder, tiles=n)


def recut_side(folder, n):
    """The first cell of 512x512 has a line that long, of one bit a pixel."""
    line = (((1 << n) - 1) << (8192 - n)).to_bytes(1024, "big")
    rows = b"\0" + line + bytes(1025 * 511)
    colours = b"PLTE\0\0\0\xff\xff\xff", b"tRNS\0"
    put(folder, "in.png", png(8192, 512, rows, 1, 3, colours))
    put(folder, "colours.hex", "000000\nffffff\n")
    return draw(folder).replace("draw", "patch in.png").replace("-o out", "-p colours.hex")


def level(folder, layout=b"\0\0\1", **changes):
    put(folder, "zeros", bytes(512))
    put(folder, "layout", layout)
    settings = {f"{part}cmp": "Uncompressed" for part in ("tile", "block", "chunk", "layout")}
    settings |= dict.fromkeys(["tiles", "blocks", "chunks"], "zeros")
    settings |= {"fglayout": "layout", "bglayout": "layout", "palette": "zeros:0:0:16"}
    lines = (f"{name}={value}\n" for name, value in (settings | changes).items())
    put(folder, "in.ini", "version=S1\n[a]\n" + "".join(lines))
    return "sonic level in.ini a -o out"


def project_bytes(folder, n):
    return level(folder, note="a" * n)


def part_bytes(folder, n):
    return level(folder, tiles=f"zeros:{n - 512}")


def decoded_part_bytes(folder, n):
    """A literal, and then copies of 256 bytes. Kosinski fetches flags as the last is used up."""
    copy = b"\xff\xf8\xff"
    stream = b"\x55\x55\0" + copy * 7 + (b"\x55\x55" + copy * 8) * (n // 2048 + 1)
    return level(folder, tiles=put(folder, "kos", stream), tilecmp="Kosinski")


def joined_files(folder, n):
    return level(folder, tiles="|".join(["zeros"] * n))


def plane_cells(folder, n):
    return level(folder, bytes([63, (n - 1) // (64 * 1024)]))

"""Jobs of any size for the command, for the tests of limits and for the benchmark of growth.

Each function makes inputs of size `n` in `folder`, and returns the arguments to run there.
"""

import base64
import json
import random
import shutil
import struct
import zlib
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data"


def noise(size):
    return random.Random(size).randbytes(size)


def png(width, height, rows, depth=2, colour_type=0, more_chunks=()):
    """By default, two bits of grey a pixel. Each of `rows` starts with its filter byte."""
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    chunks = b"IHDR" + header, *more_chunks, b"IDAT" + zlib.compress(rows, 1), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def noisy_png(width, height, different_rows):
    stock = noise(different_rows * width // 4)
    starts = (y % different_rows * width // 4 for y in range(height))
    return png(width, height, b"".join(b"\0" + stock[at : at + width // 4] for at in starts))


def put(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def repeat(item, n):
    return "[" + ",".join([json.dumps(item, separators=(",", ":"))] * n) + "]"


def file_bytes(folder, n):
    with (folder / "in").open("wb") as file:
        file.truncate(n)
    return "compress in -f yaz0 -o out"


def noise_to_compress(folder, n):
    return f"compress {put(folder, 'in', bytes(byte % 4 for byte in noise(n)))} -f yaz0 -o out"


def stated_lz_bytes(folder, n):
    put(folder, "in", b"Yaz0" + struct.pack(">I", n) + bytes(n // 64))
    return "decompress in -o out"


def stated_png_side(folder, n):
    return f"tiles encode {put(folder, 'in.png', png(n, n, b''))} -f gb -o out"


def raw_tiles(folder, n):
    return f"tiles decode {put(folder, 'in', noise(16 * n))} -f gb -o out"


def different_cells(folder, n):
    rows = -(-n // 64) * 8
    return f"convert {put(folder, 'in.png', noisy_png(512, rows, rows))} -s cgb --no-map -o out"


def repeated_cells(folder, n):
    return f"convert {put(folder, 'in.png', noisy_png(512, n // 8, 16))} -s md -o out"


def pictures(folder, n):
    names = (put(folder, f"{i}.png", noisy_png(8, 8, 8)) for i in range(n))
    return f"convert {' '.join(names)} -s md -o out"


def sheet_frames(folder, n):
    put(folder, "in.png", noisy_png(8 * n, 8, 8) if n < 8192 else noisy_png(16, 4 * n + 4, 8))
    return "sheet in.png -s md --frame 8x8 --mappings s2 --dplc s2 -o out"


def palette_colours(folder, n):
    put(folder, "in.hex", "102030\n" * n)
    return "palette in.hex -o out.gpl"


def json_depth(folder, n):
    return f"render {put(folder, 'in.json', '[' * n + ']' * n)} -o out"


def json_bytes(folder, n):
    file_bytes(folder, n)
    (folder / "in").rename(folder / "in.json")
    return "render in.json -o out"


def scene_writes(folder, n):
    shutil.copytree(DATA / "scenes/dmg/lcdc0", folder, dirs_exist_ok=True)
    scene = json.loads((folder / "scene.json").read_text()) | {"writes": "*"}
    writes = repeat({"line": 1, "register": "WX", "value": 1}, n)
    put(folder, "scene.json", json.dumps(scene).replace('"*"', writes))
    return "render . -o out"


def sonic_objects(folder, n):
    shutil.copytree(DATA / "sonic/s2_game", folder, dirs_exist_ok=True)
    scene = json.loads((folder / "scene.json").read_text())
    objects = repeat(scene["objects"][0] | {"children": []}, n)
    put(folder, "scene.json", json.dumps(scene | {"objects": "*"}).replace('"*"', objects))
    return "sprites . --report -o out"


def mapping_pieces(folder, n):
    """Frames of 1,024 pieces whose bodies overlap, so that the file stays small."""
    frames = -(-n // 1024)
    table = b"".join(struct.pack(">H", 2 * frames + 2 * i) for i in range(frames))
    put(folder, "in", table + b"\4\0" * (frames + 4 * 1025))
    return "mappings in --from s2 -o out.asm"


def tiled_map(folder, body, side=1, tilesets=""):
    put(folder, "a.png", noisy_png(16, 16, 16))
    size = 'tilewidth="8" tileheight="8"'
    tileset = f'<tileset firstgid="1" {size}><image source="a.png"/></tileset>{tilesets}'
    head = f'<map orientation="orthogonal" width="{side}" height="{side}" {size}>'
    return f"render {put(folder, 'in.tmx', f'{head}{tileset}{body}</map>')} -o out"


def map_cells(folder, n):
    side = int((n - 1) ** 0.5) + 1
    cells = base64.b64encode(zlib.compress(b"\1\0\0\0" * min(side * side, 1 << 20))).decode()
    data = f'<data encoding="base64" compression="zlib">{cells}</data>'
    return tiled_map(folder, f'<layer width="{side}" height="{side}">{data}</layer>', side)


def map_layers(folder, n):
    return tiled_map(
        folder, '<layer width="1" height="1"><data encoding="csv">1</data></layer>' * n
    )


def map_tilesets(folder, n):
    size, image = 'tilewidth="8" tileheight="8"', '<image source="a.png"/>'
    tilesets = (f'<tileset firstgid="{5 + 4 * i}" {size}>{image}</tileset>' for i in range(n))
    return tiled_map(folder, "", tilesets="".join(tilesets))


def map_objects(folder, n):
    return tiled_map(folder, "<objectgroup>" + '<object gid="1"/>' * n + "</objectgroup>")


def map_depth(folder, n):
    return tiled_map(folder, "<group>" * n + "</group>" * n)


def manifest_entries(folder, n):
    put(folder, "a.bin", noise(16))
    put(folder, "manifest.json", f'{{"overrides": {repeat({"file": "a.bin"}, n)}}}')
    return f"mod replay {put(folder, 'trace', 'data 00')} --tiles . -o out"


def trace_transfers(folder, n):
    put(folder, "trace", "".join(f"addr {i * 80 % 8000:04X}\ndata {i:032X}\n" for i in range(n)))
    return "mod replay trace -o out"


def dumped_transfers(folder, n):
    put(folder, "trace", "".join(f"addr 0000\ndata {i:0128X}\n" for i in range(n)))
    return "mod replay trace --tile-dump -o out"


def table_rows(folder, n):
    put(folder, "a.tbl", "".join(f"{i:06X}=w{i}\n" for i in range(n)))
    entry = {"bank": 0, "addr": "8000", "encoding": "a.tbl", "replacement": "w1"}
    put(folder, "text_overrides.json", repeat(entry, max(n // 100, 1)))
    return "mod check ."


def shared_functions(folder, n):
    places = [(i % 64, 0x8000 + i // 64) for i in range(n)]
    functions = [
        {"bank": bank, "addr": at, "text": f"void func_{at:04X}_b{bank}(void) {{ a = {at}; }}\n"}
        for bank, at in places
    ]
    put(folder, "in.json", json.dumps({"bank_count": 65, "functions": functions}))
    put(folder, "game.json", '{"game": {"deduplicate_functions": true}}')
    return "mod share in.json --settings game.json --prefix out"


def rom_bytes(folder, n):
    put(folder, "in", b"\x80\x37\x12\x40" + noise(n - 4))
    return "rom streams in"

"""More jobs in the manner of sized_jobs.py, which are of use only past a limit."""

import json
import shutil
import struct
import sys
from pathlib import Path

from sized_jobs import DATA, noisy_png, png, put, repeat, tiled_map

sys.path.append(str(Path(__file__).parents[1] / "cli"))

import mk64


def empty_file(folder, name, n):
    with (folder / name).open("wb") as file:
        file.truncate(n)
    return name


def json_items(folder, n):
    return f"render {put(folder, 'in.json', '[' + '0,' * (n - 1) + '0]')} -o out"


def xml_bytes(folder, n):
    return f"render {empty_file(folder, 'in.tmx', n)} -o out"


def xml_depth(folder, n):
    return tiled_map(folder, "<a>" * (n - 1) + "</a>" * (n - 1))


def path_bytes(folder, n):
    return f"compress {put(folder, 'in', 'a')} -f yaz0 -o {'a' * n}"


def palette_bytes(folder, n):
    return f"palette {empty_file(folder, 'in.gpl', n)} -o out.hex"


def console_scale(folder, n):
    shutil.copytree(DATA / "scenes/dmg/lcdc0", folder, dirs_exist_ok=True)
    return f"render . --scale {n} -o out"


def sonic_scene(folder, objects=1, children=0):
    shutil.copytree(DATA / "sonic/s2_game", folder, dirs_exist_ok=True)
    scene = json.loads((folder / "scene.json").read_text())
    first = scene["objects"][0] | {"mappings": 0, "children": [[0, 0, 0]] * children}
    put(folder, "scene.json", json.dumps(scene | {"objects": [first] * objects}))
    return "sprites . -o out"


def children_of_one(folder, n):
    return sonic_scene(folder, children=n)


def children_in_all(folder, n):
    return sonic_scene(folder, n // 8, 8)


def sonic_mapping_bytes(folder, n):
    line = sonic_scene(folder)
    empty_file(folder, "mappings.bin", n)
    return line


def sonic_frame_pieces(folder, n):
    line = sonic_scene(folder)
    put(folder, "mappings.bin", struct.pack(">2H", 2, n) + bytes(8 * n))
    return line


def mapping_frames(folder, n):
    return f"mappings {put(folder, 'in', bytes(2 * n))} --from s2 --frames {n} -o out.asm"


def map_pixels(folder, n):
    put(folder, "b.png", png(16384, n // 16384, b""))
    return tiled_map(folder, '<imagelayer><image source="b.png"/></imagelayer>')


def map_tiles(folder, n):
    put(folder, "b.png", png(1000, n // 1000 + 1, bytes(251 * (n // 1000 + 1))))
    head = '<tileset firstgid="9" tilewidth="1" tileheight="1">'
    return tiled_map(folder, "", tilesets=f'{head}<image source="b.png"/></tileset>')


def map_frames(folder, n):
    frames = '<frame tileid="0" duration="1"/>' * n
    head = '<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="a.png"/>'
    tile = f'<tile id="0"><animation>{frames}</animation></tile>'
    return tiled_map(folder, "", tilesets=f"{head}{tile}</tileset>")


def map_points(folder, n):
    polygon = f'<polygon points="{"0,0 " * n}"/>'
    return tiled_map(folder, f"<objectgroup><object>{polygon}</object></objectgroup>")


def map_properties(folder, n):
    """Each of a thousand objects takes them from one template."""
    own = "".join(f'<property name="{i}"/>' for i in range(n // 1000 + 1))
    put(folder, "a.tx", f"<template><object><properties>{own}</properties></object></template>")
    return tiled_map(
        folder, "<objectgroup>" + '<object template="a.tx"/>' * 1000 + "</objectgroup>"
    )


def class_depth(folder, n, name="a"):
    opening = f'<properties><property name="{name}" type="class">'
    return tiled_map(folder, opening * (n + 1) + "</property></properties>" * (n + 1))


def member_name_bytes(folder, n):
    return class_depth(folder, 1, "a" * (n // 2))


def map_distance(folder, n):
    return tiled_map(folder, f'<group offsetx="{n}"/>')


def picture_colours(folder, n):
    pixels = b"".join(bytes([i % 32 * 8, i // 32 * 8, 0]) for i in range(n)).ljust(1536, b"\0")
    rows = b"".join(b"\0" + pixels[at : at + 24] for at in range(0, 1536, 24))
    return f"convert {put(folder, 'in.png', png(8, 64, rows, 8, 2))} -s gba --depth 8 -o out"


def different_metatiles(folder, n):
    """Each is a pair of cells, out of 257."""
    tiles = [struct.pack(">H", 2 * i) + b"\xff\xff" + bytes(12) for i in range(257)]
    rows = (
        b"\0" + b"".join(tiles[i][y : y + 2] for x in range(257) for i in (top, x))
        for top in range(-(-n // 257))
        for y in range(0, 16, 2)
    )
    put(folder, "in.png", png(257 * 16, -(-n // 257) * 8, b"".join(rows)))
    return "convert in.png -s md --metatile 16x8 -o out"


def sheet_frame_side(folder, n):
    return f"sheet {put(folder, 'in.png', noisy_png(n + 7, 8, 8))} -s md -o out"


def sheet_tiles(folder, n):
    rows = (n // 256 + 4) // 4 * 32
    put(folder, "in.png", noisy_png(2048, rows, rows))
    return "sheet in.png -s md --frame 32x32 --mappings s2 --dplc s2 -o out"


def effort(folder, n):
    return f"convert {put(folder, 'in.png', noisy_png(8, 8, 8))} -s md --effort {n} -o out"


def pack_of(folder, name):
    put(folder, "manifest.json", json.dumps({"overrides": [{"file": name}]}))
    return "mod check ."


def pack_file_bytes(folder, n):
    return pack_of(folder, empty_file(folder, "a.bin", n))


def pack_picture_tiles(folder, n):
    return pack_of(folder, put(folder, "a.png", png(8 * 256, -(-n // 256) * 8, b"")))


def tables(folder, n, text="41=A"):
    entry = {"bank": 0, "addr": "8000", "replacement": ""}
    entries = [entry | {"encoding": put(folder, f"{i}.tbl", text)} for i in range(n)]
    put(folder, "text_overrides.json", json.dumps(entries))
    return "mod check ."


def table_code_bytes(folder, n):
    return tables(folder, 1, "41" * n + "=A")


def table_text_bytes(folder, n):
    return tables(folder, 1, "41=" + "A" * n)


def function_banks(folder, n):
    put(folder, "in.json", json.dumps({"bank_count": n, "functions": []}))
    return f"mod share in.json --settings {put(folder, 'game.json', '{}')} --prefix out"


def course(folder, rom):
    return f"course extract {put(folder, 'in.z64', rom)} -o out"


def course_segment_bytes(folder, n):
    rom = mk64.make_rom()
    mk64.put(rom, mk64.TEXTURES + 0x1080, b"MIO0" + mk64.words(n, 1 << 16, 1 << 17))
    return course(folder, rom)


def course_textures(folder, n):
    rom = mk64.make_rom()
    mk64.put(rom, mk64.TABLES, mk64.words(0x0F001080, 0, 64, 0) * n + bytes(16))
    mk64.put(rom, mk64.TABLE + 20, mk64.words(mk64.TABLES + 16 * n + 16))
    return course(folder, rom)


def course_triangles(folder, n):
    pair = b"\x58\x20\x08\x40\x0c"
    rom = mk64.make_rom(bytecode=mk64.BYTECODE.replace(pair, pair * (n // 2 + 1)))
    return course(folder, rom + bytes(16))


def course_records(folder, n):
    data = mk64.make_segment_6()
    rom = mk64.make_rom(data + bytes(8 * n) + mk64.END)
    mk64.put(rom, 0xDD380, mk64.words(0x06000000 + len(data)))
    return course(folder, rom)


def profile_sites(folder, n, key="sites"):
    put(folder, "profile", f'{{"version": 1, "course": "big_donut", "{key}": {repeat({}, n)}}}')
    return course(folder, "") + " --profile profile"


def profile_lists(folder, n):
    return profile_sites(folder, n, "lists")


def profile_signs(folder, n):
    return profile_sites(folder, n, "signs")


def profile_textures(folder, n):
    return profile_sites(folder, n, "textures")


def bytes_to_compress(folder, n):
    return f"compress {empty_file(folder, 'in', n)} -f zx0 -o out"


def decoded_bytes(folder, n):
    """After the byte that marks a run, there are a literal and runs of 255."""
    stream = b"\1\0" + b"\1\xff" * (n // 255 + 1) + b"\1\0"
    return f"decompress {put(folder, 'in', stream)} -f neslib-rle -o out"

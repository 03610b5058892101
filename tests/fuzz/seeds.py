"""Makes each target's seeds from our own test data: seeds.py SPRQ FOLDER.

FOLDER/TARGET/ gets the seeds, and FOLDER/course.base/ the ROM and files that `course` edits.
"""

import io
import json
import random
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, PngImagePlugin

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
sys.path.append(str(ROOT / "tests" / "cli"))

import aseprite_files as ase  # noqa: E402
import mk64  # noqa: E402
from picture_files import GREYS, bmp, gif, gif_frame  # noqa: E402

# In the order of their enums. A compression is given as 1 more than its place, and none as 0.
SYSTEMS = ["nes", "gb", "cgb", "sms", "gg", "md", "snes", "gba", "pce", "jcap"]
OUTPUTS = ["bin", "c", "rgbds", "ca65", "gas", "wladx", "m68k"]
OUTPUTS += ["gbdk", "sgdk", "neslib", "tonc", "pvsneslib", "devkitsms"]
COMPRESSIONS = ["mio0", "yay0", "yaz0", "nemesis", "kosinski", "kosinski-m", "enigma", "gba-lz77"]
COMPRESSIONS += ["gba-rle", "gba-huffman", "zx0", "zx0-classic", "aplib", "lz4w", "neslib-rle"]
COMPRESSIONS += ["gbdk"]
# Each toolchain with a system that it builds for, and a compression that it takes.
TOOLCHAINS = [
    ("gbdk", "cgb", "gbdk"),
    ("gbdk", "nes", None),
    ("sgdk", "md", "lz4w"),
    ("neslib", "nes", "neslib-rle"),
    ("tonc", "gba", "gba-lz77"),
    ("pvsneslib", "snes", None),
    ("devkitsms", "sms", "zx0"),
]


def noise(size):
    return random.Random(size).randbytes(size)


def block(content=b""):
    return struct.pack(">H", len(content)) + content


def files(named):
    """The form that take_file reads."""
    return b"".join(f"\n=== {name}\n".encode() + content for name, content in named.items())


def output(form="bin", codec=None):
    """The form that take_output reads."""
    return bytes([OUTPUTS.index(form), COMPRESSIONS.index(codec) + 1 if codec else 0])


def compact(value):
    return json.dumps(value, separators=(",", ":")).encode()


def png(mode, size=(8, 8), **options):
    image = Image.frombytes("RGBA", size, noise(4 * size[0] * size[1]))
    image = image.convert("I").convert(mode) if mode == "I;16" else image.convert(mode)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=0, **options)
    return file.getvalue()


def codecs():
    text = b"tile " * 20 + noise(40) + bytes(300)
    for texture in range(9):
        yield struct.pack(">BHBB", 1, texture | 32 * (texture % 4), 8, 8) + noise(512)
    for layout in range(14):
        yield struct.pack(">BH2x", 2, layout) + noise(384)
    for layout in range(13):
        yield struct.pack(">BHBB", 4, layout, 4, 4) + noise(32)
    yield b"\3\0\0\0\0" + mk64.mio0(text)
    yield b"\3\0\0\0\0Yaz0" + mk64.words(40, 0, 0) + b"\xc0ab\x00\x01\x10\x20\x01"
    yield b"\3\0\0\0\0Yay0" + mk64.words(40, 20, 24, 0xC0000000) + b"\x00\x01\x20\x01ab\x10"


def compression(sprq):
    """Each format gets some input and the stream of it."""
    plain = b"tile " * 20 + noise(40) + bytes(300) + b"\0\1\0\2\0\3tale" * 4
    for number, name in enumerate(COMPRESSIONS):
        command = [sprq, "compress", "-", "--format", name, "-o", "-"]
        stream = subprocess.run(command, input=plain, capture_output=True, check=True).stdout
        yield bytes([number, 0]) + stream
        yield bytes([number, 3]) + plain


def consoles():
    md = json.loads((DATA / "scenes/md/random_1/scene.json").read_text())["registers"]
    starts = [(0, 0, bytes(md)), (0, 1, bytes(md)), (1, 1, b""), (3, 55 << 8, noise(16))]
    starts += [(2, model, b"\xf3" + noise(11)) for model in range(3)]
    starts += [
        (0, 32, b"\x04\x40" + noise(22)),
        (4, 0, b"\x06\x50" + noise(9)),
        (4, 1, b"\x04\x40"),
    ]
    starts += [(5, 0, b"\xdf\0"), (6, 1, b"\x0f" + noise(53)), (6, 3, b"\x17")]
    starts += [(7, 2 * mode, bytes([mode, 0x1F]) + noise(84)) for mode in range(4)]
    steps = [(5, 0x1E, 1, 0), (0, 16, 1, 0), (1, 30, 20, 9), (9, 7, 3, 1), (8, 0, 0, 100)]
    steps += [(6, 3, 0, 0), (4, 20, 0, 0), (2, 0, 40, 50)]
    mode_7 = b"\x0f\0\0\0\0\7\0".ljust(51, b"\1") + bytes(1)
    starts += [(6, 2, mode_7), (7, 2, b"\2\x1f".ljust(86, b"\1"))]  # these are sampled sharply
    nes_writes = (5, 0x21, 6, 0), (5, 0x10, 0, 0), (5, 9, 6, 0)  # in mid-line
    own_steps = {
        1: [(3, 0, 0, 5), (3, 0, 30, 100), *nes_writes, (3, 0, 30, 200), (3, 0, 33, 0)],
        6: [(8, 1, port, 0x38 + port % 4) for port in (0x04, 0x0D, 0x19, 0x1B, 0x22)],
    }
    for number, (kind, options, registers) in enumerate(starts):
        memory = block(registers) + b"".join(block(noise(61 + 2 * i)) for i in range(6))
        script = b"".join(struct.pack(">BBHH", *step) for step in steps + own_steps.get(kind, []))
        own_colours = 16 * (number % 2)
        yield struct.pack(">BHB", kind, options, number % 3 + own_colours) + memory + script
        for mapping in range(6) if kind == 1 else []:
            mapper = struct.pack(">BBHH", 12, mapping, 0, 0)
            yield struct.pack(">BHB", kind, options, 16) + memory + mapper + script


def converter():
    palette = bytes([0, 0, 0, 255, 255, 255, 255, 255, 170, 170, 170, 255, 85, 85, 85, 255])
    pixels = bytes(value % 4 for value in noise(256))

    def seed(kind, options, system, *blocks, numbers=b"", flags=0, width=16, to=b"\0\0"):
        head = bytes([kind, options, width, *to, system]) + numbers.ljust(17, b"\0")
        return head + struct.pack(">H", flags) + b"".join(map(block, blocks))

    for system in range(len(SYSTEMS)):
        yield seed(0, 2, system, palette, pixels, to=output(OUTPUTS[system % 7]))
        yield seed(1, 2 * (system == 5), system, bytes(4) + palette[4:], pixels)
    for form, name, codec in TOOLCHAINS:
        system = SYSTEMS.index(name)
        yield seed(0, 2, system, palette, pixels, to=output(form, codec))
        yield seed(1, 0, system, bytes(4) + palette[4:], pixels, to=output(form))
    yield seed(0, 3, SYSTEMS.index("md"), palette, pixels, to=output("bin", "aplib"))
    yield seed(1, 2, SYSTEMS.index("md"), bytes(4) + palette[4:], pixels, flags=0x200)  # Sonic's
    colours = b"".join(noise(99)[i : i + 3] + b"\xff" for i in range(32))
    banded = bytes(value + 4 * (i // 8 % 2 + i // 128 * 2) for i, value in enumerate(pixels))
    yield seed(0, 1, 2, colours, banded)
    yield seed(0, 0, 2, colours, banded, numbers=b"\0\0\0\x10\x10")
    yield seed(0, 0, 2, colours, banded, colours[:64], noise(32))
    yield seed(0, 0, 2, colours, bytes(value % 32 for value in noise(256)), flags=0x808)
    yield seed(0, 0, 5, colours, banded, flags=4)
    yield seed(1, 0, 0, bytes(4) + colours[4:], bytes(value % 6 for value in noise(256)))
    yield seed(0, 0, 2, colours, banded, numbers=bytes(12) + b"\2", flags=8)  # merges tiles
    yield seed(0, 0, 27, colours, banded, numbers=b"\x08")  # a bitmap
    yield seed(1, 2, 6, bytes(4) + palette[4:], pixels, numbers=b"\0\x08", flags=0x100)
    yield seed(0, 0, 27, colours, banded, numbers=b"\x10")  # in direct colour
    yield seed(0, 0, 1, colours, banded)  # its faults are marked
    yield seed(0, 0, 2, palette, pixels, flags=1)  # by columns
    yield seed(3, 0, 0, colours, banded, numbers=b"\4" + bytes(10) + b"\2", flags=0x800)
    chance = random.Random(1)
    pairs = bytes(index for _ in range(24) for index in chance.sample(range(9), 2) * 32)
    yield seed(0, 0, 2, colours, pairs, width=8)  # only a search packs these well
    frames, loads = b"\2\0\1\0" + bytes(4), b"\2\0\1\0" + bytes(4) + b"\1\0"
    yield seed(2, 2, 0, bytes(4), frames, loads, noise(16))
    yield seed(2, 0, 5, noise(32), b"\0\0\x08\1" * 2, b"", noise(64), width=2)
    yield seed(2, 0, 2, noise(8), b"\0\1" * 2, b"\0\x20" * 2, noise(32), width=2)


def short_course():
    """Every run parses the paths and copies the ROM, so both are as short as they can be."""
    data = mk64.make_segment_6()
    for path in 0x5568, 0x57B0:
        mk64.put(data, path + 8 * 12, mk64.END)
    rom, textures_end, lower_by = mk64.make_rom(data), 0x6A0000, 0x500000
    mk64.put(rom, textures_end - lower_by, rom[textures_end:0x8A0000])
    for entry in mk64.TABLE, mk64.TABLE + 48 * 19:
        for field in range(entry, entry + 24, 4):
            mk64.put(rom, field, mk64.words(mk64.word(rom, field) - lower_by))
    return rom[:textures_end] + b"\xff" * 0x20000


def course(base):
    for path in sorted(base.glob("*.json")):
        content = json.loads(path.read_text())
        for name, rows in content.items():
            if path.stem in ("objects", "paths", "surfaces"):
                content[name] = rows[:3]
        yield files({path.name: compact(content)})
    for name, pixels in ("05000000", b"\0\0\xff"), ("plant_2", noise(300)), ("06007068", b"\xff"):
        yield files({f"{name}.png": pixels})
    objects = json.loads((base / "objects.json").read_text())
    yield files({"objects.json": compact(objects | {"plants": objects["plants"] * 2})})
    profile = json.loads((ROOT / "data/courses/mario_raceway.json").read_text())
    yield files({"profile": compact(profile)})


def mod_files():
    entry = {"ppu_addr": "0x0100", "length": 64, "crc": 0, "file": "a.png"}
    raw = {"ppu_addr": 512, "file": "b.bin", "lead_bytes": 0, "trail_bytes": 0}
    text = {"bank": 0, "addr": "8000", "encoding": "ASCII", "source": "HE", "replacement": "HI"}
    table = text | {"encoding": "t.tbl", "source": "", "allow_longer": True}
    pack = {
        "manifest.json": compact({"overrides": [entry, raw]}),
        "text_overrides.json": compact([text, table]),
        "t.tbl": b"01=H\n02=I\n/FF\n",
        "a.png": png("L", (16, 16)),
        "b.bin": noise(20),
    }
    for kind in range(3):
        yield (
            struct.pack(">BH", kind, 0x104 * (kind // 2) or 256)
            + block(noise(64 + kind * 9) * (kind != 1))
            + files(pack)
        )
    yield struct.pack(">BH", 3, 24) + block(b"changed")
    yield b"\5\0\0" + block(b"game --tiles a --tile-dump rom --text-overrides=b -- --tiles")
    bodies = [
        {"bank": bank, "addr": 0x9000, "text": f"void func_9000_b{bank}(void) {{ /* a */ }}\n"}
        for bank in range(3)
    ]
    settings = {
        "game": {"deduplicate_functions": True},
        "replace_func": [{"bank": 1, "addr": 0x9000, "scope": "group"}],
        "dedup_exclude": [{"bank": 2, "addr": 0x9000}],
    }
    functions = compact({"bank_count": 8, "prologue": "", "functions": bodies})
    yield b"\4\0\0" + block(compact(settings)) + files({"functions.json": functions})


def mod_memory():
    yield b"\0" + block("the é\n".encode()) + "# a\n8140=the\n20= \n90=é\n*FE\n/FF\n".encode()
    trace = b"ctrl 00\naddr 0000\ndata 01 02 0304 # a\nread\nctrl 04\naddr 1FE0\ndata 0506\nframe\n"
    yield b"\1" + block(b"\x20\x08\0\0\x02\0") + trace
    records = [name.ljust(64, b"\0") + b"\3\0abc" for name in (b"score", b"other")]
    yield b"\2" + block() + b"\2\0" + b"".join(records)


def pictures():
    for number, mode in enumerate(["1", "L", "LA", "P", "RGB", "RGBA"]):
        yield bytes([255, number % 2]) + png(mode)
    yield b"\xff\2" + png("I;16")
    yield b"\xff\1" + png("RGB", transparency=(1, 2, 3))
    comment = PngImagePlugin.PngInfo()
    comment.add_text("Comment", "sprq palette: 000000 ff00ff 0033cc")
    for mode in "P", "RGB":
        yield b"\xff\3" + png(mode, pnginfo=comment)
    yield b"\0\1GIMP Palette\nName: a\nChannels: RGBA\n#\n1 2 3 255 one\n4 5 6 0 two\n"
    yield b"\0\2JASC-PAL\r\n0100\r\n2\r\n1 2 3\r\n4 5 6\r\n"
    yield b"\3\3" + noise(768) + b"\0\4\xff\xff"
    yield b"\0\5ff0000\n#00FF00\n"
    yield b"\0\4" + png("RGB", (4, 2))
    yield b"\0\6RIFF\x18\0\0\0PAL data\x0c\0\0\0\0\3\2\0" + noise(8)
    yield b"\7\7" + noise(32)


def exported_sheet():
    places = {"spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 5, "h": 4}, "duration": 9}
    frames = {str(x): places | {"frame": {"x": x, "y": 0, "w": 4, "h": 4}} for x in (0, 4)}
    tag = {"name": "a", "from": 0, "to": 1, "direction": "pingpong", "repeat": "2"}
    key = {"frame": 0, "bounds": {"x": 1, "y": 1}, "pivot": {"x": 1, "y": 2}}
    meta = {"image": "a.png", "frameTags": [tag], "slices": [{"keys": [key]}]}
    return {"a.json": compact({"frames": frames, "meta": meta}), "a.png": png("1")}


def flipbooks():
    for options, content in picture_files():
        loaded = bytes([SYSTEMS.index("md")]) + output("c") + files({"art": content})
        yield bytes([options]) + (content if options & 2 else loaded)
    for form, system, _ in TOOLCHAINS:
        yield bytes([0, SYSTEMS.index(system)]) + output(form) + files(exported_sheet())


def picture_files():
    yield 0, bmp((3, -2), 4, noise(8), GREYS)
    yield 1, bmp((4, 2), 8, [2, 5, 0, 0, 0, 2, 1, 0, 0, 3, 1, 2, 3, 0, 0, 1], GREYS, 1)
    yield 2, bmp((2, 2), 16, noise(8), compression=3, header=56, masks=(0xF00, 0xF0, 15, 0))
    yield 2, bmp((2, 2), 24, noise(16), header=12)
    frames = gif_frame([[1, 2]], clear=1), gif_frame([[3]], disposal=3), gif_frame([[1]], clear=2)
    yield 0, gif((2, 2), *frames, loops=True)
    yield 6, gif((2, 2), *frames, gif_frame([[1]], colours=GREYS[4:8], disposal=2))
    for options, depth, blend in (0, 8, 14), (0x20, 16, 3), (0, 32, 1), (0, 32, 8), (6, 8, 14):
        rows = [[[9 * x + y] * (depth // 8) for x in range(2)] for y in range(2)]
        layers = ase.group(opacity=99), ase.layer(level=1), ase.layer(blend=blend), ase.tile_layer()
        notes = ase.tags(("a", 0, 1, 2, 3)), ase.pivots((0, 1, 1, 1, 2, 2), (1, 0, 0, 0, 0, 0))
        cels = ase.cel(1, rows), ase.cel(2, rows, raw=True, x=-1, z=-1, opacity=200)
        tiles = ase.tileset([rows, rows]), ase.tilemap(3, [[1, 1 | ase.FLIP_D]], y=1)
        first = [ase.old_palette(GREYS), *layers, *notes, *cels, *tiles]
        second = [ase.palette([(1, 2, 3, 4)], first=9), ase.link(1, 0)]
        yield options, ase.sprite((3, 3), first, second, depth=depth, flags=3)


def pipeline():
    piece = b"\0\2\0\1\xf8\5\0\1\0\0\xff\xf8"
    record = struct.pack("=2H4B2HI2H", 200, 200, 16, 16, 0, 0, 0, 0, 0, 0, 0)
    for game in 1, 4:
        priority = struct.pack("=H", 0xAC00 * (game == 4))
        records = record[:10] + priority + record[12:]
        yield bytes([game, 5]) + block(piece) + block(records * 2) + block(bytes(1100)) + bytes(2)
    for game in 0, 2, 3:
        yield bytes([game, 5]) + block(piece) + block(record) + block(bytes(1100)) + b"\0\1\xb0\0"


def course_rom():
    image = mk64.make_rom()
    places = {0: 64, mk64.TABLE + 48 * 19: 48, 0x700000: 176, 0x710000: 176, 0x720000: 48}
    places |= {mk64.TEXTURES + 0x1080: 288, mk64.TEXTURES + 0x422C: 528}
    pieces = {f"{start:X}": image[start : start + size] for start, size in places.items()}
    yield b"\0" + files(pieces)
    yield b"\1" + files(pieces)


def rom():
    image = mk64.make_rom()
    yield b"\2" + image[:64] + image[0x1071CC:0x107248] + bytes(4096)
    data = mk64.make_segment_6()
    yield b"\3" + data[0x6A68:0x6AD0].replace(b"\x06\x00\x6a\x28", b"\x06\0\0\0")


def scenes():
    for system in sorted(DATA.glob("scenes/*/")):
        paths = sorted(system.glob("*/scene.json"))
        rasters = [path for path in paths if "raster" in path.parent.name]
        to_memory = [path for path in paths if re.search('"target": "[^r]', path.read_text())]
        yield from map(scene_files, sorted({*(rasters[:1] or paths[-1:]), *to_memory[:1]}))


def scene_files(path):
    scene = json.loads(path.read_text())
    scene = {key: value for key, value in scene.items() if key not in ("about", "agreed")}
    if "writes" in scene:
        scene["writes"] = scene["writes"][:6]
    memories = {
        f"{file.name} {file.stat().st_size}": file.read_bytes()[-31:]
        for file in sorted(path.parent.glob("*.bin"))
    }
    return b"\0" + files({"scene.json": compact(scene)} | memories)


def sonic_assembly():
    for path in sorted(DATA.glob("sonic_asm/*.asm")):
        yield path, ["s1", "s2", "s3k"].index(path.suffixes[-2][1:]), ".dplc" in path.suffixes


def assembly():
    for path, game, is_dplc in sonic_assembly():
        yield bytes([is_dplc, game + 3 * ((game + 1) % 3), 0, 0]) + path.read_bytes()
        yield bytes([is_dplc, 4 * game, 0, 0]) + path.with_suffix(".bin").read_bytes()


def sonic(sprq):
    command = [sprq, "compress", "-", "--format", "nemesis", "-o", "-"]
    art = subprocess.run(command, input=noise(32) * 60, capture_output=True, check=True).stdout
    mappings, dplc = b"\0\2\0\1\xf8\5\0\0\0\0\xff\xf8", b"\0\2\0\1\x30\1"
    yield b"\4\1" + files({"art.nem": art, "map": mappings, "dplc": dplc})
    yield b"\1\x10" + block(mappings) + block(dplc) + bytes([0, 1, 1, 3, 1, 9, 9, 2])
    for path, game, is_dplc in sonic_assembly():
        dplc = path.with_name(path.name.replace(".", ".dplc.", 1))
        if not is_dplc:
            texts = block(path.read_bytes()) + block(dplc.read_bytes() if dplc.exists() else b"")
            yield bytes([game, 0]) + texts + bytes([0, 30, 30, 3, 1, 1, 1, 40, 5, 2, 9, 9])
    parts = {"t": noise(96), "b": b"\0\1\x28\2\x90\0\0\1" * 2, "c": b"\4\1" * 256, "p": noise(32)}
    parts["m"] = b"\0\x08\0\3" + bytes(8)
    layouts = {
        "S1": b"\0\0\1",
        "S2": bytes(4096),
        "S3K": struct.pack(">6H", 1, 1, 1, 1, 0x8088, 0x8088).ljust(137, b"\0"),
    }
    for version, layout in layouts.items():
        lines = [f"{part}cmp=Uncompressed" for part in ("tile", "block", "chunk", "layout")]
        lines += [f"version={version}", "[Z\\\\A]", "tiles=t|t:0x20", "blocks=b", "chunks=c"]
        lines += ["layout=l", "fglayout=l", "bglayout=l", "palette=p:0:0:16", "animtiles1=t:0:1:1"]
        lines += ["animblocks=m"]
        yield b"\3\0" + files({"a.ini": "\n".join(lines).encode(), "l": layout} | parts)


def sprites():
    for path in sorted(DATA.glob("sonic/*/scene.json"))[::2]:
        scene = json.loads(path.read_text())
        if "objects" not in scene:
            continue
        scene["objects"] = scene["objects"][:4]
        mappings = (path.parent / "mappings.bin").read_bytes()
        yield b"\3\0\0\0" + files({"scene.json": compact(scene), "mappings.bin": mappings})
    for number, game in enumerate(["s1", "s2", "sk"]):
        mappings = sorted(DATA.glob(f"sonic/{game}_*/mappings.bin"))[0].read_bytes()
        yield bytes([0, 4 * number, 0, 0]) + mappings
    for number, count in enumerate([b"\2", b"\0\2", b"\0\1"]):
        yield bytes([1, 4 * number, 0, 0]) + b"\0\4\0\4" + count + b"\x30\x10\x10\x23"
    for system in range(len(SYSTEMS)):
        yield bytes([2, system, 0, 32 * (system == 0)]) + noise(1024)


def stage():
    def step(action, *numbers):
        pairs = b"".join(struct.pack("bx", number) for number in numbers)
        return bytes([action]) + pairs.ljust(32 if action == 4 else 16, b"\0")

    for true_colour in 0, 1:
        pictures = step(0, 8, 8, 0, 0, 0, 0, 0, true_colour) + step(1, 1, 1, 12, 9)
        pictures += step(2, 1, 5, 2, 5, 1) + step(3, 1, 0, 0, 2, 8, 0) + step(13, 1, 90, 70)
        grid = step(5, 8, 8, 2, 0, 1, 2, 6, 5)
        plain = step(4, 3, 3, 0, 3) + grid + step(6, 7, 9, 9) + step(8, 0, 0, 0, 0, 1, 2, 3, 4)
        turned = step(4, 0, 0, 8, 3, 1, 99, 0, 0, 0, 0, 24, 24, 30) + grid
        sprites = step(7, 7, 5, 5) + step(7, 5, 6, 6, 0, 32, 32, 45, 1) + step(9, 1, 2, 3, 4, 1)
        colours = (
            step(10, 1, 3, 4, 2) + step(11, 0, 0, 0, 0, 5, 1) + step(11, 1) + step(12, 1, 2, 7)
        )
        scene = pictures + plain + turned * true_colour + sprites + colours
        yield scene
        scrolls = step(23, 1, 2, 0, 0, 1) * 12  # enough to reach the steps between lines
        recolour = step(22, 1, 4, 1, 99)
        yield scene + scrolls + recolour * 4 + colours + scrolls
    own_palette = step(0, 8, 8, 0, 0, 0, 0, 0, 2) + step(4) + step(5, 8, 8, 2, 0, 1, 2, 3, 4)
    text = step(16, 1, 4, 0, 0, 0, 1) + step(17, 5, 9, 9)
    text += step(19, 5) + step(20, 0, 0, 0, 2, 1, 2, 3, 4) + step(21, 3, 3) + step(21, 3, 3, 1)
    text += step(20, 1) + step(22, 1, 4, 1, 99) + step(23, 1, 1, 9, 9) + step(23, 5, 5, 0, 0, 1)
    yield own_palette + text + step(14) + step(15, 1, 5, 1) + own_palette


def stored_art(sprq):
    for line, width in ("convert --compress zx0", 2), ("convert", 2), ("sheet --compress aplib", 0):
        with tempfile.TemporaryDirectory() as name:
            command = [sprq, *line.split(), "-", "--system", "cgb", "-o", "art"]
            subprocess.run(
                command, input=png("1", (16, 16)), cwd=name, capture_output=True, check=True
            )
            parts = {path.name: path.read_bytes() for path in sorted(Path(name).iterdir())}
        record = parts.pop(".art.sprq", b"")
        yield bytes([SYSTEMS.index("cgb"), width]) + block(record) + files(parts)


def tiled():
    sheet = png("P", (16, 16))
    for path in sorted(DATA.glob("tiled/*/map.tm?")):
        text = compact(json.loads(path.read_text())) if path.suffix == ".tmj" else path.read_bytes()
        others = [*sorted(path.parent.glob("*.tsx")), *sorted(path.parent.glob("?.png"))]
        yield b"\x30\x20\0\0" + files({path.name: text} | {f.name: f.read_bytes() for f in others})
    for path in sorted((Path(__file__).parent / "maps").glob("map.*")):
        others = {file.name: file.read_bytes() for file in sorted(path.parent.glob("thing.*"))}
        folder = files({path.name: path.read_bytes(), **others, "a.png": sheet})
        yield from (bytes([0x30, 0x20, 0, time]) + folder for time in (0x70, 0x71))


def write_seeds(sprq, folder):
    base = folder / "course.base"
    base.mkdir(parents=True, exist_ok=True)
    (base / "unsummed").write_bytes(short_course())
    fix = [sprq, "rom", "fix", base / "unsummed", "--chip", "6102", "-o", base / "rom.z64"]
    subprocess.run(fix, check=True)
    subprocess.run([sprq, "course", "extract", base / "rom.z64", "-o", base], check=True)
    makers = codecs, consoles, converter, mod_files, mod_memory, pictures, rom, scenes, sprites
    seeds = {
        make.__name__: make() for make in (*makers, course_rom, flipbooks, pipeline, stage, tiled)
    } | {
        "compression": compression(sprq),
        "assembly": assembly(),
        "sonic": sonic(sprq),
        "stored_art": stored_art(sprq),
        "course": course(base),
    }
    for target, inputs in seeds.items():
        (folder / target).mkdir(exist_ok=True)
        for number, content in enumerate(inputs):
            (folder / target / f"{number:02}").write_bytes(content)


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))

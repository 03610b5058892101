"""Calls every function and method with good arguments, and then with each one spoilt in every way.

It runs as a process of its own, in an empty folder. It prints each call before making it, so the
last line names a crash. It finds good arguments by their types, so a new function needs no entry
here unless it ends up among the unreached.
"""

import contextlib
import inspect
import itertools
import logging
import random
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import sprq
from PIL import Image

sys.path.append(str(Path(__file__).parents[1] / "support"))

import keeping
from binding_samples import write_samples

SAMPLES = Path("samples")
SAMPLES.mkdir()
write_samples(SAMPLES)
ROM = (SAMPLES / "rom.z64").read_bytes()
chance = random.Random(1)


class Unruly:
    """It passes for a number and a sequence, and fails at both."""

    def __index__(self):
        raise ZeroDivisionError

    def __len__(self):
        return 1 << 40

    def __getitem__(self, index):
        raise ZeroDivisionError


def closed(handle):
    handle.close()
    return handle


def spoilt_values():
    released = memoryview(bytearray(64))
    released.release()
    numbers = [-(1 << 70), -(1 << 31), -129, -1, 0, 1, 7, 255, 256, 65536, (1 << 31) - 1]
    numbers += [
        1 << 31,
        (1 << 32) - 1,
        (1 << 63) - 1,
        1 << 64,
        1.5,
        1e30,
        float("nan"),
        float("inf"),
    ]
    return [
        *numbers,
        *(None, True, object(), Unruly(), {}, {"x": 1}, lambda *_: 1 / 0, lambda *_: object()),
        *("", "no such name", "a\0b", "\ud800", "é" * 3000, b"", b"\1", released),
        *(bytearray(), bytearray(3), bytearray(chance.randbytes(9000)), bytes(65536)),
        *((), [], [None], [()], [[1, 2], [3]], (1,) * 99, [(-1,) * 2] * 3, ["x"], [Unruly()]),
        *(np.zeros(0), np.zeros((8, 8)), np.array(3), np.full((8, 8), -1), np.array([None] * 4)),
        *(np.zeros((16, 16, 4), np.uint8)[::-1, ::2], np.zeros((1, 1, 4), np.uint8)),
        *(
            np.zeros((0, 8), np.uint8),
            np.full((8, 8), 255, np.uint8),
            np.zeros((2, 2, 9), np.uint8),
        ),
        np.broadcast_to(np.uint8(0), (512, 512, 4)),
        np.frombuffer(bytearray(65), np.uint32, 16, 1),
        *(sprq.array(sprq.Frame, 3), Image.new("CMYK", (3, 3)), sprq.Sprite()),
        sprq.Image(bytearray(4), 512, 512),
        sprq.Image(bytearray(4096), 8, 8, "index8", -5, 1 << 30),
        *(sprq.Queue(), closed(sprq.Queue()), closed(sprq.Stage(8, 8))),
        sprq.Stage.__new__(sprq.Stage),
    ]


def memory(size):
    return bytearray(chance.randbytes(size))


def make_stage():
    stage = sprq.Stage(16, 16)
    stage.add_sheet(np.ones((16, 16), np.uint8))
    stage.set_map(stage.add_layer(), [[1, 1], [1, 1]])
    stage.push_sprites([sprq.StageSprite(1, groups=1)] * 2)
    stage.add_font(1, 1, characters="a")
    return stage


def make_nes():
    return sprq.Nes(**PARTICULAR["Nes"])


def make_segments():
    segments = sprq.Segments()
    segments.set(0, b"\xb8" + bytes(0x20000))
    return segments


PICTURE = np.ones((16, 16), np.uint8)
PICTURE[0, 0] = 0
INDEXED = sprq.Image(PICTURE.tobytes(), 16, 16, "index8", palette=[(0, 0, 0, 0), (255, 0, 0)])
MAPPINGS = sprq.Mappings([(0, 1)], [sprq.Piece(0, 0, 8, 8)])
DPLC = sprq.Dplc([(0, 1)], [(0, 1)])
HANDLES = {
    sprq.Art: lambda: sprq.convert(INDEXED, "cgb"),
    sprq.Console: make_nes,
    sprq.Flicker: lambda: sprq.Flicker(8, "nes"),
    sprq.Mods: lambda: sprq.Mods(chr=memory(8192)),
    sprq.Nes: make_nes,
    sprq.Oam: lambda: sprq.Oam("gb", memory(160)),
    sprq.Queue: sprq.Queue,
    sprq.SaveHooks: sprq.SaveHooks,
    sprq.Scene: lambda: sprq.Scene("scene"),
    sprq.Segments: make_segments,
    sprq.Sheet: lambda: sprq.cut_sheet(INDEXED, "md", row_animations=True),
    sprq.Sonic: lambda: sprq.Sonic("s1", sprq.write_mappings(MAPPINGS, "s1")),
    sprq.Stage: make_stage,
    sprq.TextMods: lambda: sprq.TextMods(prg=bytearray(b"HELLO\0".ljust(32768, b"\0"))),
    sprq.TileMods: lambda: sprq.TileMods(memory(8192)),
    sprq.TiledMap: lambda: sprq.TiledMap("map.tmx"),
}


def memories(**sizes):
    return {name: memory(size) for name, size in sizes.items()}


# Arguments that a search would not hit on.
PARTICULAR = {
    "GameBoy": memories(vram=8192, oam=160, registers=12),
    "Jcap": memories(
        tiles=8192, cells=8736, map=3808, sat=256, tile_palettes=16, sprite_palettes=16
    ),
    "MegaDrive": memories(vram=65536, cram=128, vsram=80, registers=24),
    "Mods": memories(chr=8192),
    "Nes": memories(chr=8192, nametables=2048, palette=32, oam=256),
    "Sonic.display_ram": {"ram": bytearray(65536), "object": 0xD000},
    "Stage.measure_text": {"text": "a", "font": 2},
    "Stage.push_text": {"text": "a", "sprite": sprq.StageSprite(2)},
    "Stage.set_cells": {"layer": 0, "column": 0, "row": 0},
    "TiledMap.find_layer": {"name": "things"},
    "build_course": {"rom": ROM, "folder": "course"},
    "check_mods": {"folder": "pack"},
    "course_segments": {"rom": ROM, "course": "mario_raceway"},
    "write_mips_float": {"code": bytearray(b"\x3c\x01\0\0"), "high": 0, "low": 0},
    "extract_course": {"rom": ROM, "folder": "course"},
    "share_functions_files": {
        "functions_path": "functions.json",
        "settings": b"{}",
        "folder": "shared",
    },
    "encode_palette": {"format": "gpl"},
    "encode_texture_for_tlut": {"tlut": b"\0\0\xf8\x01"},
    "fix_rom_checksum": {"rom": bytearray(b"\x80\x37\x12\x40") + bytes(0x101000), "chip": 6102},
}


def good_values():
    """The fields of a good record, or else some values, by the name of their type."""
    art = sprq.convert(INDEXED, "gb")
    art.save("art")
    sheet = HANDLES[sprq.Sheet]()
    sprq.save_png("picture.png", INDEXED)
    sprq.save_palette("colours.gpl", [(1, 2, 3)])
    scene = sprq.load_sonic_scene("sonic")
    stored = [
        *(bytes(size) for size in (0, 16, 1024, 8192, 65536)),
        sprq.compress(b"abc" * 9, "mio0"),
        sprq.write_mappings(MAPPINGS, "s1"),
        sprq.write_dplc(DPLC, "s1"),
        sprq.encode_png(INDEXED),
        sprq.encode_palette([(1, 2, 3)], format="gpl"),
        make_nes().save_state(),
        HANDLES[sprq.Oam]().save_state(),
        b"\x80\x37\x12\x40" + bytes(4092),
        b"\x3c\x01\x00\x00\x34\x21\x00\x00",
        b"41=A\n",
    ]
    frames = [np.zeros((480, 320, 4), np.uint8), np.zeros((16, 16, 4), np.uint8)]
    paths = ["scene", "sonic", "map.tmx", "picture.png", "colours.gpl", "art", "out", "ASCII"]
    records = {
        "Camera": (0, 0, 64, 64),
        "Dplc": DPLC,
        "File": ("out", b"1"),
        "Flipbook": (INDEXED, 16, 16, [(100,)]),
        "Function": (0, 0x8000, "void func_8000_b0(void) {}"),
        "FunctionRule": ("exclude", 0, 0x8000),
        "Mappings": MAPPINGS,
        "MipsConstant": (0, 4, 1),
        "NativePicture": (art.tiles, art.palettes, art.map, None, None, 2),
        "NativeSheet": (sheet.tiles, sheet.palettes, sheet.write_frames()),
        "OutputPart": ("part", b"1"),
        "Picture": ("name", INDEXED),
        "SonicScene": scene,
        "Sprite": (9, 9, 8, 8),
        "SpriteTable": sprq.build_sprite_table(scene),
        "StageCycle": (1, 2, 1),
        "StageFrame": (1, 1),
        "StagePiece": (1,),
        "StageRect": (0, 0, 8, 8),
        "StageSprite": (1,),
        "TextOverride": (0, 0x8000, "ASCII", None, "HI"),
        "TileOverride": (0, 16, 0, bytes(16)),
        "TiledRange": (0, 1),
    }
    return records | {
        "AnyPicture": [INDEXED, PICTURE.copy(), *frames],
        "ArrayLike": [np.zeros((2, 2), np.uint32), np.zeros((1, 8, 8), np.uint8)],
        "Buffer": [bytearray(item) for item in stored] + [bytearray(256)],
        "Bytes": stored,
        "Callable": [lambda *_: 0, lambda *_: b"1"],
        "Colours": [[(1, 2, 3)] * 4],
        "Records": [sprq.array(sprq.Sprite, [(9, 9, 8, 8)]), sprq.array(sprq.SonicObject, 2)],
        "Text": paths,
        "bool": [True],
        **dict.fromkeys(["int", "float"], (0, 1, 2, 4, 16)),
    }


def pool(hint, good):
    """Lists values that may suit a type."""
    listed = re.match(r"(Records \| )?Sequence\[(\w+)", hint)
    word = listed[2] if listed else re.match(r"\w+", hint)[0]
    kind = getattr(sprq, word.removesuffix("Name"), None)
    if word.endswith("Name"):
        return list(kind)
    if kind in HANDLES:
        return [HANDLES[kind]()]
    if not hasattr(kind, "_fields"):
        return good.get(word, [None])
    record = kind(*good.get(word, ()))
    if listed and listed[1]:
        return [sprq.array(kind, [record] * 2), sprq.array(kind, [record] * 16).reshape(4, 4)]
    return [[record] if listed else record]


def attempt(label, function, arguments):
    print(label, flush=True)
    try:
        function(**arguments)
    except SystemError:
        raise
    except Exception:
        return False
    return True


def find_good_arguments(label, function, parameters, good):
    wanted = [p for p in parameters if p.default is p.empty]
    pools = [pool(p.annotation, good) for p in wanted]
    ample = {
        p.name: memory(1 << 17)
        for p in parameters
        if label[0].isupper()
        and "." not in label
        and re.match("Bytes|Buffer", p.annotation)
        and p.name != "nes_master"
    }
    for turn in range(600):
        arguments = {p.name: chance.choice(pool) for p, pool in zip(wanted, pools, strict=True)}
        arguments |= PARTICULAR.get(label) or ample if turn % 2 == 0 else PARTICULAR.get(label, {})
        if attempt(label, function, arguments):
            return arguments, True
    return arguments, False


def variants(value, spoilt):
    """Spoils a value, each field of a record, and the contents of an array."""
    yield from spoilt
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        for field, bad in itertools.product(range(len(value)), spoilt):
            yield tuple.__new__(type(value), (*value[:field], bad, *value[field + 1 :]))
    elif isinstance(value, list) and hasattr(value[0], "_fields"):
        yield from ([item] for item in variants(value[0], spoilt))
    elif isinstance(value, sprq.Records):
        for field, byte in itertools.product(value.dtype.names, (0x7F, 0x80, 0xFF)):
            damaged = value.copy()
            if value.dtype[field].kind != "b":
                damaged[field] = np.full(8, byte, np.uint8).view(value.dtype[field].base)[0]
            yield damaged


def callables():
    for name, thing in vars(sprq).items():
        if name[0] == "_":  # such as __annotate__, from Python 3.14
            continue
        if inspect.isfunction(thing) or (inspect.isclass(thing) and hasattr(thing, "close")):
            yield name, thing, None
    for kind, make in HANDLES.items():
        for name in dir(kind) if kind.__base__ is not sprq.Console else vars(kind):
            if name[0] != "_" and name != "close":
                yield f"{kind.__name__}.{name}", getattr(kind, name), make


def report_keeping(label, function, arguments):
    """Says of each buffer that C holds on to whether the binding does too."""
    memories = {
        k: keeping.probe(v) for k, v in arguments.items() if isinstance(v, bytes | bytearray) and v
    }
    handle = None
    with contextlib.suppress(sprq.Error):
        handle = function(**arguments | memories)
    pointers = (
        keeping.pointers_in(handle) if memories and isinstance(handle, sprq._core.Handle) else set()
    )
    for name, memory in memories.items():
        if keeping.is_among(memory, pointers):
            print("kept:" if keeping.is_pinned(memory) else "lacks SPRQ_KEEPS:", label, name)


def sweep(label, thing, make, good, spoilt):
    thing = thing.fget if isinstance(thing, property) else thing
    handle = make() if make else None
    parameters = [p for p in inspect.signature(thing).parameters.values() if p.name != "self"]
    parameters = [p for p in parameters if p.kind != p.VAR_KEYWORD]

    def function(self=handle, **arguments):
        leading = [arguments.pop(p.name) for p in parameters if p.default is p.empty]
        made = thing(self, *leading, **arguments) if make else thing(*leading, **arguments)
        if isinstance(made, sprq.Console):
            made.to_image()
        return self if make else made

    arguments, worked = find_good_arguments(label, function, parameters, good)
    if worked and inspect.isclass(thing):
        HANDLES.setdefault(thing, lambda: function(**arguments))
    if worked:
        report_keeping(label, function, arguments | ({"self": make()} if make else {}))
    for name in ["self"] * bool(make) + [p.name for p in parameters]:
        others = (
            [make(), closed(make()), sprq.GameBoy(**PARTICULAR["GameBoy"])]
            if name == "self"
            else []
        )
        for number, bad in enumerate([*variants(arguments.get(name), spoilt), *others]):
            attempt(f"{label} {name} {number}", function, arguments | {name: bad})
    if hasattr(handle, "to_image"):
        attempt(f"{label}, then drawing", handle.to_image, {})
    return worked


if __name__ == "__main__":
    logging.disable()
    sprq.extract_course(ROM, "course")
    unreached, labels = [], sys.argv[1:]
    for label, thing, make in callables():
        if labels and label not in labels:
            continue
        chance.seed(label)
        # The last call may have written over them.
        shutil.copytree(SAMPLES, ".", ignore=lambda *_: ["rom.z64"], dirs_exist_ok=True)
        if label != "array" and not sweep(label, thing, make, good_values(), spoilt_values()):
            unreached.append(label)
    print("unreached:", *sorted(unreached))

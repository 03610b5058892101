"""The same jobs give the same bytes through the command, Python and Lua, and spare their inputs."""

import functools
import os
import random
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest
import sprq
from PIL import Image
from PIL.PngImagePlugin import PngInfo

SYSTEMS = ["nes", "gb", "cgb", "sms", "gg", "md", "snes", "gba", "pce", "jcap"]
TOOLCHAINS = {
    "gbdk": "cgb",
    "sgdk": "md",
    "neslib": "nes",
    "tonc": "gba",
    "pvsneslib": "snes",
    "devkitsms": "sms",
}
COLOURS = [0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255, 255]
JASC = b"JASC-PAL\r\n0100\r\n4\r\n0 0 0\r\n255 0 0\r\n0 255 255\r\n255 255 255\r\n"

# Both languages get `sprq`, `read(path)`, and `write(bytes)`, which makes the file "out".
LUA = """
local sprq = require("sprq")
local read = sprq.file_read
local function write(content) sprq.file_write("out", content) end
local function load(path) return sprq.png_load(path, "indexed") end
"""


class Job(NamedTuple):
    command: str
    python: str
    lua: str


JOBS = {
    **{
        f"convert {system}": Job(
            f"convert ../art.png -s {system}",
            f"sprq.convert('../art.png', '{system}').save('out')",
            f"sprq.convert({{system = '{system}'}}, load('../art.png')):save {{prefix = 'out'}}",
        )
        for system in SYSTEMS
    },
    **{
        f"sheet {system}": Job(
            f"sheet ../hero.png -s {system} --frame 16x16",
            f"sprq.cut_sheet('../hero.png', '{system}', frame_width=16, frame_height=16)"
            ".save('out')",
            f"sprq.sheet_cut({{system = '{system}', frame_width = 16, frame_height = 16}}, "
            "load('../hero.png')):save {prefix = 'out'}",
        )
        for system in SYSTEMS
    },
    **{
        f"convert for {name}": Job(
            f"convert ../art.png -s {system} -f {name} --compress aplib",
            f"sprq.convert('../art.png', '{system}', toolchain='{name}')"
            f".save('out', format='{name}', compression='aplib')",
            f"sprq.convert({{system = '{system}', toolchain = '{name}'}}, load('../art.png'))"
            f":save {{prefix = 'out', format = '{name}', compression = 'aplib'}}",
        )
        for name, system in TOOLCHAINS.items()
    },
    **{
        f"sheet for {name}": Job(
            f"sheet ../hero.png -s {system} -f {name} --duration 50",
            f"sprq.cut_sheet('../hero.png', '{system}', toolchain='{name}', duration=50)"
            f".save('out', format='{name}')",
            f"sprq.sheet_cut({{system = '{system}', toolchain = '{name}', duration = 50}}, "
            f"load('../hero.png')):save {{prefix = 'out', format = '{name}'}}",
        )
        for name, system in TOOLCHAINS.items()
    },
    "merged tiles": Job(
        "convert ../art.png -s gba --mode affine --reduce --max-tiles 3",
        "sprq.convert('../art.png', 'gba', mode='affine', reduce=True, max_tiles=3).save('out')",
        "sprq.convert({system = 'gba', mode = 'affine', reduce = true, max_tiles = 3}, "
        "load('../art.png')):save {prefix = 'out'}",
    ),
    "PC Engine tiles from 0": Job(
        "convert ../art.png -s pce --tile-base 0",
        "sprq.convert('../art.png', 'pce', tile_base=0).save('out')",
        "sprq.convert({system = 'pce', tile_base = 0}, load('../art.png')):save {prefix = 'out'}",
    ),
    "a streamed sheet with its pivot in the corner": Job(
        "sheet ../hero.png -s snes --stream --pivot 0,0",
        "sprq.cut_sheet('../hero.png', 'snes', dplc=True, pivot_x=0, pivot_y=0).save('out')",
        "sprq.sheet_cut({system = 'snes', dplc = true, pivot_x = 0, pivot_y = 0}, "
        "load('../hero.png')):save {prefix = 'out'}",
    ),
    "a palette, C and a make rule": Job(
        "convert ../art.png -s md -p ../title.pal -f c --deps out.d",
        "sprq.convert(Image.open('../art.png'), 'md', palette=sprq.load_palette('../title.pal'))"
        ".save('out', format='c', dependencies='out.d')",
        "sprq.convert({system = 'md', palette = sprq.palette_load('../title.pal')}, "
        "load('../art.png')):save {prefix = 'out', format = 'c', dependencies = 'out.d'}",
    ),
    "a tileset's picture": Job(
        "convert ../art.png -s md --tileset ../art.png",
        "sprq.convert('../art.png', 'md', tileset_picture='../art.png').save('out')",
        "sprq.convert({system = 'md', tileset_picture = load('../art.png')}, load('../art.png'))"
        ":save {prefix = 'out'}",
    ),
    "tiles decode": Job(
        "tiles decode ../noise.bin -f snes4",
        "sprq.save_png_sheet('out', sprq.tiles_to_image(read('../noise.bin'), 'snes4'))",
        "sprq.png_save_sheet('out', sprq.tiles_to_image({format = 'snes4'}, read('../noise.bin')))",
    ),
    **{
        f"a reordered sheet as {image}": Job(
            "tiles encode ../reordered.png -f nes",
            f"write(sprq.tiles_from_image({image}, 'nes'))",
            "local image, palette = sprq.png_load_sheet('../reordered.png') "
            "write(sprq.tiles_from_image({format = 'nes', palette = palette}, image))",
        )
        for image in ("'../reordered.png'", "Image.open('../reordered.png')")
    },
    "tiles patch": Job(
        "tiles patch ../noise.bin ../reordered.png -f nes --offset 0",
        "rom = bytearray(read('../noise.bin')); sprq.patch_tiles('../reordered.png', rom, 'nes'); "
        "write(rom)",
        "local rom = sprq.buffer(read('../noise.bin')) "
        "local image, palette = sprq.png_load_sheet('../reordered.png') "
        "sprq.tiles_patch({format = 'nes', palette = palette}, image, rom) write(rom:read())",
    ),
    "palette": Job(
        "palette ../art.png -f act",
        "sprq.save_palette('out', sprq.load_palette('../art.png'), format='act')",
        "sprq.palette_save('out', {format = 'act'}, sprq.palette_load('../art.png'))",
    ),
    "texture": Job(
        "texture encode ../hero.png -f rgba16",
        "write(sprq.encode_texture('../hero.png', 'rgba16')[0])",
        "write((sprq.texture_encode({format = 'rgba16'}, load('../hero.png'))))",
    ),
    "compress": Job(
        "compress ../noise.bin -f yaz0",
        "write(sprq.compress(read('../noise.bin'), 'yaz0'))",
        "write(sprq.lz_compress({format = 'yaz0'}, read('../noise.bin')))",
    ),
    "mappings": Job(
        "mappings ../map.bin --from s2 --to s3k",
        "write(sprq.write_mappings(sprq.read_mappings(read('../map.bin'), 's2'), 's3k'))",
        "write(sprq.mappings_write('s3k', sprq.mappings_read('s2', read('../map.bin'))))",
    ),
}


@pytest.fixture
def run(build, tmp_path, monkeypatch):
    """Makes the inputs, and runs a job in a folder beside them. Returns its error and its files."""
    noise = random.Random(1).randbytes(512)
    (tmp_path / "noise.bin").write_bytes(noise)
    (tmp_path / "title.pal").write_bytes(JASC)
    (tmp_path / "map.bin").write_bytes(bytes.fromhex("0002 0001 f805 0000 0000 fff8"))
    art = Image.frombytes("P", (32, 16), bytes(byte % 4 for byte in noise))
    art.putpalette(COLOURS)
    art.save(tmp_path / "art.png")
    art.save(tmp_path / "hero.png", transparency=0)
    comment = PngInfo()
    comment.add_text("Comment", "sprq palette: 000000 ff0000 00ffff ffffff")
    art.remap_palette([2, 0, 3, 1]).save(tmp_path / "reordered.png", pnginfo=comment)
    environment = os.environ | {
        "LUA_PATH": f"{build}/lua/5.4/?.lua",
        "LUA_CPATH": f"{build}/lua/5.4/?.so",
    }

    def run_python(code):
        sprq.release_file()  # as in a new process
        write = functools.partial(sprq.write_file, "out")
        try:
            exec(code, {"sprq": sprq, "Image": Image, "read": sprq.read_file, "write": write})
        except sprq.Error as error:
            return str(error)
        return ""

    def run_program(*words):
        result = subprocess.run(words, env=environment, capture_output=True, text=True)
        return result.stderr if result.returncode else ""

    def run_in_folder(interface, job, output="out"):
        folder = tmp_path / interface
        folder.mkdir()
        monkeypatch.chdir(folder)
        if interface == "python":
            error = run_python(job.python)
        elif interface == "lua":
            error = run_program("lua5.4", "-e", LUA + job.lua)
        else:
            error = run_program(build / "sprq", *job.command.split(), "-o", output)
        return error, {path.name: path.read_bytes() for path in folder.iterdir()}

    return run_in_folder


def rule_in_any_order(files):
    return files | {"out.d": sorted(files["out.d"].split())} if "out.d" in files else files


@pytest.mark.parametrize("name", JOBS)
def test_every_interface_writes_the_same_files(run, name):
    error, expected = run("command", JOBS[name])
    assert error == "" and expected
    for interface in "python", "lua":
        error, files = run(interface, JOBS[name])
        assert (interface, error) == (interface, "")
        assert rule_in_any_order(files) == rule_in_any_order(expected)


@pytest.mark.parametrize("interface", Job._fields)
def test_a_palette_is_not_replaced_by_the_output_of_its_name(run, tmp_path, interface):
    job = Job(
        "convert ../art.png -s md -p ../title.pal",
        "sprq.convert('../art.png', 'md', palette=sprq.load_palette('../title.pal'))"
        ".save('../title')",
        "sprq.convert({system = 'md', palette = sprq.palette_load('../title.pal')}, "
        "load('../art.png')):save {prefix = '../title'}",
    )
    assert "would replace the input" in run(interface, job, "../title")[0]
    assert [path.read_bytes() for path in tmp_path.glob("title.*")] == [JASC]


@pytest.mark.parametrize("interface", Job._fields)
def test_a_picture_does_not_replace_part_of_its_scene(run, data, tmp_path, interface):
    scene = shutil.copytree(data / "scenes/dmg/lcdc0", tmp_path / "g")
    before = (scene / "vram.bin").read_bytes()
    job = Job(
        "render ../g",
        "sprq.save_png('../g/vram.bin', sprq.Scene('../g').to_image())",
        "sprq.scene_load('../g') sprq.png_save('../g/vram.bin', sprq.image(8, 8))",
    )
    assert "would replace the input" in run(interface, job, "../g/vram.bin")[0]
    assert (scene / "vram.bin").read_bytes() == before


def test_a_program_saves_on_purpose_and_again_from_several_threads(run, tmp_path):
    def edit(number):
        picture, prefix = tmp_path / f"{number}.png", tmp_path / str(number)
        shutil.copy(tmp_path / "art.png", picture)
        for _ in range(20):
            sprq.save_png(picture, sprq.load_png(picture))
            sprq.convert(picture, "md").save(prefix)
            sprq.read_file(f"{prefix}.pal")
        return sprq.read_file(f"{prefix}.tiles")

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(edit, range(4)))) == 1


@pytest.mark.slow
def test_only_the_last_files_are_remembered(tmp_path):
    sprq.release_file()
    for number in range(sprq.FILE_MAX_RECORDED + 1):
        (path := tmp_path / f"{number}.pal").touch()
        sprq.protect_file(path)
    parts = [("pal", b"new")]
    sprq.write_output(parts, tmp_path / "0")
    with pytest.raises(sprq.ArgumentError, match="would replace the input"):
        sprq.write_output(parts, tmp_path / "1")
    with pytest.raises(sprq.LimitError, match="make rule"):
        sprq.write_output(parts, tmp_path / "a", dependencies=tmp_path / "a.d")
    sprq.release_file()

"""Every command that writes: on a full disk, in a read-only folder, killed, and on odd paths."""

import itertools
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from PIL import Image

sys.path += [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import mk64
import sonic_files

# Inputs are under "in", and outputs under "out".
COMMANDS = """
compress in/tiles.bin -f yaz0 -o out/a
convert in/art.png -s cgb -o out/a --json out/b --deps out/c
convert in/art.png in/clear.png -s md -o out/a
convert in/art.png -s cgb -f gbdk --compress gbdk --bank 1 -o out/b
convert in/art.png -s md --compress nemesis --compress-maps enigma -o out/a
convert in/map/map.tmx -s snes --reduce --pad -f c -o out/a
convert in/level.tmx -s md --plane a --collision a --objects b -f sgdk -o out/b
course build in/rom.z64 in/course -o out/a
course extract in/rom.z64 -c big_donut -o out
decompress in/tiles.mio0 -o out/a
dplc in/dplc.bin --from s2 -o out/a
mappings in/sonic/mappings.bin --from s2 -o out/a.asm
mod --tile-compile out
mod replay in/trace -o out/a
mod replay in/trace --tile-dump -o /dev/stdout
mod share in/functions.json --settings in/game.json --prefix a -o out
palette in/colours.hex -o out/a.gpl
render in/scene -o out/a
render in/map/map.tmx -o out/a
render in/art.gif -o out/a
revert in/art -s cgb -w 2 -o out/a
rom fix in/rom.z64 --chip 6102 -o out/a
rom patch in/rom.z64 --at 0x1071F0,0x1071F4 --float 1 --chip 6102 -o out/a
sheet in/art.png -s md --mappings s2 --dplc s2 -o out/a --json out/b
sheet in/art.gif -s gba -f tonc -o out/a --preview out/b.gif
sonic draw --from s2 --art in/bug.nem --mappings in/bug.asm -o out/a
sonic level in/zone/project/a.ini Act -o out/a
sprites in/sonic -o out/a --picture out/b
texture decode in/tiles.bin -f i8 -s 8x8 -o out/a
texture encode in/art.png -f ci4 -o out/a
texture encode in/art.png -f ci4 -o out/a --new-tlut out/b
tiles decode in/tiles.bin -f gb -o out/a
tiles encode in/art.png -f gb -o out/a
tiles patch in/tiles.bin in/art.png -f gb --offset 16 -o out/a
""".strip().splitlines()
every_command = pytest.mark.parametrize("line", COMMANDS)
NOBODY = 65534
LEVEL = b"""<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="art.png"/></tileset>
<layer name="a" width="2" height="1"><data encoding="csv">1,2</data></layer>
<objectgroup name="b"><object x="1" y="2"/></objectgroup></map>"""


def make_inputs(folder, sprq, data):
    folder.mkdir()
    picture = Image.frombytes("P", (16, 16), bytes(byte % 4 for byte in mk64.noise(256)))
    picture.putpalette([0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255])
    picture.save(folder / "art.png")
    picture.save(folder / "clear.png", transparency=0)
    picture.save(folder / "art.gif", save_all=True, append_images=[picture.rotate(90)])
    sonic_files.write_object(sprq, folder)
    sonic_files.write_level(sprq, folder / "zone", "S1", "Act")
    (folder / "zone/SonLVL INI Files").rename(folder / "zone/project")
    (folder / "zone/project/SonLVL.ini").rename(folder / "zone/project/a.ini")
    functions = [{"bank": 0, "addr": 0x9000, "text": "void func_9000_b0(void) {}\n"}]
    for name, content in {
        "tiles.bin": mk64.noise(256),
        "tiles.mio0": mk64.mio0(mk64.noise(256)),
        "rom.z64": mk64.make_rom(),
        "dplc.bin": b"\0\2\0\1\x30\x10",
        "trace": f"addr 0004\ndata {mk64.noise(80).hex()}\n".encode(),
        "level.tmx": LEVEL,
        "colours.hex": b"ff0000\n",
        "functions.json": json.dumps({"bank_count": 2, "functions": functions}).encode(),
        "game.json": b'{"game": {"deduplicate_functions": true}}',
    }.items():
        (folder / name).write_bytes(content)
    (folder / "pack").mkdir()
    (folder / "pack/manifest.json").write_text('{"overrides": [{"file": "é 地.bin"}]}', "utf-8")
    (folder / "pack/é 地.bin").write_bytes(b"!")
    shutil.copy(data.parents[1] / "data/courses/mario_raceway.json", folder / "profile")
    shutil.copytree(data / "scenes/dmg/lcdc0", folder / "scene")
    shutil.copytree(data / "sonic/s2_game", folder / "sonic")
    shutil.copytree(data / "tiled/odd_size", folder / "map")
    for line in (
        "convert art.png -s cgb -o art",
        "course extract rom.z64 -c big_donut -o course",
        "course extract rom.z64 -o raceway",
    ):
        subprocess.run([sprq, *line.split()], cwd=folder, capture_output=True, check=True)


@pytest.fixture(scope="module")
def home(build, root, data):
    """A folder that any user can reach, with the command, the inputs and trip_write.so."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        make_inputs(folder / "in", shutil.copy(build / "sprq", folder), data)
        compile_it = ["cc", "-shared", "-fPIC", root / "tests/support/trip_write.c"]
        subprocess.run([*compile_it, "-o", folder / "trip_write.so"], check=True)
        yield folder


class Job:
    """One command line, in a folder of its own."""

    def __init__(self, home, line, inputs="in", outputs="out"):
        self.home, self.folder = home, Path(tempfile.mkdtemp(dir=home))
        self.folder.chmod(0o755)
        self.out = self.folder / outputs
        self.out.mkdir()
        shutil.copytree(home / "in", self.folder / inputs, copy_function=os.link)
        shutil.copy(home / "in/art.png", self.out / "kept.png")
        (self.folder / "tiles").symlink_to(outputs)
        names = {"in": inputs, "out": outputs}
        parts = (word.partition("/") for word in line.split())
        self.words = [names.get(first, first) + slash + rest for first, slash, rest in parts]

    def run(self, **options):
        command = [self.home / "sprq", *self.words]
        return subprocess.run(command, cwd=self.folder, capture_output=True, check=False, **options)

    def trip(self, write, signal_number):
        trap = {"TRIP_AT": str(write), "TRIP_SIGNAL": str(int(signal_number))}
        return self.run(env=trap | {"LD_PRELOAD": str(self.home / "trip_write.so")})

    def files(self):
        paths = (path for path in self.out.rglob("*") if path.is_file())
        return {str(path.relative_to(self.out)): path.read_bytes() for path in paths}

    def age(self):
        """Runs it, and makes what it wrote out of date. Returns those files as they were new."""
        assert self.run().returncode == 0
        new = self.files()
        for name in new.keys() - {"kept.png"}:
            if "extract" in self.words or "--tile-dump" in self.words:  # these only add files
                (self.out / name).unlink()
            else:
                (self.out / name).write_bytes(b"old")
        return new


@every_command
def test_a_full_disk_at_each_write_changes_nothing(home, line):
    job = Job(home, line)
    new, old = job.age(), job.files()
    for write in itertools.count(1):
        result = job.trip(write, 0)
        if result.returncode == 0:
            break
        assert (result.returncode, job.files()) == (1, old)
        assert b"No space left" in result.stderr
    assert write > 1 and job.files() == new


def test_a_full_disk_leaves_all_the_files_of_a_sonic_object_as_they_were(home):
    files = "--from s2 --art out/bug.nem --mappings out/bug.asm"
    job = Job(home, f"sonic patch in/edited.png {files}")
    for name in "bug.nem", "bug.asm":
        shutil.copy(home / "in" / name, job.out)
    draw = f"sonic draw {files} -o in/edited.png"
    subprocess.run([home / "sprq", *draw.split()], cwd=job.folder, check=True)
    sheet = Image.open(job.folder / "in/edited.png")
    sheet.paste(1, (32 * 3, 0, 32 * 3 + 8, 8))  # a new frame, which takes a new tile
    sheet.save(job.folder / "in/edited.png")
    old = job.files()
    for write in 1, 2:
        result = job.trip(write, 0)
        assert (result.returncode, job.files()) == (1, old) and b"No space left" in result.stderr
    assert job.run().returncode == 0
    assert {name for name, new in job.files().items() if new != old[name]} == {"bug.nem", "bug.asm"}


@every_command
def test_a_kill_in_mid_write_leaves_whole_files(home, line):
    job = Job(home, line)
    new, old = job.age(), job.files()
    assert job.trip(len(new) - 1, signal.SIGKILL).returncode == -signal.SIGKILL
    assert {name: old for name, old in job.files().items() if not name.endswith(".tmp")} == old
    for draft in job.out.rglob("*.tmp"):
        draft.unlink()
    assert job.trip(1, signal.SIGTERM).returncode == -signal.SIGTERM
    assert job.files() == new


@every_command
def test_a_read_only_folder_or_a_size_limit_changes_nothing(home, line):
    job = Job(home, line)
    job.age()
    old = job.files()
    limited = job.run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1)))
    assert limited.returncode != 0 and job.files() == old
    job.out.chmod(0o555)
    result = job.run(user=NOBODY if os.geteuid() == 0 else None)
    job.out.chmod(0o755)
    assert (result.returncode, job.files()) == (1, old)
    assert b"Permission denied" in result.stderr


@every_command
def test_paths_may_have_spaces_and_any_letters(home, line):
    plain, odd = Job(home, line), Job(home, line, "mes données 地図", "Ünïcödé öut")
    assert plain.run().returncode == odd.run().returncode == 0
    expected, found = plain.files(), odd.files()
    if "--deps" in line:
        assert "mes\\ données\\ 地図/art.png".encode() in found.pop("c")
        del expected["c"], expected["b"], found["b"]  # the summary has the picture's path
    assert found == expected


@pytest.mark.parametrize(
    "line",
    [
        "bench in/scene --frames 1",
        "convert in/art.png -s cgb -p in/art.pal --palette-format native -o out/a",
        "convert in/art.png -s cgb --tileset in/art.tiles -o out/a",
        "course extract in/rom.z64 --profile in/profile -o out",
        "mod check in/pack",
        "mod replay in/trace --tiles in/pack -o out/a",
        "rom find in/rom.z64 --value 0x06009570",
        "rom info in/rom.z64",
        "rom streams in/rom.z64",
        "texture decode in/tiles.bin -f ci4 -s 8x8 --tlut in/tiles.bin -o out/a",
    ],
)
def test_so_may_the_paths_that_are_only_read(home, line):
    result = Job(home, line, "mes données 地図", "Ünïcödé öut").run(env={"LC_ALL": "C"})
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    "line",
    [
        "decompress in/rom.z64 --offset 0x700000 -o in/rom.z64",
        "mappings in/sonic/mappings.bin --from s2 --offset 0 -o in/sonic/mappings.bin",
        "mod replay in/trace -o in/trace",
        "palette in/art.png -o in/art.png",
        "course build in/rom.z64 in/raceway --profile in/profile -o in/profile",
        "render in/map/map.tmx -o in/map/a.png",
        "render in/scene/scene.json -o in/scene/scene.json",
        "render in/scene -o in/scene/vram.bin",
        "mod replay in/trace --tiles in/pack -o in/pack/manifest.json",
        "course build in/rom.z64 in/course -o in/course/model.bin",
        "sprites in/sonic -o in/sonic/mappings.bin",
        "revert in/art -s cgb -w 2 -o in/art.attr",
        "sprites in/tiles.bin --system nes --picture in/tiles.bin",
        "texture decode in/rom.z64 -f i8 -s 8x8 -o in/rom.z64",
        "texture encode in/art.png -f ci4 -o in/art.png",
        "texture encode in/art.png -f ci4 -o out/a --tlut ./out/a",
        "sprites in/sonic -o out/a --picture tiles/a",
        "convert in/art.png -s cgb -o out/a --json ./out/a.map",
    ],
)
def test_no_output_takes_the_place_of_an_input_or_another_output(home, line):
    job = Job(home, line)
    result = job.run()
    assert result.returncode == 2 and job.files().keys() == {"kept.png"}
    assert b"would replace the input" in result.stderr or b"would both be" in result.stderr


def test_output_to_a_redirected_stream_keeps_the_rest_of_it(home):
    job = Job(home, "convert in/art.png -s cgb -o out/a --json /dev/stdout")
    with (job.out / "log").open("w") as log:
        print("before", file=log, flush=True)
        subprocess.run([home / "sprq", *job.words], cwd=job.folder, stdout=log, check=True)
    text = (job.out / "log").read_text()
    assert text.startswith("before\n") and json.loads(text.removeprefix("before"))["tiles"] == 4


@pytest.mark.parametrize("line", [line for line in COMMANDS if line.endswith("-o out/a")])
def test_a_dash_is_standard_output(home, line):
    to_file, piped = Job(home, line), Job(home, line.replace("out/a", "-"))
    assert to_file.run().returncode == 0
    result, written = piped.run(), to_file.files()
    if written.keys() == {"kept.png", "a"}:
        assert (result.returncode, result.stdout) == (0, written["a"])
    elif "a.c" in written:
        assert (result.returncode, result.stdout) == (0, written["a.c"].replace(b" a_", b" art_"))
    else:
        assert (result.returncode, result.stdout) == (2, b"")
    assert not list(piped.folder.glob("-*"))


def test_assembly_goes_to_standard_output_from_standard_input(home):
    result = Job(home, "convert - -s gb --reduce -f rgbds -o -").run(
        input=(home / "in/art.png").read_bytes()
    )
    assert result.returncode == 0 and b"art_tiles::" in result.stdout
    assert b"video memory" in result.stderr and b"video memory" not in result.stdout


def test_a_link_to_nothing_and_the_longest_name_are_written(home):
    job = Job(home, "decompress in/tiles.mio0 -o out/link")
    (job.out / "link").symlink_to("n" * 255)
    assert job.run().returncode == 0
    assert (job.out / "link").is_symlink() and job.files()["n" * 255] == mk64.noise(256)

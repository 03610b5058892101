"""Each recipe of docs/toolchains.md, compiled with a stand-in library and run in an emulator."""

import io
import os
import re
import shutil
import subprocess
import time

import numpy as np
import pytest
from PIL import Image

from tests.support import libretro, recipes

FRAMES = 70
SOURCES = "main.c title.c hero.c"
# The script that makes the ROM, with the stand-ins in $LIB; the ROM; and the emulator.
BUILDS = {
    "gbdk": (
        f"""for source in {SOURCES}; do sdcc -msm83 -I"$LIB" -c $source; done
        sdcc -msm83 main.rel title.rel hero.rel -o game.ihx
        makebin -Z -yC game.ihx game.gbc""",
        "game.gbc",
        "gambatte",
    ),
    "neslib": (
        f"""cl65 -t none -O -I "$LIB" -c {SOURCES}
        ca65 "$LIB/nes.s" -o nes.o
        ld65 -C "$LIB/nes.cfg" nes.o main.o title.o hero.o none.lib -o game.nes""",
        "game.nes",
        "nestopia",
    ),
    "tonc": (
        f"""arm-none-eabi-gcc -O1 -Wall -Werror -nostdlib -ffreestanding -I"$LIB" "$LIB/gba.s" \\
            {SOURCES} -Wl,-Ttext=0x8000000,-Tbss=0x3000000 -o game.elf
        arm-none-eabi-objcopy -O binary -j .text -j .rodata game.elf game.gba""",
        "game.gba",
        "mgba",
    ),
    "sgdk": (
        f"""m68k-linux-gnu-gcc -m68000 -O1 -Wall -Werror -nostdlib -ffreestanding -I"$LIB" \\
            "$LIB/md.s" "$LIB/genesis.c" {SOURCES} -Wl,--build-id=none,-Ttext=0,-Tbss=0xFF0000
        m68k-linux-gnu-objcopy -O binary -j .text -j '.rodata*' --pad-to 0x20000 a.out game.md""",
        "game.md",
        "mednafen",
    ),
    "devkitsms": (
        f"""for source in {SOURCES}; do sdcc -mz80 -I"$LIB" -c $source; done
        sdasz80 -go sms.rel "$LIB/sms.s"
        sdcc -mz80 --no-std-crt0 --data-loc 0xC000 -Wl-b_BANK2=0x8000 -Wl-b_BANK3=0x18000 \\
            sms.rel main.rel title.rel hero.rel -o game.ihx
        objcopy -I ihex -O binary --pad-to 0x1C000 game.ihx linked
        (head -c 49152 linked; tail -c 16384 linked) > game.sms""",
        "game.sms",
        "mednafen",
    ),
}
CORE_OPTIONS = {
    "gambatte_gbc_color_correction": "disabled",
    "nestopia_overscan_v": "disabled",
    "nestopia_overscan_v_top": "0",
    "nestopia_overscan_v_bottom": "0",
    "nestopia_overscan_h": "disabled",
    "nestopia_blargg_ntsc_filter": "disabled",
}
SEARCH_PATH = f"{os.environ['PATH']}:/usr/games"


def run_mednafen(rom):
    """It has no way to stop by itself, so this watches the film that it records."""
    film = rom.with_suffix(".mov")
    command = ["mednafen", "-sound", "0", "-nothrottle", "1", "-video.driver", "softfb"]
    command += ["-md.correct_aspect", "0", "-qtrecord.vcodec", "png", "-qtrecord", film]
    command += ["-qtrecord.w_double_threshold", "0", "-qtrecord.h_double_threshold", "0", rom]
    env = {"PATH": SEARCH_PATH, "HOME": rom.parent, "SDL_VIDEODRIVER": "dummy"}
    files, deadline = [], time.monotonic() + 60
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as emulator:
        while len(files) < FRAMES and emulator.poll() is None and time.monotonic() < deadline:
            time.sleep(0.05)
            if film.exists():
                files = re.findall(rb"\x89PNG.*?IEND....", film.read_bytes(), re.DOTALL)
        emulator.kill()
    assert len(files) >= FRAMES
    return [np.array(Image.open(io.BytesIO(file)).convert("RGB")) for file in files[:FRAMES]]


def middle(picture, width, height):
    """Some emulators draw a border, or each line twice."""
    picture = picture[:: picture.shape[0] // height]
    top, left = (picture.shape[0] - height) // 2, (picture.shape[1] - width) // 2
    return picture[top : top + height, left : left + width]


@pytest.mark.parametrize("toolchain", BUILDS)
def test_a_recipe_shows_its_picture_and_animation(root, data, tmp_path, shell, toolchain):
    script, rom, emulator = BUILDS[toolchain]
    compiler = re.search(r"sdcc|cl65|\S+-gcc", script)[0]
    is_core = emulator != "mednafen"
    found = libretro.core_path(emulator).exists() or shutil.which(emulator, path=SEARCH_PATH)
    if not (found and shutil.which(compiler)):
        pytest.skip(f"{compiler} or {emulator} is not installed")
    shell(recipes.write_recipe(root, tmp_path, toolchain))
    shell(script, LIB=data / "toolchains")
    if is_core:
        pictures = libretro.run(emulator, tmp_path / rom, [""] * FRAMES, CORE_OPTIONS)
    else:
        pictures = run_mednafen(tmp_path / rom)
    size = recipes.SCREENS[toolchain]
    recipes.check_animation([middle(picture, *size) for picture in pictures[FRAMES // 2 :]], size)

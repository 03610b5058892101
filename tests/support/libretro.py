"""Runs a ROM on one of Debian's libretro cores, for tests that compare pictures with it."""

import ctypes
import multiprocessing
import sysconfig
import tempfile
from concurrent.futures import ProcessPoolExecutor
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int, c_int16, c_size_t, c_uint, c_void_p
from pathlib import Path

import numpy as np

CORES = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "", "libretro")
BUTTONS = ["b", "y", "select", "start", "up", "down", "left", "right", "a"]
CAN_DUPE, SYSTEM_FOLDER, PIXEL_FORMAT, VARIABLE, SAVE_FOLDER = 3, 9, 10, 15, 31
# For each pixel format: its word, and the shift and bits of red, green and blue.
FORMATS = [
    (np.uint16, [(10, 5), (5, 5), (0, 5)]),
    (np.uint32, [(16, 8), (8, 8), (0, 8)]),
    (np.uint16, [(11, 5), (5, 6), (0, 5)]),
]


def core_path(name):
    return CORES / f"{name}_libretro.so"


def run(name, rom, held, options):
    """Runs a frame for each item of `held`, which names the buttons that are down, as in "a left".

    Returns each frame as an array of RGB bytes, with short channels in the top bits.
    """
    # Cores keep global state, so each run has a process of its own.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(_run_here, name, Path(rom), list(held), options).result()


class _Game(ctypes.Structure):
    _fields_ = [("path", c_char_p), ("data", c_char_p), ("size", c_size_t), ("meta", c_char_p)]


class _Host:
    def __init__(self, folder, options):
        self.folder = folder.encode()
        self.options = {key.encode(): value.encode() for key, value in options.items()}
        self.format, self.picture, self.buttons = FORMATS[0], None, []

    def environment(self, command, data):
        strings = ctypes.cast(data, POINTER(c_char_p))
        if command == CAN_DUPE:
            ctypes.cast(data, POINTER(c_bool))[0] = True
        elif command in (SYSTEM_FOLDER, SAVE_FOLDER):
            strings[0] = self.folder
        elif command == PIXEL_FORMAT:
            self.format = FORMATS[ctypes.cast(data, POINTER(c_int))[0]]
        elif command == VARIABLE and strings[0] in self.options:
            strings[1] = self.options[strings[0]]
        else:
            return False
        return True

    def video(self, data, width, height, pitch):
        if data:
            word, channels = self.format
            rows = np.frombuffer(ctypes.string_at(data, height * pitch), word).reshape(height, -1)
            planes = [(rows[:, :width] >> shift << 8 - bits) for shift, bits in channels]
            self.picture = np.dstack([plane.astype(np.uint8) for plane in planes])

    def is_down(self, port, device, _index, button):
        return (port, device) == (0, 1) and button in self.buttons


def _run_here(name, rom, held, options):
    core = ctypes.CDLL(str(core_path(name)))
    with tempfile.TemporaryDirectory() as folder:
        host = _Host(folder, options)
        callbacks = {
            "environment": CFUNCTYPE(c_bool, c_uint, c_void_p)(host.environment),
            "video_refresh": CFUNCTYPE(None, c_void_p, c_uint, c_uint, c_size_t)(host.video),
            "input_state": CFUNCTYPE(c_int16, *[c_uint] * 4)(host.is_down),
            "input_poll": CFUNCTYPE(None)(lambda: None),
            "audio_sample": CFUNCTYPE(None, c_int16, c_int16)(lambda left, right: None),
            "audio_sample_batch": CFUNCTYPE(c_size_t, c_void_p, c_size_t)(lambda _, count: count),
        }
        for kind, callback in callbacks.items():
            getattr(core, f"retro_set_{kind}")(callback)
        core.retro_init()
        data = rom.read_bytes()
        core.retro_load_game.restype = c_bool
        if not core.retro_load_game(ctypes.byref(_Game(bytes(rom), data, len(data), None))):
            raise RuntimeError(f"{name} refused {rom}")
        # Some cores choose their pixel format only when they are asked for their geometry.
        core.retro_get_system_av_info(ctypes.create_string_buffer(64))
        core.retro_set_controller_port_device(0, 1)
        pictures = []
        for buttons in held:
            host.buttons = [BUTTONS.index(button) for button in buttons.split()]
            core.retro_run()
            pictures.append(host.picture)
        return pictures

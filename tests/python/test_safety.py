"""No argument crashes the interpreter, and nothing that C holds is freed under it."""

import gc
import os
import sys
import threading
import weakref
from pathlib import Path

import numpy as np
import pytest
import sprq


def make_nes(**changes):
    sizes = {"chr": 8192, "nametables": 2048, "palette": 32, "oam": 256}
    return sprq.Nes(**{name: bytearray(size) for name, size in sizes.items()} | changes)


def is_pinned(memory):
    try:
        memory.append(0)
    except BufferError:
        return True
    memory.pop()
    return False


def test_every_argument_of_every_call_may_be_spoilt(python):
    lines = python(Path(__file__).with_name("sweep.py")).stdout.splitlines()
    assert len(lines) > 50_000
    assert [line for line in lines if line.startswith("lacks SPRQ_KEEPS")] == []
    found = {"kept: MegaDrive vram", "kept: Mods chr", "kept: Nes.map_chr chr", "kept: Oam table"}
    assert found <= set(lines)
    assert len(lines[-1].split()) < len({line.split()[0] for line in lines}) / 10, lines[-1]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (
            lambda: sprq.compress(np.zeros(4), "mio0"),
            TypeError,
            "input must be bytes, or .* of uint8",
        ),
        (lambda: sprq.compress(np.zeros(8, np.uint8)[::2], "mio0"), ValueError, "contiguous"),
        (lambda: sprq.compress("text", "mio0"), TypeError, "must be bytes"),
        (lambda: sprq.compress(b"", "mio"), sprq.ArgumentError, 'did you mean "mio0"'),
        (lambda: sprq.compress(b"", 0), TypeError, "format must be a string"),
        (lambda: sprq.GameBoy(model="colour"), sprq.ArgumentError, "choose from dmg, cgb"),
        (lambda: sprq.decompress(b"MIO0" + b"\xff" * 12), sprq.Error, "."),
        (lambda: sprq.encode_tiles(np.full((1, 8, 8), 256), "gba8"), ValueError, "0 to 255"),
        (lambda: sprq.encode_tiles(np.full((1, 8, 8), 4), "nes"), sprq.DataError, "4"),
        (lambda: sprq.encode_tiles(np.zeros((16, 16), int), "nes"), ValueError, r"\(n, 8, 8\)"),
        (lambda: sprq.encode_tiles(np.zeros((1, 8, 8)), "nes"), TypeError, "float64"),
        (lambda: sprq.decode_tiles(bytes(17), "nes"), ValueError, "17"),
        (lambda: sprq.pack_sat([], bytes(256), "nes"), TypeError, "table must be writable"),
        (lambda: sprq.pack_sat([sprq.Piece()], bytearray(256), "nes"), TypeError, "be Sprite"),
        (
            lambda: sprq.pack_sat([(1 << 15,)], bytearray(256), "nes"),
            ValueError,
            r"sprites\[0\].x must be an integer from",
        ),
        (lambda: make_nes(oam=bytes(255)), sprq.ArgumentError, "oam"),
        (lambda: make_nes().draw(np.zeros((239, 256, 4), np.uint8)), sprq.ArgumentError, "239"),
        (lambda: make_nes().draw(make_nes().to_image()), TypeError, "writable"),
        (lambda: make_nes().draw(np.zeros((240, 256, 3), np.uint8)), TypeError, "writable"),
        (lambda: sprq.Stage(8, 8).set_time("1"), TypeError, "time must be an integer"),
        (lambda: sprq.Stage.set_time(sprq.Queue(), 1), TypeError, "must be Stage, not Queue"),
        (lambda: sprq.Scene("missing"), sprq.FileError, "missing"),
    ],
)
def test_a_bad_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_closed_handle_is_refused():
    with sprq.Queue() as queue:
        queue.push_priority("level", 0, 1)
    with pytest.raises(sprq.ArgumentError, match="the Queue is closed"):
        queue.clear()


def test_memory_is_pinned_while_it_is_kept_and_no_longer():
    palette, first, second = bytearray(32), bytearray(1024), bytearray(1024)
    nes = make_nes(palette=palette)
    nes.map_chr(3, first)
    nes.map_chr(4, second)
    assert is_pinned(palette) and is_pinned(first)
    nes.map_chr(3, second)
    assert not is_pinned(first)
    nes.close()
    assert not is_pinned(palette) and not is_pinned(second)


def test_what_is_lent_outlives_its_lender():
    table, palette = bytearray(256), bytearray(32)
    with make_nes(palette=palette) as nes, sprq.Oam("nes", table, console=nes) as oam:
        shadow = oam.shadow
    assert is_pinned(table) and is_pinned(palette)
    del shadow
    assert not is_pinned(table) and not is_pinned(palette)

    queue = sprq.Sonic("s1", b"\0\2\0").queue
    queue.push_priority("byte", 1, 9)
    assert list(queue.objects(1)) == [9]


def test_a_cycle_through_a_callback_is_collected():
    nes = make_nes()
    nes.filter_sprites(lambda *_, held=nes: False)
    gone = weakref.ref(nes)
    del nes
    gc.collect()
    assert gone() is None


def test_a_callback_may_close_or_change_its_stage_but_not_draw_it():
    stage, frame = sprq.Stage(8, 4), np.zeros((4, 8, 4), np.uint8)
    stage.draw_lines(frame, lambda line: stage.set_colours(0, [(line, 0, 0)]))
    assert list(frame[:, 0, 0]) == [0, 1, 2, 3]
    with pytest.raises(RuntimeError, match="in use"):
        stage.draw_lines(frame, lambda _: stage.draw(frame))
    stage.draw_lines(frame, lambda _: stage.close())
    assert list(frame[:, 0, 0]) == [3] * 4


def test_other_callbacks_cannot_reenter_and_their_exceptions_come_through():
    hooks = sprq.SaveHooks()
    hooks.add("mod", lambda: hooks.add("mod", bytes, bool), bool)
    with pytest.raises(RuntimeError, match="in use"):
        hooks.save()
    hooks.add("mod", lambda: 1 / 0, bool)
    with pytest.raises(ZeroDivisionError):
        hooks.save()


def test_a_long_call_releases_the_gil(tmp_path):
    """C waits on a pipe that only another Python thread writes to."""
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Timer(0.05, pipe.write_bytes, [b"through"])
    writer.start()
    assert sprq.read_file(pipe) == b"through"
    writer.join()


def test_another_thread_cannot_change_a_handle_that_is_drawing():
    nes, faults = make_nes(), []

    def meddle():
        try:
            nes.reset()
        except RuntimeError as fault:
            faults.append(fault)

    def hide(*_):
        thread = threading.Thread(target=meddle)
        thread.start()
        thread.join()

    nes.write(sprq.NesPort.PPUMASK, 0x1E)
    nes.filter_sprites(hide)
    nes.to_image()
    assert faults


def test_calls_leak_no_references_or_objects():
    def work():
        stage = sprq.Stage(8, 8)
        stage.push_sprites([sprq.StageSprite(0, blend="add")] * 20)
        stage.get_layer(stage.add_layer(tint=(1, 2, 3)))
        sprq.decode_texture(bytes(128), "i4", 16, 16)
        sprq.report_budget([sprq.Sprite(0, 9, 8, 8)] * 9, "nes")
        make_nes().filter_sprites(print)
        for bad in None, bytearray(3), "x":
            with pytest.raises((TypeError, sprq.Error)):
                make_nes(oam=bad)

    counts = []
    for _ in range(3):
        for _ in range(200):
            work()
        gc.collect()
        counts.append(sys.getallocatedblocks())
    assert counts[2] - counts[1] < 100

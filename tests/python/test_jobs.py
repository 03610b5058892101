"""Long jobs report progress and stop, results cross processes, and Pillow's errors become ours."""

import io
import pickle
import shutil
import signal
import subprocess
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import sprq
from PIL import Image

NOISE = np.random.default_rng(1).integers(0, 256, (64, 64, 3), np.uint8)
JOBS = {
    "compress": partial(sprq.compress, NOISE.tobytes() * 20, "yaz0", optimal=True),
    "convert": partial(sprq.convert, NOISE, "md", reduce=True),
    "cut_sheet": partial(sprq.cut_sheet, NOISE, "md", reduce=True, frame_width=32),
    "reduce": partial(sprq.reduce, NOISE, "md"),
}


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_progress_is_reported_and_may_cancel(job):
    heard = []
    job(progress=heard.append)
    assert heard and heard == sorted(heard) and heard[0] >= 0 and heard[-1] <= 1
    with pytest.raises(sprq.CancelledError):
        job(progress=lambda _: False)
    with pytest.raises(ZeroDivisionError):
        job(progress=lambda _: 1 / 0)


def test_ctrl_c_stops_a_call_that_has_no_progress_function():
    """Python would raise it after the call anyway, but not from the handler while C is running."""
    noise = np.random.default_rng(1).integers(0, 4, 1 << 23, np.uint8)
    ticks = []

    def interrupt(*_):
        ticks.append(None)
        if len(ticks) == 2:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
        with pytest.raises(KeyboardInterrupt):
            sprq.compress(noise, "yaz0", optimal=True)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@pytest.fixture
def walk(tmp_path):
    frames = [Image.new("RGB", (16, 16), colour) for colour in ("red", "blue", "lime")]
    frames[0].save(tmp_path / "walk.gif", save_all=True, append_images=frames[1:], duration=80)
    return tmp_path / "walk.gif"


def saved(result, folder):
    folder.mkdir()
    result.save(folder / "out", format="c")
    return {path.name: path.read_bytes() for path in folder.glob("out*")}


def test_art_and_sheets_come_back_from_a_process_pool(title, walk, tmp_path):
    pictures = [("a", title), ("b", title.rotate(180))]
    jobs = [
        partial(sprq.convert_pictures, pictures, "cgb"),
        partial(sprq.convert, title, "md", metatile_width=16, metatile_height=16),
        partial(sprq.cut_sheet, walk, "md", dplc=True),
    ]
    with ProcessPoolExecutor(1) as pool:
        results = [pool.submit(job).result() for job in jobs]
        with pytest.raises(sprq.ArgumentError, match="mdd"):
            pool.submit(sprq.convert, title, "mdd").result()
    for number, (job, result) in enumerate(zip(jobs, results, strict=True)):
        assert result.info == job().info
        assert saved(result, tmp_path / f"got{number}") == saved(job(), tmp_path / f"own{number}")


def test_a_pickle_that_is_cut_short_or_of_another_version_is_refused(walk):
    restore, (kind, version, snapshot) = sprq.cut_sheet(walk, "md").__reduce__()
    for size in range(0, len(snapshot), 7):
        with pytest.raises(sprq.DataError):
            restore(kind, version, snapshot[:size])
    with pytest.raises(sprq.DataError, match="another version"):
        restore(kind, "1.0.0", snapshot)


def test_other_results_pickle(walk):
    image = sprq.decode_texture(bytes(range(32)), "i4", 8, 8)
    assert np.array_equal(pickle.loads(pickle.dumps(image)).array, image.array)
    for record in sprq.describe_sat("md"), sprq.StageSprite(1, flip_x=True), sprq.System.MD:
        assert pickle.loads(pickle.dumps(record)) == record
    flipbook = pickle.loads(pickle.dumps(sprq.load_flipbook(walk)))
    assert flipbook.frames.duration.tolist() == [80] * 3
    assert sprq.cut_sheet(flipbook, "md").info.frames == 3


def test_every_frame_of_an_animation_is_cut_or_it_is_refused(walk):
    with Image.open(walk) as opened, Image.open(io.BytesIO(walk.read_bytes())) as nameless:
        assert [sprq.cut_sheet(form, "md").info.frames for form in (walk, opened)] == [3, 3]
        for call, picture in (sprq.convert, opened), (sprq.cut_sheet, nameless):
            with pytest.raises(sprq.DataError, match="several frames"):
                call(picture, "md")
    assert list(sprq.Stage(8, 8).load(walk).animations) == ["all"]


def test_pillows_errors_are_ours(title, tmp_path):
    title.save(tmp_path / "whole.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "whole.png").read_bytes()[:900])
    image = sprq.create_image(8, 8)
    with Image.open(tmp_path / "cut.png") as cut:
        for call, error in [
            (lambda: sprq.convert(cut, "md"), sprq.DataError),
            (lambda: sprq.tiles_from_image(cut, "md"), sprq.DataError),
            (lambda: sprq.convert(tmp_path / "absent.gif", "md"), sprq.FileError),
            (lambda: sprq.convert(title, "md", backdrop="no such colour"), sprq.ArgumentError),
            (lambda: image.save(tmp_path / "picture.what"), sprq.ArgumentError),
            (lambda: image.save(tmp_path / "absent/picture.png"), sprq.FileError),
        ]:
            with pytest.raises(error):
                call()


def test_the_module_runs_the_command(python, build):
    own = subprocess.run([build / "sprq", "convert", "--help"], capture_output=True, text=True)
    assert python("-m", "sprq", "convert", "--help").stdout == own.stdout
    assert "did you mean" in python("-m", "sprq", "convrt", status=2).stderr


def test_a_picture_is_not_saved_over_part_of_a_map(data, tmp_path):
    image = sprq.create_image(8, 8)
    image.save(tmp_path / "new.bmp")
    assert (tmp_path / "new.bmp").read_bytes().startswith(b"BM")
    level = sprq.TiledMap(shutil.copytree(data / "tiled/flips", tmp_path / "map") / "map.tmx")
    tileset = next(
        path for path in map(level.get_file, range(level.info.file_count)) if path.endswith(".png")
    )
    before = Path(tileset).read_bytes()
    with pytest.raises(sprq.ArgumentError):
        image.save(tileset)
    assert Path(tileset).read_bytes() == before


def test_an_animated_png_loses_no_frame_in_silence(walk, tmp_path):
    with Image.open(walk) as frames:
        frames.save(tmp_path / "walk.png", save_all=True)
    for call in sprq.convert, sprq.cut_sheet:
        with pytest.raises(sprq.Error, match="frame"):
            call(tmp_path / "walk.png", "md")


def test_saving_and_rendering_may_be_cancelled(title, data, tmp_path):
    with pytest.raises(sprq.CancelledError):
        sprq.convert(title, "gb").save(tmp_path / "a", compression="zx0", progress=lambda _: False)
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(sprq.CancelledError):
        sprq.TiledMap(data / "tiled/flips/map.tmx").render(progress=lambda _: False)


def test_a_map_of_several_bands_is_rendered_as_its_stage_draws_it(tmp_path):
    Image.fromarray(NOISE).save(tmp_path / "tiles.png")
    (tmp_path / "map.tmx").write_text(
        f"""<map orientation="orthogonal" width="1" height="61" tilewidth="9" tileheight="9">
        <tileset firstgid="1" tilewidth="9" tileheight="9" tilecount="49" columns="7">
        <image source="tiles.png"/></tileset><layer width="1" height="61"><data encoding="csv">
        {",".join(str(1 + row % 49) for row in range(61))}</data></layer></map>"""
    )
    level = sprq.TiledMap(tmp_path / "map.tmx")
    assert np.array_equal(level.render(), level.create_stage().to_image())

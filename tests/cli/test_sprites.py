import json
import shutil

import pytest
from PIL import Image


@pytest.fixture
def scene(data, tmp_path):
    return shutil.copytree(data / "sonic" / "s2_game", tmp_path / "scene")


def test_a_scene_gives_the_games_table(sprq, scene, tmp_path):
    for path in (scene, scene / "scene.json"):
        assert sprq("sprites", path, "-o", "sat.bin").stdout == ""
        assert (tmp_path / "sat.bin").read_bytes() == (scene / "sat.bin").read_bytes()


def test_the_report_names_the_objects_that_the_queue_dropped(sprq, data):
    folder = data / "sonic" / "s3_level_full"
    scene = json.loads((folder / "scene.json").read_text())
    dropped = set(range(len(scene["objects"]))).difference(*scene["expected"]["queue"])
    report = json.loads(sprq("sprites", folder, "--json").stdout)
    assert dropped
    assert report["lost_objects"] == [
        {"object": n, "reason": "level_full"} for n in sorted(dropped)
    ]


def test_the_report_traces_a_sprite_to_its_object(sprq, scene):
    (scene / "mappings.bin").write_bytes(bytes(8))
    piece = {"flags": 32, "x": 140, "y": 150, "width": 0, "height": 0, "art_tile": 0, "frame": 0}
    objects = [{**piece, "mappings": 0, "priority": int(n == 3)} for n in range(21)]
    text = {"system": "sonic", "game": "s2", "camera": [0, 0], "objects": objects}
    (scene / "scene.json").write_text(json.dumps(text))
    report = sprq("sprites", scene, "--report").stdout
    assert "object 3, 8x8 at (12, 22), lines 22-29: dropped, over 20 sprites a line" in report


def test_a_raw_table_is_reported_and_drawn(sprq, tmp_path):
    (tmp_path / "dump").write_bytes(bytes(16) + (bytes([9, 0, 0, 5]) * 9).ljust(256, b"\xff"))
    arguments = ["sprites", "dump", "--system", "nes", "--size-mode", 1, "--offset"]
    report = sprq(*arguments, 16, "--report", "--picture", "out.png").stdout
    assert "entry 8, 8x16 at (5, 10), lines 10-25: dropped, over 8 sprites a line" in report
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert "dump has 272 bytes" in sprq(*arguments, 17, "--report", status=1).stderr


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"frame": 200}, "object 1: offset"),
        ({"mappings": 1 << 30}, "object 1: offset 1073741824"),
        ({"priority": 0x100}, "object 1: priority $100"),
        ({"x": -1}, "object 1: x"),
        ({"widht": 1}, "width"),
        ({"children": [[1, 2]]}, "object 1: a child"),
    ],
)
def test_a_bad_object_is_named_and_nothing_is_written(sprq, scene, tmp_path, change, words):
    text = json.loads((scene / "scene.json").read_text())
    text["objects"][1].update(change)
    (scene / "scene.json").write_text(json.dumps(text))
    assert words in sprq("sprites", scene, "-o", "sat.bin", status=1).stderr
    assert not (tmp_path / "sat.bin").exists()


def test_truncated_mappings_give_the_offset(sprq, scene):
    (scene / "mappings.bin").write_bytes((scene / "mappings.bin").read_bytes()[:20])
    assert "offset" in sprq("sprites", scene, "-o", "sat.bin", status=1).stderr
    assert "offset" in sprq("mappings", scene / "mappings.bin", "--from", "s2", status=1).stderr


def test_mappings_convert_and_come_back(sprq, scene, tmp_path):
    macros = sprq("mappings", scene / "mappings.bin", "--from", "s2", "--to", "s3k").stdout
    sprq("mappings", scene / "mappings.bin", "--from", "s2", "--to", "s3k", "-o", "s3k.bin")
    sprq("mappings", "s3k.bin", "--from", "s3k", "-o", "s3k.asm")
    assert "spritePiece" in macros
    assert (tmp_path / "s3k.asm").read_text().count("spritePiece") == macros.count("spritePiece")
    sprq("mappings", "s3k.bin", "--from", "s3k", "--label", "1st", status=2)


def test_a_dplc_frame_lists_its_copies(sprq, data):
    sprq("dplc", data / "sonic/dplc_s1/dplc.bin", "--from", "s1", "--to", "s2", "-o", "s2.bin")
    assert sprq("dplc", "s2.bin", "--from", "s2", "--copies", 0).stdout.splitlines() == [
        "copy $20 bytes from art + $0 to VRAM + $0",
        "copy $200 bytes from art + $FE00 to VRAM + $20",
    ]
    assert "no frame 24" in sprq("dplc", "s2.bin", "--from", "s2", "--copies", 24, status=1).stderr


def test_the_report_is_the_default(sprq, scene):
    assert sprq("sprites", scene).stdout == sprq("sprites", scene, "--report").stdout != ""


def test_mappings_read_in_the_wrong_format_are_refused(sprq, tmp_path):
    (tmp_path / "map.bin").write_bytes(bytes.fromhex("0002 0001 f805 0000 0000 fff8"))
    assert sprq("mappings", "map.bin", "--from", "s2").stderr == ""
    assert "check --from" in sprq("mappings", "map.bin", "--from", "s1", status=1).stderr
    sprq("mappings", "map.bin", "--from", "s1", "--frames", 1)


def test_two_tables_before_one_body_need_a_number_of_frames(sprq, tmp_path):
    (tmp_path / "map.bin").write_bytes(bytes.fromhex("0004 0002 0000"))
    assert "--frames" in sprq("mappings", "map.bin", "--from", "s3k", status=1).stderr
    sprq("mappings", "map.bin", "--from", "s3k", "--frames", 1, "-o", "out")
    assert (tmp_path / "out").read_bytes() == bytes.fromhex("0002 0000")


@pytest.mark.parametrize(
    ("to", "expected"),
    [("s2", "0004 0006 0000 0001 3000"), ("s3k_object", "0004 0008 0000 0000 0000 0003")],
)
def test_an_empty_object_dplc_is_read_and_written_as_a_dummy_tile(sprq, tmp_path, to, expected):
    (tmp_path / "in").write_bytes(bytes.fromhex("0004 0006 FFFF 0000 0003"))
    sprq("dplc", "in", "--from", "s3k_object", "--to", to, "-o", "out")
    assert (tmp_path / "out").read_bytes() == bytes.fromhex(expected)


def test_a_sheet_with_a_blank_frame_has_object_dplcs(sprq, tmp_path):
    sheet = Image.new("RGBA", (16, 8))
    sheet.paste("red", (8, 0, 16, 8))
    sheet.save(tmp_path / "a.png")
    line = "sheet a.png -s md --frame 8x8 --mappings s3k --dplc s3k_object -o a"
    sprq(*line.split())
    assert (tmp_path / "a.dplc").read_bytes() == bytes.fromhex("0004 0008 0000 0000 0000 0000")

"""Inputs that once gave a wrong result without a word, or a message unfit to print."""

from PIL import Image


def test_damaged_transparency_is_not_dropped(sprq, tmp_path):
    path = tmp_path / "a.png"
    Image.new("P", (8, 8)).save(path, transparency=0)
    png = bytearray(path.read_bytes())
    png[png.index(b"tRNS") + 4] ^= 1
    path.write_bytes(png)
    assert "tRNS: CRC error" in sprq("convert", "a.png", "-s", "gb", "-o", "a", status=1).stderr


def test_the_end_of_a_trace_ends_its_last_transfer(sprq, tmp_path):
    (tmp_path / "trace").write_text("addr 0000\ndata " + "AB" * 64)
    sprq("mod", "replay", "trace", "--tile-dump", "-o", "chr")
    assert (tmp_path / "tiles" / "asset_0000_addr0000.png").exists()


def test_a_message_is_one_printable_line(sprq, tmp_path):
    (tmp_path / "scene.json").write_text('{"system": "é\\n\\u001b[2J\\u009b"}', encoding="utf-8")
    assert '"é??[2J??"' in sprq("render", ".", "-o", "a.png", status=1).stderr
    assert "caf?.png" in sprq("convert", "caf\udce9.png", "-s", "gb", "-o", "a", status=1).stderr

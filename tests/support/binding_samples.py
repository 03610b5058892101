"""A file of each kind that the bindings' calls read."""

import shutil
import sys
from pathlib import Path

from PIL import Image

sys.path.append(str(Path(__file__).parents[1] / "cli"))

import mk64

MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
 <properties><property name="gravity" type="float" value="9.5"/></properties>
 <tileset firstgid="1" name="blocks" tilewidth="8" tileheight="8" tilecount="2" columns="2">
  <image source="tiles.png" width="16" height="8"/>
 </tileset>
 <layer name="ground" width="2" height="1"><data encoding="csv">2,2147483649</data></layer>
 <objectgroup name="things">
  <object id="1" name="slope" x="1" y="2"><polygon points="0,0 4,0 4,4"/></object>
 </objectgroup>
</map>"""


def write_samples(folder):
    data = Path(__file__).parents[1] / "data"
    (folder / "rom.z64").write_bytes(mk64.make_rom())
    (folder / "map.tmx").write_text(MAP)
    (folder / "colours.hex").write_text("ff0000\n")
    (folder / "tiles.bin").write_bytes(bytes(range(256)) * 4)
    (folder / "functions.json").write_text('{"bank_count": 1, "functions": []}')
    (folder / "pack").mkdir()
    (folder / "pack" / "text_overrides.json").write_text("[]")
    tiles = Image.new("RGB", (16, 8), "red")
    tiles.paste("blue", (8, 0, 16, 8))
    tiles.save(folder / "tiles.png")
    shutil.copytree(min((data / "scenes" / "nes").iterdir()), folder / "scene")
    shutil.copytree(data / "sonic" / "s2_children", folder / "sonic")

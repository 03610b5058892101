"""The Sonic disassemblies from Lua."""

import numpy as np
from PIL import Image

from tests.support import sonic_files


def test_the_guide(lua, blocks, build, tmp_path):
    sonic_files.write_object(build / "sprq", tmp_path)
    front = sonic_files.write_level(build / "sprq", tmp_path, "S1")[0]
    (tmp_path / "guide.lua").write_text(blocks("sonic.md", "lua")[0])
    lua("guide.lua")
    assert ".jump:\tdc.w 1\n" in (tmp_path / "plain.asm").read_text()
    assert (np.array(Image.open(tmp_path / "level.png")) == front % 64).all()

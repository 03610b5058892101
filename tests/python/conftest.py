"""Puts the package that `make python` builds on the path, here and in child processes."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

PACKAGES = (
    Path(os.environ.get("SPRQ_BUILD", Path(__file__).parents[2] / "build")).resolve() / "python"
)
sys.path.insert(0, str(PACKAGES))


@pytest.fixture
def python(tmp_path):
    """Runs Python in tmp_path, and checks its exit status."""

    def run(*arguments, status=0):
        result = subprocess.run(
            [sys.executable, "-X", "dev", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(PACKAGES)},
            capture_output=True,
            text=True,
            errors="replace",
        )
        assert result.returncode == status, result.stdout[-2000:] + result.stderr[-4000:]
        return result

    return run


@pytest.fixture
def title():
    """A 160x144 picture of four colours that every console but the NES holds exactly."""
    chance = np.random.default_rng(7)
    tiles = chance.integers(0, 4, (40, 8, 8))
    indices = tiles[chance.integers(0, 40, (18, 20))].swapaxes(1, 2).reshape(144, 160)
    colours = np.array([(0, 0, 0), (255, 0, 0), (0, 255, 255), (255, 255, 255)], np.uint8)
    return Image.fromarray(colours[indices])

"""Fixtures for the tests that drive built programs."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("SPRQ_BUILD", ROOT / "build")).resolve()


@pytest.fixture(scope="session")
def data():
    return ROOT / "tests" / "data"


@pytest.fixture(scope="session")
def shared():
    """The folder of public samples; the test is skipped without it."""
    folder = Path(os.environ.get("SPRQ_SHARED", ROOT.parent / "shared"))
    if not folder.is_dir():
        pytest.skip("the public samples are not here")
    return folder


@pytest.fixture
def sprq(build, tmp_path):
    """Runs the command in tmp_path, and checks its exit status."""

    def run(*arguments, status=0):
        result = subprocess.run(
            [build / "sprq", *map(str, arguments)],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == status, result.stderr
        return result

    return run

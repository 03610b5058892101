"""Fixtures for the tests that drive built programs."""

import os
import re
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


@pytest.fixture
def blocks(root):
    def find(page, language):
        text = (root / "docs" / page).read_text()
        found = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
        assert found
        return found

    return find


@pytest.fixture
def shell(build, tmp_path):
    def run(script, **variables):
        env = os.environ | {"PATH": f"{build}:{os.environ['PATH']}"} | variables
        subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, check=True)

    return run


@pytest.fixture
def replay(shell, tmp_path):
    """Runs the lines of a transcript that start with "$ ", and expects the others as output."""

    def run(transcript):
        lines = transcript.splitlines()
        shell("exec > said 2>&1; " + ";".join(line[2:] for line in lines if line.startswith("$ ")))
        said = (tmp_path / "said").read_text().splitlines()
        assert said == [line for line in lines if not line.startswith("$ ")]

    return run


@pytest.fixture
def compile_c(root, build, tmp_path):
    def run(frame, snippet):
        (tmp_path / "program.c").write_text(frame.replace("SNIPPET", snippet))
        libraries = build / ".libs"
        flags = [f"-I{root / 'include'}", f"-I{build / 'include'}", "-Wall", "-Werror"]
        flags += [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lsprq-io", "-lsprq", "-lm"]
        subprocess.run(["cc", "program.c", "-o", "program", *flags], cwd=tmp_path, check=True)

    return run

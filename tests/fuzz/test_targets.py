"""Every target on its seeds: short of memory, and on two threads at once."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
every_target = pytest.mark.parametrize("target", sorted(c.stem for c in HERE.glob("targets/*.c")))


@pytest.fixture(scope="module")
def seeds(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("seeds")
    subprocess.run([sys.executable, HERE / "seeds.py", build / "sprq", folder], check=True)
    return folder


@pytest.fixture
def drive(build, seeds, tmp_path, target):
    def run(program, *options):
        inputs = sorted((seeds / target).iterdir())
        if target == "course" and (options or program == "test-threads"):  # each copies a whole ROM
            inputs = inputs[-2:-1]
        command = [build / program, target, *options, *inputs]
        places = {"TMPDIR": str(tmp_path), "SPRQ_FUZZ_COURSE": str(seeds / "course.base")}
        result = subprocess.run(
            command, env=os.environ | places, capture_output=True, text=True, check=False
        )
        assert result.returncode == 0, result.stdout + result.stderr

    return run


@every_target
def test_an_allocation_fails_in_each_chain_of_calls(drive):
    drive("test-starve")


@pytest.mark.slow
@every_target
def test_every_allocation_fails_in_turn(drive):
    drive("test-starve", "--all")


@every_target
def test_separate_threads_never_meet(drive):
    drive("test-threads")

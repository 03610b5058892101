import subprocess

import pytest


@pytest.fixture(scope="session")
def run():
    """Runs a program that must succeed, and returns what it printed."""

    def run(*words, **options):
        result = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
        assert result.returncode == 0, (result.stdout + result.stderr)[-4000:]
        return result.stdout

    return run


@pytest.fixture(scope="session")
def staged(run, build, tmp_path_factory):
    """The DESTDIR of a `make install`."""
    folder = tmp_path_factory.mktemp("staged")
    run("make", "-C", build, "install", f"DESTDIR={folder}")
    return folder


@pytest.fixture(scope="session")
def prefix(staged):
    return staged / "usr/local"

"""Each way of installing gives a package that works in a fresh environment, far from the source."""

import os
import shutil
import subprocess
import sys

import pytest

CHECK = """
import subprocess, sprq, sys
from PIL import Image
assert sprq.__file__.startswith(sys.prefix)
assert sprq.encode_tiles(sprq.decode_tiles(bytes(range(32)), "nes"), "nes") == bytes(range(32))
art = sprq.convert(Image.new("RGB", (8, 8), "red"), "cgb")
assert art.to_image().convert("RGB").getpixel((0, 0)) == (255, 0, 0)
try:
    art.save("art")
    print("saved", len(open("art.tiles", "rb").read()))
except sprq.UnsupportedError as error:
    print(error)
for command in [sys.prefix + "/bin/sprq"], [sys.executable, "-m", "sprq"]:
    command += ["compress", "-", "-f", "yaz0", "-o", "-"]
    ran = subprocess.run(command, input=b"a", capture_output=True)
    print("command:", ran.stdout[:4].decode(), ran.stderr.decode())
print(*{line.split()[-1] for line in open("/proc/self/maps") if "jansson" in line})
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a tool. Builds are unoptimised and share a cache, so the library is compiled once."""
    settings = {"CC": "ccache cc", "CFLAGS": "-O0", "PIP_NO_COMPILE": "0", "PYTHONPATH": ""}
    settings["CCACHE_DIR"] = str(tmp_path_factory.mktemp("ccache"))

    def run(*command, cwd, **more):
        environment = os.environ | settings | more
        result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run


def copy_source(root, folder):
    folder.mkdir(exist_ok=True)
    for name in "bindings", "build-aux", "data", "docs", "include", "lib", "mk", "tools":
        shutil.copytree(root / name, folder / name)
    for name in "LICENSE", "MANIFEST.in", "pyproject.toml", "setup.py":
        shutil.copy(root / name, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(root, run, tmp_path_factory):
    """pip builds it from the sdist alone, as it does to install that."""
    source = copy_source(root, tmp_path_factory.mktemp("source"))
    run(sys.executable, "-m", "build", "--sdist", cwd=source)
    sdist, folder = next(source.glob("dist/*.tar.gz")), tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", sdist, cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture
def install(run, tmp_path):
    """Installs into a new environment, removes the source, and gives what CHECK prints there."""

    def install(requirement, cwd=tmp_path, **settings):
        python = tmp_path / "venv/bin/python"
        run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
        pip = sys.executable, "-m", "pip", "--python", python, "install"
        run(*pip, requirement, cwd=cwd, **settings)
        shutil.rmtree(tmp_path / "source", ignore_errors=True)
        return run(python, "-I", "-W", "error", "-c", CHECK, cwd=tmp_path)

    return install


def test_a_checkout(install, root, tmp_path):
    said = install(".", cwd=copy_source(root, tmp_path / "source"))
    assert "saved 16" in said
    assert said.count("command: Yaz0") == 2
    assert next(tmp_path.glob("venv/lib/*/site-packages/sprq/py.typed"))


@pytest.mark.slow
def test_a_git_url_without_the_libraries_for_io(install, root, run, tmp_path):
    source = copy_source(root, tmp_path / "source")
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for command in ["init"], ["add", "."], [*author, "commit", "-m", "Source"]:
        run("git", *command, cwd=source)
    said = install(f"git+{source.as_uri()}", PKG_CONFIG_LIBDIR=str(tmp_path), PKG_CONFIG_PATH="")
    assert "sprq_art_save needs libsprq-io" in said
    assert said.count("the command needs libsprq-io") == 2
    assert "libpng-dev" in said


def test_the_sdist(install, wheel):
    assert "saved 16" in install(wheel)


def test_a_wheel_that_bundles_its_libraries(install, run, wheel, tmp_path):
    run(sys.executable, "-m", "auditwheel", "repair", wheel, cwd=tmp_path)
    said = install(next(tmp_path.glob("wheelhouse/*manylinux*.whl")))
    assert "saved 16" in said
    assert said.count("command: Yaz0") == 2
    assert "site-packages/sprq.libs/libjansson" in said

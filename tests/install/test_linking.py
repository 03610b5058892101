"""Other people's builds, against what `make install` puts in place."""

import os
import re
import subprocess

import pytest

PROGRAM = r"""
#include <sprq/io.h>
#include <stdio.h>

int main(int argc, char **argv) {
    sprq_scene *scene;
    if (argc != 2 || sprq_scene_load(argv[1], NULL, &scene, NULL))
        return 1;
    printf("%s %d\n", sprq_tier_name(SPRQ_TIER_AVX2), sprq_scene_size(scene).width);
    sprq_scene_destroy(scene);
}
"""
CORE_PROGRAM = "#include <sprq/sprq.h>\nint main(void) { return !sprq_version(); }\n"


@pytest.fixture
def use(run, data, prefix):
    """Runs a build of PROGRAM, and says whether it loads libsprq."""

    def use(program):
        environment = {"LD_LIBRARY_PATH": str(prefix / "lib")}
        assert run(program, data / "scenes/bench/md_game", env=environment) == "avx2 320\n"
        return "libsprq" in run("readelf", "--dynamic", program)

    return use


@pytest.fixture(scope="module")
def guide(root):
    return (root / "docs/installing.md").read_text()


@pytest.fixture
def compile_with(run, staged, prefix, tmp_path):
    def compile_with(command, text=PROGRAM):
        found = {
            "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
            "PKG_CONFIG_SYSROOT_DIR": str(staged),
        }
        (tmp_path / "game.c").write_text(text)
        run("sh", "-c", f"{command} -Wall -Wextra -Werror", cwd=tmp_path, env=os.environ | found)
        return tmp_path / "game"

    return compile_with


def test_the_guides_pkg_config_commands_link_a_program(guide, compile_with, use):
    shared, static = re.findall(r"^cc .*", guide, re.MULTILINE)
    assert use(compile_with(shared))
    assert use(compile_with(shared.replace("cc", "g++", 1)))
    assert not use(compile_with(static))


def test_the_core_needs_only_libc(compile_with, run, prefix):
    run(compile_with("cc -static game.c $(pkg-config --cflags --libs sprq) -o game", CORE_PROGRAM))
    needed = re.findall(r"NEEDED.*\[(\w+)", run("readelf", "--dynamic", prefix / "lib/libsprq.so"))
    assert needed == ["libc"]


@pytest.fixture
def cmake_command(guide, prefix, tmp_path):
    """Configures the guide's project, which then asks for the package again with a version."""

    def cmake_command(version):
        project = guide.rpartition("```cmake")[2].partition("```")[0]
        (tmp_path / "CMakeLists.txt").write_text(f"{project}find_package(sprq {version} REQUIRED)")
        (tmp_path / "game.c").write_text(PROGRAM)
        return "cmake", "-S", tmp_path, "-B", tmp_path / "out", f"-DCMAKE_PREFIX_PATH={prefix}"

    return cmake_command


@pytest.mark.parametrize("static", [False, True])
def test_cmake_finds_the_package(run, use, cmake_command, sprq, tmp_path, static):
    run(*cmake_command(sprq("--version").stdout.split()[1]), f"-Dsprq_USE_STATIC_LIBS={static}")
    run("cmake", "--build", tmp_path / "out")
    assert use(tmp_path / "out/game") != static


def test_cmake_refuses_another_major_version(cmake_command):
    result = subprocess.run(cmake_command("99"), capture_output=True, text=True)
    assert result.returncode != 0
    assert 'requested version "99"' in " ".join(result.stderr.split())


def test_the_single_header_is_installed(build, prefix):
    assert (prefix / "include/sprq.h").read_bytes() == (build / "sprq.h").read_bytes()


def test_each_header_stands_alone(run, prefix):
    headers = (prefix / "include").rglob("*.h")
    run("cc", "-std=c11", "-Wpedantic", "-Werror", "-fsyntax-only", f"-I{prefix}/include", *headers)

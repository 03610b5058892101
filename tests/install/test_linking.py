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


@pytest.fixture
def compile_with(run, staged, prefix, tmp_path):
    def compile_with(text, package, *, static=False, compiler="cc"):
        found = {
            "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
            "PKG_CONFIG_SYSROOT_DIR": str(staged),
        }
        asked = ["--cflags", "--libs", *["--static"] * static, package]
        flags = run("pkg-config", *asked, env=os.environ | found).split() + ["-static"] * static
        (tmp_path / "user.c").write_text(text)
        run(compiler, "-Wall", "-Wextra", "-Werror", "user.c", *flags, "-o", "user", cwd=tmp_path)
        return tmp_path / "user"

    return compile_with


@pytest.mark.parametrize(("compiler", "static"), [("cc", False), ("cc", True), ("g++", False)])
def test_pkg_config_links_a_program(compile_with, use, compiler, static):
    assert use(compile_with(PROGRAM, "sprq-io", static=static, compiler=compiler)) != static


def test_the_core_needs_only_libc(compile_with, run, prefix):
    run(compile_with(CORE_PROGRAM, "sprq", static=True))
    needed = re.findall(r"NEEDED.*\[(\w+)", run("readelf", "--dynamic", prefix / "lib/libsprq.so"))
    assert needed == ["libc"]


def cmake_project(folder, prefix, version, *options):
    (folder / "user.c").write_text(PROGRAM)
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.13)
        project(user C)
        find_package(sprq {version} REQUIRED COMPONENTS io)
        find_package(sprq)
        add_executable(user user.c)
        target_link_libraries(user sprq::io)
    """)
    return "cmake", "-S", folder, "-B", folder / "out", f"-DCMAKE_PREFIX_PATH={prefix}", *options


@pytest.mark.parametrize("static", [False, True])
def test_cmake_finds_the_package(run, use, prefix, tmp_path, static):
    version = run(prefix / "bin/sprq", "--version").split()[1]
    run(*cmake_project(tmp_path, prefix, version, f"-Dsprq_USE_STATIC_LIBS={static}"))
    run("cmake", "--build", tmp_path / "out")
    assert use(tmp_path / "out/user") != static


def test_cmake_refuses_another_major_version(prefix, tmp_path):
    result = subprocess.run(cmake_project(tmp_path, prefix, "99"), capture_output=True, text=True)
    assert result.returncode != 0
    assert 'requested version "99"' in " ".join(result.stderr.split())


def test_each_header_stands_alone(run, prefix):
    headers = (prefix / "include").rglob("*.h")
    run("cc", "-std=c11", "-Wpedantic", "-Werror", "-fsyntax-only", f"-I{prefix}/include", *headers)

"""The ways in without Autotools, as docs/installing.md gives them."""

import json
import os
import re
import shutil

import pytest

# It reaches the core, the libraries that libsprq-io needs, and the embedded course profiles.
PROGRAM = r"""
#include <sprq/io.h>
#include <stdio.h>

int main(int argc, char **argv) {
    sprq_scene *scene;
    sprq_blob built;
    if (argc != 2 || sprq_scene_load(argv[1], NULL, &scene, NULL) ||
        !sprq_course_build(SPRQ_LITERAL(sprq_bytes){"", 1}, NULL, ".", &built, NULL))
        return 1;
    printf("%s %d\n", sprq_version(), sprq_scene_size(scene).width);
    sprq_scene_destroy(scene);
}
"""
PLAIN_FILES = "CMakeLists.txt", "Makefile.am", "meson.build"
PLAIN_FOLDERS = "build-aux", "data", "include", "lib", "mk"


@pytest.fixture
def game(root, tmp_path):
    """A project that has libsprq, unconfigured, in subprojects/sprq."""
    library = tmp_path / "my game/subprojects/sprq"
    for name in PLAIN_FOLDERS:
        shutil.copytree(root / name, library / name, ignore=shutil.ignore_patterns("autotools"))
    for name in PLAIN_FILES:
        shutil.copy(root / name, library)
    (tmp_path / "my game/game.c").write_text(PROGRAM)
    return tmp_path / "my game"


@pytest.fixture
def tool(run, game, tmp_path):
    """Runs a program in the project, with a compiler that saves time by never optimising."""
    compiler = tmp_path / "cc"
    compiler.write_text('#!/bin/sh\nexec cc "$@" -O0 -g0 -Werror\n')
    compiler.chmod(0o755)

    def tool(*words, **variables):
        return run(*words, cwd=game, env=os.environ | {"CC": str(compiler)} | variables)

    return tool


@pytest.fixture
def check_game(run, sprq, data, game):
    def check_game():
        version = sprq("--version").stdout.split()[1]
        assert run(game / "out/game", data / "scenes/bench/md_game") == f"{version} 320\n"

    return check_game


def library_commands(game):
    commands = json.loads((game / "out/compile_commands.json").read_text())
    found = ((re.search(r"sprq/(lib/.*)", entry["file"]), entry["command"]) for entry in commands)
    return {match[1]: command for match, command in found if match}


def check_sources(root, game, with_io):
    commands = library_commands(game)
    present = {str(path.relative_to(root)) for path in root.glob("lib/**/*.c")}
    assert commands.keys() == {name for name in present if with_io or "lib/io/" not in name}
    assert all(" -O2" in command for command in commands.values())


CMAKE = "cmake", "-GNinja", "-Bout", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"


def test_cmake_fetches_both_libraries(root, blocks, game, tool, check_game):
    (game / "CMakeLists.txt").write_text(blocks("installing.md", "cmake")[0])
    tool(*CMAKE)
    check_sources(root, game, with_io=True)
    tool("ninja", "-Cout")
    check_game()


def test_a_cmake_subdirectory_gives_the_core_where_libraries_are_missing(root, game, tool):
    (game / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.19)
        project(game C)
        add_subdirectory(subprojects/sprq)
        if(TARGET sprq::io OR NOT TARGET sprq::sprq)
          message(FATAL_ERROR "wrong targets")
        endif()""")
    assert "Leaving out sprq::io" in tool(*CMAKE, PKG_CONFIG_LIBDIR="/nowhere")
    check_sources(root, game, with_io=False)


@pytest.fixture
def meson_project(blocks, game, tool):
    (game / "meson.build").write_text(blocks("installing.md", "meson")[0])
    tool("meson", "setup", "--fatal-meson-warnings", "out")


def test_meson_compiles_the_program_and_a_file_of_each_library(root, game, tool, meson_project):
    check_sources(root, game, with_io=True)
    sources = "game.c", "subprojects/sprq/lib/base/base.c", "subprojects/sprq/lib/io/file/write.c"
    tool("ninja", "-Cout", *(f"../{source}^" for source in sources))


@pytest.mark.slow
def test_meson_links_both_libraries(tool, meson_project, check_game):
    tool("ninja", "-Cout")
    check_game()


def test_meson_gives_the_core_where_libraries_are_missing(root, game, tool):
    (game / "meson.build").write_text("""project('game', 'c')
        dependency('sprq', fallback: 'sprq')
        assert(not dependency('sprq-io', required: false).found())""")
    tool("meson", "setup", "out", PKG_CONFIG_LIBDIR="/nowhere", CMAKE="/nowhere")
    check_sources(root, game, with_io=False)


def test_one_command_prints_the_single_header(build, tool):
    assert tool("subprojects/sprq/build-aux/single-header") == (build / "sprq.h").read_text()

"""`luarocks make` from a copy of the sources, with AddressSanitizer in the library and binding."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent


def output(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()


def install(root, folder, version, flags, **environment):
    """Returns the folders of the installed modules. The sources are gone by then."""
    sources, tree = folder / "the sources", folder / "tree"
    for name in "bindings", "build-aux", "data", "include", "lib", "mk":
        shutil.copytree(root / name, sources / name)
    shutil.copy(root / "sprq-scm-1.rockspec", sources)
    command = ["luarocks", f"--lua-version={version}", f"--tree={tree}", "make", f"CFLAGS={flags}"]
    output(*command, cwd=sources, env=os.environ | environment)
    shutil.rmtree(sources)
    return [tree / "share/lua" / version, tree / "lib/lua" / version]


@pytest.fixture(scope="module")
def sanitized(root, tmp_path_factory):
    return install(root, tmp_path_factory.mktemp("rock"), "5.4", "-O0 -fsanitize=address")


@pytest.mark.parametrize("program", ["values.lua", "lifetimes.lua", "sweep.lua"])
def test_no_stray_access_and_no_leak(sanitized, run_lua, program):
    runtime = output("gcc", "-print-file-name=libasan.so")
    run_lua(["lua5.4", HERE / program], sanitized, LD_PRELOAD=runtime)


def test_the_module_carries_the_library_and_exports_only_itself(sanitized):
    module = sanitized[1] / "sprq/core.so"
    assert "libsprq" not in output("ldd", module)
    assert " sprq_" not in output("nm", "--dynamic", module)


def check_without_io(run_lua, interpreter, folders):
    program = """local sprq = require("sprq")
        for _, entry in ipairs(require("api").functions) do assert(sprq[entry.name], entry.name) end
        print(sprq.lz_decompress(sprq.lz_compress({}, "core works")))
        print(select(2, pcall(sprq.png_load, "tiles.png")))"""
    core, io = run_lua([interpreter, "-e", program], folders).splitlines()
    assert core == "core works"
    assert "sprq.png_load" in io
    assert "libpng-dev" in io


def test_luajit_headers_and_no_io_libraries(root, build, run_lua, tmp_path):
    settings = {
        "top": root,
        "library": build / ".libs/libsprq.a",
        "LUA_INCDIR": output("pkg-config", "--variable=includedir", "luajit"),
        "PKG_CONFIG": "false",
        "CFLAGS": "-Wall -Wextra -Werror",
    }
    words = [f"{name}={value}" for name, value in settings.items()]
    output("make", "-f", root / "bindings/lua/module.mk", *words, cwd=tmp_path)
    check_without_io(run_lua, "luajit", [root / "bindings/lua", tmp_path])


@pytest.mark.parametrize("flags", [None, "-j1", ""])
def test_the_number_of_jobs_is_the_users_or_the_machines(root, tmp_path, flags):
    (tmp_path / "make").write_text('#!/bin/sh\necho "flags <$MAKEFLAGS> $*"; exit 1\n')
    (tmp_path / "make").chmod(0o755)
    shutil.copy(root / "sprq-scm-1.rockspec", tmp_path)
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    environment |= {} if flags is None else {"MAKEFLAGS": flags}
    command = ["luarocks", "--lua-version=5.4", f"--tree={tmp_path}/tree", "make"]
    said = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    expected = f"-j{len(os.sched_getaffinity(0))}" if flags is None else flags
    assert f"flags <{expected}> -s -C" in said.stdout


@pytest.mark.slow
def test_a_rock_for_lua_5_1_with_no_io_libraries(root, run_lua, tmp_path):
    folders = install(root, tmp_path, "5.1", "-O0", PKG_CONFIG_LIBDIR=str(tmp_path))
    check_without_io(run_lua, "lua5.1", folders)

"""The tarball, and the plain recipe in a checkout."""

import os
import shutil

import pytest


@pytest.fixture
def tracked(run, root):
    if not (root / ".git").exists():
        pytest.skip("this is not a checkout")
    return set(run("git", "ls-files", "-z", cwd=root).split("\0")[:-1])


def test_the_tarball_has_the_tracked_files_and_no_others(run, build, tracked, tmp_path):
    folder = tmp_path / "dist"
    run("make", "-C", build, "distdir", f"distdir={folder}")
    found = {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}
    ours = {name for name in found if not name.startswith(("build-aux/autotools", "build-aux/m4"))}
    assert not tracked - ours, f"list these in mk/: {sorted(tracked - ours)}"
    assert ours - tracked == {"Makefile.in", "aclocal.m4", "configure", "single-header/sprq.h"}
    assert (folder / "single-header/sprq.h").read_bytes() == (build / "sprq.h").read_bytes()


@pytest.mark.slow
def test_the_plain_recipe_leaves_a_checkout_clean(run, root, tracked, tmp_path):
    tree, prefix = tmp_path / "tree", tmp_path / "prefix"
    for name in tracked:
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(root / name, tree / name)
    recipe = f"""git init -q && git add -A -f && autoreconf -i && ./configure --prefix={prefix} &&
        make && make check && make install && make examples"""
    quicker = {"CFLAGS": "-O0", "MAKEFLAGS": f"-j{os.cpu_count()}"}
    run("sh", "-c", recipe, cwd=tree, env=os.environ | quicker)

    assert run("git", "ls-files", "--modified", "--others", "--exclude-standard", cwd=tree) == ""
    assert "scalar" in run(prefix / "bin/sprq", "tiers")
    assert (prefix / "share/man/man1/sprq.1").exists()
    run("make", "uninstall", cwd=tree)
    assert [path for path in prefix.rglob("*") if not path.is_dir()] == []


@pytest.mark.slow
def test_the_static_command_needs_no_shared_library(run, root, build, tmp_path):
    options = "--enable-static-command", "--disable-shared", "CFLAGS=-O0"
    run(root / "configure", *options, cwd=tmp_path)
    run("make", f"-j{os.cpu_count()}", cwd=tmp_path)

    assert "NEEDED" not in run("readelf", "--dynamic", tmp_path / "sprq")
    for name, command in ("static.png", tmp_path / "sprq"), ("shared.png", build / "sprq"):
        run(command, "render", root / "tests/data/scenes/bench/md_game", "-o", tmp_path / name)
    assert (tmp_path / "static.png").read_bytes() == (tmp_path / "shared.png").read_bytes()

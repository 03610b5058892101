"""Holds each #include to the order of the layers, and lets none run in a circle."""

import graphlib
import re
from pathlib import Path

import pytest

# A folder of lib/ may use those in earlier groups.
ORDER = (
    "base",
    "simd",
    "codec",
    "compress sprite",
    "raster",
    "compose paint",
    "console stage",
    "asset",
    "mod n64",
    "io",
)
RANK = {folder: rank for rank, group in enumerate(ORDER) for folder in group.split()}
# Linked into libsprq-io and the command as well as into the core.
LINKED_HELPERS = {"base/error.h", "base/memory.h", "base/names.h"}


def includes(path):
    return re.findall(r'^#\s*(?:include|define SPRQI_KERNELS) "(.+)"', path.read_text(), re.M)


def sources(folder):
    found = [path for path in folder.rglob("*") if path.suffix in (".c", ".h", ".inc")]
    assert found
    return found


def layer_of_header(root, name):
    """A public header belongs to the lowest folder that defines one of its functions."""
    functions = re.findall(r"^SPRQ_API[^(]*?(\w+)\(", (root / "include" / name).read_text(), re.M)
    defines = re.compile(rf"^\w.*\b({'|'.join(functions)})\(", re.M)
    for folder in RANK:
        if any(defines.search(path.read_text()) for path in (root / "lib" / folder).glob("**/*.c")):
            return folder
    return "base"  # a header of names, which macros define


def test_every_folder_has_a_place(root):
    assert {path.name for path in (root / "lib").glob("[!.]*/") if path.is_dir()} == RANK.keys()


@pytest.mark.parametrize("folder", RANK)
def test_a_folder_uses_only_earlier_ones(root, folder):
    for name in {name for path in sources(root / "lib" / folder) for name in includes(path)}:
        used = layer_of_header(root, name) if name.startswith("sprq/") else name.split("/")[0]
        assert used == folder or RANK[used] < RANK[folder], f"lib/{folder} includes {name}"


@pytest.mark.parametrize("folder", ["include", "lib", "tools"])
def test_no_includes_run_in_a_circle(root, folder):
    """A source file and the header of the same name count as one module."""
    uses = {}
    for path in sources(root / folder):
        module = path.relative_to(root / folder).with_suffix("")
        used = {Path(name).with_suffix("") for name in includes(path)}
        uses.setdefault(module, set()).update(used - {module})
    graphlib.TopologicalSorter(uses).prepare()  # raises an error that lists the circle


def test_public_headers_include_only_public_ones(root):
    for path in sources(root / "include"):
        for name in includes(path):
            assert name.startswith("sprq/"), path
            assert "sprq/io" in path.as_posix() or not name.startswith("sprq/io"), path


@pytest.mark.parametrize("folder", ["lib/io", "tools"])
def test_outside_the_core_none_of_its_private_functions_is_called(root, folder):
    headers = {*root.glob("lib/*/*.h"), *root.glob("lib/asset/*/*.h")} - {
        root / "lib" / name for name in LINKED_HELPERS
    }
    declarations = "".join(path.read_text() for path in headers)
    private = set(re.findall(r"^SPRQI_PRIVATE[^(;]*?(\w+)\(", declarations, re.M))
    assert "sprqi_tier_resolve" in private
    for path in sources(root / folder):
        assert not private & set(re.findall(r"(\w+)\(", path.read_text())), path


def test_intrinsics_are_only_in_the_vector_layer(root):
    x86 = r"_mm\d*_\w+|__m(\d+|mask)\w*|immintrin"
    neon = r"v[a-z]\w*_[us](8|16|32|64)|u?int\d+x\w+_t|arm_neon"
    intrinsic = re.compile(rf"\b({x86}|{neon}|simde_\w+|VEC_NATIVE|X86|X86_SI)\b")
    paths = (path for folder in ("include", "lib", "tools") for path in sources(root / folder))
    users = {path for path in paths if intrinsic.search(path.read_text())}
    assert {path.parent for path in users} == {root / "lib/simd"}, users
    assert {"x86.inc", "neon.inc"} <= {path.name for path in users}


@pytest.mark.parametrize("folder", ["lib/raster", "lib/compose"])
def test_the_compositor_names_no_console(root, folder):
    consoles = {"md", "nes", "snes", "gb", "dmg", "cgb", "gba", "sms", "gg", "pce", "jcap"}
    for path in sources(root / folder):
        assert not consoles & set(re.findall("[a-z]+", path.read_text().lower())), path

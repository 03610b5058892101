import re
import struct
import subprocess
from xml.etree import ElementTree

import pytest

LIBRARIES = {"libsprq": "sprq", "libsprq-io": "sprq/io"}
each_library = pytest.mark.parametrize("name", LIBRARIES)
each_record = pytest.mark.parametrize("name", [*LIBRARIES, "headers"])


@each_library
def test_headers_map_and_exports_agree(run, root, prefix, name):
    headers = "".join(path.read_text() for path in prefix.glob(f"include/{LIBRARIES[name]}/*.h"))
    declared = set(re.findall(r"^SPRQ_API[^(]*?(\w+)\(", headers, re.MULTILINE))
    mapped = set(re.findall(r"(sprq_\w+);", (root / f"build-aux/abi/{name}.map").read_text()))
    assert mapped == declared, "./run generate updates the map"

    symbols = run("nm", "--dynamic", "--defined-only", prefix / f"lib/{name}.so")
    exported = dict(re.findall(r" [^A] (\w+)(?:@@(\S+))?", symbols))
    assert exported.keys() == declared
    assert all(version.startswith("SPRQ_") for version in exported.values())


def test_calls_within_the_library_skip_the_plt(run, prefix):
    relocations = run("readelf", "--relocs", "--wide", prefix / "lib/libsprq.so")
    assert "calloc" in relocations
    assert "sprq_" not in relocations


@pytest.fixture(scope="module")
def present_abi(run, build, tmp_path_factory):
    if struct.calcsize("P") != 8:
        pytest.skip("the record is of 64-bit machines")
    folder = tmp_path_factory.mktemp("abi")
    run("make", "-C", build, "record-abi", f"ABI_DIR={folder}")
    return folder


def breaks(old, new):
    command = ["abidiff", "--no-added-syms", "--leaf-changes-only", old, new]
    result = subprocess.run(command, capture_output=True, text=True)
    return result.stdout + result.stderr if result.returncode else ""


@each_record
def test_the_record_holds_only_public_types(root, present_abi, name):
    headers = "".join(path.read_text() for path in root.glob("include/sprq/**/*.h"))
    record = ElementTree.parse(present_abi / f"{name}.abi")
    types = record.findall(".//class-decl[data-member]") + record.findall(".//union-decl")
    laid_out = {found.get("name") for found in types}
    assert "sprq_error" in laid_out
    assert laid_out <= set(re.findall(r"typedef struct (\w+) \{", headers))


@each_record
def test_the_recorded_abi_holds(root, present_abi, name):
    report = breaks(root / f"build-aux/abi/{name}.abi", present_abi / f"{name}.abi")
    assert not report, f"{report}\nIf this is meant, ./run record-abi"


@pytest.mark.parametrize(
    ("name", "element", "named", "attribute", "was"),
    [
        ("libsprq", "elf-symbol", "sprq_queue_clear", "version", "SPRQ_0.1"),
        ("libsprq", "enumerator", "SPRQ_TIER_AVX2", "value", "9"),
        ("libsprq", "class-decl", "sprq_size", "size-in-bits", "96"),
        ("headers", "enumerator", "SPRQ_SONIC_MULTI", "value", "256"),
        ("headers", "enumerator", "SPRQ_MD_VRAM_SIZE_value", "value", "1"),
        ("headers", "enumerator", "queue_handles_offset", "value", "8"),
    ],
)
def test_a_break_would_be_noticed(present_abi, tmp_path, name, element, named, attribute, was):
    present, old = present_abi / f"{name}.abi", tmp_path / "old.abi"
    record = ElementTree.parse(present)
    for found in record.iter():
        found.attrib.pop("hash", None)  # libabigail 2.6 would trust it, and not look further
    record.write(old)
    assert not breaks(old, present)

    for found in record.iterfind(f".//{element}[@name='{named}']"):
        found.set(attribute, was)
    record.write(old)
    assert named in breaks(old, present)


def ending_in_padding(source, target, *folders):
    """The structs that start with struct_size and end in padding."""
    command = ["clang", f"--target={target}", "-ffreestanding", "-fsyntax-only", "-Wpadded"]
    command += ["-Xclang", "-fdump-record-layouts-complete", *(f"-I{path}" for path in folders)]
    result = subprocess.run([*command, "-xc", "-"], input=source, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    sized = re.findall(r"struct (\w+)\n.*\| +size_t struct_size\n", result.stdout)
    return set(sized) & set(re.findall(r"padding size of 'struct (\w+)'", result.stderr))


@pytest.mark.parametrize("target", ["x86_64-linux", "i386-linux", "armv7-linux-gnueabihf"])
def test_no_sized_struct_ends_in_padding(root, build, target):
    """A field added there would leave struct_size alone, and be read from old callers' padding."""
    source = '#include "sprq/io.h"\nstruct known_bad { size_t struct_size; bool flag; };'
    found = ending_in_padding(source, target, root / "include", build / "include")
    found.remove("known_bad")
    assert not found, f"end these with `size_t end_padding;`: {', '.join(sorted(found))}"

import re
import struct
import subprocess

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
    record = (present_abi / f"{name}.abi").read_text()
    laid_out = set(re.findall(r"<(?:class|union)-decl name='(\w+)' size-in-bits", record))
    assert "sprq_error" in laid_out
    assert laid_out <= set(re.findall(r"typedef struct (\w+) \{", headers))


@each_record
def test_the_recorded_abi_holds(root, present_abi, name):
    report = breaks(root / f"build-aux/abi/{name}.abi", present_abi / f"{name}.abi")
    assert not report, f"{report}\nIf this is meant, ./run record-abi"


@pytest.mark.parametrize(
    ("name", "was", "now", "named"),
    [
        ("libsprq", "sprq_queue_clear", "sprq_queue_wipe", "sprq_queue_wipe"),
        ("libsprq", "AVX2' value='3'", "AVX2' value='9'", "SPRQ_TIER_AVX2"),
        ("libsprq", "size' size-in-bits='64'", "size' size-in-bits='96'", "sprq_size"),
        ("headers", "MULTI' value='64'", "MULTI' value='256'", "SPRQ_SONIC_MULTI"),
        ("headers", "_value' value='65536'", "_value' value='1'", "SPRQ_MD_VRAM_SIZE"),
    ],
)
def test_a_break_would_be_noticed(present_abi, tmp_path, name, was, now, named):
    present = present_abi / f"{name}.abi"
    (tmp_path / "old.abi").write_text(present.read_text().replace(was, now))
    assert named in breaks(tmp_path / "old.abi", present)

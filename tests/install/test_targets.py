"""The single header compiles for systems that cannot run here."""

import importlib.resources
import os

import pytest

ZIG = importlib.resources.files("ziglang")
STRICT = "-Wall", "-Wextra", "-Wpedantic", "-Werror"
CPP = "-xc++", "-std=c++17"
each_level = pytest.mark.parametrize("level", ["-O0", pytest.param("-O2", marks=pytest.mark.slow)])


@pytest.fixture
def compile_header(run, build, tmp_path):
    def compile_header(*command):
        made = tmp_path / "sprq.o"
        environment = os.environ | {"ZIG_GLOBAL_CACHE_DIR": str(tmp_path)}
        run(
            *command,
            *STRICT,
            "-c",
            build / "single-header.c",
            "-o",
            made,
            cwd=tmp_path,
            env=environment,
        )
        return made.read_bytes()

    return compile_header


@each_level
@pytest.mark.parametrize(("processor", "tier"), [("x86_64", b"_avx512"), ("aarch64", b"_neon")])
def test_macos(compile_header, processor, tier, level):
    made = compile_header(
        ZIG / "zig", "cc", "-target", f"{processor}-macos", "-fno-sanitize=all", level
    )
    assert made.startswith(b"\xcf\xfa\xed\xfe")  # Mach-O
    assert tier in made


@each_level
@pytest.mark.parametrize(
    ("compiler", "processor", "tier"),
    [
        (("clang", "-std=c11"), "x86_64", b"_avx512"),
        ((ZIG / "zig", "clang", "-resource-dir", ZIG / "lib", *CPP), "x86_64", b"_avx512"),
        ((ZIG / "zig", "clang", "-resource-dir", ZIG / "lib", "-std=c11"), "aarch64", b"_neon"),
    ],
    ids=["the system's clang", "a new clang, C++", "a new clang, Arm"],
)
def test_clangs_msvc_target(compile_header, compiler, processor, tier, level):
    # Microsoft's libc headers cannot be had here, so musl's stand in, with the target's own size_t.
    libc = ["-nostdlibinc", "-ffreestanding", "-include", "stddef.h"]
    libc += ["-D__DEFINED_size_t", "-D__DEFINED_wchar_t"]
    for folder in "x86_64-linux-musl", "generic-musl":
        libc += ["-idirafter", ZIG / "lib/libc/include" / folder]
    made = compile_header(*compiler, f"--target={processor}-pc-windows-msvc", *libc, level)
    assert made[:2] in (b"\x64\x86", b"\x64\xaa")  # COFF
    assert tier in made

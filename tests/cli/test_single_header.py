import subprocess

import pytest


@pytest.mark.parametrize(
    "compiler",
    [
        "gcc -std=c11",
        "clang -std=c11 -DSPRQ_STATIC",
        "g++ -std=c++17 -x c++ -DSPRQ_STATIC",
        "clang++ -std=c++17 -x c++",
    ],
)
def test_it_compiles_without_a_warning(compiler, build, tmp_path):
    source = tmp_path / "user.c"
    source.write_text('#define SPRQ_IMPLEMENTATION\n#include "sprq.h"\n#include "sprq.h"\n')
    flags = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", f"-I{build}"]
    result = subprocess.run([*compiler.split(), *flags, source], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[:4000]

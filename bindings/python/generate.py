"""Generates what the Python package is built from: generate.py C_FOLDER PACKAGE_FOLDER.

bindings/ must be on the module path.
"""

import subprocess
import sys
from pathlib import Path

import describe
import headers
import layer


def generate(c_folder: Path, package: Path) -> None:
    """Writes core.c, io.c and the headers that they need, and the package's _api.py."""
    describe.write(c_folder)
    folders = [
        f"-I{path}" for path in (headers.ROOT / "include", headers.ROOT / "bindings", c_folder)
    ]
    for part in ("core", "io"):
        options = ["-python", "-Werror", "-module", "swig", f"-DSPRQB_{part.upper()}", *folders]
        paths = ["-o", c_folder / f"{part}.c", headers.ROOT / "bindings" / "sprq.i"]
        subprocess.run(["swig", *options, *map(str, paths)], check=True)
        with (c_folder / f"{part}.c").open("a") as wrapper:
            wrapper.write(f'#define SPRQB_INIT PyInit__{part}\n#define SPRQB_NAME "sprq._{part}"\n')
            wrapper.write('#include "python/module.h"\n')
    package.mkdir(parents=True, exist_ok=True)
    text = "\n".join(layer.module_text(headers.read()))
    (package / "_api.py").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    generate(Path(sys.argv[1]), Path(sys.argv[2]))

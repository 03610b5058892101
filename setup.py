"""Builds the Python package: sprq._core always, and sprq._io if pkg-config finds its libraries."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path[:0] = ["bindings", "bindings/python"]

from generate import generate  # noqa: E402

IO_PACKAGES = Path("build-aux/io-packages.txt").read_text(encoding="ascii").split()
# With SPRQ_API empty the library is not exported, so it cannot meet another copy of itself.
MACROS = [("SPRQ_API", ""), ("_XOPEN_SOURCE", "700"), ("_DEFAULT_SOURCE", "1")]
FLAGS = ["/std:c11"] if os.name == "nt" else ["-std=c11", "-fvisibility=hidden", "-g0"]


def sources(pattern: str) -> list[Path]:
    """Gives the C files that mk/ lists whose paths match."""
    words = " ".join(path.read_text(encoding="utf-8") for path in Path("mk").glob("*.mk")).split()
    return sorted({Path(word) for word in words if re.fullmatch(pattern + r"\S+\.c", word)})


def io_flags(kind: str) -> list[str] | None:
    """Asks pkg-config for --cflags or --libs, and gives None if it or a library is missing."""
    if not (program := shutil.which(os.environ.get("PKG_CONFIG", "pkg-config"))):
        return None
    answer = subprocess.run([program, kind, *IO_PACKAGES], capture_output=True, text=True)
    return shlex.split(answer.stdout) if answer.returncode == 0 else None


class Build(build_ext):
    """Generates the wrappers, and compiles the core once for both extensions."""

    def build_extensions(self) -> None:
        made = Path(self.build_temp, "wrappers")
        core, *io = self.extensions
        generate(made, Path(self.get_ext_fullpath(core.name)).parent)
        library = self.compile(sources("lib/(?!io/)"), [])
        core.extra_objects = library + self.compile([made / "core.c"], [f"-I{made}"])
        if io:
            profiles = subprocess.check_output(["sh", "build-aux/embed-profiles.sh"])
            (made / "profiles.c").write_bytes(profiles)
            files = [made / "io.c", made / "profiles.c", *sources("lib/io/")]
            flags = ["-DSPRQB_IO", f"-I{made}", *(io_flags("--cflags") or [])]
            io[0].extra_objects = library + self.compile(files, flags)
        self.force = True
        super().build_extensions()

    def compile(self, sources: list[Path], flags: list[str]) -> list[str]:
        def compile_one(source: Path) -> str:
            [made] = self.compiler.compile(
                [str(source)],
                self.build_temp,
                list(MACROS),
                ["include", "lib", "bindings"],
                extra_postargs=FLAGS + flags,
            )
            return str(made)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(compile_one, sources))

    def copy_extensions_to_source(self) -> None:
        """For an editable install."""
        super().copy_extensions_to_source()
        shutil.copy(Path(self.build_lib, "sprq", "_api.py"), "bindings/python/sprq")


extensions = [Extension("sprq._core", [])]
if (libraries := io_flags("--libs")) is not None:
    # On macOS and under conda, iconv is a library of its own.
    if sys.platform == "darwin" or any(Path(sys.base_prefix, "lib").glob("libiconv.*")):
        libraries.append("-liconv")
    extensions.append(Extension("sprq._io", [], extra_link_args=[*libraries, "-lgif", "-lm"]))

base = Path("include/sprq/base.h").read_text(encoding="utf-8")
setup(
    version=re.findall(r'#define SPRQ_VERSION "(.*)"', base)[0],
    ext_modules=extensions,
    cmdclass={"build_ext": Build},
    options={"build": {"build_base": "build/pip"}},
)

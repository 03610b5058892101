"""Builds the Python package. Without libsprq-io's libraries it has no command and no files."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Command, Extension, setup
from setuptools.command.build_ext import build_ext

sys.path[:0] = ["bindings", "bindings/python"]

from layer import generate  # noqa: E402

# With SPRQ_API empty the library is not exported, so it cannot meet another copy of itself.
MACROS = [("SPRQ_API", ""), ("_XOPEN_SOURCE", "700"), ("_DEFAULT_SOURCE", "1")]
FLAGS = ["/std:c11"] if os.name == "nt" else ["-std=c11", "-fvisibility=hidden", "-g0"]
COMMAND = Path("build/pip/sprq")


def sources(pattern: str) -> list[Path]:
    """Gives the C files that mk/ lists whose paths match."""
    words = " ".join(path.read_text(encoding="utf-8") for path in Path("mk").glob("*.mk")).split()
    return sorted({Path(word) for word in words if re.fullmatch(pattern + r"\S+\.c", word)})


def io_flags(kind: str) -> list[str]:
    """Gives the --cflags or --libs of libsprq-io, or nothing if any of its libraries is missing."""
    flags = f"{sysconfig.get_config_var('CFLAGS') or ''} {os.environ.get('CFLAGS', '')}"
    command = ["sh", "build-aux/io-flags.sh", kind]
    asked = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"CFLAGS": flags}
    )
    return shlex.split(asked.stdout)


IO_LIBRARIES = io_flags("--libs") if shutil.which("sh") else []


class Build(build_ext):
    """Generates the wrappers, and compiles the library once for the extension and the command."""

    def build_extensions(self) -> None:
        made, [core] = Path(self.build_temp, "wrappers"), self.extensions
        package = Path(self.get_ext_fullpath(core.name)).parent
        generate(made, package, bool(IO_LIBRARIES))
        files, tools, flags = sources("lib/(?!io/)"), [], [f"-I{made}"]
        if IO_LIBRARIES:
            profiles = subprocess.check_output(["sh", "build-aux/embed-profiles.sh"])
            (made / "profiles.c").write_bytes(profiles)
            files += [made / "profiles.c", *sources("lib/io/")]
            tools, flags = sources("tools/"), flags + io_flags("--cflags")
        module, *objects = self.compile([Path("bindings/python/module.c"), *files, *tools], flags)
        core.extra_objects, self.force = [module, *objects[: len(files)]], True
        super().build_extensions()
        if tools:
            linking = [
                *shlex.split(
                    f"{sysconfig.get_config_var('LDFLAGS')} {os.environ.get('LDFLAGS', '')}"
                ),
                *IO_LIBRARIES,
            ]
            self.compiler.link_executable(objects, str(COMMAND), extra_postargs=linking)
            shutil.copy(COMMAND, package)

    def compile(self, files: list[Path], flags: list[str]) -> list[str]:
        def compile_one(source: Path) -> str:
            folders = ["include", "lib", "bindings", "tools"]
            [made] = self.compiler.compile(
                [str(source)], self.build_temp, list(MACROS), folders, extra_postargs=FLAGS + flags
            )
            return str(made)

        jobs = re.findall(r"-j(\d+)", os.environ.get("MAKEFLAGS", ""))
        with ThreadPoolExecutor(int(jobs[-1]) if jobs else os.cpu_count()) as pool:
            return list(pool.map(compile_one, files))

    def copy_extensions_to_source(self) -> None:
        """For an editable install."""
        super().copy_extensions_to_source()
        for name in "_api.py", "_enums.py", "_records.py", *["sprq"] * bool(IO_LIBRARIES):
            shutil.copy(Path(self.build_lib, "sprq", name), "bindings/python/sprq")


class Scripts(Command):
    """Takes the command as it is, where setuptools would read it as text."""

    def initialize_options(self) -> None: ...
    def finalize_options(self) -> None: ...

    def get_source_files(self) -> list[str]:
        return []

    def run(self) -> None:
        folder = self.get_finalized_command("build").build_scripts
        self.mkpath(folder)
        shutil.copy(COMMAND, folder)


base = Path("include/sprq/base.h").read_text(encoding="utf-8")
setup(
    version=re.findall(r'#define SPRQ_VERSION "(.*)"', base)[0],
    ext_modules=[Extension("sprq._core", [], extra_link_args=IO_LIBRARIES)],
    cmdclass={"build_ext": Build, "build_scripts": Scripts},
    options={"build": {"build_base": "build/pip"}},
    # The command is the C program itself, so it starts without Python. If it cannot be built, a
    # script says what to install.
    scripts=[str(COMMAND)] if IO_LIBRARIES else [],
    entry_points={"console_scripts": [] if IO_LIBRARIES else ["sprq = sprq.__main__:main"]},
)

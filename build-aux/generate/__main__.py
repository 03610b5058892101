"""Rewrites the files that follow from the public headers and the command's option tables."""

# ruff: noqa: E402
import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "bindings"))

import api_pages
import command_pages
import completions
import headers
import symbol_maps
from command_help import read_commands


def contents(program: Path) -> dict[Path, str]:
    api, commands = headers.read(), read_commands(program)
    pages = api_pages.pages(api) | command_pages.pages(commands)
    made = {ROOT / "man" / name: text for name, text in pages.items()}
    for name, text in completions.scripts(commands).items():
        made[ROOT / "tools/completion" / name] = text
    for library in "sprq", "sprq-io":
        path = ROOT / f"build-aux/abi/lib{library}.map"
        own = [f for f in api.functions.values() if f.io == (library == "sprq-io") and not f.inline]
        made[path] = symbol_maps.updated(path.read_text(), {function.name for function in own})
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the sprq command, as built from this tree")
    parser.add_argument("--check", action="store_true", help="only fail if a file would change")
    arguments = parser.parse_args()

    made = contents(arguments.program.resolve())
    changed = [path for path, text in made.items() if not path.exists() or path.read_text() != text]
    left_over = [path for path in ROOT.glob("man/*.[13]") if path not in made]
    if arguments.check and changed + left_over:
        names = ", ".join(str(path.relative_to(ROOT)) for path in changed + left_over)
        sys.exit(f"Out of date, until ./run generate: {names}")
    for path in changed:
        path.write_text(made[path])
    for path in left_over:
        path.unlink()


main()

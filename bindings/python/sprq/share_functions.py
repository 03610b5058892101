"""Give recompiled functions that repeat across banks one body, as a game's TOML file asks."""

import argparse
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path


def share(functions: Path, settings: str, folder: Path, prefix: str) -> int:
    """Run the library's sharing with the settings as JSON, and return an exit status."""
    command = [os.environ.get("SPRQ", "sprq"), "mod", "share", "--settings=/dev/stdin"]
    command += [f"--prefix={prefix}", f"--output={folder}", "--", str(functions)]
    return subprocess.run(command, input=settings, text=True, check=False).returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", type=Path, help="the game's TOML file")
    parser.add_argument("functions", type=Path, help="the generated functions, as JSON")
    parser.add_argument("-o", "--output", type=Path, default=Path("generated"), metavar="DIR")
    parser.add_argument("--prefix", help="start the files' names with this, not the TOML file's")
    given = parser.parse_args()
    try:
        settings = tomllib.loads(given.settings.read_text(encoding="utf-8-sig"))
        prefix = given.prefix or given.settings.stem
        return share(given.functions, json.dumps(settings, default=str), given.output, prefix)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as fault:
        print(f"{given.settings}: {fault}", file=sys.stderr)
    except OSError as fault:
        print(fault, file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())

"""Give recompiled functions that repeat across banks one body, as a game's TOML file asks."""

import argparse
import json
import sys
import tomllib
from pathlib import Path

import sprq


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", type=Path, help="the game's TOML file")
    parser.add_argument("functions", type=Path, help="the generated functions, as JSON")
    parser.add_argument("-o", "--output", type=Path, default=Path("generated"), metavar="DIR")
    parser.add_argument("--prefix", help="start the files' names with this, not the TOML file's")
    given = parser.parse_args()
    try:
        table = tomllib.loads(given.settings.read_text(encoding="utf-8-sig"))
        settings = json.dumps(table, default=str).encode()
        prefix = given.prefix or given.settings.stem
        sprq.share_functions_files(given.functions, settings, given.output, prefix)
        return 0
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as fault:
        print(f"{given.settings}: {fault}", file=sys.stderr)
    except (OSError, sprq.Error) as fault:
        print(fault, file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())

"""Runs the sprq command, which is a C program beside this file."""

import os
import sys
from pathlib import Path

import sprq._core as core


def main() -> None:
    if not core.HAS_IO:
        sys.exit(f"sprq: the command{core.NEEDS_IO}")
    os.execv(Path(__file__).with_name("sprq"), ["sprq", *sys.argv[1:]])


if __name__ == "__main__":
    main()

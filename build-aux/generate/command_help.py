"""Reads the subcommands and their option tables from what sprq --help prints."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

OPTION = re.compile(r"^  (?:-(\w), )?--(\S+) (\S*) +(.*)(\n +\[[^]]*\])?", re.M)


@dataclass
class Option:
    letter: str
    name: str
    value: str  # such as "FILE"; empty for a switch
    help: str
    listed: list[str]  # the names that --help gives for the value

    @property
    def choices(self) -> list[str]:
        return self.value.split("|") if "|" in self.value else self.listed

    @property
    def spellings(self) -> list[str]:
        return [f"-{self.letter}", f"--{self.name}"] if self.letter else [f"--{self.name}"]


@dataclass
class Command:
    name: str  # one word, or two as in "tiles decode"
    summary: str
    usage: str  # what follows the name
    options: list[Option]
    example: str


def help_text(program: Path, *words: str) -> str:
    return subprocess.check_output([program, *words, "--help"], encoding="utf-8")


def read_command(program: Path, name: str, summary: str) -> Command:
    text = help_text(program, *name.split())
    description, _, example = text.partition("Example:\n")
    usage = text.splitlines()[0].partition(name)[2].strip()
    options = [
        Option(letter, option, value, said, re.findall(r"[\w-]+", listed))
        for letter, option, value, said, listed in OPTION.findall(description)
    ]
    return Command(name, summary, usage, options, example.strip())


def read_commands(program: Path) -> list[Command]:
    rows = re.findall(r"^  (\S+(?: \S+)?) {2,}(.*)", help_text(program), re.M)
    return [read_command(program, name, summary) for name, summary in rows]


def families(commands: list[Command]) -> dict[str, list[Command]]:
    """Groups commands by their first word."""
    grouped: dict[str, list[Command]] = {}
    for command in commands:
        grouped.setdefault(command.name.split()[0], []).append(command)
    return grouped

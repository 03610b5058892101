"""Completion of commands, options and their names, for bash and zsh."""

import re
from collections.abc import Iterator
from shlex import quote

from command_help import Command, Option, families

NOTICE = "# Written by ./run generate, from the option tables."

BASH = """{notice}
_sprq() {{
    local typed=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[*]:1:COMP_CWORD-1}} words
    case "${{before% =}} " in
    *" --tier ") words=$("${{COMP_WORDS[0]}}" tiers) ;;
{cases}
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "${{typed#=}}")
}}
complete -o default -F _sprq sprq
"""

ZSH = """#compdef sprq
{notice}
local -a commands
case "${{words[2,CURRENT-1]}} " in
{cases}
esac
(($#commands)) && _describe command commands
"""


def menus(commands: list[Command]) -> dict[str, dict[str, str]]:
    """For each start of a command line, the words that may come next and what they do."""
    found: dict[str, dict[str, str]] = {"": {}}
    for word, members in families(commands).items():
        if members[0].name == word:
            found[""][word] = members[0].summary
        else:
            found[word] = {command.name.split()[1]: command.summary for command in members}
            found[""][word] = ", ".join(found[word])
    return found


def bash_cases(commands: list[Command]) -> Iterator[str]:
    for start, menu in menus(commands).items():
        yield f"    {quote(start + ' ')}) words={quote(' '.join(menu))} ;;"
    for command in commands:
        start = quote(command.name)
        for option in (option for option in command.options if option.choices):
            after = " | ".join(f"{start}*' {spelling} '" for spelling in option.spellings)
            yield f"    {after}) words={quote(' '.join(option.choices))} ;;"
        options = quote(" ".join([*(f"--{option.name}" for option in command.options), "--help"]))
        yield f"    {quote(command.name + ' ')}*) [[ $typed == -* ]] && words={options} ;;"


def zsh_specs(option: Option) -> Iterator[str]:
    described = re.sub(r"([][\\:])", r"\\\1", option.help)
    action = "_files" if re.search(r"FILE|DIR|PNG|PREFIX|\.", option.value) else " "
    if option.name == "tier":
        action = "{compadd $(sprq tiers)}"
    elif option.choices:
        action = f"({' '.join(option.choices)})"
    value = ":{}:{}".format(option.value.replace(":", r"\:"), action) if option.value else ""
    for spelling in option.spellings:
        joins = "=" if value and spelling.startswith("--") else ""
        yield quote(f"{spelling}{joins}[{described}]{value}")


def zsh_cases(commands: list[Command]) -> Iterator[str]:
    for start, menu in menus(commands).items():
        yield f"{quote(start + ' ')})\n    commands=("
        yield from (f"        {quote(f'{word}:{summary}')}" for word, summary in menu.items())
        yield "    ) ;;"
    for command in commands:
        count = len(command.name.split())
        yield f"{quote(command.name + ' ')}*)\n    shift {count} words && ((CURRENT -= {count}))"
        specs = [spec for option in command.options for spec in zsh_specs(option)]
        yield " \\\n        ".join(["    _arguments --help '*:file:_files'", *specs])
        yield "    return ;;"


def scripts(commands: list[Command]) -> dict[str, str]:
    return {
        "bash/sprq": BASH.format(notice=NOTICE, cases="\n".join(bash_cases(commands))),
        "zsh/_sprq": ZSH.format(notice=NOTICE, cases="\n".join(zsh_cases(commands))),
    }

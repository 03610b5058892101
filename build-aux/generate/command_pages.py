"""Section 1 of the manual: a page for each family of subcommands, and one that lists them."""

import mdoc
from command_help import Command, Option, families
from mdoc import Lines

CONVENTIONS = """Options may come before or after operands. Numbers are decimal, or hexadecimal
after 0x or $. Messages go to standard error. Each command describes itself when given --help."""
EXIT_STATUSES = {0: "Success.", 1: "Bad input, or a file that cannot be used.", 2: "Bad usage."}


def usage_word(word: str) -> str:
    if word.startswith("--"):
        return f"Fl {word[1:]}"
    return "Op Ar option ..." if word == "[OPTION]..." else f"Ar {word}"


def option_tag(option: Option) -> str:
    flags = " , ".join(f"Fl {spelling[1:]}" for spelling in option.spellings)
    return f"{flags} Ar {option.value}" if option.value else flags


def option_text(option: Option) -> Lines:
    listed = f" [{', '.join(option.listed)}]" if option.listed else ""
    return mdoc.paragraphs(option.help + listed)


def family(commands: list[Command]) -> Lines:
    yield ".Sh SYNOPSIS"
    for command in commands:
        yield ".Nm sprq"
        yield " ".join([".Cm", mdoc.quote(command.name), *map(usage_word, command.usage.split())])
    yield ".Sh DESCRIPTION"
    for command in commands:
        if len(commands) > 1:
            yield f".Ss sprq {mdoc.escape(command.name)}"
        yield from mdoc.paragraphs(command.summary + ".")
        if command.options:
            yield from mdoc.tagged_list(
                (option_tag(option), option_text(option)) for option in command.options
            )
    yield ".Sh EXAMPLES"
    yield from mdoc.literal("\n".join(command.example for command in commands))
    yield ".Sh SEE ALSO"
    yield "." + mdoc.reference("sprq", 1)


def overview(commands: list[Command]) -> Lines:
    yield ".Sh SYNOPSIS"
    yield from (".Nm", ".Ar command Op Ar option ...", ".Nm", ".Fl -help | Fl -version")
    yield ".Sh DESCRIPTION"
    yield from mdoc.paragraphs(CONVENTIONS)
    for word, members in families(commands).items():
        yield ".Pp"
        yield "." + mdoc.reference(f"sprq-{word}", 1)
        yield ".Bl -tag -width 20n -offset indent -compact"
        for command in members:
            yield f".It Cm {mdoc.quote(command.name)}"
            yield from mdoc.paragraphs(command.summary + ".")
        yield ".El"
    yield ".Sh EXIT STATUS"
    yield from mdoc.tagged_list((str(status), [cause]) for status, cause in EXIT_STATUSES.items())
    yield ".Sh SEE ALSO"
    yield "." + mdoc.reference("libsprq", 3)


def pages(commands: list[Command]) -> dict[str, str]:
    made = {"sprq.1": mdoc.page(["sprq"], 1, "Retro sprite and tile graphics", overview(commands))}
    for word, members in families(commands).items():
        names = ", ".join(command.name.split()[-1] for command in members)
        summary = members[0].summary if len(members) == 1 else f"The {word} commands: {names}"
        made[f"sprq-{word}.1"] = mdoc.page([f"sprq-{word}"], 1, summary, family(members))
    return made

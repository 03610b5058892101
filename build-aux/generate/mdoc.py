"""Writes the parts of a manual page."""

import re
import textwrap
from collections.abc import Iterable, Iterator

Lines = Iterator[str]


def escape(text: str) -> str:
    text = text.replace("\\", r"\e").replace("--", r"\-\-").replace('"', r"\(dq")
    return re.sub(r"[^\x00-\x7f]", lambda found: f"\\[u{ord(found[0]):04X}]", text)


def quote(text: str) -> str:
    return f'"{escape(text)}"'


def reference(name: str, section: int) -> str:
    """Not Xr, which mandoc -Tlint refuses until the other page is installed."""
    return f"Sy {name} Ns Pq {section}"


def text_line(line: str) -> str:
    return r"\&" + line if line.startswith((".", "'")) else line


def literal(text: str) -> Lines:
    yield ".Bd -literal -offset indent"
    yield from (text_line(escape(line).replace("'", r"\(aq")) for line in text.splitlines())
    yield ".Ed"


def paragraphs(text: str) -> Lines:
    """Prose, with `names` in italics. A paragraph that is indented stays as it is."""
    for number, paragraph in enumerate(filter(None, text.split("\n\n"))):
        if paragraph.startswith("  "):
            yield from literal(textwrap.dedent(paragraph))
            continue
        if number > 0:
            yield ".Pp"
        marked = re.sub(r"`(.+?)`", r"\\fI\1\\fP", escape(" ".join(paragraph.split())))
        for sentence in re.split(r"(?<=\w\w\.) (?=[A-Z])|(?<=[.?]) (?=[A-Z\\])", marked):
            yield from map(text_line, textwrap.wrap(sentence, 76, break_on_hyphens=False))


def tagged_list(items: Iterable[tuple[str, Iterable[str]]]) -> Lines:
    yield ".Bl -tag -width Ds"
    for tag, body in items:
        yield f".It {tag}"
        yield from body
    yield ".El"


def comma_separated(lines: list[str]) -> Lines:
    yield from (line + " ," for line in lines[:-1])
    yield lines[-1]


def page(names: list[str], section: int, summary: str, body: Iterable[str]) -> str:
    """The first name is the page's own."""
    lines = [
        r".\" Written by ./run generate, from the public headers and the option tables.",
        ".Dd $Mdocdate$",
        f".Dt {names[0].upper()} {section}",
        ".Os",
        ".Sh NAME",
        *comma_separated([f".Nm {name}" for name in names]),
        f".Nd {escape(summary)}",
        *body,
    ]
    return "\n".join(lines) + "\n"

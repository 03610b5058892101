"""Cuts the public headers into declarations and contracts, for the manual and the bindings."""

import re
from dataclasses import dataclass
from pathlib import Path

# A contract at the left margin, then the code up to the next one.
DOCUMENTED = re.compile(
    r"^/\*\*(.*?)\*/\n(.*?)(?=^/\*\*|^SPRQ_END_DECLS|^#if|^#endif)", re.M | re.S
)
FUNCTION = re.compile(r"^(SPRQ_API|static inline)\s+([^;(]*?)\s*(\w+)\((.*?)\)\s*[;{]", re.M | re.S)
MARK = re.compile(
    r"(?<!define)(?<![*\s])\s+SPRQ_(KEEPS|SLOW|REENTRANT|C_ONLY|IN_OUT|OPTIONAL|(HOLDS|FLIPS)\(\w+\))"
)
MEMBER = re.compile(
    r"/\* (?P<remark>.*?)\*/"
    r"|(?:/\*\* (?P<before>.*?)\*/\s*)?"
    r"(?P<code>\w[^/]*?) *(?:/\*\*<(?P<after>.*?)\*/|(?<=[;,])$|\Z)",
    re.M | re.S,
)


@dataclass
class Function:
    name: str
    result: str
    parameters: list[str]
    exported: bool


@dataclass
class Member:
    """A field or an enumerator; without code, a remark on those that follow."""

    code: str
    contract: str


@dataclass
class Declaration:
    """What one contract covers: functions, constants, or a type."""

    code: str
    contract: str

    @property
    def functions(self) -> list[Function]:
        return [
            Function(name, one_line(result), one_line(parameters).split(", "), kind == "SPRQ_API")
            for kind, result, name, parameters in FUNCTION.findall(self.code)
        ]

    @property
    def callback(self) -> Function | None:
        found = re.fullmatch(r"typedef (\w+) \(\*(\w+)\)\((.*)\)", self.type)
        return Function(found[2], found[1], found[3].split(", "), False) if found else None

    @property
    def constants(self) -> list[str]:
        return re.findall(r"^#define (.*?) *(?:/\*.*)?$", self.code, re.M)

    @property
    def type(self) -> str:
        """The typedef, with its members left out."""
        return one_line(re.sub(r" \w+ \{.*\}", "", self.code, flags=re.S)).rstrip(";")

    @property
    def members(self) -> list[Member]:
        body = self.code.partition("{")[2].rpartition("}")[0].strip()
        separator = ", " if self.code.startswith("typedef enum") else "; "
        return [
            Member(one, prose(remark or before or after))
            for remark, before, code, after in MEMBER.findall(body)
            for one in one_line(code).rstrip(";,").split(separator)
        ]


@dataclass
class Header:
    name: str  # as included, such as "sprq/io/png.h"
    opening: str
    includes: list[str]
    declarations: list[Declaration]

    @property
    def summary(self) -> str:
        return one_line(self.opening.partition("\n\n")[0]).rstrip(".")

    @property
    def introduction(self) -> str:
        return self.opening.partition("\n\n")[2]

    @property
    def library(self) -> str:
        return "sprq-io" if self.name.startswith("sprq/io/") else "sprq"

    @property
    def functions(self) -> list[Function]:
        return [function for item in self.declarations for function in item.functions]


def one_line(text: str) -> str:
    return " ".join(text.split())


def prose(comment: str) -> str:
    return re.sub(r"^ +\*? ?", "", comment, flags=re.M).strip()


def read_header(path: Path, name: str) -> Header:
    text = MARK.sub("", path.read_text(encoding="utf-8"))
    (opening, _), *documented = DOCUMENTED.findall(text)
    declarations = [Declaration(code.strip(), prose(contract)) for contract, code in documented]
    return Header(name, prose(opening), re.findall(r'^#include "(.*)"', text, re.M), declarations)


def read_headers(include: Path) -> list[Header]:
    # A build in the source tree puts the two gathering headers here too.
    paths = set(include.rglob("*.h")) - {include / "sprq/sprq.h", include / "sprq/io.h"}
    return [read_header(path, path.relative_to(include).as_posix()) for path in sorted(paths)]

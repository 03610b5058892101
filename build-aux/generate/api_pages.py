"""Section 3 of the manual: a page for each public header, and one that lists them."""

import mdoc
from declarations import Declaration, Function, Header
from mdoc import Lines


def page_name(header: Header) -> str:
    return header.name.removesuffix(".h").replace("/", "-").replace("_", "-")


def call(function: Function) -> str:
    return " ".join(["Fn", function.name, *map(mdoc.quote, function.parameters)])


def members(declaration: Declaration) -> Lines:
    macro = "Dv" if declaration.type.startswith("typedef enum") else "Vt"
    yield ".Pp"
    yield ".Bl -tag -width Ds -compact"
    for member in declaration.members:
        yield f".It {macro} {mdoc.quote(member.code)}" if member.code else r".It \&"
        yield from mdoc.paragraphs(member.contract)
    yield ".El"


def entries(declaration: Declaration) -> Lines:
    tags = (
        [f"Ft {mdoc.quote(item.result)} {call(item)}" for item in declaration.functions]
        or [f"Dv {mdoc.quote(constant)}" for constant in declaration.constants]
        or [f"Vt {mdoc.quote(declaration.type)}"]
    )
    yield ".Pp"
    yield from (f".It {tag}" for tag in tags)
    yield from mdoc.paragraphs(declaration.contract)
    if declaration.code.startswith("typedef") and declaration.members:
        yield from members(declaration)


def subsection(title: str, declarations: list[Declaration]) -> Lines:
    if declarations:
        yield f".Ss {title}"
        yield ".Bl -tag -width Ds -compact"
        yield from [line for item in declarations for line in entries(item)][1:]
        yield ".El"


def subject(header: Header) -> Lines:
    yield ".Sh SYNOPSIS"
    yield f".In {header.name}"
    yield ".Pp"
    yield mdoc.escape(f"Link with: pkg-config --libs {header.library}")
    yield ".Sh DESCRIPTION"
    yield from mdoc.paragraphs(header.introduction)
    data = [item for item in header.declarations if not item.functions]
    yield from subsection("Constants", [item for item in data if item.constants])
    yield from subsection("Types", [item for item in data if not item.constants])
    yield from subsection("Functions", [item for item in header.declarations if item.functions])
    yield ".Sh SEE ALSO"
    yield "." + mdoc.reference("libsprq", 3)


def overview(headers: list[Header], conventions: str) -> Lines:
    yield ".Sh SYNOPSIS"
    yield ".In sprq/sprq.h"
    yield ".In sprq/io.h"
    yield ".Sh DESCRIPTION"
    yield from mdoc.paragraphs(conventions)
    for library, title in ("sprq", "The core, which needs only libc"), ("sprq-io", "Files"):
        yield f".Ss {title} (lib{library})"
        yield from mdoc.tagged_list(
            (mdoc.reference(page_name(header), 3), mdoc.paragraphs(header.summary + "."))
            for header in headers
            if header.library == library
        )
    yield ".Sh SEE ALSO"
    yield "." + mdoc.reference("sprq", 1)


def pages(headers: list[Header]) -> dict[str, str]:
    base = next(header for header in headers if header.name == "sprq/base.h")
    summary = "Retro sprite and tile graphics"
    made = {"libsprq.3": mdoc.page(["libsprq"], 3, summary, overview(headers, base.introduction))}
    for header in headers:
        names = [page_name(header), *(function.name for function in header.functions)]
        made[f"{names[0]}.3"] = mdoc.page(names, 3, header.summary, subject(header))
    return made

"""Section 3 of the manual: a page for each public header, and one that lists them."""

import mdoc
from headers import Api, Declaration, Variable
from mdoc import Lines

TITLES = {"constant": "Constants", "type": "Types", "function": "Functions"}


def page_name(header: str) -> str:
    return header.removesuffix(".h").replace("/", "-").replace("_", "-")


def library(header: str) -> str:
    return "sprq-io" if "/io/" in header else "sprq"


def summary(opening: str) -> str:
    return " ".join(opening.partition("\n\n")[0].split()).rstrip(".")


def marks(item: Variable) -> str:
    return "".join(f" SPRQ_{mark}" + f"({of})" * bool(of) for mark, of in item.marks.items())


def code(item: Variable) -> str:
    length = f"[{item.value}]" if item.type in ("text", "array") else ""
    return f"{item.spelling} {item.name}{length}".replace("* ", "*") + marks(item)


def is_pair(first: Variable, second: Variable) -> bool:
    """SWIG does not say which fields were declared together, as x and y or width and height are."""
    twin = first.name.replace("width", "height").replace("column", "row")
    return not second.doc and second.name in (twin, twin.removesuffix("x") + "y")


def members(declaration: Declaration) -> Lines:
    yield from (".Pp", ".Bl -tag -width Ds -compact")
    rest = list(declaration.written)
    while rest:
        item = rest.pop(0)
        if declaration.kind == "enum":
            yield f".It Dv {mdoc.quote(item.name + f' = {item.value}' * (item.value != item.name))}"
        elif rest and is_pair(item, rest[0]):
            yield f".It Vt {mdoc.quote(f'{code(item)}, {rest[0].name}{marks(rest.pop(0))}')}"
        else:
            yield f".It Vt {mdoc.quote(code(item))}"
        yield from mdoc.paragraphs(item.doc)
    yield ".El"


def tag(item: Declaration) -> str:
    parameters = [code(parameter) for parameter in item.written] or ["void"]
    if item.kind == "function":
        call = " ".join([item.name, *map(mdoc.quote, parameters)])
        marked = f" No {marks(item.own).strip()}" * bool(item.own.marks)
        return f"Ft {mdoc.quote(item.own.spelling)} Fn {call}{marked}"
    if item.kind == "constant":
        return f"Dv {mdoc.quote(f'{item.name} {item.own.value}')}"
    if item.kind == "callback":
        text = f"{item.own.spelling} (*{item.name})({', '.join(parameters)}){marks(item.own)}"
    else:
        text = f"{'enum' if item.kind == 'enum' else 'struct'} {item.name}"
    return f"Vt {mdoc.quote(f'typedef {text}')}"


def entries(declarations: list[Declaration]) -> Lines:
    """A contract covers the declarations that follow it and have none."""
    groups: list[list[Declaration]] = []
    for item in declarations:
        groups += [[]] * bool(item.own.doc or not groups)
        groups[-1].append(item)
    for group in groups:
        yield ".Pp"
        yield from (f".It {tag(item)}" for item in group)
        yield from mdoc.paragraphs(group[0].own.doc)
        for item in group:
            yield from members(item) if item.kind in ("enum", "record") else ()


def subject(header: str, opening: str, declarations: list[Declaration]) -> Lines:
    yield from (".Sh SYNOPSIS", f".In {header}", ".Pp")
    yield mdoc.escape(f"Link with: pkg-config --libs {library(header)}")
    yield ".Sh DESCRIPTION"
    yield from mdoc.paragraphs(opening.partition("\n\n")[2])
    for kind, title in TITLES.items():
        if own := [d for d in declarations if (d.kind if d.kind in TITLES else "type") == kind]:
            yield from (
                f".Ss {title}",
                ".Bl -tag -width Ds -compact",
                *list(entries(own))[1:],
                ".El",
            )
    yield from (".Sh SEE ALSO", "." + mdoc.reference("libsprq", 3))


def overview(openings: dict[str, str]) -> Lines:
    yield from (".Sh SYNOPSIS", ".In sprq/sprq.h", ".In sprq/io.h", ".Sh DESCRIPTION")
    yield from mdoc.paragraphs(openings["sprq/base.h"].partition("\n\n")[2])
    for name, title in ("sprq", "The core, which needs only libc"), ("sprq-io", "Files"):
        yield f".Ss {title} (lib{name})"
        yield from mdoc.tagged_list(
            (mdoc.reference(page_name(header), 3), mdoc.paragraphs(summary(opening) + "."))
            for header, opening in openings.items()
            if library(header) == name
        )
    yield from (".Sh SEE ALSO", "." + mdoc.reference("sprq", 1))


def pages(api: Api) -> dict[str, str]:
    title = "Retro sprite and tile graphics"
    made = {"libsprq.3": mdoc.page(["libsprq"], 3, title, overview(api.openings))}
    for header, opening in api.openings.items():
        own = [item for item in api.declarations if item.header == header]
        names = [page_name(header), *(item.name for item in own if item.kind == "function")]
        made[f"{names[0]}.3"] = mdoc.page(names, 3, summary(opening), subject(header, opening, own))
    return made

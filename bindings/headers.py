"""The public headers, as SWIG reads them, for the bindings, the type hints and the manual."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
SWIG = os.environ.get("SWIG", "swig")

# SWIG's XML has no attributes of ours, so each mark of sprq/base.h becomes an array's bound, and a
# constant catches the comment that opens a header.
MARKS = ["KEEPS", "SLOW", "REENTRANT", "C_ONLY", "IN_OUT", "OPTIONAL"]
MARKS += ["HOLDS(x)", "FLIPS(x)", "DEFAULT(x)"]
PRELUDE = "".join(f"#define SPRQ_{mark} [{mark.replace('(x)', ' + x')}]\n" for mark in MARKS)
PRELUDE += '%module sprq\n%rename("$ignore") "";\n#define SPRQ_API\n%include "sprq/base.h"\n'
PRELUDE += "#undef SPRQ_BEGIN_DECLS\n#define SPRQ_BEGIN_DECLS %constant int opening = 0;\n"


@dataclass
class Variable:
    """A field, a parameter, a result or an enum's member."""

    name: str
    type: str  # Without const and stars. A char pointer is "string", and a char array "text".
    spelling: str = ""  # The type as C writes it.
    doc: str = ""
    const: bool = False
    stars: int = 0  # Besides the one that makes a string or a handle.
    marks: dict[str, str] = field(default_factory=dict)
    value: str = ""  # A char array's length, or an enumerator's value if it has one written.
    count: str = ""  # The name of the size_t that goes with an array.
    within: str = ""  # The name of its declaration.
    role: str = ""  # A parameter's, as sprq.i lists them.


@dataclass
class Declaration:
    kind: str  # constant, enum, handle, record, callback or function
    header: str
    own: Variable  # Its name, contract and marks, and a function's result.
    written: list[Variable]  # Its members, fields or parameters.
    inline: bool = False
    items: list[Variable] = field(default_factory=list)  # Those, with each array and count as one.

    @property
    def name(self) -> str:
        return self.own.name

    @property
    def io(self) -> bool:
        return "/io/" in self.header

    @property
    def sized(self) -> bool:
        return any(item.name == "struct_size" for item in self.written)


class Api:
    def __init__(self, openings: dict[str, str], declarations: list[Declaration]) -> None:
        self.openings, self.declarations = openings, declarations
        self.constants, self.enums, self.handles, self.records, self.callbacks, self.functions = (
            {item.name: item for item in declarations if item.kind == kind}
            for kind in ("constant", "enum", "handle", "record", "callback", "function")
        )
        for declaration in declarations:
            for item in declaration.own, *declaration.written:
                item.stars -= item.type in self.handles
                item.within = declaration.name
        for declaration in declarations:
            is_enum = declaration.kind == "enum"
            declaration.items = members(declaration) if is_enum else list(self.join(declaration))

    def join(self, declaration: Declaration) -> Iterator[Variable]:
        """Gives each item its role, and an array the count that follows it."""
        rest = list(declaration.written)
        while rest:
            item = rest.pop(0)
            after = " ".join(f"{other.spelling} {other.name}," for other in rest[:2])
            read = item.const or "IN_OUT" in item.marks or declaration.kind != "function"
            sized = item.type in self.records and self.records[item.type].sized
            if item.type in ("void", "sprq_error") and item.stars:
                item.role = "USER" if item.type == "void" else "ERROR"
            elif not item.stars:
                item.role = "VALUE"
            elif not sized and re.match(r"size_t (\w*count|capacity),", after):
                found = not read and re.match(r"size_t capacity, size_t \* \w*count,", after)
                item.role = "ARRAY" if read else "FOUND" if found else "FILLED"
                item.count, rest = rest[0].name, rest[2 if found else 1 :]
            elif item.name == "count" and declaration.own.stars:
                item.role = "LENGTH"
            else:
                item.role = "IN" if read else "OUT"
            yield item

    def bound(self) -> list[Declaration]:
        """The functions that scripts call. The bindings release things and find names for them."""
        return [
            function
            for name, function in self.functions.items()
            if "C_ONLY" not in function.own.marks
            and not name.endswith(("_destroy", "_free", "_from_name"))
        ]

    def getter(self, setter: Declaration) -> Declaration | None:
        """Finds the function that reads the record which another sets, its last argument."""
        getter = self.functions.get(setter.name.replace("_set_", "_get_"))
        if not getter or getter is setter:
            return None
        given, got = ([i.type for i in f.items if i.role != "ERROR"] for f in (setter, getter))
        return (
            getter
            if given[-1] in self.records and given in (got, [*got, getter.own.type])
            else None
        )


def members(enum: Declaration) -> list[Variable]:
    """Names an enum's members without the words that they share. Each `type` is the C name."""
    listed = [item for item in enum.written if not item.name.endswith("_COUNT")]
    shared = min(item.name.count("_") for item in listed)
    while len({tuple(item.name.split("_")[:shared]) for item in listed}) > 1:
        shared -= 1
    return [replace(i, name=i.name.split("_", shared)[-1].lower(), type=i.name) for i in listed]


def attributes(node: ElementTree.Element) -> dict[str, str]:
    return {e.attrib["name"]: e.attrib["value"] for e in node.iterfind("attributelist/attribute")}


def variable(node: ElementTree.Element) -> Variable:
    """Reads a node, whose type is such as "a(OPTIONAL).p.q(const).char" from the outside in."""
    about = attributes(node)
    outer = re.sub(r"^(p\.)?f\((\([^()]*\)|[^()])*\)\.", "", about.get("decl", ""))
    *layers, base = re.findall(r"\w\(.*?\)|[^.]+", outer + about.get("type", "void"))
    item = Variable(about.get("name", ""), base.replace("unsigned int", "unsigned"))
    item.doc = re.sub(r"^ +\*? ?", "", about.get("doxygen", ""), flags=re.M).strip()
    item.value, item.spelling = about.get("enumvalue", about.get("value", "")), item.type
    for layer in reversed(layers):
        mark, _, argument = layer[2:-1].replace(" ", "").partition("+")
        if layer == "p":
            item.stars, item.spelling = item.stars + 1, f"{item.spelling} *".replace("* *", "**")
        elif layer == "q(const)":
            item.spelling = f"{item.spelling}const" if item.stars else f"const {item.spelling}"
            item.const = item.stars > 0 or item.type != "char"
        elif any(mark == known.removesuffix("(x)") for known in MARKS):
            item.marks = {mark: argument, **item.marks}
        else:
            item.type, item.value = "text" if item.type == "char" else "array", mark
    if item.type == "char" and item.stars:
        item.type, item.stars = "string", item.stars - 1
    return item


def declaration(node: ElementTree.Element, header: str) -> Declaration | None:
    about, own = attributes(node), variable(node)
    parameters = [variable(item) for item in node.iterfind("attributelist/parmlist/parm")]
    parameters = [item for item in parameters if item.spelling != "void"]
    if node.tag in ("enum", "class"):
        inner = [variable(item) for item in node if item.tag in ("enumitem", "cdecl")]
        inner = [item for item in inner if item.name != "end_padding"]
        return Declaration("enum" if node.tag == "enum" else "record", header, own, inner)
    if node.tag == "constant":
        return Declaration("constant", header, own, [])
    if about.get("kind") == "function":
        return Declaration("function", header, own, parameters, about.get("storage") == "static")
    if about.get("decl", "").startswith("p.f("):
        return Declaration("callback", header, own, parameters)
    return Declaration("handle", header, own, []) if own.type.startswith("struct ") else None


def read() -> Api:
    """Has SWIG parse every public header. The core's come first."""
    include = ROOT / "include"
    names = {path.relative_to(include).as_posix() for path in include.rglob("*.h")}
    names -= {"sprq/sprq.h", "sprq/io.h"}  # A build in the source tree gathers the others in these.
    order = sorted(names, key=lambda name: ("/io/" in name, name))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "all.i").write_text(PRELUDE + "".join(f'%include "{n}"\n' for n in order))
        options = ["-python", "-doxygen", "-w302,305", f"-I{include}", "-xmlout", "all.xml"]
        subprocess.run([SWIG, *options, "all.i"], cwd=folder, check=True)
        tree = ElementTree.parse(Path(folder, "all.xml"))
    files = {Path(attributes(node)["name"]): node for node in tree.iter("include")}
    openings, found = {}, dict[str, Declaration]()
    for header in order:
        first, *rest = filter(None, (declaration(node, header) for node in files[include / header]))
        openings[header] = first.own.doc
        for item in rest:
            found.setdefault(item.name, item)  # A struct's typedef follows it.
    return Api(openings, list(found.values()))

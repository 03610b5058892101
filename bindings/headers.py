"""Reads the types in the declarations of the public headers.

SWIG wraps the functions. This supplies what it does not pass on: the fields of structs, the members
of enums, and which pointers are arrays.
"""

import functools
import re
from dataclasses import dataclass, field
from pathlib import Path

import declarations
from declarations import Header, Member

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Variable:
    """A field, a parameter or a result. An array stands for its pointer and its count."""

    type: str
    name: str
    const: bool = False
    stars: int = 0
    doc: str = ""
    count: str = ""  # The name of the size_t that follows an array.
    total: str = ""  # The name of the size_t * that follows an array's capacity.
    length: int = 0  # Of a char array in a struct.

    @property
    def names(self) -> str:
        """The enum that a byte holds."""
        return "sprq_blend" if (self.type, self.name) == ("uint8_t", "blend") else ""


@dataclass
class Declaration:
    name: str
    doc: str
    header: str

    @property
    def io(self) -> bool:
        return "/io/" in self.header


@dataclass
class Enum(Declaration):
    members: list[Variable]  # Each `type` is the C name, and each `name` is that without a prefix.


@dataclass
class Record(Declaration):
    fields: list[Variable]  # Without struct_size.
    sized: bool


@dataclass
class Function(Declaration):
    result: Variable
    parameters: list[Variable]


@dataclass
class Api:
    headers: dict[str, str] = field(default_factory=dict)  # Each after those that it includes.
    constants: dict[str, Declaration] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)  # Of constants and numbered members.
    enums: dict[str, Enum] = field(default_factory=dict)
    records: dict[str, Record] = field(default_factory=dict)
    handles: dict[str, Declaration] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)


def variables(declaration: str, doc: str = "") -> list[Variable]:
    """Reads such as `const char *name, *class_name`."""
    match = re.fullmatch(r"\s*(const )?(\w+)(.*)", declaration.replace("*const ", "*"), re.S)
    assert match, declaration
    const, type_name, declarators = match.groups()
    found = []
    for declarator in declarators.split(","):
        name, _, length = declarator.strip("* \n]").partition("[")
        stars = declarator.count("*")
        variable = Variable(type_name, name, bool(const), stars, doc, length=int(length or 0))
        if type_name == "char":
            variable.type = "text" if length else "string"
            variable.stars = max(stars - 1, 0)
        found.append(variable)
    return found


def join_arrays(items: list[Variable]) -> list[Variable]:
    joined: list[Variable] = []
    for item in items:
        last = joined[-1] if joined else None
        counts = item.type == "size_t" and re.search(r"count$|^capacity$", item.name)
        pointer = last and last.stars == 1 and not last.count and not last.type.endswith("_desc")
        if last and counts and pointer and not item.stars:
            last.count = item.name
        elif last and counts and last.count == "capacity" and item.stars:
            last.total = item.name
        else:
            joined.append(item)
    return joined


def typed(items: list[Variable], api: Api) -> list[Variable]:
    for item in items:
        item.stars -= item.type in api.handles  # The pointer is the handle.
    return join_arrays(items)


def read_function(found: declarations.Function, doc: str, header: str, api: Api) -> Function:
    [result] = typed(variables(found.result + " result"), api)
    parameters = [variables(text)[0] for text in found.parameters if text != "void"]
    return Function(found.name, doc, header, result, typed(parameters, api))


def read_fields(members: list[Member], api: Api) -> list[Variable]:
    found = [item for member in members for item in variables(member.code, member.contract)]
    return typed([item for item in found if item.name not in ("struct_size", "end_padding")], api)


def read_enumerators(members: list[Member], header: str, api: Api) -> list[Variable]:
    docs = {}
    for member in members:
        name, _, value = member.code.partition(" = ")
        if value:
            api.values[name] = value
        if not name.endswith("_COUNT"):
            docs[name] = member.contract
        elif value:
            api.constants[name] = Declaration(name, "", header)
    shared = min(len(name.split("_")) - 1 for name in docs)
    while len({tuple(name.split("_")[:shared]) for name in docs}) > 1:
        shared -= 1
    return [Variable(name, name.split("_", shared)[-1], doc=doc) for name, doc in docs.items()]


def add_type(found: declarations.Declaration, header: str, api: Api) -> None:
    if callback := found.callback:
        api.callbacks[callback.name] = read_function(callback, found.contract, header, api)
        return
    name, members = found.type.split()[-1], [member for member in found.members if member.code]
    about = name, found.contract, header
    if found.type.startswith("typedef enum"):
        api.enums[name] = Enum(*about, read_enumerators(members, header, api))
    elif members:
        sized = members[0].code == "size_t struct_size"
        api.records[name] = Record(*about, read_fields(members, api), sized)
    else:
        api.handles[name] = Declaration(*about)


def add_header(header: Header, every: dict[str, Header], api: Api) -> None:
    if header.name in api.headers:
        return
    for included in header.includes:
        add_header(every[included], every, api)
    api.headers[header.name] = header.opening
    for found in header.declarations:
        for name, _, value in (constant.partition(" ") for constant in found.constants):
            if "(" not in name:
                api.constants[name] = Declaration(name, found.contract, header.name)
                api.values[name] = value.removesuffix("U")
        for function in found.functions:
            api.functions[function.name] = read_function(function, found.contract, header.name, api)
        if found.code.startswith("typedef"):
            add_type(found, header.name, api)


def read() -> Api:
    """Reads every public header, the core's first."""
    api = Api()
    every = {header.name: header for header in declarations.read_headers(ROOT / "include")}
    for header in sorted(every.values(), key=lambda header: header.library):
        add_header(header, every, api)
    return api


def listed(macro: str) -> list[str]:
    """Gives the argument of each use of a macro in sprq.i."""
    interface = (ROOT / "bindings" / "sprq.i").read_text(encoding="utf-8")
    return re.findall(rf'^{macro}\("?(.*?)"?\)$', interface, re.M)


@functools.cache
def marks() -> dict[str, list[str]]:
    """Gives the marks after each function that has any."""
    text = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("include/**/*.h"))
    found = re.findall(r"(sprq_\w+)\([^;{/]*?\)((?:\s+SPRQ_[A-Z_]+)+)\s*[;{]", text)
    marked = {name: words.split() for name, words in found}
    for name in re.findall(r"(sprq_\w+)\([^;{/]*?sprq_image \*\w+ SPRQ_IN_OUT", text):
        marked.setdefault(name, []).append("SPRQ_DRAWS")
    return marked


def is_left_out(function: str) -> bool:
    if "SPRQ_C_ONLY" in marks().get(function, []):
        return True
    return any(re.search(pattern, function) for pattern in listed("SPRQB_LEAVE_OUT"))

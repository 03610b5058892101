"""Reads the declarations of the public headers, with their comments.

SWIG wraps the functions. This supplies what it does not pass on: the fields of structs, the members
of enums, and which pointers are arrays.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

DOC = r"/\*\*(?!<)(?P<doc>(?:(?!\*/).)*)\*/\s*"
TRAILING_DOC = r"(?:[ \t]*/\*\*<(?P<after>.*?)\*/)?"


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
        """The enum that a byte holds, if its comment is such as "A sprq_blend."."""
        match = re.fullmatch(r"A (sprq_\w+)\.", self.doc)
        return match[1] if match and self.type == "uint8_t" else ""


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


def prose(comment: str | None) -> str:
    return re.sub(r"\n *\*? ?", "\n", comment or "").strip()


def strip(code: str) -> str:
    return re.sub(r"/\*.*?\*/", "", code, flags=re.S)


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


def parameters(text: str, api: Api) -> list[Variable]:
    found = [variables(part)[0] for part in text.split(",") if part != "void"]
    for item in found:
        item.stars -= item.type in api.handles  # The pointer is the handle.
    return join_arrays(found)


def members(body: str) -> list[Variable]:
    pattern = rf"(?:{DOC})?(?P<name>SPRQ_\w+)[^,/]*,?\s*?{TRAILING_DOC}"
    docs = {m["name"]: prose(m["doc"] or m["after"]) for m in re.finditer(pattern, body, re.S)}
    names = [name for name in docs if not name.endswith("_COUNT")]
    shared = min(len(name.split("_")) - 1 for name in names)
    while len({tuple(name.split("_")[:shared]) for name in names}) > 1:
        shared -= 1
    return [Variable(name, name.split("_", shared)[-1], doc=docs[name]) for name in names]


def fields(body: str, api: Api) -> list[Variable]:
    pattern = rf"(?:{DOC})?(?P<field>\w[^;/]*);{TRAILING_DOC}"
    found = []
    for match in re.finditer(pattern, re.sub(r"/\* .*?\*/", "", body, flags=re.S), re.S):
        found += variables(match["field"], prose(match["doc"] or match["after"]))
    for item in found:
        item.stars -= item.type in api.handles
    return join_arrays([item for item in found if item.name != "struct_size"])


def read_header(header: str, api: Api) -> None:
    if header in api.headers:
        return
    text = (ROOT / "include" / header).read_text(encoding="utf-8")
    for included in re.findall(r'^#include "(.*)"', text, re.M):
        read_header(included, api)
    api.headers[header] = prose(text[3 : text.index("*/")])

    def each(pattern: str) -> list[tuple[tuple[str, str, str], re.Match[str]]]:
        matches = re.finditer(rf"(?:^{DOC})?^{pattern}", text, re.S | re.M)
        return [((match["name"], prose(match["doc"]), header), match) for match in matches]

    for name, value in re.findall(r"(SPRQ_\w+) (?:= )?(\(\d[^)]*\)|\d\w*)[,\s]", strip(text)):
        api.values[name] = value.removesuffix("U")
    for about, _ in each(r"#define (?P<name>SPRQ_\w+) \(?\d"):
        api.constants[about[0]] = Declaration(*about)
    for about, _ in each(r"typedef struct (?P<name>\w+) \w+;"):
        api.handles[about[0]] = Declaration(*about)
    for about, match in each(r"typedef enum (?P<name>\w+) \{(?P<body>.*?)\} \w+;"):
        api.enums[about[0]] = Enum(*about, members(match["body"]))
        for count in re.findall(r"(SPRQ_\w+_COUNT) =", match["body"]):
            api.constants[count] = Declaration(count, "", header)
    for about, match in each(r"typedef struct (?P<name>\w+) \{(?P<body>.*?)\} \w+;"):
        body = match["body"]
        api.records[about[0]] = Record(*about, fields(body, api), "struct_size;" in body)
    for table, pattern in (
        (api.callbacks, r"typedef (?P<result>\w+) \(\*(?P<name>\w+)\)"),
        (api.functions, r"(?:SPRQ_API|static inline) (?P<result>[\w\s*]+?)(?P<name>sprq_\w+)"),
    ):
        for about, match in each(pattern + r"\((?P<parameters>.*?)\)"):
            [result] = parameters(match["result"] + " result", api)
            table[about[0]] = Function(*about, result, parameters(match["parameters"], api))


def read() -> Api:
    """Reads every public header, the core's first."""
    api = Api()
    for pattern in ("sprq/*.h", "sprq/io/*.h"):
        for path in sorted((ROOT / "include").glob(pattern)):
            if path.name not in ("sprq.h", "io.h"):  # Those that a build in the tree gathers.
                read_header(path.relative_to(ROOT / "include").as_posix(), api)
    return api


def listed(macro: str) -> list[str]:
    """Gives the argument of each use of a macro in sprq.i."""
    interface = (ROOT / "bindings" / "sprq.i").read_text(encoding="utf-8")
    return re.findall(rf'^{macro}\("?(.*?)"?\)$', interface, re.M)


def is_left_out(function: str) -> bool:
    return any(re.search(pattern, function) for pattern in listed("SPRQB_LEAVE_OUT"))

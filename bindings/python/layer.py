"""Generates what the Python package is built from: layer.py C_FOLDER PACKAGE_FOLDER.

The package gains _enums.py, _records.py and _api.py, with a typed and documented class or function
for each declaration. A class derives from its namesake in _classes.py, whose methods take the place
of those that would be written here. bindings/ must be on the module path.
"""

import ast
import sys
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import describe
import hints
import names
from headers import Api, Declaration, Variable

PREAMBLE = '''"""Generated from libsprq's headers by bindings/python/layer.py."""
# mypy: disable-error-code="no-any-return, assignment, arg-type"
from __future__ import annotations
import builtins, enum
from collections.abc import Callable, Sequence
from typing import Any, Final, Literal, NamedTuple, Self, TypeAlias
import PIL.Image
from numpy.typing import ArrayLike
import sprq._core as core
from sprq._arrays import FLIPS, Records, with_flips
from sprq._values import Array, Buffer, Bytes, Colours, Fresh, Name, Text
'''
SHARED_IMPORTS = "from sprq._enums import *\nfrom sprq._image import AnyPicture, Image\n"
IMPORTS = {
    "_records": SHARED_IMPORTS,
    "_api": SHARED_IMPORTS + "import sprq._classes as classes\nimport sprq._support as support\n"
    "from sprq._errors import DataError\nfrom sprq._records import *",
}
STAY_IMAGES = ("sprq_image_create", "sprq_texture_decode")  # Other pictures become Pillow's.


@dataclass
class Signature:
    """A Python function's parameters, and the arguments that it gives C."""

    required: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    results: list[Variable] = field(default_factory=list)
    documented: list[Variable] = field(default_factory=list)


def by_hand(module: str) -> dict[str, set[str]]:
    """Names the functions and classes in a module of the package, and each one's methods."""
    source = Path(__file__).with_name("sprq").joinpath(module).read_text(encoding="utf-8")
    return {
        node.name: {item.name for item in node.body if isinstance(item, ast.FunctionDef)}
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }


def indent(*lines: str) -> str:
    return textwrap.indent("\n".join(lines), "    ")


def docstring(text: str, api: Api, items: Iterable[Variable] = ()) -> str:
    paragraphs = [textwrap.fill(part, 92) for part in names.translate(text, api).split("\n\n")]
    if notes := [f"{item.name}: {names.translate(item.doc, api)}" for item in items if item.doc]:
        paragraphs.append("\n".join(textwrap.fill(n, 92, subsequent_indent="    ") for n in notes))
    body = "\n\n".join(paragraphs).replace("\\", "\\\\").replace('"""', "'''")
    return indent(f'"""{body}\n"""' if "\n" in body or body.endswith('"') else f'"""{body}"""')


def default(item: Variable, api: Api) -> str:
    if item.type == "sprq_mod_reporter":
        return "support.log_report"
    if item.type in api.enums and not item.count:
        return f'"{api.enums[item.type].items[0].name}"'
    if item.type in describe.SCALARS and not item.count:
        number = item.marks.get("DEFAULT", "0")
        return str(number != "0") if item.type == "bool" else number
    return "None"


def declare(item: Variable, api: Api, value: str = "") -> str:
    hint = hints.taken(item, api)
    hint += " | None" * (value == "None" and not hint.endswith("None"))
    return f"{names.variable_name(item)}: {hint}" + f" = {value}" * bool(value)


def add_keywords(
    signature: Signature, function: Declaration, record: Declaration, api: Api
) -> list[str]:
    """Makes a record's fields parameters, and returns those that are required."""
    wanted = [
        "system",
        *(names.REQUIRED.get(function.name) or names.REQUIRED.get(record.name, "")).split(),
    ]
    fields, updated = describe.fields(record), api.getter(function)
    others = {item.name for item in function.items if item.role in ("VALUE", "ARRAY")}
    others |= {item.name for item in signature.documented}
    given = ("None" if item.name in others else names.variable_name(item) for item in fields)
    signature.arguments.append(f"({', '.join(given)},)")
    fields = [item for item in fields if item.name not in others]
    signature.documented += fields
    for item in (item for item in fields if item.name not in wanted):
        unset = updated or describe.given_flag(record, item)
        signature.keywords.append(declare(item, api, "None" if unset else default(item, api)))
    return [declare(item, api) for item in fields if item.name in wanted]


def signature_of(function: Declaration, api: Api) -> Signature:
    signature, last = Signature(), []
    if function.own.type not in ("void", "sprq_status"):
        counted = any(item.role == "LENGTH" for item in function.items)
        signature.results.append(replace(function.own, name="result", count="count" * counted))
    for item in function.items:
        record = api.records.get(item.type)
        if item.role in ("OUT", "FILLED", "FOUND"):
            signature.results.append(item)
            signature.required += ["count: int"] * (item.role == "FILLED")
            signature.arguments += ["count"] * (item.role == "FILLED")
        elif item.role in ("USER", "ERROR", "LENGTH"):
            continue
        elif item.type in api.handles and item is function.items[0]:
            signature.arguments.append("self")
        elif record and record.sized and not item.count:
            last += add_keywords(signature, function, record, api)
        elif record and api.getter(function):  # Either the whole record, or some of its fields.
            signature.optional.append(declare(item, api, "None"))
            last += add_keywords(signature, function, record, api)
            signature.arguments[-1] = f"{item.name} or {signature.arguments[-1]}"
        elif (
            item.name == "state"
            and item.type == "sprq_buffer"
            and (size := state_size(function, api))
        ):
            signature.arguments.append(f"Fresh({size})")
            signature.results.append(Variable("state", "sprq_blob"))
        else:
            value = (
                "True" if item.name == "loop" else default(item, api) * ("OPTIONAL" in item.marks)
            )
            (signature.optional if value else signature.required).append(declare(item, api, value))
            signature.arguments.append(names.variable_name(item))
    if names.has_format_first(function):  # In Python, data comes before its format.
        signature.required.insert(1, signature.required.pop(0))
    signature.required += last
    return signature


def state_size(function: Declaration, api: Api) -> str:
    name = function.name.replace("save_state", "state_size")
    if name in api.functions:
        return f"core.{name.removeprefix('sprq_')}(self)"
    return name.upper().removeprefix("SPRQ_") * (name.upper() in api.constants)


def finish(item: Variable, value: str, function: Declaration, api: Api) -> tuple[str, str]:
    """Gives the expression for a result, and its type."""
    if item.type == "sprq_image" and function.name not in STAY_IMAGES:
        return f"{value}.to_pil()", "PIL.Image.Image"
    if item.marks.get("HOLDS") == "char":
        return f"{value}.decode()", "str"
    if item.marks.get("HOLDS") == "sprq_rgba":
        return f"support.colour_array({value})", "Array"
    return value, hints.given(item, api) + " | None" * ("OPTIONAL" in item.marks)


def function_text(function: Declaration, name: str, api: Api) -> Iterator[str]:
    signature, wrapper = signature_of(function, api), f"core.{function.name.removeprefix('sprq_')}"
    listed = ["self"] * bool(names.owner(function, api)) + signature.required + signature.optional
    wrapper += "_flipbook" * (f"{function.name}_flipbook" in api.functions)  # It takes any picture.
    call, text = f"{wrapper}({', '.join(signature.arguments)})", function.own.doc
    if name == "__init__":
        hint, body = "None", [f"self._become({call})"]
    elif len(signature.results) > 1:
        pairs = [finish(r, f"got[{i}]", function, api) for i, r in enumerate(signature.results)]
        hint = f"tuple[{', '.join(pair[1] for pair in pairs)}]"
        body = [f"got = {call}", f"return {', '.join(pair[0] for pair in pairs)}"]
        text += f"\n\nReturns ({', '.join(item.name for item in signature.results)})."
    else:
        value, hint = (
            finish(signature.results[0], call, function, api)
            if signature.results
            else (call, "None")
        )
        body = [f"return {value}"]
    if "image: AnyPicture" in listed and "self" not in listed:
        naming = indent("support.name_the_file(error, image)", "raise")
        body = ["try:", indent(*body), "except DataError as error:", naming]
    forwarded = [parameter.partition(":")[0] for parameter in listed]
    if names.is_property(function, api):
        yield "@property"
    elif body == [f"return {call}"] and "self" in listed[:-1] and forwarded == signature.arguments:
        yield f"@classes.direct({wrapper}, {len(listed)})"
    listed += ["*"] * bool(signature.keywords) + signature.keywords
    yield f"def {name}({', '.join(listed)}) -> {hint}:"
    yield from (docstring(text, api, signature.documented), indent(*body))


def enums_text(api: Api) -> Iterator[str]:
    """An enum that no declaration has as a type is numbers to put in fields; the rest are names."""
    used = {i.marks.get("HOLDS", i.type) for d in api.declarations for i in (d.own, *d.items)}
    for name in describe.constants(api):
        yield "{0}: Final[int] = core.{0}".format(name.removeprefix("SPRQ_"))
    for name, enum in api.enums.items():
        class_name, numbers = (
            names.class_name(name),
            "IntFlag" if name.endswith("_flag") else "IntEnum",
        )
        yield f"class {class_name}({'Name' if name in used else f'enum.{numbers}'}):"
        yield docstring(enum.own.doc, api, enum.items)
        for item in enum.items:
            value = f'"{item.name}"' if name in used else f"core.{item.type.removeprefix('SPRQ_')}"
            yield f"    {names.member_name(item.name)} = {value}"
        yield f"{class_name}Name: TypeAlias = {class_name} | Literal{names.spellings(enum)}"


def record_text(record: Declaration, api: Api) -> Iterator[str]:
    """A named tuple, whose fields are typed as C gives them and may be made as C takes them."""
    name, fields, flips = (
        names.class_name(record.name),
        describe.fields(record),
        describe.flips(record),
    )
    yield f"class _{name}(NamedTuple):"
    for item in fields:
        hint = hints.given(item, api).replace("bytes", "builtins.bytes")
        yield f"    {names.variable_name(item)}: {hint}"
    yield from (
        f"class {name}(_{name}):",
        docstring(record.own.doc, api, fields),
        "    __slots__ = ()",
    )
    listed = [declare(item, api, default(item, api)) for item in fields]
    listed += ["*"] * bool(flips) + [f"{flip}: bool | None = None" for flip, _, _ in flips]
    yield f"    def __new__(cls, {', '.join(listed)}) -> Self:"
    if flips:
        holder, bits = (
            flips[0][1],
            ", ".join(f"core.{bit.removeprefix('SPRQ_')}" for _, _, bit in flips),
        )
        yield "        if flip_x is not None or flip_y is not None:"
        yield f"            {holder} = with_flips({holder}, flip_x, flip_y, {bits})"
    yield f"        return tuple.__new__(cls, ({', '.join(map(names.variable_name, fields))},))"
    for flip, holder, bit in flips:
        yield f"    @property\n    def {flip}(self) -> bool:"
        yield f"        return bool(self.{holder} & core.{bit.removeprefix('SPRQ_')})"
    if flips:
        yield "    def _replace(self, **changes: Any) -> Self:"
        yield "        return type(self)(**self._asdict() | changes)"
        yield f"FLIPS[{name}._fields] = {holder!r}, {bits}"


def class_text(name: str, methods: dict[str, Declaration], api: Api) -> Iterator[str]:
    class_name, written = names.class_name(name), by_hand("_classes.py")
    if handle := api.handles.get(name):
        base = f"classes.{class_name if class_name in written else 'Handle'}"
        text = handle.own.doc + "\n\n" + api.openings[handle.header]
    else:
        base, text = "Console", api.openings[methods["__init__"].header]
    yield from (f"class {class_name}({base}):", docstring(text, api))
    for method, function in methods.items():
        if method not in written.get(class_name, ()):
            yield indent(*function_text(function, method, api))


def api_text(api: Api, records: list[str]) -> Iterator[str]:
    scopes: dict[str, dict[str, Declaration]] = {name: {} for name in ("", *api.handles)}
    for function in api.bound():
        if function.name.removesuffix("_name") not in api.enums:  # Members are their own names.
            scope = scopes.setdefault(names.owner(function, api), {})
            scope[names.function_name(function, api)] = function
    functions = scopes.pop("")
    for name, function in functions.items():
        yield from function_text(function, name, api)
    for name, methods in scopes.items():
        yield from class_text(name, methods, api)
    classes = {name[5:]: names.class_name(name) for name in [*api.enums, *records, *scopes]}
    dtypes = {
        name.removeprefix("sprq_"): hints.dtype(name, api) for name in [*describe.SCALARS, *records]
    }
    for table, entries in ("CLASSES", classes), ("DTYPES", dtypes):
        yield f"support.{table} |= {{{', '.join(f'{k!r}: {v}' for k, v in entries.items() if v)}}}"
    public = [name.removeprefix("SPRQ_") for name in describe.constants(api)]
    public += [*classes.values(), *(f"{names.class_name(name)}Name" for name in api.enums)]
    yield f"__all__ = {sorted({*public, *functions} - {*by_hand('_codecs.py')})}"


def generate(c_folder: Path, package: Path, with_io: bool = True) -> None:
    api = describe.write("python", c_folder, with_io)
    outputs = describe.reached((i for f in api.bound() for i in f.items if not i.const), api)
    records = [r for r in describe.records(api) if not r.sized or r.name in outputs]
    modules = {
        "_enums": enums_text(api),
        "_records": (
            line for r in records if r.name != "sprq_image" for line in record_text(r, api)
        ),
        "_api": api_text(api, [record.name for record in records]),
    }
    package.mkdir(parents=True, exist_ok=True)
    for name, lines in modules.items():
        text = "\n".join([PREAMBLE, IMPORTS.get(name, ""), *lines, ""])
        (package / f"{name}.py").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    generate(Path(sys.argv[1]), Path(sys.argv[2]))

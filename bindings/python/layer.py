"""Writes sprq/_api.py: a typed, documented class or function for each declaration of the headers.

What the package's own modules define takes the place of what would be written here: a class there
derives from the one here, and a function or method there has the one here as `_name`.
"""

import ast
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import describe
import headers
import hints
import names
from headers import Api, Enum, Function, Record, Variable

PREAMBLE = '''"""Generated from libsprq's headers by bindings/python/layer.py."""
# mypy: disable-error-code="no-any-return, assignment"
from __future__ import annotations

import builtins
import enum
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import PIL.Image
from numpy.typing import ArrayLike

import sprq
from sprq._handles import Drawable, Handle, Scalable, core, direct, io
from sprq._support import Fresh, Name, as_pictures, channels, colour_array, colour_bytes
from sprq._support import log_report, name_the_file
from sprq._types import AnyPicture, Array, Buffer, Bytes, Colours, Records, Text
'''
BASES = {"sprq_console": "Scalable", "sprq_scene": "Drawable", "sprq_stage": "Drawable"}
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

    def parameters(self) -> str:
        keywords = ["*", *self.keywords] if self.keywords else []
        return ", ".join([*self.required, *self.optional, *keywords])

    def only_forwards(self) -> bool:
        """Says whether it is a method with arguments, which C takes just as they come."""
        given = [text.partition(":")[0] for text in (*self.required, *self.optional)]
        return len(given) > 1 and given[0] == "self" and given == self.arguments


def overridden() -> set[str]:
    """Names the public functions, classes and Class.methods that are written by hand."""
    found = set()
    for path in Path(__file__).with_name("sprq").glob("_*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                found.add(node.name)
                methods = (item for item in node.body if isinstance(item, ast.FunctionDef))
                found.update(f"{node.name}.{method.name}" for method in methods)
    return found


def indent(lines: Iterator[str] | list[str]) -> str:
    return textwrap.indent("\n".join(lines), "    ")


def docstring(text: str, api: Api, items: list[Variable] | None = None) -> str:
    paragraphs = [textwrap.fill(part, 92) for part in names.translate(text, api).split("\n\n")]
    notes = [f"{item.name}: {names.translate(item.doc, api)}" for item in items or [] if item.doc]
    if notes:
        paragraphs.append("\n".join(textwrap.fill(n, 92, subsequent_indent="    ") for n in notes))
    body = "\n\n".join(paragraphs).replace("\\", "\\\\").replace('"""', "'''")
    return f'"""{body}\n"""' if "\n" in body or body.endswith('"') else f'"""{body}"""'


def zero(item: Variable, api: Api) -> str:
    """The default of a field."""
    if item.type == "sprq_mod_reporter":
        return "log_report"
    if item.type in api.enums:
        return f'"{api.enums[item.type].members[0].name.lower()}"'
    if item.type in describe.SCALARS and not item.count:
        return "False" if item.type == "bool" else "0"
    return "None"


def declare(item: Variable, api: Api, default: str | None = None) -> str:
    hint = hints.taken(item, api)
    if default == "None" and not hint.endswith("None"):
        hint += " | None"
    return f"{names.variable_name(item)}: {hint}" + (f" = {default}" if default else "")


def argument(item: Variable) -> str:
    name = names.variable_name(item)
    if item.type == "sprq_picture":
        return f"as_pictures({name})"
    if item.type == "sprq_rgba" and not item.count:
        return f"channels({name})"
    return f"colour_bytes({name})" if hints.holds_colours(item) else name


def visible(record: Record) -> list[Variable]:
    return [item for item in record.fields if item.type != "void"]


def add_descriptor(signature: Signature, function: str, record: Record, api: Api) -> list[str]:
    """Makes a descriptor's fields parameters, and returns those that are required."""
    wanted = (names.REQUIRED.get(function) or names.REQUIRED.get(record.name, "")).split()
    fields = visible(record)
    taken = [p.name for p in api.functions[function].parameters if p.count and p.const]
    signature.keywords += [
        declare(f, api, zero(f, api)) for f in fields if f.name not in wanted + taken
    ]
    signature.arguments.append(
        f"({', '.join('None' if f.name in taken else argument(f) for f in fields)},)"
    )
    signature.documented += fields
    return [declare(item, api) for item in fields if item.name in wanted]


def signature_of(function: Function, api: Api) -> Signature:
    signature, last = Signature(), []
    if function.result.type not in ("void", "sprq_status"):
        signature.results.append(function.result)
    for item in function.parameters:
        shared = item.count and not item.total and item.name in headers.listed("SPRQB_IN_PLACE")
        read = item.const or shared or f"{function.name} {item.name}" in names.NOT_CONST
        if item.type in ("sprq_error", "void"):
            continue
        if item.type in api.handles and not item.stars:
            signature.arguments.append("self")
        elif item.stars and (not read or (item.type == "string" and not item.count)):
            signature.results.append(item)
            if item.count and not item.total:
                signature.required.append("count: int")
                signature.arguments.append("count")
        elif item.type in api.records and api.records[item.type].sized:
            last += add_descriptor(signature, function.name, api.records[item.type], api)
        elif item.type == "sprq_buffer" and item.name == "state":
            size = function.name.removeprefix("sprq_").replace("save_state", "state_size").upper()
            signature.arguments.append(f"Fresh({size})")
            signature.results.append(Variable("sprq_blob", "state"))
        else:
            default = names.default(function, item)
            listing = signature.optional if default else signature.required
            listing.append(declare(item, api, default))
            signature.arguments.append(argument(item))
    if names.has_format_first(function):  # In Python, data comes before its format.
        signature.required.insert(1, signature.required.pop(0))
    signature.required += last
    if function.result.type in describe.SCALARS and function.result.stars:  # The count follows.
        signature.results = [Variable(function.result.type, "items", count="count")]
    return signature


def finish(item: Variable, value: str, function: Function, api: Api) -> tuple[str, str]:
    """Gives the expression for a result, and its type."""
    if item.type == "sprq_image" and function.name not in STAY_IMAGES:
        return f"{value}.to_pil()", "PIL.Image.Image"
    if hints.holds_text(item):
        return f"{value}.decode()", "str"
    if hints.holds_colours(item):
        return f"colour_array({value})", "Array"
    return value, hints.given(item, api) + " | None" * (
        "NULL" in function.doc and item.type == "string"
    )


def function_text(function: Function, name: str, api: Api) -> Iterator[str]:
    signature = signature_of(function, api)
    if names.owner(function, api):
        signature.required.insert(0, "self")
    wrapper = f"{'io' if function.io else 'core'}.{function.name.removeprefix('sprq_')}"
    call = f"{wrapper}({', '.join(signature.arguments)})"
    if name == "__init__":
        hint, body = "None", [f"self._become({call})"]
    elif not signature.results:
        hint, body = "None", [call]
    elif len(signature.results) == 1:
        value, hint = finish(signature.results[0], call, function, api)
        body = [f"return {value}"]
    else:
        pairs = [finish(r, f"got[{i}]", function, api) for i, r in enumerate(signature.results)]
        hint = f"tuple[{', '.join(pair[1] for pair in pairs)}]"
        body = [f"got = {call}", f"return {', '.join(pair[0] for pair in pairs)}"]
    if "image: AnyPicture" in signature.required and "self" not in signature.required:
        naming = indent(["name_the_file(error, image)", "raise"])
        body = ["try:", indent(body), "except sprq.DataError as error:", naming]
    text = function.doc
    if len(signature.results) > 1:
        text += f"\n\nReturns ({', '.join(item.name for item in signature.results)})."
    if names.is_property(function, api):
        yield "@property"
    elif not function.io and body[0] in (call, f"return {call}") and signature.only_forwards():
        yield f"@direct({wrapper}, {len(signature.arguments)})"
    yield f"def {name}({signature.parameters()}) -> {hint}:"
    yield indent([docstring(text, api, signature.documented), *body])


def enum_text(enum: Enum, api: Api) -> Iterator[str]:
    """An enum that no declaration uses is numbers to put in fields; the rest are names."""
    uses = [item for record in api.records.values() for item in record.fields]
    uses += [item for f in api.functions.values() for item in (*f.parameters, f.result)]
    named = any(item.type == enum.name for item in uses)
    base = "Name" if named else "enum.IntFlag" if enum.name.endswith("_flag") else "enum.IntEnum"
    yield f"class {names.class_name(enum.name)}({base}):"
    yield indent([docstring(enum.doc, api)])
    for member in enum.members:
        value = f'"{member.name.lower()}"' if named else api.values[member.type]
        yield f"    {names.member_name(member.name)} = {value}"
        if member.doc:
            yield indent([docstring(member.doc, api)])


def records_among(items: list[Variable], api: Api) -> set[str]:
    found = {item.type for item in items if item.type in describe.records(api)}
    return found.union(*(records_among(api.records[name].fields, api) for name in found))


def record_text(record: Record, is_input: bool, api: Api) -> Iterator[str]:
    yield f"class {names.class_name(record.name)}(NamedTuple):"
    yield indent([docstring(record.doc, api, record.fields)])
    for item in visible(record):
        default = "255" if (record.name, item.name) == ("sprq_rgba", "a") else zero(item, api)
        if not is_input:
            line = f"{item.name}: {hints.given(item, api)}"
        elif item.count:
            line = f"{item.name}: Any = None"
        else:
            line = declare(item, api, default)
        yield "    " + line.replace(": bytes", ": builtins.bytes")


def class_text(name: str, methods: dict[str, Function], api: Api) -> Iterator[str]:
    if name in names.CONSOLES:
        base, text = "Console", api.headers[methods["__init__"].header]
    else:
        base = BASES.get(name, "Handle")
        text = api.handles[name].doc + "\n\n" + api.headers[api.handles[name].header]
    yield f"class {names.class_name(name)}({base}):"
    yield indent([docstring(text.strip(), api)])
    for method, function in methods.items():
        yield indent(function_text(function, method, api))


def module_text(api: Api) -> Iterator[str]:
    by_hand, public = overridden(), []
    scopes: dict[str, dict[str, Function]] = {
        key: {} for key in (*api.handles, *names.CONSOLES, "")
    }
    for function in api.functions.values():
        names_an_enum = function.name.removesuffix("_name") in api.enums  # Members are their names.
        if not headers.is_left_out(function.name) and not names_an_enum:
            owner, name = names.owner(function, api), names.function_name(function, api)
            path = f"{names.class_name(owner)}.{name}".lstrip(".")
            replaced = {path, f"{BASES.get(owner)}.{name}"} & by_hand and name != "__init__"
            scopes[owner][f"_{name}" if replaced else name] = function

    yield PREAMBLE
    for constant in api.constants.values():
        public.append(constant.name.removeprefix("SPRQ_"))
        yield f"{public[-1]} = {api.values[constant.name]}"
    for enum in api.enums.values():
        yield from enum_text(enum, api)
    parameters = [item for f in api.functions.values() for item in f.parameters]
    inputs = records_among([item for item in parameters if item.const or not item.stars], api)
    inputs = inputs - {"sprq_image"} | {"sprq_sonic_scene"}
    outputs = records_among([item for item in parameters if item.stars and not item.const], api)
    records = [r for r in describe.records(api).values() if not r.sized or r.name in outputs]
    for record in records:
        yield from record_text(record, record.name in inputs, api)
    for name, function in scopes.pop("").items():
        public.append(name)
        yield from function_text(function, name, api)
    for name, methods in scopes.items():
        yield from class_text(name, methods, api)

    types = {
        key: names.class_name(key) for key in [*api.enums, *(r.name for r in records), *scopes]
    }
    arrays = [*describe.SCALARS, *describe.records(api)]
    dtypes = (f'"{key}": {kind}' for key in arrays if (kind := hints.dtype(key, api)))
    yield f"_CLASSES = {types}"
    yield f"_DTYPES: dict[str, Any] = {{{', '.join(dtypes)}}}"
    exported = [*public, *types.values()]
    yield f"__all__ = {sorted(n for n in exported if n not in by_hand and n[0] != '_')}"

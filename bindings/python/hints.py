"""The Python types of C's parameters, fields and results."""

from dataclasses import replace

import describe
import names
from headers import Api, Variable

SCALARS = {"BOOL": "bool", "SIGNED": "int", "UNSIGNED": "int", "FLOAT": "float"}
GIVEN = {"sprq_blob": "bytes", "sprq_buffer": "memoryview", "sprq_bytes": "bytes"}
GIVEN |= {"string": "str", "text": "str"}
TAKEN = {"sprq_blob": "Bytes", "sprq_buffer": "Buffer", "sprq_bytes": "Bytes", "string": "Text"}
TAKEN |= {"sprq_image": "AnyPicture", "sprq_rgba": "Sequence[int] | str"}
TAKEN |= {"sprq_flipbook": "Flipbook | AnyPicture"}
TAKEN |= {"sprq_picture": "Picture | tuple[Any, ...] | AnyPicture"}


def dtype(name: str, api: Api) -> str | None:
    """Gives a type's numpy dtype, or None if an array of it is better as a list."""
    if name == "sprq_rgba":
        return '("uint8", 4)'
    if name in describe.SCALARS:
        renamed = {"int": "intc", "unsigned": "uintc", "size_t": "uintp", "float": "single"}
        return f'"{renamed.get(name, name.removesuffix("_t"))}"'
    if name in api.enums or not describe.is_plain(name, api):
        return None
    fields = {item.name: dtype(item.type, api) for item in api.records[name].items}
    listed = ", ".join(f'("{field}", {kind})' for field, kind in fields.items())
    return None if None in fields.values() else f"[{listed}]"


def callback(name: str, api: Api) -> str:
    items = [i for i in api.callbacks[name].items if i.role in ("VALUE", "IN")]
    passed = [i for i in items if i.type != "sprq_buffer" and i.type not in api.handles]
    result = "object" if api.callbacks[name].own.type in ("void", "bool", "sprq_status") else "int"
    result = "Bytes" if any(item.type == "sprq_buffer" for item in items) else result
    return f"Callable[[{', '.join(given(i, api) for i in passed)}], {result} | None] | None"


def taken(item: Variable, api: Api) -> str:
    """The type of what a caller may pass."""
    holds = item.marks.get("HOLDS")
    if holds == "sprq_rgba" or (item.count and item.type == "sprq_rgba"):
        return "Colours"
    if item.count and item.type in describe.SCALARS:
        return "ArrayLike"
    if item.count:
        listed = f"Sequence[{taken(replace(item, count=''), api)}]"
        shared = "Records" if "IN_OUT" in item.marks else f"Records | {listed}"
        return shared if dtype(item.type, api) else listed
    if item.type in api.enums or holds in api.enums:
        return f"{names.class_name(holds or item.type)}Name" + " | int" * bool(holds)
    if item.type in api.callbacks:
        return callback(item.type, api)
    if given(item, api) == "int" and not describe.is_exact(item):
        return "float"
    return TAKEN.get(item.type) or given(item, api) + " | tuple[Any, ...]" * (
        item.type in api.records
    )


def given(item: Variable, api: Api) -> str:
    """The type of what C gives back."""
    if item.count and dtype(item.type, api):
        return "Records" if item.type in api.records and item.type != "sprq_rgba" else "Array"
    if item.count:
        inner = api.records[item.type].items if item.type in api.records else []
        if len(inner) == 2 and inner[0].type == "string" and describe.is_plain(inner[1].type, api):
            return f"dict[str, {given(inner[1], api)}]"
        return f"list[{given(replace(item, count=''), api)}]"
    if item.marks.get("HOLDS") == "char":
        return "str"
    if item.type in describe.SCALARS:
        return SCALARS[describe.SCALARS[item.type]]
    return GIVEN.get(item.type) or names.class_name(item.type)

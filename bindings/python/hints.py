"""The Python types of C's parameters, fields and results."""

import describe
import names
from headers import Api, Variable

SCALARS = {"BOOL": "bool", "SIGNED": "int", "UNSIGNED": "int", "FLOAT": "float"}
CALLBACKS = {
    "sprq_bus_reader": "Callable[[int], int]",
    "sprq_machine_restorer": "Callable[[bytes], bool | None]",
    "sprq_mod_reporter": "Callable[[Status, str], object]",
    "sprq_progress": "Callable[[float], object]",
    "sprq_save_getter": "Callable[[], Bytes]",
    "sprq_save_setter": "Callable[[bytes], bool | None]",
    "sprq_sprite_filter": "Callable[[int, int, int], object]",
    "sprq_stage_callback": "Callable[[int], object]",
    "sprq_text_encoder": "Callable[[str], int | None]",
    "sprq_tile_observer": "Callable[[TileTransfer], object]",
}


def holds_colours(item: Variable) -> bool:
    """Says whether bytes are an array of sprq_rgba, and not a .pal file or palette memory."""
    named = item.name in ("colours", "palette", "shades")
    return named and item.type in describe.SPECIAL and not item.doc.startswith("Keep")


def holds_text(item: Variable) -> bool:
    return item.type == "sprq_blob" and item.name in ("code", "json", "report", "text")


def dtype(name: str, api: Api) -> str | None:
    """Gives a type's numpy dtype, or None if an array of it is better as a list."""
    if name == "sprq_rgba":
        return '("uint8", 4)'
    if name in describe.SCALARS:
        renamed = {"int": "intc", "unsigned": "uintc", "size_t": "uintp", "float": "single"}
        return f'"{renamed.get(name, name.removesuffix("_t"))}"'
    if name in api.enums or not describe.is_plain(name, api):
        return None
    fields = {item.name: dtype(item.type, api) for item in api.records[name].fields}
    listed = ", ".join(f'("{field}", {kind})' for field, kind in fields.items())
    return None if None in fields.values() else f"[{listed}]"


def plain(name: str) -> str:
    if name in describe.SCALARS:
        return SCALARS[describe.SCALARS[name]]
    return "str" if name in ("string", "text") else f"sprq.{names.class_name(name)}"


def taken(item: Variable, api: Api) -> str:
    """The type of what a caller may pass."""
    if item.count:
        if item.type == "sprq_rgba":
            return "Colours"
        if item.type == "sprq_picture":
            return "Sequence[sprq.Picture | AnyPicture]"
        if item.type in describe.SCALARS:
            return "ArrayLike"
        listed = f"Sequence[{taken(Variable(item.type, ''), api)}]"
        if not dtype(item.type, api):
            return listed
        return f"Records | {listed}" if item.const else "Records"
    if holds_colours(item):
        return "Colours"
    if item.type in api.enums:
        return f"{plain(item.type)} | str"
    if item.type in api.callbacks:
        return f"{CALLBACKS[item.type]} | None"
    if item.names:
        return f"{plain(item.names)} | str | int"
    special = {
        "sprq_blob": "Bytes",
        "sprq_buffer": "Buffer",
        "sprq_bytes": "Bytes",
        "sprq_image": "AnyPicture",
        "sprq_rgba": "Sequence[int] | str",
        "string": "Text",
    }
    if item.type in special:
        return special[item.type]
    return plain(item.type) + " | tuple[Any, ...]" * (item.type in api.records)


def given(item: Variable, api: Api) -> str:
    """The type of what C gives back."""
    if item.count and not dtype(item.type, api):
        return f"list[{plain(item.type)}]"
    if item.count:
        records = item.type in api.records and item.type != "sprq_rgba"
        return "Records" if records else "Array"
    special = {"sprq_blob": "bytes", "sprq_buffer": "memoryview", "sprq_bytes": "bytes"}
    return special.get(item.type) or plain(item.type)

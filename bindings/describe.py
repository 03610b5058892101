"""Writes what sprq.i takes from the headers: python3 bindings/describe.py FOLDER.

sprq_types.h describes every type as binding.h lays out. sprq_types.i gives each its typemaps, and
sprq_headers.i names the headers.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import headers
from headers import Api, Declaration, Record, Variable

# Types that binding.h has a kind for, so that their fields are not described.
SPECIAL = {"sprq_bytes": "BYTES", "sprq_buffer": "BUFFER", "sprq_blob": "BLOB"}
SCALARS = {
    "bool": "BOOL",
    **dict.fromkeys(["int", "int16_t", "int32_t"], "SIGNED"),
    **dict.fromkeys(["unsigned", "uint8_t", "uint16_t", "uint32_t", "uint64_t"], "UNSIGNED"),
    "size_t": "UNSIGNED",
    **dict.fromkeys(["float", "double"], "FLOAT"),
}


def records(api: Api) -> dict[str, Record]:
    """The structs that scripts see."""
    hidden = {*SPECIAL, *headers.listed("SPRQB_HIDE")}
    return {name: record for name, record in api.records.items() if name not in hidden}


def is_plain(name: str, api: Api) -> bool:
    """Says whether a type holds no pointer, so that an array of it may be a script's own memory."""
    if record := records(api).get(name):
        return not record.sized and all(
            not item.stars and is_plain(item.type, api) for item in record.fields
        )
    return name in SCALARS or name in api.enums


def describe(name: str, kind: str, size: str, **extras: str) -> str:
    more = "".join(f", .{key} = {value}" for key, value in extras.items())
    start = f'.name = "{name}", .id = SPRQB_ID_{name}, .kind = SPRQB_{kind}, .size = {size}'
    return f"static const sprqb_type sprqb_{name} = {{{start}{more}}};"


def release(name: str, verb: str, api: Api) -> Iterator[str]:
    body = f"{name}_{verb}(value);" if f"{name}_{verb}" in api.functions else "(void)value;"
    yield f"static void sprqb_release_{name}(void *value) {{ {body} }}"


def field_entry(record: str, item: Variable) -> str:
    kind = "user" if item.type == "void" else item.type
    parts = [
        f'"{item.name}"',
        f"&sprqb_{kind}",
        f"offsetof({record}, {item.name})",
        f"offsetof({record}, {item.count})" if item.count else "0",
        "true" if item.count and not item.const else "false",
        f"&sprqb_{item.names}" if item.names else "NULL",
    ]
    return f"{{{', '.join(parts)}}},"


def describe_enum(name: str, api: Api) -> Iterator[str]:
    members = api.enums[name].members
    yield f"static const sprqb_constant sprqb_members_{name}[] = {{"
    yield from (f'    {{"{member.name.lower()}", {member.type}}},' for member in members)
    yield "};"
    extras = {"members": f"sprqb_members_{name}", "count": str(len(members)), "plain": "true"}
    yield describe(name, "ENUM", f"sizeof({name})", **extras)


def describe_record(name: str, api: Api) -> Iterator[str]:
    record = api.records[name]
    yield f"static const sprqb_field sprqb_fields_{name}[] = {{"
    yield from (f"    {field_entry(name, item)}" for item in record.fields)
    yield "};"
    yield from release(name, "free", api)
    yield describe(
        name,
        "IMAGE" if name == "sprq_image" else "RECORD",
        f"sizeof({name})",
        fields=f"sprqb_fields_{name}",
        count=str(len(record.fields)),
        sized=str(record.sized).lower(),
        plain=str(is_plain(name, api)).lower(),
        release=f"sprqb_release_{name}",
    )


def describe_declared(name: str, api: Api) -> Iterator[str]:
    if name in api.enums:
        yield from describe_enum(name, api)
    elif name in api.handles:
        yield from release(name, "destroy", api)
        yield describe(name, "HANDLE", "sizeof(void *)", release=f"sprqb_release_{name}")
    elif name in api.callbacks:
        yield describe(name, "CALLBACK", f"sizeof({name})")
    else:
        yield from describe_record(name, api)


def for_part(declaration: Declaration, line: str) -> str:
    return f"#ifdef SPRQB_IO\n{line}\n#endif" if declaration.io else line


def declared(api: Api) -> dict[str, Declaration]:
    return {**api.enums, **api.handles, **api.callbacks, **records(api)}


def types_header(api: Api) -> Iterator[str]:
    types = declared(api)
    for header in api.headers:
        yield for_part(Declaration("", "", header), f'#include "{header}"')
    yield '#include "binding.h"'
    built_in = [*SCALARS, *SPECIAL, "string", "text", "user"]
    yield f"enum {{ {', '.join(f'SPRQB_ID_{name}' for name in [*built_in, *types, 'COUNT'])} }};"
    for name, kind in SCALARS.items():
        yield describe(name, kind, f"sizeof({name})", plain="true")
    for name, kind in SPECIAL.items():
        yield describe(name, kind, f"sizeof({name})")
    yield describe("string", "STRING", "sizeof(char *)")
    yield describe("text", "TEXT", "0")
    yield describe("user", "USER", "sizeof(void *)")
    for name, declaration in types.items():
        yield for_part(declaration, "\n".join(describe_declared(name, api)))
    yield "static const sprqb_type *const sprqb_types[] = {"
    yield from (f"    &sprqb_{name}," for name in built_in)
    yield from (for_part(item, f"    &sprqb_{name},") for name, item in types.items())
    yield "    NULL};"
    yield "static const sprqb_constant sprqb_constants[] = {"
    for name, item in api.constants.items():
        yield for_part(item, f'    {{"{name.removeprefix("SPRQ_")}", {name}}},')
    yield "    {NULL, 0}};"


def array_macro(item: Variable) -> str:
    shared = item.name in headers.listed("SPRQB_IN_PLACE")
    role = "IN" if item.const else "FOUND" if item.total else "SHARED" if shared else "OUT"
    return f"SPRQB_ARRAY_{role}({item.type}, {item.name}, {item.count})"


def types_interface(api: Api) -> Iterator[str]:
    yield from (f"SPRQB_VALUE({name}, sprqb_{name})" for name in [*SCALARS, *SPECIAL])
    for name in declared(api):
        macro = "HANDLE" if name in api.handles else "VALUE"
        yield f"SPRQB_{macro}({name}, sprqb_{name})"
    arrays = (item for f in api.functions.values() for item in f.parameters if item.count)
    yield from sorted({array_macro(item) for item in arrays})


def headers_interface(api: Api) -> Iterator[str]:
    for name, marks in headers.marks().items():
        flags = " | ".join(marks).replace("SPRQ_", "SPRQB_").replace("SLOW", "LONG")
        left_out = headers.is_left_out(name)
        yield f'%rename("$ignore") {name};' if left_out else f"SPRQB_CALL({name}, {flags})"
    for header in api.headers:
        part = "IO" if "/io/" in header else "CORE"
        yield f'#ifdef SPRQB_{part}\n%include "{header}"\n#else\n%import "{header}"\n#endif'


def write(folder: Path) -> None:
    api = headers.read()
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in (
        ("sprq_types.h", types_header(api)),
        ("sprq_types.i", types_interface(api)),
        ("sprq_headers.i", headers_interface(api)),
    ):
        text = "\n".join(["/* Generated by bindings/describe.py. */", *lines, ""])
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]))

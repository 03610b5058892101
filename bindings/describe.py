"""Makes a language's wrapper.c, and the sprq_types.h that it needs: describe.py lua [--no-io].

sprq_types.h describes each type and function as binding.h lays out. SWIG wraps the functions by the
typemaps of sprq.i, which their parameters pick by being named for their roles.
"""

import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import headers
from headers import Api, Declaration, Variable

SCALARS = {
    "bool": "BOOL",
    **dict.fromkeys(["int", "int8_t", "int16_t", "int32_t", "int64_t"], "SIGNED"),
    **dict.fromkeys(
        ["unsigned", "uint8_t", "uint16_t", "uint32_t", "uint64_t", "size_t"], "UNSIGNED"
    ),
    **dict.fromkeys(["float", "double"], "FLOAT"),
}
# Types that binding.h has a kind for, so that their fields are not described.
SPECIAL = {"sprq_bytes": "BYTES", "sprq_buffer": "BUFFER", "sprq_blob": "BLOB"}
BUILT_IN = SCALARS | SPECIAL | {"string": "STRING", "text": "TEXT"}

# A fraction is rounded down to make a position, a time or the like, but not one of these.
EXACT = re.compile(
    r"(\w+_)?(address|bank|base|cells?|chip|count|depth|first|flags|g?id|groups|index|layer|lists"
    r"|mode|number|object|palette|picture|priority|tile|worker)"
)


def is_exact(item: Variable) -> bool:
    """Outside the stage a descriptor holds options, in which a fraction is a mistake."""
    option = item.within.endswith("_desc") and "stage" not in item.within and item.name != "time"
    return option or item.type == "size_t" or bool(EXACT.fullmatch(item.name))


def fields(record: Declaration) -> list[Variable]:
    """The fields that scripts see."""
    hidden = {"struct_size", *(given_flag(record, item) for item in record.items)}
    return [item for item in record.items if item.name not in hidden and item.role != "USER"]


def given_flag(record: Declaration, item: Variable) -> str:
    """Names a descriptor's has_X, if it has one, for the field X or X_anything."""
    names = [other.name for other in record.items if record.sized and other.type == "bool"]
    return next((name for name in names if f"has_{item.name}_".startswith(f"{name}_")), "")


def reached(items: Iterable[Variable], api: Api) -> set[str]:
    """The records among some items, and within those."""
    found = {item.type for item in items if item.type in api.records} - {*SPECIAL, "sprq_error"}
    return found.union(*(reached(api.records[name].items, api) for name in found))


def records(api: Api) -> list[Declaration]:
    users = [*api.bound(), *api.callbacks.values()]
    used = reached((item for user in users for item in (user.own, *user.items)), api)
    return [record for name, record in api.records.items() if name in used]


def is_plain(name: str, api: Api) -> bool:
    """Says whether a type holds no pointer, so that an array of it may be a script's own memory."""
    if record := api.records.get(name):
        return not record.sized and all(not i.stars and is_plain(i.type, api) for i in record.items)
    return name in SCALARS or name in api.enums


def flips(record: Declaration) -> list[tuple[str, str, str]]:
    """Each flip's name, the field that holds it, and its bit."""
    holders = [item for item in record.items if "FLIPS" in item.marks]
    return [
        (n, i.name, f"{i.marks['FLIPS']}_{n.upper()}")
        for i in holders
        for n in ("flip_x", "flip_y")
    ]


def constants(api: Api) -> list[str]:
    numbers = [name for name, item in api.constants.items() if item.own.type != "string"]
    counts = [i for e in api.enums.values() for i in e.written if i.name.endswith("_COUNT")]
    return numbers + [item.name for item in counts if item.value != item.name]


def braces(**values: object) -> str:
    listed = (f".{key} = {'true' if v is True else v}" for key, v in values.items() if v)
    return f"{{{', '.join(listed) or 0}}}"


def field(item: Variable, record: Declaration | None = None, **more: object) -> str:
    def offset(name: str) -> str:
        return f"offsetof({record.name}, {name})" if record and name else ""

    if item.type == "array":
        sys.exit(f"{item.name} is a fixed array, which the bindings do not support")
    holds = item.marks.get("HOLDS", "").replace("char", "text")
    return braces(
        name=f'"{more.pop("name", item.name)}"',
        type=item.type != "void" and f"&sprqb_{item.type}",
        holds=holds and f"&sprqb_{holds}",
        offset=offset(item.name),
        count_offset=offset(item.count),
        given_offset=record and offset(given_flag(record, item)),
        writable="IN_OUT" in item.marks or (item.role == "ARRAY" and not item.const),
        read_only=item.spelling.startswith("const "),
        optional="OPTIONAL" in item.marks,
        exact=is_exact(item),
        **more,
    )


def pointed(item: Variable, record: Declaration | None = None) -> str:
    return field(item, record, pointed=item.stars > 0 and not item.count)


def table(kind: str, name: str, rows: Iterable[str]) -> str:
    return f"static const {kind} {name}[] = {{\n    " + ",\n    ".join(rows) + "};"


def trampoline(callback: Declaration) -> Iterator[str]:
    """A C function that stands for a script's. One that should give a status gives consent."""
    name, result = callback.name, replace(callback.own, name="the callback's result")
    default = result.marks.get("DEFAULT", "0")
    answer = {
        "void": "",
        "bool": "ran && result",
        "sprq_status": "sprqb_consent(ran && result, error)",
    }
    ending = f"return {answer.get(result.type, 'result')};"
    if result.type == "sprq_status":
        result.type, default = "bool", "true"
    given = [item for item in callback.items if item.role not in ("USER", "ERROR")]
    yield table("sprqb_field", f"sprqb_fields_{name}", map(pointed, [result, *given]))
    parameters = ", ".join(f"{item.spelling} {item.name}" for item in callback.written)
    values = ", ".join(["&result", *(f"&{item.name}" for item in given)])
    yield f"static {result.spelling} sprqb_run_{name}({parameters}) {{"
    yield f"    {result.type.replace('void', 'int')} result = {default};"
    yield f"    bool ran = sprqb_call_back(user, &sprqb_{name}, (void *[]){{{values}}});"
    yield f"    (void)ran;\n    {ending}\n}}"


def describe_type(name: str, api: Api, linked: set[str]) -> Iterator[str]:
    size = "void *" if name in api.handles or name in ("string", "text") else name
    about: dict[str, object] = {"kind": BUILT_IN.get(name, "HANDLE"), "plain": is_plain(name, api)}
    for releaser in {f"{name}_free", f"{name}_destroy"} & linked:
        yield f"static void sprqb_release_{name}(void *value) {{ {releaser}(value); }}"
        about["release"] = f"sprqb_release_{name}"
    if enum := api.enums.get(name):
        rows = (f'{{"{member.name}", {member.type}}}' for member in enum.items)
        yield table("sprqb_constant", f"sprqb_members_{name}", rows)
        about |= {"kind": "ENUM", "members": f"sprqb_members_{name}", "count": len(enum.items)}
        if f"{name}_from_name" in linked:
            yield f"static bool sprqb_find_{name}(const char *name, void *value) {{"
            yield f"    return {name}_from_name(name, value, NULL) == SPRQ_OK;\n}}"
            about["find"] = f"sprqb_find_{name}"
    elif callback := api.callbacks.get(name):
        yield from trampoline(callback)
        count = 1 + sum(item.role not in ("USER", "ERROR") for item in callback.items)
        about |= {"kind": "CALLBACK", "fields": f"sprqb_fields_{name}", "count": count}
        about["initial"] = f"&(const {name}){{sprqb_run_{name}}}"
    elif name not in BUILT_IN and (record := api.records.get(name)):
        by_name = {item.name: item for item in record.items}
        bits = [field(by_name[i], record, name=flip, bit=bit) for flip, i, bit in flips(record)]
        shown = [pointed(item, record) for item in fields(record)]
        yield table("sprqb_field", f"sprqb_fields_{name}", shown + bits)
        defaults = {item.name: item.marks.get("DEFAULT") for item in record.items}
        defaults["struct_size"] = f"sizeof({name})" * record.sized
        about |= {
            "kind": "RECORD",
            "fields": f"sprqb_fields_{name}",
            "count": len(shown),
            "bit_count": len(bits),
            "sized": record.sized,
            "initial": any(defaults.values()) and f"&(const {name}){braces(**defaults)}",
            "user_offset": "user" in by_name and f"offsetof({name}, user)",
        }
    about |= {"name": f'"{name[5 * name.startswith("sprq_") :]}"', "id": f"SPRQB_ID_{name}"}
    about |= {"kind": f"SPRQB_{about['kind']}", "size": f"sizeof({size})"}
    yield f"static const sprqb_type sprqb_{name} = {braces(**about)};"


def describe_function(function: Declaration, api: Api, linked: set[str]) -> Iterator[str]:
    name = function.name.removeprefix("sprq_")
    rows = [
        f"[{number}] = {field(item)}"
        for number, item in enumerate(function.written, 1)
        if item.role not in ("", "USER", "ERROR")
    ]
    yield table("sprqb_field", f"sprqb_of_{name}", [pointed(function.own), *rows])
    flags = {*function.own.marks} - {"OPTIONAL"} | {item.role for item in function.items} & {
        "FOUND",
        "LENGTH",
    }
    flags |= {"DRAWS" for i in function.items if i.type == "sprq_image" and "IN_OUT" in i.marks}
    flags |= {"ABSENT"} if function.name not in linked else set()
    yield f"enum {{ sprqb_flags_{name} = {' | '.join(f'SPRQB_{f}' for f in sorted(flags)) or 0} }};"
    if getter := api.getter(function):
        words = {"OUT": "value", "ERROR": "NULL"}
        given = ", ".join(words.get(i.role, f"arg{n}") for n, i in enumerate(getter.items, 1))
        store = "*(value) = " * (getter.own.type in api.records)
        yield f"#define sprqb_get_{name}(value) {store}{getter.name}({given})"


def types_header(api: Api, with_io: bool) -> Iterator[str]:
    linked = {name for name, function in api.functions.items() if with_io or not function.io}
    names = [*BUILT_IN, *api.enums, *api.handles, *api.callbacks, *(r.name for r in records(api))]
    yield from (f'#include "{header}"' for header in [*api.openings, "binding.h"])
    yield f"enum {{ {', '.join(f'SPRQB_ID_{name}' for name in [*names, 'COUNT'])} }};"
    yield f"static const sprqb_type {', '.join(f'sprqb_{name}' for name in names)};"
    for name in names:
        yield from describe_type(name, api, linked)
    yield table("sprqb_type *const", "sprqb_types", [*(f"&sprqb_{n}" for n in names), "NULL"])
    numbers = [*constants(api), *(item.type for enum in api.enums.values() for item in enum.items)]
    rows = [f'{{"{name.removeprefix("SPRQ_")}", {name}}}' for name in numbers]
    yield table("sprqb_constant", "sprqb_constants", [*rows, "{NULL, 0}"])
    for function in api.bound():
        yield from describe_function(function, api, linked)


def prototype(function: Declaration, api: Api) -> str:
    roles = [item.role or "COUNT" for item in function.written]
    if api.getter(function):
        roles[len(roles) - 1 - (roles[-1] == "ERROR")] = "UPDATED"
    if sum(role in ("OUT", "FILLED", "FOUND") for role in roles) > 6:
        sys.exit(f"{function.name} has more outputs than the bindings have room for")
    listed = ", ".join(
        f"{i.spelling} {role}" for i, role in zip(function.written, roles, strict=True)
    )
    return f"{function.own.spelling} {function.name}({listed or 'void'});"


def write(language: str, folder: Path, with_io: bool) -> Api:
    api = headers.read()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sprq_types.h").write_text("\n".join([*types_header(api, with_io), ""]))
    arrays = {f"ARRAYS_OF({i.spelling})" for f in api.bound() for i in f.items if i.count}
    prototypes = [prototype(function, api) for function in api.bound()]
    (folder / "functions.i").write_text("\n".join([*sorted(arrays), *prototypes, ""]))
    interface = headers.ROOT / "bindings/sprq.i"
    subprocess.run(
        [headers.SWIG, f"-{language}", "-Werror", "-o", "wrapper.c", interface],
        cwd=folder,
        check=True,
    )
    return api


if __name__ == "__main__":
    write(sys.argv[1], Path(), "--no-io" not in sys.argv)

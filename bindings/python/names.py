"""What the C API is called in Python, and which arguments may be left out."""

import functools
import keyword
import re

from headers import ROOT, Api, Declaration, Variable

CLASSES = {"sprq_tiled": "TiledMap", "sprq_gb": "GameBoy", "sprq_md": "MegaDrive"}
CLASSES |= {"sprq_sms": "MasterSystem", "sprq_pce": "PcEngine"}

# A function's verb goes first, so that sprq_png_load is load_png.
VERBS = re.compile(
    r"(.+?)_(build|check|compile|create|cut|decode|decompress|describe|draw|encode|extract|find"
    r"|inspect|load|measure|pack|patch|protect|read|release|reorder|report|save|share"
    r"|unpack|write)(_.+)?"
)
RENAMED = {
    "sprq_console_draw_frame": "draw",
    "sprq_convert_mark_faults": "mark_faults",
    "sprq_dplc_convert": "convert_dplc",
    "sprq_lz_compress": "compress",
    "sprq_lz_decompress": "decompress",
    "sprq_lz_decompress_into": "decompress_into",
    "sprq_mappings_convert": "convert_mappings",
    "sprq_priority_convert": "convert_priority",
    "sprq_rom_fix_checksum": "fix_rom_checksum",
    "sprq_sonic_levels_list": "list_sonic_levels",
    "sprq_tiles_decode_sheet": "decode_sheet",
    "sprq_tiles_encode_sheet": "encode_sheet",
}

# The tables of lib/codec/formats.c that give an enum's members other names.
ALIASES = {
    "sprq_system": ["formats_system_aliases"],
    "sprq_tile_format": ["formats_tile_aliases", "formats_system_aliases"],
}

# A descriptor's fields are optional keywords, but for `system` and these, which are positional.
REQUIRED = {
    "sprq_functions_desc": "bank_count",
    "sprq_lz_desc": "format",
    "sprq_oam_desc": "table",
    "sprq_output_desc": "prefix",
    "sprq_reduce_desc": "colour_format",
    "sprq_sonic_desc": "game mappings",
    "sprq_stage_create": "width height",
    "sprq_texture_decode": "format width height",
    "sprq_texture_desc": "format",
    "sprq_tile_mods_desc": "chr",
    "sprq_tiled_export_desc": "system",
    "sprq_tiles_desc": "format",
}


def class_name(c_name: str) -> str:
    return CLASSES.get(c_name) or "".join(map(str.capitalize, c_name.split("_")[1:]))


def member_name(name: str) -> str:
    return re.sub(r"^(\d+)(.*)", r"\2\1", name.upper())  # 1BPP cannot be a name.


def spellings(enum: Declaration) -> list[str]:
    """Every name that the library takes for the members of an enum, in lower case."""
    known = [item.name for item in enum.items]
    source = (ROOT / "lib/codec/formats.c").read_text(encoding="utf-8")
    for table in ALIASES.get(enum.name, ()):
        rows = source.partition(f"{table}[] =")[2].partition(";")[0]
        aliases = re.findall(r'\.typed = "(\w+)", \.meant = "(\w+)"', rows)
        known += [typed for typed, meant in aliases if meant in known]
    return known + [word.replace("_", "-") for word in known if "_" in word]


def variable_name(item: Variable) -> str:
    return item.name + "_" * keyword.iskeyword(item.name)


def has_format_first(function: Declaration) -> bool:
    return function.own.type == "sprq_status" and function.items[0].name == "format"


def is_constructor(function: Declaration, api: Api) -> bool:
    subject, _, verb = function.name.rpartition("_")
    made = {item.type for item in function.items if item.role == "OUT"} & {*api.handles}
    return verb in ("create", "load") and bool(made & {subject, "sprq_console"})


def owner(function: Declaration, api: Api) -> str:
    """Gives the C name of the class that a function is a method or the constructor of, or ""."""
    if is_constructor(function, api):
        return function.name.rpartition("_")[0]
    if not function.items or function.items[0].type not in api.handles or function.items[0].stars:
        return ""
    handle, console = function.items[0].type, "_".join(function.name.split("_")[:2])
    return console if handle == "sprq_console" and f"{console}_create" in api.functions else handle


def is_property(function: Declaration, api: Api) -> bool:
    given = [item for item in function.items if item.const or not item.stars]
    if len(given) != 1 or given[0].type not in api.handles:
        return False
    if "_get_" in function.name:
        return True
    lends = function.own.type in (*api.handles, "sprq_buffer")
    return function.own.type not in ("void", "sprq_status") and (given[0].const or lends)


def function_name(function: Declaration, api: Api) -> str:
    if is_constructor(function, api):
        return "__init__"
    if function.name in RENAMED:
        return RENAMED[function.name]
    if (prefix := owner(function, api)) and function.name.startswith(prefix + "_"):
        name = function.name.removeprefix(prefix + "_")
        return name.removeprefix("get_") if is_property(function, api) else name
    name = function.name.removeprefix("sprq_")
    match = VERBS.fullmatch(name)
    return f"{match[2]}_{match[1]}{match[3] or ''}" if match else name


@functools.cache
def renamings(api: Api) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, enum in api.enums.items():
        found |= {item.type: f"{class_name(name)}.{member_name(item.name)}" for item in enum.items}
    found |= {name: name.split("_")[-1].title() + "Error" for name in found if "_ERROR_" in name}
    for name, function in api.functions.items():
        path = [class_name(owner(function, api)), function_name(function, api)]
        found[name] = ".".join(part for part in path if part not in ("", "__init__"))
    return found | {"SPRQ_ERROR_MEMORY": "OutOfMemoryError", "NULL": "None"}


def translate(text: str, api: Api) -> str:
    """Rewrites a comment for Python: its names, and without what is only said of C's memory."""
    for_c = r"Release|Do\snot\s(destroy|free)|(`\w+`\s(and\s)?)+may\sbe\sNULL"
    text = re.sub(rf", for sprq_\w+_free|(?<=\.)\s+({for_c})[^.]*\.", "", text)

    def rename(match: re.Match[str]) -> str:
        other = match[0].removeprefix("SPRQ_") if match[0].isupper() else class_name(match[0])
        return renamings(api).get(match[0], other)

    return re.sub(r"\b((sprq|SPRQ)_\w+|NULL)", rename, text)

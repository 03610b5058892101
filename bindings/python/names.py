"""What the C API is called in Python, and which arguments may be left out."""

import keyword
import re

from headers import Api, Function, Variable

CLASSES = {
    "sprq_tiled": "TiledMap",
    "sprq_gb": "GameBoy",
    "sprq_jcap": "Jcap",
    "sprq_md": "MegaDrive",
    "sprq_nes": "Nes",
}
CONSOLES = ("sprq_gb", "sprq_jcap", "sprq_md", "sprq_nes")

# A function's verb goes first, so that sprq_png_load is load_png.
VERBS = re.compile(
    r"(.+?)_(build|check|compile|create|cut|decode|decompress|describe|draw|encode|extract|find"
    r"|inspect|load|measure|pack|patch|protect|read|release|reorder|report|save|share|unpack|write)(_.+)?"
)
RENAMED = {
    "sprq_console_draw_frame": "draw",
    "sprq_convert_mark_faults": "mark_faults",
    "sprq_lz_compress": "compress",
    "sprq_lz_decompress": "decompress",
    "sprq_lz_decompress_into": "decompress_into",
    "sprq_priority_convert": "convert_priority",
    "sprq_rom_fix_checksum": "fix_rom_checksum",
    "sprq_tiles_decode_sheet": "decode_sheet",
    "sprq_tiles_encode_sheet": "encode_sheet",
}

# Parameters that have a default, by type or function, and name.
DEFAULTS = {
    "bool by_line": "False",
    "bool clear_zero": "False",
    "bool loop": "True",
    "int chip": "0",
    "int palette": "0",
    "int picture": "0",
    "size_t frames": "0",
    "size_t max_size": "0",
    "size_t offset": "0",
    "sprq_bytes nes_master": "None",
    "sprq_bytes palette": "None",
    "sprq_bytes tlut": "None",
    "sprq_course_extract course": "None",
    "sprq_file_release path": "None",
    "sprq_function_rule rules": "()",
    "sprq_mod_reporter report": "log_report",
    "sprq_image_create format": '"rgba32"',
    "sprq_mods_check rom": "None",
    "sprq_png_mode mode": '"rgba"',
    "sprq_report_style style": '"text"',
    "sprq_sonic_child children": "()",
    "sprq_tier tier": '"best"',
    "string dplc": "None",
    "string mappings": "None",
    "string picture": "None",
    "string profile": "None",
    "uint32_t first": "0",
}

# A descriptor's fields are keywords with defaults, but for these, which are positional.
REQUIRED = {
    "sprq_convert_desc": "system",
    "sprq_functions_desc": "bank_count",
    "sprq_lz_desc": "format",
    "sprq_oam_desc": "system table",
    "sprq_output_desc": "prefix",
    "sprq_reduce_desc": "colour_format",
    "sprq_sat_desc": "system",
    "sprq_sheet_desc": "system",
    "sprq_sonic_desc": "game mappings",
    "sprq_stage_create": "width height",
    "sprq_texture_decode": "format width height",
    "sprq_texture_desc": "format",
    "sprq_tile_mods_desc": "chr",
    "sprq_tiled_export_desc": "system",
    "sprq_tiles_desc": "format",
}

NOT_CONST = ("sprq_sprite_table_build scene",)  # Inputs all the same; see sprq.i.


def class_name(c_name: str) -> str:
    return CLASSES.get(c_name) or "".join(map(str.capitalize, c_name.split("_")[1:]))


def member_name(name: str) -> str:
    return re.sub(r"^(\d+)(.*)", r"\2\1", name)  # 1BPP cannot be a name.


def variable_name(item: Variable) -> str:
    return item.name + "_" * keyword.iskeyword(item.name)


def default(function: Function, item: Variable) -> str | None:
    return DEFAULTS.get(f"{function.name} {item.name}") or DEFAULTS.get(f"{item.type} {item.name}")


def has_format_first(function: Function) -> bool:
    return function.result.type == "sprq_status" and function.parameters[0].name == "format"


def owner(function: Function, api: Api) -> str:
    """Gives the C name of the class that a function is a method or the constructor of, or ""."""
    subject = function.name.rpartition("_")[0]
    if is_constructor(function, api):
        return subject
    first = function.parameters[0] if function.parameters else None
    if not first or first.type not in api.handles or first.stars:
        return ""
    return next((name for name in CONSOLES if function.name.startswith(name + "_")), first.type)


def is_constructor(function: Function, api: Api) -> bool:
    subject, _, verb = function.name.rpartition("_")
    makes = any(item.type in api.handles and item.stars for item in function.parameters)
    return makes and verb in ("create", "load") and (subject in api.handles or subject in CONSOLES)


def is_property(function: Function, api: Api) -> bool:
    given = [item for item in function.parameters if item.const or not item.stars]
    if len(given) != 1 or given[0].type not in api.handles:
        return False
    if "_get_" in function.name:
        return True
    lends = function.result.type in (*api.handles, "sprq_buffer")
    return function.result.type not in ("void", "sprq_status") and (given[0].const or lends)


def function_name(function: Function, api: Api) -> str:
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


def translate(text: str, api: Api) -> str:
    """Rewrites a comment for Python: its names, and without what is only said of C's memory."""
    for_c = r"Release|Do\snot\s(destroy|free)|(`\w+`\s(and\s)?)+may\sbe\sNULL"
    text = re.sub(r", for sprq_\w+_free", "", text)
    text = re.sub(rf"(?<=\.)\s+({for_c})[^.]*\.", "", text)
    members = {
        member.type: f"{class_name(enum.name)}.{member_name(member.name)}"
        for enum in api.enums.values()
        for member in enum.members
    }

    members |= {
        name: name.split("_")[-1].title() + "Error" for name in members if "_ERROR_" in name
    }
    members["SPRQ_ERROR_MEMORY"] = "OutOfMemoryError"

    def rename(match: re.Match[str]) -> str:
        if function := api.functions.get(match[0]):
            path = [class_name(owner(function, api)), function_name(function, api)]
            return ".".join(part for part in path if part not in ("", "__init__"))
        if match[0].isupper():
            return members.get(match[0], match[0].removeprefix("SPRQ_"))
        return class_name(match[0])

    return re.sub(r"\b(sprq|SPRQ)_\w+", rename, text).replace("NULL", "None")

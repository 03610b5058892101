"""The linker's version scripts."""

import re

from declarations import Header


def updated(script: str, headers: list[Header]) -> str:
    """Fills the last version node with each function that no earlier node has."""
    released, _, last = script.rpartition("{")
    names = {item.name for header in headers for item in header.functions if item.exported}
    names -= set(re.findall(r"(\w+);", released))
    listed = "".join(f"    {name};\n" for name in sorted(names))
    return released + "{\n" + listed + last[last.index("}") :]

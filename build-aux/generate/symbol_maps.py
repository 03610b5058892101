"""The linker's version scripts."""

import re


def updated(script: str, exported: set[str]) -> str:
    """Fills the last version node with each function that no earlier node has."""
    released, _, last = script.rpartition("{")
    names = exported - set(re.findall(r"(\w+);", released))
    listed = "".join(f"    {name};\n" for name in sorted(names))
    return released + "{\n" + listed + last[last.index("}") :]

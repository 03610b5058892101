"""Runs Lua programs in a folder of sample files."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent.parent / "bindings"), str(HERE.parent / "support")]

import describe  # noqa: E402
import headers  # noqa: E402
from binding_samples import write_samples  # noqa: E402


def literal(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{literal(k)}] = {literal(v)}" for k, v in value.items()) + "}\n"
    if isinstance(value, list):
        return "{" + ", ".join(map(literal, value)) + "}"
    return json.dumps(value)


def short(name):
    return name.removeprefix("sprq_")


def variable(item, **more):
    return {"name": item.name, "type": short(item.type), "list": bool(item.count), **more}


def inputs(function):
    for item in function.items:
        if item.role in ("VALUE", "IN", "ARRAY"):
            yield variable(item, parameter=True)
        elif item.role == "FILLED":
            yield {"name": "count", "type": "size_t"}


def describe_api():
    api = headers.read()
    return {
        "functions": [{"name": short(f.name), "parameters": list(inputs(f))} for f in api.bound()],
        "records": {
            short(record.name): [variable(item) for item in describe.fields(record)]
            for record in describe.records(api)
        },
        "enums": {short(name): enum.items[0].name for name, enum in api.enums.items()},
        "handles": dict.fromkeys(map(short, api.handles), True),
        "callbacks": dict.fromkeys(map(short, api.callbacks), True),
    }


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    (folder / "api.lua").write_text("return " + literal(describe_api()))
    write_samples(folder)
    return folder


@pytest.fixture
def run_lua(samples, tmp_path):
    """Runs a program with the modules in `folders`, and returns what it printed."""
    shutil.copytree(samples, tmp_path, dirs_exist_ok=True)

    def run(command, folders, **environment):
        paths = {
            "LUA_PATH": ";".join(f"{folder}/?.lua" for folder in [*folders, HERE, tmp_path]),
            "LUA_CPATH": ";".join(f"{folder}/?.so" for folder in folders),
        }
        result = subprocess.run(
            command,
            cwd=tmp_path,
            env={"PATH": os.environ["PATH"], **paths, **environment},
            capture_output=True,
            errors="replace",
        )
        assert (result.returncode, result.stderr) == (0, ""), result.stderr
        return result.stdout

    return run


@pytest.fixture(params=["lua5.1", "lua5.4", "luajit"])
def lua(request, build, run_lua):
    """Runs each interpreter in turn on the module that `make lua` builds."""
    folder = build / "lua" / ("5.4" if request.param == "lua5.4" else "5.1")
    return lambda *arguments: run_lua([request.param, *arguments], [folder])

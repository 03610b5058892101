"""Every public function is bound, typed and documented, or is marked as left out."""

import ast
import graphlib
import inspect
import re
import subprocess
import sys
import typing
from pathlib import Path

import pytest
import sprq


@pytest.fixture(scope="module")
def api(root):
    sys.path.insert(0, str(root / "bindings"))
    yield __import__("headers").read()
    sys.path.pop(0)


def test_swig_finds_each_function_and_each_is_bound_or_left_out(api, root):
    text = "".join(path.read_text() for path in (root / "include").rglob("*.h"))
    public = set(re.findall(r"^(?:SPRQ_API|static inline)[^;(]*?(sprq_\w+)\(", text, re.M))
    assert len(public) > 300
    assert set(api.functions) == public
    assert {f"sprq_{name}" for name in dir(sprq._core)} & public == {f.name for f in api.bound()}


def test_each_wrapper_has_a_python_function(api):
    source = inspect.getsource(sprq._api) + inspect.getsource(sprq._classes)
    called = set(re.findall(r"\bcore\.(\w+)\(", source))
    unused = {function.name for function in api.bound() if function.name[5:] not in called}
    unused = {name for name in unused if f"{name}_flipbook" not in api.functions}
    assert {name.removesuffix("_name") for name in unused} <= set(api.enums)


def test_no_parameter_is_left_to_swigs_unchecked_pointers(build):
    text = (build / "python/wrappers/wrapper.c").read_text()
    wrappers = re.findall(r"^SWIGINTERN PyObject \*_wrap_(\w+)\((.*?)^}", text, re.M | re.S)
    assert wrappers
    stock = r"SWIG_(ConvertPtr|ConvertFunctionPtr|NewPointerObj|AsVal|AsCharPtr|From)"
    assert [name for name, body in wrappers if re.search(stock, body)] == []


def test_a_handle_that_is_given_a_callback_keeps_it_or_calls_it_meanwhile(api):
    """The sweep finds the memory that is kept, but cannot see a callback."""
    checked = 0
    for function in api.bound():
        records = [api.records[i.type].items for i in function.items if i.type in api.records]
        types = {item.type for items in (function.items, *records) for item in items}
        if types & {*api.handles} and types & {*api.callbacks} - {"sprq_progress"}:
            assert function.own.marks.keys() & {"KEEPS", "SLOW", "REENTRANT"}, function.name
            checked += 1
    assert checked > 8


def test_everything_is_typed_and_documented():
    names = [name for name in dir(sprq) if name[0] != "_" and callable(getattr(sprq, name))]
    assert len(names) > 200
    for name in names:
        thing = getattr(sprq, name)
        own = vars(thing).items() if inspect.isclass(thing) else [(name, thing)]
        for label, member in own:
            if label[0] != "_" and hasattr(member, "__annotations__"):
                assert member.__doc__, label
                assert "sprq_" not in member.__doc__, label
                assert inspect.signature(member).return_annotation is not inspect.Signature.empty


@pytest.mark.parametrize(
    ("names", "call"),
    [
        (sprq.SystemName, sprq.describe_sat),
        (sprq.TileFormatName, sprq.tile_size),
        (sprq.LzFormatName, lambda name: sprq.compress(bytes(32), name)),
    ],
)
def test_the_library_knows_each_name_that_type_checkers_do(names, call):
    enum, literal = typing.get_args(names)
    assert set(enum) <= set(typing.get_args(literal))
    for name in typing.get_args(literal):
        call(name)


def test_type_checkers_know_the_aliases():
    assert {"genesis", "sfc"} <= set(typing.get_args(typing.get_args(sprq.SystemName)[1]))
    assert {"gg", "gbc", "genesis"} <= set(typing.get_args(typing.get_args(sprq.TileFormatName)[1]))


def test_mypy_knows_names_and_results(build, tmp_path):
    program = """import sprq
        art = sprq.convert("a.png", "genesis", dither=sprq.Dither.ORDERED, progress=print)
        sprq.Stage(8, 8).push_sprites([sprq.StageSprite(1, x=0.5, flip_x=True, blend="add")])
        sprq.Mappings([(0, 1)], [sprq.Piece()])
        sprq.convert("a.png", "mdd")
        sprq.decode_tiles(art.tiles, "snes5")
        reveal_type(sprq.read_mappings(b"", "s1").pieces)
    """
    (tmp_path / "user.py").write_text(re.sub(r"\n +", "\n", program))
    command = [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={build}/mypy", "user.py"]
    environment = {"MYPYPATH": str(build / "python")}
    said = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert re.findall(r"^(.*):(\d+): error", said.stdout, re.M) == [
        ("user.py", "5"),
        ("user.py", "6"),
    ]
    assert 'Revealed type is "sprq._arrays.Records"' in said.stdout


def test_no_module_imports_itself_by_way_of_others():
    graph = {}
    for path in Path(sprq.__file__).parent.glob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text())))
        imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        imported |= {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}
        graph[f"sprq.{path.stem}".removesuffix(".__init__")] = imported
    assert "sprq._api" in graph["sprq"]
    graphlib.TopologicalSorter(graph).prepare()

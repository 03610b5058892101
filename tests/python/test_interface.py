"""Every public function is bound, typed and documented, or is listed as left out."""

import inspect
import re
import subprocess
import sys

import pytest
import sprq


@pytest.fixture(scope="module")
def headers(root):
    sys.path.insert(0, str(root / "bindings"))
    yield __import__("headers")
    sys.path.pop(0)


@pytest.fixture(scope="module")
def public(root):
    """The public functions, found without the bindings' own reader."""
    text = "".join(path.read_text() for path in (root / "include").rglob("*.h"))
    return set(re.findall(r"^(?:SPRQ_API|static inline)[^;(]*?(sprq_\w+)\(", text, re.M))


def test_each_function_is_bound_or_left_out(public, headers):
    bound = {f"sprq_{name}" for name in (*dir(sprq._core), *dir(sprq._io))}
    left_out = set(filter(headers.is_left_out, public))
    assert len(public) > 300
    assert public - bound == left_out


def test_nothing_is_listed_that_does_not_exist(public, headers, root):
    for pattern in headers.listed("SPRQB_LEAVE_OUT"):
        assert any(re.search(pattern, name) for name in public), pattern
    marked = headers.marks()
    assert marked
    assert set(marked) <= public


def test_each_wrapper_has_a_python_function(public, headers):
    called = set(re.findall(r"\b(?:core|io)\.(\w+)\(", inspect.getsource(sprq._api)))
    unused = {name for name in public if not headers.is_left_out(name) and name[5:] not in called}
    assert {name.removesuffix("_name") for name in unused} <= set(headers.read().enums)


def test_no_parameter_is_left_to_swigs_unchecked_pointers(build):
    for part in "core", "io":
        text = (build / "python/wrappers" / f"{part}.c").read_text()
        wrappers = re.findall(r"^SWIGINTERN PyObject \*_wrap_(\w+)\((.*?)^}", text, re.M | re.S)
        assert wrappers
        stock = r"SWIG_(ConvertPtr|ConvertFunctionPtr|NewPointerObj|AsVal|AsCharPtr|From)"
        assert [name for name, body in wrappers if re.search(stock, body)] == []


def test_each_type_of_callback_has_a_trampoline(headers, root):
    text = (root / "bindings/python/callbacks.h").read_text()
    assert set(re.findall(r"TRAMPOLINE\((sprq_\w+)", text)) == set(headers.read().callbacks)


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


def test_the_core_extension_needs_only_libc(build):
    needed = subprocess.check_output(["readelf", "-d", sprq._core.__file__], text=True)
    assert re.findall(r"NEEDED.*\[(\w+)", needed) == ["libc"]

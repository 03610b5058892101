"""The man pages and the completions."""

import os
import pty
import re
import select
import shlex
import sys

import pytest


def test_generated_files_are_up_to_date(run, root, build):
    run(sys.executable, root / "build-aux/generate", "--check", build / "sprq")


def test_the_pages_are_clean(run, root):
    assert run("mandoc", "-Tlint", *root.glob("man/*.[13]")) == ""


def rendered(run, page):
    return re.sub(r".\x08", "", run("mandoc", "-Tascii", "-Owidth=1000", page))


def test_every_public_name_is_on_its_installed_page(run, root, prefix):
    for header in root.glob("include/sprq/**/*.h"):
        name = re.sub("[/_]", "-", str(header.relative_to(root / "include").with_suffix("")))
        if name in ("sprq-sprq", "sprq-io"):
            continue
        page = prefix / f"share/man/man3/{name}.3"
        code = header.read_text().partition("\nSPRQ_BEGIN_DECLS")[2].partition("SPRQ_END_DECLS")[0]
        code = re.sub(r"(static inline[^{]*)\{.*?\n\}", r"\1", code, flags=re.DOTALL)
        unlisted = r"/\* .*?\*/|#define \w+\(.*?\n|size_t end_padding;.*?\n"
        code = re.sub(unlisted, "", code, flags=re.S)
        words = set(re.findall(r"\w+", code, re.ASCII)) - {"SPRQ_API", "define", "static", "inline"}
        assert words - set(re.findall(r"\w+", rendered(run, page))) == set(), header
        for function in re.findall(r"^SPRQ_API[^(]*?(\w+)\(", code, re.MULTILINE):
            assert page.with_stem(function).resolve() == page


def test_every_option_is_on_its_installed_page(run, sprq, prefix):
    for name in re.findall(r"^  (\S+(?: \S+)?)  ", sprq("--help").stdout, re.MULTILINE):
        page = rendered(run, prefix / f"share/man/man1/sprq-{name.split()[0]}.1")
        for option in re.findall(r"--[\w-]+", sprq(*name.split(), "--help").stdout):
            assert option in page, name


COMPLETIONS = [
    ("sprq rend", "sprq render "),
    ("sprq mod rep", "sprq mod replay "),
    ("sprq render scene --nat", "sprq render scene --native "),
    ("sprq mod replay --tile-d", "sprq mod replay --tile-dump "),
    ("sprq render --tier sca", "sprq render --tier scalar "),
    ("sprq convert a.png --system cg", "sprq convert a.png --system cgb "),
    ("sprq convert --format=rg", "sprq convert --format=rgbds "),
    ("sprq tiles decode -f pc", "sprq tiles decode -f pce_sprite "),
    ("sprq convert --flips n", "sprq convert --flips none "),
    ("sprq convert pic", "sprq convert picture.png "),
    ("sprq render -o pic", "sprq render -o picture.png "),
]
SHELLS = {
    "bash --norc": "source {}/bash-completion/completions/sprq",
    "zsh -f": "fpath=({}/zsh/site-functions $fpath); autoload compinit; compinit -uD",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_a_real_shell(prefix, tmp_path, shell):
    (tmp_path / "picture.png").touch()
    environment = {"PATH": f"{prefix}/bin:{os.defpath}", "TERM": "dumb", "HOME": str(tmp_path)}
    child, terminal = pty.fork()
    if child == 0:
        os.chdir(tmp_path)
        os.execvpe(shell.split()[0], shell.split(), environment)

    def answer(keys):
        """Types a line that prints <<something>>, and returns that."""
        os.write(terminal, keys.encode())
        shown = ""
        while not (found := re.search(r"<<(.*?)>>", shown)):
            assert select.select([terminal], [], [], 60)[0], shown
            shown += os.read(terminal, 4096).decode(errors="replace")
        return found[1]

    try:
        setup = SHELLS[shell].format(shlex.quote(str(prefix / "share")))
        answer(setup + r"""; bindkey -e; show() { printf '\74<%s >\76' "$*"; }; show""" + "\n")
        for typed, completed in COMPLETIONS:
            assert answer(f"{typed}\t\x01show \n") == completed
    finally:
        os.close(terminal)
        os.waitpid(child, 0)

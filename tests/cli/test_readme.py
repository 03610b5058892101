import re
import subprocess
import sys

import pytest
from PIL import Image

README = "../README.md"


@pytest.fixture
def checkout(root, build, tmp_path):
    """Makes the scratch folder look like the top of a built checkout."""
    for name in ("docs", "examples", "tests"):
        (tmp_path / name).symlink_to(root / name)
    (tmp_path / "build").symlink_to(build)


def test_the_c_program_is_the_example_and_draws_a_square(root, checkout, blocks, shell, tmp_path):
    (program,) = blocks(README, "c")
    assert program == (root / "examples/minimal.c").read_text()
    command = re.match(r"/\* (.*) \*/", program)[1]
    shell(command.replace("-O2", "-O0 -Wall -Wextra -Werror"))  # which compiles sooner
    with Image.open(tmp_path / "picture.ppm") as picture:
        assert picture.crop((144, 96, 176, 128)).getcolors() == [(1024, (255, 206, 0))]
        assert (320 * 224 - 1024, (0, 49, 119)) in picture.getcolors()


def test_the_commands(checkout, blocks, shell, tmp_path):
    shell("exec > said; " + "".join(blocks(README, "sh")))
    assert Image.open(tmp_path / "game.png").size == (320, 224)
    assert Image.open(tmp_path / "preview.png").size == (320, 224)


def test_the_python_lines(build, blocks, tmp_path):
    title = Image.new("RGB", (16, 8), "red")
    title.paste("blue", (3, 2, 11, 6))
    title.save(tmp_path / "game.png")
    command = [sys.executable, "-c", *blocks(README, "python")]
    subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": build / "python"}, check=True)
    assert Image.open(tmp_path / "preview.png").convert("RGB").tobytes() == title.tobytes()


def anchors(page):
    """The names by which GitHub links to a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere(root):
    for page in [*root.glob("*.md"), *root.glob("docs/**/*.md"), *root.glob("examples/*/*.md")]:
        text = re.sub(r"^```.*?^```|`[^`]*`", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
        for path, anchor in re.findall(r'(?:\]\(|src=")([^)"#:]*)(?:#([^)"]+))?[)"]', text):
            target = page.parent / path if path else page
            assert target.exists(), f"{page} links to {path}"
            assert not anchor or anchor in anchors(target), f"{page} links to {path}#{anchor}"


def test_the_readme_lists_every_page(root):
    readme = (root / "README.md").read_text()
    assert [page for page in root.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_scene_page_example_draws(data, blocks, sprq, tmp_path):
    for name in ("vram.bin", "oam.bin"):
        (tmp_path / name).symlink_to(data / "scenes/bench/dmg_busy" / name)
    (tmp_path / "scene.json").write_text(*blocks("scenes.md", "json"))
    sprq("render", ".", "-o", "out.png")
    assert Image.open(tmp_path / "out.png").size == (160, 144)


def test_the_chart_shows_the_present_table(root):
    drawn = subprocess.check_output([sys.executable, root / "bench/chart.py"], text=True)
    assert drawn.count("<rect") > 20
    assert drawn == (root / "docs/images/performance.svg").read_text()

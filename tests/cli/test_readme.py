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
    assert Image.open(tmp_path / "preview.png").size == (640, 360)


def test_the_python_lines(build, blocks, tmp_path):
    title = Image.new("RGB", (16, 8), "red")
    title.paste("blue", (3, 2, 11, 6))
    (tmp_path / "docs/images").mkdir(parents=True)
    title.save(tmp_path / "docs/images/platformer.png")
    command = [sys.executable, "-c", *blocks(README, "python")]
    subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": build / "python"}, check=True)
    assert Image.open(tmp_path / "preview.png").convert("RGB").tobytes() == title.tobytes()


def test_the_homebrew_quick_start(checkout, blocks, replay, tmp_path):
    replay(*blocks("toolchains.md", "console"))
    assert Image.open(tmp_path / "check.gif").n_frames > 1
    assert "hero_metasprites[5]" in (tmp_path / "hero.h").read_text()


def test_the_hackers_quick_start(checkout, blocks, replay, tmp_path):
    decode, patch = blocks("codecs.md", "console")
    replay(decode)
    sheet = Image.open(tmp_path / "chr.png").convert("RGB")
    sheet.paste("white", (0, 64, 8, 72))
    sheet.save(tmp_path / "chr.png")
    replay(patch)
    assert (tmp_path / "hack.nes").read_bytes()[0x8810:0x8820] == b"\xff" * 16


def test_the_game_authors_quick_start_names_what_the_example_has(root):
    (water,) = re.findall(r"`(\.fill = .*?)`", (root / "docs/stage.md").read_text())
    assert water in (root / "examples/stage/platformer.c").read_text()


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

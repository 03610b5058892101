import subprocess


def test_the_snippets_compile_and_work(root, build, data, blocks, tmp_path):
    pages = "emulators.md", "consoles.md", "shadow-oam.md"
    source = tmp_path / "guide.c"
    snippets = [snippet for page in pages for snippet in blocks(page, "c")]
    source.write_text("\n".join([*snippets, (data / "emulator_guide.c").read_text()]))
    flags = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    includes = [f"-I{root / 'include'}", f"-I{build / 'include'}"]
    library = build / ".libs" / "libsprq.a"
    program = tmp_path / "guide"
    subprocess.run(["cc", *flags, *includes, source, library, "-o", program], check=True)
    subprocess.run([program], check=True)

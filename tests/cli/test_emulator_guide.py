import re
import subprocess


def test_the_snippets_compile_and_work(root, build, data, tmp_path):
    guide = (root / "docs" / "emulators.md").read_text()
    source = tmp_path / "guide.c"
    snippets = re.findall(r"^```c\n(.*?)^```", guide, re.DOTALL | re.MULTILINE)
    source.write_text("\n".join([*snippets, (data / "emulator_guide.c").read_text()]))
    flags = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    includes = [f"-I{root / 'include'}", f"-I{build / 'include'}"]
    library = build / ".libs" / "libsprq.a"
    program = tmp_path / "guide"
    subprocess.run(["cc", *flags, *includes, source, library, "-o", program], check=True)
    subprocess.run([program], check=True)

"""The Lua of docs/compression.md runs."""


def test_the_snippet_runs(lua, blocks, tmp_path):
    (tmp_path / "snippet.lua").write_text(blocks("compression.md", "lua")[0])
    assert lua(tmp_path / "snippet.lua") == ""

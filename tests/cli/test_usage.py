import re


def command_names(sprq):
    return re.findall(r"^  ([a-z0-9-]+(?: [a-z0-9-]+)?) {2,}", sprq("--help").stdout, re.MULTILINE)


def test_every_command_has_help_with_an_example(sprq):
    names = command_names(sprq)
    assert "tiers" in names
    for name in names:
        assert f"Example:\n  sprq {name}" in sprq(*name.split(), "--help").stdout


def test_bad_usage_exits_with_2_and_suggests(sprq):
    assert 'did you mean "tiers"' in sprq("teirs", status=2).stderr
    assert "--loud" in sprq("tiers", "--loud", status=2).stderr
    assert '"extra"' in sprq("tiers", "extra", status=2).stderr
    assert sprq(status=2).stdout == ""


def test_tiers_start_with_scalar(sprq):
    assert sprq("tiers").stdout.splitlines()[0] == "scalar"

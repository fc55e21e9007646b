"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from logreg_app import cli

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text(encoding="utf-8")], ids=lambda p: p.name
)
def test_python_examples_print_what_is_shown(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_command_examples_work(tmp_path, monkeypatch, capsys):
    page = ROOT / "docs" / "command-and-api.md"
    monkeypatch.chdir(tmp_path)
    Path("hours.csv").write_text(blocks(page, "csv")[0])
    commands = [shlex.split(line)[2:] for line in blocks(page, "console")[0].splitlines()]
    assert [cli.main(arguments) for arguments in commands] == [0, 0, 0]
    assert '"status": "converged"' in capsys.readouterr().out
    assert len(Path("steps.csv").read_text().splitlines()) == 52 and Path("model.py").exists()


def test_every_option_is_documented(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    options = set(re.findall(r"--[a-z][a-z0-9-]+", capsys.readouterr().out)) - {"--help", "--version", "--output"}
    manual = (ROOT / "docs" / "command-and-api.md").read_text(encoding="utf-8")
    assert [option for option in options if option not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

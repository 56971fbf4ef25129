"""The commands and links in the docs. Their Python examples run as doctests."""

import re
import shlex
from pathlib import Path

import pytest

from exactrisk.play.training import evolution

ROOT = Path(__file__).parents[1]
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])
FIGURE = r"\d+(?:\.\d+)?%?"


def commands(page):
    """Each command, with the lines of output that the page shows for it. `lab` would start a server."""
    found = re.findall(
        r"(?m)^\$ exactrisk (?!lab)(.*)\n((?:(?!\$ |```).*\n)*)", page.read_text(encoding="utf-8")
    )
    return [(shlex.split(line, comments=True), shown.splitlines()) for line, shown in found]


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(page, enter_page, cli, monkeypatch):
    # A training gets its smallest usual budget. The benchmark runs those of full size, which take minutes.
    monkeypatch.setattr(evolution, "_WORK", 0)
    enter_page(page)
    for arguments, shown in commands(page):
        status, out, err = cli(*arguments)
        assert status == 0, err
        assert [line for line in shown if line != "..." and line not in out.splitlines()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_readmes_headlines_are_those_of_the_pages_that_they_come_from():
    readme = PAGES[0].read_text(encoding="utf-8")
    findings = re.findall(r"(?m)^\| \[.*\]\(analysis/papers/(.*)\.pdf\) \| (.*) \|$", readme)
    assert len(findings) == 5
    for game, finding in findings:
        paper = (ROOT / "analysis/papers/source" / game / "paper.typ").read_text(encoding="utf-8")
        assert set(re.findall(FIGURE, finding)) <= set(re.findall(FIGURE, paper))
    ratios = re.findall(r"[\d.]+× (?:faster|the time)", readme)
    benchmarks = (ROOT / "docs/benchmarks.md").read_text(encoding="utf-8")
    assert ratios
    assert [ratio for ratio in ratios if f"| {ratio}" not in benchmarks] == []


def test_the_readme_shows_what_its_main_command_prints(cli):
    readme = PAGES[0].read_text(encoding="utf-8")
    command, shown = re.search(
        r"(?s)\.venv/bin/exactrisk (.*?)\n```\n\n```text\n(.*?)\.\.\.\n", readme
    ).groups()
    assert cli(*shlex.split(command))[1].startswith(shown)

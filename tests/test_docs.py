"""The manual's examples run, and its table of results is the product's."""

import doctest
import re
import shlex

import pytest

import youden
from support import ROOT, cli, reference
from youden.wording import figures

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_python_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "interfaces.md"), False, encoding="utf-8")
    assert tried > 10 and not failed


def test_command_examples():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    commands = re.findall(r"(?:^|`)youden ((?:table|compare) (?:\d|--)[^`\n]*)", text, re.MULTILINE)
    assert len(commands) >= 5
    assert [line for line in commands if cli(*shlex.split(line, comments=True)).status] == []


def test_our_results_beside_the_papers():
    page = (ROOT / "docs" / "paper.md").read_text("utf-8").replace("**", "")
    for row in reference("paper")["independent"]["rows"]:
        result = youden.compare(row["first"], row["second"])
        interval = figures.interval(result.difference, figures.index)
        assert f"| {interval} | {figures.p_figure(result.p)} |" in page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]

"""The docs' links lead somewhere, and their Cypher runs."""

import re
from pathlib import Path

import pytest

import findspot
from tests.support import run_cypher

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), anchor


def test_the_cypher_examples_find_something(case, database, write):
    rows = ["Giulio Varro,sold_to,Kim", "Kim,sold_to,Anna Keller", "Lee,sold_to,Anna Keller"]
    findspot.load(case, write("sales.csv", *rows))
    findspot.train(case)
    blocks = re.findall(r"```cypher\n(.*?)```", (ROOT / "docs/graph.md").read_text(), re.S)
    statements = [part for block in blocks for part in block.split(";") if part.strip()]
    assert len(statements) >= 5
    for statement in statements:
        assert run_cypher(database, statement), statement

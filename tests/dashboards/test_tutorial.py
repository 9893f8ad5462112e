"""The tutorial, followed on the demo: in the browser, and then in the terminal."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

import findspot
from tests.dashboards.browsing import dashboard
from tests.dashboards.tutorial import follow
from tests.support import findspot_command

TUTORIAL = Path(__file__).parents[2] / "docs/tutorial.md"


@pytest.fixture
def story(demo, tmp_path):
    """A copy of the demo's case, on a server of its own."""
    folder, _ = demo
    findspot.Case(folder).server.stop()
    with findspot.Case(shutil.copytree(folder, tmp_path / "demo-case")) as case:
        try:
            yield case
        finally:
            case.server.stop()


def test_the_tutorial_leads_to_its_findings_and_to_reports_that_name_only_the_dead(
    browser, story, tmp_path
):
    assert findspot.provenance(story, "Heron Krater")["questions"] == []
    with dashboard(browser, story, at="") as page:
        first = follow(page)
    questions = findspot.provenance(story, "Heron Krater")["questions"]
    assert {"watch list", "conflict"} <= {question["kind"] for question in questions}

    steps = re.findall(r"^\$ findspot (.+)\n(.+)$", TUTORIAL.read_text("utf-8"), re.M)
    assert len(steps) >= 5
    environment = os.environ | {"FINDSPOT_CASE": "demo-case", "COLUMNS": "200"}
    for command, answer in steps:
        done = findspot_command(*shlex.split(command), cwd=tmp_path, env=environment)
        assert answer in " ".join(done.stdout.split()), (command, done.stdout, done.stderr)

    second = (tmp_path / "vases.html").read_text("utf-8")
    assert "Hare Amphora" in second
    for report in first, second:
        assert "Renzo Maldavi" in report and "Viktor Ellersund" in report
        assert "This case is fiction" in report
        assert not re.search("Odile|Marchevin|Hanne|Quellmar|Threlwick|Agathe", report)

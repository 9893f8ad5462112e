"""The command line, run as a user runs it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import findspot
from findspot.cli import app
from tests.support import dump, findspot_command, findspot_json

DOCS = Path(__file__).parents[2] / "docs"


def commands(group=None, prefix=""):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


def fails_with(cause, *arguments, **options):
    done = findspot_command(*arguments, **options)
    assert (done.returncode, done.stdout) == (1, "")
    [message] = done.stderr.splitlines()
    assert message.startswith("Error: ")
    assert cause in message


@pytest.mark.parametrize(("name", "command"), [*commands()])
def test_every_command_has_help_docs_and_the_shared_options(name, command):
    manual = (DOCS / "commands.md").read_text()
    options = [part for part in command.params if part.opts[0].startswith("--")]
    assert command.help
    assert f"`{name}" in manual
    assert {"--case", "--json"} <= {option.opts[0] for option in options}
    assert [
        o.opts
        for o in options
        if not (o.help and any(f in manual for f in o.opts + o.secondary_opts))
    ] == []


@pytest.mark.parametrize("name", findspot.__all__)
def test_every_python_name_has_docs(name):
    assert getattr(findspot, name).__doc__
    assert f"`{name}" in (DOCS / "python.md").read_text()


def test_help_imports_neither_torch_nor_the_driver():
    command = [sys.executable, "-X", "importtime", "-m", "findspot", "--help"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"torch", "neo4j", "streamlit", "pandas"})


def test_the_demo_runs_the_whole_job_and_beats_popularity(demo):
    _, job = demo
    models = job["train"]["models"]
    assert job["fictional"]
    assert job["load"]["rejected"] == []
    assert {"graphsage", "transe", "distmult", "complex", "rotate"} < set(models)
    assert models["combined"]["mrr"] > 1.5 * models["popularity"]["mrr"]
    assert job["recovered"]["combined"] > job["recovered"]["popularity"]
    assert job["rewire"]["added"] > 0
    assert {"entity", "before", "after", "rank_before", "rank_after"} < {
        *job["rewire"]["shifts"][0]
    }


def test_each_command_prints_for_people_and_as_json(trained, tmp_path):
    def printed(*arguments):
        """In this process, as each new one would spend most of its time on imports."""
        done = CliRunner().invoke(app, [*map(str, arguments), "--case", str(trained.folder)])
        assert done.exit_code == 0, (arguments, done.output, done.exception)
        return done.stdout

    [lead] = findspot_json("leads", "--top", 1, "--case", trained.folder)
    subject, predicate, target = lead["subject"], lead["predicate"], lead["object"]
    expected = {
        ("sources",): "fictional-antiquities-trade.csv",
        ("query", "RETURN $who AS name", "--param", "who=Ada=Ben"): "Ada=Ben",
        ("paths", subject, target): "Path 1",
        ("show", subject): "(fictional)",
        ("find", subject[:5]): subject,
        ("queries",): "intermediaries",
        ("report", tmp_path / "leads.html"): "hypotheses",
        ("judge", subject, target, "different"): "Different",
        ("judgements",): "different",
        ("note", subject, predicate, target, "Ask Kim"): "Noted",
        ("centrality",): "betweenness",
        ("leads", "--evidence"): "hypotheses",
        ("doubts",): "check the source",
        ("rules",): "confidence",
        ("map", "--out", tmp_path / "map.svg"): "Component 3",
        ("clusters",): "elsewhere",
        ("neighbours", subject): "not a recorded link",
        ("what-if", f"{subject} + {predicate}"): "hypothetical",
        ("holes",): "has no record of",
        ("cooccur", "--predicate", "handled", "--groups-are", "object"): "popularity",
        ("placeholders",): "Private collection",
        ("rewire",): "PREDICTED edges",
        ("runs",): "default",
        ("shifts",): "Largest gains",
        ("compare", "default", "default"): "the same pairs",
        ("reject", subject, predicate, target): "Rejected",
        ("confirm", subject, predicate, target, "--source", "Invoice"): "Confirmed",
        ("verdicts",): "Invoice",
        ("export", tmp_path / "case.gexf"): "facts",
        ("backup", tmp_path / "case.findspot"): "decisions",
    }
    for arguments, words in expected.items():
        assert words in printed(*arguments), arguments
        assert json.loads(printed(*arguments, "--json"))


def test_a_load_with_a_rejected_row_succeeds_and_lists_it(database, write, tmp_path):
    write("a.csv", "Ada,knows,Ben", "Ada,knows", "Ben,knows,Cy")
    loaded = findspot_json("load", "a.csv", cwd=tmp_path)
    assert (loaded["claims"], loaded["entities"]) == (2, 3)
    assert [row["locator"] for row in loaded["rejected"]] == ["row 2"]
    assert (tmp_path / "case" / "findspot.toml").exists()


def test_names_are_shown_as_text(case, write):
    findspot.load(case, write("a.csv", "[red]x[/red] :smile:,knows,\x1b[2JBen"))
    shown = findspot_command("centrality", "--case", case.folder).stdout
    assert "[red]x[/red] :smile:" in shown
    assert "\x1b" not in shown


def test_a_bad_file_gets_one_message_and_makes_no_case(tmp_path):
    (tmp_path / "empty.csv").touch()
    (tmp_path / "photo.csv").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 20)
    for name, cause in ("empty.csv", "empty"), ("photo.csv", "not text"), ("gone.csv", "gone.csv"):
        fails_with(cause, "run", name, cwd=tmp_path)
    fails_with("There is no case", "leads", cwd=tmp_path)
    assert not (tmp_path / "case").exists()


def test_a_wrong_password_gets_one_message_and_changes_nothing(case, database, write, monkeypatch):
    findspot.load(case, write("a.csv", "Ada,knows,Ben"))
    before = dump(database)
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    fails_with("password", "load", write("b.csv", "Cy,knows,Ben"), "--case", case.folder)
    assert dump(database) == before


@pytest.mark.parametrize("arguments", [["load"], ["leads", "--top", "0"], ["evaluate"], ["sing"]])
def test_bad_usage_exits_with_two(arguments):
    assert findspot_command(*arguments).returncode == 2

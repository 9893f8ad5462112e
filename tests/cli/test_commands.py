"""The command line, run as a user runs it."""

import csv
import inspect
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import findspot
from findspot.cli import app
from findspot.cli.commands import Task
from findspot.presentation.leads import HYPOTHESES, conclusion, pattern
from findspot.presentation.wording import statement
from findspot.record.claim import Stance
from findspot.record.dates import DateOrder
from findspot.record.scope import View
from tests.cli.support import COMMANDS, flags_of, printed, public_calls
from tests.support import dump, findspot_command, findspot_json

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
EVERYWHERE = {"--case", "--json", "--csv", "--csv-file", "--overwrite", "--by"}
LIMITS = {"--after", "--before", "--source", "--stance", "--view", "--domain", "--max-recipients"}
DOSSIER = "values", "facts", "denied", "chain", "mentions"


def section_on(name):
    """Return what the manual says under the heading that names a command."""
    [section] = re.findall(rf"^### [^\n]*`{name}`[^\n]*\n(.*?)(?=^#|\Z)", MANUAL, re.M | re.S)
    return section


def flags_in(text):
    return {*re.findall(r"--[a-z-]+", text)}


def as_json(case, *arguments):
    return json.loads(printed(case, *arguments, "--json"))


def as_csv(case, *arguments):
    return [*csv.DictReader(io.StringIO(printed(case, *arguments, "--csv")))]


def fails_with(cause, *arguments, **options):
    done = findspot_command(*arguments, **options)
    assert (done.returncode, done.stdout) == (1, "")
    [message] = done.stderr.splitlines()
    assert message.startswith("Error: ")
    assert cause in message


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_docs_and_the_shared_options(name):
    command, told = COMMANDS[name], section_on(name) + section_on("load") * (name == "run")
    assert command.help
    assert [part.name for part in command.params if not part.help] == []
    assert {"--case", "--json"} <= flags_of(command)
    assert flags_of(command) - flags_in(told) <= EVERYWHERE | LIMITS | {"--dashboard"}
    assert flags_in(MANUAL) >= EVERYWHERE | LIMITS


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_a_call_of_the_same_name_with_the_same_defaults(name):
    parameters = inspect.signature(public_calls()[re.sub("[ -]", "_", name)]).parameters
    assert next(iter(parameters)) == ("left" if name == "match" else "case")
    for option in COMMANDS[name].params:
        default = getattr(parameters.get(option.name), "default", None)
        if option.default is not None and isinstance(default, str | int | float):
            assert option.default == default, option.name


def test_the_choices_of_options_are_those_of_the_record():
    shown = " ".join(CliRunner().invoke(app, ["run", "--help"]).stdout.split())
    choices = [{*words.split("|")} for words in re.findall(r"\w+(?:\|\w+)+", shown)]
    assert [kind for kind in (Stance, View, DateOrder) if {*kind} not in choices] == []


def test_help_lists_each_command_once_under_its_task():
    shown = findspot_command("--help").stdout
    assert re.findall(r"^(\S.*):$", shown, re.M) == ["Options", *Task]
    listed = re.findall(r"^  ([a-z][a-z-]*)  ", shown, re.M)
    assert sorted(listed) == sorted({name.split()[0] for name in COMMANDS})
    assert {*listed[:4]} == {"demo", "run", "load", "dashboard"}


@pytest.mark.parametrize("command", [[], ["run"]])
def test_help_imports_neither_torch_nor_the_driver(command):
    command = [sys.executable, "-X", "importtime", "-m", "findspot", *command, "--help"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"torch", "neo4j", "streamlit", "pandas"})


def test_a_call_that_reads_no_file_imports_no_reader():
    calls = "status", "history", "show", "provenance", "audit", "totals", "resolve", "report"
    code = f"import findspot, sys; [getattr(findspot, x) for x in {calls}]; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert {"findspot.loaders.formats", "matplotlib", "numba", "torch"}.isdisjoint(
        done.stdout.split()
    )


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


def test_commands_that_read_print_what_their_calls_return(trained):
    case, [lead] = trained, findspot.leads(trained, top=1)
    subject, predicate, target = lead["subject"], lead["predicate"], lead["object"]
    findspot.rewire(case)
    findspot.note(case, subject, predicate, target, "Ask Kim")
    findspot.judge(case, subject, target, "different")
    grouping = {"predicates": "handled", "groups_are": "object"}
    # The command, the call's arguments, words in the output, and the CSV's rows if not the result.
    expected = [
        (["sources"], {}, "fictional-antiquities-trade.csv", None),
        (["query", "RETURN 'Ada' AS name"], {}, "1 row.", None),
        (["paths", subject, target], {}, "Path 1", lambda x: [f for p in x for s in p for f in s]),
        (["show", subject], {}, "(fictional)", lambda x: [row for k in DOSSIER for row in x[k]]),
        (["find", subject[1:]], {}, subject, None),
        (["queries"], {}, "intermediaries", None),
        (["judgements"], {}, "different", None),
        (["verdicts"], {}, "Ask Kim", None),
        (["decisions"], {}, "Ask Kim", None),
        (["centrality"], {}, "betweenness", None),
        (["leads"], {"top": 3}, HYPOTHESES, None),
        (["doubts"], {}, "check the source", None),
        (["rules"], {}, "confidence", None),
        (["scores"], {}, "common-neighbours", lambda x: x["models"]),
        (["map"], {}, "Component 3", lambda x: x["components"] + x["points"]),
        (["clusters"], {}, "elsewhere", None),
        (["neighbours", subject], {}, "not a recorded link", None),
        (
            ["what-if", f"{subject} + {predicate}"],
            {},
            "is hypothetical",
            lambda x: x["neighbours"] + x["links"],
        ),
        (["holes"], {}, "has no record of", None),
        (["cooccur"], grouping, "popularity", lambda x: x["models"]),
        (["placeholders"], {}, "Private collection", lambda x: x["placeholders"] + x["proposed"]),
        (["runs"], {}, "default", None),
        (["shifts"], {}, "Largest gains", lambda x: x["shifts"]),
        (["compare", "default", "default"], {}, "the same pairs", lambda x: x["entities"]),
    ]
    flags = {"top": "--top", "predicates": "--predicate", "groups_are": "--groups-are"}
    for (name, *given), keywords, words, rows in expected:
        command = [name, *given, *(part for k, x in keywords.items() for part in (flags[k], x))]
        result = getattr(findspot, name.replace("-", "_"))(case, *given, **keywords)
        assert words in printed(case, *command), name
        assert as_json(case, *command) == json.loads(json.dumps(result)), name
        assert len(as_csv(case, *command)) == len(rows(result) if rows else result) > 0, name


def test_commands_that_write_say_what_they_did(trained, tmp_path):
    [lead] = findspot.leads(trained, top=1)
    link = subject, _, target = lead["subject"], lead["predicate"], lead["object"]
    page, graph, copy = (tmp_path / name for name in ("leads.html", "case.gexf", "case.findspot"))
    expected = [
        (["report", page], "hypotheses", {"file": str(page)}),
        (["map", "--out", tmp_path / "map.svg"], "Component 3", {"layout": "pca"}),
        (["judge", subject, target, "unsure"], "Unsure", {"judgement": "unsure"}),
        (["note", *link, "Ask Kim"], "Noted", {"verdict": "noted", "note": "Ask Kim"}),
        (["rewire", "--top", 7], "7 PREDICTED edges", {"added": 7, "model": "combined"}),
        (["export", graph, "--predictions"], "predictions 7", {"predictions": 7}),
        (["reject", *link], "Rejected", {"verdict": "rejected", "subject": subject}),
        (["confirm", *link, "--source", "Invoice"], "Confirmed", {"verdict": "confirmed"}),
        (["backup", copy], "sources 2", {"file": str(copy), "sources": 2}),
        (["withdraw", "Invoice", "--dry-run"], "takes 1 claim", {"claims": 1, "withdrawn": False}),
    ]
    for command, words, fields in expected:
        assert words in printed(trained, *command), command
        assert as_json(trained, *command).items() >= fields.items(), command
    assert "<svg" in (tmp_path / "map.svg").read_text("utf-8")


def test_evidence_is_printed_only_on_request_and_cites_its_paths(trained):
    leads = findspot.leads(trained, top=5)
    rules = [pattern(x["rule"]) for lead in leads for x in lead["evidence"]["rules"]]
    facts = [fact for lead in leads for path in lead["evidence"]["paths"] for fact in path]
    assert rules
    assert facts
    plain, full = (printed(trained, "leads", "--top", 5, *more) for more in ([], ["--evidence"]))
    for words in *rules, *map(statement, facts), facts[0]["claims"][0]["locator"]:
        assert (words in plain, words in full) == (False, True), words
    row = as_csv(trained, "leads", "--top", 5)[0]
    assert (row["subject"], row["predicted"]) == (leads[0]["subject"], "True")
    assert float(row["score"]) == leads[0]["score"]


def test_run_ends_with_its_answer_and_gives_each_note_once(case, write):
    rows = [f"Dealer {n},sold_to,Buyer {n % 4 + 4 * k}" for n in range(48) for k in range(5)]
    file = write("sales.csv", *rows[::2], *rows[1::4], "Dealer 1,sold_to,Private collection")
    quick = "--model", "distmult"
    done = findspot_command("run", file, *quick, "--no-dashboard", "--case", case.folder)
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("for no one in particular") == 1
    [lead] = findspot.leads(case, top=1)
    trust = done.stdout.splitlines()[-1]
    assert trust.startswith("In a test on hidden links between names that no other fact joins, the")
    assert re.search(
        rf"{HYPOTHESES}.*?\n1 +{lead['subject']} +{lead['predicate']}\? +{lead['object']} "
        ".*beyond chance, allowing for",
        done.stdout,
        re.S,
    )
    trained = printed(case, "train", *quick)
    expected = conclusion(findspot.scores(case)["models"]["distmult"])
    assert trained.splitlines()[:2] == [expected, trust] == done.stdout.splitlines()[-2:]
    assert "MRR" not in done.stdout + trained
    assert "MRR" in printed(case, "train", *quick, "--scores")


def test_a_parameter_may_hold_an_equals_sign(case, write):
    findspot.load(case, write("a.csv", "Ada,knows,Ben"))
    asked = "query", "RETURN $who AS name", "--param", "who=Ada=Ben"
    assert as_json(case, *asked) == [{"name": "Ada=Ben"}]


def test_csv_is_whole_and_holds_no_formula(case, write, tmp_path):
    rows = [f"Jürg {n},knows,Jürg {n + 1}" for n in range(24)]
    findspot.load(case, write("a.csv", "subject,predicate,object", *rows, "@SUM(A1),knows,Jürg 0"))
    names = [row["entity"] for row in as_csv(case, "centrality")]
    assert sorted(names) == sorted(["'@SUM(A1)", *(f"Jürg {n}" for n in range(25))])
    saved = tmp_path / "brokers.csv"
    assert "betweenness" in printed(case, "centrality", "--csv-file", saved)
    assert saved.read_text("utf-8") == "\ufeff" + printed(case, "centrality", "--csv")


def test_a_csv_file_that_would_replace_the_users_is_refused_before_any_work(tmp_path, write):
    file = write("a.csv", "Ada,knows,Ben")
    fails_with("--overwrite", "load", file, "--csv-file", file, cwd=tmp_path)
    assert file.read_text() == "Ada,knows,Ben\n"
    assert not (tmp_path / "case").exists()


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
    for name, cause in ("empty.csv", "empty"), ("photo.csv", "picture"), ("gone.csv", "gone.csv"):
        fails_with(cause, "run", name, cwd=tmp_path)
    fails_with("There is no case", "leads", cwd=tmp_path)
    assert not (tmp_path / "case").exists()


def test_a_wrong_password_gets_one_message_and_changes_nothing(case, database, write, monkeypatch):
    findspot.load(case, write("a.csv", "Ada,knows,Ben"))
    before = dump(database)
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    fails_with("password", "load", write("b.csv", "Cy,knows,Ben"), "--case", case.folder)
    assert dump(database) == before


@pytest.mark.parametrize(
    "arguments",
    [["load"], ["leads", "--top", "0"], ["evaluate"], ["sing"], ["sources", "--json", "--csv"]],
)
def test_bad_usage_exits_with_two(arguments):
    assert findspot_command(*arguments).returncode == 2

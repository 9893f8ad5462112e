"""Every command, call and page, on a small case and on a large one.

python benchmarks/everything.py DATA [--cases DIR] [--only WORD…]

The small case is the demo with another seed. The large one is the same beside 83,685 real claims on
exhibitions. Both have TransE trained, and are made unless DIR has them. A command starts a new
Python. A call is that command's work on a case that stays open, as in a notebook, the second time.
A page is timed on its second opening. Times are in seconds.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlencode, urljoin

from common import timed
from pages import finish, opened
from typer.testing import CliRunner

import findspot
from findspot.cli import app
from findspot.dashboards.contents import SECTIONS
from findspot.util.notices import held_back
from tests.cli.support import COMMANDS

EXAMPLES = Path(__file__).parents[1] / "examples"
# Each change is taken back by a later line, so that every round finds the same case.
SCRIPT = """
db start; db status; doctor; status; sources; history; decisions; placeholders; watch-list
find Maldavi; show {one}; paths {one} {other}; search "rusty earth"; read {place}
provenance {thing}; audit; dealers; routes; researched; totals --by decade; centrality; communities
queries; query contradictions; similar {thing}
match-pictures fictional-seized-prints.csv fictional-museum-catalogue.csv
resolve; judgements; match {names} {names}; reconcile {one} --authority {names}
leads; doubts; rules; scores; verdicts; runs; shifts; compare default other
clusters; neighbours {one}; cooccur; gaps; holes; map; what-if "Renzo Maldavi + sold_to"
review; reviews; precision; sample 2; undo; accept-above 0.9 --dry-run
review accept {claim}; undo; correct {claim} --date 1981; undo
note {one} sold_to {other} Ask; undo; reject {one} sold_to {other}; undo
confirm {one} sold_to {other} --source Letter; undo; judge {one} {other} different; undo
merge {one} {other}; undo; rename {one} "R. M."; undo; set-type {one} Dealer; undo
add-claim {one} sold_to {other} --source Letter; undo; link {one} 1 --authority {names}; undo
record-claim {one} sold_to {other} --place {place}; undo; mark-researched {thing}; undo
correct-holding {thing} 1931 --place Bern; undo; add-holding {thing} 1931 "Kim Vey"; undo
remove-holding {thing} 1931; undo
save-view Around {one} --replace; saved-views; export-view Around {out}.svg --overwrite
add-to-report {one}; outline; report {out}.docx --picked --overwrite; redactions
export {out}.csv --overwrite; backup {out}.findspot --overwrite; combine {out}.findspot
restore {out}.findspot
load {more}; train --model transe; rewire --name other --overwrite; withdraw more.csv --yes; extract
"""
ELSEWHERE = {
    "demo": "The whole job",
    "run": "The whole job",
    "evaluate": "Ranking hidden facts",
    "db stop": "it only ends the server",
    "dashboard": "its pages",
    "screen": "it waits for keys",
}
ONE, OTHER, THING = "Renzo Maldavi", "Viktor Ellersund", "Heron Krater"


def prepared(folder, data, is_large):
    case = findspot.Case(folder / ("large" if is_large else "small"))
    if not case.exists:
        findspot.demo(case, seed=5)
        if is_large:
            findspot.load(
                case, data / "exhibitions/people.csv", mapping=EXAMPLES / "exhibitions.toml"
            )
        findspot.sample(case, 5)
        findspot.review(case, "accept", [x["id"] for x in findspot.unreviewed(case, sampled=True)])
        findspot.train(case, model="transe")
        for name in "other", "default":
            findspot.rewire(case, name=name, overwrite=True)
    return case


def script(case, scratch, only):
    """Return each line's command and its arguments."""
    (scratch / "more.csv").write_text(f"subject,predicate,object\n{ONE},knew,Kim Vey\n")
    (scratch / "names.csv").write_text(f"id,name\n1,{ONE}\n2,{OTHER}\n")
    values = {"one": ONE, "other": OTHER, "thing": THING, "out": scratch / "out"}
    values |= {"more": scratch / "more.csv", "names": scratch / "names.csv"}
    values["claim"] = findspot.unreviewed(case, top=1)[0]["id"]
    values["place"] = findspot.search(case, "rusty earth")[0]["place"]
    filled = SCRIPT.format(**{name: shlex.quote(str(own)) for name, own in values.items()})
    lines = [shlex.split(own) for own in filled.replace("\n", ";").split(";") if own.strip()]
    named = [(own[0] if own[0] in COMMANDS else " ".join(own[:2]), own) for own in lines]
    if missing := COMMANDS.keys() - dict(named).keys() - ELSEWHERE.keys():
        sys.exit(f"The script lacks: {', '.join(sorted(missing))}")
    before = [None, *(name for name, _ in named)]
    return [
        (name, words)
        for (name, words), last in zip(named, before, strict=False)
        if not only or name in only or (name == "undo" and last in only)
    ]


def in_terminal(_, words):
    done = subprocess.run(
        [sys.executable, "-m", "findspot", *words], capture_output=True, text=True
    )
    return done.stderr if done.returncode else None


def in_python(case, words):
    with patch("findspot.Case", lambda _: case), held_back():
        done = CliRunner().invoke(app, words)
    return f"{done.exception} {done.stderr}" if done.exit_code else None


@contextmanager
def new_case():
    with tempfile.TemporaryDirectory() as folder, findspot.Case(Path(folder, "case")) as case:
        try:
            yield case
        finally:
            case.server.stop()


def time_commands(case, lines, run):
    seconds = {}
    for name, words in lines:
        with new_case() if name == "restore" else nullcontext(case) as own:
            failure, seconds[name] = timed(run, own, [*words, "--json", "--case", str(own.folder)])
        if failure:
            sys.exit(f"{shlex.join(words)} failed: {failure}")
    return seconds


def time_pages(case, only):
    one, other, thing = (findspot.show(case, name)["key"] for name in (ONE, OTHER, THING))
    asked = {"entity": {"key": one}, "graph": {"key": one}, "tidy": {"key": one}}
    asked |= {"paths": {"start": one, "end": other}, "pictures": {"key": thing}}
    asked["search"] = {"words": "rusty earth"}

    def visit(browser, page):
        query = urlencode(asked.get(page.address, {}))
        browser.goto(urljoin(browser.url, f"/{page.address}?{query}"))
        finish(browser, "h1")

    pages = [x for own in SECTIONS.values() for x in own if not only or x.address in only]
    with opened(case) as browser:
        return {f"Page: {x.title}": [timed(visit, browser, x)[1] for _ in "12"][1] for x in pages}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cases", type=Path)
    parser.add_argument("--only", nargs="+", help="these commands, or pages by their addresses")
    asked = parser.parse_args()
    os.environ.pop("NEO4J_URI", None)
    table = defaultdict(dict)
    with tempfile.TemporaryDirectory() as scratch, held_back():
        for size in "small", "large":
            case = prepared(asked.cases or Path(scratch), asked.data, size == "large")
            try:
                timing = partial(time_commands, case, script(case, Path(scratch), asked.only))
                timing(in_python)
                found = {"call": timing(in_python), "command": timing(in_terminal)}
                found["call"] |= time_pages(case, asked.only)
            finally:
                findspot.db_stop(case)
            for door, seconds in found.items():
                for name in seconds:
                    table[name][f"{door}, {size}"] = round(seconds[name], 2)
    columns = [f"{door}, {size}" for door in ("call", "command") for size in ("small", "large")]
    print("| |", " | ".join(columns), "|")
    for name, row in table.items():
        print(f"| {name} |", " | ".join(str(row.get(x, "")) for x in columns), "|")


if __name__ == "__main__":
    main()

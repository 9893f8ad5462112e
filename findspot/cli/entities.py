"""Commands that find an entity and show what the sources say about it."""

from typing import Annotated

from typer import Argument

import findspot
from findspot.case.citations import citation
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.scopes import Scope
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import TOGETHER, chain_link, citations, claimed, stated, valued

MAX_CITATIONS = 20


@command(Task.LOOK)
def find(
    case: o.Case,
    text: Annotated[str, Argument(help="Part of a name or an alias, with or without accents.")],
    top: o.Top = 20,
) -> None:
    """Find entities by name."""
    answer(findspot.find(case, text, top=top), _show_found)


@command(Task.LOOK)
def show(case: o.Case, name: o.Name, scope: Scope) -> None:
    """Show all that the sources say about an entity."""
    answer(findspot.show(case, name, scope=scope), _show_dossier)


def show_fact(fact: "findspot.CitedFact", indent: str = "  ") -> None:
    say(f"{indent}{stated(fact)}")
    for line in citations(fact, MAX_CITATIONS):
        say(f"{indent}  {line}", "dim")


def _show_found(found: list["findspot.EntityRow"]) -> None:
    rows = ([x["name"], x["aliases"], x["types"], x["claims"], x["key"]] for x in found)
    table(["name", "also", "type", "claims", "key"], rows, empty="No name has that in it.")


def _show_dossier(dossier: "findspot.Dossier") -> None:
    say(dossier["name"] + " (names no one in particular)" * dossier["placeholder"], "bold")
    for claim in dossier["values"]:
        say(f"  {valued(claim)}")
        say(f"    {citation(claim)}", "dim")
    for fact in dossier["facts"] + dossier["denied"]:
        show_fact(fact)
    company = "; ".join(other["name"] for other in dossier["mentioned_with"])
    sections = {
        "Chain of holders": [(chain_link(link), "") for link in dossier["chain"]],
        "Contradictions": [
            (claimed(c), citation(c)) for own in dossier["contradictions"] for c in own
        ],
        "Mentions": [(citation(mention), "") for mention in dossier["mentions"]],
        "Named in the same sentence": [(company, TOGETHER)] * bool(company),
    }
    for heading, lines in sections.items():
        if lines:
            say(heading, "bold")
        for words, note in lines:
            say(f"  {words}")
            if note:
                say(f"    {note}", "dim")

"""Commands that find an entity and show what the sources say about it."""

from typing import Annotated

from typer import Argument

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.scopes import Scope
from findspot.cli.terminal import answer, say, table
from findspot.presentation import passages
from findspot.presentation.hints import for_terminal
from findspot.presentation.wording import citations, stated
from findspot.util.words import numbered

MAX_CITATIONS = 20
BOTH_ENDS = (
    "For the passages that name both ends of a fact, give `findspot.search` each `naming=…`."
)


@command(Task.LOOK)
def find(
    case: o.Case,
    text: Annotated[str, Argument(help="Part of a name or an alias, or the start of a number.")],
    top: o.Top = 20,
) -> None:
    """Find entities by name, and objects by number."""
    answer(findspot.find(case, text, top=top), _show_found)


@command(Task.LOOK)
def show(case: o.Case, name: o.Name, scope: Scope) -> None:
    """Show all that the sources say about an entity."""
    from findspot.api.search import has_texts

    dossier = findspot.show(case, name, scope=scope)
    answer(dossier, _show_dossier, "values", "facts", "denied", "chain", "mentions")
    if dossier["facts"] and has_texts(case):
        say(for_terminal(BOTH_ENDS), "dim", aside=True)


def show_fact(fact: "findspot.CitedFact", indent: str = "  ") -> None:
    say(f"{indent}{stated(fact)}")
    for line in citations(fact, MAX_CITATIONS):
        say(f"{indent}  {line}", "dim")
    for place, offer in [*passages.places_of(fact).items()][:MAX_CITATIONS]:
        say(f"{indent}  {offer}: findspot read {place}", "dim")


def _show_found(found: list["findspot.EntityRow"]) -> None:
    columns = {"name": "name", "number": "number", "also": "aliases", "type": "types"}
    columns |= {"claims": "claims", "key": "key"}
    if not any(x["number"] for x in found):
        del columns["number"]
    rows = ([dict(x)[key] for key in columns.values()] for x in found)
    empty = "No name has that in it, and no number starts so. `findspot.search` looks in the texts."
    table([*columns], rows, empty=for_terminal(empty))


def _show_dossier(dossier: "findspot.Dossier") -> None:
    from findspot.presentation.dossiers import sections

    title = numbered(dossier["name"], dossier["number"])
    say(title + " (names no one in particular)" * dossier["placeholder"], "bold")
    for fact in dossier["facts"]:
        show_fact(fact)
    for heading, lines in sections(dossier).items():
        say(heading, "bold")
        for words, notes in lines:
            say(f"  {words}")
            for note in notes:
                say(f"    {note}", "dim")

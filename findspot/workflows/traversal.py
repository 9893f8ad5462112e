"""How two entities are connected."""

from collections.abc import Sequence

from findspot.errors import FindspotError
from findspot.network.paths import best_paths
from findspot.record.scope import Scope
from findspot.workflows.case import Case
from findspot.workflows.casebook import open_casebook
from findspot.workflows.citations import Citations, CitedFact
from findspot.workflows.lookup import entity_named
from findspot.workflows.placeholders import say_left_out

Path = list[list[CitedFact]]
"""Steps, each with the facts behind it."""


def paths(
    case: Case,
    start: str,
    end: str,
    *,
    top: int = 3,
    scope: Scope | None = None,
    avoid: Sequence[str] = (),
    in_time_order: bool = False,
) -> list[Path]:
    """The best paths between two entities. A path is steps, and a step is the facts behind it."""
    book = open_casebook(case)
    view = book.view(scope)
    graph, head = view.graph, book.rules.merges.head
    first, last, *avoided = (entity_named(graph, head(name)) for name in (start, end, *avoid))
    if first == last:
        raise FindspotError(f"“{start}” and “{end}” are the same entity.")
    say_left_out(graph, "Paths")

    def cite(fact: tuple[int, int, int]) -> CitedFact:
        fewest = min((view.about[graph.keys[end]] for end in fact[::2]), key=len)
        return Citations(fewest, book.rules.vocabulary).cite(graph, fact)

    found = best_paths(graph, first, last, top, avoided, in_time_order)
    return [[[*map(cite, step)] for step in path] for path in found]

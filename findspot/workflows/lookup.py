"""From what a user typed to an entity or a predicate."""

import difflib
from collections.abc import Container, Sequence

from findspot.errors import FindspotError
from findspot.record.graph import Graph
from findspot.record.keys import entity_id, fold, predicate_key
from findspot.record.mail import ADDRESS
from findspot.record.vocabulary import Vocabulary

MOST_SUGGESTIONS = 5


class Unknown(FindspotError):
    """Nothing has that name."""


def entity_named(graph: Graph, name: str, among: Container[int] = ()) -> int:
    """A key, an id or a mail address works too, and tells namesakes apart. So does `among`."""
    if name in graph.keys:
        return graph.keys.index(name)
    wanted = fold(name)
    found = [index for index, own in enumerate(graph.names) if fold(own) == wanted]
    found = found or [
        index
        for index, key in enumerate(graph.keys)
        if key == f"{ADDRESS}:{wanted}" or entity_id(key) == name
    ]
    found = [index for index in found if index in among] or found
    if not found:
        raise Unknown(f"No entity is called “{name}”.{_suggestions(name, graph.names)}")
    if len(found) > 1:
        keys = "; ".join(graph.keys[index] for index in found[:MOST_SUGGESTIONS])
        raise FindspotError(f"{len(found)} entities are called “{name}”. Give one's key: {keys}")
    return found[0]


def predicate_named(graph: Graph, name: str, vocabulary: Vocabulary) -> int:
    wanted = predicate_key(vocabulary.sense(name).predicate)
    for index, predicate in enumerate(graph.predicates):
        if predicate_key(predicate) == wanted:
            return index
    raise Unknown(f"No predicate is called “{name}”.{_suggestions(name, graph.predicates)}")


def _suggestions(name: str, names: Sequence[str]) -> str:
    wanted, by_fold = fold(name), {fold(own): own for own in names}
    close = sorted((own for own in by_fold if wanted in own), key=len)[:MOST_SUGGESTIONS]
    close = close or difflib.get_close_matches(wanted, by_fold, MOST_SUGGESTIONS, cutoff=0.7)
    return f" Did you mean {' or '.join(f'“{by_fold[own]}”' for own in close)}?" if close else ""

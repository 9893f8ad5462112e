"""Finding passages by their words, their meaning and the entities that they name."""

from findspot.api.overview import has_prose
from findspot.case.case import Case
from findspot.case.search.index import encode_passages, is_current, searching, unencoded, vectors_of
from findspot.case.search.names import Named
from findspot.case.search.ranking import Hit, Ranking
from findspot.case.search.terms import Query
from findspot.errors import BadArgument
from findspot.record.keys import Mention
from findspot.record.mail import SENT
from findspot.util.notices import checked_top, cut, cuts_held_back, notify
from findspot.util.results import Results, Strings, listed
from findspot.util.words import count

# These take about half a minute. More are encoded only on request.
ENCODED_UNASKED = 2000
# The claims whose texts another command may index, in a few seconds, to offer passages.
INDEXED_UNASKED = 10_000
MAX_NAMES, OFFERED = 8, 3


def search(
    case: Case,
    text: str = "",
    *,
    naming: Strings = (),
    meaning: bool | None = None,
    top: int = 10,
) -> Results[Hit]:
    """Find passages in documents, mail, provenance statements and quotations.

    Words match in any English form, and whatever their capitals and accents. What stands in double
    quotation marks must be there word for word. No other sign or word is an operator.

    Args:
        text: The words to look for.
        naming: A name or a key, or several. Each passage must name them all.
        meaning: Whether to add the passages that have only some of the words, or a like meaning.
            By default they are given if no passage has all the words.
        top: How many passages to return.

    Returns:
        The passages, best first. Those that have all the words come before any other, and each
        one's `match` says which it is.

    Raises:
        BadArgument: There is neither a word nor a name to look for.

    Example:
        >>> findspot.search(case, 'polaroids "free port"', naming="Giulio Varro")
    """
    query, names, most = Query.parse(text := str(text or "")), listed(naming), checked_top(top) + 1
    if not (any(query) or names or text.strip()):
        raise BadArgument("Give words to look for, or a name with `naming=…`.")
    if len(names) > MAX_NAMES:
        raise BadArgument(f"A search may have {MAX_NAMES} names at most.")
    if not (any(query) or names):
        return Results()
    with searching(case) as reader:
        named = [Named.of(reader, name) for name in names]
        ranking = Ranking(reader, query, named)
        found = ranking.exact(most)
        is_enough = len(found) == most or (found and not meaning)
        if is_enough or meaning is False or not query.words:
            return cut(ranking.hits(found), top, "passages", whole=False)
        lacking, held = unencoded(case, reader)
    if not held:
        notify("The case has no documents, mail, provenance statements or quotations.")
        return Results()
    vector = _vector(case, text, lacking, held, is_asked=bool(meaning))
    with searching(case) as reader:
        ranking = Ranking(reader, query, named)
        found = ranking.exact(most)
        near = {at: match for at, match in ranking.near(most, vector).items() if at not in found}
        hits = ranking.hits(dict([*found.items(), *near.items()][:most]))
    return cut(hits, top, "passages", whole=False)


def passages_naming(case: Case, *ends: Mention) -> list[Hit]:
    """Return the best few passages that name these entities, unless that means a long wait."""
    if not has_texts(case):
        return []
    with case.reading() as reader:
        sizes = () if is_current(reader) else reader.sources().items()
    if sum(claims for source, claims in sizes if not source.origin) > INDEXED_UNASKED:
        notify("The case's texts may name both. `findspot.search` looks, with `naming=…`.")
        return []
    with cuts_held_back():
        return search(case, naming=[end.key for end in ends], top=OFFERED)


def has_texts(case: Case) -> bool:
    """Return whether the case has documents, provenance statements or mail."""
    with case.reading() as reader:
        has_mail = SENT in reader.predicates()
    return has_mail or has_prose(case)


def _vector(
    case: Case, text: str, lacking: int, held: int, *, is_asked: bool
) -> list[float] | None:
    """Return the query's vector, if the passages have theirs or can get them soon enough."""
    if lacking > ENCODED_UNASKED and not is_asked:
        notify(
            f"{count(lacking, 'passage')} were searched only for the words. `meaning=True` reads "
            "them for their meaning too, which takes some minutes the first time."
        )
        if lacking == held:
            return None
    elif lacking:
        encode_passages(case)
    return [*vectors_of(case, [text])[0].tolist()]

"""Why no path joins two entities."""

from collections.abc import Iterator

from findspot.case.regions import NONE, Obstacle, Region
from findspot.network.paths import PathFinder, PathStep
from findspot.record.documents import MENTIONED_IN
from findspot.record.keys import Mention

WORDS = {
    Obstacle.AVOIDED: "{}, which you asked to avoid",
    Obstacle.PLACEHOLDER: "the placeholder {}, which names no one in particular",
    Obstacle.OUTSIDE: "facts outside the limits of the question",
    Obstacle.DENIED: "a claim that is only denied",
    Obstacle.UNREVIEWED: "an unreviewed claim, which is no fact until someone accepts it",
    Obstacle.DRAFT: "a draft that was never sent",
    Obstacle.CIRCULAR: "a mailing to so many people that it makes no ties",
}


def why_no_search(region: Region, *ends: Mention) -> str | None:
    """Return the reason why no path can have one of these ends, if there is one."""
    region.meet(end.key for end in ends)
    for end in ends:
        if Obstacle.AVOIDED in region.barred.get(end.key, NONE):
            return f"“{end.name}” is an end of the path, and you also asked to avoid it."
        if end.key in region.barred:
            return (
                f"“{end.name}” is a placeholder: it names no one in particular, so paths leave "
                "it out. Its dossier has its facts, and `findspot.placeholders` can make it count."
            )
    return None


def why_no_path(region: Region, start: Mention, end: Mention, in_order: bool) -> str:
    """Return the reason, in a few sentences, why a search found nothing.

    Each search that fails here ends once the smaller side has nowhere left to go.
    """
    ends = start.key, end.key
    finder = region.finder(*ends)
    if in_order and finder.search(*ends).paths:
        dated = PathFinder(
            lambda *asked: (link for link in finder.neighbours(*asked) if link[1]), finder.degree
        )
        if not dated.search(*ends).paths:
            return "Facts join them, but not in time order: every path has an undated step."
        is_reversed = region.finder(*ends, in_order=True).search(end.key, start.key).paths
        other_way = f" From “{end.name}” to “{start.name}” they do." * bool(is_reversed)
        return f"Facts join them, but their dates do not run in time order.{other_way}"
    if found := [*_least_obstacles(region, *ends)]:
        they = "Time order aside, they" if in_order else "They"
        return f"{they} are joined only through {'; or through '.join(found)}."
    for own in start, end:
        if own.key in region.links and not region.links[own.key]:
            if any(claim.predicate == MENTIONED_IN for claim, _ in region.reader.claims([own.key])):
                return f"“{own.name}” has only mentions in documents, and a mention is no link."
            return f"No source links “{own.name}” to anything."
    return "No path of facts joins them."


def _least_obstacles(region: Region, start: str, end: str) -> Iterator[str]:
    """Yield, in words, each least set of obstacles without which there would be a path."""
    least: list[Obstacle] = []
    # A set comes after its subsets, whose searches met any obstacle that could make a difference.
    for allowed in map(Obstacle, range(2 ** len(Obstacle))):
        if allowed in region.obstacles and not any(fewer in allowed for fewer in least):
            for path in region.finder(start, end, allowed=allowed).search(start, end).paths:
                least.append(allowed)
                yield ", and ".join(WORDS[own].format(_first(region, own, path)) for own in allowed)


def _first(region: Region, obstacle: Obstacle, path: list[PathStep]) -> str:
    """Return the quoted name of the first entity on the path that is such an obstacle."""
    keys = [key for (key, _), _ in path if obstacle in region.barred.get(key, NONE)][:1]
    return "".join(f"“{name}”" for name in region.names(keys).values())

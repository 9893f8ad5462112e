"""Views of the graph: what is opened, filtered and where, kept in a file or in an address."""

import unicodedata
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping, Sequence
from dataclasses import replace as with_fields
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Self, TypedDict
from urllib.parse import urlencode

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from findspot.api.communities import partition
from findspot.api.neighbourhoods import Explorer, Filters, Neighbourhood
from findspot.api.scopes import limit_to
from findspot.case.case import Case
from findspot.case.files import QUERY_NAME, VIEWS, text_of
from findspot.case.lookup import find_entity
from findspot.case.scopes import with_known_sources
from findspot.errors import BadArgument, BadFile, Conflict, NotFound
from findspot.record.claim import Stance
from findspot.record.diagram import Diagram, Years
from findspot.record.keys import digest, fold
from findspot.record.scope import Scope
from findspot.util.files import replace_text
from findspot.util.notices import notify
from findspot.util.results import Results, Strings, listed
from findspot.util.words import count, first_of, in_words

MAX_UNPACKED, MOST_NAMED = 1_000_000, 8
Coordinate = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Places = Mapping[str, tuple[int, int]]
"""Where nodes stand, by their `short_id`."""


class GraphView(BaseModel):
    """What a view opens, filters and places. It holds no fact, so it follows the case."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    start: str | None = None
    """The key of the entity from which it was begun."""
    is_overview: bool = False
    opened: dict[str, PositiveInt] = {}
    groups: dict[str, PositiveInt] = {}
    """Of each entity and each group that is opened, how many batches of neighbours are drawn."""
    pinned: list[str] = []
    """Entities that are drawn without their neighbours."""
    without: list[str] = []
    types: list[str] = []
    predicates: list[str] = []
    sources: list[str] = []
    stances: list[Stance] = []
    after: str = ""
    before: str = ""
    predicted: bool = False
    unreviewed: bool = False
    period: Years | None = None
    places: dict[str, tuple[Coordinate, Coordinate]] = {}

    @classmethod
    def around(cls, key: str) -> Self:
        return cls(start=key, opened={key: 1})

    @classmethod
    def unpacked(cls, packed: str) -> Self:
        """Return the view that an address holds."""
        try:
            data = urlsafe_b64decode(packed + "==")
            return cls.model_validate_json(zlib.decompressobj().decompress(data, MAX_UNPACKED))
        except (ValueError, zlib.error) as error:
            raise BadArgument("The view in this address is damaged or cut short.") from error

    @property
    def packed(self) -> str:
        data = zlib.compress(self.model_dump_json(exclude_defaults=True).encode(), 9)
        return urlsafe_b64encode(data).decode().rstrip("=")

    @property
    def filters(self) -> Filters:
        limits = {"after": self.after.strip(), "before": self.before.strip()}
        scope = limit_to(**limits, sources=self.sources, stances=self.stances)  # type: ignore[arg-type]
        guesses = self.predicted, self.unreviewed
        return Filters(scope, self.types, self.predicates, *guesses, self.without)

    def changed(self, **fields: Any) -> Self:
        return self.model_validate(dict(self) | fields)

    def limits(self, *, named: bool) -> tuple[str, ...]:
        """Return its filters as sentences. Unless `named`, they have none of the case's words."""

        def chosen(noun: str, words: Sequence[str]) -> str:
            quoted = first_of([f"“{own}”" for own in words], MOST_NAMED)
            return count(len(words), noun) + f": {quoted}" * named

        scope, predicates = self.filters.scope, [*map(in_words, self.predicates)]
        limits = (
            self.types and f"Only neighbours of {chosen('type', self.types)}.",
            predicates and f"Only links with {chosen('predicate', predicates)}.",
            self.sources and f"Only claims from {chosen('source', self.sources)}.",
            self.stances and f"Only {' or '.join(self.stances)} claims.",
            scope.after and f"Only claims dated after {scope.after.iso}.",
            scope.before and f"Only claims dated before {scope.before.iso}.",
            self.without and f"It leaves out {count(len(self.without), 'hidden entity')}.",
        )
        return tuple(str(limit) for limit in limits if limit)


class SavedView(TypedDict):
    """A view of the graph that is kept in the case."""

    name: str
    saved: str
    """When, as ISO text."""
    address: str
    """What follows the dashboard's own address, to open it."""


class ViewNameTaken(Conflict):
    """Another view has that name."""


def saved_views(case: Case) -> Results[SavedView]:
    """List the views of the graph that are saved in the case.

    Returns:
        The views, by name.

    Example:
        >>> [view["name"] for view in findspot.saved_views(case)]
    """
    return Results(map(_row, sorted(_files(case), key=lambda path: fold(path.stem))))


def saved_view(case: Case, name: str) -> Diagram:
    """Return a saved view as it would be drawn now.

    A view keeps what was opened, the filters and the positions. The facts are those of today.

    Args:
        name: The view's name.

    Returns:
        Its nodes, each with its saved `place` if it has one, and its edges.

    Raises:
        NotFound: No view has that name.
        BadFile: Its file is damaged.

    Example:
        >>> [node.name for node in findspot.saved_view(case, "Varro's buyers").nodes.values()]
    """
    view = read_view(case, name)
    if view.is_overview:
        diagram = partition(case, view.filters.scope).diagram
    else:
        diagram = explored(case, view).diagram
    # It may go into a redacted report, and the title of a source may name someone.
    diagram = with_fields(diagram, limits=view.limits(named=False))
    return placed(diagram, view.places).during(view.period)


def save_view(
    case: Case,
    name: str,
    *entities: Strings,
    scope: Scope | None = None,
    types: Strings = (),
    predicates: Strings = (),
    predicted: bool = False,
    replace: bool = False,
) -> SavedView:
    """Save a view of the graph, for the Graph page, a figure or a report.

    Args:
        name: What to call it.
        *entities: The names or keys of those to draw with their neighbours. With none, it is the
            overview of the whole case by community.
        scope: Limits by period, source or stance, from `limit_to`.
        types: Draw only the neighbours of these types.
        predicates: Draw only the links with these predicates.
        predicted: Also draw the predicted edges of the latest run.
        replace: Whether it may take the name of another view.

    Returns:
        Its name and its address.

    Raises:
        Conflict: Another view has that name.
        NotFound: No entity has one of the names.
        BadArgument: The name cannot be a file's, or a view cannot have such limits.

    Example:
        >>> findspot.save_view(case, "Varro's buyers", "Giulio Varro", predicates="sold_to")
    """
    with case.reading() as reader:
        scope = with_known_sources(scope or Scope(), reader)
        keys = [find_entity(reader, one).key for own in entities for one in listed(own)]
    if scope != Scope(scope.after, scope.before, scope.sources, scope.stances):
        raise BadArgument("A view shows mail as who wrote to whom, and takes no limits on mail.")
    if not keys and (types or predicates or predicted):
        raise BadArgument("The overview has all types and predicates, and no predicted edges.")
    view = GraphView(
        start=keys[0] if keys else None,
        is_overview=not keys,
        opened=dict.fromkeys(keys, 1),
        types=[*listed(types)],
        predicates=[*listed(predicates)],
        sources=[*scope.sources],
        stances=[*scope.stances],
        after=scope.after.iso if scope.after else "",
        before=scope.before.iso if scope.before else "",
        predicted=predicted,
    )
    return keep_view(case, name, view, replace=replace)


def delete_view(case: Case, name: str) -> None:
    """Delete a saved view. No fact goes with it.

    Args:
        name: The view's name.

    Raises:
        NotFound: No view has that name.

    Example:
        >>> findspot.delete_view(case, "Varro's buyers")
    """
    with case.writing():
        _existing(case, name).unlink()


def keep_view(case: Case, name: str, view: GraphView, *, replace: bool = False) -> SavedView:
    """Write a view to its file. Saving the same view again changes nothing."""
    if not QUERY_NAME.fullmatch(name := unicodedata.normalize("NFC", name.strip())):
        raise BadArgument(
            "A view's name is up to 60 letters, digits and marks. It starts with a letter or "
            'a digit, and has none of / \\ : * ? " < > |.'
        )
    text = view.model_dump_json(exclude_defaults=True)
    with case.writing():
        other = _file(case, name)
        if other and not replace and text_of(other) != text:
            raise ViewNameTaken(
                f"There is a view called “{other.stem}”. Choose another name, or replace it."
            )
        (case.folder / VIEWS).mkdir(exist_ok=True)
        replace_text(path := other or case.folder / VIEWS / f"{name}.json", text)
    return _row(path)


def read_view(case: Case, name: str) -> GraphView:
    path = _existing(case, name)
    try:
        return GraphView.model_validate_json(text_of(path))
    except ValidationError as error:
        raise BadFile(f"The view “{path.stem}” is damaged: delete it, and save it anew.") from error


def explored(case: Case, view: GraphView) -> Neighbourhood:
    """Return the neighbourhood that a view opens, and say if the case has lost part of it."""
    with case.reading() as reader:
        keys = {*map(reader.rules.merges.head, [*view.opened, *view.pinned])}
        if lost := len(keys) - len(reader.entities(keys)):
            notify(f"The case no longer has {count(lost, 'entity')} of this view.")
        for source in view.sources:
            try:
                with_known_sources(Scope(sources=(source,)), reader)
            except NotFound:
                notify(f"This view is limited to “{source}”, which the case no longer has.")
    return Explorer(case, view.filters).explore(view.opened, view.groups, view.pinned)


def placed(diagram: Diagram, places: Places) -> Diagram:
    """Return the drawing with its nodes in these places."""
    nodes = {
        id: node._replace(place=places.get(short_id(id), node.place))
        for id, node in diagram.nodes.items()
    }
    return with_fields(diagram, nodes=nodes)


def short_id(id: str) -> str:
    """Return what stands for a node's id, so that hundreds of places fit in an address."""
    return digest(id)[:10]


def _row(path: Path) -> SavedView:
    saved = datetime.fromtimestamp(path.stat().st_mtime).astimezone().isoformat(timespec="seconds")
    return SavedView(name=path.stem, saved=saved, address=f"graph?{urlencode({'view': path.stem})}")


def _files(case: Case) -> list[Path]:
    return [*(case.folder / VIEWS).glob("*.json")]


def _file(case: Case, name: str) -> Path | None:
    """Return the file of this name, ignoring capitals, which some disks cannot tell apart."""
    alike = [path for path in _files(case) if fold(path.stem) == fold(name)]
    return min(alike, key=lambda path: path.stem != name, default=None)


def _existing(case: Case, name: str) -> Path:
    if not (path := _file(case, name)):
        others = first_of([f"“{row['name']}”" for row in saved_views(case)], MOST_NAMED)
        raise NotFound(f"No view is called “{name}”. The case has {others or 'no saved views'}.")
    return path

"""Read-only Cypher, the ready and saved queries, and the case's schema."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any, TypedDict

from findspot.case.case import Case
from findspot.case.files import QUERIES, QUERY_NAME, text_of
from findspot.case.parameters import explain_no_rows, parameters_in, with_keys, with_numbers
from findspot.case.scopes import select
from findspot.cypher import console, guard
from findspot.cypher.address import Address
from findspot.cypher.bounds import Runaway
from findspot.cypher.values import readable
from findspot.errors import FindspotError
from findspot.record.fact import derive_facts
from findspot.record.keys import fold
from findspot.record.scope import Scope
from findspot.util.files import replace_text
from findspot.util.notices import cut, notify


class KeptQuery(TypedDict):
    name: str
    title: str
    parameters: list[str]
    cypher: str
    saved: bool
    """By the user. The others come with Findspot."""


class NameTaken(FindspotError):
    """Another query has that name."""


def queries(case: Case) -> list[KeptQuery]:
    """Those saved in the case, and then the ready ones."""
    own = {path.stem: text_of(path) for path in _saved(case)}
    return [
        KeptQuery(
            name=name,
            title=cypher[2:].partition("\n")[0].strip() if cypher.startswith("//") else name,
            parameters=parameters_in(cypher),
            cypher=cypher,
            saved=name in own,
        )
        for name, cypher in (own | ready_queries() | own).items()
    ]


def ready_queries() -> dict[str, str]:
    library = sorted(files("findspot.cypher").joinpath("library").iterdir(), key=lambda f: f.name)
    return {file.name.removesuffix(".cypher"): file.read_text("utf-8") for file in library}


def kept_as(case: Case, name: str) -> KeptQuery | None:
    """Capitals do not tell names apart, as on some disks they cannot."""
    alike = [kept for kept in queries(case) if fold(kept["name"]) == fold(name)]
    return min(alike, key=lambda kept: kept["name"] != name, default=None)


def cypher_of(case: Case, text: str) -> str:
    """The kept query of this name, or else the text itself."""
    if kept := kept_as(case, text):
        return kept["cypher"]
    if len(text.split()) == 1 and QUERY_NAME.fullmatch(text):
        raise FindspotError(f"No query is called “{text}”. `findspot.queries` lists them.")
    return text


def save_query(case: Case, name: str, cypher: str, *, replace: bool = False) -> None:
    """Keep a query in the case. Only `replace` lets it take the name of another."""
    if not QUERY_NAME.fullmatch(name := unicodedata.normalize("NFC", name.strip())):
        raise FindspotError(
            "A query's name is up to 60 letters, digits and marks. It starts with a letter or "
            'a digit, and has none of / \\ : * ? " < > |.'
        )
    guard.check_text(cypher)
    with case.writing():
        other = kept_as(case, name)
        if other and not replace and not (other["saved"] and other["cypher"] == cypher):
            kind = "saved" if other["saved"] else "ready"
            raise NameTaken(
                f"There is a {kind} query called “{other['name']}”. "
                "Choose another name, or replace it."
            )
        (case.folder / QUERIES).mkdir(exist_ok=True)
        replace_text(_file(case, other["name"] if other else name), cypher)


def delete_query(case: Case, name: str) -> None:
    """Delete a saved query. A ready one that it replaced comes back."""
    with case.writing():
        if not ((kept := kept_as(case, name)) and kept["saved"]):
            raise FindspotError(f"No saved query is called “{name}”.")
        _file(case, kept["name"]).unlink()


def _saved(case: Case) -> list[Path]:
    return sorted((case.folder / QUERIES).glob("*.cypher"))


def _file(case: Case, name: str) -> Path:
    return case.folder / QUERIES / f"{name}.cypher"


ROW_LIMIT = 10_000
TIME_LIMIT = 30.0
GUESSES = {"PREDICTED": "a model's guesses", "UNREVIEWED": "a machine's readings of a text"}


class Schema(TypedDict):
    labels: dict[str, int]
    types: dict[str, int]


def query(
    case: Case,
    cypher: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    scope: Scope | None = None,
    limit: int = ROW_LIMIT,
    seconds: float = TIME_LIMIT,
) -> list[dict[str, Any]]:
    """Run read-only Cypher, or a kept query by its name. `$facts` holds the ids in the scope."""
    return answer_to(case, cypher, parameters, scope, limit, seconds).rows


def answer_to(
    case: Case,
    cypher: str,
    parameters: Mapping[str, Any] | None = None,
    scope: Scope | None = None,
    limit: int = ROW_LIMIT,
    seconds: float = TIME_LIMIT,
) -> console.Answer:
    cypher = cypher_of(case, cypher)
    given = with_numbers(cypher, parameters or {})
    uses_facts = "$facts" in cypher and "facts" not in given
    if scope and scope != Scope() and not uses_facts:
        if cypher in ready_queries().values():
            raise FindspotError(
                "A ready query reads the whole case, and takes no limits. `findspot.show` and "
                "`findspot.paths` take them, and the query in-period lists some years' claims."
            )
        raise FindspotError(
            "To limit a query by period, source or stance, "
            "say which edges it applies to: MATCH (a)-[r]->(b) WHERE r.id IN $facts …"
        )
    if missing := [f"${name}" for name in parameters_in(cypher) if name not in given]:
        raise FindspotError(f"The query needs a value for {' and '.join(missing)}.")
    with case.reading() as reader:
        values = with_keys(reader, cypher, given)
        if uses_facts:
            inside, _ = select(case.record(reader).claims, scope)
            facts = derive_facts((cited.claim for cited in inside), reader.rules.vocabulary)
            values["facts"] = [fact.id for fact in facts]
        try:
            answer = console.ask(reader.database, cypher, values, limit + 1, seconds)
        except Runaway as error:
            if Address.from_environment():
                raise Runaway(f"{error} Your server is still working on it.") from error
            # Nothing else ends it. No one is writing, and the next command starts the server.
            case.server.stop(patience=0)
            raise
        if not answer.rows:
            explain_no_rows(reader, cypher, given)
    _warn(answer)
    return replace(answer, rows=cut(answer.rows, limit, "rows", option="limit", whole=False))


def as_table(rows: list[dict[str, Any]]) -> list[dict[str, object]]:
    """Rows to read: a node is its name, and an edge is its statement."""
    return [{column: cell(readable(value)) for column, value in row.items()} for row in rows]


def schema(case: Case) -> Schema:
    with case.reading() as reader:
        labels, types = (
            dict(reader.database.read(name)[0]["counts"]) for name in ("labels", "types")
        )
    return Schema(labels=labels, types=types)


def _warn(answer: console.Answer) -> None:
    if answer.guesses:
        kinds = ", and ".join(f"{kind} edges, which are {GUESSES[kind]}" for kind in answer.guesses)
        notify(
            f"This query can match {kinds}. They are no facts: "
            "[:!PREDICTED&!UNREVIEWED] in a pattern leaves them out."
        )
    # What the ready queries name is spelt rightly, though a case may have none of it.
    ours = re.findall(r"\w+", " ".join(ready_queries().values())) if answer.unknown else ()
    for name, kind in answer.unknown.items():
        if name not in ours:
            notify(f"This case has no {kind} called “{name}”. Check its spelling and capitals.")


def cell(value: object) -> object:
    """A query's value as a table shows it."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value

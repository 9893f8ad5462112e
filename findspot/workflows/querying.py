"""Read-only Cypher, the case's schema, and queries that are kept by name."""

import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, TypedDict

from findspot.cypher import console
from findspot.drafts import replace_text
from findspot.errors import FindspotError
from findspot.notices import notify
from findspot.record.fact import derive_facts
from findspot.record.scope import Scope
from findspot.workflows.case import Case
from findspot.workflows.casebook import casebook
from findspot.workflows.folders import QUERIES
from findspot.workflows.scopes import select
from findspot.workflows.settings import QUERY_NAME, text_of

ROW_LIMIT = 10_000
TIME_LIMIT = 30.0
NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`""", re.DOTALL
)


class KeptQuery(TypedDict):
    name: str
    title: str
    parameters: list[str]
    cypher: str
    saved: bool
    """By the user. The others come with Findspot."""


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
    if QUERY_NAME.fullmatch(cypher):
        cypher = next((kept["cypher"] for kept in queries(case) if kept["name"] == cypher), cypher)
    parameters = dict(parameters or {})
    uses_facts = "$facts" in cypher and "facts" not in parameters
    if scope and scope != Scope() and not uses_facts:
        raise FindspotError(
            "To limit a query by period, source or stance, "
            "say which edges it applies to: MATCH (a)-[r]->(b) WHERE r.id IN $facts …"
        )
    with case.reading() as reader:
        if uses_facts:
            inside, _ = select(casebook(case, reader).claims, scope)
            facts = derive_facts((cited.claim for cited in inside), reader.rules.vocabulary)
            parameters["facts"] = [fact.id for fact in facts]
        answer = console.ask(reader.database, cypher, parameters, limit, seconds)
    if answer.truncated:
        notify(f"The query has more rows than the limit: these are only the first {limit:,}.")
    return answer


def queries(case: Case) -> list[KeptQuery]:
    """Those saved in the case, and then the ready ones."""
    own = {path.stem: text_of(path) for path in sorted((case.folder / QUERIES).glob("*.cypher"))}
    library = sorted(files("findspot.cypher").joinpath("library").iterdir(), key=lambda f: f.name)
    ready = {file.name.removesuffix(".cypher"): file.read_text("utf-8") for file in library}
    return [
        KeptQuery(
            name=name,
            title=cypher[2:].partition("\n")[0].strip() if cypher.startswith("//") else name,
            parameters=parameters_in(cypher),
            cypher=cypher,
            saved=name in own,
        )
        for name, cypher in (own | ready | own).items()
    ]


def save_query(case: Case, name: str, cypher: str) -> None:
    """Keep a query in the case's `queries` folder, in place of any of that name."""
    if not QUERY_NAME.fullmatch(name := name.strip()):
        raise FindspotError("A query's name is up to 60 letters, digits, spaces and hyphens.")
    with case.writing():
        (case.folder / QUERIES).mkdir(exist_ok=True)
        replace_text(case.folder / QUERIES / f"{name}.cypher", cypher)


def parameters_in(cypher: str) -> list[str]:
    found = re.findall(r"\$([^\W\d]\w*)", NOT_CODE.sub("", cypher))
    return [name for name in dict.fromkeys(found) if name != "facts"]


def schema(case: Case) -> Schema:
    with case.reading() as reader:
        labels, types = (
            dict(reader.database.read(name)[0]["counts"]) for name in ("labels", "types")
        )
    return Schema(labels=labels, types=types)

"""Queries that are kept by name: the ready ones, and those saved in a case."""

import unicodedata
from importlib.resources import files
from pathlib import Path
from typing import TypedDict

from findspot.cypher import guard
from findspot.drafts import replace_text
from findspot.errors import FindspotError
from findspot.record.keys import fold
from findspot.workflows.case import Case
from findspot.workflows.folders import QUERIES
from findspot.workflows.parameters import parameters_in
from findspot.workflows.settings import QUERY_NAME, text_of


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
        raise FindspotError(f"No query is called “{text}”. `findspot queries` lists them.")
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

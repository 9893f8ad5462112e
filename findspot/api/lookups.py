"""What a page keeps of its work with authorities: the files, and the candidates that it found.

Both are in the case's cache, so a reload or a second tab shows them and sends nothing.
"""

import json
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

from findspot.api.authorities import (
    AUTHORITIES,
    Reconciled,
    address_of,
    open_authority,
    reconcile,
    source_hash,
)
from findspot.case.case import Case
from findspot.case.files import CACHE
from findspot.errors import BadFile
from findspot.record.decision import LINKED
from findspot.record.keys import digest
from findspot.util.files import replace_text
from findspot.util.remote import check_allowed, is_local


class Recipient(NamedTuple):
    """The service that would be sent names."""

    host: str
    is_local: bool
    is_encrypted: bool


def recipient_of(service: str) -> Recipient:
    """Return where a look-up in `wikidata`, or at an address, would go. Nothing is sent."""
    check_allowed(url := address_of(service) or service, online=True, revealed="names")
    parts = urlsplit(url)
    return Recipient(str(parts.hostname), is_local(url), parts.scheme == "https")


def authority_files(case: Case) -> dict[str, Path]:
    """Return the files that were kept, by name."""
    return {path.name: path for path in sorted((_folder(case) / "files").glob("*"))}


def keep_authority(case: Case, name: str, data: bytes) -> Path:
    """Keep a file, in place of any of its name, if it can be read as an authority."""
    kept = _folder(case) / "files" / (PureWindowsPath(name).name.strip(". ") or "authority")
    kept.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=_folder(case)) as folder:
        (draft := Path(folder, kept.name)).write_bytes(data)
        try:
            open_authority(case, draft, online=False, contact=None, kept_as=kept)
        except BadFile as error:
            raise BadFile(str(error).replace(str(draft), draft.name)) from error
        draft.replace(kept)
    _file(case, str(kept)).unlink(missing_ok=True)
    return kept


def look_up(
    case: Case,
    authority: str,
    key: str | None,
    *,
    link_above: float | None,
    online: bool,
    contact: str | None,
) -> list[Reconciled]:
    """Reconcile one entity or all, and keep the answers for `looked_up`."""
    names = [key] if key else []
    rows = reconcile(
        case, authority, names=names, link_above=link_above, online=online, contact=contact
    )
    source = source_hash(open_authority(case, authority, online, contact).title)
    answers = {row["key"]: row for row in (*_saved(case, authority)[1], *rows)}
    replace_text(_file(case, authority), json.dumps([source, [*answers.values()]]))
    return rows


def looked_up(case: Case, authority: str) -> list[Reconciled]:
    """Return the kept answers, the likeliest first, with each entity and status as it is now."""
    source, rows = _saved(case, authority)
    with case.reading() as reader:
        head, held = reader.rules.merges.head, reader.rules.standing(reader.decisions)
        linked = {head(d.about[0]) for d in held if (d.kind, d.source) == (LINKED, source)}
        entities = reader.entities({head(row["key"]) for row in rows})
    found = {}
    for row in sorted(rows, key=lambda own: [-x["probability"] for x in own["candidates"]] or [0]):
        if (entity := entities.get(head(row["key"]))) and entity.claims and entity.key not in found:
            unlinked = "proposed" if row["candidates"] else "not in the authority"
            status = "linked" if entity.key in linked else unlinked
            found[entity.key] = row | {"entity": entity.name, "key": entity.key, "status": status}
    return [*found.values()]


def _saved(case: Case, authority: str) -> tuple[str, list[Reconciled]]:
    file = _file(case, authority)
    source, rows = json.loads(file.read_text("utf-8")) if file.exists() else ("", [])
    return source, rows


def _file(case: Case, authority: str) -> Path:
    return _folder(case) / f"{digest(authority)}.json"


def _folder(case: Case) -> Path:
    return case.folder / CACHE / AUTHORITIES

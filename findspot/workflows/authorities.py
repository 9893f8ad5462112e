"""From what a user names to an authority: Wikidata, a service, or a file that is indexed once."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from findspot.errors import FindspotError
from findspot.identity.authorities import Authority, Entry
from findspot.identity.authorities.index import Index, dumped, is_dump, is_index
from findspot.identity.authorities.service import Service
from findspot.identity.authorities.tables import entry_from
from findspot.identity.authorities.wikidata import API, Wikidata
from findspot.loaders.records import read_records
from findspot.notices import notify
from findspot.progress import step
from findspot.record.keys import digest
from findspot.remote import check_allowed
from findspot.workflows.case import Case
from findspot.workflows.folders import CACHE, File


def open_authority(case: Case, named: File, online: bool, contact: str | None) -> Authority:
    cache, name = case.folder / CACHE / "authorities", str(named)
    if name.lower() == "wikidata" or "://" in name:
        url = name if "://" in name else API
        check_allowed(url, online, "the names that you are looking into")
        kind = Wikidata if url.endswith("/w/api.php") else Service
        return kind(url, cache / "replies.sqlite", contact)
    if not (path := Path(name)).is_file():
        raise FindspotError(f"“{name}” is not wikidata, a service's address or a file.")
    if is_index(path):
        return Index(path)
    state = path.stat()
    index = cache / f"{digest(str(path.resolve()), str((state.st_size, state.st_mtime_ns)))}.sqlite"
    if not index.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with step(f"Indexing {path.name}"):
            if is_dump(path):
                Index.build(index, Wikidata.title, dumped(path))
                notify(f"The dump's index is {index}. Other cases can name it as their authority.")
            else:
                Index.build(index, path.stem, _rows(path))
    return Index(index)


def _rows(path: Path) -> Iterator[Entry]:
    for id, name, fields, has_id in read_records(path):
        # A row's number would pass to another entry when the table is sorted.
        own = id if has_id else digest(name, *sorted(fields.values()))
        uri = id if "://" in id else f"urn:findspot:authority:{quote(path.stem)}:{quote(own)}"
        yield entry_from(id, uri, name, fields)

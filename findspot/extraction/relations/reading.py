"""A document read by a language model, passage by passage."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from findspot.errors import FindspotError
from findspot.extraction.known import KnownEntities
from findspot.extraction.relations.chat import INVALID, Chat
from findspot.extraction.relations.checks import Unsupported, checked
from findspot.extraction.relations.prompt import request, statements_in
from findspot.extraction.sentences import passages
from findspot.record.claim import BY_MODEL, Claim
from findspot.record.documents import Document
from findspot.record.source import Rejected
from findspot.util.memo import opened_memo
from findspot.util.notices import notify
from findspot.util.progress import track
from findspot.util.remote import BadStatus, BrokenReply, Remote, Unavailable
from findspot.util.words import count

PASSAGE_LENGTH = 900
FAILURES_IN_A_ROW = 5
FAILED = b""
"""What the cache holds for a passage whose last reply failed."""


class Unfinished(FindspotError):
    """The server kept failing, so the reading stopped. What it gave until then is sound."""


class DocumentPart(NamedTuple):
    """The part of a document that goes into one request."""

    document: Document
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]

    def rejected(self, reason: str) -> Rejected:
        return Rejected(self.document.locator_of(self.start, self.end), reason)


@dataclass(frozen=True)
class LanguageModel:
    """A model behind an OpenAI-compatible server, with the predicates that it may use."""

    name: str
    endpoint: str
    remote: Remote
    predicates: Mapping[str, str]

    def statements(self, passage: str) -> list[dict[str, Any]]:
        """Return what the model finds in the passage. It is asked until it has answered once."""
        with opened_memo(self.remote.cache) as memo:
            if kept := memo.get(key := self._key(passage)):
                return list(json.loads(kept))
            try:
                found = self._chat.ask(request(self.name, passage, self.predicates), statements_in)
            except FindspotError:
                memo.put(key, FAILED)
                raise
            memo.put(key, json.dumps(found).encode())
        return found

    def failed_among(self, passages: Sequence[str]) -> set[str]:
        """Return the passages on which an earlier run failed."""
        with opened_memo(self.remote.cache) as memo:
            return {passage for passage in passages if memo.get(self._key(passage)) == FAILED}

    def _key(self, passage: str) -> object:
        return self._chat.url, request(self.name, passage, self.predicates)

    @cached_property
    def _chat(self) -> Chat:
        base = self.endpoint.rstrip("/").removesuffix("/chat/completions")
        return Chat(f"{base}/chat/completions", self.remote)


def relations(
    documents: Sequence[Document], model: LanguageModel, known: KnownEntities
) -> Iterator[tuple[Document, Claim | Rejected]]:
    """Yield each claim that the model reads in the documents, or why it was dropped.

    A passage whose reply fails is listed, and asked about again next time.

    Raises:
        Unfinished: The server is out of order, or its replies keep failing.
    """
    parts = [
        DocumentPart(each, *span)
        for each in documents
        for span in passages(each.text, PASSAGE_LENGTH)
    ]
    for part, reply in _replies(parts, model):
        document, start = part.document, part.start
        if isinstance(reply, FindspotError):
            yield document, part.rejected(f"Not read. {reply}")
            continue
        for said in reply:
            try:
                claim, (first, last) = checked(said, part.text, model.predicates)
            except Unsupported as cause:
                ends = (str(said.get(role))[:60] for role in ("subject", "predicate", "object"))
                yield document, part.rejected(f"“{' '.join(ends)}”: {cause}")
                continue
            claim = claim._replace(
                subject=known.mention(claim.subject.name),
                object=claim.object and known.mention(claim.object.name),
                event=document.event_at(start + first),
                method=BY_MODEL + model.name,
                needs_review=True,
            )
            yield document, document.cite(claim, start + first, start + last)


def _replies(
    parts: Sequence[DocumentPart], model: LanguageModel
) -> Iterator[tuple[DocumentPart, list[dict[str, Any]] | FindspotError]]:
    """Yield each part's statements or its failure, until the failures are plainly the server's."""
    failed_before = model.failed_among([part.text for part in parts])
    # Earlier failures go last, so that no run of refused passages can bar the way for good.
    ordered = sorted(parts, key=lambda part: part.text in failed_before)
    read, in_a_row, failure = 0, 0, None
    for part in track(ordered, f"Reading with {model.name}"):
        try:
            statements = model.statements(part.text)
        except (BadStatus, BrokenReply, Unavailable) as error:
            failure = error
            if not (read and part.text in failed_before):
                in_a_row += 1
            if in_a_row == FAILURES_IN_A_ROW or not _may_be_the_passage(error, bool(read)):
                raise _unfinished(model, read, len(parts), error) from error
            yield part, error
        else:
            read, in_a_row = read + 1, 0
            yield part, statements
    if failure and not read:
        raise _unfinished(model, read, len(parts), failure) from failure
    if failure:
        notify(
            f"“{model.name}” could not read {len(parts) - read:,} of "
            f"{count(len(parts), 'passage')}. {failure} The next run asks again."
        )


def _may_be_the_passage(error: FindspotError, has_answered: bool) -> bool:
    """Return whether another passage could fare better."""
    if isinstance(error, BadStatus):
        # From a server that has read nothing, 403 and 500 mean a wrong key or too little memory.
        return error.status in INVALID or (has_answered and error.status in (403, 500))
    return isinstance(error, BrokenReply)


def _unfinished(model: LanguageModel, read: int, total: int, cause: FindspotError) -> Unfinished:
    done = f"“{model.name}” read {read:,} of {count(total, 'passage')}, and was stopped."
    kept = " What it read is kept, and the next run goes on from there." if read else ""
    return Unfinished(f"{done} {cause}{kept}")

"""A document read by a language model, passage by passage."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from findspot.extraction.known import KnownEntities
from findspot.extraction.relations.checks import Unsupported, checked
from findspot.extraction.relations.prompt import request
from findspot.extraction.sentences import passages
from findspot.record.claim import BY_MODEL, Claim
from findspot.record.documents import Document
from findspot.record.source import Rejected
from findspot.util.progress import track
from findspot.util.remote import BrokenReply, Remote

PASSAGE_LENGTH = 900


@dataclass(frozen=True)
class LanguageModel:
    """A model behind an OpenAI-compatible server, with the predicates that it may use."""

    name: str
    endpoint: str
    remote: Remote
    predicates: Mapping[str, str]

    def statements(self, passage: str) -> list[Any]:
        url = self.endpoint.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        return self.remote.ask(url, _statements, json=request(self.name, passage, self.predicates))


def relations(
    documents: Sequence[Document], model: LanguageModel, known: KnownEntities
) -> Iterator[tuple[Document, Claim | Rejected]]:
    """Yield each claim that the model reads in the documents, or why it was dropped.

    A passage whose reply is broken is listed, and asked about again next time.
    """
    parts = [(each, *span) for each in documents for span in passages(each.text, PASSAGE_LENGTH)]
    for document, start, end in track(parts, f"Reading with {model.name}"):
        passage, place = document.text[start:end], document.locator_of(start, end)
        try:
            statements = model.statements(passage)
        except BrokenReply:
            yield document, Rejected(place, "The model's reply was broken or cut short.")
            continue
        for said in statements:
            try:
                claim, (first, last) = checked(said, passage, model.predicates)
            except Unsupported as cause:
                ends = (str(said.get(part))[:60] for part in ("subject", "predicate", "object"))
                yield document, Rejected(place, f"“{' '.join(ends)}”: {cause}")
                continue
            claim = claim._replace(
                subject=known.mention(claim.subject.name),
                object=claim.object and known.mention(claim.object.name),
                event=document.event_at(start + first),
                method=BY_MODEL + model.name,
                needs_review=True,
            )
            yield document, document.cite(claim, start + first, start + last)


def _statements(reply: Any) -> list[Any]:
    content = reply["choices"][0]["message"]["content"]
    return [dict(said) for said in json.loads(content)["claims"]]

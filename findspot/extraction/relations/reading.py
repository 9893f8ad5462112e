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
from findspot.record.keys import Mention
from findspot.record.source import Rejected
from findspot.util.progress import track
from findspot.util.remote import BrokenReply, Remote

PASSAGE_LENGTH = 900


@dataclass(frozen=True)
class LanguageModel:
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
    """A passage whose reply is broken is listed, and asked about again next time."""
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
                found = checked(said, passage, model.predicates)
            except Unsupported as cause:
                ends = " ".join(
                    str(said.get(part))[:60] for part in ("subject", "predicate", "object")
                )
                yield document, Rejected(place, f"“{ends}”: {cause}")
                continue
            subject, target = (
                Mention((known.exactly(name) or Mention.named(name)).key, name)
                for name in (found.subject, found.object)
            )
            claim = Claim(subject, found.predicate, target, None, *found[3:7])._replace(
                quote=passage[slice(*found.span)],
                event=document.event_at(start + found.span[0]),
                method=BY_MODEL + model.name,
                needs_review=True,
            )
            yield document, document.cite(claim, *(start + at for at in found.span))


def _statements(reply: Any) -> list[Any]:
    content = reply["choices"][0]["message"]["content"]
    return [dict(said) for said in json.loads(content)["claims"]]

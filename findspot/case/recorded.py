"""Claims recorded or confirmed from a text follow their words into its corrected version."""

import re
from collections.abc import Iterable, Sequence

from findspot.case.changes import Change
from findspot.case.replacing import Successors
from findspot.case.search.quoting import span_of
from findspot.extraction.moving import ClaimMover
from findspot.record.claim import Claim, Excerpt
from findspot.record.decision import CONFIRMED, RECORDED
from findspot.record.documents import Document
from findspot.record.source import Cited, Source
from findspot.record.texts import Text, texts_in
from findspot.util.notices import notify
from findspot.util.words import count, first_of

RECORDED_BY, EARLIER_VERSION = ", recorded by ", "an earlier version"
SIGNED = re.compile(r"(?s).*(?=, (?:recorded|confirmed) by )")


def follow_corrected_texts(change: Change, successors: Successors) -> None:
    """Move each recorded claim to where its sentences now stand, and name those that cannot go.

    One of those keeps its quotation, but its excerpt is empty, so that nothing offers to open it.
    """
    titles = {old.title for old in successors if old.paths}
    quoting = (d for d in change.batch.in_force if d.kind in (RECORDED, CONFIRMED))
    decisions = [d for d in quoting if d.note in titles]
    if not (decisions := [d for d in decisions if d.source in change.sources]):
        return
    cited = {decision.note for decision in decisions}
    files = [old for old in successors if old.paths and old.title in cited]
    earlier = {text.id: text for text in _texts_of(change, files)}
    later = _texts_of(change, {*change.added, *filter(None, map(successors.get, files))})
    later += texts_in(change.stated({text.own.key for text in earlier.values()}))
    by_id = {text.id: text for text in reversed(later)}
    fresh = [text for text in by_id.values() if text.id not in earlier]
    mover, moved, lost, retitled = ClaimMover(), 0, [], {}
    for decision in decisions:
        source = change.sources[decision.source or ""]
        [claim] = change.claims(source)
        if not claim.excerpt:
            continue
        id, start, end = claim.excerpt
        old = earlier.get(id)
        heir = successors[old.source if old else next(f for f in files if f.title == source.title)]
        if start == end:
            now = _restored(claim, by_id.get(id)) or _citing(claim, heir)
        elif not old:
            continue
        elif id in by_id:
            same = [text for text in later if text.id == id]
            now = _placed(claim, min(same, key=lambda text: text.source != heir), start, end)
        elif found := _moved(mover, claim, old, _likeliest_first(old, fresh, heir)):
            now, moved = found, moved + 1
        else:
            now = _located(_citing(claim, heir), EARLIER_VERSION, Excerpt(id, start, start))
            lost.append(f"{claim.sentence} (decision {decision.sequence})")
        if now != claim:
            retitled[decision] = decision._replace(note=now.citation)
            change.rewrite(source._replace(title=now.citation or source.title), [now])
    change.batch.earlier = [retitled.get(each, each) for each in change.batch.earlier]
    if moved:
        notify(f"{count(moved, 'recorded claim')} followed the quoted words into the new text.")
    if lost:
        notify(
            f"The sentences behind {count(len(lost), 'recorded claim')} have changed: "
            f"{first_of(lost, 5, '; ')}. Each still counts, with its old words, but opens no text. "
            "`findspot.undo` takes one back."
        )


def _texts_of(change: Change, sources: Iterable[Source]) -> list[Text]:
    change.fetch(sources := sorted(sources, key=lambda source: (source.title, source.id)))
    return texts_in([Cited(claim, own) for own in sources for claim in change.claims(own)])


def _likeliest_first(old: Text, fresh: Sequence[Text], heir: Source | None) -> list[Text]:
    """A document may be renamed or split. The same sentence about another object is no heir."""
    alike = (
        x for x in fresh if x.kind == old.kind and (old.document or x.own.name == old.own.name)
    )
    return sorted(
        alike,
        key=lambda x: (x.source != heir, x.own.name != old.own.name, x.locator != old.locator),
    )


def _moved(mover: ClaimMover, claim: Claim, old: Text, later: Iterable[Text]) -> Claim | None:
    before = Document(old.own, old.words, old.source)
    for text in later:
        found = mover.move(claim, before, [Document(text.own, text.words, text.source)])
        if found and found.claim.excerpt:
            return _placed(claim, text, *found.claim.excerpt[1:])
    return None


def _restored(claim: Claim, text: Text | None) -> Claim | None:
    """Return the claim at its first place, if the version that it was read in is back."""
    assert claim.excerpt
    span = text and span_of(claim.quote or "", text.words, claim.excerpt.start, len(text.words))
    return _placed(claim, text, *span) if text and span else None


def _placed(claim: Claim, text: Text, start: int, end: int) -> Claim:
    excerpt = Excerpt(text.id, start, end)
    return _located(_citing(claim, text.source), text.locator_of(start, end), excerpt)


def _citing(claim: Claim, source: Source | None) -> Claim:
    return claim._replace(citation=source.title) if source else claim


def _located(claim: Claim, locator: str, excerpt: Excerpt) -> Claim:
    return claim._replace(locator=locator + SIGNED.sub("", claim.locator, 1), excerpt=excerpt)

"""Which of a colleague's sources are new to a case, and which it has in some version."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from findspot.case.changes import Change
from findspot.case.combining.outcome import Brought, Disagreement, disagreement
from findspot.record.claim import NAME, TYPE, Claim
from findspot.record.contents import Contents
from findspot.record.corrections import correction_name
from findspot.record.decision import AMENDED, LINKED, ON_CLAIMS, Decision, in_force
from findspot.record.documents import is_of_a_document
from findspot.record.keys import fold
from findspot.record.scope import works_in
from findspot.record.source import Reading, Source, source_stem

# Two files of other names that share fewer claims than this may well be two witnesses.
FEWEST_ALIKE = 10


class TheirSources:
    """Adds a backup's sources to a change, each unless the case has it."""

    def __init__(self, change: Change, theirs: Contents, brought: Brought) -> None:
        self.change, self.theirs, self.brought = change, theirs, brought
        self.conflicts: list[Disagreement] = []
        self.shared: list[Source] = []
        """The case's own sources that the backup also has."""
        self._by_hash = {source.sha256: source for source in theirs.claims}
        self._titles: dict[str, str] = {}

    def take(self) -> None:
        """Take their files, and what was extracted from those that both cases now have."""
        change, history = self.change, self.theirs.history
        backing = {decision.source for decision in history}
        change.fetch(change.before)
        files = (s for s in self.theirs.claims if not s.origin and s.sha256 not in backing)
        parents = {file.id: held for file in files if (held := self._file(file))}
        corrections = {correction_name(each) for each in history if each.correction}
        for source in self.theirs.claims:
            origin = source.origin
            if origin and origin.id in parents and origin.extraction not in corrections:
                self._extraction(source, parents[origin.id], origin.extraction)

    def with_source(self, decision: Decision) -> Decision:
        """Take the claims that rest on one of their decisions. Returns it, under any new title."""
        if not decision.source:
            return decision
        source = self._by_hash[decision.source]
        claims, title = self.theirs.claims[source], self._titles.get(source.title, source.title)
        if decision.kind == LINKED:
            held = self.change.sources.get(source.sha256)
            claims = [c for c in claims if (c.subject.key, c.locator) == decision.about]
            claims = [*dict.fromkeys([*(self.change.claims(held) if held else ()), *claims])]
        elif title != source.title:
            claims = [claim._replace(citation=title) for claim in claims]
            decision = decision._replace(note=title)
        self.change.put([Reading(title, source.sha256, None, claims)])
        return decision

    def _file(self, file: Source) -> Source | None:
        """Return the source that says in this case what theirs does, which may be new."""
        claims = self.theirs.claims[file]
        ours = self.change.sources.get(file.sha256) or self._version_of(file, claims)
        if not ours:
            return self._add(file, self._unless_taken_back(claims) if file.is_export else claims)
        is_copy = ours.is_export and ours.sha256 == file.sha256
        if is_copy or _said(claims) == _said(self.change.claims(ours)):
            self.shared.append(ours)
            return ours
        if ours.sha256 == file.sha256:
            told = "the same file, read with another mapping or with other rows left out"
        elif file.sha256 in ours.supersedes:
            told = "the version that you have since corrected"
        elif ours.sha256 in file.supersedes:
            told = f"{file.title}, which corrects it. To have that, load their file over yours"
        else:
            told = f"{file.title}, which is another version of it"
        self.conflicts.append(disagreement(ours.title, "your version", told))
        return None

    def _add(self, file: Source, claims: Sequence[Claim]) -> Source | None:
        backup, title = Path(self.brought.file), file.title
        if any(fold(own.title) == fold(title) for own in self.change.before if own.paths):
            title = self._titles[file.title] = f"{backup.stem}/{title}"
        # Their own paths mean nothing here, and one of them might be that of another file.
        place = str(backup / file.title) if file.paths else None
        reading = Reading(title, file.sha256, place, [*claims], options=file.options)
        self.change.put([reading])
        if new := self.change.sources.get(file.sha256):
            kept = {name: getattr(file, name) for name in ("is_export", "withdrawn", "supersedes")}
            new = self.change.sources[file.sha256] = new._replace(**kept)
            self.brought.sources[new.sha256] = new.id
        return new

    def _extraction(self, source: Source, parent: Source, how: str) -> None:
        claims = self.theirs.claims[source]
        reading = Reading.extracted(parent, how, claims)
        if ours := self.change.sources.get(reading.sha256):
            self.shared.append(ours)
            # Two readings of one text differ a little, and a review must find its claim.
            held = self.change.claims(ours)
            wanted = self._reviewed - {claim.id_in("") for claim in held if claim.needs_review}
            if new := [c for c in claims if c.needs_review and c.id_in("") in wanted]:
                self.change.rewrite(ours, [*held, *new])
                self.brought.claims[ours.sha256] = [claim.id_in("") for claim in new]
            return
        if source.is_from_statements and any(d.kind == AMENDED for d in self.theirs.history):
            from findspot.extraction.provenance.claims import extracted, parsed

            # Their corrections are applied again, as far as they are taken.
            reading.claims = extracted(parsed(self.change.claims(parent)))
        self.change.put([reading])
        self.brought.sources[reading.sha256] = reading.source().id

    def _version_of(self, file: Source, claims: Sequence[Claim]) -> Source | None:
        """Return the case's file that replaced this one or was replaced, or says half the same."""
        for ours in self._files:
            if file.sha256 in ours.supersedes or ours.sha256 in file.supersedes:
                return ours
        said = _said(claims)
        sharing = Counter(ours for words in said for ours in self._files_saying.get(words, ()))
        for ours, alike in () if file.is_export else sharing.most_common():
            sizes = len(said), len(self._files[ours])
            is_namesake = source_stem(ours.title) == source_stem(file.title)
            if 2 * alike >= (min(sizes) if is_namesake else max(*sizes, 2 * FEWEST_ALIKE)):
                return ours
        return None

    def _unless_taken_back(self, claims: Iterable[Claim]) -> list[Claim]:
        """Leave out what an export of this case has that was since corrected or withdrawn."""
        change = self.change
        gone = {each.source for each in change.batch.earlier} - change.sources.keys() - {None}
        gone |= {sha256 for source in change.before for sha256 in source.supersedes}
        works = {fold(work) for source in change.before for work in source.withdrawn}
        kept = (claim for claim in claims if claim.first_source not in gone)
        return [claim for claim in kept if works.isdisjoint(works_in(claim.citation or ""))]

    @cached_property
    def _reviewed(self) -> set[str]:
        given = in_force(self.theirs.history)
        return {id for each in given if each.kind in ON_CLAIMS for id in each.about}

    @cached_property
    def _files(self) -> dict[Source, Counter[object]]:
        return {s: _said(self.change.claims(s)) for s in self.change.before if s.has_rows}

    @cached_property
    def _files_saying(self) -> dict[object, list[Source]]:
        found = defaultdict(list)
        for source, said in self._files.items():
            for words in said:
                found[words].append(source)
        return found


def _said(claims: Iterable[Claim]) -> Counter[object]:
    """Count what claims say, less what depends on their file's name or is alike in all files."""
    return Counter(
        claim.wording[is_of_a_document(claim) :]
        for claim in claims
        if not (claim.predicate in (NAME, TYPE) and is_of_a_document(claim))
    )

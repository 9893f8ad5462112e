"""What stands in a redacted output for each name, key, text and source of a case."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path

from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.redaction.cleaning import ADDRESS, SOMEONE, Cleaner, Part
from findspot.case.redaction.declarations import LONG, Declarations
from findspot.case.redaction.status import FILES, Named, Reason, everyone, reasons
from findspot.case.redaction.words import words_in
from findspot.case.watched import names_given
from findspot.extraction.provenance.places import PLACES
from findspot.record.claim import ALIAS, NAME, TYPE, Value
from findspot.record.documents import MENTIONED_IN, TEXT
from findspot.record.keys import Mention, fold, predicate_key
from findspot.record.kinds import PERSON
from findspot.record.mail import METHOD as MAIL
from findspot.record.pictures import PICTURE
from findspot.util.caching import cached_on_owner
from findspot.util.notices import notify
from findspot.util.progress import step
from findspot.util.results import Strings
from findspot.util.words import count

ENTITY, SOURCE, WORK = "Entity", "Source", "Work"
CONTEXT = (
    "A pseudonym does not stop identification from context: a role, a date, a price or a "
    "neighbour may show who is meant."
)
# The least part of a hidden name that is taken out of a shown one. The dead may share a surname
# with the living, and the user has read the names that they declared.
LEAST = {
    **dict.fromkeys((Reason.DEAD, Reason.TOO_OLD, Reason.LONG_AGO), Part.WHOLE),
    Reason.PLACEHOLDER: Part.WHOLE,
    Reason.DECLARED: Part.SURNAME,
}


class Dropped(StrEnum):
    """What is left out because it cannot be cleaned."""

    QUOTATION = "quotation"
    DETAIL = "detail of someone hidden"
    VALUE = "text value"
    ALIAS = "other spelling"
    TEXT = "text or mention in one"
    PICTURE = "picture"
    NOTE = "note"

    def counted(self, number: int) -> str:
        plurals = {self.DETAIL: "details of those hidden", self.TEXT: "texts or mentions in them"}
        is_irregular = self in plurals and number != 1
        return f"{number:,} {plurals[self]}" if is_irregular else count(number, self)


class Roster:
    """Each name of a case, with why it is hidden or shown, and what is written for it."""

    def __init__(self, record: RecordCache, declared: Declarations, authors: tuple[str, ...]):
        self.declared, self.head, self.cleaner = declared, record.rules.merges.head, Cleaner()
        self.named = {**everyone(record, authors)}
        borne = {fold(name) for own in self.named.values() for name in own.names}
        for key, name in declared.hide.items():
            if self.head(key) not in self.named and fold(name) not in borne:
                self.named[key] = Named(key, name, {name})
        self.reasons = reasons(self.named.values(), declared, record)
        self._codes = declared.codes(self.named)
        self.written: dict[str, str] = {}
        for key in (key for key, reason in self.reasons.items() if reason.hides):
            self._hide(self.named[key])
        shown = self.named.keys() - self.written.keys()
        for key in (key for key in shown if self.reasons[key] is Reason.DECLARED):
            self.cleaner.clear(self.named[key].name)
        titles = (self.named[key].name for key in shown if not self.named[key].name.islower())
        self.cleaner.ordinary = {x.key for own in titles for x in words_in(own) if x.text.islower()}
        for key in sorted(shown, key=lambda key: (-LEAST.get(self.reasons[key], 0), key)):
            self._show(self.named[key])
        for place in PLACES:
            self.cleaner.allow(place)
        self.titles = {source.title: self._title(source.title) for source in record.sources}
        for title, written in self.titles.items():
            if written != title and words_in(title)[1:]:
                self.cleaner.hide_whole(title, written)

    @cached_property
    def bearers(self) -> dict[str, list[Named]]:
        """Those who have each name, by its folded form."""
        found = defaultdict(list)
        for own in self.named.values():
            for name in {*map(fold, own.names)}:
                found[name].append(own)
        return dict(found)

    def pseudonym(self, key: str) -> str:
        code = self._codes.get(key) or self.declared.code(key)
        return f"{FILES.get(key.partition(':')[0], ENTITY)} {code}"

    def _hide(self, own: Named) -> None:
        self.written[own.key], reason = self.pseudonym(own.key), self.reasons[own.key]
        is_person = reason is Reason.NAMED or fold(PERSON) in map(fold, own.types)
        for name in sorted(own.names) if reason is not Reason.FILE else ():
            self.cleaner.hide(name, self.written[own.key], is_person=is_person)

    def _show(self, own: Named) -> None:
        least = LEAST.get(self.reasons[own.key], Part.WORD)
        # One word is as much a living namesake's as it is theirs.
        part = least if words_in(own.name)[1:] else min(least, Part.SURNAME)
        written = self.cleaner.replaced(own.name, part, is_prose=False)
        if written == own.name:
            self.cleaner.show(own.name)
        elif least is Part.WHOLE or _is_only_a_name(written):
            written, self.reasons[own.key] = self.pseudonym(own.key), Reason.NAMESAKE
        self.written[own.key] = written

    def _title(self, title: str) -> str:
        is_clean = self.cleaner.masked(title) == title
        return title if is_clean else f"{SOURCE} {self.declared.code(f'source {title}')}"


def _is_only_a_name(written: str) -> bool:
    label, _, code = written.partition(" ")
    return written in (SOMEONE, ADDRESS) or (label == ENTITY and code.isalnum())


@cached_on_owner()
def _roster(record: RecordCache, declared: str, authors: tuple[str, ...]) -> Roster:
    with step("Finding the names to hide"):
        return Roster(record, Declarations.model_validate_json(declared), authors)


class Redactor:
    """Redacts one output, and counts what it drops."""

    def __init__(self, case: Case, hide: Strings = ()) -> None:
        declared = Declarations.with_secret(case)
        declared.hide |= {Mention.named(name).key: name for name in names_given(hide, None)}
        with case.reading() as reader:
            authors = tuple(sorted({decision.by for decision in reader.history}))
            self.roster = _roster(case.record(reader), declared.model_dump_json(), authors)
        self.cleaner, self.declared = self.roster.cleaner, declared
        self.dropped: Counter[Dropped] = Counter()
        self.dropped_values: Counter[str] = Counter()
        self.met: set[str] = set()
        """The keys of all that the output names."""
        self.unchecked: dict[str, None] = {}
        """The words in the user's own text that may be names, and are no one's in the case."""
        self._kept = {*map(predicate_key, declared.keep_values)}
        self._cleaned, self.term = cache(self._clean), cache(self._term)

    def is_hidden(self, key: str) -> bool:
        reason = self.roster.reasons.get(self.roster.head(key))
        return reason is None or reason.hides

    def name(self, key: str) -> str:
        """Return what is written for the entity with this key."""
        self.met.add(key := self.roster.head(key))
        return self.roster.written.get(key) or self.roster.pseudonym(key)

    def mention(self, key: str) -> Mention:
        """Return an entity under a key that shows no more than its written name does."""
        own = Mention.named(self.name(key))
        if self.is_hidden(key) or own.key == key:
            return own
        return own._replace(key=f"redacted:{self.declared.code(self.roster.head(key), LONG)}")

    def id(self, id: str, length: int = 20) -> str:
        """Return what stands for an id or a hash, against which a name could be checked."""
        return self.declared.digest("id", id)[:length]

    def text(self, text: str | None) -> str | None:
        """Return a text with its hidden names replaced, or none if it may name anyone else."""
        return self._cleaned(text) if text else None

    def quote(self, quote: str | None, method: str = "") -> str | None:
        """Return a quotation that can be cleaned, and count one that cannot."""
        # Mail is private even where it names no one, and RDF quotes the URIs of its triple.
        cleaned = None if method in (MAIL, "rdf") else self.text(quote)
        self.dropped[Dropped.QUOTATION] += bool(quote and not cleaned)
        return cleaned

    def note(self, note: str | None) -> str | None:
        """Return a note that can be cleaned, and count one that cannot."""
        self.dropped[Dropped.NOTE] += bool(note and not self.text(note))
        return self.text(note)

    def sentence(self, words: str) -> str:
        """Return one of Findspot's own sentences, with the names and clauses that it quotes."""
        return "".join(map(self._quoted, re.split("(?<=“)([^“”]+)(?=”)", words)))

    def own_words(self, text: str) -> str:
        """Return the user's text. It cannot be dropped, so its unknown names are noted."""
        self.unchecked |= dict.fromkeys(x for x in self.cleaner.unknown(text) if not x.islower())
        return self.cleaner.replaced(text)

    def number(self, key: str, number: str | None) -> str | None:
        """Return the accession or stock number of an entity that is shown."""
        is_shown = number and not self.is_hidden(key)
        return self.cleaner.replaced(number) if number and is_shown else None

    def value(self, key: str, predicate: str, value: Value, *, is_of_event: bool) -> Value | None:
        """Return a value that describes an entity, or count it as dropped."""
        heading = predicate_key(predicate)
        if heading == TYPE:
            return self.term(str(value))
        lost = {NAME: Dropped.ALIAS, ALIAS: Dropped.ALIAS, PICTURE: Dropped.PICTURE}
        lost |= dict.fromkeys((TEXT, MENTIONED_IN), Dropped.TEXT)
        # The price of a sale says nothing of who someone is, but their year of birth does.
        is_amount = is_of_event and not isinstance(value, str)
        if heading in lost or (self.is_hidden(key) and not is_amount):
            self.dropped[lost.get(heading, Dropped.DETAIL)] += 1
            return None
        if not isinstance(value, str):
            return value
        cleaned = self.cleaner.replaced(value) if heading in self._kept else self.text(value)
        if cleaned and cleaned != ADDRESS:
            return cleaned
        self.dropped[Dropped.VALUE] += 1
        self.dropped_values[heading] += 1
        return None

    def source(self, title: str) -> str:
        return self.roster.titles.get(title) or self.work(title) or title

    def work(self, citation: str | None) -> str | None:
        """Return a cited work. One that cannot be cleaned still shows which claims share it."""
        if not citation or citation in self.roster.titles:
            return self.roster.titles.get(citation or "")
        return self.text(citation) or f"{WORK} {self.declared.code(f'work {fold(citation)}')}"

    def locator(self, locator: str) -> str:
        """Return a place in a source, less the names of any sheet or document in it."""
        return ", ".join(
            part if self.text(part) == part else self.declared.code(f"place {part}")
            for part in filter(None, locator.split(", "))
        )

    def speaker(self, name: str | None) -> str | None:
        if name and fold(name) in self.roster.bearers:
            return self._quoted(name)
        return name and (self.text(name) or self.roster.pseudonym(Mention.named(name).key))

    def certainty(self, words: str | None) -> str | None:
        """Return a word of doubt. The doubt stays, even if its words cannot."""
        return words and (self.text(words) or "uncertain")

    def date(self, words: str, earliest: str | None, latest: str | None) -> str:
        """Return a date as written or, if those words cannot be cleaned, its bounds."""
        both = "/".join(dict.fromkeys((earliest or "..", latest or "..")))
        return self.text(words) or (both if earliest or latest else "undated")

    def summary(self) -> str:
        """Return what was done to the output, in words."""
        hidden = sum(map(self.is_hidden, self.met))
        said = f"Redacted: pseudonyms stand for {hidden:,} of {count(len(self.met), 'name')}."
        return " ".join(filter(None, [said, dropped_in_words(self.dropped), CONTEXT]))

    def _quoted(self, words: str) -> str:
        written = {self.roster.written[x.key] for x in self.roster.bearers.get(fold(words), ())}
        return self.cleaner.masked(words) if len(written) != 1 else written.pop()

    def _clean(self, text: str) -> str | None:
        return None if self.cleaner.unknown(text) else self.cleaner.replaced(text)

    def _term(self, term: str) -> str:
        """Return a predicate or a type. A heading's capitals do not make "Price" a name."""
        is_heading = term.isupper() or term.istitle()
        lowered = term.lower() if is_heading else term[:1].lower() + term[1:]
        return term if self.cleaner.replaced(lowered) == lowered else self.cleaner.replaced(term)


def redactor_for(case: Case, path: Path, redact: bool, hide: Strings) -> Redactor | None:
    """Return a redactor for the file, if one is asked for."""
    if not (redact or hide):
        return None
    redactor = Redactor(case, hide)
    if redactor.cleaner.replaced(path.stem) != path.stem:
        notify(
            f"The file's own name, {path.name}, holds a hidden name. Rename it before you share."
        )
    return redactor


def dropped_in_words(dropped: Mapping[Dropped, int]) -> str:
    lost = [kind.counted(dropped[kind]) for kind in Dropped if dropped.get(kind)]
    return f"Left out, as they could not be cleaned: {', '.join(lost)}." if lost else ""

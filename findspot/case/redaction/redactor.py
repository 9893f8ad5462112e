"""What stands in a redacted output for each name, key, text and source of a case."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path

from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.redaction.cleaning import ADDRESS, SOMEONE, Cleaner, Part
from findspot.case.redaction.declarations import LONG, Declarations
from findspot.case.redaction.short_names import fuller_names
from findspot.case.redaction.status import FILES, Named, Reason, everyone, reasons
from findspot.case.redaction.words import DOCUMENTS, words_in
from findspot.case.watched import names_given
from findspot.extraction.provenance.places import PLACES
from findspot.record.claim import ALIAS, NAME, TYPE, Value
from findspot.record.documents import MENTIONED_IN, TEXT
from findspot.record.keys import Mention, fold, predicate_key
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
PERHAPS = (
    "“Perhaps” marks a shorter name, such as a surname alone, that fits only that one entity. "
    "No source or judgement says that the two are one."
)
QUOTED = re.compile("(?<=“)([^“”]+)(?=”)")
# The page or number at the end of a citation, as in "Ledger B, pp. 7-9" and "Lenz 1970: 12".
PINPOINT = re.compile(
    r"(?i)(?:[,;:]? +\(?(?:pp?|pages?|ff?|fols?|folios?|nos?|lots?|pls?|figs?|entry|row)\b\.? ?"
    r"|: ?|, (?!\d{4}\b))\d{1,6}[rv]?(?:[-–]\d{1,6}[rv]?)?\)?\.?$"
)
# The least part of a hidden name that is taken out of a shown one. The dead may share a surname
# with the living, and the user has read the names that they declared.
LEAST = {
    **dict.fromkeys((Reason.DEAD, Reason.TOO_OLD, Reason.LONG_AGO), Part.WHOLE),
    Reason.PLACEHOLDER: Part.WHOLE,
    Reason.DECLARED: Part.SURNAME,
}
NO_ONE = Reason.FILE, Reason.NO_PERSON, Reason.PUBLIC_BODY, Reason.PLACEHOLDER

Pairs = frozenset[frozenset[str]]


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

    def __init__(
        self, record: RecordCache, declared: Declarations, authors: tuple[str, ...], apart: Pairs
    ):
        self.declared, self.head, self.cleaner = declared, record.rules.merges.head, Cleaner()
        self.named = {**everyone(record, authors)}
        borne = {fold(name) for own in self.named.values() for name in own.names}
        for key, name in declared.hide.items():
            if self.head(key) not in self.named and fold(name) not in borne:
                self.named[key] = Named(key, name, {name})
        self.reasons = reasons(self.named.values(), declared, record)
        self._codes = declared.codes(self.named)
        self.written: dict[str, str] = {}
        self.causes: dict[str, set[str]] = {}
        """The pseudonyms on whose account each name that would be shown loses words."""
        people = (self.named[key] for key, why in self.reasons.items() if why not in NO_ONE)
        fuller = fuller_names(people, apart)
        hidden = {key: self.named[key] for key, reason in self.reasons.items() if reason.hides}
        self.fuller = {x: full for x, full in fuller.items() if x in hidden and full in hidden}
        """The one hidden name for which a hidden one may be short, by key."""
        for key, own in hidden.items():
            self._hide(own, is_entity=key in record.entities)
        for place in PLACES:
            self.cleaner.allow(place)
        shown = self.named.keys() - self.written.keys()
        for key in (
            key for key in shown if self.reasons[key] in (Reason.DECLARED, Reason.PUBLIC_BODY)
        ):
            self.cleaner.clear(self.named[key].name)
        titles = (self.named[key].name for key in shown if not self.named[key].name.islower())
        self.cleaner.ordinary = {x.key for own in titles for x in words_in(own) if x.text.islower()}
        for key in sorted(shown, key=lambda key: (-LEAST.get(self.reasons[key], 0), key)):
            self._show(self.named[key])
        for key in sorted(key for key in self.causes if not self.reasons[key].hides):
            self.cleaner.show_as(self.named[key].name, self.written[key])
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

    def work(self, title: str) -> str:
        """Return what is written for a cited work, whose title has no page."""
        if title in self.titles:
            return self.titles[title]
        if title_key(title) in self.declared.show:
            return self.cleaner.replaced(title)
        return self.cleaner.cleaned(title) or self._coded(WORK, title, f"work {fold(title)}")

    def _hide(self, own: Named, *, is_entity: bool) -> None:
        written = pseudonym = self.pseudonym(self.fuller.get(own.key, own.key))
        if own.key in self.fuller:
            # Two entities stay two until the user merges them.
            both = f"{self.pseudonym(own.key)} (perhaps {pseudonym.partition(' ')[2]})"
            written = both if is_entity else f"perhaps {pseudonym}"
            for name in own.names:
                self.cleaner.doubt(name, pseudonym, written)
        elif own.is_shared or self.reasons[own.key].is_of_two:
            written = pseudonym = f"{pseudonym} or a namesake"
        self.written[own.key], reason = written, self.reasons[own.key]
        for name in sorted(own.names) if reason is not Reason.FILE else ():
            self.cleaner.hide(name, pseudonym, is_person=own.is_person or reason is Reason.NAMED)

    def _show(self, own: Named) -> None:
        least = LEAST.get(self.reasons[own.key], Part.WORD)
        # One word is as much a living namesake's as it is theirs.
        part = least if words_in(own.name)[1:] else min(least, Part.SURNAME)
        written = self.cleaner.replaced(own.name, part, is_prose=False)
        if written == own.name:
            self.cleaner.show(own.name)
        else:
            self.causes[own.key] = self.cleaner.causes(own.name, part)
        if own.key in self.causes and (least is Part.WHOLE or _is_only_a_name(written)):
            written, self.reasons[own.key] = self.pseudonym(own.key), Reason.NAMESAKE
            # Or else its name, in a quotation, would get the pseudonym of that other one.
            is_dead = least is Part.WHOLE and not own.is_placeholder
            for name in sorted(own.names):
                (self.cleaner.hide if is_dead else self.cleaner.hide_whole)(name, written)
        self.written[own.key] = written

    def _title(self, title: str) -> str:
        if title_key(title) in self.declared.show:
            return self.cleaner.replaced(title, is_prose=False)
        is_clean = self.cleaner.masked(title) == title
        return title if is_clean else self._coded(SOURCE, title, f"source {title}")

    def _coded(self, label: str, title: str, key: str) -> str:
        """Return a title's pseudonym, with the kind of document if the title says it."""
        words = (word.text.lower() for word in words_in(title))
        kinds = (x for word in words for x in (word, word.removesuffix("s")) if x in DOCUMENTS)
        kind = next((x for x in kinds if self.cleaner.replaced(x.title()) == x.title()), None)
        return f"{label} {self.declared.code(key)}" + f" ({kind})" * bool(kind)


def title_key(title: str) -> str:
    """Return the key under which the user declares that a source's or a work's title may stay."""
    return f"cited title:{fold(title)}"


def without_page(citation: str) -> str:
    """Return the work that a citation is of."""
    while (found := PINPOINT.search(citation)) and found.start():
        citation = citation[: found.start()]
    return citation


def _is_only_a_name(written: str) -> bool:
    label, _, code = written.partition(" ")
    return written in (SOMEONE, ADDRESS) or (label == ENTITY and code.isalnum())


@cached_on_owner()
def _roster(record: RecordCache, declared: str, authors: tuple[str, ...], apart: Pairs) -> Roster:
    with step("Finding the names to hide"):
        return Roster(record, Declarations.model_validate_json(declared), authors, apart)


class Redactor:
    """Redacts one output, and counts what it drops."""

    def __init__(self, case: Case, hide: Strings = ()) -> None:
        declared = Declarations.with_secret(case)
        declared.hide |= {Mention.named(name).key: name for name in names_given(hide, None)}
        with case.reading() as reader:
            authors = tuple(sorted({decision.by for decision in reader.history}))
            asked = declared.model_dump_json(), authors, reader.told_apart
            self.roster = _roster(case.record(reader), *asked)
        self.cleaner, self.declared = self.roster.cleaner, declared
        self.dropped: Counter[Dropped] = Counter()
        self.dropped_values: Counter[str] = Counter()
        self.met: set[str] = set()
        """The keys of all that the output names."""
        self.unchecked: dict[str, None] = {}
        """The words in the user's own text that may be names, and are no one's in the case."""
        self.unsure: dict[str, None] = {}
        """Those that go with no pseudonym, as it is not clear whose name they are."""
        self.name_words: set[str] = set()
        """The keys of the words in that text that are of names, or ever were."""
        self.works: dict[str, str] = {}
        """What is written for each work that the output cites."""
        self._kept = {*map(predicate_key, declared.keep_values)}
        self._cleaned, self.term = cache(self.cleaner.cleaned), cache(self._term)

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
        if (head := self.roster.head(key)) in self.roster.fuller:
            return own._replace(key=Mention.named(self.roster.pseudonym(head)).key)
        if self.is_hidden(key) or own.key == key:
            return own
        return own._replace(key=f"redacted:{self.declared.code(head, LONG)}")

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

    def clause(self, words: str | None, holders: Iterable[tuple[str, str]]) -> str | None:
        """Return words on a chain, in which its holders, by key and name, are as in its list."""
        written = defaultdict(set)
        for key, name in holders:
            written[name].add(self.name(key))
        meant = {name: min(own) for name, own in written.items() if len(own) == 1}
        return words and self.quote(words) and self.cleaner.cleaned(words, meant)

    def note(self, note: str | None) -> str | None:
        """Return a note that can be cleaned, and count one that cannot."""
        self.dropped[Dropped.NOTE] += bool(note and not self.text(note))
        return self.text(note)

    def sentence(self, words: str) -> str:
        """Return one of Findspot's own sentences, with the names and clauses that it quotes."""
        return "".join(map(self._quoted, QUOTED.split(words)))

    def notice(self, words: str) -> str:
        """Return one of Findspot's notices, in which only what is quoted is the case's."""
        parts = enumerate(QUOTED.split(words))
        return "".join((self._quoted if n % 2 else self.cleaner.replaced)(x) for n, x in parts)

    def remember(self, names: Iterable[str]) -> None:
        """Take these for names in the user's own text, even if the case no longer has them."""
        self.name_words.update(word.key for name in names for word in words_in(name))

    def own_words(self, text: str) -> str:
        """Return the user's text. It cannot be dropped, so its unknown names are noted."""
        written, fates = self.cleaner.typed(text, self.name_words)
        self.name_words.update(x.key for words, new in fates if new for x in words_in(words))
        self.unchecked |= {words: None for words, new in fates if not (new or words.islower())}
        self.unsure |= {words: None for words, new in fates if new == SOMEONE}
        return written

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
        if (title := without_page(citation)) not in self.works:
            self.works[title] = self.roster.work(title)
        return self.works[title] + citation.removeprefix(title) * (not self.declared.hide_rows)

    def locator(self, locator: str) -> str:
        """Return a place in a source, less the names of any sheet or document in it."""
        if locator and self.declared.hide_rows:
            return f"place {self.declared.code(f'place {locator}')}"
        return ", ".join(
            part if self.text(part) == part else self.declared.code(f"place {part}")
            for part in filter(None, locator.split(", "))
        )

    def place(self, cited: str) -> str:
        """Return a source's title with a place in it, as in "sales.csv, row 7"."""
        title, locator = cited, list[str]()
        while title not in self.roster.titles and ", " in title:
            title, _, part = title.rpartition(", ")
            locator.insert(0, part)
        return f"{self.source(title)}, {self.locator(', '.join(locator))}"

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
        perhaps = PERHAPS * (not self.met.isdisjoint(self.roster.fuller))
        return " ".join(filter(None, [said, perhaps, dropped_in_words(self.dropped), CONTEXT]))

    def _quoted(self, words: str) -> str:
        written = {self.roster.written[x.key] for x in self.roster.bearers.get(fold(words), ())}
        return self.cleaner.masked(words) if len(written) != 1 else written.pop()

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

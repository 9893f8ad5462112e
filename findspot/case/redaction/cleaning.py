"""Finding hidden names in a text, and the words that could be someone else's."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise, takewhile
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from findspot.case.redaction.words import LETTERED, MONTHS, Word, is_common, readable, words_in
from findspot.extraction.genders import GIVEN_NAMES, by_name
from findspot.identity.names import ASIDE, BODIES, GENERATIONS, OPENERS, PARTICLES, TITLES, WIVES

SOMEONE, ADDRESS, OMITTED = "[name]", "[address]", "[…]"
KIN = WIVES | GENERATIONS.keys() | {"ii", "iii", "iv"}
MARKS = PARTICLES | TITLES | KIN
MOST_WORDS, SHORTEST_PART, SHORTEST_STEM, SURE_PART = 12, 4, 5, 6
ADDRESSES = re.compile(
    r"(?<![\w.+'%-])[\w.+'%-]++@[\w.-]*\w|\b(?:[a-z]{3,6}://|www\.)[^\s<>“”\"]*[\w/]"
    r"|(?<![\w.-])(?:\+\d|0)\d{1,3}(?:[ ()-]{1,2}\d{2,4}){3,4}\b|\b\d{3}[ -]\d{3}-\d{4}\b",
    re.IGNORECASE,
)
JOINING = sorted(PARTICLES - OPENERS - {"and", "et", "und"})
WITHIN_A_NAME = re.compile(rf"(?i)[\s.,_'’(-]*(?:(?:{'|'.join(JOINING)}) )*")
# The endings that Greek, Slavic and Latin surnames change with their case or their bearer's sex.
ENDING = re.compile(r"(?:[aeiouy]{1,3}[js]?|i?(?:ego|emu|eho)|[iy](?:m|mi|ch)|ogo|omu|ov[aoy]u?)$")
# As in "(b. 1958)" and "[1890-1960]".
LIFE = re.compile(r",? ?([(\[](?:(?:b\.|d\.|born|died|\*) ?\d{4}|\d{4} ?[-–] ?(?:\d{4})?)[)\]])")
GLUED = re.compile("[A-Z]")
AFTER_AN_INITIAL, SPACES = re.compile(r"\.?[\s_-]*"), ("", " ", ", ")


class Part(IntEnum):
    """How much of a name a stretch of text holds."""

    WORD, SURNAME, WHOLE = range(3)


@dataclass
class Form:
    """A way to write someone's name, or a part of it."""

    part: Part = Part.WORD
    bearers: set[str] = field(default_factory=set)
    """The pseudonyms of those who have it, as that part of their name."""
    others: set[str] = field(default_factory=set)
    """Of those who have it as a lesser part."""
    is_surely_a_name: bool = False
    """Whether it counts with a capital, though it is a common word."""


class Found(NamedTuple):
    """Some words that name someone hidden, by the places of the first and the last."""

    first: int
    last: int
    part: Part
    bearers: frozenset[str]
    """The pseudonyms of those whom the words can stand for."""
    causes: frozenset[str]
    """Of those on whose account the words go."""


class Piece(NamedTuple):
    """A stretch of text to replace or, with no replacement, a word that is not known."""

    start: int
    end: int
    replacement: str | None
    causes: frozenset[str] = frozenset()


class Cleaner:
    """The names that must go from a text, and those that may stay."""

    def __init__(self) -> None:
        self._forms: dict[str, Form] = {}
        self._shown: set[str] = set()
        self._reworded: dict[str, str] = {}
        self._shown_words: set[str] = set()
        self.ordinary: set[str] = set()
        """Words such as "garden", which in a title are words sooner than surnames."""
        self._initials: dict[str, set[str]] = {}
        self._all_initials: dict[str, set[str]] = {}
        self._stems: dict[str, Form] = {}
        self._is_kin: dict[str, bool] = {}
        """Whether all of each one's names have a mark such as "Mrs" or "Jr."."""
        self._pronouns: dict[str, set[str]] = {}
        self._short: dict[str, str] = {}
        """What is written for each name that may be short for another."""
        self._doubted: set[str] = set()
        """The pseudonyms of those whose surname a short name has too."""
        self._telling_pairs: set[tuple[str, str]] = set()

    def hide(self, name: str, pseudonym: str, *, is_person: bool = False) -> None:
        """Replace this name from now on: whole, in any order, and word by word."""
        name = re.sub(r"(?<=\w)@\S+", "", readable(name))
        words = [word for word in words_in(name) if not word.text.isdigit()]
        is_person = is_person or (len(words) == 2 and _is_given_name_and_surname(*words))
        own = [word for word in words if word.key[1:] and word.text.lower() not in MARKS]
        own = own if any(not is_common(word.text) for word in own) else words
        # In a description, such as "Vulci bronze mirror", only a capital marks a name.
        is_description = not is_person and any(is_common(word.text) for word in own)
        if is_description and not name.islower():
            own = [word for word in own if not word.text.islower()]
        telling = [x for x in own if x.key[1:] and (is_person or not is_common(x.text.title()))]
        if not (telling or (is_person and words[1:])):
            return
        self.hide_whole(name, pseudonym, is_person=is_person)
        is_kin = any(word.text.lower() in KIN for word in words)
        self._is_kin[pseudonym] = is_kin and self._is_kin.get(pseudonym, True)
        self._pronouns.setdefault(pseudonym, set()).update(filter(None, [by_name(name)]))
        # The surname is the last word, or the last before a comma or an employer.
        ending = len(ASIDE.sub(lambda aside: " " * len(aside[0]), name).partition(",")[0].rstrip())
        ending = min(ending, _employer_at(words) or ending)
        proper = [word for word in telling if not word.text.islower()] or telling
        proper = telling if is_person else proper
        surname = [word for word in proper if word.end <= ending][-1:] or proper[-1:]
        for word in telling:
            if not (is_description and is_common(word.text.lower())):
                self._add(
                    word.key, Part(word in surname and not is_description), pseudonym, is_person
                )
        # McNall and O'Brien are also written MCNALL and obrien.
        for run in re.findall(r"[^\s,.()]+", name):
            if (joined := words_in(run))[1:] and not all(is_common(x.text) for x in joined):
                is_a_word = is_description and any(x.text.islower() and x.key[2:] for x in joined)
                self._add(_key(joined), Part(not is_a_word), pseudonym, is_person)
        spoken = _spoken(words, ending)
        for word in (word for word in surname if not is_common(word.text)):
            if len(stem := ENDING.sub("", word.key)) >= SHORTEST_STEM:
                form = self._stems.setdefault(stem, Form())
                form.part = max(form.part, Part(not is_description))
                form.bearers.add(pseudonym)
        for word in () if is_description else surname:
            # Left beside a pseudonym, "de la" would narrow down whose it is.
            before, key = reversed(spoken[: spoken.index(word)]), word.key
            for particle in takewhile(lambda x: x.text.lower() in JOINING, before):
                self._add(key := particle.key + key, Part.SURNAME, pseudonym, is_person)
        self._initials.setdefault(pseudonym, set()).update(word.key[:1] for word in words)
        letters = [word.key[:1] for word in spoken if word in own or word.is_initial]
        if 1 < len(letters) < 5 and len(telling) > is_common(own[-1].text):
            for initials in "".join(letters), letters[0] + letters[-1]:
                self._all_initials.setdefault(initials, set()).add(pseudonym)

    def hide_whole(self, name: str, pseudonym: str, *, is_person: bool = False) -> None:
        """Replace just these words in this order."""
        self._add(_key(words_in(readable(name))), Part.WHOLE, pseudonym, is_person)

    def doubt(self, name: str, pseudonym: str, written: str) -> None:
        """Write a name that is only guessed to be this pseudonym's as that guess."""
        if (words := words_in(readable(name)))[1:]:
            self._short[_key(words)] = written
        self._doubted.add(pseudonym)

    def show_as(self, name: str, written: str) -> None:
        """Write a shown name that has lost a word in the same way wherever it stands.

        Beside "[name] Head of a Youth", "the stone head" would give that word away, so it goes too.
        """
        words, left = words_in(readable(name)), {word.key for word in words_in(written)}
        self._reworded.setdefault(_key(words), written)
        for one, other in pairwise(word.key for word in words):
            if (one in left) != (other in left) and (one if one in left else other)[3:]:
                self._telling_pairs.add((one, other))

    def show(self, name: str) -> None:
        """Let this name stand from now on, where it is written in full."""
        words = words_in(name := readable(name))
        self._shown |= {_key(words), _key(_spoken(words, len(name.partition(",")[0])))}
        self._shown_words.update(word.key for word in words)

    def clear(self, name: str) -> None:
        """Stop taking this name for a part of hidden ones, as Italy is of "Vulci, Italy"."""
        form = self._forms.get(key := _key(words_in(readable(name))))
        if form and form.part < Part.WHOLE and not form.is_surely_a_name:
            del self._forms[key]

    def allow(self, words: str) -> None:
        """Let these words stand, unless they are a hidden name's."""
        self._shown.add(_key(words_in(words)))

    def replaced(self, text: str, least: Part = Part.WORD, *, is_prose: bool = True) -> str:
        """Return the text with its hidden names replaced. Other words stay, known or not.

        In prose, a surname that only one entity has gets its pseudonym. In a title it may be an
        ordinary word, or anyone's.
        """
        own = readable(text)
        pieces = [x for x in self._pieces(own, least, is_prose) if x.replacement]
        return _spliced(own, pieces) if pieces else text

    def cleaned(self, text: str, meant: Mapping[str, str] | None = None) -> str | None:
        """Return the text with its hidden names replaced, or none if it has an unknown word.

        `meant` has what is written for the names that the text is known to be about.
        """
        pieces = self._pieces(own := readable(text), Part.WORD, is_prose=True)
        if not all(piece.replacement for piece in pieces):
            return None
        known = {_key(words_in(readable(name))): x for name, x in (meant or {}).items()}
        keys = (_key(words_in(own[piece.start : piece.end])) for piece in pieces)
        pieces = [
            piece._replace(replacement=known.get(key, piece.replacement))
            for piece, key in zip(pieces, keys, strict=True)
        ]
        return _spliced(own, pieces) if pieces else text

    def typed(
        self, text: str, former: Container[str] = ()
    ) -> tuple[str, list[tuple[str, str | None]]]:
        """Return a text that cannot be dropped, and what became of each name or unknown word.

        An unknown word goes too if it is one letter from a hidden surname, or if its key is among
        the `former` ones, which were of names that the case no longer has.
        """
        own, surnames = readable(text), [x for x, form in self._forms.items() if form.part]

        def checked(piece: Piece) -> Piece:
            key = _key(words_in(own[piece.start : piece.end]))
            is_long = not piece.replacement and len(key) > SURE_PART
            is_near = is_long and extractOne(key, surnames, scorer=OSA.distance, score_cutoff=1)
            was_a_name = not piece.replacement and key in former and key not in self._shown_words
            return piece._replace(replacement=SOMEONE) if is_near or was_a_name else piece

        pieces = [*map(checked, self._pieces(own, Part.WORD, is_prose=True))]
        replaced = [piece for piece in pieces if piece.replacement]
        fates = [(own[piece.start : piece.end], piece.replacement) for piece in pieces]
        return _spliced(own, replaced) if replaced else text, fates

    def causes(self, title: str, least: Part) -> set[str]:
        """Return the pseudonyms of those on whose account a title loses words."""
        pieces = self._pieces(readable(title), least, is_prose=False)
        return {cause for piece in pieces for cause in piece.causes}

    def masked(self, text: str) -> str:
        """Return the text with its hidden names replaced, and without any unknown word."""
        own = readable(text)
        pieces = self._pieces(own, Part.WORD, is_prose=True)
        masked = _spliced(own, pieces) if pieces else text
        return re.sub(r"\[…\](?:[\s.,'’-]*\[…\])+", OMITTED, masked)

    def _add(self, key: str, part: Part, pseudonym: str, is_person: bool) -> None:
        form = self._forms.setdefault(key, Form())
        if part > form.part:
            form.part, form.bearers, form.others = part, set(), form.others | form.bearers
        (form.bearers if part == form.part else form.others).add(pseudonym)
        form.is_surely_a_name |= is_person

    def _pieces(self, text: str, least: Part, is_prose: bool) -> list[Piece]:
        pieces = [Piece(*found.span(), ADDRESS) for found in ADDRESSES.finditer(text)]
        rest = ADDRESSES.sub(lambda found: "|" * len(found[0]), text) if pieces else text
        words, known = words_in(rest), set[int]()
        for found in _joined(rest, words, [*self._found(rest, words, known, is_prose)]):
            if found.part >= least and (is_prose or not self._is_ordinary(rest, words, found)):
                found = self._with_initials(rest, words, found, known)
                known.update(range(found.first, found.last + 1))
                first, last = words[found.first], words[found.last]
                end = last.end + (last.is_initial and rest.startswith(".", last.end))
                stand_in = self._stand_in(words, found, is_prose)
                pieces.append(Piece(first.start, end, stand_in, found.causes))
                if is_prose and found.causes and (life := LIFE.match(rest, end)):
                    pieces.append(Piece(*life.span(1), OMITTED))
        for place, word in enumerate(words):
            if place not in known and not _is_harmless(rest, words, place):
                pieces.append(Piece(word.start, word.end, None))
        return sorted(pieces, key=lambda piece: piece.start)

    def _found(
        self, text: str, words: Sequence[Word], known: set[int], is_prose: bool
    ) -> Iterator[Found]:
        """Yield the longest hidden form at each place. Shown names go into `known`."""
        place = 0
        while place < len(words):
            found, shown, key = self._in_part(text, words, place), -1, ""
            is_telling = is_prose and not self._telling_pairs.isdisjoint(
                pairwise(word.key for word in words[max(place - 1, 0) : place + 2])
            )
            for last in range(place, min(place + MOST_WORDS, len(words))):
                key += words[last].key
                form = self._forms.get(key)
                if form and (is_telling or _is_used(form, words[place : last + 1])):
                    if not found or last >= found.last:
                        lesser = form.others if last == place else ()
                        bearers = frozenset({*form.bearers, *lesser})
                        found = Found(place, last, form.part, bearers, bearers)
                elif is_prose and last > place and key in self._reworded:
                    written = frozenset([self._reworded[key]])
                    found = Found(place, last, Part.WHOLE, written, frozenset())
                elif key in self._shown:
                    shown = last
            if found and found.last >= shown:
                yield found
                place = found.last + 1
            else:
                known.update(range(place, shown + 1))
                place = max(shown, place) + 1

    def _in_part(self, text: str, words: Sequence[Word], place: int) -> Found | None:
        """Return initials such as GV or G.V., or a word made of a surname, such as gvarro."""
        word, last = words[place], place
        while words[last].is_initial and words[last + 1 :] and words[last + 1].is_initial:
            if not AFTER_AN_INITIAL.fullmatch(text, words[last].end, words[last + 1].start):
                break
            last += 1
        letters = "".join(own.text for own in words[place : last + 1])
        if is_common(letters) or word.key in self._shown:
            return None
        if letters.isupper() and (bearers := self._all_initials.get(_key(words[place : last + 1]))):
            return Found(place, last, Part.WORD, frozenset(), frozenset(bearers))
        is_inflected = not (word.text.islower() or word.key in self._forms)
        if is_inflected and (form := self._stems.get(ENDING.sub("", word.key))):
            return Found(place, place, form.part, frozenset(), frozenset(form.bearers))
        for cut in range(1, len(word.key)) if len(word.key) < 40 else ():
            start, end = word.key[:cut], word.key[cut:]
            for own, rest in (start, end), (end, start):
                form = self._forms.get(own)
                if form and form.part and len(own) >= SHORTEST_PART and not is_common(own):
                    is_added = len(rest) < 3 or rest in self._forms or is_common(rest)
                    if is_added or len(own) >= SURE_PART:
                        causes = frozenset(form.bearers)
                        return Found(place, place, Part.SURNAME, frozenset(), causes)
        return None

    def _is_ordinary(self, text: str, words: Sequence[Word], own: Found) -> bool:
        """Return whether one word of a title is no name: "Church in Winter", but "Mrs Church"."""
        word, before, after = words[own.first], words[: own.first][-1:], words[own.last + 1 :][:1]
        if own.first < own.last or own.part is Part.WHOLE or not is_common(word.text.lower()):
            return False
        is_titled = any(x.is_initial or x.text.lower() in TITLES - {"the"} | WIVES for x in before)
        if is_titled or any(x.key == "s" or x.text.lower() in BODIES for x in after):
            return False
        is_numbered = any(x.text.isdigit() and text[word.end : x.start] == " " for x in after)
        return is_numbered or word.key in self.ordinary

    def _with_initials(
        self, text: str, words: Sequence[Word], own: Found, taken: set[int]
    ) -> Found:
        """Return a name with the initials beside it, which also narrow down whose it is."""
        first, last = own.first, own.last

        def is_free(place: int) -> bool:
            if not (0 <= place < len(words) and words[place].is_initial) or place in taken:
                return False
            return text.startswith(".", words[place].end) or words[place].text not in "AI"

        def gap(place: int) -> str:
            return text[words[place].end : words[place + 1].start]

        while is_free(first - 1) and AFTER_AN_INITIAL.fullmatch(gap(first - 1)):
            first -= 1
        # After a whole word, a full stop ends the sentence.
        while is_free(last + 1) and gap(last).removeprefix("." * (last > own.last)) in SPACES:
            last += 1
        letters = {x.key for x in (*words[first : own.first], *words[own.last + 1 : last + 1])}
        bearers = (x for x in own.bearers if letters <= self._initials.get(x, set()))
        return own._replace(first=first, last=last, bearers=frozenset(bearers))

    def _stand_in(self, words: Sequence[Word], found: Found, is_prose: bool) -> str:
        """Return the pseudonym if the words can only be that entity's, and else say no more."""
        word, is_alone = words[found.first], found.first == found.last
        before = words[found.first - 1] if found.first else None
        # In "Giulietta Varro", the surname is a stranger's.
        is_anothers = bool(before and before.end + 1 == word.start and before.text.istitle())
        is_anothers = is_anothers and not (before and is_common(before.text))
        is_doubtful = is_alone and (is_common(word.text.lower()) or word.key in self._shown_words)
        is_whole = found.part is Part.WHOLE
        is_sure = (is_whole and not is_alone) or (
            found.part and is_prose and not is_anothers and (is_whole or not is_doubtful)
        )
        # Without its "Mrs" or "Jr.", a name is the husband's or the father's.
        if any(map(self._is_kin.get, found.bearers)):
            form = self._forms.get(_key(words[found.first : found.last + 1]))
            is_sure = is_sure and form is not None and form.part is Part.WHOLE
        if not is_sure or len(found.bearers) != 1:
            return SOMEONE
        [bearer], key = found.bearers, _key(words[found.first : found.last + 1])
        # "Mr Keller" is not Anna.
        if is_alone and before and before.text.lower() in TITLES | WIVES:
            titled, known = by_name(f"{before.text} {word.text}"), self._pronouns.get(bearer)
            if titled and known and titled not in known:
                return SOMEONE
        if key in self._short:
            return self._short[key]
        return f"perhaps {bearer}" if is_alone and bearer in self._doubted else bearer


def _is_given_name_and_surname(first: Word, last: Word) -> bool:
    return first.text.lower() in GIVEN_NAMES and last.text.istitle() and last.key not in BODIES


def _employer_at(words: Sequence[Word]) -> int | None:
    """Return where a person's name ends in "Anna Keller of Galerie Thane"."""
    for place, word in enumerate(words[2:], start=2):
        if word.text in OPENERS:
            is_name = all(x.text.istitle() and not is_common(x.text) for x in words[:place])
            is_body = any(x.text.lower() in BODIES for x in words[place:])
            return words[place - 1].end if is_name and is_body else None
    return None


def _key(words: Sequence[Word]) -> str:
    return "".join(word.key for word in words)


def _spoken(words: Sequence[Word], comma: int) -> list[Word]:
    """Return the words of "Varro, Giulio" in the order of "Giulio Varro"."""
    return sorted(words, key=lambda word: word.start < comma)


def _is_used(form: Form, words: Sequence[Word]) -> bool:
    """Return whether words that spell a name are meant as one: "Price" may be, but not "price"."""
    if not all(is_common(word.text) for word in words):
        return True
    is_whole = form.part is Part.WHOLE and all(word.key[2:] for word in words[:2]) and words[1:]
    return bool(is_whole) or (form.is_surely_a_name and not words[0].text.islower())


def _joined(text: str, words: Sequence[Word], parts: Sequence[Found]) -> list[Found]:
    """Join the parts that stand together and fit one entity, as in "Varro, Giulio"."""
    joined: list[Found] = []
    for own in parts:
        if joined and (shared := own.bearers & joined[-1].bearers):
            last = joined[-1]
            between = words[last.last + 1 : own.first]
            initials = {word.text for word in between if word.is_initial}
            gap = text[words[last.last].end : words[own.first].start]
            is_repeat = words[last.last].key == words[own.first].key or Part.WHOLE in (
                own.part,
                last.part,
            )
            gap = "".join(letter for letter in gap if letter not in initials)
            if WITHIN_A_NAME.fullmatch(gap) and not (is_repeat and "," in gap):
                part = Part.WHOLE if last.part or own.part else Part.WORD
                joined[-1] = Found(last.first, own.last, part, shared, shared)
                continue
        joined.append(own)
    return joined


def _is_harmless(text: str, words: Sequence[Word], place: int) -> bool:
    word, beside = words[place], words[max(place - 1, 0) : place + 2]
    if word.is_initial:
        is_of_a_number = any(x.text.isdigit() and x.start - word.end in (0, 1) for x in beside)
        is_lettered = beside[0].text.lower() in LETTERED and text[beside[0].end] == " "
        is_a_word = word.text in "AI" and not text.startswith(".", word.end)
        return is_of_a_number or is_lettered or is_a_word
    is_dated = word.text.lower() in MONTHS and any(own.text.isdigit() for own in beside)
    return is_dated or is_common(word.text)


def _spliced(text: str, pieces: Sequence[Piece]) -> str:
    parts, place = list[str](), 0
    for start, end, replacement, _ in pieces:
        parts += text[place:start], replacement or OMITTED, " " * bool(GLUED.match(text, end))
        place = end
    return "".join([*parts, text[place:]])

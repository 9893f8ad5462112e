"""Who did what in a sentence: each verb with its agent, its theme and its other parts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from findspot.extraction.offline.chunks import EDGE, Chunk, Tag, is_past
from findspot.extraction.offline.predicates import AGENT, OBJECT, THEME
from findspot.extraction.offline.referents import NAMED, UNLISTED, Referent
from findspot.extraction.offline.words import VERBS, is_noun
from findspot.extraction.recogniser import PERSON

BESIDE, SHARED, RELATIVE, APART = "beside", "shared", "relative", "apart"
OPENS_CLAUSE = ("before", "after", "until", "since", "as")
AIDS = (Tag.AUXILIARY, Tag.ADVERB)


class Clause(NamedTuple):
    """One verb, and those who have a part in it."""

    verb: int
    """Its place among the sentence's chunks."""
    first: int
    """The place of the first word of the verb's group, such as "had" in "had not been sold"."""
    last: int
    """The place after the last chunk that belongs to it."""
    parts: Mapping[str, Sequence[Referent]]
    """By `agent`, `theme` or a preposition."""
    subject: str
    """How its subject was found."""


class Sentence:
    """A sentence's chunks and their referents."""

    def __init__(self, chunks: Sequence[Chunk], referents: Mapping[int, Referent]) -> None:
        self.chunks, self.referents = chunks, referents

    def __getitem__(self, place: int) -> Chunk:
        return self.chunks[place] if 0 <= place < len(self.chunks) else EDGE

    def clause(self, verb: int) -> Clause:
        """Return the clause of the verb at this place."""
        first, is_passive = self._group(verb), self.is_passive(verb)
        parts, last = self._complements(verb + 1)
        subjects, how = self.subject(verb)
        # In "found it to be a fake", nothing was found.
        if (
            self[verb + 1].tag is Tag.PHRASE
            and self[verb + 2].word == "to"
            and self[verb + 3].word == "be"
        ):
            parts.clear()
        if is_passive:
            parts[AGENT], parts[THEME] = parts.pop("by", []), subjects
        else:
            parts[AGENT] = subjects
            if not parts[THEME] and self[verb + 1].tag is not Tag.PHRASE:
                parts[THEME] = self._antecedent(first)
        return Clause(verb, first, last, parts, how)

    def subject(self, verb: int) -> tuple[list[Referent], str]:
        """Return those whom a verb's subject means, and how they were found."""
        at = self._group(verb) - 1
        while self[at].tag in (Tag.DATE, Tag.ADVERB) or self[at + 1].tag is Tag.DATE:
            at -= 1
        chunk, is_done_to = self[at], self.is_passive(verb)
        if chunk.tag is Tag.RELATIVE:
            at -= 1 + (self[at - 1].tag is Tag.COMMA)
            return self._ending_at(at, wants_person=chunk.word == "who"), RELATIVE
        is_next = self[at + 1].word == "then" and self[self._opening(at) - 1].tag is Tag.VERB
        if chunk.word == "to" and self[at - 1].tag is Tag.VERB:
            return self.subject(at - 1)
        if chunk.tag is Tag.PHRASE and not is_next:
            is_reduced = is_done_to and self._group(verb) == verb
            start = self._opening(at)
            is_described = self[start - 1].tag is Tag.PREPOSITION and is_past(self[start - 2].word)
            if is_described and self[start - 3].tag is Tag.PHRASE:
                # The subject of "vases seized from Lenz were returned" is the vases.
                start = self._opening(start - 3)
            is_fronted = self[start - 1].tag is Tag.PREPOSITION and not is_reduced
            is_fronted &= self[start - 1].word not in OPENS_CLAUSE
            if is_reduced:
                return self._ending_at(at), RELATIVE
            return self._joined(at if is_fronted else start), BESIDE
        if chunk.tag is Tag.COMMA and self[at - 1].tag is Tag.PHRASE:
            if is_done_to and self._group(verb) == verb:
                return self._ending_at(at - 1), RELATIVE
            if (head := self._before_apposition(at)) is not None:
                return self._joined(head), APART
        is_next |= chunk.tag in (Tag.CONJUNCTION, Tag.COMMA, Tag.PREPOSITION, Tag.VERB)
        if is_next and (earlier := self._verb_before(at + 1)) is not None:
            return self.subject(earlier)[0], SHARED
        return [], APART

    def _group(self, verb: int) -> int:
        first = verb
        while self[first - 1].tag in AIDS:
            first -= 1
        return first

    def is_passive(self, verb: int) -> bool:
        aids = {
            own.word for own in self.chunks[self._group(verb) : verb] if own.tag is Tag.AUXILIARY
        }
        if not is_past(self[verb].word) or aids:
            return is_past(self[verb].word) and not aids.isdisjoint(VERBS["be"])
        after = verb + 1
        while self[after].tag is Tag.ADVERB:
            after += 1
        before = self[self._group(verb) - 1]
        if self[after].tag is Tag.PHRASE or before.tag is Tag.RELATIVE:
            return False
        if "by" in self._complements(verb + 1)[0]:
            return True
        if before.tag is Tag.PHRASE:
            # "The vase sold to Lenz" is passive, and "Roke sold to Lenz" is not.
            own = self.referents.get(self._group(verb) - 1)
            is_party = (
                own
                and own.kind != OBJECT
                and self[self._group(verb) - 2].tag is not Tag.PREPOSITION
            )
            return not is_party and before.parts[-1].tag is not Tag.PRONOUN
        earlier = self._verb_before(self._group(verb))
        return before.tag is not Tag.CONJUNCTION or earlier is None or self.is_passive(earlier)

    def _verb_before(self, place: int) -> int | None:
        """Return the last verb before a place, but for any that only describes a noun."""
        for at in reversed(range(place)):
            if self[at].tag is Tag.STOP:
                break
            is_bare = self[at - 1].tag is Tag.PHRASE and self[at + 1].tag is Tag.PREPOSITION
            is_describing = is_bare and self[self._opening(at - 1) - 1].tag in (
                Tag.VERB,
                Tag.PREPOSITION,
            )
            is_copula = self[at].word in VERBS["be"] and self[at + 1].tag is Tag.PHRASE
            if (self[at].tag is Tag.VERB and not is_describing) or is_copula:
                return at
        return None

    def _opening(self, place: int) -> int:
        """Return the first phrase of a run such as "the director of the museum in Basel"."""
        while self[place - 1].tag is Tag.PREPOSITION and self[place - 2].tag is Tag.PHRASE:
            if self[place - 1].word in OPENS_CLAUSE:
                break
            place -= 2
        return place

    def _before_apposition(self, comma: int) -> int | None:
        """Return the phrase that commas part from its verb, as in "Lenz, a dealer, sold"."""
        found = None
        for at in reversed(range(comma - 1)):
            if self[at].tag is Tag.STOP:
                break
            if self[at].tag is Tag.COMMA and self[at - 1].tag is Tag.PHRASE:
                start = self._opening(at - 1)
                if self[start - 1].tag in (Tag.STOP, Tag.SUBORDINATOR, Tag.DATE, Tag.COMMA):
                    found = start
        return found

    def _joined(self, start: int) -> list[Referent]:
        """Return a subject's referents, with those joined to it by "and"."""
        found = self._meant(start)
        while self[start - 1].word in ("and", ",") and self[start - 2].tag is Tag.PHRASE:
            start = self._opening(start - 2)
            is_governed = self[start - 1].tag in (Tag.VERB, Tag.PREPOSITION, Tag.AUXILIARY)
            more = self._meant(start)
            is_listed = self[start + 1].word == "and" or found[1:]
            if is_governed or not (is_listed and found and more and more[0].kind == found[0].kind):
                break
            found = more + found
        return found

    def _ending_at(self, place: int, *, wants_person: bool = False) -> list[Referent]:
        """Return what "which", "who" or a participle refers to, in the phrases before it."""
        for at in range(place, self._opening(place) - 1, -2) if self[place].parts else ():
            found = self._meant(at)
            if found and (found[0].kind == OBJECT) != wants_person and found[0].how != UNLISTED:
                is_place = wants_person and self[at - 1].word in ("in", "of", "at")
                if not is_place or found[0].kind == PERSON or at == self._opening(place):
                    return found
            if self[at - 1].word not in ("of", "in", "at", "from"):
                break
        return self._meant(place)

    def _antecedent(self, first: int) -> list[Referent]:
        """Return the theme of a verb in "the vase that Lenz sold"."""
        at = first - 2 if self[first - 1].tag is Tag.PHRASE else -1
        if self[at].word in ("that", "which"):
            at -= 1 + (self[at - 1].tag is Tag.COMMA)
        return self._ending_at(at) if self[at].tag is Tag.PHRASE else []

    def _meant(self, place: int) -> list[Referent]:
        """Return a phrase's referent, or that of the phrase which says what it is."""
        chunk, own, link = self[place], self.referents.get(place), self[place + 1].word
        is_named = own and own.how == NAMED
        after = place + 2 + (link == "," and self[place + 2].word in ("called", "named"))
        other = self.referents.get(after)
        if link == "of" and (is_noun(chunk.word, "quantity") or chunk.word.isdigit()):
            return self._meant(after) if other and other.kind == OBJECT else [*filter(None, [own])]
        is_apposed = link in (",", "called", "named") and not (own and own.how != UNLISTED)
        is_apposed &= link != "," or self[after + 1].tag in (Tag.COMMA, Tag.STOP, Tag.RELATIVE)
        is_its_name = link == "of" and (is_noun(chunk.word, "site") or chunk.word == "government")
        if other and other.how == NAMED and not is_named and (is_apposed or is_its_name):
            return [other]
        return [own] if own else []

    def _complements(self, place: int) -> tuple[dict[str, list[Referent]], int]:
        """Return the phrases after a verb by their prepositions, and the place where they end."""
        parts: dict[str, list[Referent]] = defaultdict(list)
        role: str | None = THEME
        last = role
        while True:
            chunk, following = self[place], self[place + 1]
            opens_clause = self.opens_clause_at(place + 1)
            if chunk.tag is Tag.PHRASE:
                if role and role != "of":
                    parts[role] += [own for own in self._meant(place) if own not in parts[role]]
                is_listed = following.word in ("and", "or") or self._is_list(place + 1)
                last, role = role, role if is_listed else None
            elif chunk.word == "including":
                role = last
            elif chunk.tag is Tag.PREPOSITION and not (chunk.word in OPENS_CLAUSE and opens_clause):
                is_out_of = chunk.word == "of" and self[place - 1].word == "out"
                role = "from" if is_out_of else chunk.word
                role = None if parts.get(role) else role
            elif chunk.tag in (Tag.COMMA, Tag.CONJUNCTION):
                goes_on = following.tag in (Tag.PHRASE, Tag.CONJUNCTION) or chunk.tag is Tag.COMMA
                goes_on &= bool(role) or following.tag is not Tag.PHRASE
                if opens_clause or not goes_on or chunk.word == "but":
                    return parts, place
            elif chunk.tag not in (Tag.DATE, Tag.ADVERB):
                return parts, place
            place += 1

    def _is_list(self, comma: int) -> bool:
        """Return whether a comma parts the names in "Lenz, Roke and Vey"."""
        while self[comma].word == "," and self[comma + 1].tag is Tag.PHRASE:
            comma += 2
            if "and" in (self[comma].word, self[comma + 1].word):
                return not self.opens_clause_at(comma + 1 + (self[comma].word == ","))
        return False

    def opens_clause_at(self, place: int) -> bool:
        """Return whether a subject or a verb starts here."""
        while self[place].tag in (Tag.ADVERB, Tag.DATE) or self[place + 1].tag is Tag.DATE:
            place += 1
        while self[place].tag is Tag.PHRASE:
            place += 2 if self[place + 1].word == "of" else 1
        while self[place].tag is Tag.ADVERB:
            place += 1
        return self[place].tag in (Tag.AUXILIARY, Tag.VERB)

"""A sentence's chunks, and how its noun phrases hang together."""

from collections.abc import Mapping, Sequence

from findspot.extraction.offline.chunks import EDGE, Chunk, Tag
from findspot.extraction.offline.referent import NAMED, UNLISTED, Referent
from findspot.extraction.offline.words import is_noun
from findspot.record.kinds import OBJECT, PERSON, PLACE

# These prepositions may also open a clause.
OPENS_CLAUSE = ("before", "after", "until", "since", "as")
GOVERNING = (Tag.VERB, Tag.PREPOSITION, Tag.AUXILIARY)


class Sentence:
    """Chunks by their places, with an edge at any place outside the sentence."""

    def __init__(self, chunks: Sequence[Chunk], referents: Mapping[int, Referent]) -> None:
        self.chunks, self.referents = chunks, referents

    def __getitem__(self, place: int) -> Chunk:
        return self.chunks[place] if 0 <= place < len(self.chunks) else EDGE

    def words(self, start: int, end: int) -> list[str]:
        return [self[place].word for place in range(start, end)]

    def meant(self, place: int) -> list[Referent]:
        """Return a phrase's referent, or that of the phrase which says what it is."""
        word, own, link = self[place].word, self.referents.get(place), self[place + 1].word
        after = place + 2 + (link == "," and self[place + 2].word in ("called", "named"))
        other = self.referents.get(after)
        if link == "of" and (is_noun(word, "quantity") or word.isdigit()):
            return self.meant(after) if other and other.kind == OBJECT else [*filter(None, [own])]
        if other and other.how == NAMED and not (own and own.how == NAMED):
            is_closed = self[after + 1].tag in (Tag.COMMA, Tag.STOP, Tag.RELATIVE)
            is_apposed = link in ("called", "named") or (link == "," and is_closed)
            is_site = link in ("of", "at", "in", "near") and is_noun(word, "site")
            is_staff = link in ("of", "from") and is_noun(word, "staff")
            if is_site or (is_staff and other.kind != PERSON):
                return [other]
            if is_apposed and not (own and own.how != UNLISTED):
                return [other]
        return [own] if own else []

    def head(self, place: int) -> int:
        """Return the first phrase of a run such as "the director of the museum in Basel"."""
        while self[place - 1].tag is Tag.PREPOSITION and self[place - 2].tag is Tag.PHRASE:
            if self[place - 1].word in OPENS_CLAUSE:
                break
            place -= 2
        return place

    def joined(self, place: int) -> list[Referent]:
        """Return a subject's referents, with those before it that "and" joins to it."""
        found = self.meant(place)
        while self[place - 1].word in ("and", "nor", ",") and self[place - 2].tag is Tag.PHRASE:
            is_listed = self[place - 1].word != "," or found[1:]
            # "Neither Lenz nor his heirs" speaks of Lenz, whoever the heirs are.
            is_alike = self[place - 1].word == "nor"
            place = self.head(place - 2)
            more = self.meant(place)
            if found and more and not is_alike:
                is_alike = (more[0].kind == OBJECT) == (found[0].kind == OBJECT)
            if self[place - 1].tag in GOVERNING or not (is_listed and is_alike):
                break
            found = more + found
        return found

    def described(self, place: int, *, is_party: bool = False) -> list[Referent]:
        """Return what "which", "who" or a participle describes, in the phrases that end here."""
        head = self.head(place)
        if is_party and self[head - 1].tag is Tag.COMMA and self[head].parts:
            # In "Lenz, a dealer in Basel, who", the name comes before its description.
            is_apposed = self[head].parts[0].tag is Tag.DETERMINER and not self.meant(head)
            if is_apposed and self[head - 2].tag is Tag.PHRASE:
                return self.meant(head - 2)
        for at in range(place, head - 1, -2) if self[place].parts else ():
            own = next(iter(found := self.meant(at)), None)
            is_setting = is_party and at > head and self[at - 1].word in ("in", "of", "at")
            fits = own and own.how != UNLISTED and (own.kind == OBJECT) != is_party
            fits = fits and not (is_party and found[0].kind == PLACE)
            if own and fits and (own.kind == PERSON or not is_setting):
                return found
            if self[at - 1].word not in ("of", "in", "at", "from"):
                break
        # In "a dealer in Basel, who", the town did nothing.
        return [own for own in self.meant(place) if not (is_party and own.kind == PLACE)]

    def opens_clause(self, place: int) -> bool:
        """Return whether a subject or a verb starts here."""
        while self[place].tag in (Tag.ADVERB, Tag.DATE) or self[place + 1].tag is Tag.DATE:
            place += 1
        while self[place].tag is Tag.PHRASE:
            place += 2 if self[place + 1].word == "of" else 1
        while self[place].tag is Tag.ADVERB:
            place += 1
        return self[place].tag in (Tag.AUXILIARY, Tag.VERB)

    def is_list(self, comma: int) -> bool:
        """Return whether a comma parts the names in "Lenz, Roke and Vey"."""
        while self[comma].word == "," and self[comma + 1].tag is Tag.PHRASE:
            comma += 2
            if "and" in self.words(comma, comma + 2):
                return not self.opens_clause(comma + 1 + (self[comma].word == ","))
        return False

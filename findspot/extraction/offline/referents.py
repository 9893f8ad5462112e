"""Whom or what a noun phrase means: a name, an object that is described, or one named earlier."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile

from findspot.extraction.known import KnownEntities
from findspot.extraction.offline.chunks import Chunk, Tag
from findspot.extraction.offline.predicates import PARTY
from findspot.extraction.offline.pronouns import antecedent, is_governed
from findspot.extraction.offline.referent import (
    DESCRIPTION,
    EARLIER,
    NAMED,
    PRONOUN,
    UNLISTED,
    VAGUE,
    Referent,
)
from findspot.extraction.offline.words import DEALING, SORTS, VERBS, is_noun, stem
from findspot.extraction.things import is_thing
from findspot.extraction.wrapping import unwrapped
from findspot.record.documents import DESCRIBED, Document
from findspot.record.keys import Mention, fold
from findspot.record.kinds import OBJECT, ORGANISATION, PLACE
from findspot.record.placeholders import is_generic

# How many characters back a pronoun reaches, and how many a phrase such as "the museum".
PRONOUN_REACH, REACH = 450, 3000
MOST_REMEMBERED = 400
ARTICLES = {"a", "an", "the", "this", "these", "those", "its", "his", "her", "their", "some"}
ARTICLES |= {"all", "another", "other", "same", "very", "similar", "further"}
ABSTRACT = re.compile(r"(?:[st]ion|ship|[ae]nce|ness|ity|ing)s?$")


class Referents:
    """Resolves a document's noun phrases in order, remembering those that came before."""

    def __init__(self, document: Document, known: KnownEntities) -> None:
        self.document, self.known = document, known
        self._earlier: list[Referent] = []
        self._sites: set[str] = set()
        """The keys of the places that the text has called sites."""

    def of(self, sentence: Sequence[Chunk]) -> dict[int, Referent]:
        """Return the referent of each noun phrase that has one, by its place in the sentence."""
        found = {}
        for place, chunk in enumerate(sentence):
            if chunk.parts and chunk.parts[-1].tag is Tag.PRONOUN:
                near = self._since(chunk.start - PRONOUN_REACH)
                own = antecedent(sentence, place, near, self.document.text)
                own = own and _again(own, chunk, PRONOUN)
            else:
                own = self._referent(chunk) if chunk.parts else None
            if own:
                is_subject = not is_governed(sentence, place)
                found[place] = own._replace(is_subject=is_subject, sentence=sentence[0].start)
                if [x.word for x in sentence[place - 2 : place]] == ["site", "of"]:
                    self._sites.add(own.entity.key)
                if own.how != UNLISTED or _is_dealt(sentence, place):
                    self._earlier.append(found[place])
        return found

    def _referent(self, phrase: Chunk) -> Referent | None:
        parts = [*phrase.parts]
        if parts[-1].word == "'s" and parts[1:]:
            del parts[-1]
        numbered = parts[1:] and re.fullmatch(r"\d+|[a-z]", parts[-1].word)
        head, last = parts[-1 - bool(numbered)].word.split()[-1], parts[-1]
        is_collection = head == "collection" and any(own.name for own in parts)
        kind = last.name and last.name.kind
        if kind == OBJECT or (is_thing(head) and not (is_collection or kind in PARTY)):
            return self._of_object(parts, head)
        if len(parts) == 2 and parts[0].word == "the" and is_noun(last.word, "body"):
            return self._of_body([parts[0], last._replace(tag=Tag.WORD)], head)
        if last.name:
            return self._of_name(parts)
        if is_collection or is_noun(head, "body") or is_noun(head, "site"):
            return self._of_body(parts, head)
        if last.tag is Tag.NAME:
            return self._written(_last_names(parts), None)
        is_concrete = not (is_generic(head) or is_noun(head, "abstract") or ABSTRACT.search(head))
        is_concrete &= last.tag is Tag.WORD and head.isalpha() and parts[0].word[0] not in "$£€"
        return self._described(parts, UNLISTED) if is_concrete else None

    def _of_name(self, parts: Sequence[Chunk]) -> Referent:
        """Return the last name of a phrase, but the firm in "Quill's London"."""
        *_, before, last = (None, *parts)
        assert last and last.name
        if before and before.name and (before.name.kind, last.name.kind) == (ORGANISATION, PLACE):
            return self._of_name(parts[:-1])
        if before and before.tag is Tag.NAME and not before.name and is_noun(last.word, "body"):
            return self._written(parts[-2:], ORGANISATION)
        return Referent(last.start, last.end, last.name.entity, last.name.kind, NAMED)

    def _of_object(self, parts: Sequence[Chunk], head: str) -> Referent:
        is_vague = is_noun(head, "vague") and not any(own.tag is Tag.NAME for own in parts)
        own = self._described(parts, VAGUE if is_vague else DESCRIPTION)
        if parts[0].word not in ("the", "this", "these") or parts[2:] or is_noun(head, "mass"):
            return own
        if " of " in own.entity.name:
            return own
        reach = PRONOUN_REACH if is_vague else len(self.document.text)
        near = [
            x
            for x in self._since(own.start - reach)
            if (x.kind, x.is_plural) == (OBJECT, own.is_plural)
        ]
        if is_vague:
            alike = [
                x
                for x in near
                if x.how not in (VAGUE, UNLISTED) and not is_noun(_noun(x), "record")
            ]
        else:
            # "The vase" may be a hydria, unless the text has had a vase.
            sorts = SORTS.get(head.removesuffix("s"), ())
            alike = [x for x in near if _noun(x) == head and x.entity != own.entity]
            alike = alike or [x for x in near if _noun(x).removesuffix("s") in sorts]
        # Of several kraters, "the krater" is the one that the text is about, if any is.
        ranked = Counter(other.entity for other in alike).most_common(2)
        if ranked and all(ranked[0][1] > 2 * times for _, times in ranked[1:]):
            return own._replace(entity=ranked[0][0], how=EARLIER)
        return own

    def _of_body(self, parts: Sequence[Chunk], head: str) -> Referent | None:
        """Return what "the Italian government", "Lenz's gallery" or "the museum" means."""
        kind = PLACE if is_noun(head, "site") else ORGANISATION
        first = next((n for n, own in enumerate(parts) if own.tag is Tag.NAME), None)
        if first is None:
            if parts[0].word not in ("the", "this") or parts[2:]:
                return None
            found = [
                own
                for own in self._since(parts[0].start - REACH)
                if (own.kind == kind and head in fold(own.entity.name))
                or (head == "site" and own.entity.key in self._sites)
            ]
            phrase = parts[0]._replace(end=parts[-1].end)
            return _again(found[-1], phrase, EARLIER) if found else None
        name = parts[first].name
        if name and name.kind == kind and "'s" not in (own.word for own in parts):
            return Referent(name.start, name.end, name.entity, kind, NAMED)
        if parts[0].word in ("a", "an") or kind == PLACE:
            return None
        return self._written(parts[first:], kind)

    def _written(self, parts: Sequence[Chunk], kind: str | None) -> Referent:
        start, end = parts[0].start, parts[-1].end
        name = unwrapped(self.document.text, start, end)
        return Referent(start, end, self.known.mention(name), kind, NAMED)

    def _described(self, parts: Sequence[Chunk], how: str) -> Referent:
        """Return an object. Unless it has a name, it is this document's alone."""
        owner = max((n + 1 for n, own in enumerate(parts[:-1]) if own.word == "'s"), default=0)
        words = [*dropwhile(lambda own: own.word in ARTICLES, parts[owner:])] or parts[-1:]
        start, end = words[0].start, words[-1].end
        name = unwrapped(self.document.text, start, end)
        is_title = all(own.tag is Tag.NAME for own in words) and (words[0].name or words[1:])
        entity = self.known.exactly(name) if any(own.tag is Tag.NAME for own in words) else None
        entity = entity or (Mention.named(name) if is_title and " " in name else None)
        described = Mention.keyed(DESCRIBED, f"{self.document.id} {fold(name)}", name)
        is_plural = bool(re.search(r"[^su]s$|ae$|ces$|[rg]i$", words[-1].word))
        return Referent(parts[0].start, end, entity or described, OBJECT, how, is_plural)

    def _since(self, offset: int) -> list[Referent]:
        return [own for own in self._earlier[-MOST_REMEMBERED:] if own.start >= offset]


def _is_dealt(sentence: Sequence[Chunk], place: int) -> bool:
    """Return whether a phrase is what is sold, given or the like, by the verb on either side."""
    before, after = sentence[:place][-1:], sentence[place + 1 : place + 4]
    if after and after[0].tag is Tag.AUXILIARY and any(own.word in VERBS["be"] for own in after):
        before = after
    # In "gave the curator a vase", the first of the two is no thing.
    elif after and after[0].parts:
        return False
    return any(own.tag is Tag.VERB and stem(own.word) in DEALING for own in before)


def _again(earlier: Referent, phrase: Chunk, how: str) -> Referent:
    return earlier._replace(start=phrase.start, end=phrase.end, how=how)


def _last_names(parts: Sequence[Chunk]) -> Sequence[Chunk]:
    first = max((n + 1 for n, own in enumerate(parts) if own.tag is not Tag.NAME), default=0)
    return parts[first:]


def _noun(own: Referent) -> str:
    return fold(own.entity.name).partition(" of ")[0].rpartition(" ")[2]

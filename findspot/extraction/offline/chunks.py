"""A sentence as a row of chunks: noun phrases, verbs, dates and the small words between them."""

import re
from collections.abc import Container, Iterator, Sequence
from enum import Enum
from itertools import product
from typing import NamedTuple

from findspot.extraction.dates import IN_PROSE, MONTH
from findspot.extraction.mentions import LinkedName
from findspot.extraction.offline.words import TAGS, VERBS, is_reporting, stem
from findspot.extraction.things import is_thing
from findspot.extraction.wrapping import unwrapped
from findspot.record.documents import LINE_END

PERIODS = f"spring|summer|autumn|fall|winter|season|year|month|week|night|[a-z]*day|{MONTH}"
TOKEN = re.compile(
    r"(?P<aside>\([^()]*\)|\[[^\[\]]*\]|\bin turn\b|\b(?:on|for) (?:sale|display)\b|\bin fact\b|"
    r"\b(?:early|late|mid)[ -](?=\d{4})|"
    rf"(?<!the )\b(?:last|next) (?:{PERIODS})\b(?!['’]| \d)|"
    r"\b(?:more than|at least)\b|\b(?:up to|over|about|around|nearly) (?=[$£€]|\d(?!\d{3})))|"
    r"\bas well as\b|\bsuch as\b|\bclose to\b|\b(?:handed|given|gave|sent) back\b|"
    r"\baccording to\b|\bprior to\b|\b(?:rather\s+than|instead\s+of)(?=\s+(?:to|from|by)\b)|"
    r"n['’]t\b|['’]s\b|(?<=s)['’](?= )|"
    r"[$£€]?\d(?:[\d,.]*\d)?(?![\w-])|\w+?(?=n['’]t)|"
    rf"\w+(?:(?:{LINE_END.pattern}|-|['’](?!s\b))\w+)*|[,;:—–?]",
    re.IGNORECASE,
)
TITLE = re.compile(r"([A-Z][a-z]+)\s+of(?:\s+the)?(?:\s+[A-Z][\w-]+)+")
SPELT = {"as well as": "and", "prior to": "before", "n't": "not", "n’t": "not", "’s": "'s"}
SPELT |= {"such as": "including", "close to": "near", "rather than": "not", "instead of": "not"}
SPELT |= {f"{verb} back": "returned" for verb in ("handed", "given", "gave", "sent")}
SPELT |= {"’": "'s", "'": "'s", "—": ",", "–": ","}


class Tag(Enum):
    """A part of speech. The first four make up a noun phrase."""

    NAME = "name"
    WORD = "word"
    DETERMINER = "determiner"
    PRONOUN = "pronoun"
    PHRASE = "phrase"
    VERB = "verb"
    DATE = "date"
    PREPOSITION = "preposition"
    CONJUNCTION = "conjunction"
    RELATIVE = "relative"
    SUBORDINATOR = "subordinator"
    AUXILIARY = "auxiliary"
    ADVERB = "adverb"
    COMMA = "comma"
    STOP = "stop"


TAG_OF = {word: Tag(tag) for tag, words in reversed(TAGS.items()) for word in words}
TAG_OF |= {",": Tag.COMMA, "according to": Tag.PREPOSITION} | dict.fromkeys(";:?", Tag.STOP)
TAG_OF |= {
    f"{tens}-{units}": Tag.DETERMINER
    for tens, units in product(TAGS["determiner"], repeat=2)
    if tens.endswith("ty")
}
NOMINAL = (Tag.NAME, Tag.WORD)


class Chunk(NamedTuple):
    """A word, or a noun phrase with its words."""

    tag: Tag
    start: int
    end: int
    word: str
    """In lower case. Of a phrase, the last."""
    name: LinkedName | None = None
    parts: tuple["Chunk", ...] = ()


EDGE = Chunk(Tag.STOP, 0, 0, "")


def chunks(
    text: str, start: int, end: int, names: Sequence[LinkedName], verbs: Container[str]
) -> list[Chunk]:
    """Return the chunks of the sentence between two offsets. `verbs` are the stems looked for."""
    words = [*_words(text, start, end, names)]
    tagged: list[Chunk] = []
    for word, following in zip(words, [*words[1:], EDGE], strict=False):
        last = next((own for own in reversed(tagged) if own.tag is not Tag.ADVERB), EDGE)
        tagged.append(word._replace(tag=_tag(word, last, following, verbs)))
    found: list[Chunk] = []
    for word in tagged:
        if word.tag not in (*NOMINAL, Tag.DETERMINER, Tag.PRONOUN):
            found.append(word)
            continue
        parts = found.pop().parts if found and _goes_on(found[-1], word) else ()
        found.append(
            Chunk(Tag.PHRASE, (*parts, word)[0].start, word.end, word.word, None, (*parts, word))
        )
    return found


def _words(text: str, start: int, end: int, names: Sequence[LinkedName]) -> Iterator[Chunk]:
    """Yield the words, with each name and each date as one, and without what is in brackets."""
    whole = {
        d.start(): Chunk(Tag.DATE, *d.span(), d[0]) for d in IN_PROSE.finditer(text, start, end)
    }
    for name in names:
        whole[name.start] = Chunk(
            Tag.NAME, name.start, name.end, text[name.start : name.end].lower(), name
        )
    for title in TITLE.finditer(text, start + 1, end):
        # "The Book of Hours" is a book, but "the Head of Antiquities" is someone.
        is_title = is_thing(title[1]) and title[1] not in ("Collection", "Head")
        is_parted = any(own.start < title.start() < own.end for own in names)
        if is_title and not is_parted and whole.get(title.start(), EDGE).end < title.end():
            whole[title.start()] = Chunk(Tag.NAME, *title.span(), title[1].lower())
    reached = start
    for token in TOKEN.finditer(text, start, end):
        if token.start() < reached or token["aside"]:
            continue
        word = unwrapped(text, *token.span()).lower()
        word = SPELT.get(word, word)
        chunk = whole.get(token.start()) or Chunk(TAG_OF.get(word, Tag.WORD), *token.span(), word)
        is_in_a_name = token[0].istitle() and token.start() > start + 1 and chunk.tag is Tag.WORD
        reached = chunk.end
        yield chunk._replace(tag=Tag.NAME) if is_in_a_name or word == "us" != token[0] else chunk


def _tag(word: Chunk, last: Chunk, following: Chunk, verbs: Container[str]) -> Tag:
    """Return a word's part of speech, from the words on either side."""
    own, modifies = word.word, following.tag in NOMINAL and following.word != "'s"
    is_verb_next = following.tag in (Tag.AUXILIARY, Tag.ADVERB) or is_past(following.word)
    if own == "that" and last.tag in NOMINAL and is_verb_next:
        return Tag.RELATIVE
    if own == "her" and not modifies:
        return Tag.PRONOUN
    if word.tag is Tag.DATE and last.tag is Tag.DETERMINER and modifies:
        return Tag.WORD
    if word.tag is not Tag.WORD or own in VERBS["nouns"]:
        return word.tag
    is_in_phrase = last.tag is Tag.DETERMINER or last.word == "'s" or last.word[-1:].isdigit()
    is_in_phrase &= last.tag is not Tag.DATE
    if own.endswith("ly"):
        return Tag.WORD if is_in_phrase else Tag.ADVERB
    if is_past(own):
        is_opening = last.tag in (Tag.PREPOSITION, Tag.VERB, Tag.STOP) or last.word == "or"
        is_opening |= own in ("stolen", "given") and last.tag is not Tag.AUXILIARY
        is_opening |= last.tag is Tag.WORD and last.word.endswith(("ly", "ed", "ent", "al", "ous"))
        is_adjective = modifies and (is_opening or (is_in_phrase and not last.word[-1].isdigit()))
        return Tag.WORD if is_adjective or last.word in ("the", "a", "an") else Tag.VERB
    takes_object = following.tag in (Tag.DETERMINER, Tag.PRONOUN) and not is_in_phrase
    if own.endswith("ing"):
        is_placed = last.tag in (Tag.AUXILIARY, Tag.COMMA, Tag.PREPOSITION, Tag.VERB)
        return Tag.VERB if takes_object or (is_placed and stem(own) in verbs) else Tag.WORD
    has_subject = last.tag in (Tag.NAME, Tag.PRONOUN, Tag.RELATIVE) and own.endswith("s")
    has_subject |= own == "belongs"
    is_after_aid = last.word == "to" or (last.tag is Tag.AUXILIARY and last.word not in VERBS["be"])
    is_said = following.word == "that" or following.tag in (Tag.DETERMINER, Tag.PRONOUN, Tag.NAME)
    if is_reporting(own) and is_said and not is_in_phrase and last.tag in (*NOMINAL, Tag.PRONOUN):
        return Tag.VERB
    if stem(own) in verbs or is_reporting(own):
        return Tag.VERB if is_after_aid or (has_subject and following.word != "of") else Tag.WORD
    return Tag.VERB if takes_object and (is_after_aid or has_subject) else Tag.WORD


def is_past(word: str) -> bool:
    is_past_form = word.endswith("ed") or word in VERBS["irregular"]
    return is_past_form and "-" not in word.removeprefix("re-")


def _goes_on(phrase: Chunk, word: Chunk) -> bool:
    """Return whether a word belongs to the noun phrase before it."""
    if phrase.tag is not Tag.PHRASE or Tag.PRONOUN in (word.tag, phrase.parts[-1].tag):
        return False
    return word.tag is not Tag.DETERMINER or phrase.parts[-1].tag is Tag.DETERMINER

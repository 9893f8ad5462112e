"""Which of those named earlier a pronoun stands for."""

import re
from collections.abc import Sequence

from findspot.extraction.genders import by_name, by_title
from findspot.extraction.offline.chunks import Chunk, Tag
from findspot.extraction.offline.referent import PRONOUN, Referent
from findspot.extraction.offline.words import VERBS, is_noun
from findspot.record.kinds import OBJECT, ORGANISATION, PERSON

PERSONAL = {"he": "he", "him": "he", "she": "she", "her": "she"}


def antecedent(
    sentence: Sequence[Chunk], place: int, earlier: Sequence[Referent], text: str
) -> Referent | None:
    """Return what the pronoun at a place means, among those shortly before it."""
    word, opening = sentence[place].word, sentence[0].start
    is_subject = not is_governed(sentence, place)
    if word in PERSONAL:
        # In "Lenz sold it to him", the two are not one.
        actors = [] if is_subject else [x.entity for x in earlier if _is_actor(x, sentence)][-1:]
        others = {
            own.entity for own in earlier if _pronoun(own, text) not in (PERSONAL[word], None)
        }
        # A name that the case gave may have no type, and still be plainly a woman's or a man's.
        people = [x for x in earlier if x.kind == PERSON or (not x.kind and _pronoun(x, text))]
        # So is the one in "Tazi denied that he".
        if any(own.word in VERBS["denying"] for own in sentence[max(place - 2, 0) : place]):
            people += [x for x in earlier if not x.kind and x.is_subject and x.start >= opening]
        near = [own for own in people if own.entity not in (*actors, *others)]
    elif word == "it" and is_subject and _acts(sentence[place + 1 : place + 5]):
        near = [own for own in earlier if own.kind == ORGANISATION and own.is_subject]
    elif word in ("it", "they", "them"):
        things = (own for own in earlier if (own.kind, own.is_plural) == (OBJECT, word != "it"))
        near = [own for own in things if own.is_subject or not _is_setting(own, text)]
    else:
        return None
    own = [each for each in near if each.start >= opening]
    if own and (word not in PERSONAL or not is_subject):
        return own[-1]
    subjects = [each for each in own if _is_actor(each, sentence)]
    return subjects[-1] if subjects else _topic([*filter(lambda x: x not in own, near)] or own)


def is_governed(sentence: Sequence[Chunk], place: int) -> bool:
    """Return whether the phrase at a place is the object of a verb or a preposition."""
    tags = [Tag.STOP, *(own.tag for own in sentence), Tag.STOP]
    is_joined = tags[place] is Tag.CONJUNCTION and tags[place - 1] is Tag.PHRASE
    if is_joined and tags[place + 2] not in (Tag.VERB, Tag.AUXILIARY, Tag.ADVERB):
        return is_governed(sentence, place - 2)
    return tags[place] in (Tag.PREPOSITION, Tag.VERB)


def _is_setting(own: Referent, text: str) -> bool:
    """Return whether a thing is only where others are kept, as in "letters in the archive"."""
    is_source = re.search(r"\b(?:in|from)\s+\Z", text[max(0, own.start - 8) : own.start])
    name = own.entity.name
    return is_noun(name, "mass") or bool(is_source and is_noun(name.split()[-1], "record"))


def _is_actor(own: Referent, sentence: Sequence[Chunk]) -> bool:
    """Return whether someone is a subject, if only by a "who" that follows."""
    after = next((x.word for x in sentence if x.start >= own.end and x.tag is not Tag.COMMA), "")
    return own.is_subject or (after == "who" and own.start >= sentence[0].start)


def _topic(near: Sequence[Referent]) -> Referent | None:
    """Return what the last sentence was about: what it had as a pronoun, or its first subject."""
    prominent = [own for own in near if own.is_subject or own.how == PRONOUN] or near
    last = [own for own in prominent if own.sentence == prominent[-1].sentence]
    is_replaced = last and near[-1].sentence > last[0].sentence and near[-1].kind == OBJECT
    return near[-1] if is_replaced else next(iter(last), None)


def _acts(after: Sequence[Chunk]) -> bool:
    """Return whether a verb and its object follow, as in "it bought the vase"."""
    tags = [
        own.tag for own in after if own.tag is not Tag.ADVERB and own.word not in ("has", "had")
    ]
    return tags[:2] == [Tag.VERB, Tag.PHRASE]


def _pronoun(own: Referent, text: str) -> str | None:
    if own.how == PRONOUN:
        return PERSONAL.get(text[own.start : own.end].lower())
    return by_title(text, own.start) or by_name(own.entity.name)

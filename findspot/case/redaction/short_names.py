"""Names that may be short for another in the case, as "G. Varro" is for "Giulio Varro"."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from findspot.case.redaction.cleaning import JOINING
from findspot.case.redaction.status import Named
from findspot.case.redaction.words import is_common, key_of, words_in
from findspot.extraction.genders import GIVEN_NAMES, by_name
from findspot.extraction.provenance.places import is_place
from findspot.identity.names import PARTICLES, Name, life_in, parse_name, words_of
from findspot.record.keys import BY_NAME

# A surname that more have than this points to no one.
MOST_BEARERS = 100


class Spelling(NamedTuple):
    """One way in which a person's name is written."""

    text: str
    name: Name
    others: tuple[str, ...]
    """Its words, less the surname and any particles."""


class Bearer(NamedTuple):
    named: Named
    spellings: list[Spelling]


def fuller_names(named: Iterable[Named], apart: Collection[frozenset[str]]) -> dict[str, str]:
    """Return the key of the one fuller name that each short one fits, by the short one's key.

    `apart` has the pairs of keys that the user has judged to be two.
    """
    families = defaultdict(list)
    for own in named:
        bearer = Bearer(own, [*_spellings(own)])
        for surname in {key_of(x.name.main) for x in bearer.spellings}:
            families[surname].append(bearer)
    found: dict[str, str] = {}
    for surname in sorted(x for x in families if 1 < len(families[x]) <= MOST_BEARERS):
        family = sorted(families[surname], key=_fullness, reverse=True)
        by_key = {bearer.named.key: bearer for bearer in family}
        for place, short in enumerate(family):
            fitting = {x.named.key for x in family[:place] if _is_short_for(short, x)}
            full, *others = {found.get(key, key) for key in fitting} or {""}
            is_apart = any(frozenset((short.named.key, x)) in apart for x in (full, *fitting))
            if full in by_key and not (others or is_apart) and _may_be_one(short, by_key[full]):
                found[short.named.key] = full
    return {short: full for short, full in found.items() if full not in found}


def _spellings(own: Named) -> Iterator[Spelling]:
    for text in filter(_is_one_persons, sorted(own.names)):
        for name in parse_name(text)[:1]:
            if name.main and not (name.bodies or name.has_legal_form):
                others = (x for x in name.words if x != name.main and x not in PARTICLES)
                yield Spelling(text, name, (*map(key_of, others),))


def _is_one_persons(text: str) -> bool:
    """Return whether a name is neither a couple's nor a description, as "Varro's son" is."""
    words = [word.text for word in words_in(text)]
    return "&" not in text and all(x in JOINING for x in words if x.islower())


def _fullness(own: Bearer) -> tuple[int, bool, int, str]:
    letters = max(len("".join(x.others)) for x in own.spellings)
    return letters, _has_an_id(own.named), len(own.named.claims), own.named.key


def _has_an_id(own: Named) -> bool:
    return not own.key.startswith(f"{BY_NAME}:")


def _is_short_for(short: Bearer, full: Bearer) -> bool:
    return all(any(_fits(own, other) for other in full.spellings) for own in short.spellings)


def _fits(short: Spelling, full: Spelling) -> bool:
    one, other, rest = short.name, full.name, iter(full.others)
    # "Mrs Giulio Varro" is not Giulio, but "Mrs Varro" may be Anna Varro.
    pronouns = [_pronoun(short), _pronoun(full)]
    is_spouse = (
        one.is_wife != other.is_wife and _has_given_name(short) and pronouns != ["she", "she"]
    )
    return (
        key_of(one.main) == key_of(other.main)
        and (one.generation, one.numerals) == (other.generation, other.numerals)
        and one.aside in ((), other.aside)
        and all(any(word in (x, x[:1]) for x in rest) for word in short.others)
        and not (is_spouse or _differ(pronouns))
        and not _differ([life_in(short.text)[0], life_in(full.text)[0]])
    )


def _has_given_name(own: Spelling) -> bool:
    surname = (words for words in map(words_of, own.text.split()) if own.name.main in words)
    return not {*own.others} <= {key_of(word) for words in surname for word in words}


def _pronoun(own: Spelling) -> str | None:
    """Return "he" or "she", if a title or a given name shows it. An initial shows nothing."""
    first, *_ = *words_of(own.text), ""
    return by_name(own.text) if first[1:] and first != own.name.main else None


def _differ(known: Sequence[object]) -> bool:
    return len({*known} - {None}) > 1


def _may_be_one(short: Bearer, full: Bearer) -> bool:
    """Return whether both may be one person: "Paris" is not short for "Goupil Paris"."""
    one, other, name = short.named, full.named, full.spellings[0].name
    words = [word for word in name.words if word[1:] and word not in PARTICLES]
    is_of_words = is_place(name.main) or any(is_common(word.title()) for word in words)
    is_too_long = (
        words[2:] and full.spellings[0].text.split()[2:] and GIVEN_NAMES.keys().isdisjoint(words)
    )
    is_unlike = one.types and other.types and {*one.types}.isdisjoint(other.types)
    is_only_a_place = is_place(one.name)
    is_personal = other.is_person or not (is_of_words or is_too_long)
    is_too_early = other.births and (one.first_seen or 9999) < min(other.births)
    # "Mrs Varro" is more likely the wife of a Varro whose given name shows nothing.
    is_a_wife = any(x.name.is_wife for x in short.spellings) and not any(
        _pronoun(x) == "she" for x in full.spellings
    )
    is_ruled_out = is_too_early or is_a_wife or other.key in one.unlike
    return is_personal and not (_has_an_id(one) or is_unlike or is_only_a_place or is_ruled_out)

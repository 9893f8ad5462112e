"""A case's predicates, each with the kinds that it links and the ways in which prose states it."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any, NamedTuple

from findspot.errors import BadFile
from findspot.extraction.offline.words import EVENTS, FRAMES, TAGS, stem
from findspot.record.keys import predicate_key
from findspot.record.kinds import OBJECT, ORGANISATION, PERSON, PLACE
from findspot.util.limits import toml

AGENT, THEME = "agent", "theme"
PARTY = frozenset((PERSON, ORGANISATION))
NAMED = PARTY | {PLACE}
KINDS = {
    **dict.fromkeys(("person", "people", "man", "woman", "child", "artist"), frozenset([PERSON])),
    **dict.fromkeys(
        ("organisation", "organization", "body", "company", "firm", "museum", "institution"),
        frozenset([ORGANISATION]),
    ),
    **dict.fromkeys(("place", "site", "country", "town", "city", "location"), frozenset([PLACE])),
    **dict.fromkeys(("object", "artwork", "painting", "artefact", "thing"), frozenset([OBJECT])),
    **dict.fromkeys(("party", "parties", "someone", "somebody", "dealer", "owner"), PARTY),
}
KEYS = {"meaning", "subject", "object", "wordings", "cues", "needs_cue", "symmetric"}
KNOWN = tomllib.loads(files(__package__).joinpath("known_predicates.toml").read_text("utf-8"))
USUAL_NAMES = {other: name for name, entry in KNOWN.items() for other in entry.get("also", ())}

INVERSES = {other: name for name, entry in KNOWN.items() for other in entry.get("inverses", ())}


class Frame(NamedTuple):
    """Some verbs, and the parts that a predicate's two ends play beside them."""

    stems: frozenset[str]
    subject: str
    object: str


class Predicate(NamedTuple):
    """What to look for."""

    name: str
    meaning: str
    subject: frozenset[str]
    object: frozenset[str]
    """The kinds that each end may be."""
    wordings: tuple[str, ...]
    """Sentences that state it, with `{subject}` and `{object}`."""
    frames: tuple[Frame, ...]
    cues: tuple[str, ...]
    """The starts of words that point to it."""
    is_of_pairs: bool
    """Whether any two names may be tried, since prose states it with no verb too."""
    is_known: bool
    """Whether Findspot knows how prose states it, and does not only go by its name."""
    needs_cue: bool
    symmetric: bool


def predicates_from(text: str) -> list[Predicate]:
    """Return the predicates in the TOML of a case's list."""
    entries = toml(text, "The list of predicates is not valid TOML")
    if not entries or not all(isinstance(entry, str | dict) for entry in entries.values()):
        raise BadFile('The list of predicates needs lines such as "sold to" = "its meaning".')
    return [
        _predicate(name, {"meaning": entry} if isinstance(entry, str) else entry)
        for name, entry in entries.items()
    ]


def with_verbs(names: Iterable[str]) -> list[Predicate]:
    """Return the usual predicates and these others, to be looked for only beside their verbs."""
    others = [name for name in names if usual_triple("", name, "")[1] not in KNOWN]
    return [_beside_verbs(_predicate(name, {})) for name in (*KNOWN, *others)]


def _beside_verbs(own: Predicate) -> Predicate:
    # Only two names that merely stand close need a body to be the employer.
    subject, target = (
        PARTY if own.is_of_pairs and kinds == {ORGANISATION} else kinds
        for kinds in (own.subject, own.object)
    )
    return own._replace(subject=subject, object=target, is_of_pairs=False)


def verbs_of_dealings(predicates: Iterable[str]) -> dict[int, set[str]]:
    """Return the stems that tell of a sale, a gift or the like, by each such predicate's place."""
    found = {}
    for place, predicate in enumerate(predicates):
        entry = KNOWN.get(usual_triple("", predicate, "")[1], {})
        if entry.get("subject") == entry.get("object") == "party":
            # That money was paid, or that a thing passed, may tell of any dealing.
            groups = [*(frame.split()[0] for frame in entry["frames"]), "pay", "pass"]
            found[place] = {stem(x) for own in groups for x in (*FRAMES[own], *EVENTS.get(own, ()))}
    return found


def telling_stems(predicate: str) -> set[str]:
    """Return the stems of the words that tell a predicate apart, as "trustee" does "trustee of"."""
    return {*map(stem, _telling(predicate_key(predicate)))}


def usual_kinds(predicate: str) -> tuple[frozenset[str], frozenset[str]]:
    """Return the kinds that a known predicate's subject and object have, or else none."""
    first, usual, _ = usual_triple("a", predicate, "b")
    entry = KNOWN.get(usual, {})
    one, other = (_kinds(entry[end]) if entry else frozenset() for end in ("subject", "object"))
    return (one, other) if first == "a" else (other, one)


def usual_triple(subject: str, predicate: str, target: str) -> tuple[str, str, str]:
    """Return one wording for "A sold to B", "A sells to B" and "B bought from A"."""
    if inverse := INVERSES.get(words := _usual_name(predicate)):
        return target, inverse, subject
    ends = sorted((subject, target)) if KNOWN.get(words, {}).get("symmetric") else (subject, target)
    return ends[0], words, ends[1]


def _usual_name(predicate: str) -> str:
    """Return "sold to" for `sells_to`. A predicate that is not known keeps its words."""
    words = predicate_key(predicate)
    return USUAL_NAMES.get(words, words)


def _predicate(name: str, own: Mapping[str, Any]) -> Predicate:
    words = _usual_name(name)
    entry = KNOWN.get(words, {}) | dict(own)
    try:
        if not name.strip():
            raise ValueError("it has no name")
        if unknown := own.keys() - KEYS:
            raise ValueError(f"it has no setting “{min(unknown)}”")
        meaning = str(entry.get("meaning", words))
        subject, target = (
            _end(own.get(end), KNOWN.get(words, {}).get(end), meant)
            for end, meant in zip(("subject", "object"), _kinds_meant(meaning), strict=True)
        )
        subject, target = subject or PARTY, target or NAMED | {OBJECT}
        wordings = _listed(entry.get("wordings", _wording(words, subject)))
        if not all("{subject}" in each and "{object}" in each for each in wordings):
            raise ValueError("each wording needs {subject} and {object}")
        cues = _listed(entry.get("cues", _telling(words)))
        frames = [*map(_frame, _listed(entry.get("frames", [])))]
    except (ValueError, TypeError, AttributeError, KeyError) as error:
        raise BadFile(f"The predicate “{name}” cannot be read: {error}.") from error
    return Predicate(
        name,
        meaning,
        subject,
        target,
        wordings,
        (*(frames or _frames_of(words, cues, subject) * (words not in KNOWN)),),
        (*(stem(cue.lower()) if len(cue) > 4 else cue.lower() for cue in cues),),
        is_of_pairs=("cues" in entry or not frames) and bool(subject & NAMED and target & NAMED),
        is_known=words in KNOWN,
        needs_cue=bool(entry.get("needs_cue")),
        symmetric=bool(entry.get("symmetric")),
    )


def _listed(value: str | list[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else (*map(str.strip, value),)


def _kinds(value: str | list[str]) -> frozenset[str]:
    words = re.findall(r"\b(?!or\b)\w+", " ".join(_listed(value)).lower())
    if not words or not KINDS.keys() >= {*words}:
        raise ValueError("an end is a person, an organisation, a party, a place or an object")
    return frozenset().union(*(KINDS[word] for word in words))


def _end(given: str | None, usual: str | None, meant: frozenset[str]) -> frozenset[str]:
    """Return an end's kinds. A meaning may say which kind of party a known predicate has."""
    if given or not usual:
        return _kinds(given) if given else meant
    return meant if _kinds(usual) == PARTY and meant and meant < PARTY else _kinds(usual)


def _kinds_meant(meaning: str) -> tuple[frozenset[str], frozenset[str]]:
    """Return the kinds of the two ends in a meaning such as "a person lived in a place"."""
    runs = re.findall(r"\w+(?: or (?:an? )?\w+)*", meaning.lower())
    found = [frozenset().union(*(KINDS.get(word, ()) for word in run.split())) for run in runs]
    first, later = frozenset().union(*found[:2]), [*filter(None, found[2:])]
    is_mutual = re.search(r"\b(?:two|another|other)\b", meaning.lower())
    return first, later[-1] if later else first if is_mutual else frozenset()


def _telling(name: str) -> list[str]:
    return [word for word in name.split() if not any(word in own for own in TAGS.values())]


def _wording(name: str, subject: frozenset[str]) -> str:
    first, *rest = name.split()
    is_verb = first in TAGS["auxiliary"] or not rest or re.search("s$|ed$", first)
    is_state = rest[-1:] in (["in"], ["of"], ["by"], ["at"]) and not re.match(
        "has|is|was|liv", first
    )
    is_passive = subject == {OBJECT} and rest and first not in TAGS["auxiliary"]
    needs_be = is_passive or (is_state and not (is_verb and first.endswith("s")))
    return f"{{subject}} {'was ' * bool(needs_be)}{name} {{object}}."


def _frame(words: str) -> Frame:
    verbs, subject, target = words.split()
    return Frame(frozenset(map(stem, FRAMES.get(verbs, [verbs]))), subject, target)


def _frames_of(name: str, cues: tuple[str, ...], subject: frozenset[str]) -> list[Frame]:
    """Return the frame that a name such as "lent to" or "made by" shows."""
    stems = {*map(stem, cues)}
    stems = stems.union(*(own for verbs in FRAMES.values() if (own := {*map(stem, verbs)}) & stems))
    last = name.split()[-1]
    if last == "by":
        return [Frame(frozenset(stems), THEME, AGENT)]
    target = last if last in TAGS["preposition"] else THEME
    is_theme = subject == {OBJECT} and target != THEME
    return [Frame(frozenset(stems), THEME if is_theme else AGENT, target)]

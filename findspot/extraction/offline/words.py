"""The lists of words.toml, and the forms of a verb."""

import re
import tomllib
from collections import Counter
from importlib.resources import files

_FILE = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
TAGS, VERBS, NOUNS, FRAMES, EVENTS, SORTS, LANGUAGES = (
    {name: frozenset(words.split()) for name, words in _FILE[part].items()}
    for part in ("tags", "verbs", "nouns", "frames", "events", "sorts", "languages")
)


def stem(verb: str) -> str:
    """Return what a regular verb's forms share: "donat" for donate, donated and donating."""
    bare = re.sub(r"(?<=\w\w)(?:es|(?<!s)s|ed|ing|e)$", "", verb)
    # "Founded" is no form of "found".
    return verb if bare in VERBS["irregular"] else re.sub(r"([bgmnprt])\1$", r"\1", bare)


def is_reporting(word: str) -> bool:
    """Return whether a word is a form of a verb such as "say" or "deny"."""
    return stem(word) in REPORTING


def is_noun(word: str, kind: str) -> bool:
    """Return whether a word, or its singular, is in one of the lists of nouns."""
    return not NOUNS[kind].isdisjoint((word, word.removesuffix("s"), word.removesuffix("es")))


def is_english(text: str) -> bool:
    """Return whether a text has more of the commonest English words than of other languages'."""
    words = Counter(re.findall(r"\w+", text.lower()))
    ours, theirs = (sum(words[word] for word in LANGUAGES[own]) for own in ("english", "others"))
    return ours >= theirs or theirs < 3


REPORTING = {*map(stem, VERBS["reporting"] | VERBS["denying"])}
DEALING = {stem(verb) for frame in VERBS["dealing"] for verb in FRAMES[frame]}

"""Links that would accuse someone. No model may guess at those unless the vocabulary says so."""

import re
import tomllib
from collections.abc import Sequence
from functools import cached_property
from importlib.resources import files

import numpy as np

from findspot.record.graph import Flags, Graph, Ints
from findspot.record.keys import predicate_key
from findspot.record.kinds import PARTIES
from findspot.record.vocabulary import Vocabulary

ACCUSING = re.compile(
    r"\b(?:arrest|convict|indict|prosecute[ds]|sentenced|jail|imprison|accus[ei]|suspect|guilty|"
    r"charged|investigated|raid(?:ed|s)?\b|loot|smuggl|traffick|steal|stole|theft|thie[fv]|"
    r"rob(?:bed|ber|s\b)|plunder|pillag|fraud|defraud|forge[drs]|fake[dr]|brib(?:e|ing)|launder|"
    r"murder|kill(?:ed|er|s)\b|crimes?\b|criminal|illegal|illicit|tombarol|huaquer|legal status|"
    r"poacher|nighthawk|swindler|embezzler|counterfeiter|gangster|terroris)"
)
# In a name, such a word may be innocent: a fence, a damaged vase or a burnt layer.
_MISDEEDS = tomllib.loads(files(__package__).joinpath("misdeeds.toml").read_text("utf-8"))
MISDEEDS = re.compile(rf"\b(?:{'|'.join(x for own in _MISDEEDS.values() for x in own)})")
# Of an object, "stolen from" names a victim and "looted in" a place.
OF_A_LOSS = re.compile(
    r"\b(?:stolen|looted|plundered|pillaged|poached|smuggled|cut|torn|damaged|destroyed|"
    r"concealed) (?:from|at|in|near)$"
)


class Bars:
    """The links of a graph at which no model may guess."""

    def __init__(self, graph: Graph, vocabulary: Vocabulary | None = None) -> None:
        """Without a vocabulary, the one that the graph was trained with holds."""
        names, self._graph = graph.predicates, graph
        said: Sequence[bool | None] = graph.predicted or [None] * len(names)
        if vocabulary is not None:
            said = [*map(vocabulary.predicts, names)]
        self.predicates: Flags = ~np.array([*map(may_predict, names, said)], dtype=bool)
        """Those that are barred whatever they link."""
        self._is_free = np.array([*map(bool, said)], dtype=bool)
        self._is_loss = np.array([*map(is_of_a_loss, names)], dtype=bool)

    def on(self, triples: Ints) -> Flags:
        """Return which triples are barred."""
        subjects, predicates, targets = triples.T
        inverses = predicates + len(self.predicates)
        return self.on_ends(predicates, subjects) | self.on_ends(inverses, targets)

    def on_ends(self, parts: Ints, entities: Ints) -> Flags:
        """Return which entities may not be given these parts, numbered as for `can_play`."""
        distinct, places = np.unique(entities, return_inverse=True)
        accuses = np.array([is_accusing_name(self._graph.names[x]) for x in distinct], dtype=bool)
        is_free = self._is_free[parts % len(self.predicates)]
        found: Flags = self.on_kinds(parts, entities) | (accuses[places] & ~is_free)
        return found

    def on_kinds(self, parts: Ints, entities: Ints) -> Flags:
        """Return which parts are barred to all of these entities' kinds, whatever their names."""
        is_object, predicates = np.divmod(parts, len(self.predicates))
        # A vase that was "looted at" a site is a loss, but a man who looted there is a thief.
        is_thief = self._is_party[entities] & self._is_loss[predicates] & (is_object == 0)
        found: Flags = self.predicates[predicates] | (is_thief & ~self._is_free[predicates])
        return found

    @cached_property
    def _is_party(self) -> Flags:
        if not (self._graph.kinds and self._is_loss.any()):
            return np.zeros(len(self._graph.keys), dtype=bool)
        return np.isin(self._graph.kinds, [*PARTIES])


def may_predict(predicate: str, said: bool | None) -> bool:
    """Return whether models may guess at a predicate, given what the vocabulary `said` of it."""
    words = OF_A_LOSS.sub("", predicate_key(predicate))
    accuses = ACCUSING.search(words) or MISDEEDS.search(words)
    return not accuses if said is None else said


def why_barred(predicate: str, said: bool | None) -> str:
    """Return a sentence for one who asked about a barred predicate."""
    if said is False:
        return f"The vocabulary bars guesses at “{predicate}”."
    return (
        f"A guess at “{predicate}” would accuse someone, so none is made. To allow it, set "
        "predict = true for it in vocabulary.toml."
    )


def is_of_a_loss(predicate: str) -> bool:
    """Return whether a predicate says where or from whom something was taken."""
    return bool(OF_A_LOSS.search(predicate_key(predicate)))


def is_accusing_name(name: str) -> bool:
    """Return whether a link to a name would accuse, as one to "convicted" or "looters" would.

    Further capitals show a real name, such as the Art Crime Team's or Ann Forger's.
    """
    first, *rest = name.split() or [""]
    is_title = bool(rest) and first.istitle() and rest[0].istitle()
    return not is_title and bool(ACCUSING.search(name.lower()))

"""Which predicates say the same thing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from findspot.errors import BadFile
from findspot.record.decision import INVERSE, SAME
from findspot.record.judgement import Judgement
from findspot.record.keys import predicate_key
from findspot.util.limits import toml


class Sense(NamedTuple):
    """The declared predicate that a word stands for, and whether it swaps the two ends."""

    predicate: str
    inverted: bool = False
    symmetric: bool = False


@dataclass(frozen=True)
class Vocabulary:
    """The meaning of each predicate that has been declared or judged."""

    senses: Mapping[str, Sense] = field(default_factory=dict)
    predicted: Mapping[str, bool] = field(default_factory=dict)
    """The predicates that models are told to guess at, or not to."""

    @classmethod
    def from_toml(cls, text: str) -> "Vocabulary":
        entries = toml(text, "The vocabulary is not valid TOML")
        senses: dict[str, Sense] = {}
        for predicate, entry in entries.items():
            for word, sense in _declared(predicate, entry):
                if senses.setdefault(predicate_key(word), sense) != sense:
                    raise BadFile(f"The vocabulary gives “{word}” two meanings. Keep one.")
        return cls(senses, {x: own["predict"] for x, own in entries.items() if "predict" in own})

    def predicts(self, predicate: str) -> bool | None:
        """Return whether models may guess at a predicate, or None if it is not said."""

        def meaning(words: str) -> str:
            return predicate_key(self.sense(words).predicate)

        said = [
            own for words, own in self.predicted.items() if meaning(words) == meaning(predicate)
        ]
        return all(said) if said else None

    def sense(self, predicate: str) -> Sense:
        return self.senses.get(predicate_key(predicate)) or Sense(predicate)

    def following(self, judged: Iterable[Judgement]) -> "Vocabulary":
        """Return it with the predicates joined that were judged the same, or inverses."""
        for each in judged:
            if each.word in (SAME, INVERSE):
                self = self._joining(each.left, each.right, inverted=each.word == INVERSE)
        return self

    def _joining(self, kept: str, other: str, *, inverted: bool) -> "Vocabulary":
        """Return it with `other`, and its synonyms, as a synonym or an inverse of `kept`."""
        new, old = self.sense(kept), self.sense(other)
        new_key, old_key = predicate_key(new.predicate), predicate_key(old.predicate)
        if new_key == old_key:
            return self
        symmetric, turns = new.symmetric or old.symmetric, inverted ^ new.inverted ^ old.inverted
        senses = {new_key: Sense(new.predicate), old_key: Sense(old.predicate), **self.senses}
        for word, sense in senses.items():
            if (key := predicate_key(sense.predicate)) in (new_key, old_key):
                is_turned = sense.inverted ^ (turns and key == old_key)
                senses[word] = Sense(new.predicate, is_turned and not symmetric, symmetric)
        return Vocabulary(senses, self.predicted)


def _declared(predicate: str, entry: Any) -> list[tuple[str, Sense]]:
    if not _is_well_formed(entry):
        raise BadFile(
            f"In the vocabulary, [{predicate}] may hold only `synonyms` and `inverses`, "
            "each a list of predicates in quotes, and `symmetric` and `predict`, "
            "each true or false."
        )
    sense = Sense(predicate, symmetric=entry.get("symmetric", False))
    inverse = sense._replace(inverted=not sense.symmetric)
    return [(word, sense) for word in (predicate, *entry.get("synonyms", []))] + [
        (word, inverse) for word in entry.get("inverses", [])
    ]


def _is_well_formed(entry: Any) -> bool:
    return isinstance(entry, dict) and all(
        isinstance(value, bool)
        if key in ("symmetric", "predict")
        else key in ("synonyms", "inverses")
        and isinstance(value, list)
        and all(isinstance(word, str) for word in value)
        for key, value in entry.items()
    )

"""Names of people, organisations and places, from a pretrained token classifier."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from findspot.errors import BadArgument
from findspot.extraction.inference import Question, Transformer, answers, transformer
from findspot.extraction.sentences import passages
from findspot.record.kinds import ORGANISATION, PERSON, PLACE

KINDS = {
    **dict.fromkeys(("PER", "PERSON"), PERSON),
    **dict.fromkeys(("ORG", "ORGANIZATION", "ORGANISATION"), ORGANISATION),
    **dict.fromkeys(("LOC", "GPE", "LOCATION", "PLACE"), PLACE),
}
PASSAGE_LENGTH = 700
ALONE = re.compile(r"[\u0e00-\u0eff\u3000-\u9fff\uff0c,;:()/]")

Labelled = tuple[int, int, str, float]
"""A start, an end, a label and its probability."""


class NameSpan(NamedTuple):
    """Where a name stands in a text, and what kind of thing it names."""

    start: int
    end: int
    kind: str | None
    score: float = 1


def recognise(texts: Sequence[str], model: str, memo_file: Path | None) -> list[list[NameSpan]]:
    """Return the names in each text, of any length. Only passages that the memo lacks are read."""
    parts = [(n, *span) for n, text in enumerate(texts) for span in passages(text, PASSAGE_LENGTH)]
    asked = [(texts[number][start:end],) for number, start, end in parts]
    found: list[list[NameSpan]] = [[] for _ in texts]
    for (number, start, _), names in zip(
        parts, answers(asked, model, _reader, memo_file, "Finding names"), strict=True
    ):
        found[number] += [
            NameSpan(start + first, start + last, KINDS[label], score)
            for first, last, label, score in names
            if label in KINDS
        ]
    return found


def _reader(model: str) -> Callable[[Sequence[Question]], list[list[Labelled]]]:
    loaded = transformer(model, "TokenClassification")
    if KINDS.keys().isdisjoint(label.upper().rpartition("-")[2] for label in loaded.labels):
        raise BadArgument(f"{model} is no model of names: it has no label such as PER or ORG.")
    return partial(_read, loaded)


def _read(model: Transformer, batch: Sequence[Question]) -> list[list[Labelled]]:
    tokens, probabilities = model.probabilities(batch, return_overflowing_tokens=True)
    scores, best = probabilities.max(-1)
    found: list[list[Labelled]] = [[] for _ in batch]
    for row, passage in enumerate(tokens["overflow_to_sample_mapping"].tolist()):
        labels = [model.labels[label].upper() for label in best[row].tolist()]
        words = _words(batch[passage][0], tokens.encodings[row], labels, scores[row].tolist())
        found[passage] += _names(words)
    return found


def _words(
    text: str, tokens: Any, labels: Sequence[str], scores: Sequence[float]
) -> Iterator[Labelled]:
    """Yield each word with the label of its first piece."""
    offsets, words = tokens.offsets, tokens.word_ids
    # Some tokenisers part words only at spaces, and so not at a comma, nor anywhere in Chinese.
    alone = [n if ALONE.match(text, start, end) else None for n, (start, end) in enumerate(offsets)]
    for (word, _), pieces in groupby(range(len(words)), key=lambda n: (words[n], alone[n])):
        if word is not None:
            first, last = (places := [*pieces])[0], places[-1]
            yield offsets[first][0], offsets[last][1], labels[first], scores[first]


def _names(words: Iterator[Labelled]) -> list[Labelled]:
    """Join the words of one kind, unless one is labelled as a beginning."""
    runs: list[list[Labelled]] = []
    for start, end, label, score in words:
        mark, _, kind = label.rpartition("-")
        if not runs or mark == "B" or runs[-1][0][2] != kind:
            runs.append([])
        runs[-1].append((start, end, kind, score))
    named = (run for run in runs if run[0][2] != "O")
    return [(run[0][0], run[-1][1], run[0][2], fmean(word[3] for word in run)) for run in named]

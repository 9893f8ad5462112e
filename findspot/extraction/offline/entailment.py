"""Whether a sentence entails a statement, by a pretrained model."""

from collections.abc import Callable, Sequence
from pathlib import Path

from findspot.errors import BadArgument
from findspot.extraction.inference import Question, answers, transformer


def entailment(pairs: Sequence[Question], model: str, memo_file: Path | None) -> list[float]:
    """Return the probability that each premise entails its hypothesis."""
    return answers(pairs, model, _judge, memo_file, "Reading relations")


def _judge(model: str) -> Callable[[Sequence[Question]], list[float]]:
    loaded = transformer(model, "SequenceClassification")
    labels = [label.lower() for label in loaded.labels]
    if "entailment" not in labels:
        raise BadArgument(f"{model} is no model of entailment: it has no label of that name.")
    return lambda batch: loaded.probabilities(batch)[1][:, labels.index("entailment")].tolist()

"""Names of people, organisations and places, from a pretrained token classifier."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from findspot.errors import BadArgument
from findspot.extraction.sentences import passages
from findspot.util.hub import pretrained
from findspot.util.memo import opened_memo
from findspot.util.progress import track

MODEL = "dslim/bert-base-NER"
PERSON, ORGANISATION, PLACE = "Person", "Organisation", "Place"
KINDS = {
    **dict.fromkeys(("PER", "PERSON"), PERSON),
    **dict.fromkeys(("ORG", "ORGANIZATION", "ORGANISATION"), ORGANISATION),
    **dict.fromkeys(("LOC", "GPE", "LOCATION", "PLACE"), PLACE),
}
PASSAGE_LENGTH, OVERLAP_TOKENS = 700, 64


class NameSpan(NamedTuple):
    """Where a name stands in a text, and what kind of thing it names."""

    start: int
    end: int
    kind: str | None
    score: float = 1


def recognise(texts: Sequence[str], model: str, memo_file: Path | None) -> list[list[NameSpan]]:
    """Return the names in each text, of any length. Only passages that the memo lacks are read."""
    parts = [(n, *span) for n, text in enumerate(texts) for span in passages(text, PASSAGE_LENGTH)]
    found: list[list[NameSpan]] = [[] for _ in texts]
    # A folder's weights may be trained anew under the same name.
    weights = sorted(file.stat().st_mtime_ns for file in Path(model).glob("*.safetensors"))
    with opened_memo(memo_file) as memo:
        for number, start, end in track(parts, "Finding names"):
            question = [model, passage := texts[number][start:end], *weights]
            if (answer := memo.get(question)) is None:
                memo.put(question, answer := json.dumps(_read(model, passage)).encode())
            found[number] += [
                NameSpan(start + first, start + last, KINDS[label], score)
                for first, last, label, score in json.loads(answer)
                if label in KINDS
            ]
    return found


def _read(model: str, passage: str) -> list[tuple[int, int, str, float]]:
    return [
        (int(hit["start"]), int(hit["end"]), hit["entity_group"].upper(), float(hit["score"]))
        for hit in classifier(model)(passage, stride=OVERLAP_TOKENS)
    ]


@cache
def classifier(model: str, strategy: str = "first") -> Any:
    """Return the model as a pipeline. It belongs to no case, so a process loads it once."""
    from transformers import AutoModelForTokenClassification, AutoTokenizer, pipeline

    def load(folder: str) -> Any:
        network = AutoModelForTokenClassification.from_pretrained(folder, use_safetensors=True)
        return pipeline(
            "token-classification",
            network,
            tokenizer=AutoTokenizer.from_pretrained(folder),
            aggregation_strategy=strategy,
            device="cpu",
        )

    loaded = pretrained(Path(model) if model != MODEL and Path(model).is_dir() else model, load)
    labels = {label.upper().rpartition("-")[2] for label in loaded.model.config.id2label.values()}
    if not labels & KINDS.keys():
        raise BadArgument(f"{model} is no model of names: it has no label such as PER or ORG.")
    return loaded

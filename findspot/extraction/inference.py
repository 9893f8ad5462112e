"""A pretrained transformer, put to many short texts: in batches, on every core, and only once."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from findspot.kge.parallel import distributed_map
from findspot.util.hub import NAMES_MODEL, RELATIONS_MODEL, pretrained
from findspot.util.memo import opened_memo
from findspot.util.progress import step

if TYPE_CHECKING:
    import torch

Answer = TypeVar("Answer")
Question = tuple[str, ...]
"""A text, or a pair of texts."""

# A batch that fits the processor's cache is faster than a larger one.
CHARACTERS_PER_BATCH, MAX_TOKENS = 4000, 512


class Transformer:
    """A classifier of tokens or of texts, with its tokeniser."""

    def __init__(self, folder: str, task: str) -> None:
        import transformers

        from findspot.kge.precision import best_device, precision

        self.tokeniser = transformers.AutoTokenizer.from_pretrained(folder)
        self.network = (
            getattr(transformers, f"AutoModelFor{task}")
            .from_pretrained(folder, use_safetensors=True, dtype=precision(best_device()))
            .to(best_device())
        )
        self.labels = [label for _, label in sorted(self.network.config.id2label.items())]
        self._tokenising = threading.Lock()

    def probabilities(self, batch: Sequence[Question], **how: Any) -> tuple[Any, "torch.Tensor"]:
        """Return the batch's tokens, and the probability of each label."""
        import torch

        with self._tokenising:
            tokens = self.tokeniser(
                *([*texts] for texts in zip(*batch, strict=True)),
                padding=True,
                truncation=True,
                max_length=MAX_TOKENS,
                return_tensors="pt",
                **how,
            )
        names = (name for name in self.tokeniser.model_input_names if name in tokens)
        inputs = {name: tokens[name].to(self.network.device) for name in names}
        with torch.inference_mode():
            return tokens, self.network(**inputs).logits.float().softmax(-1).cpu()


@cache
def transformer(model: str, task: str) -> Transformer:
    """Return a model by its name or its folder. It is no case's own, so it is loaded once."""
    return pretrained(_located(model), lambda folder: Transformer(folder, task))


def _located(model: str) -> str | Path:
    # A folder with a default's name may have come in someone else's case.
    is_folder = model not in (NAMES_MODEL, RELATIONS_MODEL) and Path(model).is_dir()
    return Path(model).resolve() if is_folder else model


def answers(
    questions: Sequence[Question],
    model: str,
    load: Callable[[str], Callable[[Sequence[Question]], Sequence[Answer]]],
    memo_file: Path | None,
    description: str,
) -> list[Answer]:
    """Return the answers as JSON holds them. The model is loaded only for those the memo lacks."""
    # A folder's weights may be trained anew under the same name.
    weights = sorted(file.stat().st_mtime_ns for file in Path(model).glob("*.safetensors"))
    with opened_memo(memo_file) as memo:
        kept = {own: memo.get([model, *own, *weights]) for own in questions}
        if batches := [*_batches([own for own, answer in kept.items() if answer is None])]:
            with step(description, len(batches)) as advance:
                read = distributed_map(partial(load, str(_located(model))), batches)
                for batch, found in zip(batches, read, strict=True):
                    new = dict(zip(batch, (json.dumps(x).encode() for x in found), strict=True))
                    memo.put_all(([model, *own, *weights], answer) for own, answer in new.items())
                    kept |= new
                    advance()
    return [json.loads(kept[own] or b"") for own in questions]


def _batches(questions: Sequence[Question]) -> Iterator[list[Question]]:
    """Yield questions of like length together, so that little time goes on padding."""
    batch: list[Question] = []
    for length, question in sorted((sum(map(len, own)), own) for own in questions):
        if batch and length * (len(batch) + 1) > CHARACTERS_PER_BATCH:
            yield batch
            batch = []
        batch.append(question)
    yield from filter(None, [batch])

"""Sentence vectors, from all-MiniLM-L6-v2 unless a case has another encoder."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache as once
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from findspot.kge.parallel import distributed_map
from findspot.record.graph import Floats
from findspot.record.keys import digest
from findspot.util.hub import TEXT_MODEL, pretrained
from findspot.util.memo import opened_memo
from findspot.util.progress import step

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

MODEL = TEXT_MODEL
DIM = 384
CACHE_FILE = "all-MiniLM-L6-v2.sqlite"
TEXTS_PER_COMMIT = 128
CHARACTERS_PER_BATCH = 8000


def encode(
    texts: Sequence[str], cache: Path | None, model: str | Path = MODEL
) -> NDArray[np.float32]:
    """Return a vector for each text, encoding only those that the `cache` folder lacks."""
    from findspot.kge.precision import precision

    kind = str(precision("cpu"))
    place = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    file, size = CACHE_FILE, DIM
    if model != MODEL:
        file, size = f"encoder-{digest(str(model))}.sqlite", _set_up(model)
    vectors, missing = np.empty((len(place), size), dtype=np.float32), []
    with opened_memo(cache and cache / file) as memo:
        for text, row in place.items():
            if kept := memo.get([text, kind]):
                vectors[row] = np.frombuffer(kept, dtype=np.float32)
            else:
                missing.append(text)
        # Texts of like length share a batch, so little time goes on padding.
        for part, found in _encoded_in_parts(model, sorted(missing, key=len)) if missing else ():
            vectors[[place[text] for text in part]] = found
            pairs = zip(part, found, strict=True)
            memo.put_all(([text, kind], vector.tobytes()) for text, vector in pairs)
    return vectors if len(place) == len(texts) else vectors[[place[text] for text in texts]]


def whitening_of(text: Floats) -> Floats:
    """Return a whitening matrix, main directions last, shrunk as the number of texts requires."""
    centred = text - text.mean(axis=0)
    variances, directions = np.linalg.eigh(centred.T @ centred / len(text))
    doubt = variances.mean() * (0.05 + 4 * text.shape[1] / len(text)) + 1e-9
    whitening: Floats = (directions / np.sqrt(variances + doubt)).astype(np.float32)
    return whitening


def _encoded_in_parts(
    model: str | Path, texts: list[str]
) -> Iterator[tuple[list[str], NDArray[np.float32]]]:
    parts = [
        texts[start : start + TEXTS_PER_COMMIT] for start in range(0, len(texts), TEXTS_PER_COMMIT)
    ]
    with step("Encoding text", len(parts)) as advance:
        for encoded in zip(parts, distributed_map(partial(_encoder, model), parts), strict=True):
            yield encoded
            advance()


def _encoder(model: str | Path) -> Callable[[Sequence[str]], NDArray[np.float32]]:
    _set_up(model)
    return partial(_encoded, model)


def _encoded(model: str | Path, texts: Sequence[str]) -> NDArray[np.float32]:
    import torch

    from findspot.kge.precision import precision

    # A batch that fits the processor's cache is faster than a larger one.
    size = int(np.clip(CHARACTERS_PER_BATCH // (len(texts[-1]) + 1), 8, 128))
    with torch.autocast("cpu", enabled=precision("cpu") is torch.bfloat16):
        storable = [text.encode(errors="replace").decode() for text in texts]
        found = _model(model).encode(storable, batch_size=size, show_progress_bar=False)
    return np.asarray(found, dtype=np.float32)


@once
def _set_up(model: str | Path) -> int:
    """Return the length of its vectors. Two threads must not be the tokeniser's first users."""
    return len(_encoded(model, [""])[0])


@once
def _model(name: str | Path) -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer

    from findspot.kge.precision import best_device

    return pretrained(name, partial(SentenceTransformer, device=best_device()))

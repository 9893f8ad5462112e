"""Sentence vectors from all-MiniLM-L6-v2, cached by content."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache as once
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from findspot.errors import FindspotError
from findspot.hub import pretrained
from findspot.kge.cores import side_by_side
from findspot.progress import step

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 384
CACHE_FILE = "all-MiniLM-L6-v2.sqlite"
TEXTS_A_COMMIT = 128
CHARACTERS_A_BATCH = 8000


def encode(texts: Sequence[str], cache: Path | None) -> NDArray[np.float32]:
    """One unit vector for each text. Only texts that the `cache` folder lacks are encoded."""
    hashes = {text: blake2b(_utf8(text), digest_size=16).digest() for text in texts}
    vectors: dict[str, NDArray[np.float32]] = {}
    with _opened(cache) as store:
        for text, key in hashes.items():
            if row := store.execute("SELECT vector FROM vectors WHERE hash = ?", [key]).fetchone():
                vectors[text] = np.frombuffer(row[0], dtype=np.float32)
        # Texts of like length share a batch, so little time goes on padding.
        missing = sorted((text for text in hashes if text not in vectors), key=len)
        for part, found in _encoded_in_parts(missing) if missing else ():
            vectors.update(zip(part, found, strict=True))
            rows = [(hashes[text], vectors[text].tobytes()) for text in part]
            store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
            store.commit()
    return np.array([vectors[text] for text in texts], dtype=np.float32).reshape(-1, WIDTH)


def _encoded_in_parts(texts: list[str]) -> Iterator[tuple[list[str], NDArray[np.float32]]]:
    parts = [
        texts[start : start + TEXTS_A_COMMIT] for start in range(0, len(texts), TEXTS_A_COMMIT)
    ]
    with step("Encoding text", len(parts)) as advance:
        # The tokeniser sets itself up on first use, which two threads must not do at once.
        _encoded([""])
        for encoded in zip(parts, side_by_side(_encoded, parts), strict=True):
            yield encoded
            advance()


def _encoded(texts: Sequence[str]) -> NDArray[np.float32]:
    import torch

    from findspot.kge.softmax import fastest_type

    # A batch that fits the processor's cache is faster than a larger one.
    size = int(np.clip(CHARACTERS_A_BATCH // (len(texts[-1]) + 1), 8, 128))
    with torch.autocast("cpu", enabled=fastest_type("cpu") is torch.bfloat16):
        storable = [_utf8(text).decode() for text in texts]
        found = _model().encode(storable, batch_size=size, show_progress_bar=False)
    return np.asarray(found, dtype=np.float32)


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")


@contextmanager
def _opened(folder: Path | None) -> Iterator[sqlite3.Connection]:
    path = folder / CACHE_FILE if folder else ":memory:"
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (hash BLOB PRIMARY KEY, vector BLOB)")
            yield store
    except (OSError, sqlite3.Error) as error:
        raise FindspotError(
            f"Cannot use the text cache {path}: {error}. It is safe to delete."
        ) from error


@once
def _model() -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer

    return pretrained(MODEL, partial(SentenceTransformer, MODEL, device="cpu"))

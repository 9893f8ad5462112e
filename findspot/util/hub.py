"""Pretrained models: from this machine if they are here and whole, and else downloaded."""

import logging
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from findspot.errors import FindspotError
from findspot.util.files import has_sha256

T = TypeVar("T")

TEXT_MODEL, PICTURE_MODEL = "sentence-transformers/all-MiniLM-L6-v2", "facebook/dinov2-small"
NAMES_MODEL, RELATIONS_MODEL = "dslim/bert-base-NER", "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
# Settings, vocabularies and weights: neither code nor pickles.
FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


def pretrained(model: str | Path, load: Callable[[str], T]) -> T:
    """Load a model from a folder, or by its name on the hub. `load` is always given a folder.

    Given a name, the libraries would prefer a folder of that name where the command runs, which may
    be inside someone else's case.
    """
    _silence_libraries()
    # They raise many unrelated classes, for a missing file as for a lost connection.
    try:
        return load(str(model) if isinstance(model, Path) else _whole(model, local_files_only=True))
    except Exception as error:
        if isinstance(model, Path):
            raise FindspotError(f"{model} holds no model that loads: {_cause(error)}") from error
    try:
        return load(_whole(model, force_download=True))
    except Exception as error:
        raise FindspotError(
            f"Could not download the model {model}, which is needed once. "
            f"Check the connection and try again. The cause: {_cause(error)}"
        ) from error


def is_downloaded(name: str) -> bool:
    from huggingface_hub import try_to_load_from_cache

    return isinstance(try_to_load_from_cache(name, "model.safetensors"), str)


def _whole(name: str, **how: Any) -> str:
    from huggingface_hub import snapshot_download

    folder: str = snapshot_download(name, allow_patterns=FILES, **how)
    for weights in Path(folder).glob("*.safetensors"):
        # The hub's cache names a large file by its hash, but never checks it.
        expected = weights.resolve().name
        if re.fullmatch("[0-9a-f]{64}", expected) and not has_sha256(weights, expected):
            raise FindspotError(f"{weights.name} does not match its hash.")
    return folder


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def _silence_libraries() -> None:
    import huggingface_hub.utils
    import transformers.utils.logging

    huggingface_hub.utils.disable_progress_bars()  # type: ignore[attr-defined]
    transformers.utils.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    for library in ("huggingface_hub", "sentence_transformers", "transformers"):
        logging.getLogger(library).setLevel(logging.CRITICAL)

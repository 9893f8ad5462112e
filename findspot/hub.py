"""Pretrained models: from this machine if they are here, and else downloaded once."""

import logging
import os
from collections.abc import Callable
from typing import TypeVar

from findspot.errors import FindspotError

T = TypeVar("T")

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


def pretrained(name: str, load: Callable[..., T]) -> T:
    """`load` takes the hub's `local_files_only`."""
    import huggingface_hub.utils
    import transformers.utils.logging

    huggingface_hub.utils.disable_progress_bars()  # type: ignore[attr-defined]
    transformers.utils.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    for library in ("huggingface_hub", "sentence_transformers", "transformers"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    # The hub's client raises many unrelated classes, for a missing file as for a lost connection.
    try:
        return load(local_files_only=True)
    except Exception:
        try:
            return load(local_files_only=False)
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            raise FindspotError(
                f"Could not download the model {name}, which is needed once. "
                f"Check the connection and try again. The cause: {cause}"
            ) from error

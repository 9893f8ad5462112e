"""Where the models run, and the floating-point type of their large matrix products."""

import os
from contextlib import suppress
from functools import cache

import torch

from findspot.errors import BadArgument

PRECISIONS = {"float32": torch.float32, "bfloat16": torch.bfloat16}
VARIABLE = "FINDSPOT_PRECISION"


@cache
def best_device() -> str:
    """Return "cuda" if this machine has a GPU that torch can compute on, and else "cpu"."""
    # A card may be too old for this torch, or full.
    with suppress(RuntimeError):
        if torch.cuda.is_available() and (torch.ones(1, device="cuda") + 1).item():
            return "cuda"
    return "cpu"


def precision(device: str) -> torch.dtype:
    """Return the user's choice, or else bfloat16 where the processor is fast at it."""
    is_fast = device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
    name = os.environ.get(VARIABLE) or ("bfloat16" if is_fast else "float32")
    if name not in PRECISIONS:
        raise BadArgument(f"{VARIABLE} must be {' or '.join(PRECISIONS)}, not “{name}”.")
    return PRECISIONS[name]

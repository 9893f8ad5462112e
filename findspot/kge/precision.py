"""The floating-point type of the large matrix products, in training and in encoding text."""

import os

import torch

from findspot.errors import BadArgument

PRECISIONS = {"float32": torch.float32, "bfloat16": torch.bfloat16}
VARIABLE = "FINDSPOT_PRECISION"


def precision(device: str) -> torch.dtype:
    """Return the user's choice, or else bfloat16 where the processor is fast at it."""
    is_fast = device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
    name = os.environ.get(VARIABLE) or ("bfloat16" if is_fast else "float32")
    if name not in PRECISIONS:
        raise BadArgument(f"{VARIABLE} must be {' or '.join(PRECISIONS)}, not “{name}”.")
    return PRECISIONS[name]

"""Vectors of whole pictures and of their patches, from DINOv2."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from findspot.record.graph import Floats
from findspot.util.hub import PICTURE_MODEL, pretrained
from findspot.vision.features import Pixels, resized

MODEL, DIM, SIDE = PICTURE_MODEL, 384, 224
MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
# A batch that fits the processor's cache is faster than a larger one.
BATCH = 4


def tokens_of(pictures: Sequence[Pixels]) -> Floats:
    """Return, for each picture, a unit vector for the whole and then one for each patch."""
    import torch

    squares = np.stack([resized(picture, SIDE, SIDE) for picture in pictures])
    values = (torch.from_numpy(squares) / 255 - torch.tensor(MEAN)) / torch.tensor(DEVIATION)
    with torch.inference_mode():
        found = network()(values.permute(0, 3, 1, 2).to(network().device, network().dtype))
    return torch.nn.functional.normalize(found.last_hidden_state.float(), dim=-1).cpu().numpy()


@cache
def network() -> Any:
    import transformers

    from findspot.kge.precision import best_device, precision

    def load(folder: str) -> Any:
        return transformers.AutoModel.from_pretrained(
            folder, use_safetensors=True, dtype=precision(best_device())
        ).to(best_device())

    return pretrained(MODEL, load)

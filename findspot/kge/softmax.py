"""The gradient of the softmax loss, by hand: three matrix products and one large matrix."""

import torch
from torch import Tensor

from findspot.kge.batches import TrainingBatch
from findspot.kge.precision import precision


@torch.no_grad()
def softmax_gradients(
    expected: Tensor, candidates: Tensor, batch: TrainingBatch, by_distance: bool = False
) -> tuple[Tensor, Tensor]:
    """Return the gradients of the cross-entropy, for the expected points and the candidates.

    This is a sampled softmax: a candidate that is seldom in a batch counts for more, as it stands
    in for the absent ones.
    """
    kind = precision(expected.device.type)
    points, tails = expected.to(kind), candidates.to(kind)
    bias = nearness_bias(candidates) - batch.log_chances if by_distance else -batch.log_chances
    scores = (points @ tails.T).add_(bias.to(kind))
    # A query's own answers are there for certain, and stand in for no others.
    scores[batch.owners, batch.answers] += batch.log_chances[batch.answers].to(kind)
    # No capacity goes on keeping a head away from itself: `Vectors` counts self-loops instead.
    scores.scatter_(1, batch.heads[:, None], -torch.inf)
    counts = torch.bincount(batch.owners).to(kind)
    errors = scores.softmax(dim=1).mul_(counts[:, None])
    errors.index_put_((batch.owners, batch.answers), errors.new_tensor(-1), accumulate=True)
    to_candidates = (errors.T @ points).float()
    if by_distance:
        to_candidates.addcmul_(candidates, errors.sum(dim=0).float()[:, None], value=-1)
    return (errors @ tails).float(), to_candidates


def nearness_bias(tails: Tensor) -> Tensor:
    """Return what turns a dot product into minus half the squared distance, up to a constant."""
    return torch.linalg.vector_norm(tails, dim=1).square() / -2  # type: ignore[no-any-return]

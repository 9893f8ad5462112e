"""GraphSAGE's mean layer: DGL's where it is installed, and the same sum in torch elsewhere."""

import os
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


class Backend(NamedTuple):
    """A library's way to make SAGEConv layers and the graphs that they read."""

    layer: Callable[[int], nn.Module]
    """A layer of this dimension, which is called with a graph and the nodes' vectors."""
    graph: Callable[[Tensor, Tensor, int], Any]
    """The graph of these sources and targets, among this many nodes."""


def backend_for(device: str) -> Backend:
    # DGL's published wheel has no GPU kernels.
    return dgl_backend() if device == "cpu" and find_spec("dgl") else torch_backend()


def dgl_backend() -> Backend:
    # Without this, DGL prints a notice and writes a file to the user's home.
    os.environ["DGLBACKEND"] = "pytorch"
    import dgl
    from dgl.nn import SAGEConv

    dgl.utils.set_num_threads(torch.get_num_threads())
    return Backend(
        layer=lambda dim: SAGEConv(dim, dim, "mean"),
        graph=lambda sources, targets, size: dgl.graph((sources, targets), num_nodes=size),
    )


def torch_backend() -> Backend:
    return Backend(_MeanLayer, _mean_matrix)


class _MeanLayer(nn.Module):
    """Its weights have SAGEConv's names, so one seed gives the same model with both."""

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.fc_neigh = nn.Linear(dim, dim, bias=False)
        self.fc_self = nn.Linear(dim, dim)

    def forward(self, means: Tensor, vectors: Tensor) -> Tensor:
        result: Tensor = self.fc_self(vectors) + self.fc_neigh(torch.sparse.mm(means, vectors))
        return result


def _mean_matrix(sources: Tensor, targets: Tensor, size: int) -> Tensor:
    shares = 1 / torch.bincount(targets, minlength=size)[targets]
    places = torch.stack([targets, sources])
    return torch.sparse_coo_tensor(places, shares, (size, size), check_invariants=False).coalesce()

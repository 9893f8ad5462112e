"""Entities that lack a kind of link which nearly all their peers have. It needs no model."""

from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from findspot.kge.triples import matches
from findspot.latent.traits import Traits

MIN_PEERS = 10
NEARLY_ALL = 0.85


class Hole(NamedTuple):
    """An entity that lacks a relation which `having` of its `peers` have."""

    place: int
    relation: int
    """What it lacks."""
    trait: int
    """What makes its peers its peers."""
    peers: int
    having: int


def find_holes(traits: Traits, relations: int) -> list[Hole]:
    """Return each hole with the peers who make the best case for it, the strongest first."""
    common = np.flatnonzero(traits.holders > MIN_PEERS)
    held, roles = traits.held[:, common].tocsc(), traits.held[:, :relations]
    together = (held.T @ roles).tocoo()
    peers, having = traits.holders[common[together.row]] - 1, together.data.astype(np.int64)
    kept = np.flatnonzero((having >= NEARLY_ALL * peers) & (having <= peers))
    # Ten of ten says less than ninety-five of a hundred, so the share's lower bound decides.
    bounds = betaincinv(having[kept], peers[kept] - having[kept] + 1, 0.05)
    kept = kept[np.argsort(-bounds, kind="stable")]
    columns = np.repeat(np.arange(len(common)), np.diff(held.indptr))
    cases, members = matches(columns, together.row[kept])
    cases, places = kept[cases], held.indices[members].astype(np.int64)
    wanted = places * relations + together.col[cases]
    present = roles.tocoo()
    had = present.row.astype(np.int64) * relations + present.col
    lacking = np.flatnonzero(~np.isin(wanted, had))
    first = lacking[np.sort(np.unique(wanted[lacking], return_index=True)[1])]
    table = together.col, common[together.row], peers, having
    return [*map(Hole, places[first].tolist(), *(part[cases[first]].tolist() for part in table))]

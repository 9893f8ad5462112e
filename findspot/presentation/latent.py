"""What the terminal and the dashboard both say about latent spaces."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import findspot
from findspot.latent.atlas import CAPTION as CAPTION
from findspot.presentation.leads import pattern
from findspot.util.words import count, in_words, sentence

GAPS = (
    "A gap is an empty region with entities on every side. Its p-value is how often a smooth cloud "
    "of the same shape has one as marked, anywhere. It is a feature of the model: "
    "no evidence that anyone is there, or that the record leaves anyone out."
)
NO_GAPS = "No gap passes the null test: the empty regions here are no more than chance leaves."
HOLES = "A hole is a question for the sources: the record may be silent, or there may be no link."
NO_HOLES = "No entity lacks a kind of link that nearly all its peers have."
HYPOTHETICAL = "This entity is hypothetical: no source speaks of it, and it is not stored."
DISTANCE = "Distance is 0 for the same place, and about 1 for two entities picked at random."
CLUSTER_NAMES = (
    "A cluster is named after what sets it apart, where X stands for a member and … for anyone "
    "else; or, after “Like”, by its most typical members."
)
LINK_SCORE = "A link's score only orders the guesses, the highest first. It is no probability."
COMPANY_MRR = (
    "MRR is the mean of 1 / the rank given to a fellow member of a hidden group. "
    "“New” counts only pairs that had never been together."
)
WELL_APART = 0.25
FOUND_LABELS, LABEL_ROWS = 12, 18


class Label(NamedTuple):
    """Where a point's name stands on a flat map."""

    point: "findspot.Point"
    x: float
    y: float
    is_left: bool


def degree_note(axis: "findspot.Axis") -> str | None:
    if not axis["tracks_degree"]:
        return None
    strength = abs(axis["degree_correlation"])
    return f"It largely tracks how many links an entity has (rank correlation {strength:.2f})."


def cluster_heading(cluster: "findspot.ClusterRow") -> str:
    edge = "stands apart" if cluster["silhouette"] >= WELL_APART else "has no sharp edge"
    name, size = pattern(cluster["name"]), count(cluster["size"], "entity")
    return f"{cluster['number']}. {name}: {size}, {edge}"


def cluster_notes(cluster: "findspot.ClusterRow") -> list[str]:
    traits = [
        f"{pattern(row['trait'])}: {row['inside']:.0%} here, {row['outside']:.0%} elsewhere"
        for row in cluster["traits"]
    ]
    return [*traits, f"Typical: {'; '.join(cluster['typical'])}"]


def gap_heading(number: int, gap: "findspot.GapRow") -> str:
    return (
        f"Gap {number}, in {gap['model']}: {gap['inside']} where about {gap['size']:.0f} entities "
        f"would be expected (p = {gap['p_value']:.3f})"
    )


def gap_notes(gap: "findspot.GapRow") -> list[str]:
    recurs = gap["recurs"]
    seeds = f"with {recurs['seeds']} of {count(recurs['seeds_tried'], 'other seed')}"
    models = ", ".join(recurs["models"]) or "no other model"
    is_alone = not recurs["seeds"] and not recurs["models"]
    return [
        f"Around it: {'; '.join(gap['near'])}",
        *([f"What sets them apart: {pattern('; '.join(gap['traits']))}"] if gap["traits"] else []),
        f"It recurs {seeds}, and in {models}."
        + (" So it may be an accident of this one training." if is_alone else ""),
    ]


def likely_link(link: "findspot.LikelyLink") -> str:
    subject, target = (end or "(it)" for end in (link["subject"], link["object"]))
    return f"{sentence(subject, link['predicate'], target)}?"


def distant(neighbour: "findspot.Near | findspot.NeighbourRow") -> str:
    """Return a neighbour's name with its distance."""
    return f"{neighbour['entity']} ({neighbour['distance']:.2f})"


def peers(hole: "findspot.HoleRow") -> str:
    return (
        f"{hole['having']:,} of the {hole['peers']:,} others of which: {pattern(hole['peers_are'])}"
    )


def groups_summary(found: "findspot.Cooccurrence") -> str:
    predicates = ", ".join(map(in_words, found["predicates"]))
    return (
        f"{count(found['members'], 'member')} in {count(found['groups'], 'group')}. "
        f"Each group is the {found['groups_are']} of: {predicates}."
    )


def found_labels(drawn: "findspot.Map", found: Sequence["findspot.Point"]) -> list[Label]:
    """Return a label for the first few found, each in a row of its own at the emptier side."""
    named = sorted(found[:FOUND_LABELS], key=lambda point: point["position"][1])
    across, up = ([point["position"][n] for point in drawn["points"]] for n in (0, 1))
    if not named:
        return []
    is_left = fmean(point["position"][0] for point in named) > (min(across) + max(across)) / 2
    row = ((max(up) - min(up)) or 1) / LABEL_ROWS
    middle = fmean(point["position"][1] for point in named)
    lowest = max(min(up), min(middle - row * len(named) / 2, max(up) - row * len(named)))
    side = min(across) if is_left else max(across)
    return [Label(x, side, lowest + n * row, is_left) for n, x in enumerate(named)]


def company_test(found: "findspot.Cooccurrence") -> str:
    hidden = "the latest" if found["hidden"] == "latest" else "a random"
    return f"Back-test on {count(found['tested'], 'pair')} from {hidden} tenth of the groups"

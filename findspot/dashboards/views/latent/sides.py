"""Two models side by side."""

from collections.abc import Collection, Iterator

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from findspot import Case
from findspot.api.latent.clusters import NeighbourRow
from findspot.api.latent.spaces import spaces_of
from findspot.dashboards import text
from findspot.presentation.latent import distant


def choose_models(case: Case, where: DeltaGenerator) -> list[str]:
    names = [*spaces_of(case)]
    chosen = where.multiselect("Models", names, names[:2], max_selections=3, key="latent models")
    return chosen or names[:1]


def each_side(models: Collection[str]) -> Iterator[str]:
    """Yield each model while its column is open."""
    for model, column in zip(models, st.columns(len(models), gap="medium"), strict=True):
        with column:
            text.strong(model)
            yield model


def list_neighbours(found: list[NeighbourRow]) -> None:
    lines = [(distant(x), [f"Both: {trait}" for trait in x["shared"][:1]]) for x in found]
    text.html("entries", lines)

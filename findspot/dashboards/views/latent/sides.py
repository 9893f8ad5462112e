"""Two models side by side."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from findspot.api.latent.clusters import NeighbourRow
from findspot.api.latent.spaces import spaces_of
from findspot.case.case import Case
from findspot.dashboards import text


def choose_models(case: Case, where: DeltaGenerator) -> list[str]:
    names = [*spaces_of(case)]
    chosen = where.multiselect("Models", names, names[:2], max_selections=3, key="latent models")
    return chosen or names[:1]


def each_side(models: list[str], show: Callable[[str], None]) -> None:
    for model, column in zip(models, st.columns(len(models), gap="medium"), strict=True):
        with column:
            text.line(model, "strong")
            show(model)


def list_neighbours(found: list[NeighbourRow]) -> None:
    text.entries(
        [
            (f"{x['entity']} ({x['distance']:.2f})", [f"Both: {t}" for t in x["shared"][:1]])
            for x in found
        ],
        "plain",
    )

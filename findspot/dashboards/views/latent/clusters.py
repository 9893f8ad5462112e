"""Each model's clusters, and what sets them apart."""

import streamlit as st

from findspot.api.latent.clusters import clusters
from findspot.case.case import Case
from findspot.dashboards import text
from findspot.dashboards.views.latent.sides import choose_models, each_side
from findspot.latent.atlas import CAPTION
from findspot.presentation.latent import cluster_heading, cluster_notes


def show(case: Case) -> None:
    models = choose_models(case, st.columns(2)[0])
    text.line(f"{CAPTION} X stands for a member of the cluster.", "quiet")

    def listed(model: str) -> None:
        for cluster in clusters(case, model=model):
            text.entries([(cluster_heading(cluster), cluster_notes(cluster))], "plain")

    each_side(models, listed)

"""Each model's clusters, and what sets them apart."""

import streamlit as st

from findspot import Case, clusters
from findspot.dashboards import text
from findspot.dashboards.views.latent.sides import choose_models, each_side
from findspot.presentation.latent import CAPTION, cluster_heading, cluster_notes


def show(case: Case) -> None:
    models = choose_models(case, st.columns(2)[0])
    text.quiet(f"{CAPTION} X stands for a member of the cluster.")
    for model in each_side(models):
        found = clusters(case, model=model)
        text.html("entries", [(cluster_heading(each), cluster_notes(each)) for each in found])

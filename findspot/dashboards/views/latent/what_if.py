"""One expression, worked out by each model's own algebra."""

import streamlit as st

from findspot import Case
from findspot.api.latent.what_if import FORM, what_if
from findspot.dashboards import text
from findspot.dashboards.views.latent.sides import choose_models, each_side
from findspot.presentation.latent import DISTANCE, HYPOTHETICAL, distant, likely_link


def show(case: Case) -> None:
    columns = st.columns([2, 3])
    models = choose_models(case, columns[0])
    expression = columns[1].text_input("Expression", placeholder="A - B + C")
    if not expression.strip():
        text.quiet(f"“A - B + C” asks what is to C as A is to B. {FORM}")
        return
    with text.paging("what if", 10) as top:
        found = {model: what_if(case, expression, model=model, top=top) for model in models}
        text.box(HYPOTHETICAL, "guess")
        for model in each_side(models):
            near = [*map(distant, found[model]["neighbours"])]
            links = [f"{likely_link(link)} ({link['score']:.3f})" for link in found[model]["links"]]
            text.html("entries", [("Nearest to it", near), ("Its likely links", links)])
        text.quiet(DISTANCE)

"""One expression, worked out by each model's own algebra."""

import streamlit as st

from findspot.api.latent.what_if import Hypothesis, what_if
from findspot.case.case import Case
from findspot.dashboards import text
from findspot.dashboards.views.latent.sides import choose_models, each_side
from findspot.latent.expressions import FORM
from findspot.presentation.latent import DISTANCE, HYPOTHETICAL, likely_link


def show(case: Case) -> None:
    columns = st.columns([2, 3])
    models = choose_models(case, columns[0])
    expression = columns[1].text_input("Expression", placeholder="A - B + C")
    if not expression.strip():
        text.line(f"“A - B + C” asks what is to C as A is to B. {FORM}", "quiet")
        return
    with text.paging("what if", 10) as top:
        _describe({model: what_if(case, expression, model=model, top=top) for model in models})


def _describe(found: dict[str, Hypothesis]) -> None:
    text.box(HYPOTHETICAL, "guess")

    def described(model: str) -> None:
        near = [f"{x['entity']} ({x['distance']:.2f})" for x in found[model]["neighbours"]]
        links = [f"{likely_link(link)} ({link['score']:.3f})" for link in found[model]["links"]]
        text.entries([("Nearest to it", near), ("Its likely links", links)], "plain")

    each_side([*found], described)
    text.line(DISTANCE, "quiet")

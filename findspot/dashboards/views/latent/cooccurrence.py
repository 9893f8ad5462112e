"""Word2vec over groups: its back-test, its map, and a member's neighbours."""

from functools import partial

import streamlit as st

from findspot import Case
from findspot.api.latent.cooccurrence import ENDS, METHODS, cooccur, predicates_of
from findspot.dashboards import text
from findspot.dashboards.views.latent.maps import draw, picked, searched
from findspot.dashboards.views.latent.sides import list_neighbours
from findspot.presentation.latent import COMPANY_MRR, company_test, groups_summary
from findspot.presentation.wording import decimal

HEADINGS = {"mrr": "MRR", "hits@10": "Hits@10", "mrr_new": "MRR, new"}


def show(case: Case) -> None:
    text.line("Entities placed by which others share their groups, such as exhibitions.")
    columns = st.columns([3, 2, 2, 3])
    chosen = columns[0].multiselect("Joined by", predicates_of(case), placeholder="The commonest")
    end = columns[1].selectbox("The group is its", ENDS, None, placeholder="Rarer end")
    method = columns[2].selectbox("Method", METHODS)
    typed = columns[3].text_input("Find a member", placeholder="Part of a name")
    ask = partial(cooccur, case, predicates=chosen, groups_are=end, method=method)
    with st.spinner("Learning from the groups", show_time=True):
        found = ask(layout="neighbours")
    text.quiet(groups_summary(found))
    picture, words = st.columns([3, 2], gap="medium")
    if drawn := found["map"]:
        with picture:
            draw(drawn, search := searched(case, typed))
        if point := picked(drawn, search):
            with words, text.paging("nearest in groups", 10) as top:
                text.strong(f"Nearest to {point['entity']}")
                list_neighbours(ask(point["key"], top=top)["neighbours"])
    if found["tested"]:
        with words:
            text.strong(company_test(found))
            rows = [
                {"Model": name} | {title: decimal(figures[key]) for key, title in HEADINGS.items()}
                for name, figures in found["models"].items()
            ]
            text.table(rows)
            text.quiet(COMPANY_MRR)

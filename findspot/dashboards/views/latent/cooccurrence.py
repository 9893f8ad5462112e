"""Word2vec over groups: its back-test, its map, and a member's neighbours."""

from functools import partial

import streamlit as st

from findspot.api.latent.cooccurrence import ENDS, METHODS, cooccur, predicates_of
from findspot.case.case import Case
from findspot.dashboards import text
from findspot.dashboards.views.latent.maps import draw, picked
from findspot.dashboards.views.latent.sides import list_neighbours
from findspot.presentation.latent import COMPANY_MRR, company_test, groups_summary
from findspot.presentation.wording import decimal

HEADINGS = {"mrr": "MRR", "hits@10": "Hits@10", "mrr_new": "MRR, new"}


def show(case: Case) -> None:
    text.line("Entities placed by the company that they keep in groups, such as exhibitions.")
    columns = st.columns([3, 2, 2, 3])
    chosen = columns[0].multiselect("Joined by", predicates_of(case), placeholder="The commonest")
    end = columns[1].selectbox("The group is its", ENDS, None, placeholder="Rarer end")
    method = columns[2].selectbox("Method", METHODS)
    search = columns[3].text_input("Find a member", placeholder="Part of a name")
    ask = partial(cooccur, case, predicates=chosen, groups_are=end, method=method)
    with st.spinner("Learning from the groups", show_time=True):
        found = ask(layout="neighbours")
    text.line(groups_summary(found), "quiet")
    picture, words = st.columns([3, 2], gap="medium")
    if drawn := found["map"]:
        with picture:
            draw(drawn, search)
        if point := picked(drawn, search):
            with words, text.paging("nearest in company", 10) as top:
                text.line(f"Nearest to {point['entity']}", "strong")
                list_neighbours(ask(point["key"], top=top)["neighbours"])
    if found["tested"]:
        with words:
            text.line(company_test(found), "strong")
            rows = [
                {"Model": name} | {title: decimal(figures[key]) for key, title in HEADINGS.items()}
                for name, figures in found["models"].items()
            ]
            st.dataframe(rows, hide_index=True)
            text.line(COMPANY_MRR, "quiet")

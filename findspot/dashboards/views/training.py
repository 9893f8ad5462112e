"""How each model did on hidden facts, beside the baseline."""

from typing import Any

import streamlit as st

from findspot import Case, RuleRow, rules, scores
from findspot.api.overview import trained_models
from findspot.dashboards import text
from findspot.presentation import charts
from findspot.presentation.leads import by_class, conclusion, pattern
from findspot.presentation.wording import MRR, UNLINKED, ranked_models, trust
from findspot.util.words import count, in_words

RULES_SHOWN = 50
BY_DEGREE = (
    "Each hidden fact is asked from both ends, so it makes two questions. This table also has "
    "the questions about an entity that is left with no link, which the figures above leave out."
)


def show(case: Case) -> None:
    report, trained = scores(case), trained_models(case)
    best = report["models"][trained["best"]]
    if report["tested"]:
        text.strong(conclusion(best))
    text.line(" ".join(filter(None, [trust(report), by_class(best)])))
    for note in report["notes"]:
        text.box(note)
    models = ranked_models(report)
    if report["tested"]:
        untested = ", ".join(map(in_words, report["untested_predicates"]))
        text.line(
            f"Each model ranked {count(report['tested'], 'fact')} that it had not seen."
            + f" These predicates were not tested: {untested}." * bool(untested)
        )
        chart, table = st.columns([2, 3.4], gap="medium")
        chart.plotly_chart(charts.scores(models), config=charts.NO_TOOLS)
        with table:
            text.table([_scores(name, figures) for name, figures in models.items()])
        text.quiet(f"{MRR} {UNLINKED}")
        st.subheader("MRR by how many other links an entity has", anchor=False)
        text.quiet(BY_DEGREE)
        compared = trained["best"], trained["baseline"]
        text.table([_by_degree(name, models[name]) for name in compared])
    st.subheader("What each model can and cannot express", anchor=False)
    text.html("entries", [(name, [trained["models"][name]]) for name in models])
    with text.paging("rules", RULES_SHOWN) as most:
        if mined := rules(case, top=most):
            st.subheader("Mined rules", anchor=False)
            text.table([*map(_rule, mined)])


def _scores(name: str, figures: dict[str, Any]) -> dict[str, object]:
    right = figures["unlinked"]["precision@100"]
    return {
        "Model": name,
        "MRR": figures["mrr"],
        "Hits@10": figures["hits@10"],
        "MRR, unlinked": figures["unlinked"]["mrr"],
        "Top 100, unlinked": None if right is None else f"{right:.0%}",
    }


def _rule(row: RuleRow) -> dict[str, object]:
    return {
        "Rule": pattern(row["rule"]),
        "Support": row["support"],
        "Confidence": row["confidence"],
    }


def _by_degree(name: str, figures: dict[str, Any]) -> dict[str, object]:
    return {"Model": name} | {
        f"{band} ({found['queries']:,} questions)": found["mrr"]
        for band, found in figures["by_degree"].items()
        if found["queries"]
    }

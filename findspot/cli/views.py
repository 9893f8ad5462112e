"""Results that more than one command shows."""

from typing import TYPE_CHECKING, Any

from findspot.cli.terminal import say, table
from findspot.presentation.hints import for_terminal
from findspot.presentation.wording import (
    CHANCE,
    HIT_RATE,
    HYPOTHESES,
    MRR,
    UNLINKED,
    citations,
    decimal,
    duplicate_note,
    ranked_models,
    risers,
    share,
    stated,
    statement,
)
from findspot.util.words import count

if TYPE_CHECKING:
    from findspot.api.leads import LeadRow
    from findspot.api.rewiring import Rewired
    from findspot.api.shifts import Shift
    from findspot.case.citations import CitedFact
    from findspot.case.sources import Loaded

MOST_REJECTED = 50
MOST_SHIFTS = 10
MOST_CITATIONS = 20


def loaded(result: "Loaded") -> None:
    claims, entities = count(result["claims"], "claim"), count(result["entities"], "entity")
    say(f"Added {claims} and {entities}." if result["claims"] else "Nothing new to add.")
    if result["replaced"]:
        say(f"Removed the earlier version's {count(result['replaced'], 'claim')}.")
    if rejected := result["rejected"]:
        rows = (
            [row["source"], row["locator"], for_terminal(row["reason"])]
            for row in rejected[:MOST_REJECTED]
        )
        table(
            ["source", "place", "reason"], rows, f"Not loaded, or only in part: {len(rejected):,}"
        )
    if len(rejected) > MOST_REJECTED:
        say(f"Only the first {MOST_REJECTED} are listed. With --json, the same command lists all.")


def scores(report: dict[str, Any]) -> None:
    if report["tested"]:
        rows = ([name, *_figures(figures)] for name, figures in ranked_models(report).items())
        table(
            ["model", "MRR", "95% interval", "hits@10", "MRR, unlinked", "top 100, unlinked"],
            rows,
            f"Back-test on {count(report['tested'], 'hidden fact')}",
        )
        say(f"{MRR} {UNLINKED}", "dim")
    for note in report["notes"]:
        say(note)


def _figures(figures: dict[str, Any]) -> list[str | None]:
    interval, unlinked = figures["mrr_interval"], figures["unlinked"]
    return [
        decimal(figures["mrr"]),
        interval and f"{interval[0]:.3f}–{interval[1]:.3f}",
        *map(decimal, (figures["hits@10"], unlinked["mrr"], unlinked["precision@100"])),
    ]


def leads(found: list["LeadRow"]) -> None:
    if not found:
        say("No leads.")
        return
    rows = (
        [
            n,
            x["subject"],
            f"{x['predicate']}?",
            x["object"],
            f"{x['score']:.3f}",
            share(x["hit_rate"]),
        ]
        for n, x in enumerate(found, 1)
    )
    table(["", "subject", "predicted link", "object", "score", "hit rate"], rows, HYPOTHESES)
    for number, lead in enumerate(found, 1):
        for remark in filter(None, (duplicate_note(lead), *lead["notes"])):
            say(f"{number}. {remark}")
    say(HIT_RATE, "dim")


def leads_with_evidence(found: list["LeadRow"]) -> None:
    leads(found)
    for number, lead in enumerate(found, 1):
        evidence = lead["evidence"]
        say(f"\n{number}. Hypothesis: {statement(lead)}?", "bold")
        shares = sorted(evidence["shares"].items(), key=lambda item: -item[1])
        say(
            "  Experts: " + ", ".join(f"{name} {part:.0%}" for name, part in shares if part >= 0.01)
        )
        for rule in evidence["rules"]:
            say(f"  Rule: {rule['rule']} (held {rule['support']} times, {rule['confidence']:.0%})")
        for path in evidence["paths"]:
            say("  Path of facts:")
            for fact in path:
                cited(fact, "    ")


def cited(fact: "CitedFact", indent: str) -> None:
    say(f"{indent}{stated(fact)}")
    for line in citations(fact, MOST_CITATIONS):
        say(f"{indent}  {line}", "dim")


def rewired(result: "Rewired") -> None:
    if result["model"] is None:
        say(f"Removed {count(result['removed'], 'PREDICTED edge')}.")
        return
    say(f"\nWrote {count(result['added'], 'PREDICTED edge')} from {result['model']}.")
    shifts(result["shifts"])


def shifts(moved: list["Shift"]) -> None:
    gained = risers(moved)[:MOST_SHIFTS]
    _shift_table(moved[:MOST_SHIFTS], "Top brokers, if the predicted edges were true")
    _shift_table(gained, "Largest gains")
    for shift in gained[:3]:
        causes = "; ".join(f"{statement(cause)}?" for cause in shift["causes"])
        say(f"{shift['entity']} gains most by these guesses: {causes}")
    if len(moved) > MOST_SHIFTS:
        say(
            f"These are the first {MOST_SHIFTS} of {len(moved):,} entities. "
            "`findspot shifts --json` lists them all.",
            "dim",
        )
    say(CHANCE, "dim")


def _shift_table(moved: list["Shift"], title: str) -> None:
    rows = [
        [
            shift["entity"],
            *(f"{value:.4f}" for value in (shift["before"], shift["after"])),
            shift["rank_before"],
            shift["rank_after"],
            "beyond" if shift["beyond_chance"] else "within",
        ]
        for shift in moved
    ]
    if rows:
        table(["entity", "betweenness", "if true", "rank", "if true", "chance"], rows, title)

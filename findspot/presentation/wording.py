"""Phrases that the terminal and the dashboard share, so that both say the same."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import findspot
from findspot.case.citations import NamedTriple, is_contested, is_unread
from findspot.case.citations import citation as citation
from findspot.prediction.names import BASELINE, BASELINES, COMBINED
from findspot.util.words import count, first_of, in_words, numbered, sentence

PROPOSALS = "These are proposals. Namesakes and relatives look alike: check before you merge."
GAPS = "A gap is a question, not a finding: a statement may be brief where the file is full."
AS_THE_SOURCES_SAY = "This is what the sources say. Findspot has not checked that they are right."
PATHS = "Paths go round busy entities, such as a country, where they can. A path is no dealing."
ORPHANED = "What an orphaned decision is about has left the case. It applies again if that returns."
TOGETHER = "Being named together says nothing of any dealing."
DOUBTS = "These facts fit the rest of the graph least. Unusual is not false: check the source."
NO_DOUBTS = "The graph is too small for the models to doubt any of it."
MRR = (
    "MRR is the mean of 1 / the rank that a model gave each hidden answer: 1 if always first, "
    "0.1 if always tenth. Hits@10 is the share in its top ten. Popularity is the baseline to beat."
)
UNLINKED = (
    "“Unlinked” counts only pairs that no other fact joins, as the default leads are. "
    "“Top 100” is the share of a model's hundred best leads that were hidden facts."
)


def ranked_models(report: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return dict(sorted(report["models"].items(), key=lambda item: -(item[1]["mrr"] or 0)))


def best_model(report: Mapping[str, Any]) -> str:
    """Return the model that `leads` would use."""
    name: str = max(report["models"], key=lambda name: (name == COMBINED, name not in BASELINES))
    return name


def trust(report: Mapping[str, Any], model: str | None = None) -> str:
    """Return one sentence on a model's leads: by default the model that `leads` would use.

    Leads join entities that no fact joins yet, which is the harder test, so its figures are given.
    """
    models, model = report["models"], model or best_model(report)
    if not report["tested"]:
        return "There are too few facts to test the models, so put no trust in the leads."
    own, baseline = (
        (x["unlinked"] if x["unlinked"]["queries"] else x)["hits@10"]
        for x in (models[model], models[BASELINE])
    )
    advice = (
        "its leads are worth checking, though none is sure"
        if models[model]["beats_popularity"] and own >= baseline
        else "that is no clear gain, so put little trust in its leads"
    )
    return (
        f"In a test on hidden links between names that no other fact joins, the {model} model had "
        "the missing name in its top ten "
        f"{own:.0%} of the time, against {baseline:.0%} for guessing the best-connected: {advice}."
    )


def decimal(value: float | None) -> str | None:
    return None if value is None else f"{value:.3f}"


def share(hit_rate: float | None) -> str:
    """Return a hit rate as a percentage."""
    if hit_rate is None:
        return "untested"
    return "under 1%" if hit_rate < 0.01 else f"{hit_rate:.0%}"


def either_way(triple: NamedTriple) -> str:
    """Return what follows the sentence of a fact that has no direction."""
    return " (either way)" if triple.get("undirected") else ""


def statement(triple: NamedTriple) -> str:
    said = sentence(end(triple, "subject"), triple["predicate"], end(triple, "object"))
    return said + either_way(triple)


def end(triple: Mapping[str, Any], role: str) -> str:
    """Return the name of a link's subject or object, with any number that tells it apart."""
    return numbered(triple[role], triple.get(f"{role}_number"))


def mark_of(fact: "findspot.CitedFact") -> str:
    """Return what a reader must know before taking a fact at its word."""
    plain = [claim for claim in fact["claims"] if claim["stance"] == fact["stance"]]
    marks = [
        fact["stance"] != "asserted" and fact["stance"],
        all(claim["certainty"] for claim in plain) and plain and plain[0]["certainty"],
        is_contested(fact) and "contested",
        is_unread(fact) and "unread",
    ]
    return ", ".join(str(mark) for mark in marks if mark)


def stated(fact: "findspot.CitedFact") -> str:
    """Return the fact's statement, marked if no source plainly asserts it."""
    return (f"[{mark}] " if (mark := mark_of(fact)) else "") + statement(fact)


def claimed(claim: "findspot.ClaimRow") -> str:
    """Return a claim as a sentence, with any doubt in front."""
    said = sentence(claim["subject"], claim["predicate"], claim["object"], claim["is_value"])
    return _doubt(claim) + said


def valued(claim: "findspot.ClaimRow") -> str:
    """Return a claim that gives a value, with any doubt in front."""
    return f"{_doubt(claim)}{in_words(claim['predicate'])}: {claim['object']}"


def _doubt(claim: "findspot.ClaimRow") -> str:
    stance = claim["stance"] != "asserted" and claim["stance"]
    marks = filter(None, (stance, claim["certainty"], claim["unread"] and "unread"))
    return "".join(f"[{mark}] " for mark in marks)


def citations(fact: "findspot.CitedFact", most: int | None = None) -> list[str]:
    """Return the citations of a fact's claims. Denials come first, so that no cut hides one."""
    claims = sorted(fact["claims"], key=lambda claim: claim["stance"] != "denied")
    shown = [*map(citation, claims[:most])]
    more = [f"and {rest:,} more"] if (rest := len(claims) - len(shown)) else []
    against = _offered("Contradicted?", fact.get("against", []), most)
    return [*shown, *more, *against, *_offered("Further support?", fact.get("support", []), most)]


def _offered(role: str, waiting: Sequence["findspot.WaitingClaim"], most: int | None) -> list[str]:
    shown = [f"{role} Unreviewed {x['id'][:8]}: {citation(x)}" for x in waiting[:most]]
    rest = len(waiting) - len(shown)
    return shown + [f"and {rest:,} more unreviewed"] * bool(rest)


def unquoted(claim: "findspot.ClaimRow") -> str:
    """Return a claim's citation without its quotation."""
    return citation(claim | {"quote": None})


def without_advice(message: str) -> str:
    """Return a message less the sentences that name a call or an option, for a report's reader."""
    return re.sub(r"(“[^”]*”)|(?<=\.) [^.“`]*`[^`]+`[^.`]*\.", r"\1", message)


def path_heading(number: int, path: Sequence[object]) -> str:
    return f"Path {number}, in {count(len(path), 'step')}"


def extracted(result: "findspot.Extracted") -> str:
    sentences = [
        (result["mentions"], "mention", f" in {count(result['documents'], 'document')}."),
        (result["statements"], "provenance statement", "."),
        (result["unparsed"], "clause", " named no holder, and stayed as written."),
        (result["unreviewed"], "claim", " to review."),
    ]
    return " ".join(count(number, noun) + rest for number, noun, rest in sentences if number)


def judged(row: "findspot.JudgementRow") -> str:
    outcome = "Merged" if row["judgement"] in ("same", "inverse") else row["judgement"].capitalize()
    if "undid" in row:
        return undone({"undone": [row["undid"]], "restored": [*filter(None, [row["restored"]])]})
    if row["judgement"].endswith(" of"):
        return f"Recorded: “{row['left']}” is a {row['judgement']} “{row['right']}”."
    return f"{outcome}: “{row['left']}” and “{row['right']}”."


def merged(result: "findspot.Merged") -> str:
    return f"Merged {len(result['judgements']) + 1} names as “{result['name']}”."


def tidied(rows: Sequence["findspot.DecisionRow"]) -> str:
    """Return what was named or typed."""
    return f"{rows[0]['decision'].capitalize()} {first_of([x['about'] for x in rows], 3, '; ')}."


def decided(row: "findspot.DecisionRow") -> str:
    return f"{row['by']}'s “{row['decision']}” on {row['about']}"


def undone(result: "findspot.Undone") -> str:
    def listed(rows: Sequence["findspot.DecisionRow"]) -> str:
        return count(len(rows), "decision") if len(rows) > 3 else "; ".join(map(decided, rows))

    again = f" That restores {listed(result['restored'])}." if result["restored"] else ""
    return f"Undid {listed(result['undone']) or 'nothing'}.{again}"


def titled(source: "findspot.SourceRow") -> str:
    """Return a source's title. Several confirmations may cite one work, so each names its lead."""
    return source["title"] + (f" (confirms {lead})" if (lead := source.get("confirms")) else "")


def withdrawal(result: "findspot.Withdrawal") -> str:
    losses = Counter[str]()
    for row in result["sources"]:
        losses[row["title"]] += row["claims"]
    parts = [f"{claims:,} of {title}" for title, claims in losses.items()]
    detail = f": {', '.join(parts)}" if 1 < len(parts) <= 6 else ""
    among = f" from {count(len(parts), 'source')}" if len(parts) > 6 else ""
    verb = "took" if result["withdrawn"] else "takes"
    said = (
        f"Withdrawing {result['title']} {verb} {count(result['claims'], 'claim')}{among}{detail}."
    )
    own = f" You confirmed or recorded {result['decisions']:,}, which no load will bring back."
    return said + own * bool(result["decisions"])

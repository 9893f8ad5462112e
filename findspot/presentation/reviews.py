"""The review queue and its measurement, in the words that every interface uses."""

from collections.abc import Sequence
from math import floor

import findspot
from findspot.presentation.wording import claimed
from findspot.record.samples import ALL_PREDICATES, least_sample
from findspot.util.words import count, first_of

WAITING = (
    "A model read these in the texts. They are no facts, and teach nothing, until you accept them."
)
NONE_WAITS = "No claim waits for a review."
GROUPS = {
    "new": "New links",
    "repeat": "Other readings of new links",
    "support": "Further support for recorded facts",
}
AT_RANDOM = "These were drawn at random. Review every one, as a skipped claim would bias the count."
NO_SAMPLE = "Precision is measured on a random sample, and none has been drawn."
PRECISION = (
    "Only claims that were drawn at random count, and a corrected one counts as wrong. “Rest at "
    "least” is the 95% interval's lower end, less any right claims that were picked out since."
)
ORPHANED = (
    "An orphaned review's sentence was edited or withdrawn. It applies again if that returns."
)
PREDICATES_NAMED = 5
PARTS = {
    "subject": "Subject",
    "predicate": "Predicate",
    "object": "Object",
    "stance": "Stance",
    "attributed_to": "According to",
    "date": "Date",
}


def question(claim: "findspot.WaitingClaim") -> str:
    return f"{claimed(claim)}?"


def in_full(claim: "findspot.ClaimRow") -> str:
    """Return the claim with its speaker and its date, which a review accepts too."""
    speaker = claim["attributed_to"] and f"according to {claim['attributed_to']}"
    details = ", ".join(part for part in (speaker, claim["when"]) if part)
    return claimed(claim) + f" ({details})" * bool(details)


def recorded(claim: "findspot.ClaimRow") -> str:
    return f"Recorded: {in_full(claim)}"


def parts_of(claim: "findspot.ClaimRow") -> dict[str, str]:
    """Return what a person can correct, by the names that `correct` has for it."""
    cells: dict[str, object] = {**claim, "date": claim["when"]}
    return {name: str(cells[name] or "") for name in PARTS}


def confidence(claim: "findspot.WaitingClaim") -> str:
    """Return it as a percentage, which is rounded down so that a guess never shows as certain."""
    return "" if claim["confidence"] is None else _at_least(min(claim["confidence"], 0.99))


def standing(claim: "findspot.UnreviewedClaim") -> str:
    """Return what the claim would add, and how sure its reader is."""
    readings = claim["readings"] > 1 and f"{claim['readings']:,} readings wait"
    adds = {
        "new": "A new link",
        "repeat": "Another reading of a new link",
        "support": "Further support for what is recorded",
    }
    sure = confidence(claim) and f"confidence {confidence(claim)}"
    is_denial = claim["stance"] == "denied" and claim["novelty"] == "new"
    kind = "A new denial" if is_denial else adds[claim["novelty"]]
    return " · ".join(part for part in (kind, sure, readings) if part)


def cautions(claim: "findspot.UnreviewedClaim") -> list[str]:
    """Return what the case already holds against the claim, and any earlier word on it."""
    found = []
    if opposed := claim["contradicts"]:
        more = f", and {len(opposed) - 1:,} more" * (len(opposed) > 1)
        first = f"{claimed(opposed[0])} ({opposed[0]['source']}, {opposed[0]['locator']})"
        found.append(f"It contradicts what is recorded: {first}{more}.")
    if old := claim["earlier"]:
        verdict = " ".join(filter(None, (old["by"], old["review"], "this link", old["note"])))
        found.append(f"On {old['at'][:10]}, {verdict}. That sentence has since changed or gone.")
    return found


def listed(claim: "findspot.UnreviewedClaim") -> str:
    """Return the claim's line in a list, which says if there are `cautions`."""
    old = claim["earlier"]
    marks = [bool(claim["contradicts"]) and "contradicts", old and f"{old['review']} before"]
    return question(claim) + "".join(f" ({mark})" for mark in marks if mark)


def what_waits(sizes: "findspot.QueueSizes") -> str:
    parts = [
        sizes["new"] and count(sizes["new"], "new link"),
        sizes["repeat"] and count(sizes["repeat"], "other reading"),
        sizes["support"] and f"{count(sizes['support'], 'claim')} in support of recorded facts",
    ]
    return f"To review: {', '.join(x for x in parts if x)}." if any(parts) else NONE_WAITS


def precision_table(rows: Sequence["findspot.Precision"]) -> list[dict[str, str]]:
    """Return the cells by their headings. Samples are named only if they drew from other claims."""
    has_strata = len({row["sample"] for row in rows}) > 1
    return [
        {"Predicate": row["predicate"]}
        | ({"From sample": str(row["sample"])} if has_strata else {})
        | {
            "Right": f"{row['right']:,} of {row['reviewed']:,}",
            "Precision": "–" if row["precision"] is None else f"{row['precision']:.0%}",
            "Interval": (f"{_at_least(row['low'])}–{row['high']:.0%}" if row["reviewed"] else "–"),
            "To read": f"{row['pending']:,}",
            "Rest": f"{row['rest']:,}",
            "Rest at least": "–" if row["rest_low"] is None else _at_least(row["rest_low"]),
        }
        for row in rows
    ]


def measured(rows: Sequence["findspot.Precision"]) -> str:
    """Return one sentence on the whole of the samples."""
    rows = [row for row in rows if row["predicate"] != ALL_PREDICATES]
    right, reviewed = sum(x["right"] for x in rows), sum(x["reviewed"] for x in rows)
    pending = sum(row["pending"] for row in rows)
    parts = [
        reviewed
        and f"Right: {right:,} of {count(reviewed, 'claim')} drawn at random and reviewed.",
        pending and f"Drawn, and still to read: {pending:,}.",
    ]
    return " ".join(part for part in parts if part) or NO_SAMPLE


def accepted_rest(result: "findspot.AcceptedRest") -> str:
    level, names = f"{100 * result['level']:g}%", {x["predicate"]: 0 for x in result["predicates"]}
    if not result["ids"]:
        why = _why_not(result["passed_over"], result["level"])
        return (
            f"No predicate with claims left is shown to reach {level}, so none is accepted. {why}"
        )
    claims, verb = count(len(result["ids"]), "claim"), "Accepted"
    verb = verb if result["decision"] else "This would accept"
    return (
        f"{verb} {claims} unread, at a measured precision of at least {level}: "
        f"{first_of([*names], PREDICATES_NAMED)}."
    )


def _why_not(rows: Sequence["findspot.Precision"], level: float) -> str:
    """Return why none of these reaches the level, and what would help."""
    if not rows:
        return "None that a sample could have drawn still waits."
    if level == 1:
        return "No sample can show that every claim is right."
    needed, waiting = least_sample(level), count(sum(row["rest"] for row in rows), "claim")
    if not (large := [x for x in rows if x["reviewed"] + x["pending"] + x["rest"] > needed]):
        return (
            f"That takes {needed:,} drawn claims of one predicate even if all are right, and none "
            f"has enough for that. Review the other {waiting} yourself."
        )
    if pending := sum(row["pending"] for row in large):
        return f"Finish the sample, which has {count(pending, 'claim')} of these still to read."
    best = max(large, key=lambda row: ((row["precision"] or 0) > level, row["low"]))
    if not best["reviewed"]:
        return f"None of “{best['predicate']}” has been drawn, and it takes at least {needed:,}."
    score = f"{best['right']:,} right of {best['reviewed']:,}"
    nearest = f"The nearest is “{best['predicate']}”, with {score}"
    if best["low"] >= level:
        return f"{nearest}, but right claims have since been picked out of its rest."
    if (best["precision"] or 0) <= level:
        return (
            f"{nearest}, so drawing more is unlikely to help. Review the other {waiting} yourself."
        )
    return f"{nearest}, which shows only {_at_least(best['low'])}. A larger sample of it may do."


def review_word(row: "findspot.ReviewRow") -> str:
    marks = " (sampled)" * row["sampled"] + " (orphaned)" * row["orphaned"]
    return row["review"] + " unread" * row["unread"] + marks


def _at_least(share: float) -> str:
    return f"{floor(round(100 * share, 6))}%"

"""What museums and investigators publish, from the file to the chain, the totals and an export."""

import json

import findspot
from tests.loaders.linked_art import (
    LENZ,
    MAKER,
    MUSEUM,
    PELL,
    ROKE,
    activity,
    node,
    payment,
    span,
    statement,
    term,
    transfer,
    work,
)


def test_linked_art_gives_chains_an_audit_and_totals(case, write):
    whole = node("Activity", "Provenance Activity for 7", timespan=span(1960, 1983))
    whole["referred_to_by"] = [statement("sold to the Harlow Museum, 1983.")]
    joint = {"type": "Acquisition", "transferred_title_to": [LENZ, ROKE], "part_of": [whole]}
    lot = transfer(PELL, ROKE), transfer(PELL, ROKE, thing="Dunes"), payment(ROKE, PELL, 2000)
    accession = {"acquired_title_through": [{"type": "Acquisition", "timespan": span(1923)}]}
    told = statement("Lee Taggart; presented to the HMA (1923)", term("Provenance"))
    records = [
        work(produced_by={"carried_out_by": [MAKER], "timespan": span(1920)}),
        work("Mill", changed_ownership_through=[joint], current_owner=[MUSEUM]),
        work("Quay", current_owner=[MUSEUM]),
        work("Dish", current_owner=[MUSEUM | accession], referred_to_by=[told]),
        activity("A", 1921, transfer(MAKER, LENZ), payment(LENZ, MAKER, 900)),
        activity("B", 1938, transfer(LENZ, PELL, term("Confiscation"), of="custody")),
        activity("C", 1950, *lot),
    ]
    findspot.load(case, write("a.jsonl", *map(json.dumps, records)))
    assert [link["holder"] for link in findspot.provenance(case, "Harbour")["chain"]] == [
        *("Jan Thane", "Otto Lenz", "Dario Pell", "Irma Roke")
    ]
    priorities = {own["object"]: own["priority"] for own in findspot.audit(case)[::-1]}
    # Neither joint holders nor initials make a conflict, and no object is passed over.
    assert priorities == {"Harbour": 1, "Mill": 7, "Quay": 7, "Dunes": 7}
    assert findspot.provenance(case, "Dish")["priority"] is None
    [paid] = findspot.totals(case, predicate="sold to")["sums"]
    assert (paid["count"], paid["sum"], paid["currency"]) == (2, 2900, "CHF")


def test_follow_the_money_goes_round_and_is_redacted(case, write, tmp_path):
    rows = "Otto Lenz,paid,Irma Roke,1971,,£900", "Irma Roke,paid,Dario Pell,1972,denied,£50"
    findspot.load(case, write("a.csv", "subject,predicate,object,date,stance,amount", *rows))
    findspot.export(case, plain := tmp_path / "case.ftm.json")
    findspot.export(case, hidden := tmp_path / "hidden.ftm", redact=True)
    assert not any(name in hidden.read_text("utf-8") for name in ("Lenz", "Roke", "Pell"))
    assert hidden.read_text("utf-8").count('"Payment"') == 1
    findspot.withdraw(case, "a.csv")
    findspot.load(case, plain)
    totals = findspot.totals(case)
    assert totals["count"] == 1
    assert [(own["sum"], own["currency"]) for own in totals["sums"]] == [(900, "GBP")]

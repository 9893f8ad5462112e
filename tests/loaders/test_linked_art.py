import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from findspot import loaders
from findspot.errors import FindspotError
from findspot.record.claim import Stance
from tests.loaders.linked_art import (
    CONTEXT,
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
from tests.loaders.reading import bounds, keys, links, listed, values

ACQUIRED = {"type": "Acquisition", "timespan": span(1954)}
HARBOUR = work(
    identified_by=[statement("54.1", term(number=300312355), type="Identifier")],
    referred_to_by=[
        statement("Otto Lenz, Vienna, by 1921.", term(number=300435438)),
        statement("Roke 1960, p. 4", term("Citations")),
    ],
    produced_by={"type": "Production", "carried_out_by": [MAKER], "timespan": span(1890, 1895)},
    current_owner=[MUSEUM | {"acquired_title_through": [ACQUIRED]}],
    dimension=[{"type": "Dimension", "value": 40}],
)
SALE = activity(
    "Sale", 1930, transfer(LENZ, ROKE), payment(ROKE, LENZ, 900), payment(ROKE, PELL, 100)
) | {"carried_out_by": [PELL]}


@pytest.fixture
def read(load):
    return lambda document, name="a.json": load(json.dumps(document), name)


@pytest.mark.parametrize("name", ["a.json", "a.jsonld", "a.txt"])
@pytest.mark.parametrize(
    "document",
    [
        HARBOUR,
        [HARBOUR],
        {"objects": [{"17": HARBOUR}]},
        CONTEXT | {"@graph": [HARBOUR]},
        {name: value for name, value in HARBOUR.items() if name != "@context"},
    ],
)
def test_an_object_however_it_is_wrapped(read, document, name):
    reading = read(document, name)
    assert links(reading) == [
        ("Harbour", "made by", "Jan Thane"),
        ("Harlow Museum", "owns", "Harbour"),
        ("Harlow Museum", "acquired", "Harbour"),
    ]
    assert {
        ("Harbour", "accession number", "54.1"),
        ("Harbour", "provenance", "Otto Lenz, Vienna, by 1921."),
        ("Harbour", "date", "1890 to 1895"),
        ("Harbour", "accession date", "1954"),
        ("Harlow Museum", "type", "Organisation"),
    } <= {*values(reading)}
    assert reading.notes[-1] == "Not read: dimension, the statement “Citations”."


def test_an_early_version_with_other_names_and_bare_references(read):
    maker = {"id": "ulan:500", "type": "Actor", "label": [{"@language": "en", "@value": "Thane"}]}
    part = {"type": "Production", "carried_out_by": maker, "technique": term("attributed to")}
    reading = read(
        CONTEXT
        | {
            "type": "ManMadeObject",
            "label": None,
            "identified_by": [{"type": "Name", "value": "Harbour"}],
            "produced_by": {"carried_out_by": ["ulan:500"], "consists_of": [part]},
            "current_owner": "ulan:500",
        }
    )
    assert links(reading) == [("Harbour", "attributed to", "Thane"), ("Thane", "owns", "Harbour")]
    assert "uri:http://vocab.getty.edu/ulan/500" in keys(reading)


def assigned(what, *classes, **more):
    own = {"type": "AttributeAssignment", "assigned": [what], "classified_as": classes}
    return {"assigned_by": [own | more]}


BY_THANE = {"type": "Production", "carried_out_by": [MAKER]}
FORMED = {"formed_by": {"type": "Formation", "influenced_by": [MAKER]}}


@pytest.mark.parametrize(
    ("making", "predicate"),
    [
        (assigned(BY_THANE, term(number=300404908)), "formerly attributed to"),
        (assigned(BY_THANE, term(number=300435722)), "attributed to"),
        (assigned(BY_THANE), "attributed to"),
        (assigned(MAKER, assigned_property="carried_out_by"), "attributed to"),
        ({"part": [assigned(MAKER, term(number=300404286))]}, "made after"),
        ({"influenced_by": [MAKER]}, "influenced by"),
        (BY_THANE | {"attributed_by": [{"classified_as": [term("Possibly")]}]}, "attributed to"),
        ({"carried_out_by": [MAKER | {"classified_as": [term("", 300404269)]}]}, "attributed to"),
        (BY_THANE | {"classified_as": [term("Follower of")]}, "attributed to a follower of"),
        (
            BY_THANE | {"referred_to_by": [statement("Circle of", term("Name Prefix"))]},
            "attributed to the circle of",
        ),
        (
            {"part": [BY_THANE], "referred_to_by": [statement("Manner of Jan Thane (Dutch)")]},
            "in the manner of",
        ),
        (
            {"carried_out_by": [node("Group", "Workshop of Thane", **FORMED)]},
            "attributed to the workshop of",
        ),
        (
            {"carried_out_by": [node("Group", "Studio of Jan Thane")]},
            "attributed to the workshop of",
        ),
    ],
)
def test_a_qualified_maker_is_never_the_maker(read, making, predicate):
    reading = read(work(produced_by=making))
    assert links(reading) == [("Harbour", predicate, "Jan Thane")]
    [link] = [claim for claim in reading.claims if claim.object]
    assert link.certainty
    assert (link.stance is Stance.ATTRIBUTED) == predicate.startswith("formerly")
    assert "maker" not in [claim.predicate for claim in reading.claims]
    assert "Studio" not in link.object.key and "Workshop" not in link.object.key


def test_a_sale_is_one_event_with_its_price_apart_from_the_commission(read):
    reading = read(SALE)
    assert links(reading) == [
        ("Otto Lenz", "sold", "Harbour"),
        ("Irma Roke", "bought", "Harbour"),
        ("Otto Lenz", "sold to", "Irma Roke"),
        ("Dario Pell", "handled", "Harbour"),
    ]
    dealing = [claim for claim in reading.claims if claim.event]
    assert {(claim.event, bounds(claim)) for claim in dealing} == {
        (dealing[0].event, ("1930-01-01", "1930-12-31"))
    }
    assert {claim.predicate: claim.value for claim in dealing if not claim.object} == {
        "price": 900,
        "currency of price": "CHF",
        "commission": 100,
        "currency of commission": "CHF",
    }


@pytest.mark.parametrize(
    ("part", "predicates"),
    [
        (transfer(LENZ, ROKE, thing="The Gift"), ["transferred", "acquired", "passed to"]),
        (transfer(LENZ, ROKE, term("Gift")), ["donated", "donated to", "gave to"]),
        (transfer(None, ROKE, term("Purchase")), ["bought"]),
        (transfer(LENZ, None, term(number=300055292), of="custody"), ["stolen from"]),
        (transfer(LENZ, ROKE, term("Loan"), of="custody"), ["lent by", "lent to", "lent to"]),
        (transfer(None, ROKE, of="custody"), ["in the custody of"]),
    ],
)
def test_each_method_of_transfer(read, part, predicates):
    label = part.get("transferred_title_of", [{}])[0].get("_label", "Entry")
    assert [link[1] for link in links(read(activity(label, 1930, part)))] == predicates


def test_a_title_in_a_label_accuses_no_one(read):
    reading = read(activity("Acquisition of The Theft of Fire", 1930, transfer(LENZ, ROKE)))
    assert ("Otto Lenz", "passed to", "Irma Roke") in links(reading)


def test_a_doubtful_transfer_stays_doubtful(read):
    reading = read(activity("Possibly sold", 1930, transfer(LENZ, ROKE)))
    assert {claim.certainty for claim in reading.claims if claim.object} == {"possibly"}


def test_entries_that_are_tenures_become_a_statement_in_their_own_order(read):
    def entry(holder, dates, words, **more):
        whole = node("Activity", f"Provenance Activity for {holder['_label']}", **more)
        whole["timespan"] = {"identified_by": [{"type": "Name", "content": dates}]}
        whole["referred_to_by"] = [statement(own, term("Provenance Statement")) for own in words]
        return {"type": "Acquisition", "transferred_title_to": [holder], "part_of": [whole]}

    first = entry(LENZ, "1921 - 1938", ["sold to Irma Roke, 1938.", "See file 12."])
    later = entry(ROKE, "1938 - 1954", [], starts_after_the_end_of=first["part_of"])
    reading = read(work(changed_ownership_through=[later, first]))
    assert [(c.subject.name, c.predicate, bounds(c)) for c in reading.claims if c.object] == [
        ("Otto Lenz", "owned", ("1921-01-01", "1938-12-31")),
        ("Irma Roke", "owned", ("1938-01-01", "1954-12-31")),
    ]
    assert values(reading)[-1][2].splitlines() == [
        "1921 - 1938: Otto Lenz, sold to Irma Roke, 1938 [1].",
        "1938 - 1954: Irma Roke.",
        "Notes:",
        "[1] See file 12.",
    ]


@pytest.mark.parametrize(
    ("timespan", "expected"),
    [
        (span("-0500", _label="500 B.C."), ("-0499-01-01", "-0499-12-31")),
        (span(1450, 1475, _label="third quarter of 15th century"), ("1450-01-01", "1475-12-31")),
        (span(1881) | {"end_of_the_end": "1882-01-01T00:00:00Z"}, ("1881-01-01", "1881-12-31")),
        ({"end_of_the_end": "1900-02"}, (None, "1900-02-28")),
        (span(1881, 9999), ("1881-01-01", None)),
    ],
)
def test_dates(read, timespan, expected):
    reading = read(work(produced_by={"timespan": timespan}))
    assert [bounds(claim) for claim in reading.claims if claim.when] == [expected]


def test_the_files_of_a_folder_join_by_their_ids_and_namesakes_do_not(save):
    bare = {"id": HARBOUR["id"], "type": "HumanMadeObject"}
    sale = activity("Sale", 1930, transfer(LENZ, ROKE) | {"transferred_title_of": [bare]})
    other = work() | {"id": "https://example.org/other"}
    person = CONTEXT | LENZ | {"died": {"type": "Death", "timespan": span(1944)}}
    for name, record in {"a": HARBOUR, "b": sale, "c": other, "d": person}.items():
        path = save(f"in/{name}.json", json.dumps(record))
    harbour, sold, namesake, lenz = loaders.read([path.parent])
    assert len(keys(harbour) & keys(sold)) == len(keys(sold) & keys(lenz)) == 1
    assert not keys(harbour) & keys(namesake)
    assert ("Otto Lenz", "died", "1944") in values(lenz)
    assert "until you load their own records: 1." in sold.notes[1]


def test_lines_that_hold_no_record_are_listed(load):
    lines = [HARBOUR, {"error": "busy"}, {"id": "https://example.org/2", "type": "HumanMadeObject"}]
    lines.append(HARBOUR | {"type": "Painting"})
    reading = load("\n".join(map(json.dumps, lines)), "a.jsonl")
    assert listed(reading) == ["line 2", "line 3", "line 4"]


def test_records_that_are_parts_of_each_other_end(read):
    making = node("Activity", "Making", carried_out_by=[MAKER])
    making["part"] = [making["id"]]
    reading = read([work(produced_by=making["id"]), making])
    assert ("Making", "carried out by", "Jan Thane") in links(reading)


ODD = st.sampled_from([None, "", "x", "(", 3, True, [], [[]], {}, [{}], {"id": {}}, {"type": []}])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_value_of_any_shape_gives_claims_or_a_message(tmp_path_factory, data):
    document = place = json.loads(json.dumps([HARBOUR, SALE]))
    while True:
        key = data.draw(
            st.sampled_from([*(place if isinstance(place, dict) else range(len(place)))])
        )
        if not (
            isinstance(place[key], dict | list) and place[key] and data.draw(st.integers(0, 4))
        ):
            break
        place = place[key]
    place[key] = data.draw(ODD)
    (path := tmp_path_factory.getbasetemp() / "odd.json").write_text(json.dumps(document))
    try:
        [reading] = loaders.read([path])
    except FindspotError as error:
        assert str(error).startswith("Cannot load")
    else:
        assert all(c.subject.name and c.predicate and (c.object or c.value) for c in reading.claims)

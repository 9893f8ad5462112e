import json

import pytest

from findspot import loaders
from tests.loaders.reading import bounds, keys, links, listed, values


def entity(id, schema, **properties):
    listed = {name: own if isinstance(own, list) else [own] for name, own in properties.items()}
    return {"id": id, "schema": schema, "properties": listed}


def lines(*entities):
    return "\n".join(map(json.dumps, entities))


LENZ = entity("p1", "Person", name="Otto Lenz", alias="O. Lenz", birthDate="1950-03")
QUILL = entity("c1", "Company", name="Quill Holdings")
OWNS = entity("o1", "Ownership", owner="p1", asset="c1", startDate="2003-11", percentage="51")
ALL = [OWNS, LENZ, QUILL]
NESTED = entity("p1", "Person", name="Otto Lenz", birthDate="1950-03")
NESTED["properties"]["ownershipOwner"] = [
    OWNS | {"properties": OWNS["properties"] | {"asset": [QUILL]}}
]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *((lines(*ALL), name) for name in ("a.jsonl", "a.ftm.json", "a.ijson", "a.ftm")),
        (json.dumps(ALL), "a.json"),
        (json.dumps({"total": 3, "results": ALL}), "a.json"),
        (json.dumps(NESTED), "a.json"),
    ],
)
def test_an_ownership_is_a_dated_link(load, text, name):
    reading = load(text, name)
    assert links(reading) == [("Otto Lenz", "owns", "Quill Holdings")]
    [link] = [claim for claim in reading.claims if claim.object]
    assert (bounds(link), link.quote) == (("2003-11-01", None), "percentage: 51")
    assert {("Otto Lenz", "birth date", "1950-03"), ("Quill Holdings", "type", "Company")} <= {
        *values(reading)
    }
    assert len(keys(reading)) == 2


@pytest.mark.parametrize(
    ("sum", "expected"),
    [
        ({"amount": "1,200.50", "currency": "chf", "amountUsd": "1400"}, [1200.5, "CHF"]),
        ({"amountEur": "900"}, [900, "EUR"]),
        ({"amount": "1.200,50"}, ["1.200,50"]),
    ],
)
def test_a_payment_has_one_amount(load, sum, expected):
    paid = entity("x", "Payment", payer="c1", beneficiary="p1", date="2004-02-03T10:00", **sum)
    link, *amounts = (c for c in load(lines(LENZ, QUILL, paid), "a.ftm").claims if c.event)
    assert link.sentence == "Quill Holdings paid Otto Lenz"
    assert bounds(link) == ("2004-02-03", "2004-02-03")
    assert [(claim.value, claim.event) for claim in amounts] == [(x, link.event) for x in expected]


def test_sanctions_addresses_relatives_and_what_is_left_out(load):
    reading = load(
        lines(
            LENZ | {"referents": ["old"]},
            entity("p1", "LegalEntity", addressEntity="a", namesMentioned="Pell"),
            entity("p2", "Person", firstName="Irma", lastName="Roke"),
            entity("a", "Address", full="1 Quay Street"),
            entity("s", "Sanction", entity="old", authority="Treasury", listingDate="2020"),
            entity("f", "Family", person="p1", relative="p2", relationship="wife"),
            entity("u", "UnknownLink", subject="p2", object="gone", role="advised"),
            entity("m", "Similar", candidate="p1", match="p2"),
            entity("half", "Ownership", owner="p1"),
        ),
        "a.ftm",
    )
    assert links(reading) == [
        ("Otto Lenz", "has address", "1 Quay Street"),
        ("Otto Lenz", "sanctioned by", "Treasury"),
        ("Otto Lenz", "related to", "Irma Roke"),
        ("Irma Roke", "advised", "ftm:gone"),
    ]
    assert [claim.undirected for claim in reading.claims if claim.object] == [0, 0, 1, 0]
    assert listed(reading) == ["line 9"]
    said = " ".join(reading.notes)
    assert all(words in said for words in ("“gone”", "1 of Similar", "Not read: namesMentioned"))


def test_a_long_id_joins_files_and_a_short_one_needs_the_name_too(save):
    long = "NK-aaaaaaaaaaaaaaaaaaaaaa"
    one = save("a.ftm", lines(LENZ, entity(long, "Company", name="Quill")))
    roke = entity("p1", "Person", name="Irma Roke")
    other = save("b.ftm", lines(roke, entity("o", "Ownership", owner="p1", asset=long)))
    first, second = loaders.read([one, other])
    assert keys(first) & keys(second) == {f"uri:ftm:{long}"}


def test_a_link_that_began_again_has_each_period_and_variant_dates_have_one(load):
    def periods(**dates):
        reading = load(
            lines(entity("o", "Ownership", owner="p1", asset="c1", **dates), *ALL[1:]), "a.ftm"
        )
        return [claim.when.text for claim in reading.claims if claim.object]

    assert periods(startDate=["2010", "2001"], endDate=["2003", "2012"]) == [
        "2001 to 2003",
        "2010 to 2012",
    ]
    assert periods(startDate=["2001", "2010"], endDate="2003") == ["2001 to 2003", "since 2010"]
    assert periods(startDate=["2001", "2002"], endDate="2012") == ["2001 to 2012"]


def test_an_entitys_lists_are_kept_and_its_other_ids_are_said_to_be_unread(load):
    reading = load(lines(LENZ | {"datasets": ["us_ofac"], "referents": ["ofac-12345"]}), "a.ftm")
    assert ("Otto Lenz", "dataset", "us_ofac") in values(reading)
    assert any("referents" in note for note in reading.notes)

import json

import pytest

from findspot import exporters, loaders
from findspot.record.claim import Claim, Stance
from findspot.record.dates import parse_when
from findspot.record.keys import Mention
from tests.exporters.writing import written
from tests.loaders.reading import bounds, links, values

LENZ, ROKE, QUILL, KRATER = map(Mention.named, ("Otto Lenz", "Irma Roke", "Quill", "Krater"))
TYPES = [Claim(LENZ, "type", value="Person"), Claim(QUILL, "type", value="Museum")]
PAID = Claim(ROKE, "paid", LENZ, when=parse_when("3 March 1971"), event="e")


def exported(folder, claims):
    return [*map(json.loads, written(folder, "ftm", claims).read_text("utf-8").splitlines())]


def of(entities, schema):
    return [own["properties"] for own in entities if own["schema"] == schema]


@pytest.mark.parametrize("name", ["a.ftm", "a.ftm.json", "a.ijson"])
def test_its_usual_names(tmp_path, name):
    assert exporters.writer_for(tmp_path / name) is exporters.FORMATS["ftm"]


def test_links_dates_and_amounts_come_back(tmp_path):
    claims = [
        *TYPES,
        Claim(LENZ, "born", value=1901),
        Claim(KRATER, "owned by", LENZ, when=parse_when("1921-1938")),
        PAID,
        Claim(ROKE, "price", value=900, quote="£900", event="e"),
        Claim(LENZ, "sold_to", ROKE),
        # A museum is no asset in FollowTheMoney.
        Claim(LENZ, "owned", QUILL),
    ]
    assert [own["schema"] for own in exported(tmp_path, claims)] == [
        *("LegalEntity", "Asset", "Person", "Organization"),
        *("Ownership", "Payment", "UnknownLink", "UnknownLink"),
    ]
    [reading] = loaders.read([tmp_path / "case.ftm"])
    assert [(c.subject, c.predicate, c.object, bounds(c)) for c in reading.claims if c.object] == [
        (LENZ, "owns", KRATER, ("1921-01-01", "1938-12-31")),
        (ROKE, "paid", LENZ, ("1971-03-03", "1971-03-03")),
        (LENZ, "sold to", ROKE, None),
        (LENZ, "owned", QUILL, None),
    ]
    assert {
        ("Irma Roke", "amount", 900),
        ("Irma Roke", "currency of amount", "GBP"),
        ("Otto Lenz", "birth date", "1901"),
    } <= {*values(reading)}


@pytest.mark.parametrize(
    ("doubt", "words"),
    [
        ({"stance": Stance.DENIED}, "Denied"),
        ({"stance": Stance.ATTRIBUTED, "attributed_to": "Pell"}, "Hearsay (according to Pell)"),
        ({"certainty": "possibly"}, "Not established (possibly)"),
        ({"unread": True}, "Not established (read by a model, and by no person)"),
    ],
)
def test_what_is_not_plainly_asserted_is_only_a_note(tmp_path, doubt, words):
    claims = [PAID._replace(**doubt), Claim(LENZ, "alias", value="The Fox", **doubt)]
    entities = exported(tmp_path, claims)
    assert [own["description"] for own in of(entities, "Note")] == [
        [f"{words}: Irma Roke paid Otto Lenz, 3 March 1971"],
        [f"{words}: Otto Lenz, alias: The Fox"],
    ]
    assert of(entities, "LegalEntity") == [{"name": ["Irma Roke"]}, {"name": ["Otto Lenz"]}]
    assert len(entities) == 4
    assert links(loaders.read([tmp_path / "case.ftm"])[0]) == []


def test_a_link_that_another_claim_denies_says_so(tmp_path):
    [payment] = of(exported(tmp_path, [PAID, PAID._replace(stance=Stance.DENIED)]), "Payment")
    assert payment["summary"] == ["Another claim denies this."]


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        ("1972", {"date": "1972"}),
        ("January 1972", {"date": "1972-01"}),
        ("since 1972", {"startDate": "1972"}),
        ("until March 1972", {"endDate": "1972-03"}),
        ("c. 1960–1972", {"summary": "Date: c. 1960–1972"}),
        ("by 1985", {"summary": "Date: by 1985"}),
        ("1970s", {"summary": "Date: 1970s"}),
        ("500 BC", {"summary": "Date: 500 BC"}),
    ],
)
def test_a_vague_date_is_never_made_exact(tmp_path, date, expected):
    [own] = of(
        exported(tmp_path, [Claim(LENZ, "owned", KRATER, when=parse_when(date))]), "Ownership"
    )
    assert {k: v for k, [v] in own.items() if k not in ("owner", "asset", "publisher")} == expected


def test_a_placeholder_joins_no_one_and_a_loaded_id_is_kept(tmp_path):
    known, anyone = Mention("uri:ftm:NK-abc123", "Pell"), Mention.named("Private collection")
    sales = of(
        exported(tmp_path, [Claim(x, "sold to", anyone) for x in (known, LENZ)]), "UnknownLink"
    )
    assert sales[0]["subject"] == ["NK-abc123"]
    assert sales[0]["object"] != sales[1]["object"]


def test_direction_comes_back_and_a_shared_sum_says_so(tmp_path):
    price = Claim(ROKE, "price", value=900, quote="£900", event="e")
    ties = [Claim(LENZ, "linked to", ROKE), Claim(LENZ, "friend", QUILL, undirected=True)]
    payments = of(exported(tmp_path, [*ties, PAID, PAID._replace(object=QUILL), price]), "Payment")
    assert [own["summary"] for own in payments] == [
        ["price: 900 GBP", "That is for 2 links together."]
    ] * 2
    [reading] = loaders.read([tmp_path / "case.ftm"])
    assert [(c.predicate, c.undirected) for c in reading.claims if c.object][:2] == [
        ("linked to", False),
        ("friend", True),
    ]

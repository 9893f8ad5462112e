"""Invented statements in the museums' standard form, and as they are really written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from findspot.extraction.dates import order_of, when_of
from findspot.extraction.provenance.audit import ObjectRecord, gaps, impossible_orders, starts_late
from findspot.extraction.provenance.claims import claims_of
from findspot.extraction.provenance.parser import parse
from findspot.record.claim import Claim
from findspot.record.dates import DateOrder
from findspot.record.keys import Mention

STANDARD = """\
Giulio M. Varro [1870-1931], Rome, Italy, by 1925 until 1931; by descent to his daughter, Gina \
Varro, Rome [1]. Possibly Dr. Otto Lenz, Vienna; (sold at Quill & Thane, Ltd., London, \
March 3, 1951, lot 1912) [2]; purchased by Harlow Museum, Harlow, OH, 1951.
NOTES: [1] Letter of 2 May 1932. [2] See note [1].
"""


def brief(statement):
    return [
        ("; " if h.follows_directly else ". ")
        + h.name
        + (f" <{h.period.text}>" if h.period else "")
        for h in parse(statement).holdings
    ]


def test_each_mark_of_the_standard_form_is_kept():
    varro, daughter, lenz, dealer, museum = parse(STANDARD).holdings
    assert (varro.name, varro.place) == ("Giulio M. Varro", "Rome, Italy")
    assert (varro.born, varro.died, varro.acquired.earliest) == ("1870", "1931", None)
    assert (varro.until.text, varro.period.latest.year) == ("1931", 1931)
    assert (daughter.name, daughter.method) == ("Gina Varro", "descent")
    assert daughter.notes == ["Letter of 2 May 1932."]
    assert (lenz.name, lenz.certainty, lenz.follows_directly) == (
        "Dr. Otto Lenz",
        "possibly",
        False,
    )
    assert (dealer.name, dealer.is_dealer) == ("Quill & Thane, Ltd.", True)
    assert (dealer.acquired.text, dealer.rest) == ("March 3, 1951", ["lot 1912"])
    assert dealer.notes == ["See note [1]."]
    assert (museum.method, museum.follows_directly, museum.is_dealer) == ("sale", True, False)


@pytest.mark.parametrize(
    ("statement", "chain"),
    [
        ("Gift of Mr. and Mrs. P. Brandt, 1980.", [". Mr. and Mrs. P. Brandt <until 1980>"]),
        ("Sold by Kim Vey to Lee Roke, 1960", [". Kim Vey", "; Lee Roke <1960>"]),
        ("Bought by Kim Vey from Lee Roke in 1960", [". Lee Roke", "; Kim Vey <1960>"]),
        ("Kim Vey, 1950-1955; his estate", [". Kim Vey <1950 until 1955>", "; Estate of Kim Vey"]),
        ("Kim Vey, Lima 1801-1880. Émile Roke", [". Kim Vey", ". Émile Roke"]),
        ("The artist through Galerie Orsolo, Paris", [". The artist", "; Galerie Orsolo"]),
        (
            "Bequest of Dr. Kim A. Vey, Erie, PA\nAcquired by Dr. Vey from Roke, Inc.; 9/13/1967.",
            [". Roke, Inc.", "; Dr. Kim A. Vey <9/13/1967>"],
        ),
        ("Kim Vey; a label was lost; Lee Roke", [". Kim Vey", ". Lee Roke"]),
        ("Kim Vey (Lugt 1911; see file. Also verso), Bern", [". Kim Vey"]),
    ],
)
def test_other_wordings(statement, chain):
    assert brief(statement) == chain


def test_claims_link_holders_only_where_the_transfer_is_direct():
    statement = Claim(Mention.named("Vase"), "provenance", value=STANDARD, locator="row 2")
    chain = parse(f"Found at Ambry Hill; under review. {STANDARD}")
    claims = [*claims_of(statement, chain)]
    links = {(c.subject.name, c.predicate, c.object.name): c for c in claims if c.object}
    assert [link for link in links if "Vase" not in link] == [
        ("Giulio M. Varro", "left by descent to", "Gina Varro"),
        ("Dr. Otto Lenz", "sold to", "Quill & Thane, Ltd."),
        ("Quill & Thane, Ltd.", "sold to", "Harlow Museum"),
    ]
    assert links["Dr. Otto Lenz", "sold to", "Quill & Thane, Ltd."].certainty == "possibly"
    assert links["Gina Varro", "owned", "Vase"].citation == "Letter of 2 May 1932."
    assert {("Quill & Thane, Ltd.", "handled", "Vase"), ("Vase", "found in", "Ambry Hill")} < {
        *links
    }
    assert claims[-1][1:4:2] == ("unparsed provenance", "under review.")


def test_a_date_that_could_be_either_way_round_spans_both_unless_the_file_shows_the_order():
    assert [day.month for day in when_of("3/4/1971")[1:]] == [3, 4]
    assert order_of(["sold 3/4/1971", "bought 25/4/1971"]) is DateOrder.DMY
    assert order_of(["4/25/1971", "25/4/1971"]) is None


@pytest.mark.parametrize(
    ("statement", "thing", "years"),
    [
        (STANDARD, ObjectRecord(when_of("1900"), starts_with_maker=True), [(1931, 1951)]),
        (
            "Kim Vey, 1920; Private collection; Lee Roke, 1960",
            ObjectRecord(),
            [(None, 1920), (1920, 1960)],
        ),
        ("Kim Vey", ObjectRecord(when_of("1880"), when_of("1906")), [(1880, 1906)]),
        ("Kim Vey, 1920; Lee Roke, 1960", ObjectRecord(starts_with_maker=True), []),
    ],
)
def test_gaps(statement, thing, years):
    assert [gap[2:] for gap in gaps(parse(statement).holdings, thing)] == years


def test_a_gap_quotes_what_could_not_be_read_in_it():
    chain = parse("Kim Vey; then kept by a cousin in Bern; Lee Roke")
    [gap] = gaps(chain.holdings, ObjectRecord(starts_with_maker=True))
    assert gap.words.endswith("The statement has: “then kept by a cousin in Bern”")


def test_late_starts_and_impossible_orders():
    late, early = (parse(f"Kim Vey, by {year}").holdings for year in (1975, 1969))
    assert [starts_late(own, ObjectRecord()) for own in (late, early)] == [True, False]
    assert not starts_late(late, ObjectRecord(when_of("1974")))
    assert [*impossible_orders(parse(STANDARD).holdings, when_of("1900"))] == []
    wrong = parse("Kim Vey [1940-1990], 1930; Lee Roke, 1925").holdings
    assert [holding.name for holding, _ in impossible_orders(wrong, when_of(""))] == [
        "Kim Vey",
        "Lee Roke",
    ]


PIECES = ["Kim", "Dr.", "by", "to", "from", "until", "1950", "3/4/71", "sold", "gift of", "his son"]
PIECES += ["NOTES:", "[1]", "[1901-1975]", "possibly", "the artist", "estate", *'()[];.,\n-"&É']


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from([" ", ""]))
def test_any_text_parses_and_every_holder_has_a_name(pieces, space):
    chain = parse(space.join(pieces))
    assert all(holding.name.strip() for holding in (*chain.holdings, *chain.findspots))
    assert all(chain.unparsed)
    assert all(gap.words for gap in gaps(chain.holdings, ObjectRecord()))

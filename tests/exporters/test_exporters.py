import csv
import io
import zipfile
from collections import Counter

import networkx as nx
import pyoxigraph
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from findspot import exporters, loaders
from findspot.errors import FindspotError
from findspot.exporters.spreadsheets import csv_text
from findspot.loaders.text import clean
from findspot.record.claim import Claim, Stance
from findspot.record.dates import DateOrder, parse_when
from findspot.record.fact import Triple
from findspot.record.keys import Mention, digest
from findspot.record.prediction import Prediction
from findspot.record.when import When
from tests.exporters.writing import written

WHOLE = [name for name in exporters.FORMATS if name not in ("pykeen", "ftm")]
VARRO, KELLER, LENOIR = map(Mention.named, ("Varro", "Keller", "Lenoir"))
SALE = Claim(VARRO, "sold to", KELLER, locator="row 1")
GUESS = Prediction(Triple(KELLER.key, "lent to", VARRO.key), 0.9, 0.25, "combined", "run 1")

AWKWARD = ["NA", "007", "7", "=1+1", "-x'", "@a", "'t Hart", "<b>&amp;</b>", "a\x0bb", "_x0041_"]
letters = st.sampled_from("aZ1 ,;|\t\n\"'\\=+<&{é售😀\x1b")
texts = (st.sampled_from(AWKWARD) | st.text(letters, max_size=8).map(clean)).filter(bool)
mentions = texts.map(Mention.named) | st.builds(
    Mention.keyed, st.just("stock"), st.sampled_from(["7", "007", "a b"]), texts
)
whens = st.sampled_from(
    [
        *map(parse_when, ["1972", "c. 1972", "by 1985", "5th century BC", "-0499", "n.d."]),
        parse_when("03/04/71", DateOrder.MDY, 1900),
        parse_when("1963-2-6", DateOrder.YDM),
        When("after the war"),
    ]
)
numbers = st.integers(-(2**62), 2**62) | st.floats(allow_nan=False, allow_infinity=False)
details = {
    "subject": mentions,
    "predicate": texts | st.sampled_from(["predicted", "type", "name"]),
    "stance": st.sampled_from(Stance),
    "when": st.none() | whens,
    "event": st.sampled_from([None, digest("sale")]),
    "method": st.sampled_from(["table", "rdf"]),
    **dict.fromkeys(("attributed_to", "certainty", "quote", "citation"), st.none() | texts),
}
any_claim = st.one_of(
    st.fixed_dictionaries({**details, "object": mentions}),
    st.fixed_dictionaries({**details, "value": texts | numbers}),
).map(lambda fields: Claim(**fields, locator="row 1"))


def loaded(path):
    (reading,) = loaders.read([path])
    return reading


def content(claims):
    """A loaded export cites the first source, and locates each claim in itself."""
    return Counter(
        (
            c._replace(locator="", first_source=None, citation=c.citation or "ledger.csv, row 1"),
            type(c.value),
        )
        for c in claims
    )


@pytest.mark.parametrize("format", WHOLE)
@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(claims=st.lists(any_claim, min_size=1, max_size=6))
def test_export_then_load_gives_the_same_claims(tmp_path_factory, format, claims):
    reading = loaded(written(tmp_path_factory.getbasetemp(), format, claims))
    assert content(reading.claims) == content(claims)


@pytest.mark.parametrize("format", [*WHOLE, "pykeen"])
def test_a_prediction_is_marked_and_never_loaded_back(tmp_path, format):
    assert loaded(written(tmp_path, format, [SALE])).rejected == []
    reading = loaded(written(tmp_path, format, [SALE], [GUESS]))
    assert [claim.predicate for claim in reading.claims] == ["sold to"]
    assert ["prediction" in reason for _, reason in reading.rejected] == [True]


@pytest.mark.parametrize(("format", "read"), [("gexf", nx.read_gexf), ("graphml", nx.read_graphml)])
def test_graph_files_open_with_an_edge_for_each_sale_and_none_for_a_denial(tmp_path, format, read):
    odd = Mention.named("Var\x0bro")
    dates = [parse_when("1972"), parse_when("by 515 BC"), None]
    sales = [SALE._replace(subject=odd, when=when) for when in dates]
    denial = Claim(odd, "sold to", LENOIR, stance=Stance.DENIED)
    graph = read(written(tmp_path, format, [*sales, denial]))
    assert sorted(label for _, label in graph.nodes(data="label")) == ["Keller", "Lenoir", "Var␋ro"]
    assert len({key for *_, key in graph.edges(keys=True)}) == len(graph.edges) == 3
    assert {date for *_, date in graph.edges(data="date")} == {"1972", "by 515 BC", None}


def test_rdf_states_only_plain_assertions_and_gives_provenance(tmp_path):
    doubts = [{"stance": Stance.DENIED}, {"stance": Stance.ATTRIBUTED}, {"certainty": "possibly"}]
    claims = [SALE, *(SALE._replace(object=LENOIR, **doubt) for doubt in doubts)]
    store = pyoxigraph.Store()
    store.load(path=written(tmp_path, "ttl", claims, [GUESS]))

    def labels(pattern):
        label = "<http://www.w3.org/2000/01/rdf-schema#label>"
        query = f"SELECT ?name {{ {pattern} ?x . ?x {label} ?name }}"
        return [row["name"].value for row in store.query(query)]

    assert labels("?seller <urn:findspot:predicate:sold_to>") == ["Keller"]
    assert labels("?lender <urn:findspot:predicate:lent_to>") == []
    assert labels("?claim <http://www.w3.org/ns/prov#wasDerivedFrom>") == ["ledger.csv"] * 4


def test_rdf_keeps_its_uris_and_loads_what_was_added_to_it(tmp_path):
    triple = "<http://example.org/1> <http://example.org/soldTo> <http://example.org/2> .\n"
    (tmp_path / "first.nt").write_text(triple)
    path = written(tmp_path, "nt", loaded(tmp_path / "first.nt").claims)
    assert triple in path.read_text()
    path.write_text(path.read_text() + triple.replace("soldTo", "knows"))
    assert sorted(claim.predicate for claim in loaded(path).claims) == ["knows", "sold to"]


def test_pykeen_has_one_row_a_fact_and_keeps_namesakes_apart(tmp_path):
    kraters = [Mention.keyed("stock", number, "Krater") for number in "12"]
    claims = [SALE, SALE, *(Claim(VARRO, "held", k, stance=Stance.ATTRIBUTED) for k in kraters)]
    path = written(tmp_path, "pykeen", claims)
    assert path.read_text().splitlines() == [
        "Varro\tsold to\tKeller",
        "Varro\t[attributed] held\tKrater (stock:1)",
        "Varro\t[attributed] held\tKrater (stock:2)",
    ]
    assert [claim.stance for claim in loaded(path).claims] == [c.stance for c in claims[1:]]


def test_pykeen_marks_an_unread_fact_whatever_its_stance(tmp_path):
    unread = SALE._replace(unread=True)
    claims = [unread, unread._replace(predicate="paid", stance=Stance.ATTRIBUTED)]
    rows = written(tmp_path, "pykeen", claims).read_text().splitlines()
    assert {row.split("\t")[1] for row in rows} == {
        "[unread] sold to",
        "[attributed] [unread] paid",
    }


def test_a_formula_stays_text(tmp_path):
    claims = [SALE._replace(subject=Mention.named("=1+1"))]
    assert written(tmp_path, "csv", claims).read_text("utf-8").splitlines()[1].startswith("'=1+1,")
    assert loaded(written(tmp_path, "pykeen", claims)).claims[0].subject.name == "=1+1"
    with zipfile.ZipFile(written(tmp_path, "xlsx", claims)) as book:
        sheet = book.read("xl/worksheets/sheet1.xml")
    assert b"<t>=1+1</t>" in sheet and b"<f>" not in sheet


def test_csv_text_guards_words_and_leaves_numbers():
    text = csv_text([{"name": "@home", "shift": -2}, {"name": "Varro", "also": ["A", "B"]}])
    assert list(csv.reader(io.StringIO(text))) == [
        ["name", "shift", "also"],
        ["'@home", "-2", ""],
        ["Varro", "", "A; B"],
    ]


def test_an_export_that_was_corrected_loads_as_corrected(tmp_path):
    path = written(tmp_path, "csv", [SALE._replace(when=parse_when("1972"))])
    text = path.read_text("utf-8").replace("Keller", "Lenoir").replace(",1972,", ",1985,")
    path.write_text(text, "utf-8")
    (claim,) = loaded(path).claims
    assert (claim.object, claim.when) == (LENOIR, parse_when("1985"))


def test_a_failed_export_gets_one_message_and_leaves_nothing(tmp_path):
    with pytest.raises(FindspotError, match="names no format"):
        written(tmp_path, "docx", [SALE])
    with pytest.raises(FindspotError, match="Cannot write"):
        written(tmp_path / "absent", "csv", [SALE])
    assert list(tmp_path.iterdir()) == []

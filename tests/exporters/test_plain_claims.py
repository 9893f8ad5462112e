"""What Gephi and SPARQL make of a small case's export."""

from xml.etree.ElementTree import parse

import networkx as nx
import pyoxigraph
import pytest

import findspot
from tests.support import edges

HEADER = "subject,predicate,object,date,stance"


@pytest.mark.parametrize(("format", "kind"), [("gexf", "kind"), ("graphml", "label")])
def test_a_fact_hearsay_and_a_prediction_differ_in_what_gephi_merges_by(
    case, write, tmp_path, format, kind
):
    findspot.load(case, write("a.csv", "Ada,sold to,Ben", "Ben,sold to,Cy", "Dee,sold to,Cy"))
    findspot.train(case, model="popularity")
    findspot.rewire(case, top=1)
    [(one, _, other)] = edges(case, "PREDICTED")
    rows = f"{one},paid,{other},1951,", f"{one},paid,{other},1970,attributed"
    findspot.load(case, write("b.csv", HEADER, *rows))
    findspot.export(case, path := tmp_path / f"case.{format}", predictions=True)
    found = parse(path).findall(".//{*}edge")
    ends = [(edge.get("source"), edge.get("target")) for edge in found]
    parallel = [e.get(kind) for e, pair in zip(found, ends, strict=True) if ends.count(pair) > 1]
    assert {*parallel} == {"paid", "[attributed] paid", "[predicted] sold to"}


def test_an_attribute_is_not_named_as_gephi_names_its_styling(case, write, tmp_path):
    mapping = write("m.toml", 'entities.vase = { name = "{title}", text.size = "{size}" }')
    findspot.load(case, write("a.csv", "title,size", "Krater,34 x 20 cm"), mapping=mapping)
    findspot.export(case, path := tmp_path / "case.graphml")
    [(_, held)] = nx.read_graphml(path).nodes(data=True)
    assert [name for name, value in held.items() if value == "34 x 20 cm"] == ["stated size"]


def test_sparql_finds_the_sales_before_a_day(case, write, tmp_path):
    findspot.load(case, write("a.csv", HEADER, "Ada,sold to,Ben,1951,", "Ben,sold to,Cy,1970,"))
    findspot.export(case, path := tmp_path / "case.ttl")
    store = pyoxigraph.Store()
    store.load(path=path)
    found = store.query(
        "PREFIX fs: <urn:findspot:term:> SELECT ?x { [] fs:earliest ?day ; fs:date ?x "
        'FILTER(?day < "1960-01-01"^^<http://www.w3.org/2001/XMLSchema#date>) }'
    )
    assert [row["x"].value for row in found] == ["1951"]

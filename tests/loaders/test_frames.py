"""A DataFrame reads as the same table would from a clean file."""

import io
from datetime import date

import numpy as np
import pandas as pd
import pytest

from findspot import loaders
from findspot.loaders.frames import frame_table
from tests.loaders.reading import bounds, links, values

MAPPING = """
entities.lot = { name = "{Title}", key = "{No}", namespace = "stock", numbers.height = "{Height}" }
entities.buyer = { name = "{Buyer}" }
claims = [{ subject = "buyer", predicate = "bought", object = "lot", date = "{Sold}" }]
"""
TABLES = {
    "triples": "subject,predicate,object,year\nAda,knows,Ben,1972\nBen,paid,Cy,\nCy,,Ada,1980\n",
    "ties": "Source,Target,Weight,Directed\n1,2,0.3333333333333333,False\n2,3,,True\n3,1,2,True\n",
    "provenance": 'id,Title,Provenance\n7,Krater,"Otto Lenz, Basel, 1972"\n,Mirror,Unknown\n',
    "prose": f'title,text\nA letter,"{"Ada wrote, and Ben read. " * 10}\nAda"\n',
    "mapped": "No,Title,Buyer,Sold,Height\n7,Krater,Ada,1972-03-04,12.5\n,Mirror,Ben,,\n",
}


@pytest.fixture
def read(tmp_path, save):
    def read(frame, mapping=None):
        given = loaders.Frame("file.csv", tmp_path / "file.csv", *frame_table(frame))
        return loaders.read([given], mapping=mapping and save("mapping.toml", mapping))[0]

    return read


@pytest.mark.parametrize("convert", [pd.DataFrame.copy, pd.DataFrame.convert_dtypes])
@pytest.mark.parametrize("kind", TABLES)
def test_a_frame_makes_the_claims_of_its_file(read, load, kind, convert):
    mapping, dates = (MAPPING, ["Sold"]) if kind == "mapped" else (None, [])
    frame = convert(pd.read_csv(io.StringIO(TABLES[kind]), parse_dates=dates))
    own, filed = read(frame, mapping), load(TABLES[kind], mapping=mapping)
    assert own.claims
    assert (own.claims, own.rejected, own.notes) == (filed.claims, filed.rejected, filed.notes)
    assert own.sha256 == filed.sha256


@pytest.mark.parametrize(
    ("when", "first", "last"),
    [
        (pd.Timestamp("1972-03-04"), "1972-03-04", "1972-03-04"),
        (pd.Timestamp("1972-03-04 23:30:01.5", tz="-08:00"), "1972-03-04", "1972-03-04"),
        (date(1503, 3, 4), "1503-03-04", "1503-03-04"),
        (pd.Period("2003-11", "M"), "2003-11-01", "2003-11-30"),
        (1972, "1972-01-01", "1972-12-31"),
    ],
)
def test_a_typed_date_needs_no_guess_and_a_gap_is_no_date(read, when, first, last):
    frame = pd.DataFrame({"source": ["Ada", "Ben"], "target": "Cy", "date": [when, None]})
    reading = read(frame)
    assert [*map(bounds, reading.claims)] == [(first, last), None]
    assert reading.rejected == []


def test_a_typed_number_has_no_doubtful_mark_and_gains_no_digits(read):
    frame = pd.DataFrame({"lot": ["Krater"], "a": [1.234], "b": np.float32([0.1]), "c": [1e-7]})
    mapping = 'entities.lot = { name = "{lot}", numbers = { a = "{a}", b = "{b}", c = "{c}" } }'
    assert [value for *_, value in values(read(frame, mapping))] == [1.234, 0.1, 1e-7]


def test_the_index_is_a_column_unless_it_numbers_the_rows(read):
    frame = pd.DataFrame({"subject": ["Ada", "Ben"], "predicate": "knows", "object": "Cy"})
    indexed = [frame.set_index(["subject", "predicate"]), frame.set_index("subject", drop=False)]
    for each in (*indexed, frame.set_axis([17, 4])):
        assert read(each).claims == read(frame).claims
    heights = pd.DataFrame({"h": [12]}, index=["Krater"])
    mapping = 'entities.lot = { name = "{column 1}", numbers.height = "{h}" }'
    assert values(read(heights, mapping)) == [("Krater", "height", 12)]


def test_numbered_columns_are_no_headings(read):
    reading = read(pd.DataFrame([("Ada", "sold to", "Ben"), ("Ben", "sold to", "Cy")]))
    assert links(reading) == [("Ada", "sold to", "Ben"), ("Ben", "sold to", "Cy")]
    assert (reading.claims[0].locator, reading.notes) == ("row 1", [])


def test_the_copy_holds_no_formula():
    data, grid = frame_table(pd.DataFrame({"name": ["=1+1"], "n": [-2], "tags": [["a", None, 1]]}))
    assert data == b"name,n,tags\n'=1+1,-2,a; 1\n"
    assert grid.rows[1] == ("row 2", ["=1+1", "-2", "a; 1"])

"""Quotes that are not CSV's: ditto marks, inches, and quotes that never close."""

import csv
import io

import pytest

from findspot.errors import FindspotError
from findspot.loaders.formats import delimited
from findspot.record.source import Reading
from tests.loaders.reading import links, listed

HEADER = "subject,predicate,object\n"


def parsed(text):
    reading = Reading("a.csv", "", None, [])
    [grid] = delimited.parse(text.encode(), reading)
    return [cells for _, cells in grid.rows], reading


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        ['",sold to,Brandt', '",sold to,Varro', "do.,sold to,Thane"],
        ['",",Brandt', '",",Varro', '",","'],
        ['Lenz,",Brandt', 'Keller,",Varro'],
        ['Lenz,sold to,"', 'Brandt,sold to,"', 'Varro,sold to,"'],
        ['",sold to,"', "Brandt,knew,Varro", '",knew,Thane'],
    ],
)
def test_a_ditto_mark_is_a_cell(rows, separator):
    lines = [HEADER.strip(), "Lenz,sold to,Keller", *rows]
    cells, reading = parsed("\n".join(lines).replace(",", separator))
    assert cells == [line.split(",") for line in lines]
    assert reading.rejected == []


def test_a_ditto_mark_stands_beside_quoted_cells_and_under_notes():
    cells, _ = parsed('seller,buyer,note\nLenz,Keller,cash\n","Brandt, Paul","\nA,B,"\nC,D,"\n')
    assert cells[2:] == [['"', "Brandt, Paul", '"'], ["A", "B", '"'], ["C", "D", '"']]


def test_a_stray_quote_swallows_no_rows_and_is_listed(load):
    reading = load(
        f'{HEADER}Lenz,sold,"Head of a youth\nKeller,sold to,Brandt\nBrandt,owned,Stele 12"\n'
        "Varro,knew,Lenz\n"
    )
    assert [target for *_, target in links(reading)] == [
        '"Head of a youth',
        "Brandt",
        'Stele 12"',
        "Lenz",
    ]
    assert listed(reading) == ["row 2"]
    assert "closes in row 4" in reading.rejected[0].reason


def test_cells_of_several_lines_stay_whole():
    rows = [
        ["Stock\nNo", "title", "provenance"],
        ["1", "Head,\nof a youth", "\nLenz, Vienna;\nKeller"],
        ["2", "Stele", "Otto Lenz;\nKeller, Basel, 1950"],
        ["3", ",", ""],
    ]
    csv.writer(text := io.StringIO()).writerows(rows)
    cells, reading = parsed(text.getvalue())
    assert (cells, reading.rejected) == (rows, [])
    assert "row 3" in reading.notes[0]


def test_printed_lists_are_refused_and_not_misread(load):
    with pytest.raises(FindspotError, match="lists in brackets"):
        load("['Varro', 'sold to', 'Keller'],\n['Keller', 'lent to', 'Lenoir']\n")

"""Linking two tables."""

import pytest

import findspot
from tests.support import findspot_json

OURS = [
    "id,name,born,died",
    "007,Giulio Varro,1901,1975",
    "8,Anna Keller,1890,0",
    "9,Paul Brandt,0,0",
    "10,Unknown artist,0,0",
]
THEIRS = [
    ("Varrò, Giulio Maria", 1901, 1975),
    ("Keller, Anna", 1970, ""),
    ("Brandt, P.", "", ""),
    ("Unknown artist", "", ""),
]
EXPECTED = [("007", "a0", "same"), ("9", "a2", "unsure")]


def decisions(rows):
    return [(row["left"], row["right"], row["decision"]) for row in rows]


def test_the_command_needs_no_case_and_no_mapping(write, tmp_path):
    rows = (f'a{n},"{name}",{born},{died}' for n, (name, born, died) in enumerate(THEIRS))
    tables = write("ours.csv", *OURS), write("theirs.csv", "id,name,born,died", *rows)
    assert decisions(findspot_json("match", *tables, cwd=tmp_path)) == EXPECTED
    assert not (tmp_path / "case").exists()


@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("People of the museum\n\nDisplayName;ConstituentID;BeginDate;EndDate", "{0};a{n};{1};{2}"),
        ("ID\tSurname\tFirst name\tYear of birth", "a{n}\t{last}\t{first}\t{1}"),
        ("artist_id|Artist|Dates", "a{n}|{0}|{1}-{2}"),
    ],
)
def test_other_headings_and_layouts_give_the_same(write, top, row):
    rows = (
        row.format(*cells, n=n, last=cells[0].partition(",")[0], first=cells[0].partition(",")[2])
        for n, cells in enumerate(THEIRS)
    )
    found = findspot.match(write("ours.csv", *OURS), write("theirs.txt", top, *rows))
    assert decisions(found) == EXPECTED


def test_rows_with_no_ids_go_by_their_numbers(write):
    [found] = findspot.match(
        write("a.csv", *OURS[:2]), write("b.csv", "name", "Kim", "Giulio Varro")
    )
    assert found["right"] == "3"


def test_a_table_with_no_names_is_refused(write):
    with pytest.raises(findspot.FindspotError, match=r"b\.csv.*no column of names"):
        findspot.match(write("a.csv", *OURS), write("b.csv", "id,price", "1,20"))


def test_shortened_company_names_match_and_a_branch_is_never_the_same(write):
    short = ["Quillmark Oil Comp", "Lenzhou Haimo Comm Grp", "Orrin Vale Partners", "Thane's"]
    long = [
        "Quillmark Oil Company",
        '"Lenzhou Haimo Communication Group Co., Ltd."',
        "Orrin Vale Partners Capital Management LP",
        "Thane's Paris",
    ]
    tables = (
        write(f"{n}.csv", "name,founded", *(f"{x},{'1901' * ('Thane' in x)}" for x in own))
        for n, own in enumerate((short, long))
    )
    assert sorted(decisions(findspot.match(*tables))) == [
        ("2", "2", "same"),
        ("3", "3", "same"),
        ("4", "4", "unsure"),
        ("5", "5", "unsure"),
    ]

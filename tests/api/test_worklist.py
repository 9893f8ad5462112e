"""Round the audit: the watch list, research, numbers, the worklist, dealers and routes."""

import csv
import json
import shutil
import zipfile
from pathlib import Path
from unittest.mock import patch

import pytest
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

import findspot
from findspot.case import remembered
from findspot.loaders.name_lists import read_names
from tests.cli.support import printed
from tests.support import run_cypher

HEADER = "accession number,title,creation date,provenance"
END = "gift to Harlow Museum, 1964."
SEIZED = "Otto Lenz, Berlin, 1920 until 1938; confiscated by the Gestapo, 1938"
ROWS = [
    f'75.30,=Untitled,1900,"{SEIZED}; Paul Brandt, Boston, 1950; {END}"',
    f'75.4,Untitled,1900,"Anna Keller, Boston, 1900 until 1925. Paul Brandt, Boston, 1950; {END}"',
    f'75.5,Untitled,1900,"Irma Roke, Boston, 1900; sold to Mara Quill, Boston, 1925; {END}"',
]


@pytest.fixture
def museum(case, write):
    findspot.load(case, path := write("museum.csv", HEADER, *ROWS))
    return path


def priorities(case, **options):
    return {row["number"]: row["priority"] for row in findspot.audit(case, **options)}


def names(case, **options):
    return [row["name"] for row in findspot.watch_list(case, **options)]


def test_the_watch_list_is_kept_used_and_backed_up(case, database, write, museum):
    assert (names(case), priorities(case)) == ([], {"75.30": 1, "75.4": 7})
    assert names(case, add="Quill, Mara") == ["Quill, Mara"]
    assert priorities(case) == {"75.30": 1, "75.5": 3, "75.4": 7}
    assert findspot.provenance(case, "75.5")["priority"] == 3
    assert priorities(case, watch_names="Anna Keller")["75.4"] == 3
    assert priorities(case)["75.4"] == 7
    added = findspot.watch_list(case, file=write("more.csv", "Name", '"quill, mara"', "Dario Pell"))
    assert [(row["name"], row["added"]) for row in added] == [
        ("Quill, Mara", False),
        ("Dario Pell", True),
    ]
    with pytest.raises(findspot.NotFound, match="“Varro” is not on the watch list"):
        findspot.watch_list(case, add="Lee Roke", remove="Varro")
    with pytest.raises(findspot.BadArgument, match="has no letters"):
        findspot.watch_list(case, add="1938")
    findspot.backup(case, saved := museum.with_name("saved.findspot"))
    assert names(case, remove="QUILL, Mara") == ["Dario Pell"]
    assert "75.5" not in priorities(case)
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    with findspot.Case(museum.with_name("copy")) as copy:
        findspot.restore(copy, saved)
        assert names(copy) == ["Quill, Mara", "Dario Pell"]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.txt", "# Mine\nKeller, Anna\n\n  Jürg Roke \n", "utf-8"),
        ("a.txt", 'Name\tPlace\r\n"Keller, Anna"\tBasel\r\nJürg Roke\tRome\r\n', "utf-16"),
        ("a.csv", '"Keller, Anna"\r\nJürg Roke\r\n', "utf-8-sig"),
        ("a.csv", "Names\nKeller, Anna\nJürg Roke\n", "cp1252"),
        ("a.csv", '"Keller, Anna",Basel\nJürg Roke,Rome\n', "utf-8"),
        ("a.csv", "Our list;\nNo;Dealer name\n1;Keller, Anna\n2;Jürg Roke\n3;\n", "utf-8"),
        ("a.csv", 'Surname,First name\nAnna,"Keller,"\nRoke,Jürg\n', "utf-8"),
    ],
)
def test_a_list_of_names_is_read_as_it_was_saved(tmp_path, name, text, encoding):
    (path := tmp_path / name).write_bytes(text.encode(encoding))
    assert read_names(path) == ["Keller, Anna", "Jürg Roke"]


def test_a_list_of_names_may_be_a_workbook(tmp_path):
    with Workbook(path := tmp_path / "names.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([("Place", "Name"), ("Basel", "Keller, Anna")]):
            sheet.write_row(row, 0, cells)
    assert read_names(path) == ["Keller, Anna"]


def test_a_researched_object_leaves_the_audit_until_it_gains_a_reason(case, museum, notices):
    mark = findspot.mark_researched(case, "75.4", "Keller's letters cover it.", by="Kim")
    assert (mark["about"], mark["kind"], mark["by"]) == ("“Untitled” (75.4)", "research", "Kim")
    assert priorities(case) == {"75.30": 1}
    assert notices[-1].startswith("Left out: 1 object marked as researched.")
    [row] = (row for row in findspot.audit(case, researched=True) if row["researched"])
    assert (row["number"], row["note"], row["new"]) == ("75.4", mark["note"], False)
    findspot.watch_list(case, add="Anna Keller")
    back = [(row["kind"], row["new"]) for row in findspot.audit(case) if row["number"] == "75.4"]
    assert back == [("watch list", True), ("gap", False)]
    [listed] = findspot.researched(case)
    assert (listed["accession"], len(listed["new_reasons"])) == ("75.4", 1)
    findspot.mark_researched(case, "75.4", "Another Keller.")
    assert priorities(case) == {"75.30": 1}
    assert [row["note"] for row in findspot.decisions(case)] == ["Another Keller."]
    assert findspot.undo(case)["restored"] == [mark]
    assert "75.4" in priorities(case)
    findspot.undo(case)
    assert findspot.provenance(case, "75.4")["researched"] is None
    assert (findspot.judgements(case), findspot.verdicts(case)) == ([], [])


def test_research_follows_its_row_and_a_merge(case, write, museum):
    findspot.mark_researched(case, "75.4", "Seen")
    findspot.load(case, write("museum.csv", HEADER, ROWS[1].replace("Untitled", "Dunes"), ROWS[0]))
    assert priorities(case) == {"75.30": 1}
    other = 'P7,Sands,1900,"Anna Keller, Boston, 1900 until 1925; stolen by Dario Pell, 1925."'
    findspot.load(case, write("police.csv", HEADER, other))
    findspot.judge(case, "P7", "75.4", "same")
    assert findspot.provenance(case, "P7")["researched"]["note"] == "Seen"
    assert ("seizure", True) in {(x["kind"], x["new"]) for x in findspot.audit(case)}
    findspot.undo(case)
    assert findspot.provenance(case, "P7")["researched"] is None
    findspot.withdraw(case, museum)
    assert [row["orphaned"] for row in findspot.decisions(case)] == [True]
    assert findspot.researched(case) == []
    with pytest.raises(findspot.NotFound, match="No entity"):
        findspot.mark_researched(case, "75.4")


def test_the_worklist_has_one_row_an_object_and_keeps_text_as_text(case, museum, tmp_path):
    findspot.mark_researched(case, "75.4", "=1+1", by="Kim")
    findspot.audit(case, researched=True, out=(book := tmp_path / "work.xlsx"))
    headings, *rows = (
        CalamineWorkbook.from_path(book).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    seized, seen = (dict(zip(headings, row, strict=True)) for row in rows)
    assert (seized["priority"], seized["number"], seized["title"]) == (1, "75.30", "=Untitled")
    questions = findspot.provenance(case, "75.30")["questions"]
    assert seized["reasons"].splitlines() == [row["question"] for row in questions]
    assert "confiscated by the Gestapo" in seized["clause"]
    assert (seen["file and row"], seen["note"]) == ("museum.csv, row 3", "=1+1")
    assert seen["researched"].endswith("by Kim")
    sheet = zipfile.ZipFile(book).read("xl/worksheets/sheet1.xml").decode()
    assert ("<f>" in sheet, "autoFilter" in sheet, 'state="frozen"' in sheet) == (False, True, True)

    for _ in range(2):
        findspot.audit(case, out=(table := tmp_path / "work.csv"))
    [row] = csv.DictReader(table.read_text("utf-8-sig").splitlines(keepends=True))
    assert row["title"] == "'=Untitled"
    table.write_text("My own notes")
    for cause, out in ("not as Findspot", table), ("sources", museum), ("neither", "work.pdf"):
        with pytest.raises(findspot.FindspotError, match=cause):
            findspot.audit(case, out=out, overwrite=out != table)
    findspot.audit(case, out=table, overwrite=True)
    assert "75.30" in table.read_text("utf-8-sig")


def test_objects_are_found_by_their_numbers(case, write, museum):
    assert [row["number"] for row in findspot.find(case, "75.")] == ["75.30", "75.4", "75.5"]
    assert findspot.show(case, "75.4")["number"] == "75.4"
    with pytest.raises(findspot.Ambiguous, match=r"number or key: 75\.4; 75\.5$"):
        findspot.show(case, "Untitled")
    with pytest.raises(findspot.NotFound):
        findspot.show(case, "75")
    book = write("stock.csv", "Stock,Title,Buyer", "A1030,Dish,Lee Roke", "A103,Jug,Lee Roke")
    mapping = write(
        "stock.toml",
        *("[entities.object]", 'name = "{Title}"', 'key = "{Stock}"', 'namespace = "stock"'),
        *("[entities.buyer]", 'name = "{Buyer}"'),
        *("[[claims]]", 'subject = "buyer"', 'predicate = "bought"', 'object = "object"'),
    )
    findspot.load(case, book, mapping=mapping)
    found = [(row["name"], row["number"]) for row in findspot.find(case, "a103")]
    assert found == [("Jug", "A103"), ("Dish", "A1030")]
    assert findspot.paths(case, "A103", "A1030")
    findspot.load(case, write("more.csv", "subject,predicate,object", "A103,leads to,Boston"))
    assert findspot.show(case, "A103")["key"] == "name:a103"
    assert [row["name"] for row in findspot.find(case, "A103")] == ["A103", "Jug", "Dish"]


def test_a_case_that_was_stored_earlier_gains_its_numbers(case, database, museum):
    run_cypher(database, "MATCH (e:Entity) REMOVE e.findspot_numbers, e.findspot_plain_numbers")
    run_cypher(database, "MATCH (c:FindspotCase) SET c.rules = 'of an earlier release'")
    assert findspot.show(case, "75.5")["name"] == "Untitled"


def test_dealers_and_routes(case, write):
    route = "(Thane Gallery, Boston), 1950; sold to Paul Brandt, Boston, 1950"
    early = "Irma Roke, Boston, 1900; sold to Mara Quill, Boston, 1925"
    rows = [
        f"{SEIZED}; {route}",
        *[f"Anna Keller, Boston, 1900; sold to {route}"] * 3,
        f"Anna Keller, Boston, 1900; sold to {route.replace('Gallery', 'Gallery Ltd')}",
        f"{early}; sold to (Pell Gallery, Boston), 1926; stolen by Lee Vey, 1950",
        f"{early}; sold to (Pell Gallery, Boston), 1926",
        "Otto Lenz, Boston, 1900",
    ]
    lines = (f'{n},Work {n},1900,"{row}; {END}"' for n, row in enumerate(rows, start=1))
    findspot.load(case, write("museum.csv", HEADER, *lines))
    found = [(x["dealer"], x["objects"], x["urgent"]) for x in findspot.dealers(case)]
    assert found == [("Thane Gallery", 5, 1), ("Pell Gallery", 2, 1)]
    first, *others = findspot.routes(case)
    assert (first["number"], first["flagged_number"], first["sharing"]) == ("7", "6", 2)
    assert first["route"] == ["Irma Roke", "Mara Quill", "Pell Gallery"]
    assert [(x["number"], x["flagged_number"], x["route"]) for x in others] == [
        (number, "1", ["Thane Gallery", "Paul Brandt"]) for number in "2345"
    ]
    findspot.mark_researched(case, "1")
    assert [row["number"] for row in findspot.routes(case)] == ["7"]
    assert findspot.dealers(case)[0]["urgent"] == 0
    assert "Irma Roke → Mara Quill → Pell Gallery (2 objects)" in printed(case, "routes")
    assert "Thane Gallery" in printed(case, "dealers")


def test_the_cache_spares_the_parser_and_changes_no_answer(case, write, museum):
    findspot.extract(case, only="provenance")
    with patch.object(remembered, "parse", side_effect=remembered.parse) as parse:
        findspot.audit(case)
        findspot.mark_researched(case, "75.4")
        findspot.watch_list(case, add="Mara Quill")
        findspot.correct_holding(case, "75.30", holder="Gestapo", method="sale")
        findspot.judge(case, "Irma Roke", "Mara Quill", "same", overrule=True)
        findspot.load(case, write("more.csv", HEADER, '9,Jug,1900,"Lee Roke, Rome, 1950"'))
        kept = findspot.audit(case, researched=True)
    assert [call.args[0] for call in parse.call_args_list] == ["Lee Roke, Rome, 1950"]
    for number in {row["number"] for row in kept}:
        own = [row for row in kept if row["number"] == number]
        assert findspot.provenance(case, number)["questions"] == own
    shutil.rmtree(case.folder / "cache")
    assert findspot.audit(case, researched=True) == kept


def test_the_terminal_leads_with_the_counts(case, museum, tmp_path):
    shown = printed(case, "audit", "--top", 1)
    assert shown.startswith("2 objects to research: 1 for a seizure or forced sale with no")
    assert ("(75.30)" in shown, "(75.4)" in shown) == (True, False)
    assert (shown.count("order of work"), shown.count("--out")) == (1, 1)
    assert json.loads(printed(case, "audit", "--json")) == findspot.audit(case)
    printed(case, "audit", "--out", out := Path(tmp_path, "work.csv"))
    assert "75.4" in out.read_text("utf-8-sig")
    assert "Dario Pell (added)" in printed(case, "watch-list", "--add", "Dario Pell")
    printed(case, "mark-researched", "75.4", "--note", "Seen")
    assert "Seen" in printed(case, "researched")
    assert "Researched: Seen" in printed(case, "audit", "--researched")
    printed(case, "correct-holding", "75.5", "Roke", "--place", "Salem")
    printed(case, "add-holding", "75.5", "Roke", "Lee Roke", "--method", "gift")
    printed(case, "remove-holding", "75.5", "--holder", "Quill")
    statement = printed(case, "provenance", "75.5", "--statement")
    assert statement == f"{findspot.provenance(case, '75.5')['statement']}\n"
    assert ("Salem" in statement, "Lee Roke" in statement, "Quill" in statement) == (
        *(True, True),
        False,
    )
    shown = printed(case, "provenance", "75.5")
    assert ("· corrected" in shown, "museum.csv, row 4" in shown) == (True, True)


def test_one_large_gift_does_not_fill_the_routes(case, write):
    gift = "Irma Roke, Boston, 1900; sold to Mara Quill, Boston, 1925"
    other = "Anna Keller, Boston, 1900; sold to Paul Brandt, Boston, 1925"
    rows = [f"{gift}; stolen by Lee Vey, 1950", *[gift] * 6, f"Lee Roke, 1900; {other}", other]
    lines = (f'{n},Work {n},1900,"{row}; {END}"' for n, row in enumerate(rows, start=1))
    findspot.load(case, write("museum.csv", HEADER, *lines))
    findspot.watch_list(case, add="Lee Roke")
    assert [row["number"] for row in findspot.routes(case, top=4)] == ["2", "3", "9", "4"]


def test_an_object_with_no_statement_is_not_passed(case, write):
    findspot.load(
        case, write("museum.csv", HEADER, ROWS[2], "90.1,Krater,500 BC,", "90.2,New,1990,")
    )
    assert priorities(case) == {"90.1": 4}
    assert findspot.provenance(case, "90.1")["priority"] == 4


@pytest.mark.parametrize(
    ("other", "word"),
    [
        (["subject,predicate,object,date", "Gestapo,seized,Harbour,1939"], "same"),
        (["subject,predicate,object,date", "Gestapo,seized,75.5,1939"], "different"),
        ([HEADER, f'75.5,Harbour,1900,"{SEIZED}"'], "same"),
    ],
)
def test_another_record_of_an_object_is_asked_about_until_it_is_judged(case, write, other, word):
    findspot.load(case, write("museum.csv", HEADER, ROWS[2].replace("Untitled", "Harbour")))
    key = findspot.provenance(case, "75.5")["key"]
    findspot.load(case, write("archive.csv", *other))
    rows = findspot.audit(case)
    assert [row["priority"] for row in rows if row["key"] == key] == [5]
    [question] = findspot.provenance(case, key)["questions"]
    assert question["question"].startswith("archive.csv has another record")
    findspot.judge(case, key, rows[0]["key"], word)
    assert findspot.provenance(case, key)["priority"] == (1 if word == "same" else None)
    assert not any("another record" in row["question"] for row in findspot.audit(case))


def test_no_note_is_lost_by_a_second_mark_or_a_merge(case, museum):
    for number, note in ("75.30", "First"), ("75.30", None), ("75.4", "Second"):
        findspot.mark_researched(case, number, note, by="Kim")
    findspot.judge(case, "75.30", "75.4", "same")
    [row] = findspot.researched(case)
    assert row["note"] == f"Second\nFirst (Kim, {row['at'][:10]})"


def test_another_files_record_of_an_object_is_the_first_duplicate(case, museum, write):
    findspot.load(case, write("archive.csv", HEADER, f'75.4,Untitled,1900,"{SEIZED}"'))
    first, *others = findspot.resolve(case)
    assert first["reasons"][0] == "both are numbered 75.4"
    assert "their source lists them apart" not in first["reasons"]
    assert all(other["probability"] < first["probability"] for other in others)


def test_a_record_with_the_same_number_is_asked_about_and_then_cited_for_its_own_sale(case, write):
    heading, gift = "accession_number,title,provenance", "gift to Harlow Museum, 1963"
    findspot.load(case, write("a.csv", heading, f'1963.25,Madonna,"Kim Vey, Boston; {gift}"'))
    sale = "Otto Lenz, Paris, 1920; sold to Kim Vey, Boston, 1941"
    findspot.load(case, write("b.csv", heading, f'1963.25,Virgin,"{sale}; {gift}"'))
    assert any("b.csv has another record" in row["question"] for row in findspot.audit(case))
    with pytest.raises(findspot.Ambiguous, match=r"\(Madonna\)"):
        findspot.provenance(case, "1963.25")
    findspot.judge(case, "Madonna", "Virgin", "same")
    assert [row["source"] for row in findspot.audit(case) if "1941" in row["question"]] == ["b.csv"]

"""Whole files, as other programs save them, read with no option."""

import base64
import re
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

from findspot import loaders
from findspot.errors import FindspotError
from tests.loaders.reading import bounds, links, values
from tests.loaders.test_documents import pdf

EXCHANGE = "/O=QUILL/OU=FIRST/CN=RECIPIENTS/CN="
GBK = base64.b64encode("朱镕基".encode("gbk")).decode()
FULL = "From otto@example.org Mon Mar  4 10:00:00 2002"


def said(reading, predicate):
    return [value for _, name, value in values(reading) if name == predicate]


def message(sender="otto@example.org", to="anna@example.org", body="Hello.", more=""):
    day = "Mon, 4 Mar 2002 10:00:00 +0100"
    return f"{more}From: {sender}\nTo: {to}\nSubject: Krater\nDate: {day}\n\n{body}\n"


@pytest.mark.parametrize(
    "text", ["Varro, the dealer, never sold lot 14.", "Dear Anna,\nIt is gone, alas\nYours, Otto"]
)
def test_a_short_letter_is_a_document(load, text):
    reading = load(text, "letter.txt")
    assert (links(reading), said(reading, "text")) == ([], [text])


def test_a_folder_s_refusal_names_each_bad_file(save, tmp_path):
    save("in/a.json", '[{"subject"'), save("in/b.csv", "Ada,knew,Ben"), save("in/c.json", "[[")
    with pytest.raises(FindspotError) as refusal:
        loaders.read([tmp_path / "in"])
    assert re.findall(r"\b\w\.(?:json|csv)", str(refusal.value)) == ["a.json", "c.json"]


def test_a_page_that_declares_its_encoding(load):
    words = "Jiří Dvořáček prodal vázu v Brně."
    page = f'<html><head><meta charset="windows-1250"></head><body><p>{words}</p></body></html>'
    assert said(load(page.encode("cp1250"), "page.html"), "text") == [words]


def test_a_table_from_an_old_mac(load):
    rows = "subject;predicate;object\rJürg Müller;lived in;Zürich\rRené Thane;sold in;Genève\r"
    assert links(load(rows.encode("mac-roman"))) == [
        ("Jürg Müller", "lived in", "Zürich"),
        ("René Thane", "sold in", "Genève"),
    ]


def test_a_pdf_that_breaks_a_name(tmp_path):
    [reading] = loaders.read([pdf(tmp_path / "a.pdf", "It was sold by Otto Len-\nzinger.")])
    assert said(reading, "text") == ["It was sold by Otto Lenzinger."]


def test_a_workbook_s_numbers_and_months(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "gifts.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["subject", "predicate", "object", "date"])
        formats = (1972.1, "0.00", "mmm yyyy"), (1972.1, "General", "yyyy"), (7, "000", "d/m/yyyy")
        for row, (number, shown, dated) in enumerate(formats, 1):
            sheet.write_row(row, 0, ["Lenz", "gave"])
            sheet.write(row, 2, number, book.add_format({"num_format": shown}))
            sheet.write(row, 3, date(1972, 3, 1), book.add_format({"num_format": dated}))
    [reading] = loaders.read([tmp_path / "gifts.xlsx"])
    assert [(claim.object.name, *bounds(claim)) for claim in reading.claims] == [
        ("1972.10", "1972-03-01", "1972-03-31"),
        ("1972.1", "1972-01-01", "1972-12-31"),
        ("007", "1972-03-01", "1972-03-01"),
    ]


def test_short_runs_of_years_bc(load):
    rows = "Krater,made in,Athens,530-20 BC\nCup,made in,Athens,ca. 480–70 B.C.\n"
    assert [*map(bounds, load(f"subject,predicate,object,date\n{rows}").claims)] == [
        ("-0529-01-01", "-0519-12-31"),
        ("-0484-01-01", "-0464-12-31"),
    ]


def test_cells_that_libreoffice_merged():
    [reading] = loaders.read([Path(__file__).parent / "files/gifts.ods"])
    assert [giver for giver, *_ in links(reading)] == ["Lenz"] * 3 + ["Keller"] * 2


def test_gephi_s_table_of_edges_with_weights_of_zero(load):
    reading = load("Source,Target,Weight\nLenz,Keller,2\nLenz,Brandt,0\nKeller,Brandt,0\n")
    assert links(reading) == [("Lenz", "linked to", "Keller")]


def test_neo4j_s_table_of_edges(load):
    reading = load(":START_ID,:END_ID,:TYPE\np1,p2,SOLD_TO\np2,p1,PAID\n")
    assert links(reading) == [("p1", "SOLD_TO", "p2"), ("p2", "PAID", "p1")]


@pytest.mark.parametrize("first", ["From ", FULL])
@pytest.mark.parametrize("separator", ["From ", "From - ", "From  Mon Mar  4 10:00:00 2002"])
def test_a_thunderbird_mbox(load, first, separator):
    text = f"{first}\n{message(body='One.')}\n{separator}\n{message(body='Two.')}"
    assert said(load(text.replace("\n", "\r\n"), "Inbox.mbox"), "description") == ["One.", "Two."]


def test_a_takeout_mbox_with_a_draft(load):
    sent = message(more="X-Gmail-Labels: Sent\n")
    draft = message(to="paul@example.org", body="Never sent.", more="X-Gmail-Labels: Drafts\n")
    reading = load(f"{FULL}\n{sent}\n{FULL}\n{draft}", "All.mbox")
    assert [to for _, did, to in links(reading) if did == "sent_to"] == ["anna@example.org"]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (f'"Anna Keller" <{EXCHANGE}AK>, Paul Brandt <p@x.test>', ["Anna Keller", "Paul Brandt"]),
        (f'"Anna" <{EXCHANGE}AK>, "Paul" <{EXCHANGE}PB>', ["Anna", "Paul"]),
        ("Gina Varro; Karl Thane <k@x.test>", ["Gina Varro", "Karl Thane"]),
        ("Keller, Anna <a@x.test>", ["Keller, Anna"]),
        ("a@x.test (Anna Keller)", ["Anna Keller"]),
        (
            f"=?gb2312?B?{base64.b64encode('朱镕基'.encode('gbk')).decode()}?= <z@x.test>",
            ["朱镕基"],
        ),
    ],
    ids=["exchange", "two exchange", "name alone", "surname first", "comment", "gbk"],
)
def test_a_message_s_recipients(load, header, names):
    reading = load(message(to=header), "a.eml")
    assert [to for _, did, to in links(reading) if did == "sent_to"] == names


def test_a_sender_whose_surname_comes_first(load):
    reading = load(message(sender="Lenz, Otto <otto@example.org>"), "a.eml")
    assert [who for who, did, _ in links(reading) if did == "sent"] == ["Lenz, Otto"]

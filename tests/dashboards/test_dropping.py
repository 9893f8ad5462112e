"""Files that are dropped together or again, and loaded as the page first offers them."""

import pytest

import findspot
from tests.dashboards.browsing import dashboard, press, sees
from tests.dashboards.test_add_files import drop, fill
from tests.loaders.test_formats import xlsx
from tests.support import edges, run_cypher

HEADER = ["Stock No", "Title", "Seller", "Buyer"]


def book(title, buyer, header=HEADER):
    return xlsx(Sheet1=[header, *([n, f"{title} {n}", "Varro", buyer] for n in (1, 2))])


def load(page):
    press(page, "Load")
    sees(page, "Added ")


@pytest.mark.parametrize("header", [HEADER, ["No", "Item", *HEADER[2:]]], ids=["same", "other"])
def test_two_workbooks_and_a_table_of_provenance_stay_apart(browser, case, header):
    statements = b'Title,Provenance text\nUrn,"Giulio Varro, Rome; sold to Anna Keller, 1950."\n'
    books = {"a_xlsx": book("Vase", "Keller"), "b_xlsx": book("Relief", "Lenz", header)}
    with dashboard(browser, case) as page:
        drop(page, **books, p_csv=statements)
        sees(page, "This makes")
        load(page)
    bought = {(buyer, title) for buyer, _, title in edges(case, "BOUGHT")}
    read = "MATCH (c:Claim {predicate: 'provenance'}) RETURN c.subject AS title"
    assert (bought, findspot.query(case, read)) == (
        {("Keller", "Vase 1"), ("Keller", "Vase 2"), ("Lenz", "Relief 1"), ("Lenz", "Relief 2")},
        [{"title": "Urn"}],
    )


def test_a_corrected_workbook_keeps_its_mapping_and_a_failed_load_its_file(browser, case, database):
    corrected = book("Vase", "Lenz")
    with dashboard(browser, case) as page:
        drop(page, a_xlsx=book("Vase", "Keller"))
        fill(page, "Did", "supplied")
        sees(page, "Varro supplied Keller")
        load(page)
        drop(page, a_xlsx=corrected)
        sees(page, "It replaces the earlier a.xlsx")
        load(page)
        # The store now refuses the next version.
        run_cypher(database, "CREATE CONSTRAINT one FOR (s:Source) REQUIRE s.title IS UNIQUE")
        try:
            drop(page, a_xlsx=book("Vase", "Thane"))
            press(page, "Load")
            sees(page, "Neo4j says")
        finally:
            run_cypher(database, "DROP CONSTRAINT one")
    is_kept = (case.folder / "uploads/a.xlsx").read_bytes() == corrected
    assert (edges(case, "SUPPLIED"), is_kept) == ({("Varro", "supplied", "Lenz")}, True)

"""The Add files page, in a real browser."""

from playwright.sync_api import expect

import findspot
from tests.dashboards.browsing import choose, dashboard, press, sees, settle, unfold
from tests.loaders.test_archives import zipped
from tests.loaders.test_formats import xlsx
from tests.loaders.test_scans import OTHER, PAGE, saved
from tests.support import edges

HEADER = ["Stock No", "Title", "Seller", "Buyer", "Date", "Price"]


def book(title, buyer):
    rows = [[n, f"{title} {n}", "Varro", buyer, 1960 + n, f"{n},400"] for n in range(1, 4)]
    return xlsx(Sheet1=[HEADER, *rows], Notes=[["Prices are in pounds"], ["Compiled in May"]])


def drop(page, **files):
    page.locator("input[type=file]").set_input_files(
        [
            {"name": name.replace("_", "."), "mimeType": "application/octet-stream", "buffer": data}
            for name, data in files.items()
        ]
    )


def fill(page, label, words, place=0):
    box = page.get_by_role("textbox", name=label, exact=True).nth(place)
    # What is typed while the form is still being drawn can be lost.
    box.wait_for()
    settle(page)
    box.fill(words)
    page.keyboard.press("Enter")


def test_a_corrected_workbook_comes_back_with_its_form(browser, case):
    with dashboard(browser, case) as page:
        drop(page, marlowe_xlsx=book("Vase", "Keller"))
        sees(page, "set “Decimal mark” in its mapping")
        choose(page, "Decimal mark", "Point")
        sees(page, "Vase 1, price: 1400")
        fill(page, "Did", "supplied")
        sees(page, "Varro supplied Keller")
        fill(page, "Type", "Dealer", 1)
        sees(page, "Varro, type: Dealer")
        press(page, "Load")
        sees(page, "Added 13 claims and 5 entities")
        drop(page, marlowe_xlsx=book("Vase", "Lenz"))
        sees(page, "It replaces the earlier marlowe.xlsx and its 13 claims")
        expect(page.get_by_role("textbox", name="Did").first).to_have_value("supplied")
        expect(page.get_by_role("textbox", name="Type").nth(1)).to_have_value("Dealer")
        press(page, "Load")
        sees(page, "Removed the earlier version's 13 claims")
    assert edges(case, "SUPPLIED") == {("Varro", "supplied", "Lenz")}
    sales = findspot.query(
        case,
        "MATCH (p:Claim {predicate: 'price'}), (s:Claim {predicate: 'supplied', event: p.event}) "
        "RETURN s.when AS year ORDER BY year",
    )
    assert [sale["year"] for sale in sales] == ["1961", "1962", "1963"]


def test_the_page_says_what_became_of_a_corrected_tables_extracted_claims(browser, case):
    def table(buyer):
        return (
            'Title,Provenance\nUrn,"Otto Lenz, Vienna; sold to Paul Brandt, Basel, 1938."\n'
            f'Stele,"Giulio Varro, Rome; sold to {buyer}, Basel, 1950."\n'
        ).encode()

    with dashboard(browser, case) as page:
        drop(page, objects_csv=table("Anna Keller"))
        press(page, "Load")
        sees(page, "The case has texts")
        findspot.extract(case, only=["provenance"])
        drop(page, objects_csv=table("Karl Thane"))
        press(page, "Load")
        sees(page, "that had been extracted from these files' texts")
    assert edges(case, "SOLD_TO") == {
        ("Otto Lenz", "sold to", "Paul Brandt"),
        ("Giulio Varro", "sold to", "Karl Thane"),
    }


def test_bad_files_are_named_together_and_mended_or_skipped(browser, case):
    good, dated = b"Ada,knows,Ben\n", "s,p,o,date\nŁoś,met,Żak,03/04/21\n".encode("cp1250")
    with dashboard(browser, case) as page:
        drop(page, good_csv=good, dated_csv=dated, cut_json=b'[{"subject"')
        sees(page, "Cannot load cut.json. It is not valid JSON")
        sees(page, "set “Dates such as 03/04/71” under “How to read the files”")
        assert "--" not in page.get_by_test_id("stMain").inner_text()
        unfold(page, "How to read the files")
        choose(page, "Dates such as 03/04/71", "Day, month, year")
        sees(page, "set “Years such as 21”")
        choose(page, "Years such as 21", "1800 to 1899")
        sees(page, "This makes 2 claims")
        page.get_by_label("Encoding", exact=True).fill("windows-1250")
        page.keyboard.press("Tab")
        sees(page, "Łoś met Żak")
        press(page, "Load the rest")
        sees(page, "Not loaded, or only in part: 1")
        sees(page, "Still to load: cut.json.")
        drop(page, again_csv=good)
        sees(page, "Already loaded, with nothing new to add: again.csv")
    assert findspot.show(case, "Łoś")["facts"][0]["claims"][0]["earliest"] == "1821-04-03"


def test_a_file_that_needs_other_options_waits_with_its_form(browser, case):
    header = ["Seller", "Buyer", "Date"]
    paris = xlsx(Sheet1=[header, ["Goupil", "Avery", "3/4/1871"]])
    london = xlsx(Sheet1=[header, ["Agnew", "Bell", "12/25/1882"], ["Agnew", "Ames", "3/4/1882"]])
    with dashboard(browser, case) as page:
        drop(page, paris_xlsx=paris, london_xlsx=london, cut_json=b'[{"subject"')
        sees(page, "Agnew sold to Bell")
        fill(page, "Did", "supplied", 1)
        sees(page, "Agnew supplied Bell")
        unfold(page, "How to read the files")
        choose(page, "Dates such as 03/04/71", "Day, month, year")
        sees(page, "Cannot load london.xlsx")
        press(page, "Load the rest")
        sees(page, "Still to load: london.xlsx, cut.json.")
        sees(page, "Agnew supplied Bell")
        press(page, "Load the rest")
        sees(page, "Still to load: cut.json.")
        press(page, "Leave out")
        sees(page, "Next, look around under Find")
    days = {name: findspot.show(case, name)["facts"][0]["claims"][0] for name in ("Avery", "Ames")}
    assert (days["Avery"]["earliest"], days["Ames"]["earliest"]) == ("1871-04-03", "1882-03-04")
    assert days["Ames"]["predicate"] == "supplied"


def test_a_scan_shows_its_progress_and_an_archive_its_forms(browser, case):
    scan = saved(PAGE, "TIFF", save_all=True, append_images=[OTHER])
    papers = zipped({"a.rtf": r"{\rtf1 Varro}", "b.doc": "x", "c.xlsx": book("Vase", "Keller")})
    with dashboard(browser, case) as page:
        drop(page, letter_tif=scan, papers_zip=papers)
        sees(page, "Reading letter.tif by OCR")
        sees(page, "Cannot load papers.zip/b.doc. It is an old Word document")
        choose(page, "Decimal mark", "Point")
        sees(page, "Vase 1, price: 1400")
        sees(page, "Scanned pages were read by OCR")
        sees(page, "They come from letter.tif, a.rtf, c.xlsx.")
        press(page, "Load the rest")
        sees(page, "Still to load: papers.zip")
    assert [s["title"] for s in findspot.sources(case)] == ["a.rtf", "c.xlsx", "letter.tif"]

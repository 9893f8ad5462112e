"""Files from the browser, without the browser."""

import pytest

import findspot
from findspot.api.uploads import Upload
from findspot.errors import StoreFailed
from findspot.loaders.mapping.proposal import mapping_of
from findspot.record.source import NO_OPTIONS
from tests.loaders.test_formats import xlsx
from tests.support import edges

HEADER = ["Stock No", "Title", "Seller", "Buyer", "Date", "Price"]


def book(title, buyer="Keller", header=HEADER):
    rows = [[n, f"{title} {n}", "Varro", buyer, 1960 + n, 100] for n in range(1, 6)]
    return xlsx(Sheet1=[header, *rows])


def dropped(case, **files):
    """The upload, and the mappings that its untouched forms give."""
    case.create()
    upload = Upload(case, [(name.replace("_", "."), data) for name, data in files.items()])
    forms = upload.forms(NO_OPTIONS)
    return upload, {f.path: mapping_of(f.plans, is_alone=f.is_alone) for f in forms}


def load(case, **files):
    upload, mappings = dropped(case, **files)
    return upload.load(NO_OPTIONS, mappings)


def preview(case, **files):
    upload, mappings = dropped(case, **files)
    return upload.preview(NO_OPTIONS, mappings)


def test_tables_dropped_together_share_no_mapping_and_no_keys(case):
    statements = b'Title,Provenance\nUrn,"Giulio Varro, Rome; sold to Anna Keller, Basel, 1950."\n'
    other = book("Relief", header=["No", "Item", *HEADER[2:]])
    files = {"a_xlsx": book("Vase"), "b_xlsx": book("Painting", "Lenz"), "c_xlsx": other}
    upload, mappings = dropped(case, **files, p_csv=statements)
    assert [path.name for path in mappings] == ["a.xlsx", "b.xlsx", "c.xlsx"]
    upload.load(NO_OPTIONS, mappings)
    assert {(buyer, title) for buyer, _, title in edges(case, "BOUGHT")} == {
        (buyer, f"{title} {n}")
        for buyer, title in (("Keller", "Vase"), ("Lenz", "Painting"), ("Keller", "Relief"))
        for n in range(1, 6)
    }
    found = findspot.query(case, "MATCH (c:Claim {predicate: 'provenance'}) RETURN c.locator AS at")
    assert found == [{"at": "row 2"}]


def test_the_preview_says_what_is_there_already_and_what_would_go(case):
    first = book("Vase")
    claims = load(case, a_xlsx=first)["claims"]
    for name in ("a", "copy"):
        again = preview(case, **{f"{name}_xlsx": first})
        assert (again.claims, again.unchanged, again.replaced) == (0, [f"{name}.xlsx"], {})
    assert preview(case, a_xlsx=book("Vase", "Lenz")).replaced == {"a.xlsx": claims}
    findspot.withdraw(case, "a.xlsx")
    assert preview(case, a_xlsx=book("Vase", "Lenz")).replaced == {}


def test_an_earlier_file_is_replaced_only_by_a_load_that_commits(case, monkeypatch):
    first, kept = b"Ada,knows,Ben\n", case.folder / "uploads/a.csv"
    load(case, a_csv=first)
    load(case, a_csv=b"s,p,o,date\nA,met,B,03/04/1971\n", b_csv=b"Cy,knows,Eli\n")
    assert kept.read_bytes() == first

    def fail(*_, **__):
        raise StoreFailed("The disk is full.")

    with monkeypatch.context() as patch, pytest.raises(StoreFailed):
        patch.setattr("findspot.cypher.writer.Writer.change", fail)
        load(case, a_csv=b"Ada,knows,Dora\n")
    assert kept.read_bytes() == first
    assert load(case, a_csv=b"Ada,knows,Dora\n")["replaced"] == 1
    assert kept.read_bytes() == b"Ada,knows,Dora\n"
    assert {target for *_, target in edges(case, "KNOWS")} == {"Dora", "Eli"}


def test_a_mapping_that_was_edited_in_the_case_is_not_written_over(case):
    load(case, a_xlsx=book("Vase"))
    (edited := case.folder / "uploads/a.mapping.toml").write_text("# Mine")
    load(case, a_xlsx=book("Vase", "Lenz"))
    assert edited.read_text() == "# Mine"


def test_a_mapping_that_no_form_can_show_comes_back_as_text(case):
    mapping = b'entities.buyer = { name = "{Buyer}", alias = "Client {Stock No}" }'
    load(case, a_xlsx=book("Vase"), a_mapping_toml=mapping)
    upload, _ = dropped(case, a_xlsx=book("Vase", "Lenz"))
    [form] = upload.forms(NO_OPTIONS)
    assert (form.is_text, form.earlier) == (True, mapping.decode())

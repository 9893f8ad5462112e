"""A report of picked findings, as a web page and for Word."""

import re
from html import unescape
from xml.etree.ElementTree import fromstring

import docx
import pytest

import findspot
from findspot import BadArgument, NotFound, add_to_report, limit_to, outline
from tests.api.test_totals import LEDGER, MAPPING, TRIPLES
from tests.sharing.reading import parts
from tests.support import findspot_json

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
SALES = [
    "subject,predicate,object,date",
    "Ada,sold to,Ben,1950",
    "Ben,sold to,Cy,1960",
    *(f"Ada,lent to,Dora,{1900 + n}" for n in range(30)),
    "Dora,sold to,Cy,1970",
]


@pytest.fixture
def sales(case, write):
    findspot.load(case, write("sales.csv", *SALES))
    return case


def written(case, path, *names, **options):
    findspot.report(case, path, *names, **options)
    return unescape(path.read_text()) if path.suffix == ".html" else docx.Document(path)


def titles(held):
    return [row["title"] for row in held["findings"]]


def test_a_report_has_what_was_picked_in_the_users_order_in_both_formats(sales, tmp_path):
    with pytest.raises(NotFound, match="Nothing is picked"):
        findspot.report(sales, tmp_path / "a.html", picked=True)
    ben = add_to_report(sales, "Ben")
    add_to_report(
        sales, "Ada", "Cy", avoid="Ben", scope=limit_to(before=1980), text="By <b>Dora</b>."
    )
    assert add_to_report(sales, "name:ben") == ben
    gone = add_to_report(sales, "Dora")
    own = findspot_json(
        "add-to-report", "--heading", "Summary", "--text", "One\x0b.", "--case", sales.folder
    )
    outline(sales, title="The vase", question="Who sold it?", limits="Only one ledger.")
    held = outline(sales, finding=own["id"], to=1, remove=gone["id"])
    assert titles(held) == ["Summary", "Ben", "How Ada is connected to Cy"]
    assert findspot_json("outline", "--case", sales.folder) == held

    page = written(sales, tmp_path / "a.html", picked=True)
    file = written(sales, tmp_path / "a.docx", picked=True)
    headings = ["Question", "Limits", *titles(held), "Methods"]
    assert re.findall("<h2>(.*)</h2>", page) == [*headings, "Notes"]
    assert [x.text for x in file.paragraphs if x.style.name == "Heading 1"] == headings
    for text in page, "\n".join(x.text for x in file.paragraphs):
        for words in "The vase", "Who sold it?", "Only one ledger.", "By <b>Dora</b>.", "Figure 2.":
            assert words in text
        assert "limited: not through “Ben”; only claims before 1980-01-01" in text
    assert "<b>" not in (tmp_path / "a.html").read_text()
    assert len(file.inline_shapes) == page.count("<svg") == 2


def test_footnotes_are_whole_and_are_words_own(sales, tmp_path):
    page, file = (written(sales, tmp_path / name, "Ada") for name in ("a.html", "a.docx"))
    loans = [f"{1900 + n} · sales.csv, row {n + 4}" for n in range(30)]
    notes = re.findall(r'<li id="note-\d+">(.*)</li>', page)
    assert re.findall("<div>(.*?)</div>", notes[0]) == loans
    held = fromstring(parts(tmp_path / "a.docx")["word/footnotes.xml"])
    real = {
        x.get(f"{W}id"): ["".join(p.itertext()) for p in x] for x in held if not x.get(f"{W}type")
    }
    assert [*real.values()] == [re.findall("<div>(.*?)</div>", note) for note in notes]
    assert [x.get(f"{W}id") for x in file.element.iter(f"{W}footnoteReference")] == [*real]
    # The timeline cites the sale to Ben again, by the number that its note already has.
    [again] = file.element.iter(f"{W}fldSimple")
    marked = {x.get(f"{W}name"): x.get(f"{W}id") for x in file.element.iter(f"{W}bookmarkStart")}
    assert real[marked[again.get(f"{W}instr").split()[1]]] == ["1950 · sales.csv, row 2"]
    assert "What do the sources say about Ada?" in page


def test_a_hubs_figure_names_every_line_and_says_what_it_leaves_out(case, write, tmp_path):
    rows = [f"Hub,sold to,Buyer {n}" for n in (*range(40), 39)]
    findspot.load(case, write("hub.csv", *rows))
    page = written(case, tmp_path / "a.html", "Hub")
    labels = re.findall(r"<text[^>]*>([^<]*)</text>", page)
    assert (labels.count("sold to"), sum("Buyer" in x for x in labels)) == (12, 12)
    assert "Buyer 39" in labels
    assert "The 12 best attested of its 40 neighbours" in page and "the other 28" in page


def test_a_finding_follows_the_case_and_says_when_it_has_gone(sales, write, tmp_path, notices):
    findspot.load(sales, write("more.csv", "Eli Emm,knew,Ada"))
    findspot.train(sales, model="popularity")
    add_to_report(sales, "Eli Emm")
    add_to_report(sales, "Ada", "Cy", lead="sold to")
    findspot.save_view(sales, "Around Ben", "Ben")
    add_to_report(sales, view="Around Ben")
    page = written(sales, tmp_path / "a.html", picked=True)
    assert "Hypothesis: Ada sold to Cy?" in page
    assert re.findall(r"<li>(.*?)<sup>", page.partition("Its facts")[2]) == [
        "Ada sold to Ben",
        "Ben sold to Cy",
    ]

    findspot.reject(sales, "Ada", "sold to", "Cy")
    findspot.withdraw(sales, "more.csv")
    findspot.delete_view(sales, "Around Ben")
    page = written(sales, tmp_path / "a.html", picked=True, redact=True)
    assert "no longer a lead" in page and "Hypothesis:" not in page
    assert page.count("This part could not be written") == 2 and "Emm" not in page
    assert any(notice.startswith("“Eli Emm” could not be written.") for notice in notices)


def test_the_users_own_text_is_cleaned_and_its_unknown_names_are_pointed_out(
    sales, tmp_path, notices
):
    add_to_report(sales, text="Dora told Quill.")
    [dora] = findspot.redactions(sales, "dora")["names"]
    page = written(sales, tmp_path / "a.html", picked=True, redact=True)
    assert f"{dora['written_as']} told Quill." in page
    assert "does not stop identification from context" in page
    assert notices[-1] == "Your own text keeps these words. If one is a name, hide it: Quill."
    assert "Quill" not in written(sales, tmp_path / "a.html", picked=True, hide="Quill")


def test_one_person_has_one_pseudonym_in_titles_chains_and_quotations(
    case, write, tmp_path, notices
):
    rows = [f"Zoltán Kővári,sold to,{name},Person" for name in ("Ada Amm", "Ben Amm")]
    findspot.load(case, write("sales.csv", "subject,predicate,object,subject_type", *rows))
    history = "(Kovari, Geneva), 1986; Ada Amm, 1990; said by her driver Quill to be in the attic."
    findspot.load(case, write("objects.csv", "title,provenance", f'Torso,"{history}"'))
    add_to_report(case, "Torso", audit=True)
    add_to_report(case, "Zoltán Kővári")
    outline(case, title="Kővári's network", question="What did Amm know?")
    [full] = findspot.redactions(case, "zoltan")["names"]
    page, own = written(case, tmp_path / "a.html", picked=True, redact=True), full["written_as"]
    assert f"<h1>perhaps {own}'s network" in page and "What did [name] know?" in page
    assert "not clear who is meant: Amm." in notices[-1]
    assert f"<li>perhaps {own} · dealer" in page and f"(perhaps {own}, Geneva), 1986”" in page
    assert "No source or judgement says that the two are one." in page
    assert len({*re.findall(r"Entity (\w{6})", page)}) == 3
    assert "“”" not in page and page.count("type: Person") == 1
    file = written(case, tmp_path / "a.docx", picked=True, redact=True)
    assert len(file.inline_shapes) == page.count("<svg") == 2

    findspot.extract(case, only="provenance")
    findspot.set_type(case, "Kovari", "Person")
    assert f"(perhaps {own.split()[1]}) · dealer" in written(
        case, tmp_path / "a.html", picked=True, redact=True
    )
    findspot.merge(case, "Zoltán Kővári", "Kovari")
    assert "perhaps" not in written(case, tmp_path / "a.html", picked=True, redact=True).lower()


def test_what_cannot_be_picked_changes_nothing(sales, tmp_path):
    held = outline(sales) | {"findings": [add_to_report(sales, "Ada")]}
    id = held["findings"][0]["id"]
    for error, call in [
        (BadArgument, lambda: add_to_report(sales)),
        (BadArgument, lambda: add_to_report(sales, "Ada", "Ben", "Cy")),
        (BadArgument, lambda: add_to_report(sales, "Ada", lead="sold to")),
        (BadArgument, lambda: add_to_report(sales, "Ada", "Ada")),
        (BadArgument, lambda: add_to_report(sales, "Ada", avoid="Ben")),
        (NotFound, lambda: add_to_report(sales, "Ada", "Cy", lead="married")),
        (NotFound, lambda: add_to_report(sales, view="None")),
        (NotFound, lambda: outline(sales, title="New", remove=[id, "nothing"])),
        (BadArgument, lambda: outline(sales, finding=id)),
        (BadArgument, lambda: outline(sales, finding=id, to=0)),
        (BadArgument, lambda: findspot.report(sales, tmp_path / "a.pdf", "Ada")),
        (BadArgument, lambda: findspot.report(sales, tmp_path / "a.html", "Ada", picked=True)),
    ]:
        with pytest.raises(error):
            call()
    assert outline(sales) == held


def tables(file):
    return [[[cell.text for cell in row.cells] for row in own.rows] for own in file.tables]


def test_totals_and_brokers_are_charted_listed_and_follow_the_case(case, write, tmp_path):
    findspot.load(case, write("ledger.csv", *LEDGER), mapping=write("ledger.toml", MAPPING))
    asked = "--predicate", "sold to", "--add-to-report", "--case", case.folder
    findspot_json("totals", "--party", "varro", "--by", "decade", *asked)
    findspot_json("centrality", "--without", "Brandt", "--top", "1", *asked)
    add_to_report(case, totals={"party": "Varro", "by": "decade", "predicate": "sold to"})
    assert titles(outline(case)) == [
        "Totals by decade, for “sold to”: Varro",
        "Brokers, for “sold to”, without Brandt",
    ]
    for wrong in {"by": "colour"}, {"colour": "red"}:
        with pytest.raises(BadArgument, match="colour"):
            add_to_report(case, totals=wrong)

    findspot.load(case, write("more.csv", TRIPLES, "Varro,sold to,Quill,1989,,$5"))
    file = written(case, tmp_path / "a.docx", picked=True)
    # The four who are left stand in a ring, so each is on half of one pair's paths, of three.
    assert tables(file) == [
        [
            ["Decade", "Events", "Price (GBP)", "Price (USD)"],
            ["1970s", "2", "1,250", "–"],
            ["1980s", "2", "–", "405"],
        ],
        [["Entity", "Rank", "Betweenness", "Neighbours"], ["Keller", "1", "0.1667", "2"]],
    ]
    page = written(case, tmp_path / "a.html", picked=True)
    assert len(file.inline_shapes) == page.count("data:image/png") == 3
    for words in "ledger.csv: 3 events", "first 1 of 4 brokers", "only the links of “Varro”":
        assert words in page
    hidden = written(case, tmp_path / "b.docx", picked=True, redact=True)
    assert tables(hidden)[0] == tables(file)[0]
    assert tables(hidden)[1][1][0].startswith("Entity ")


def test_a_views_facts_keep_to_its_sources(sales, write, tmp_path):
    findspot.load(sales, write("rumour.csv", SALES[0], "Ada,sold to,Ben,1999"))
    findspot.save_view(sales, "Ben", "Ben", scope=limit_to(sources="sales.csv"))
    add_to_report(sales, view="Ben")
    page = written(sales, tmp_path / "a.html", picked=True)
    assert "sales.csv, row 2" in page and "rumour.csv, row" not in page


def test_a_withdrawal_reveals_no_name_and_widens_no_question(sales, write, tmp_path):
    rows = "Zofia Karwowska,sold to,Ada,2011", "Marek Dabrowiecki,knew,Olek Tarnowski,2009"
    findspot.load(sales, write("notes.csv", SALES[0], *rows))
    only = limit_to(sources="notes.csv")
    add_to_report(sales, text="Tarnowski paid.")
    written(sales, tmp_path / "a.html", picked=True, redact=True)
    findspot.save_view(sales, "Karwowska circle", "Zofia Karwowska", scope=only)
    add_to_report(sales, view="Karwowska circle")
    add_to_report(sales, "Marek Dabrowiecki", text="Marek Dabrowiecki supplied Karwowska.")
    add_to_report(sales, totals={}, scope=only)
    add_to_report(sales, centrality={}, scope=only)
    findspot.withdraw(sales, "notes.csv")
    page = written(sales, tmp_path / "a.html", picked=True, redact=True)
    assert not re.search("Karwowska|Marek|Dabrowiecki|Tarnowski", page)
    assert page.count("could not be written") == 3 and "<table" not in page
    assert "which the case no longer has" in page and "[…]" not in page

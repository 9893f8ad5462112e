"""Who is hidden, what the user declares, and that a pseudonym is stable and secret."""

import csv
import re

import pytest

import findspot
from findspot import Ambiguous, BadArgument, BadFile, NotFound
from findspot.case.redaction.declarations import Declarations
from tests.support import findspot_json, run_cypher

LIVING = "not known to be dead or to be no person"
SALES = [
    "subject,predicate,object,date,quote,subject_type,object_type",
    "Giulio Varro,sold to,Ambry Museum,1985,Sold by Varro in 1985.,Person,Museum",
    "Giulio Varro,sold to,Anna Keller,1990,Quill saw Varro sell it.,Person,",
    "Otto Lenz,sold to,Varro Foundation,1901,,Dealer,Organisation",
    "Anna Keller,owned,Thane Krater,1991,,,Vessel",
    "Looters,sold to,Giulio Varro,1984,,,Person",
]


@pytest.fixture
def sales(case, write):
    findspot.load(case, write("sales.csv", *SALES))
    return case


def listed(case, field, **declared):
    return {row["name"]: row[field] for row in findspot.redactions(case, **declared)["names"]}


def shown(case, **declared):
    return {name for name, hidden in listed(case, "hidden", **declared).items() if not hidden}


def exported(case, path, **options):
    findspot.export(case, path, **options)
    return [*csv.DictReader(path.read_text("utf-8-sig").splitlines())]


def test_only_what_a_source_or_the_user_says_is_known(case, write):
    people = {
        "Ada Amm": (",1990", "died, as a source says"),
        "Ben Brell": ("1850,", "born over 110 years ago"),
        "Cy Colm": ("1950,", LIVING),
        "Dora Dorn": ("1950,0", LIVING),
        "Eli Ekk": ("1950,9999", LIVING),
        "Fay Fenn (1850-1920)": (",", "born over 110 years ago"),
        "Widow of Gus Gorr (1850-1920)": (",", LIVING),
        "Hal Hemm": (",1900", "acts long after the death on record, so may be a namesake"),
    }
    rows = (f"{name},{dates}" for name, (dates, _) in people.items())
    mapping = '[entities.person]\nname = "{name}"\ntext = { born = "{born}", died = "{died}" }'
    findspot.load(
        case, write("people.csv", "name,born,died", *rows), mapping=write("m.toml", mapping)
    )
    findspot.load(case, write("late.csv", "Hal Hemm,sold to,Cy Colm,1995"))
    findspot.add_claim(case, "Cy Colm", "died", "2001", source="Gossip", stance="attributed")
    history = '"Ivo Imm (1950-1985), Basel; Jo Jarn [1880-1960]; sold to the Ambry Museum, 1990."'
    findspot.load(case, write("objects.csv", "title,provenance", f"Krater,{history}"))
    expected = {name: reason for name, (_, reason) in people.items()}
    expected |= {"Ivo Imm": LIVING, "Jo Jarn": "born over 110 years ago", "Ambry Museum": LIVING}
    expected["Krater"] = "no person, by its stated type"
    assert listed(case, "reason").items() >= expected.items()
    # The parser takes the museum for an institution, but that is a guess.
    findspot.extract(case, only="provenance")
    assert findspot.show(case, "Ambry Museum")["types"] == ["Institution"]
    assert listed(case, "reason").items() >= expected.items()
    findspot.set_type(case, "Ambry Museum", "Institution")
    assert "Ambry Museum" in shown(case)


def test_declarations_change_who_is_hidden_and_can_be_taken_back(sales, write):
    known = {"Ambry Museum", "Varro Foundation", "Looters"}
    assert shown(sales) == known
    assert listed(sales, "written_as")["Varro Foundation"] == "[name] Foundation"
    assert listed(sales, "loses_words_to")["Varro Foundation"] == ["Giulio Varro"]
    assert findspot.redactions(sales)["hidden_types"] == {"Person": 1, "Dealer": 1, "Vessel": 1}
    assert shown(sales, show_types="vessel", dead_before=1920) == known | {
        "Thane Krater",
        "Otto Lenz",
    }
    assert shown(
        sales, forget=["Vessel", "1920"], show_file=write("ok.txt", "anna keller")
    ) == known | {"Anna Keller"}
    assert shown(sales, hide=["Anna Keller", "Ambry Museum", "Quill"]) == known - {"Ambry Museum"}
    assert listed(sales, "reason", text="quill") == {"Quill": "you named it"}
    assert shown(sales, forget=["Ambry Museum", "Quill"]) == known

    before = Declarations.read(sales)
    findspot.load(
        sales,
        write("ids.csv", "subject,subject_id,predicate,object", "Jo,1,knew,Al", "Jo,2,knew,Al"),
    )
    for wrong, error in [
        ({"show": ["Otto Lenz", "Nobody"]}, NotFound),
        ({"show": "Jo"}, Ambiguous),
        ({"show_types": "Vase"}, NotFound),
        ({"keep_values": "colour"}, NotFound),
        ({"hide": "Otto Lenz", "forget": "Quill"}, NotFound),
        ({"hide": "Otto Lenz", "dead_before": 3000}, BadArgument),
    ]:
        with pytest.raises(error):
            findspot.redactions(sales, **wrong)
    assert Declarations.read(sales) == before
    (sales.folder / Declarations.file).write_text('{"secret": "1234"}')
    with pytest.raises(BadFile, match="secret"):
        findspot.export(sales, sales.folder / "out.csv", redact=True)


def test_a_declared_name_is_not_hidden_for_being_a_word_of_another(case, write):
    rows = ("Vulci Italy", "Italy", "Getty curators", "Getty Museum", "Anna Keller", "Keller")
    rows += (
        "Ida Tchak of Galerie Thane",
        "Galerie Thane",
        "Tchak Fund",
        "Wari god",
        "Sea god",
        "FBI",
    )
    rows += ("Texan FBI",)
    findspot.load(case, write("ties.csv", *(f"{name},knew,Keller's vase" for name in rows)))
    whole = ["Italy", "Getty Museum", "Galerie Thane", "Sea god"]
    written = listed(case, "written_as", show=[*whole, "Keller", "Keller's vase", "Tchak Fund"])
    assert [written[name] for name in (*whole, "FBI", "Tchak Fund")] == [
        *whole,
        "FBI",
        "[name] Fund",
    ]
    assert (written["Keller's vase"], written["Keller"][:6]) == ("[name]'s vase", "Entity")


def test_a_redacted_export_keeps_what_it_can_and_says_what_it_drops(sales, tmp_path, notices):
    names = listed(sales, "written_as")
    varro, keller = names["Giulio Varro"], names["Anna Keller"]
    rows = exported(sales, tmp_path / "varro.csv", redact=True)
    assert [(x["subject"], x["object"], x["date"], x["quote"]) for x in rows if x["object"]] == [
        (varro, "Ambry Museum", "1985", f"Sold by {varro} in 1985."),
        (varro, keller, "1990", ""),
        (names["Otto Lenz"], "[name] Foundation", "1901", ""),
        (keller, names["Thane Krater"], "1991", ""),
        ("Looters", varro, "1984", ""),
    ]
    assert notices[-2:] == [
        "The file's own name, varro.csv, holds a hidden name. Rename it before you share.",
        "Redacted: pseudonyms stand for 4 of 7 names. Left out, as they could not be cleaned: "
        "1 quotation. A pseudonym does not stop identification from context: a role, a date, a "
        "price or a neighbour may show who is meant.",
    ]
    assert findspot.redactions(sales)["dropped"] == {"quotation": 1}
    # Once the stranger is named, the quotation can be cleaned. That holds for one file only.
    quotes = [x["quote"] for x in exported(sales, tmp_path / "out.csv", hide="Quill")]
    assert any(re.fullmatch(rf"Entity \w{{6}} saw {varro} sell it.", quote) for quote in quotes)
    assert findspot.redactions(sales)["declared"]["hide"] == []

    asked = "export", tmp_path / "typed.csv", "--hide", "Quill", "--case", sales.folder
    findspot_json(*asked)
    assert (tmp_path / "typed.csv").read_bytes() == (tmp_path / "out.csv").read_bytes()
    assert findspot_json("redactions", "--case", sales.folder) == findspot.redactions(sales)
    findspot.withdraw(sales, "sales.csv")
    assert findspot.load(sales, tmp_path / "varro.csv")["entities"] == 7


def test_a_pseudonym_is_stable_and_rests_on_the_cases_secret(sales, write):
    first = listed(sales, "written_as", hidden=True)
    assert len({*first.values()}) == 4
    findspot.load(sales, write("more.csv", "Aaron Abt,knew,Giulio Varro"))
    findspot.rename(sales, "Anna Keller", "Anna Brandt")
    findspot.backup(sales, backup := sales.folder.parent / "case.findspot")
    run_cypher(sales.connect(), "MATCH (n) DETACH DELETE n")
    sales = findspot.Case(sales.folder.parent / "restored")
    findspot.restore(sales, backup)
    first["Anna Brandt"] = first.pop("Anna Keller")
    assert listed(sales, "written_as").items() >= first.items()
    assert [*listed(sales, "name", text=first["Otto Lenz"])] == ["Otto Lenz"]
    (sales.folder / Declarations.file).unlink()
    assert {*listed(sales, "written_as").values()}.isdisjoint(first.values())
    sales.close()


def test_a_name_that_fits_one_fuller_name_and_no_other_is_perhaps_that_one(case, write):
    full = ["Giulio Varrò", "Anna Keller", "Otto Lenz", "Olga Lenz", "Rosa Tagli", "Goupil Paris"]
    full.append("Ettore Tagli (1850-1920)")
    short = {"Varro": full[0], "G. Varro": full[0], "Mrs Keller": full[1], "R. Tagli": full[4]}
    full.append(short.setdefault("Mrs. Thack-Voss", "Maria Thack-Voss"))
    others = ["Mr Keller", "Mrs Giulio Varro", "Varro Jr.", "Varro Gallery", "O. Lenz", "Tagli"]
    others += "Rosa and Ida Tagli", "Keller's son", "son"
    everyone = [*full, *short, *others, "Paris"]
    findspot.load(case, write("ties.csv", *(f"{name},knew,Ada" for name in everyone)))

    def fitted():
        return {name: other for name, other in listed(case, "short_for").items() if other}

    # A wife is not her husband, so the surname alone could be either's.
    assert fitted() == {name: short[name] for name in short if name != "Varro"}
    written = listed(case, "written_as")
    own, _, perhaps = written["Mrs Keller"].partition(" (")
    assert perhaps == f"perhaps {written['Anna Keller'].split()[1]})"
    findspot.judge(case, "Mrs Keller", "Anna Keller", "different")
    assert listed(case, "written_as")["Mrs Keller"] == own


def test_the_dead_who_are_hidden_for_a_namesake_keep_their_own_words(case, write, tmp_path):
    head = "subject,predicate,object,quote"
    rows = "Otto Lenz,knew,Mrs. Otto Lenz,Otto Lenz sold it", "Otto Lenz,died,1960,"
    findspot.load(case, write("lenz-letters.csv", head, *rows))
    written, [row, *_] = listed(case, "written_as"), exported(case, tmp_path / "a.csv", redact=True)
    assert row["quote"] == f"{written['Otto Lenz']} sold it"
    assert row["subject"] == written["Otto Lenz"] != written["Mrs. Otto Lenz"]
    [source] = findspot.redactions(case)["sources"]
    assert re.fullmatch(r"Source \w{6} \(letter\)", source["written_as"])


def test_a_cited_work_has_one_pseudonym_for_all_its_pages_and_can_be_shown(case, write, tmp_path):
    pages = [", p. 7", ", pp. 9-11, no. 4", " fol. 3v", ": 12", ""]
    cited = [*(f"Quill on Varro{page}" for page in pages), "Ledger B, p. 7", "Quill, 1970"]
    rows = (f'Giulio Varro,sold to,The Gestapo,"{citation}"' for citation in cited)
    findspot.load(case, write("quill.csv", "subject,predicate,object,citation", *rows))

    def titles(**declared):
        rows = findspot.redactions(case, **declared)["sources"]
        return {row["title"]: row["written_as"] for row in rows}

    def citations():
        return [x["citation"] for x in exported(case, tmp_path / "out.csv", redact=True)]

    first, varro = titles(), listed(case, "written_as")["Giulio Varro"]
    work, other = first["Quill on Varro"], first["Quill, 1970"]
    assert re.fullmatch(r"Work \w{6}", work) and other != work
    assert citations() == [*(work + page for page in pages), "Ledger B, p. 7", other]
    assert titles(text=work) == {"Quill on Varro": work}
    assert titles(show=["Quill on Varro", "quill.csv"])["quill.csv"] == "quill.csv"
    assert citations()[0] == f"Quill on {varro}, p. 7"
    assert titles(forget=["Quill on Varro", "quill.csv"]) == first
    assert shown(case) == {"The Gestapo"}


def test_the_list_narrows_to_the_report_and_says_what_a_declaration_did_not_do(
    sales, write, tmp_path, notices
):
    people = "Joseph Banks", "Aurich family", "Museum archaeologist Zuvo Gorrin"
    findspot.load(sales, write("more.csv", *(f"{name},knew,Varro" for name in people)))
    findspot.add_to_report(sales, "Anna Keller", text="Otto Lenz knew.")
    assert {*listed(sales, "name", picked=True, hidden=True)} == {
        *("Anna Keller", "Giulio Varro", "Thane Krater", "Otto Lenz")
    }
    assert {*listed(sales, "name", looks_like="person")} >= {*people}
    findspot.redactions(sales, show=["Varro", "Joseph Banks", "Thane Krater"])
    assert notices[-2:] == [
        "Still hidden, as the name may be that of someone hidden: “Varro”.",
        "You now show names that may be people's: “Joseph Banks”.",
    ]
    findspot.load(sales, write("cups.csv", "title,date,provenance", "Cup,500 BC,Anna Keller 1990"))
    for hide_rows in False, True:
        findspot.redactions(sales, hide_rows=hide_rows)
        findspot.export(sales, tmp_path / "a.csv", redact=True)
        findspot.audit(sales, out=tmp_path / "b.csv", redact=True)
        findspot.report(sales, tmp_path / "c.html", picked=True, redact=True)
        for name in "a.csv", "b.csv", "c.html":
            assert bool(re.search(r"row \d", (tmp_path / name).read_text())) != hide_rows, name


def test_two_entities_never_share_a_pseudonym():
    own, keys = Declarations(secret="0" * 64), [f"name:{n}" for n in range(60_000)]
    assert len({*map(own.code, keys)}) < len(keys) == len({*own.codes(keys).values()})


def test_no_guess_at_who_is_meant_passes_for_a_fact(case, write, tmp_path):
    rows = "Henrik Osterwald,died,1970", "Marta Quillfeld,knew,Ada Orn", "M. Quillfeld,knew,Ada Orn"
    findspot.load(case, write("people.csv", "subject,predicate,object", *rows))
    statement = (
        "Henrik Osterwald, by 1950; by descent to his son, Henrik Osterwald, 1970; "
        "sold to M. Quillfeld, 1980."
    )
    findspot.load(case, write("objects.csv", "title,provenance", f'Lake,"{statement}"'))
    written = {row["name"]: row["written_as"] for row in findspot.redactions(case)["names"]}
    assert written["Henrik Osterwald"].endswith(" or a namesake")
    findspot.export(case, file := tmp_path / "all.csv", redact=True)
    assert f"his son, {written['Henrik Osterwald']}, 1970" in file.read_text("utf-8")
    assert f"sold to {written['M. Quillfeld']}, 1980" in file.read_text("utf-8")
    assert "perhaps" in written["M. Quillfeld"]
    findspot.add_to_report(case, text="Mr Quillfeld paid, and Quillfeld sold.")
    findspot.report(case, file := tmp_path / "r.html", picked=True, redact=True)
    said = f"Mr [name] paid, and perhaps {written['Marta Quillfeld']} sold."
    assert said in file.read_text("utf-8")


def test_a_shown_name_may_lose_words_to_a_name_that_two_people_share(case, write):
    rows = "Henrik Osterwald,died,1970", "Henrik Osterwald Foundation,owns,Lake"
    findspot.load(case, write("people.csv", "subject,predicate,object", *rows))
    statement = "Henrik Osterwald, by 1950; by descent to his son, Henrik Osterwald, 1970."
    findspot.load(case, write("objects.csv", "title,provenance", f'Lake,"{statement}"'))
    names = findspot.redactions(case, "Foundation", show="Henrik Osterwald Foundation")["names"]
    assert [row["loses_words_to"] for row in names] == [["Henrik Osterwald"]]
    assert "Osterwald" not in names[0]["written_as"]


def test_a_name_that_two_people_bear_is_hidden_and_marked(case, write, tmp_path):
    heirs = {
        "Carl Ellery": "Carl Ellery (his son), 1985",
        "Leo Brandeis": "sold by his son, Leo Brandeis, to Ambry Museum, 1990",
        "Vik Hallam": "by descent to his son, Vik Hallam (b. 1958), 1985",
        "Rai Kolbeck": "by descent to Rai Kolbeck II, 1985",
    }
    others = {
        "Norb Aschau": ["born,1900", "born,1955"],
        "Tob Renwick": ["father of,Tob Renwick"],
        "Ott Wendelin": ["sold to,Ambry Museum,1999"],
    }
    rows = [f"{name},died,1985" for name in (*heirs, *others, "Sam Larkfield")]
    rows += (f"{name},{row}" for name in others for row in others[name])
    findspot.load(case, write("people.csv", "subject,predicate,object,date", *rows))
    rows = [f'Vase {n},"{name}, Paris, 1950; {heirs[name]}."' for n, name in enumerate(heirs)]
    findspot.load(case, write("objects.csv", "title,provenance", *rows))
    for _ in "before extracting", "after":
        written = listed(case, "written_as")
        assert written["Sam Larkfield"] == "Sam Larkfield"
        marked = {name for name in written if written[name].endswith(" or a namesake")}
        assert marked == {*heirs, *others} - {"Rai Kolbeck"}
        findspot.export(case, file := tmp_path / "all.csv", redact=True)
        assert not re.search("|".join([*heirs, *others, r"\b1958"]), file.read_text("utf-8"))
        findspot.extract(case, only="provenance")


def test_no_one_is_perhaps_their_own_heir_or_deals_before_their_birth(case, write):
    rows = "Isolde Quennell,born,1950", "Dmitri Volkonsky,knew,Mrs Volkonsky", "Hal Hemm,knew,Ada"
    findspot.load(case, write("people.csv", "subject,predicate,object", *rows))
    statement = (
        "I. Quennell, 1931; sold to Casimir Lindqvist, 1985; by descent to his son, C. Lindqvist, "
        "2002; sold to H. Hemm, 2005."
    )
    findspot.load(case, write("objects.csv", "title,provenance", f'Pin,"{statement}"'))
    fitted = {name: other for name, other in listed(case, "short_for").items() if other}
    assert fitted == {"H. Hemm": "Hal Hemm"}

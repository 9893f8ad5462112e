"""A decision stays with its painting, whatever becomes of the stock numbers."""

import pytest

import findspot
from findspot.api.entities import timeline
from findspot.presentation.wording import statement
from tests.support import run_cypher

MAPPING = """
[entities.lot]
name = "{Title}"
key = "{No}"
namespace = "stock"
[entities.seller]
name = "{Seller}"
[entities.buyer]
name = "{Buyer}"
[events.sale]
date = "{Date}"
[[claims]]
subject = "seller"
predicate = "sold"
object = "lot"
event = "sale"
[[claims]]
subject = "buyer"
predicate = "bought"
object = "lot"
event = "sale"
[[claims]]
subject = "lot"
predicate = "price"
number = "{Price}"
event = "sale"
"""
RIVER = "River Landscape,Paul Brandt,Harlow Museum,4 June 1921,120"
MINE = "Portrait of a Lady,Otto Lenz,Edith Crane,9 July 1922,85"
OTHER = "Portrait of a Lady,Mrs Dacre,Samuel Roth,12 April 1924,210"
MADONNA = "Madonna and Child,Count Orsi,Henry Wick,1 March 1923,1400"
NEW = "Seascape,Ida Brun,Eva Roth,1 May 1920,5"
BOOK = [RIVER, MINE, OTHER, MADONNA]
WITHDRAW = "withdraw"


@pytest.fixture
def load(case, write):
    """Loads rows of a stock book, numbered from 1. None is a number that is left out."""
    mapping = write("stock.toml", MAPPING)

    def load_rows(rows, name="stock.csv"):
        numbered = (f"{number},{row}" for number, row in enumerate(rows, 1) if row)
        file = write(name, "No,Title,Seller,Buyer,Date,Price", *numbered)
        return findspot.load(case, file, mapping=mapping)

    findspot.load(case, write("people.csv", "Ugo Fini,restored,Bell"))
    load_rows(BOOK)
    findspot.confirm(case, "Ugo Fini", "restored", "stock:2", source="Letter")
    return load_rows


def buyers(case):
    """Who bought what Ugo Fini restored."""
    match = "MATCH ({name: 'Ugo Fini'})-[:RESTORED]->()<-[:BOUGHT]-(b) RETURN b.name AS b"
    return [row["b"] for row in findspot.query(case, match)]


@pytest.mark.parametrize(
    ("versions", "is_there"),
    [
        ([[RIVER, None, OTHER, MADONNA], [RIVER, OTHER, MADONNA]], False),
        ([[RIVER, None, OTHER, MADONNA], [RIVER, NEW, OTHER, MADONNA]], False),
        ([[RIVER, OTHER, MADONNA]], False),
        ([[RIVER, NEW, OTHER, MADONNA]], False),
        ([[RIVER, OTHER, MADONNA], BOOK], True),
        ([[RIVER, None, OTHER, MADONNA], [NEW, *BOOK]], True),
        ([[NEW, *BOOK], [NEW, RIVER, None, OTHER, MADONNA], BOOK], True),
        ([[RIVER, OTHER, MINE.replace(",85", ",86"), MADONNA]], True),
        ([[NEW, RIVER, MINE.replace("9 July 1922", "1922-07-09"), OTHER, MADONNA]], True),
        ([[RIVER, MINE.replace("Portrait of a Lady", "Mrs Ames").replace(",85", ",86")]], True),
        ([WITHDRAW, [NEW, *BOOK]], True),
        ([WITHDRAW, [RIVER, MINE.replace(",85", ",86")]], True),
        ([WITHDRAW, [RIVER, MADONNA]], False),
    ],
)
def test_a_decision_is_with_its_own_painting_or_orphaned(case, load, versions, is_there):
    for rows in versions:
        findspot.withdraw(case, "stock.csv") if rows == WITHDRAW else load(rows)
    assert buyers(case) == ["Edith Crane"] * is_there
    assert [row["orphaned"] for row in findspot.decisions(case)] == [not is_there]


def test_identical_rows_keep_their_order_under_new_numbers(case, load):
    load([RIVER, MINE, MINE, MADONNA])
    load([NEW, RIVER, MINE, MINE, MADONNA])
    assert findspot.decisions(case)[0]["keys"][1] == "stock:3"


def test_a_decision_follows_a_row_into_another_file_under_another_number(case, load, write):
    header = "No,Title,Seller,Buyer,Date,Price"
    files = write("stock.csv", header, f"1,{RIVER}"), write("two.csv", header, f"17,{MINE}")
    findspot.load(case, *files, mapping=write("stock.toml", MAPPING))
    assert buyers(case) == ["Edith Crane"]


def test_a_list_that_keeps_the_old_numbers_is_named_and_holds_no_decision(
    case, load, write, notices
):
    mapping = ("[entities.lot]", 'key = "{No}"', 'namespace = "stock"', "[[claims]]")
    mapping += ('subject = "lot"', 'predicate = "shown at"', 'text = "{Show}"')
    findspot.load(case, write("shows.csv", "No,Show", "2,Basel"), mapping=write("m.toml", *mapping))
    assert notices == []
    load([NEW, *BOOK])
    assert buyers(case) == ["Edith Crane"]
    assert any("ids are also in shows.csv" in notice for notice in notices)


@pytest.mark.parametrize("order", ["export first", "book first", "book afresh"])
def test_a_colleagues_confirmation_stays_with_its_painting(case, load, tmp_path, order):
    export = findspot.export(case, tmp_path / "theirs.csv")["file"]
    theirs = tmp_path / "theirs.csv"
    theirs.write_bytes(theirs.read_bytes().replace(b"Letter", b"Their letter"))
    findspot.undo(case)
    if order == "export first":
        findspot.load(case, export)
    elif order == "book afresh":
        findspot.withdraw(case, "stock.csv")
    load([NEW, *BOOK])
    assert buyers(case) == ["Edith Crane"] * (order == "export first")
    findspot.load(case, export)
    assert buyers(case) == ["Edith Crane"]
    bought = findspot.query(case, "MATCH ()-[r:BOUGHT]->(lot) RETURN lot.key AS key ORDER BY key")
    assert [row["key"] for row in bought] == [f"stock:{number}" for number in range(1, 6)]


def test_an_extract_that_catches_up_with_the_new_numbers_moves_nothing(case, load):
    load([None, MINE, OTHER, MADONNA], "extract.csv")
    load([NEW, RIVER, MADONNA, OTHER, MINE])
    load([None, None, MADONNA, OTHER, MINE], "extract.csv")
    assert buyers(case) == ["Edith Crane"]
    load([NEW, *BOOK])
    load([None, None, MINE, OTHER, MADONNA], "extract.csv")
    assert buyers(case) == ["Edith Crane"]


@pytest.mark.parametrize(
    "rows",
    [
        [NEW, *BOOK],
        [RIVER, MINE, OTHER, NEW, MADONNA],
        [RIVER, MINE, MADONNA],
        [RIVER, OTHER, MINE, MADONNA],
        ["River Scene,Al Amm,Bo Bell,1 May 1930,6", "Portrait of a Man,Cy Cole,Di Dorn,1931,7"],
        ["Jug,Al Amm,Bo Bell,1 May 1930,6", "Bronze Horse,Cy Cole,Di Dorn,2 May 1930,7"],
    ],
)
def test_a_second_file_that_gives_the_numbers_to_other_rows_is_refused(case, load, rows):
    with pytest.raises(findspot.Conflict, match=r"v2.csv gives the ids of stock.csv.*`replaces="):
        load(rows, "v2.csv")
    assert buyers(case) == ["Edith Crane"]


def test_a_later_sale_under_the_same_number_is_of_the_same_painting(case, load):
    load([None, "Mrs Ames,Edith Crane,Eva Roth,1 May 1940,300"], "later.csv")
    assert sorted(buyers(case)) == ["Edith Crane", "Eva Roth"]


def test_two_versions_in_one_load_are_refused(case, write):
    header = "No,Title,Seller,Buyer,Date,Price"
    top = header, f"1,{MINE}", f"2,{MADONNA}"
    files = write("a.csv", *top, f"3,{RIVER}"), write("b.csv", *top, f"3,{NEW}", f"4,{RIVER}")
    with pytest.raises(findspot.Conflict, match=r"stock:3 is “River Landscape”.*“Seascape”"):
        findspot.load(case, *files, mapping=write("stock.toml", MAPPING))
    assert findspot.sources(case) == []


@pytest.fixture
def shows(case, write):
    """Loads a table that refers to the paintings by their numbers alone."""
    mapping = ("[entities.lot]", 'key = "{No}"', 'namespace = "stock"', "[[claims]]")
    mapping += ('subject = "lot"', 'predicate = "shown at"', 'text = "{Show}"', 'date = "{Year}"')
    mapping += ("[[claims]]", 'subject = "lot"', 'predicate = "hung as"', 'text = "{Room}"')

    def load_shows(basel, lyon):
        file = write(
            "shows.csv", "No,Show,Year,Room", f"{basel},Basel,1930,A", f"{lyon},Lyon,1931,B"
        )
        findspot.load(case, file, mapping=write("m.toml", *mapping))

    return load_shows


@pytest.mark.parametrize(
    ("steps", "is_there"),
    [
        ([(4, 2)], True),
        ([(3, 5), [NEW, *BOOK]], True),
        ([[NEW, *BOOK], (3, 5)], True),
        ([[RIVER, None, OTHER, MADONNA], (2, 3), [RIVER, NEW, OTHER, MADONNA]], False),
        ([WITHDRAW, [NEW, *BOOK]], True),
    ],
)
def test_a_table_that_only_refers_to_the_numbers_moves_no_decision(
    case, load, shows, steps, is_there
):
    for step in (2, 4), *steps:
        if step == WITHDRAW:
            findspot.withdraw(case, "stock.csv")
        else:
            shows(*step) if isinstance(step, tuple) else load(step)
    assert buyers(case) == ["Edith Crane"] * is_there


def test_two_prices_that_change_places_are_no_renumbering(case, load):
    load([RIVER, MINE, MINE.replace(",85", ",90")])
    load([RIVER, MINE.replace(",85", ",90"), MINE])
    assert findspot.decisions(case)[0]["keys"][1] == "stock:2"


def test_a_second_volume_is_refused_when_it_grows(case, load, notices):
    load([NEW], "two.csv")
    assert any("“Seascape” (row 2) in two.csv. They count as one" in notice for notice in notices)
    with pytest.raises(findspot.Conflict, match="own namespace"):
        load([NEW, "Jug,Al Amm,Bo Bell,1930,6", "Horse,Cy Cole,Di Dorn,1931,7"], "two.csv")


def test_another_kind_of_table_may_give_the_numbers_other_titles(case, load, write):
    mapping = ("[entities.lot]", 'name = "{Titre}"', 'key = "{No}"', 'namespace = "stock"')
    mapping += ("[[claims]]", 'subject = "lot"', 'predicate = "shown at"', 'text = "{Salon}"')
    file = write("salon.csv", "No,Titre,Salon", "1,Paysage,Lyon", "2,Une dame,Nice")
    assert findspot.load(case, file, mapping=write("m.toml", *mapping))["entities"] == 0


def test_the_list_of_decisions_gives_the_name_that_an_id_has_now(case, load):
    load([RIVER, MINE.replace("Portrait of a Lady", "Mrs Ames")])
    assert findspot.decisions(case)[0]["about"].endswith("Portrait of a Lady (now Mrs Ames)")


@pytest.fixture
def exports(case, load, tmp_path):
    """Leaves the case without the book, and with exports of it: first, added to, and renumbered."""
    findspot.undo(case)
    for name, rows in ("jan", BOOK), ("feb", [*BOOK, NEW]), ("mar", [NEW, *BOOK]):
        load(rows)
        findspot.export(case, tmp_path / f"{name}.csv")
    findspot.withdraw(case, "stock.csv")
    findspot.load(case, tmp_path / "jan.csv")
    findspot.confirm(case, "Ugo Fini", "restored", "stock:2", source="Letter")
    return tmp_path


def sales(case):
    return sorted(
        row["k"] for row in findspot.query(case, "MATCH ()-[:BOUGHT]->(x) RETURN x.key AS k")
    )


def test_a_later_export_adds_to_an_earlier_one(case, exports):
    assert findspot.load(case, exports / "feb.csv")["replaced"] == 0
    assert sales(case) == [f"stock:{number}" for number in range(1, 6)]


@pytest.mark.parametrize("replaces", [None, "jan.csv"])
def test_a_renumbered_export_moves_no_decision(case, exports, replaces):
    findspot.load(case, exports / "mar.csv", replaces=replaces)
    assert buyers(case) == ["Edith Crane"]
    assert len(sales(case)) == len({*sales(case)}) == 5
    assert findspot.decisions(case)[0]["keys"][1] == ("stock:3" if replaces else "stock:2")


def test_a_name_that_looks_like_a_later_version_is_pointed_out(case, load, notices):
    load([*BOOK, NEW], "Stock v2 (1).csv")
    assert any("already has a source called stock.csv" in notice for notice in notices)
    with pytest.raises(findspot.BadArgument, match="names one source"):
        findspot.load(case, "a.csv", replaces=["stock.csv", "people.csv"])


def predicted(case):
    match = "MATCH (a)-[r:PREDICTED]->(b) RETURN a.name AS a, r.predicate AS p, b.name AS b"
    return sorted(tuple(row.values()) for row in findspot.query(case, match))


@pytest.fixture
def works(case, load):
    """Rows with titles of their own, on which a model is trained."""
    rows = [
        f"Work {chr(65 + n)},Seller {n % 3},Buyer {n % 4},{1900 + n},{n + 1}" for n in range(12)
    ]
    load(rows)
    findspot.undo(case)
    findspot.train(case, model="popularity")
    findspot.rewire(case, top=200)
    assert any("Work" in edge[2] for edge in predicted(case))
    return rows


def test_predictions_follow_renumbered_rows_and_the_models_go(case, load, works, notices):
    before = predicted(case)
    load([*works[:-1], None])
    assert findspot.leads(case)
    load([NEW, *works[:-1]])
    assert predicted(case) == [edge for edge in before if "Work L" not in edge]
    assert any("Train again" in notice for notice in notices)
    with pytest.raises(findspot.NoModels):
        findspot.leads(case)
    load([NEW, *works[:-1], NEW.replace("Seascape", "Jug")])
    assert not any("Jug" in edge or "Seascape" in edge for edge in predicted(case))


def test_no_guess_passes_to_the_rows_that_take_a_withdrawn_books_numbers(case, load, works):
    findspot.withdraw(case, "stock.csv")
    load([NEW, *works])
    ends = {lead[end] for lead in findspot.leads(case, top=500) for end in ("subject", "object")}
    ends |= {name for edge in predicted(case) for name in edge}
    assert ends
    assert not any(name.startswith("Work") for name in ends)


def test_an_export_of_an_export_blames_the_file_that_has_changed(
    case, load, write, tmp_path, notices
):
    findspot.load(case, write("people.csv", "Ugo Fini,restored,Bell", "Al Amm,knew,Bo Bell"))
    first = findspot.export(case, tmp_path / "mine.csv")["file"]
    for source in "stock.csv", "people.csv", "Letter":
        findspot.withdraw(case, source)
    findspot.load(case, first)
    second = findspot.export(case, tmp_path / "theirs.csv")["file"]
    findspot.withdraw(case, "mine.csv")
    load(BOOK)
    findspot.load(case, write("people.csv", "Ugo Fini,restored,Bell", "Al Amm,knew,Bo Bolt"))
    notices.clear()
    findspot.load(case, second)
    assert any("1 claim from another version of people.csv" in notice for notice in notices)
    assert not any("stock.csv" in notice for notice in notices)


def test_a_confirmation_that_was_taken_back_does_not_return_in_an_export(
    case, load, tmp_path, notices
):
    export = findspot.export(case, tmp_path / "theirs.csv")["file"]
    findspot.withdraw(case, "Letter")
    findspot.load(case, export)
    assert buyers(case) == []
    assert any("as you took that back" in notice for notice in notices)


def test_a_load_or_a_merge_says_that_it_makes_a_rejected_lead_a_fact(case, load, write, notices):
    findspot.reject(case, "Otto Lenz", "restored", "Bell")
    findspot.reject(case, "Paul Brandt", "restored", "Bell")
    findspot.load(case, write("more.csv", "Otto Lenz,restored,Bell"))
    findspot.judge(case, "Paul Brandt", "Ugo Fini", "same")
    said = [notice.split("“")[1].split("”")[0] for notice in notices if "was rejected" in notice]
    assert said == ["Otto Lenz restored Bell", "Paul Brandt restored Bell"]


def test_a_number_that_the_book_lacks_is_pointed_out(load, shows, notices):
    shows(2, 4)
    assert not any("no file names" in notice for notice in notices)
    shows(2, 3500)
    assert any("1 id that no file names: “3500” (row 3)" in notice for notice in notices)


def test_a_timeline_has_the_title_of_what_a_table_only_numbers(case, load, write):
    mapping = ("[entities.lot]", 'key = "{No}"', 'namespace = "stock"', "[entities.who]")
    mapping += ('name = "{Who}"', "[[claims]]", 'subject = "who"', 'predicate = "saw"')
    mapping += ('object = "lot"', 'date = "{Year}"')
    file = write("visits.csv", "No,Who,Year", "4,Ida Stern,1930")
    findspot.load(case, file, mapping=write("m.toml", *mapping))
    [moment] = timeline(findspot.show(case, "Ida Stern"))
    assert moment.claim["object"] == "Madonna and Child"


def test_an_export_that_lacks_what_an_earlier_one_has_says_so(case, load, tmp_path, notices):
    findspot.confirm(case, "Ugo Fini", "restored", "stock:3", source="Bill")
    findspot.export(case, tmp_path / "jan.csv")
    findspot.undo(case)
    findspot.export(case, tmp_path / "feb.csv")
    run_cypher(case.connect(), "MATCH (n) DETACH DELETE n")
    case.close()
    for name in ("jan.csv", "feb.csv"):
        findspot.load(case, tmp_path / name)
    assert any("jan.csv has 1 claim that feb.csv lacks" in notice for notice in notices)


def test_a_dossier_tells_two_paintings_of_one_title_apart(case, load):
    findspot.confirm(case, "Ugo Fini", "restored", "stock:3", source="Bill")
    assert sorted(map(statement, findspot.show(case, "Ugo Fini")["facts"])) == [
        "Ugo Fini restored Bell",
        *(f"Ugo Fini restored Portrait of a Lady ({number})" for number in (2, 3)),
    ]

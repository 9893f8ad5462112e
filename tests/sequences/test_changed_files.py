"""Work outlasts the copying, renaming and correcting of the files that it was done on."""

import shutil

import pandas as pd
import pytest

import findspot
from tests.support import dump, edges, run_cypher, sale

FIRST, SECOND = ("Giulio Varro", "Anna Keller"), ("Dario Pell", "Giulio Varro")
SOLD = {(seller, "sold to", buyer) for seller, buyer in (FIRST, SECOND)}
LENZ = 'Landscape,"Otto Lenz, Vienna, by 1925; purchased by Harlow Museum, 1952."'
THANE = 'Landscape,"Karl Thane, Basel, by 1930; gift to Lund Museum, 1961."'
QUILL = 'Landscape,"Mara Quill, Rome, by 1950; bequest to Ames College, 1972."'


def owners_with(case, name):
    """Everyone who owned what this person owned."""
    match = "MATCH (:Entity {name: $name})-[:OWNED]->(x) MATCH (x)<-[:OWNED]-(b) RETURN b.name AS b"
    return {row["b"] for row in findspot.query(case, match, parameters={"name": name})}


def key_of(case, owner):
    match = "MATCH (c:Claim {predicate: 'provenance'}) WHERE c.value STARTS WITH $owner "
    [row] = findspot.query(case, match + "RETURN c.subject_key AS key", parameters={"owner": owner})
    return row["key"]


@pytest.fixture
def reviewed(case, write, read_sales):
    findspot.load(case, write("article.txt", sale(*FIRST), sale(*SECOND)))
    read_sales(case, FIRST, SECOND)
    findspot.review(case, "accept")
    return case


@pytest.fixture
def merged(case, write):
    findspot.load(case, write("objects.csv", "title,provenance", LENZ, THANE))
    findspot.load(case, write("police.csv", "title,provenance", 'Paesaggio,"Dario Pell, 1940."'))
    findspot.extract(case)
    findspot.judge(case, key_of(case, "Karl Thane"), "Paesaggio", "same")
    assert owners_with(case, "Dario Pell") == {"Dario Pell", "Karl Thane", "Lund Museum"}
    return case


def test_a_renamed_copy_of_an_article_adds_nothing_and_keeps_its_reviews(reviewed, tmp_path):
    loaded = findspot.load(reviewed, shutil.copy(tmp_path / "article.txt", tmp_path / "a (1).txt"))
    assert (loaded["claims"], loaded["replaced"], edges(reviewed, "SOLD_TO")) == (0, 0, SOLD)


def test_reviews_apply_again_to_the_same_text_under_another_name(reviewed, write, read_sales):
    findspot.withdraw(reviewed, "article.txt")
    assert [row["orphaned"] for row in findspot.decisions(reviewed)] == [True]
    findspot.load(reviewed, write("other.md", sale(*FIRST), sale(*SECOND)))
    assert (read_sales(reviewed, FIRST, SECOND), edges(reviewed, "SOLD_TO")) == ([], SOLD)


def test_an_edited_article_keeps_only_the_claims_whose_sentences_stand(reviewed, write, notices):
    text = ["A new opening.", f"It is false that {sale(*FIRST)}", sale(*SECOND)]
    findspot.load(reviewed, write("article.txt", *text))
    assert edges(reviewed, "SOLD_TO|UNREVIEWED") == {("Dario Pell", "sold to", "Giulio Varro")}
    [claim] = findspot.query(reviewed, "MATCH (c:Claim {review: 'accepted'}) RETURN c")
    words = "\n".join(text)[claim["c"]["start_offset"] : claim["c"]["end_offset"]]
    assert words == "Dario Pell sold a vase to Giulio Varro"
    assert any("1 extracted claim went" in notice for notice in notices)
    [orphan] = findspot.decisions(reviewed, orphaned=True)
    assert orphan["about"] == "Giulio Varro sold to Anna Keller"


def test_a_correction_outlasts_edits_a_withdrawal_and_another_model(reviewed, write, read_sales):
    findspot.review(reviewed, "undo")
    first, second = read_sales(reviewed, FIRST, SECOND)
    findspot.correct(reviewed, first, predicate="lent to", date="1982")
    findspot.review(reviewed, "reject", [second])
    edited = "An opening.", sale(*FIRST), sale(*SECOND)
    findspot.load(reviewed, write("article.txt", *edited))
    findspot.load(reviewed, write("article.txt", *edited[::2]))
    [orphan] = findspot.decisions(reviewed, orphaned=True)
    assert orphan["note"] == "to Giulio Varro lent to Anna Keller (asserted, 1982)"
    findspot.load(reviewed, write("article.txt", *edited))
    findspot.withdraw(reviewed, "article.txt")
    findspot.load(reviewed, write("article.txt", *edited))
    for model in "tiny", "other":
        assert read_sales(reviewed, FIRST, SECOND, model=model) == []
        assert edges(reviewed, "!FROM") == {("Giulio Varro", "lent to", "Anna Keller")}


@pytest.mark.parametrize(
    ("row", "follows"),
    [
        ('1931.5,Vase,1800,"Cora Jung, Paris, 1923; sold to Don Kalb, 1931."', False),
        ('1931.2,Vase,1810,"Cora Jung, Paris, 1923; sold to Dan Kolb, 1931."', True),
        ('1931.2,Vase,1800,"Found at Vulci."', True),
        ('7,Vase,1800,"Cora Jung, Paris, 1921; sold to Dan Kolb, 1931."', True),
    ],
)
def test_a_row_with_another_id_and_other_cells_is_another_object(
    case, write, notices, row, follows
):
    header, old = (
        "id,title,made,provenance",
        '1931.2,Vase,1800,"Cora Jung, Paris, 1921; sold to Dan Kolb, 1931."',
    )
    findspot.load(case, write("museum.csv", header, old), write("police.csv", "Ada,stole,Pot"))
    findspot.judge(case, "Vase", "Pot", "same")
    findspot.load(case, write("museum.csv", header, row))
    assert findspot.judgements(case)[0]["orphaned"] != follows
    assert ("Decisions followed these changed rows: “Vase” (row 2)." in notices) == follows


def test_the_same_sentence_in_another_article_still_waits(reviewed, write, read_sales):
    findspot.load(reviewed, write("blog.txt", "A rumour follows.", sale(*FIRST)))
    assert len(read_sales(reviewed, FIRST, SECOND)) == 1


def test_what_was_read_stays_while_another_source_holds_the_text(reviewed, tmp_path, write):
    text = (tmp_path / "article.txt").read_text()
    findspot.load(reviewed, write("all.csv", "title,words", f'One,"{text}"'), text_column="words")
    findspot.withdraw(reviewed, "article.txt")
    assert edges(reviewed, "SOLD_TO") == SOLD
    findspot.withdraw(reviewed, "all.csv")
    assert findspot.sources(reviewed) == []


def test_mentions_follow_an_edited_table_of_articles(case, write):
    rows = [f"One,{sale(*FIRST)}", "Two,Mara Quill lived in Basel."]
    findspot.load(case, write("a.csv", "title,words", *rows), text_column="words")
    findspot.extract(case)
    findspot.load(case, write("a.csv", "title,words", "Two,It rained.", f"Uno,{sale(*FIRST)}"))
    [mention] = findspot.show(case, "Anna Keller")["mentions"]
    assert (mention["passage"]["document"], mention["passage"]["words"]) == ("Uno", "Anna Keller")
    assert findspot.find(case, "Quill") == []


@pytest.mark.parametrize(
    "rows",
    [
        [QUILL, LENZ, THANE],
        [THANE, LENZ],
        [THANE.replace("Landscape", "Landscape with Cows"), LENZ],
        [LENZ, THANE.replace("1930", "1931")],
    ],
    ids=["inserted", "sorted", "retitled", "corrected"],
)
def test_a_merge_and_what_was_parsed_stay_with_their_row(merged, write, rows):
    findspot.load(merged, write("objects.csv", "title,provenance", *rows))
    assert owners_with(merged, "Dario Pell") == {"Dario Pell", "Karl Thane", "Lund Museum"}
    assert owners_with(merged, "Otto Lenz") == {"Otto Lenz", "Harlow Museum"}
    assert findspot.decisions(merged, orphaned=True) == []


def test_a_merge_never_passes_to_the_namesake_that_takes_its_row(merged, write, notices):
    findspot.load(merged, write("objects.csv", "title,provenance", LENZ, QUILL))
    assert owners_with(merged, "Dario Pell") == {"Dario Pell"}
    [judged] = findspot.judgements(merged)
    assert (judged["orphaned"], {judged["left"], judged["right"]}) == (
        True,
        {"Landscape", "Paesaggio"},
    )
    assert "1 decision about something that it no longer holds" in notices[-1]
    findspot.load(merged, write("renamed.csv", "title,provenance", THANE))
    findspot.extract(merged)
    assert "Karl Thane" in owners_with(merged, "Dario Pell")


def test_a_confirmation_follows_a_mapped_row_that_is_corrected(case, write):
    mapping = write(
        "m.toml",
        *(
            "[entities.thing]",
            'name = "{Title}"',
            'without_key = "row"',
            'text = {size = "{Size}"}',
        ),
        *("[entities.buyer]", 'name = "{Buyer}"'),
        *("[[claims]]", 'subject = "buyer"', 'predicate = "owned"', 'object = "thing"'),
    )
    rows = ["Title,Buyer,Size", "Vase,Anna Keller,34 x 20 cm", "Vase,Paul Brandt,12 x 9 cm"]
    findspot.load(case, write("stock.csv", *rows), mapping=mapping)
    [fact] = findspot.show(case, "Anna Keller")["facts"]
    findspot.load(case, write("people.csv", "Otto Lenz,knew,Dario Pell"))
    findspot.confirm(case, "Otto Lenz", "owned", fact["object_key"], source="Invoice")
    findspot.load(case, write("stock.csv", rows[0], rows[2], rows[1].replace("34", "35")))
    assert owners_with(case, "Otto Lenz") == {"Otto Lenz", "Anna Keller"}


def test_two_museums_may_each_have_a_landscape_with_one_id(case, write):
    tables = [
        write(f"{folder}/objects.csv", "id,title,provenance", f"1,{row}")
        for folder, row in (("harlow", LENZ), ("lund", THANE))
    ]
    assert findspot.load(case, *tables)["entities"] == 2


def test_a_short_column_headed_provenance_is_provenance(case, write):
    findspot.load(case, write("a.csv", "title,provenance", "Vase,Otto Lenz", "Cup,"))
    findspot.extract(case)
    assert edges(case, "OWNED") == {("Otto Lenz", "owned", "Vase")}


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "gexf", "ttl"])
@pytest.mark.parametrize("export_first", [False, True])
def test_a_colleagues_export_adds_only_what_is_new(case, write, tmp_path, suffix, export_first):
    rows = ["Ada,sold to,Ben,", "Ada,sold to,Ben,", "Ben,knows,Cy,Ledger A"]
    ours = write("ours.csv", "subject,predicate,object,citation", *rows)
    findspot.load(case, ours, write("theirs.csv", "Ada,sold to,Ben", "Cy,knows,Dee"))
    export = findspot.export(case, tmp_path / f"copy.{suffix}")["file"]
    for title in "ours.csv", "theirs.csv":
        findspot.withdraw(case, title)
    for file in (export, ours) if export_first else (ours, export):
        findspot.load(case, file)
    assert [source["claims"] for source in findspot.sources(case)] == [2, 3]
    counts = findspot.query(case, "MATCH (:Entity)-[r]->() RETURN r.claims AS n ORDER BY n")
    assert [row["n"] for row in counts] == [1, 1, 3]
    assert findspot.load(case, export)["claims"] == 0


def test_an_export_keeps_chains_and_passages(merged, write, read_sales, database, tmp_path):
    findspot.load(merged, write("article.txt", "An opening.", sale(*FIRST)))
    read_sales(merged, FIRST)
    findspot.review(merged, "accept")
    findspot.export(merged, tmp_path / "all.csv")
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    with findspot.Case(tmp_path / "other") as other:
        findspot.load(other, tmp_path / "all.csv")
        [waiting] = findspot.unreviewed(other)
        assert waiting["passage"]["before"] == "An opening.\n"
        match = "MATCH (c:Claim {predicate: 'owned'}) RETURN count(DISTINCT c.chain) AS n"
        assert findspot.query(other, match) == [{"n": 3}]
        findspot.extract(other, only=["provenance"])
        assert findspot.query(other, "MATCH ()-[r:OWNED]->() RETURN DISTINCT r.claims AS n") == [
            {"n": 1}
        ]


def test_two_files_that_swap_their_names_lose_nothing(reviewed, database, write, tmp_path):
    findspot.load(reviewed, write("notes.txt", "It rained."))
    before = [row for row in dump(database) if "Source" not in row]
    files = write("notes.txt", sale(*FIRST), sale(*SECOND)), write("article.txt", "It rained.")
    findspot.load(reviewed, *files[::-1])
    assert [row for row in dump(database) if "Source" not in row] == before


def test_a_confirmation_whose_entity_has_left_every_file_is_listed(case, write):
    findspot.load(case, write("a.csv", "Di Dorn,knew,Ben", "Ben,knew,Cy"))
    findspot.confirm(case, "Di Dorn", "knew", "Cy", source="Letter 4")
    findspot.load(case, write("a.csv", "Dina Dorn,knew,Ben", "Ben,knew,Cy"))
    assert [row["about"] for row in findspot.decisions(case, orphaned=True)] == ["Di Dorn knew Cy"]


def test_an_export_of_merged_entities_is_still_a_copy(merged, write, tmp_path, notices):
    findspot.load(merged, write("t.csv", "A. Amm,sold to,Bob Bell", "Al Amm,sold to,Cy Cole"))
    findspot.judge(merged, "A. Amm", "Al Amm", "same")
    findspot.export(merged, tmp_path / "own.csv")
    findspot.undo(merged), findspot.undo(merged)
    assert findspot.load(merged, tmp_path / "own.csv")["claims"] == 0
    findspot.withdraw(merged, "t.csv")
    findspot.load(merged, write("t.csv", "A. Amm,sold to,Bob Bell"))
    assert findspot.load(merged, tmp_path / "own.csv")["claims"] == 0
    assert any("1 claim from another version of t.csv" in notice for notice in notices)


def test_wrapping_an_articles_lines_anew_keeps_its_reviews(reviewed, write):
    text = f"{sale(*FIRST)}  {sale(*SECOND)}".replace("vase to", "vase\r\nto")
    findspot.load(reviewed, write("article.txt", text))
    assert (edges(reviewed, "SOLD_TO"), findspot.decisions(reviewed, orphaned=True)) == (SOLD, [])


@pytest.mark.parametrize("how", ["file", "folder", "afterwards"])
def test_a_corrected_file_in_another_place_can_take_over(merged, write, tmp_path, notices, how):
    new = write("moved/objects.csv", "title,provenance", THANE.replace("1930", "1931"), LENZ)
    if how == "afterwards":
        findspot.load(merged, new)
        assert "already has a source called objects.csv" in notices[-1]
    given, old = (new.parent, tmp_path) if how == "folder" else (new, "objects.csv")
    findspot.load(merged, given, replaces=old)
    # A file that was once a namesake keeps the title by which it has been cited.
    title = "moved/objects.csv" if how == "afterwards" else "objects.csv"
    files = [(s["title"], s["paths"]) for s in findspot.sources(merged) if s["paths"]]
    assert [own for own in files if own[0].endswith("objects.csv")] == [(title, [str(new)])]
    assert owners_with(merged, "Dario Pell") == {"Dario Pell", "Karl Thane", "Lund Museum"}


def test_sorting_an_authority_with_no_ids_gives_no_two_people_one_uri(case, write):
    findspot.load(case, write("a.csv", "Bo Bell,knew,Cy Cole"))
    rows = ["Bo Bell,1901", "Cy Cole,1902"]
    uris = [
        findspot.link(case, name, "2", write("register.csv", "name,born", *rows[::order]))["uris"]
        for name, order in (("Bo Bell", 1), ("Cy Cole", -1))
    ]
    assert uris[0] != uris[1]


def test_what_was_read_about_an_object_follows_its_corrected_row(case, write, read_sales):
    row = THANE.replace("Landscape", "Thane Krater")
    article = write("article.txt", sale("Dario Pell", "Thane Krater"))
    findspot.load(case, write("objects.csv", "title,provenance", row), article)
    read_sales(case, ("Dario Pell", "Thane Krater"))
    findspot.review(case, "accept")
    findspot.load(case, write("objects.csv", "title,provenance", row.replace("1930", "1931")))
    assert [fact["subject"] for fact in findspot.show(case, "Thane Krater")["facts"]] == [
        "Dario Pell"
    ]


@pytest.fixture
def stock(case, write):
    """Loads rows of a stock book whose lots are known by their numbers."""
    mapping = write(
        "m.toml",
        *("[entities.lot]", 'name = "{Title}"', 'key = "{No}"', 'namespace = "stock"'),
        *("[entities.buyer]", 'name = "{Buyer}"'),
        *("[[claims]]", 'subject = "buyer"', 'predicate = "owned"', 'object = "lot"'),
    )

    def load(*rows):
        findspot.load(case, write("stock.csv", "No,Title,Buyer", *rows), mapping=mapping)

    load("1,Krater,Ada", "2,Amphora,Ben", "3,Kylix,Cy")
    findspot.load(case, write("people.csv", "Ugo Fini,knew,Dee"))
    findspot.confirm(case, "Ugo Fini", "owned", "Amphora", source="Letter")
    return load


@pytest.mark.parametrize(
    ("rows", "others"),
    [
        (["1,Krater,Ada", "2,Lekythos,Eli", "3,Amphora,Ben", "4,Kylix,Cy"], {"Ben"}),
        (["001,Krater,Ada", "002,Amphora,Ben", "003,Kylix,Cy"], {"Ben"}),
        (["1,Krater,Ada", "2,Kylix,Cy"], set()),
    ],
    ids=["inserted", "formatted", "deleted"],
)
def test_a_decision_stays_with_its_lot_when_the_lots_are_numbered_anew(case, stock, rows, others):
    stock(*rows)
    assert owners_with(case, "Ugo Fini") == {"Ugo Fini", *others}
    assert [row["orphaned"] for row in findspot.decisions(case)] == [not others]


def test_an_id_that_gets_another_name_keeps_its_decisions_and_says_so(case, stock, notices):
    stock("1,Krater,Ada", "2,Neck jar,Ben", "3,Kylix,Cy")
    assert owners_with(case, "Ugo Fini") == {"Ugo Fini", "Ben"}
    assert findspot.show(case, "stock:2")["name"] == "Neck jar"
    assert "The id of “Amphora” now names “Neck jar” (row 3)" in notices[-1]


def test_a_decision_goes_back_to_its_own_row_when_that_returns(merged, write):
    sibling = THANE.replace("Lund", "Ames")
    findspot.load(merged, write("objects.csv", "title,provenance", LENZ, sibling))
    assert "Ames Museum" in owners_with(merged, "Dario Pell")
    findspot.load(merged, write("objects.csv", "title,provenance", LENZ, sibling, THANE))
    assert owners_with(merged, "Dario Pell") == {"Dario Pell", "Karl Thane", "Lund Museum"}
    assert owners_with(merged, "Ames Museum") == {"Karl Thane", "Ames Museum"}


def test_another_work_by_one_artist_in_one_gift_is_another_object(case, write):
    header, gift = "title,artist,provenance", "Mara Quill,Gift of Otto Lenz"
    findspot.load(case, write("a.csv", header, f"Portrait of a Man,{gift}"))
    findspot.load(case, write("b.csv", "Ada,stole,Pot"))
    findspot.judge(case, "Portrait of a Man", "Pot", "same")
    findspot.load(case, write("a.csv", header, f"Seascape with Boats,{gift}"))
    assert findspot.judgements(case)[0]["orphaned"]


def test_decisions_stay_with_their_rows_when_the_same_bytes_are_read_otherwise(case, tmp_path):
    rows = "title,place,provenance\nKrüge,Zürich,Müller\nVase,Köln,Jäger\nCup,Rome,Pell"
    (file := tmp_path / "a.csv").write_bytes(rows.encode("mac-roman"))
    findspot.load(case, file, encoding="cp1251")
    findspot.judge(case, key_of(case, "M"), "Cup", "same")
    findspot.load(case, file, encoding="mac-roman")
    assert findspot.show(case, "Cup")["key"] == findspot.show(case, "Krüge")["key"]


def bought(case):
    match = "MATCH (a)-[:BOUGHT]->(b) MATCH (c:Claim {subject_key: b.key, predicate: 'provenance'})"
    return {
        x["a"]: x["at"]
        for x in findspot.query(case, f"{match} RETURN a.name AS a, c.locator AS at")
    }


@pytest.mark.parametrize("corrected", [0, 1, 2])
def test_identical_rows_keep_their_own_decisions(case, write, corrected):
    buyers, rows = ["Ugo Fini", "Eva Roth", "Ida Brun"], [LENZ] * 3
    findspot.load(case, write("people.csv", *(f"{name},bought,Bell" for name in buyers)))
    findspot.load(case, write("objects.csv", "title,provenance", *rows))
    match = (
        "MATCH (c:Claim {predicate: 'provenance'}) RETURN c.subject_key AS key ORDER BY c.locator"
    )
    for name, row in zip(buyers, findspot.query(case, match), strict=True):
        findspot.confirm(case, name, "bought", row["key"], source="Invoice")
    right = {"Ugo Fini": "row 2", "Eva Roth": "row 3", "Ida Brun": "row 4"}
    edited = [*rows[:corrected], LENZ.replace("1925", "1926"), *rows[corrected + 1 :]]
    for version in edited, [*edited, THANE], rows:
        findspot.load(case, write("objects.csv", "title,provenance", *version))
        assert bought(case) == right


def test_decisions_follow_a_corrected_name_that_has_an_id(case, write):
    def table(name):
        rows = f"p1,{name},knows,Ada", "p2,Giulio Varro,knows,Ben", "p3,Eva Roth,sold to,Ben"
        return write("people.csv", "subject_id,subject,predicate,object", *rows)

    findspot.load(case, table("Ana Keler"))
    findspot.confirm(case, "Ana Keler", "sold to", "Ada", source="Invoice")
    findspot.load(case, table("Anna Keller"))
    assert ("Anna Keller", "sold to", "Ada") in edges(case, "SOLD_TO")
    assert findspot.decisions(case, orphaned=True) == []


def test_a_row_that_moves_to_another_file_keeps_its_owners(merged, write):
    files = (
        write("objects.csv", "title,provenance", LENZ),
        write("b.csv", "title,provenance", THANE),
    )
    findspot.load(merged, *files)
    assert owners_with(merged, "Dario Pell") == {"Dario Pell", "Karl Thane", "Lund Museum"}


@pytest.mark.parametrize("suffix", ["csv", "gexf", "ttl"])
def test_an_older_export_does_not_undo_a_correction(case, write, tmp_path, notices, suffix):
    findspot.load(case, write("objects.csv", "title,provenance", LENZ))
    findspot.load(case, write("theirs.csv", "Ada,knows,Ben"))
    findspot.extract(case)
    export = findspot.export(case, tmp_path / f"old.{suffix}")["file"]
    findspot.withdraw(case, "theirs.csv")
    for name in "Otto Lens", "Otto Lentz":
        findspot.load(
            case, write("objects.csv", "title,provenance", LENZ.replace("Otto Lenz", name))
        )
    assert findspot.load(case, export)["claims"] == 1
    assert {owner for owner, *_ in edges(case, "OWNED")} == {"Otto Lentz", "Harlow Museum"}
    assert any("from another version of objects.csv" in notice for notice in notices)


@pytest.mark.parametrize("name", ["objects.csv", "objects v2.csv"])
@pytest.mark.parametrize("has_hashes", [True, False])
def test_an_export_of_a_version_that_the_case_has_forgotten_is_left_out(
    case, write, tmp_path, name, has_hashes
):
    others = "Bowl,Ida Brun", "Lamp,Eva Roth"
    findspot.load(case, write("objects.csv", "title,provenance", LENZ, *others))
    findspot.load(case, write("theirs.csv", "Ada,knows,Ben"))
    findspot.extract(case, only="provenance")
    export = findspot.export(case, tmp_path / "old.csv")["file"]
    if not has_hashes:
        pd.read_csv(export, dtype=str).drop(columns="source_sha256").to_csv(export, index=False)
    findspot.withdraw(case, "objects.csv"), findspot.withdraw(case, "theirs.csv")
    corrected = LENZ.replace("Otto Lenz", "Otto Lentz")
    findspot.load(case, write(name, "title,provenance", corrected, *others))
    assert findspot.load(case, export)["claims"] == 1
    assert edges(case, "KNOWS") == {("Ada", "knows", "Ben")}


def test_an_export_of_another_file_that_agrees_in_part_is_loaded(case, write, tmp_path):
    findspot.load(case, write("theirs.csv", "Ada,knows,Ben", "Ben,knows,Cy"))
    export = findspot.export(case, tmp_path / "old.csv")["file"]
    findspot.withdraw(case, "theirs.csv")
    findspot.load(case, write("mine.csv", "Ada,knows,Ben", "Di,knows,Ed", "Ed,knows,Fay"))
    assert findspot.load(case, export)["claims"] == 2


@pytest.mark.parametrize(
    ("corrected", "follows"),
    [
        (["Giulio Varro,sold to,Anna Keller", "Otto Lenz,knew,Giulio Varro"], True),
        (['"Varro, Giulio",sold to,Anna Keller', 'Otto Lenz,knew,"Varro, Giulio"'], True),
        (["Mrs. Guilio Varro,sold to,Anna Keller", "Otto Lenz,knew,Mrs. Guilio Varro"], False),
        (["Hugo Weiss,sold to,Anna Keller", "Otto Lenz,knew,Hugo Weiss"], False),
        (["Giulio Varro,sold to,Dario Pell", "Otto Lenz,knew,Anna Keller"], False),
        (["Giulio Varro,sold to,Anna Keller", "Otto Lenz,knew,Guilio Varro"], False),
    ],
)
def test_a_decision_follows_only_a_name_that_is_spelt_anew(case, write, corrected, follows):
    rows = "Guilio Varro,sold to,Anna Keller", "Otto Lenz,knew,Guilio Varro"
    findspot.load(case, write("ledger.csv", *rows))
    findspot.confirm(case, "Guilio Varro", "sold to", "Otto Lenz", source="Invoice 12")
    findspot.load(case, write("ledger.csv", *corrected))
    [seller] = (s for s, _, buyer in edges(case, "SOLD_TO") if buyer == "Otto Lenz")
    assert seller in (corrected[0] if follows else "Guilio Varro")
    assert not (follows and findspot.decisions(case, orphaned=True))


def test_reviews_follow_an_article_into_the_parts_that_it_is_split_in(reviewed, write):
    findspot.load(reviewed, write("article.txt", sale(*FIRST)), write("part 2.txt", sale(*SECOND)))
    assert (edges(reviewed, "SOLD_TO"), findspot.decisions(reviewed, orphaned=True)) == (SOLD, [])
    findspot.withdraw(reviewed, "part 2.txt")
    assert edges(reviewed, "SOLD_TO") == {("Giulio Varro", "sold to", "Anna Keller")}


def test_a_decision_follows_a_corrected_row_and_leaves_its_old_copy(merged, write, notices):
    findspot.load(merged, write("extract.csv", "title,provenance", THANE))
    corrected = THANE.replace("1961", "1962")
    findspot.load(merged, write("objects.csv", "title,provenance", LENZ, corrected))
    assert any("stand unchanged in extract.csv" in notice for notice in notices)
    findspot.withdraw(merged, "extract.csv")
    assert owners_with(merged, "Dario Pell") == {"Dario Pell", "Karl Thane", "Lund Museum"}


@pytest.mark.parametrize("export_first", [False, True])
def test_a_colleagues_merge_is_named_and_not_adopted(case, write, tmp_path, notices, export_first):
    ledger = write("ledger.csv", "Giulio Varro,knew,Anna Keller", "G. Varro,knew,Otto Lenz")
    findspot.load(case, ledger)
    findspot.judge(case, "Giulio Varro", "G. Varro", "same")
    for name, other in ("G. Varro", "Anna Keller"), ("Giulio Varro", "Otto Lenz"):
        findspot.confirm(case, other, "knew", name, source="Diary")
    expected = {("Anna Keller", "knew", "G. Varro"), ("Otto Lenz", "knew", "Giulio Varro")}
    findspot.export(case, theirs := tmp_path / "theirs.csv")
    run_cypher(case.connect(), "MATCH (n) DETACH DELETE n")
    case.close()
    for file in (theirs, ledger) if export_first else (ledger, theirs):
        findspot.load(case, file)
    assert any("as one entity “G. Varro” and “Giulio Varro”" in notice for notice in notices)
    assert {edge for edge in edges(case, "KNEW") if "Varro" in edge[2]} == expected
    assert [row["aliases"] for row in findspot.find(case, "varro")] == [[], []]


def test_a_decision_follows_a_respelt_name_that_an_article_still_has(case, write):
    rows = "Paul Brandt,sold to,Anna Keller", "Otto Lenz,knew,Anna Keller"
    findspot.load(case, write("a.csv", *rows), write("a.txt", sale("Paul Brandt", "Anna Keller")))
    findspot.extract(case, only="names")
    findspot.reject(case, "Paul Brandt", "knew", "Otto Lenz")
    findspot.load(case, write("a.csv", *(row.replace("Brandt", "Brand") for row in rows)))
    findspot.load(case, write("a.txt", sale("Paul Brand", "Anna Keller")))
    assert [(row["about"], row["orphaned"]) for row in findspot.decisions(case)] == [
        ("Paul Brandt (now Paul Brand) knew Otto Lenz", False)
    ]


def test_a_verdict_is_no_orphan_while_a_merged_name_is_there(case, write):
    rows = "Rene Favre,knew,Anna Keller", "René Favre,knew,Ida Roth", "Otto Lenz,knew,Ida Roth"
    findspot.load(case, write("a.csv", *rows))
    findspot.judge(case, "Rene Favre", "René Favre", "same")
    findspot.reject(case, "Rene Favre", "knew", "Otto Lenz")
    findspot.load(case, write("a.csv", *(row.replace("Rene", "René") for row in rows)))
    assert [row["kind"] for row in findspot.decisions(case, orphaned=True)] == ["judgement"]

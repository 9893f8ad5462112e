import pytest

from findspot import loaders
from findspot.errors import FindspotError
from findspot.record.claim import Stance
from tests.loaders.reading import bounds, keys, links, listed, values

PAIRS = """
entities = { a = { name = "{a}", split = ";" }, b = { name = "{b}", split = ";" } }
claims = [{ subject = "a", predicate = "met", object = "b" }]
"""


@pytest.mark.parametrize(
    "mark", ['""""', "do.", " Do. ", "ditto", "id.", "〃", "”", "-do-", "„ „", "»"]
)
@pytest.mark.parametrize("header", ["subject,predicate,object,date\n", ""])
def test_a_ditto_mark_is_the_cell_above(load, mark, header):
    reading = load(
        f"{header}Lenz,sold to,Keller,1921\n{mark},{mark},Brandt,{mark}\n{mark},lent to,Do,1925\n"
    )
    assert links(reading) == [
        ("Lenz", "sold to", "Keller"),
        ("Lenz", "sold to", "Brandt"),
        ("Lenz", "lent to", "Do"),
    ]
    assert bounds(reading.claims[1]) == ("1921-01-01", "1921-12-31")
    assert "Ditto marks" in reading.notes[0]


def test_a_mapped_table_has_its_ditto_marks_filled(load):
    reading = load("a,b\nLenz,Keller\nTotal,12\ndo.,Brandt\n", mapping=PAIRS)
    assert links(reading) == [("Lenz", "met", "Keller"), ("Lenz", "met", "Brandt")]


def test_a_ditto_mark_never_reaches_past_a_row_that_was_not_read(load):
    reading = load(
        "subject,predicate,object\ndo.,met,Varro\n"
        "Lenz,met,Keller\nThane,met,Brandt,Paul\ndo.,met,Varro\n"
    )
    assert links(reading) == [("Lenz", "met", "Keller")]
    assert {*listed(reading)} == {"row 2", "row 4", "row 5"}


@pytest.mark.parametrize("heading", ["Year 1922,,,", "Carried forward,,,", "Page two,,,1922"])
def test_a_ditto_mark_never_repeats_a_heading(load, heading):
    reading = load(f"subject,predicate,object,date\nLenz,met,Keller,\n{heading}\ndo.,met,Ames,1922")
    assert links(reading) == [("Lenz", "met", "Keller")]
    assert {*listed(reading)} == {"row 3", "row 4"}


@pytest.mark.parametrize("label", ["Brought forward", "Total for 1872", "Summa", "Totaal", "c/f"])
def test_a_ledger_s_running_total_is_nobody(load, label):
    reading = load(f"a,b,price\nLenz,Keller,600\n,{label},600\nPetit,do.,50\n", mapping=PAIRS)
    assert keys(reading) == {"name:lenz", "name:keller", "name:petit"}
    assert reading.rejected == [("row 3", "It is a row of totals.")]


def test_half_a_name_and_a_ditto_mark_is_nobody(load):
    reading = load('a,b\nJohn Smith,Keller\nMary do.,Keller\n"Wm. """,Keller\n', mapping=PAIRS)
    assert keys(reading) == {"name:john smith", "name:keller"}
    assert {*listed(reading)} == {"row 3", "row 4"}


def test_headings_that_are_merged_down_make_no_claim(load):
    reading = load("a,b,Price,\na,b,£,s\nLenz,Keller,12,10\n", mapping=PAIRS)
    assert (links(reading), listed(reading)) == ([("Lenz", "met", "Keller")], ["row 2"])


def test_ibid_with_a_page_cites_the_work_above(load):
    cited = {
        "Ledger A, p. 4": "Ledger A, p. 4",
        "ibid., p. 5": "Ledger A, p. 5",
        "Ibid. 7": "Ledger A, 7",
        "ibid., vol. 2, f. 3v": "Ledger A, vol. 2, f. 3v",
        "ibid., vol. 3, f. 1": "Ledger A, vol. 3, f. 1",
        "Lenz, 1921": "Lenz, 1921",
        "ebd., S. 9": "Lenz, 1921, S. 9",
        "Ibidem Press, 1999": "",
    }
    rows = "".join(f'Lenz,met,Keller,"{cell}"\n' for cell in cited)
    reading = load(f"subject,predicate,object,source\n{rows}")
    assert [c.citation for c in reading.claims] == [full or cell for cell, full in cited.items()]


def test_a_mapped_table_lists_its_fences_and_headings(load):
    reading = load("```csv\na,b\nLenz,Keller\nYear 1922,\nLenz,Ames\n```\n", mapping=PAIRS)
    assert keys(reading) == {"name:lenz", "name:keller", "name:ames", "name:year 1922"}
    assert sorted(listed(reading)) == ["row 4", "row 6"]


def test_a_dash_is_nobody(load):
    reading = load(
        "subject,predicate,object,stance,cited agent,note,event,subject id\n"
        "Lenz,met,Keller,-,-,-,-,-\nLenz,met,Varro,,n/a,,–,\nLenz,sold to,—,,,,,\n"
    )
    details = {(c.stance, c.attributed_to, c.quote, c.event) for c in reading.claims}
    assert details == {(Stance.ASSERTED, None, None, None)}
    assert keys(reading) == {"name:lenz", "name:keller", "name:varro"}
    assert reading.rejected == [("row 4", "It has no object.")]


def test_a_dash_is_no_key(load):
    mapping = 'entities.vase = { name = "{title}", key = "{no}", namespace = "stock" }'
    assert len(keys(load("no,title\n-,Krater\n-,Amphora\n", mapping=mapping))) == 2


def test_what_an_extractor_flagged_as_no_fact_is_held_back(load):
    text = (
        "Subject,Predicate,Object,Note,Flags\n"
        "Lenz,sold_to,Keller,[flag:NEGATIVE_EVIDENCE] no such sale,\n"
        "Lenz,UNENCODED,Brandt,-,\nLenz,met,Thane,,NEGATIVE_EVIDENCE\n"
        "Lenz,met,Varro,[flag:MICRO] in Basel,\n"
    )
    reading = load(text)
    assert links(reading) == [("Lenz", "met", "Varro")]
    assert listed(reading) == ["row 2", "row 3", "row 4"]
    mapping = """
    entities = { a.name = "{Subject}", b.name = "{Object}" }
    claims = [{ subject = "a", predicate = "{Predicate}", object = "b", quote = "{Note}" }]
    """
    assert listed(load(text, mapping=mapping)) == ["row 2", "row 3"]


@pytest.mark.parametrize("header", ["predicate,object,date,source", "relation,object,when,Source"])
def test_a_citation_is_never_taken_for_a_missing_subject(load, header):
    with pytest.raises(loaders.MappingNeeded):
        load(f"{header}\nsold to,Keller,1972,Ledger A\n")


def names(count, stem):
    return ";".join(f"{stem}{n}" for n in range(count))


@pytest.mark.parametrize(
    "mapping",
    [
        PAIRS,
        'entities.a = { name = "{a}", split = ";", text.tag = { cell = "{b}", split = ";" } }',
        'entities.a = { name = "{a}", split = ";" }\n'
        'claims = [{ subject = "a", predicate = "tag", text = { cell = "{b}", split = ";" } }]',
        'entities = { a = { name = "{a}", split = ";" }, b.name = "Lenz" }\n'
        'claims = [{ subject = "a", predicate = { cell = "{b}", split = ";" }, object = "b" }]',
    ],
)
def test_values_that_pair_up_past_the_limit_are_refused(load, mapping):
    with pytest.raises(FindspotError, match=r"row 2 pair up in 160,400 ways.* limit of 100,000"):
        load(f"a,b\n{names(400, 'a')},{names(401, 'b')}\n", mapping=mapping)


def test_rows_that_pair_up_past_the_limit_together_are_refused(load):
    with pytest.raises(FindspotError, match=r"By row 13.* limit of 1,000,000"):
        load("a,b\n" + f"{names(300, 'a')},{names(300, 'b')}\n" * 12, mapping=PAIRS)
    item = f'{{"subject": {[*range(300)]}, "predicate": "met", "object": {[*range(300)]}}}\n'
    with pytest.raises(FindspotError, match=r"By line 12.* limit of 1,000,000"):
        load(item * 12, "claims.jsonl")


def test_values_read_side_by_side_do_not_multiply(load):
    text = f"a,b\n{names(1000, 'a')},{names(1000, 'b')}\n"
    paired = load(text, mapping=PAIRS.replace('"b" }]', '"b", paired = true }]'))
    assert links(paired) == [(f"a{n}", "met", f"b{n}") for n in range(1000)]
    typed = load(text, mapping='entities.a = { name = "{a}", type = "{b}", split = ";" }')
    assert values(typed) == [(f"a{n}", "type", f"b{n}") for n in range(1000)]


@pytest.mark.parametrize(
    "row",
    [
        *("Page 2", ",- 2 -,", "[p. 2],,", "Page 2 of 7,,", "Seite 2, , ", "(continued),,"),
        *("A , B ,PRICE", "a,b,price,", "\ufeffa,b,", "a (cont.),b,price", "a,b,price,Page 2"),
        *("Varro's stock book,,", "Varro's stock book - page 2,,", "VARRO'S STOCK BOOK,,Page 2"),
        *("VARRO'S STOCK BOOK,,3", "14,Varro's stock book,"),
    ],
)
def test_what_a_printed_page_repeats_is_left_out(load, row):
    top, rest = "Varro's stock book,,\na,b,price\nLenz,Keller,600\n", "do.,Ames,50\n"
    reading = load(f"{top}{row}\n{rest}", mapping=PAIRS)
    assert links(reading) == [("Lenz", "met", "Keller"), ("Lenz", "met", "Ames")]
    assert keys(reading) == keys(load(top + rest, mapping=PAIRS))
    [(locator, reason)] = reading.rejected
    assert (locator, "left out" in reason) == ("row 4", True)


@pytest.mark.parametrize("words", ["A reporter", "À reporter", "Report", "Riporto", "Da riportare"])
def test_a_sum_that_is_carried_forward_is_listed_and_left_out(load, words):
    reading = load(f"a,b,price\nLenz,Keller,600\n{words},,600\n", mapping=PAIRS)
    assert keys(reading) == {"name:lenz", "name:keller"}
    assert reading.rejected == [("row 3", "It is a row of totals.")]


@pytest.mark.parametrize("name", ["Page", "Page & Co.", "Ann Page 2nd", "A", "12"])
def test_a_real_row_of_one_cell_is_loaded_and_listed(load, name):
    reading = load(f"a,b,price\nLenz,Keller,600\n{name},,\n", mapping=PAIRS)
    assert (f"name:{name.lower()}" in keys(reading), listed(reading)) == (True, ["row 3"])


@pytest.mark.parametrize("amount", ["CHF 113'449.60", "£3 10s 6d", "1.200 Franken"])
def test_a_total_in_any_currency_is_nobody(load, amount):
    reading = load(f"a,b,price\nLenz,Keller,600\n,Total,{amount}\nTotal,Shell,5\n", mapping=PAIRS)
    assert reading.rejected == [("row 3", "It is a row of totals.")]

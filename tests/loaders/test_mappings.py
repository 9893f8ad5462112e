import re
from pathlib import Path

import pytest

from findspot import loaders
from findspot.errors import FindspotError
from findspot.loaders.mapping.file import MappingFile
from findspot.util import limits
from tests.loaders.reading import bounds, keys, links, values

EXAMPLES = Path(__file__).parents[2] / "examples"
SALES = """Stock No,Title,Seller,Buyer,Sale Date,Price
007,Red-figure krater,Varro,Keller,14/03/1972,"12,500.50"
7,Red-figure krater,Varro,Lenoir; Brandt,02/11/1980,£980
"""
MAPPING = """
[entities]
object = { name = "{Title}", key = "{Stock No}", namespace = "stock", type = "Vase" }
seller = { name = "{Seller}" }
buyer = { name = "{Buyer}", split = ";" }

[events.sale]
date = "{Sale Date}"

[[claims]]
subject = "seller"
predicate = "sold to"
object = "buyer"
event = "sale"

[[claims]]
subject = "object"
predicate = "price"
number = "{Price}"
event = "sale"
"""


def test_a_row_is_an_event(load):
    reading = load(SALES, mapping=MAPPING)
    assert links(reading) == [("Varro", "sold to", b) for b in ("Keller", "Lenoir", "Brandt")]
    sales = [claim for claim in reading.claims if claim.event]
    assert len({(c.locator, c.event, c.when) for c in sales}) == len({c.event for c in sales}) == 2
    assert [(c.value, c.quote) for c in sales if c.value] == [(12500.5, "12,500.50"), (980, "£980")]
    assert bounds(sales[-1]) == ("1980-11-02", "1980-11-02")
    assert (reading.rejected, reading.notes) == ([], [])


def test_entities_with_different_keys_stay_apart(load):
    assert {"stock:007", "stock:7"} < keys(load(SALES, mapping=MAPPING))


def test_entities_that_lack_their_key_stay_apart_and_outlast_sorting(load):
    header, *rows = SALES.replace("007,", ",").replace("7,", ",").splitlines()
    reading = load("\n".join([header, *rows]), mapping=MAPPING)
    assert len([key for key in keys(reading) if key.startswith("stock:")]) == 2
    assert "no key in 2 places" in reading.notes[0]
    assert keys(reading) == keys(load("\n".join([header, *rows[::-1]]), mapping=MAPPING))


def test_titles_totals_and_restyled_headings_change_nothing(load):
    text = f"Stock book\n\n{SALES.replace('Stock No', 'STOCK_NO')}Total,,,,,13480.5\n"
    reading = load(text, mapping=MAPPING)
    assert values(reading) == values(load(SALES, mapping=MAPPING))
    assert reading.rejected == [("row 6", "It is a row of totals.")]


def test_a_row_is_a_membership(load):
    reading = load(
        "id,show,from,to,who,role\n1,Vases,1963-2-6,1963-28-6,Keller,lent to\n"
        "1,Vases,1963-2-6,1963-28-6,Varro,\n1,Vases,1963-2-6,1963-28-6,,\n",
        mapping="""
        entities.show = { name = "{show}", key = "{id}", namespace = "show", type = "Exhibition" }
        entities.person.name = "{who}"
        [[claims]]
        subject = "person"
        predicate = ["{role}", "took part in"]
        object = "show"
        date = "{from}"
        until = "{to}"
        """,
    )
    assert links(reading) == [("Keller", "lent to", "Vases"), ("Varro", "took part in", "Vases")]
    assert bounds(reading.claims[0]) == ("1963-06-02", "1963-06-28")
    assert values(reading) == [("Vases", "type", "Exhibition")]
    assert reading.rejected == [("row 4", "It has no person, and so adds nothing.")]


def test_numbered_groups_keep_their_own_columns_together(load):
    reading = load(
        "title,owner_1,auth_1,city_1,from_1,owner_2,auth_2,city_2,from_2\n"
        "Krater,G. V.,Varro,Rome,1960,Keller,,Basel,1972\n",
        mapping="""
        entities.work.name = "{title}"
        entities.owner.name = ["{auth_#}", "{owner_#}"]
        entities.city.name = "{city_#}"
        claims = [
            { subject = "owner", predicate = "owned", object = "work", date = "{from_#}" },
            { subject = "owner", predicate = "lived in", object = "city", paired = true },
        ]
        """,
    )
    assert links(reading) == [
        *[("Varro", "owned", "Krater"), ("Keller", "owned", "Krater")],
        *[("Varro", "lived in", "Rome"), ("Keller", "lived in", "Basel")],
    ]
    assert [claim.when.text for claim in reading.claims[:2]] == ["1960", "1972"]


def test_split_cells_are_read_side_by_side(load):
    reading = load(
        "who,id,kind\nVarro|Keller,1|2,Dealer|Collector\nA|B,3,\n",
        mapping='entities.p = {name="{who}", key="{id}", namespace="n", type="{kind}", split="|"}',
    )
    assert values(reading) == [("Varro", "type", "Dealer"), ("Keller", "type", "Collector")]
    assert reading.rejected == [("row 3", "Its p has 2 names but 1 keys.")]


def test_a_half_filled_template_is_listed(load):
    reading = load(
        "last,first\nVarro,Giulio\nKeller,\n", mapping='entities.p.name = "{first} {last}"'
    )
    assert values(reading) == [("Giulio Varro", "name", "Giulio Varro")]
    assert "“first” is empty" in reading.rejected[-1].reason


def test_an_ambiguous_date_column_stops_the_load_unless_years_are_enough(load):
    text = SALES.replace("14/03", "04/03")
    with pytest.raises(FindspotError, match=r"^Cannot load \S+ The dates in “Sale Date”"):
        load(text, mapping=MAPPING)
    assert bounds(load(text, mapping=f'date_order = "mdy"\n{MAPPING}').claims[0])[0] == "1972-04-03"
    by_year = MAPPING.replace("[events.sale]", '[events.sale]\nprecision = "year"')
    assert bounds(load(text, mapping=by_year).claims[0]) == ("1972-01-01", "1972-12-31")


def numbers(load, *cells, settings="", heading="price"):
    text = f"name\t{heading}\n" + "".join(f"Lot {n}\t{cell}\n" for n, cell in enumerate(cells))
    mapping = settings + '\nentities.lot = { name = "{name}", numbers.price = "{price}" }'
    mapping = mapping.replace("{price}", f"{{{heading}}}")
    return [
        claim.value for claim in load(text, mapping=mapping).claims if claim.predicate == "price"
    ]


def test_a_column_settles_its_decimal_mark(load):
    assert numbers(load, "1.234", "1.234,50 €", "2 000", "n/a") == [1234, 1234.5, 2000]
    assert numbers(load, "1.234", "0.5", "-12", "[40]", "lots") == [1.234, 0.5, -12, 40, "lots"]
    assert numbers(load, "1,234", "0", settings='decimal = ","\nmissing = "0"') == [1.234]
    with pytest.raises(FindspotError, match=r"1,234.*decimal ="):
        numbers(load, "1,234")


def test_a_dash_or_brackets_make_a_loss_only_where_one_can_be_meant(load):
    cells = ("300-", "(300)", "£12.50-", "1.400,- M")
    assert numbers(load, *cells[:3]) == [300, "(300)", -12.5]
    assert numbers(load, *cells[:3], heading="balance") == ["300-", -300, -12.5]
    assert numbers(load, cells[3], "2.000 Mk.") == [1400, 2000]


def test_shillings_are_no_decimals(load):
    assert numbers(load, "12.10", "5.5", "1,400", heading="Price (£ s d)") == ["12.10", "5.5", 1400]
    assert numbers(load, "£12.10", "£7.17.6", "£12.50") == ["£12.10", 7.875, 12.5]


@pytest.mark.parametrize(
    ("cell", "pounds"),
    [
        *[(cell, 3.525) for cell in ("£3 10s 6d", "£3. 10s. 6d.", "3l. 10s. 6d.", "£3.10s.6d")],
        *[(cell, 3.525) for cell in ("£3.10.6", "£3/10/6", "£3-10-6", "£ 3 : 10 : 6", "£3 10/6")],
        *[("£3 10s", 3.5), ("£3.10.-", 3.5), ("£3 6d", 3.025), ("10s 6d", 0.525)],
        *[("£1,400 5s. 0d.", 1400.25), ("£0 2s 4½d", 0.1188), ("£12.0.0", 12)],
        *[(cell, cell) for cell in ("3/10/6", "10/6", "10s", "£3 25s", "£3.10.14", "£10s")],
    ],
)
def test_pounds_shillings_and_pence_are_decimal_pounds(load, cell, pounds):
    assert numbers(load, cell) == [pounds]


def test_a_column_shows_that_its_bare_sums_are_old_money(load):
    cells, pounds = (
        ("3/10/6", "10/6", "10/-", "25s.", "6d", "4"),
        [3.525, 0.525, 0.5, 1.25, 0.025, 4],
    )
    assert numbers(load, *cells, heading="Price (£ s d)") == pounds
    assert numbers(load, *cells, "£1 1s") == [*pounds, 1.05]
    assert numbers(load, "500/-", "50/-", "£1.400.000") == [500, 50, 1400000]


def test_headings_can_come_from_another_file(save):
    header, _, rows = SALES.partition("\n")
    files = [save("header.csv", header), save("rows.csv", rows)]
    mapping = save("sales.toml", f'headings = "header.csv"\n{MAPPING}')
    assert [len(links(reading)) for reading in loaders.read(files, mapping=mapping)] == [0, 3]


def test_triples_load_beside_a_mapped_table(save):
    files = [save("sales.csv", SALES), save("more.csv", "Keller,lent to,Lenoir\n")]
    readings = loaders.read(files, mapping=save("sales.toml", MAPPING))
    assert [len(links(reading)) for reading in readings] == [3, 1]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("{Seller}", "{Seler}", "no column “Seler”, which `name` in [entities.seller] names. Did"),
        ("{Seller}", "Seller", 'For the column, write "{Seller}"'),
        ("{Seller}", "{Seller", "brace with no partner"),
        ("{Stock No}", "Stock", "needs braces"),
        ('"{Seller}"', "true", "`name` must be words in quotes"),
        ("split", "splitt", "no setting “splitt”. Did you mean “split”?"),
        ('object = "buyer"', 'object = "byer"', "no. 1, `object` cannot be “byer”. Did you mean"),
        ('object = "buyer"', "", "no. 1 needs a `subject`, a `predicate`, and one of"),
        ('event = "sale"', 'event = "sail"', "`event` cannot be “sail”"),
        ('event = "sale"', "", "[events.sale] does nothing"),
        ('event = "sale"', 'stance = "maybe"', "stance “maybe”"),
        (', namespace = "stock"', "", "needs a `namespace`"),
        ("[entities]", "[entities", "line 2"),
        ('predicate = "price"', "", "In [[claims]] no. 2, `predicate` is missing"),
        ('predicate = "price"', 'predicate = "p"\nonce = "yes"', "`once` must be true or false"),
        ('predicate = "price"', 'predicate = "p"\nweight = "{Price}"', "`object` for its `weight`"),
        ("[entities]", "century = 18\n[entities]", "`century` must be a year such as 1800"),
        ("[entities]", 'date_order = "dmyy"\n[entities]', "cannot be “dmyy”. Did you mean “dmy”?"),
        ("[entities]", "decimal = 1\n[entities]", "The choices are: “.”, “,”."),
        ("[entities]", "missing = true\n[entities]", "In the mapping, `missing` must be words"),
        ("[entities]", "[sheets.a.entities]", "It has no setting “events”"),
        ('{ name = "{Seller}" }', '"{Seller}"', "[entities.seller] must be a table of settings"),
        ('"{Seller}"', '{ cel = "{Seller}" }', "`name` has no setting “cel”"),
        ('type = "Vase"', 'text.a = ""', "In `text` in [entities.object], `a` is empty"),
        ('split = ";"', "split = 1", "In [entities.buyer], `split` must be words in quotes"),
    ],
)
def test_a_mistake_in_a_mapping_is_named(load, right, wrong, message):
    with pytest.raises(FindspotError, match=re.escape(message)):
        load(SALES, mapping=MAPPING.replace(right, wrong))


def test_without_a_mapping_one_is_proposed_and_nothing_loads(load, tmp_path):
    with pytest.raises(loaders.MappingNeeded, match="“Varro” sold to “Keller”"):
        load(SALES, "sales.csv", proposals=tmp_path)
    reading = load(SALES, mapping=(tmp_path / "sales.mapping.toml").read_text())
    assert ("Brandt", "bought", "Red-figure krater") in links(reading)
    assert {"007", "7"} < {key.partition(":")[2] for key in keys(reading)}


def test_an_edited_proposal_is_not_written_over(load, save, tmp_path):
    edited = save("sales.mapping.toml", MAPPING)
    with pytest.raises(loaders.MappingNeeded, match=r"sales\.mapping-2\.toml"):
        load(SALES, "sales.csv", proposals=tmp_path)
    assert edited.read_text() == MAPPING


@pytest.mark.parametrize(
    "text",
    [
        "name,role,city\nVarro,dealer,Rome\nKeller,collector,Basel\n",
        "Varro,1931,Rome\nKeller,1940,Basel\n",
        "Nom,Métier,Ville,Année\nVarro,marchand,Rome,1960\nKeller,expert,Bâle,1972\n",
    ],
)
def test_other_tables_are_not_taken_for_triples(load, text):
    with pytest.raises(loaders.MappingNeeded, match="“Varro”"):
        load(text)


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_every_example_reads_a_row_of_its_columns(load, example):
    templates = MappingFile.from_toml(example.read_text("utf-8")).table.templates()
    columns = sorted({name.replace("#", "1") for each in templates for name in each.columns})
    cells = ["3" if re.search("month|day", name) else "1903" for name in columns]
    reading = load(f"{','.join(columns)}\n{','.join(cells)}\n", mapping=example.read_text("utf-8"))
    assert any(claim.when and claim.when.earliest.year == 1903 for claim in reading.claims)
    assert reading.rejected == []


@pytest.mark.parametrize(
    ("cells", "amounts"),
    [
        (["£1,400", "£980"], [1400, 980]),
        (["1.400 €", "€12,50", "£1,400"], [1400, 12.5, 1400]),
        (["$1,400", "2,500"], [1400, 2500]),
        (["1.400,– DM", "Fr. 2'500.-", "3,000 francs"], [1400, 2500, 3000]),
        (["¥１，４００"], [1400]),
        (["$1.459", "$1.25"], [1.459, 1.25]),
    ],
)
def test_money_needs_no_decimal_mark(load, cells, amounts):
    assert numbers(load, *cells) == amounts


def test_a_price_does_not_take_the_decimal_mark_of_the_heights_beside_it(load):
    mapping = 'entities.lot = { name = "{lot}", numbers = { h = "{height}", paid = "{paid}" } }'
    reading = load("lot;height;paid\nKrater;12,5;£1,400\n", mapping=mapping)
    assert [value for *_, value in values(reading)] == [12.5, 1400]


def test_a_resale_at_the_same_price_keeps_its_own(load):
    mapping = 'entities.lot = { name = "{lot}", numbers = { h = "{height}", price = "{price}" } }'
    reading = load("lot,height,price\nMirror,12,980\nMirror,12,980\n", mapping=mapping)
    said = [(claim.predicate, claim.locator) for claim in reading.claims]
    assert said == [("h", "row 2"), ("price", "row 2"), ("price", "row 3")]


def test_settings_at_the_top_hold_for_every_sheet_without_its_own(save):
    files = [save(f"{name}.csv", "lot;size;on\nKrater;1,234;03/04/21\n") for name in "ab"]
    lot = '{ name = "{lot}", numbers.size = "{size}", dates.on = "{on}" }'
    mapping = f"""
    decimal = ","
    date_order = "dmy"
    century = 1800
    sheets.a.entities.lot = {lot}
    sheets.b = {{ decimal = ".", entities.lot = {lot} }}
    """
    readings = loaders.read(files, mapping=save("both.toml", mapping))
    assert [reading.claims[0].value for reading in readings] == [1.234, 1234]
    assert {bounds(reading.claims[1])[0] for reading in readings} == {"1821-04-03"}


SIDES = """
entities.a = {{ name = "{{a}}", split = ";"{} }}
entities.b = {{ name = "{{b}}", split = ";" }}
claims = [{{ subject = "a", predicate = "met", {} }}]
"""


@pytest.mark.parametrize(
    ("attribute", "target"),
    [
        ("", 'object = "b"'),
        ("", 'text = { cell = "{b}", split = ";" }'),
        (', alias = "{b}"', 'object = "b", paired = true'),
    ],
)
def test_values_that_multiply_are_limited_by_row_and_by_table(load, monkeypatch, attribute, target):
    monkeypatch.setattr(limits, "MAX_PAIRS_PER_ROW", 6)
    monkeypatch.setattr(limits, "MAX_PAIRS_PER_TABLE", 11)
    mapping, row = SIDES.format(attribute, target), "Ada;Ben,Cy;Dee;Eve"
    assert load(f"a,b\n{row}\n", mapping=mapping, delimiter=",").rejected == []
    with pytest.raises(FindspotError, match="row 2 pair up in 8 ways"):
        load(f"a,b\n{row};Flo\n", mapping=mapping, delimiter=",")
    with pytest.raises(FindspotError, match="By row 3"):
        load(f"a,b\n{row}\n{row}\n", mapping=mapping, delimiter=",")


def test_a_currency_is_a_claim_of_its_own_only_where_the_price_would_not_show_it(load):
    table = "Item,Paid (£),Marks,Fee,Unit\nVase,10,7,5,dollars\nCup,$3,8,6,"
    mapping = """
    entities.item = { name = "{Item}", numbers = { price = "{Paid (£)}", marks = "{Marks}" } }
    claims = [{ subject = "item", predicate = "fee", number = "{Fee}", currency = "{Unit}" }]
    """
    assert [own for own in values(load(table, mapping=mapping)) if "currency" in own[1]] == [
        ("Vase", "currency of fee", "USD"),
        ("Vase", "currency of price", "GBP"),
    ]
    with pytest.raises(FindspotError, match="needs a `number` for its `currency`"):
        load(table, mapping=mapping.replace("number =", "text ="))

"""What a proposed mapping makes of a table, when it is used as it stands."""

import tomllib

import pytest

from findspot import loaders
from tests.loaders.reading import bounds, keys, links, listed, values
from tests.loaders.test_formats import xlsx

SALES = """\
title,artists,artist_nationality,height,seller,buyer,buyer_type,Buyer's city,address of buyer,\
purchase_date,sale_date,purchase_price,sale_price
Krater,Myson,Greek,30,Varro,Keller,Collector,Basel,1 Quay St,1912-12-08,1916-03-14,440,9500
"""


@pytest.fixture
def proposed(load, tmp_path):
    def proposed(content, name="sales.csv"):
        with pytest.raises(loaders.MappingNeeded):
            load(content, name, proposals=tmp_path)
        return load(content, name, (tmp_path / "sales.mapping.toml").read_text())

    return proposed


def test_an_attribute_goes_on_the_party_that_its_heading_names(proposed):
    reading = proposed(SALES)
    assert {each for each in values(reading) if each[0] != "Krater"} == {
        ("Myson", "nationality", "Greek"),
        ("Keller", "type", "Collector"),
        ("Keller", "city", "Basel"),
        ("Keller", "address", "1 Quay St"),
    }
    assert set(links(reading)) == {
        ("Varro", "sold to", "Keller"),
        ("Varro", "sold", "Krater"),
        ("Keller", "bought", "Krater"),
        ("Krater", "has artists", "Myson"),
    }


def test_what_only_a_person_has_goes_on_the_person_before_it(proposed):
    reading = proposed(
        "Title,Artist,Nationality,Medium,Buyer,Address\nUrn,Myson,Greek,Clay,Lenz,Rome"
    )
    assert set(values(reading)) == {
        ("Myson", "nationality", "Greek"),
        ("Urn", "medium", "Clay"),
        ("Lenz", "address", "Rome"),
    }


def test_a_price_belongs_to_its_own_sale(proposed):
    claims = {claim.predicate: claim for claim in proposed(SALES).claims}
    sale, price, outlay = claims["sold to"], claims["sale price"], claims["purchase price"]
    assert sale.event and (price.value, price.event, price.when) == (9500, sale.event, sale.when)
    assert (outlay.value, outlay.event, bounds(outlay)[0]) == (440, None, "1912-12-08")


def test_a_resale_at_the_same_price_keeps_it(proposed):
    reading = proposed(
        "No,Title,Seller,Buyer,Date,Price\n7,Mirror,Varro,Keller,1960,900\n"
        "7,Mirror,Keller,Lenz,1970,900\n"
    )
    prices = [(c.value, c.when.text) for c in reading.claims if c.predicate == "price"]
    assert prices == [(900, "1960"), (900, "1970")]


def test_letters_link_their_authors_to_their_recipients(load):
    reading = load(
        "Letter ID,Letter Author,Letter Recipient,Source City,Date\n"
        "1,Otto Lenz,Anna Keller,Vienna,1931-01-14\n2,Anna Keller,Otto Lenz,Basel,1931-03-19\n"
    )
    assert links(reading) == [
        ("Otto Lenz", "wrote to", "Anna Keller"),
        ("Anna Keller", "wrote to", "Otto Lenz"),
    ]
    assert [bounds(c)[0] for c in reading.claims if c.object] == ["1931-01-14", "1931-03-19"]
    assert len(keys(reading)) == 2


def test_days_that_equal_their_months_are_remarked_on(load):
    def message(day):
        rows = (f"Vase {n},Varro,Keller,1960-{n:02}-{day(n):02}\n" for n in range(1, 13))
        with pytest.raises(loaders.MappingNeeded) as refusal:
            load("Title,Seller,Buyer,Sold date\n" + "".join(rows))
        return str(refusal.value)

    assert "In “Sold date”, 9 of 12 dates have a day that equals" in message(lambda n: min(n, 9))
    assert "equals their month" not in message(lambda n: n + 12)


def test_a_sheet_of_notes_is_listed_and_not_mapped(proposed):
    stock = [["Title", "Seller", "Buyer"], ["Krater", "Varro", "Keller"]]
    notes = [["Note", "By"], ["Prices are in pounds", "Kim"]]
    reading = proposed(xlsx(Stock=stock, Notes=notes), "sales.xlsx")
    assert len(keys(reading)) == 3
    assert listed(reading) == ["sheet “Notes”, all 2 rows"]


@pytest.mark.parametrize("together", [True, False])
def test_files_of_one_name_get_their_own_mappings_and_keys(save, tmp_path, together):
    files = [save(f"{city}/stock.csv", f"No,Title\n1,{city} vase\n") for city in ("Rome", "Basel")]
    for some in [files] if together else [files[:1], files[1:]]:
        with pytest.raises(loaders.MappingNeeded):
            loaders.read(some, proposals=tmp_path)
    mappings = [tomllib.loads(path.read_text()) for path in tmp_path.glob("*.toml")]
    assert len({mapping["entities"]["title"]["namespace"] for mapping in mappings}) == 2


def test_a_price_in_old_money_is_a_number_that_quotes_its_cell(proposed):
    reading = proposed("seller,buyer,price\nVarro,Keller,£3 10s 6d\nLenz,Keller,2/5/0\n")
    prices = [(c.value, c.quote) for c in reading.claims if c.predicate == "price"]
    assert (prices, reading.rejected) == ([(3.525, "£3 10s 6d"), (2.25, "2/5/0")], [])


STOCK = "No,Title\n1,Krater\n2,Kylix\n"


@pytest.fixture
def as_proposed(save):
    """Read a file with what is proposed for it in its own folder, in a case with these sources."""

    def read(name, content, sources=()):
        path = save(name, content)
        with pytest.raises(loaders.MappingNeeded):
            loaders.read([path], proposals=path.parent)
        moved = loaders.EarlierSources(source._replace(paths=(str(path),)) for source in sources)
        return loaders.read([path], earlier=moved, mapping=path.with_suffix(".mapping.toml"))[0]

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Copy of stock (2).csv", STOCK),
        ("name.csv", "No;Title\r\n2;Kylix\r\n1;Krater\r\n"),
        ("a.xlsx", xlsx(Sheet1=[["No", "Title"], [1, "Krater"], [2, "Kylix"]])),
    ],
    ids=["renamed", "sorted", "workbook"],
)
def test_a_table_has_the_same_keys_in_any_file(as_proposed, name, content):
    assert keys(as_proposed(name, content)) == keys(as_proposed("stock.csv", STOCK))


def test_two_museums_stock_books_share_no_key(as_proposed):
    rome, basel = as_proposed("a/stock.csv", STOCK), as_proposed("b/stock.csv", "No,Title\n1,Cup\n")
    assert len(keys(rome, basel)) == 3


def test_a_later_save_keeps_its_keys_even_with_a_proposal_of_its_own(as_proposed):
    first = as_proposed("stock 1921.csv", STOCK)
    later = as_proposed("stock 1922.csv", f"{STOCK}3,Hydria\n", [first.source()])
    assert (len(keys(later)), len(keys(first, later))) == (3, 3)
    assert later.options.mapping == first.options.mapping


def test_an_attributions_qualifier_is_the_works_and_a_sales_note_is_the_sales(proposed):
    reading = proposed(
        "title,artist_1,attribution_mod_1,artist_2,attribution_mod_2,seller,buyer,sale_note\n"
        "Krater,Myson,copy after,Lydos,,Varro,Keller,on approval\n"
    )
    assert ("Krater", "attribution mod", "copy after") in values(reading)
    assert [claim.predicate for claim in reading.claims if claim.event and not claim.object] == [
        "sale note"
    ]


def test_a_stock_books_columns_go_to_their_own_party_and_date(proposed):
    reading = proposed(
        "title,artist_name_1,nationality_1,artist_name_2,nationality_2,seller,buyer,buyer_address,"
        "coordinates,entry_date,sale_date\n"
        "Krater,Myson,Greek,Lydos,Lydian,Varro,Keller,Quay St,47 N 7 E,1912,1916\n"
    )
    assert {*values(reading)} >= {
        ("Myson", "nationality", "Greek"),
        ("Lydos", "nationality", "Lydian"),
        ("Keller", "coordinates", "47 N 7 E"),
    }
    dates = {claim.predicate: claim.when and claim.when.text for claim in reading.claims}
    assert (dates["sold"], dates["bought"], dates["has artist"]) == ("1912", "1916", None)

"""Counts and sums, from each kind of input. Every figure here was worked out by hand."""

import random

import pandas as pd
import pytest

import findspot
from findspot import BadArgument, NotFound, limit_to
from findspot.presentation.dossiers import sections
from tests.support import findspot_command, findspot_json, mock_model, sale

LEDGER = (
    "No,Title,Seller,Buyer,Date,Price",
    '1,Krater,Varro,Keller; Brandt,1972,"£1,000"',
    "2,Mask,Varro,Keller,1972,£250",
    "3,Torso,Varro,Quill,1981,$400",
    "4,Lamp,Pell,Quill,1968-1973,300",
    "5,Ring,Pell,Keller,,£50",
    "6,Cup,Pell,Quill,1985,",
    "7,Urn,Pell,Quill,1985,on request",
)
MAPPING = """
entities.work = { name = "{Title}", type = "Object" }
entities.seller = { name = "{Seller}", type = "Dealer" }
entities.buyer = { name = "{Buyer}", split = ";" }
events.sale = { date = "{Date}" }
claims = [
  { subject = "seller", predicate = "sold to", object = "buyer", event = "sale" },
  { subject = "buyer", predicate = "bought", object = "work", event = "sale" },
  { subject = "work", predicate = "price", number = "{Price}", event = "sale" },
]
"""
TRIPLES = "subject,predicate,object,date,stance,price"


@pytest.fixture
def load(case, write):
    def load(name, *rows, mapping=None):
        findspot.load(case, write(name, *rows), mapping=mapping and write(f"{name}.toml", mapping))

    return load


@pytest.fixture
def ledger(case, load):
    load("ledger.csv", *LEDGER, mapping=MAPPING)
    return case


def sums(case, **asked):
    found = findspot.totals(case, **asked)["sums"]
    return {(own["price"], own["currency"]): (own["count"], own["sum"]) for own in found}


def cells(case, *columns, **asked):
    rows = findspot.totals(case, **asked)["totals"]
    return [tuple(row[name] for name in (*columns, "count", "sum")) for row in rows]


def marks(case, **asked):
    return {mark: n for mark, n in findspot.totals(case, **asked)["marks"].items() if n}


def test_a_sale_counts_once_and_currencies_stay_apart(ledger):
    assert findspot.totals(ledger)["count"] == 7
    assert sums(ledger) == {
        ("price", "GBP"): (3, 1300),
        ("price", "USD"): (1, 400),
        ("price", None): (1, 300),
        (None, None): (2, None),
    }
    assert marks(ledger, by="decade") == {
        "unpriced": 1,
        "unread": 1,
        "no-currency": 1,
        "undated": 1,
        "vague": 1,
    }
    assert cells(ledger, "period", "currency", by="decade") == [
        ("1970s", "GBP", 2, 1250),
        ("1980s", "USD", 1, 400),
        ("1980s", None, 2, None),
        ("undated", "GBP", 1, 50),
        ("vague", None, 1, 300),
    ]
    assert cells(ledger, "party", "role", by="party", predicate="SOLD_TO", currency="£") == [
        ("Keller", "object", 3, 1300),
        ("Varro", "subject", 2, 1250),
        ("Brandt", "object", 1, 1000),
        ("Pell", "subject", 1, 50),
    ]
    dealers = cells(ledger, "party", "period", by=["party", "year"], type="dealer", currency="GBP")
    assert dealers == [("Varro", "1972", 2, 1250), ("Pell", "undated", 1, 50)]


def test_each_figure_opens_its_own_events(ledger, notices):
    for by in "party", "predicate", "decade":
        rows = findspot.totals(ledger, by=by, predicate="sold to")["totals"]
        for row in (row for row in rows if row["currency"]):
            placed = {"period" if row["year"] else "marked": row["period"]}
            asked = {"party": row["key"] or (), "role": row["role"], "currency": row["currency"]}
            found = findspot.totals(ledger, by=by, predicate="sold to", events=9, **asked, **placed)
            amounts = [event["amount"] for event in found["events"]]
            assert (len(amounts), sum(amounts)) == (row["count"], row["sum"])
    [krater] = findspot.totals(ledger, party=["Keller", "Varro"], events=1)["events"]
    assert {(claim["source"], claim["locator"]) for claim in krater["claims"]} == {
        ("ledger.csv", "row 2")
    }
    assert "£1,000" in [claim["quote"] for claim in krater["claims"]]
    assert "only the first 1 of 2 events" in notices[-1]
    assert findspot.totals(ledger, scope=limit_to(after=1970, before=1982))["count"] == 3
    assert "across a limit of the period: 2 events" in notices[-1]


def test_other_sources_repeat_dispute_and_deny_a_sale_without_adding_one(ledger, load):
    rows = (
        "Keller,bought,Krater,March 1972,,£1000",
        "Quill,bought,Torso,1981,,$450",
        "Varro,sold to,Keller,,,",
        "Keller,bought,Mask,1972,denied,£9999",
        "Quill,bought,Cup,1985,attributed,€70",
    )
    load("file.csv", TRIPLES, *rows)
    assert findspot.totals(ledger)["count"] == 7
    assert sums(ledger, predicate="sold to") == {
        ("price", "GBP"): (3, 1300),
        ("price", "EUR"): (1, 70),
        ("price", None): (1, 300),
        (None, None): (2, None),
    }
    assert marks(ledger).items() >= {"repeated": 4, "disputed": 1, "contested": 1}.items()
    [mask] = findspot.totals(ledger, marked="contested", events=5)["events"]
    assert (mask["amount"], mask["claims"][0]["stance"]) == (250, "denied")
    assert ("price", "EUR") not in sums(ledger, scope=limit_to(stances="asserted"))
    # Another year, another price with no object to go by, or a second row is another sale.
    more = "Varro,sold to,Quill,1990,,", "Pell,sold to,Keller,,,£60", "Varro,sold to,Quill,1990,,"
    load("more.csv", TRIPLES, *more)
    assert findspot.totals(ledger)["count"] == 10
    findspot.withdraw(ledger, "file.csv")
    assert sums(ledger)["price", "USD"] == (1, 400)


def test_a_merge_makes_two_accounts_one_and_undoing_it_two(case, load):
    load("a.csv", TRIPLES, "Giulio Varro,sold to,Keller,1965,,£10")
    load("b.csv", TRIPLES, "G. Varro,sold to,Keller,1965,,£10")
    findspot.judge(case, "Giulio Varro", "G. Varro", "same")
    assert sums(case) == {("price", "GBP"): (1, 10)}
    findspot.undo(case)
    assert sums(case) == {("price", "GBP"): (2, 20)}


def test_what_is_denied_unreviewed_or_predicted_is_never_counted(case, load):
    rows = [f"Dealer {n % 3},sold to,Buyer {n},1970,,£10" for n in range(9)]
    load("a.csv", TRIPLES, *rows, "Dealer 0,sold to,Nobody Known,1970,denied,£500")
    findspot.train(case, model="popularity")
    assert findspot.rewire(case, top=3)["added"] == 3
    load("note.txt", sale("Ines Dorn", "Mara Quill"))
    with mock_model(("Ines Dorn", "Mara Quill")) as (url, _):
        findspot.extract(case, only="relations", model="mock", endpoint=url)
    [waiting] = findspot.unreviewed(case)
    assert sums(case) == {("price", "GBP"): (9, 90)}
    findspot.review(case, "accept", waiting["id"])
    assert sums(case) == {("price", "GBP"): (9, 90), (None, None): (1, None)}
    with pytest.raises(BadArgument, match="never counted"):
        findspot.totals(case, scope=limit_to(stances="denied"))


def test_a_rows_purchase_and_its_sale_each_have_their_own_price_as_in_pandas(case, tmp_path):
    chance = random.Random(0)
    frame = pd.DataFrame(
        {
            "title": "Landscape",
            "artists": f"Artist {n % 4}",
            "seller": f"Dealer {chance.randrange(5)}",
            "buyer": f"Buyer {chance.randrange(9)}",
            "purchase_date": (year := chance.randrange(1905, 1925)),
            "sale_date": year + chance.choice([0, 0, 7]),
            "purchase_price": chance.randrange(1, 900),
            "sale_price": chance.randrange(1, 900),
        }
        for n in range(60)
    )
    unused = (
        "object_type genre artist_nationality height width seller_type buyer_type buyer_address"
    )
    frame.assign(**dict.fromkeys(unused.split())).to_csv(tmp_path / "sales.csv", index=False)
    findspot.load(case, tmp_path / "sales.csv", mapping="examples/knoedler-sales.toml")
    for predicate, party, side in ("sold", "seller", "purchase"), ("bought", "buyer", "sale"):
        decades = frame[f"{side}_date"] // 10 * 10
        wanted = frame.groupby([party, decades])[f"{side}_price"].agg(["count", "sum"])
        asked = {"by": ["party", "decade"], "predicate": predicate, "role": "subject"}
        assert sorted(cells(case, "party", "year", **asked)) == [
            (*key, *row) for key, *row in wanted.itertuples()
        ]
    assert sums(case) == {("sale price", None): (60, frame.sale_price.sum())}
    assert sums(case, price="Purchase_Price") == sums(case, predicate="sold")
    own = frame.purchase_price[frame.seller == "Dealer 0"]
    assert sums(case, party="Dealer 0") == {("purchase price", None): (len(own), own.sum())}


def test_a_proposed_mapping_keeps_each_price_with_its_currency(case, write, tmp_path):
    rows = (
        "Title,Artist,Seller,Buyer,Sale date,Price,Currency,Estimate",
        "Krater,Lenz,Varro,Keller,1972,100,francs,80",
        "Mask,Lenz,Varro,Keller,1972,$200,CAD,150",
        "Torso,Lenz,Varro,Quill,1973,300,Thalers,",
        "Lamp,Lenz,Varro,Quill,1973,,,40",
    )
    file = write("sales.csv", *rows)
    assert findspot_command("load", file, "--case", case.folder, cwd=tmp_path).returncode
    findspot.load(case, file, mapping=tmp_path / "sales.mapping.toml")
    assert sums(case) == {
        ("price", "francs"): (1, 100),
        ("price", "CAD"): (1, 200),
        ("price", "thalers"): (1, 300),
        (None, None): (1, None),
    }
    assert sums(case, price="estimate")["estimate", None] == (1, 40)
    assert sums(case, predicate="has artist") == {(None, None): (4, None)}


def test_an_artist_is_no_party_but_the_sales_of_the_works_add_up(case, load, notices):
    rows = (
        "Title,Artist,Seller,Buyer,Sale date,Price",
        "Krater,Lenz,Varro,Keller,1972,£100",
        "Mask,Orn,Varro,Keller,1972,£200",
        "Krater,Lenz,Keller,Quill,1973,£300",
        "Lamp,Lenz,Varro,Quill,1973,900 francs",
    )
    mapping = """
        entities.work = {name = "{Title}", type = "Artwork"}
        entities.artist = {name = "{Artist}"}
        entities.seller = {name = "{Seller}"}
        entities.buyer = {name = "{Buyer}"}
        claims = [
          {subject = "work", predicate = "has artist", object = "artist", once = true},
          {subject = "seller", predicate = "sold", object = "work", event = "row"},
          {subject = "buyer", predicate = "bought", object = "work", event = "row"},
          {subject = "work", predicate = "price", number = "{Price}", event = "row"},
        ]
    """
    load("sales.csv", *rows, mapping=mapping)
    assert sums(case, linked_to="Lenz") == {
        ("price", "GBP"): (2, 400),
        ("price", "francs"): (1, 900),
    }
    assert sums(case, linked_to="Lenz", party="Keller") == {("price", "GBP"): (2, 400)}
    assert sums(case, linked_to="Varro") == sums(case, party="Lenz") == {}
    assert any("no party" in notice for notice in notices)
    assert "Lenz" not in {row["party"] for row in findspot.totals(case, by="party")["totals"]}
    listed = findspot.totals(case, events=9)["events"]
    assert [row["amount"] for row in listed] == [300, 200, 100, 900]
    load("sales.csv", *rows, mapping=mapping.replace("once = true", 'event = "row"'))
    assert sums(case, linked_to="Orn", predicate="bought") == {("price", "GBP"): (1, 200)}


def test_old_money_and_a_headings_sign_keep_their_currency(case, load):
    rows = "1,Krater,Varro,Keller,1901,3/10/6", "2,Mask,Varro,Keller,1901,12"
    guineas = "3,Urn,Varro,Keller,1901,20 gns"
    mapping = MAPPING.replace("{Price}", "{Price £ s d}")
    load("old.csv", f"{LEDGER[0]} £ s d", *rows, guineas, mapping=mapping)
    stated = MAPPING.replace('number = "{Price}"', 'number = "{Price}", currency = "Swiss francs"')
    load(
        "new.csv",
        LEDGER[0],
        "4,Lamp,Pell,Quill,1990,Fr. 70",
        "5,Cup,Pell,Quill,1990,5",
        mapping=stated,
    )
    assert sums(case) == {
        ("price", "GBP"): (2, 15.525),
        ("price", "guineas"): (1, 20),
        ("price", "CHF"): (2, 75),
    }


def test_an_auctions_lots_are_apart_and_a_lots_price_counts_once(case, load):
    rows = (
        "9,Krater,Hall,Keller,1970,£10",
        "9,Krater,Hall,Brandt,1970,£10",
        "9,Urn,Hall,Quill,1970,",
    )
    auction = MAPPING.replace('date = "{Date}"', 'date = "{Date}", key = "{No}"')
    load("auction.csv", LEDGER[0], *rows, "9,Mask,Hall,Quill,1970,£10", mapping=auction)
    assert sums(case) == {("price", "GBP"): (2, 20), (None, None): (1, None)}
    assert sums(case, party="Quill") == {("price", "GBP"): (1, 10), (None, None): (1, None)}
    noted = MAPPING.replace('number = "{Price}"', 'number = "{Price}", quote = "{No}"')
    pair = (f"for the pair,{work},Pell,Dorn,1971,$90" for work in ("Cup", "Jug"))
    alike = (f"framed,{work},Pell,Dorn,1971,$7" for work in ("Ring", "Pin"))
    load("pair.csv", LEDGER[0], *pair, *alike, mapping=noted)
    assert sums(case, party="Dorn") == {("price", "USD"): (3, 104)}


def test_a_triple_may_give_a_price_to_its_event_or_to_its_objects_one_sale(case, load):
    rows = (
        "Varro,sold to,Keller,1965,a",
        "Keller,bought,Krater,1965,a",
        'Krater,price,"£1,400",,a',
        "Quill,bought,Mask,1970,",
        "Mask,sold for,$30,1970,",
        "Torso,price,€5,1999,",
        "Quill,paid,17,1970,",
    )
    load("a.csv", "subject,predicate,object,date,event", *rows)
    assert sums(case, predicate="bought") == {
        ("price", "GBP"): (1, 1400),
        ("sold for", "USD"): (1, 30),
    }
    assert sums(case, marked="unlinked") == {("price", "EUR"): (1, 5)}
    assert findspot.totals(case)["count"] == 4
    assert not findspot.find(case, "1,400")


def test_provenance_gives_a_clauses_price_to_its_sale_once(case, load):
    statements = (
        "Otto Lenz, Vienna, by 1910; sold to Anna Keller, Bern, 1921, for £1,400; "
        "gift to Harlow Museum, 1950.",
        "Mara Quill, London; (sale, Christie's, London, May 5, 1927, lot 138, for 980 guineas to "
        "Paul Brandt); by descent to Ines Dorn, 1960.",
        "Dario Pell, Rome; sold to Giulio Varro, 1930, for $1.2 million.",
        "1926-27: Kim Vey, London [sold, Christie's, London, May 5, 1927, lot 9, for 50 francs to "
        "Lea Roke]; 1927-1940: Lea Roke, Paris.",
        "Jan Orle, Bath; sold to Eva Tarn, 1805, for £57 15s.",
    )
    rows = (f'Vase {n},"{words}"' for n, words in enumerate(statements))
    load("museum.csv", "title,provenance", *rows)
    findspot.extract(case, only="provenance")
    found = sums(case)
    del found[None, None]
    assert {currency: own for (_, currency), own in found.items()} == {
        "GBP": (2, 1457.75),
        "guineas": (1, 980),
        "francs": (1, 50),
    }
    # The clause is the seller's, but the price is that of the next holder's purchase.
    assert cells(case, "period", by="year", currency="francs", party="Lea Roke") == [
        ("1927", 1, 50)
    ]
    assert marks(case)["unread"] == 1
    assert cells(case, "period", by="year", currency="GBP") == [
        ("1805", 1, 57.75),
        ("1921", 1, 1400),
    ]
    assert sums(case, party="Paul Brandt")["price", "guineas"] == (1, 980)
    load("ledger.csv", TRIPLES, "Otto Lenz,sold to,Anna Keller,1921,,£1400")
    assert sums(case)["price", "GBP"] == (2, 1457.75)


def test_the_terminal_agrees_and_bad_questions_get_clear_errors(ledger):
    asked = "totals", "--by", "decade", "--predicate", "sold to", "--events", 1
    result = findspot.totals(ledger, by="decade", predicate="sold to", events=1)
    assert findspot_json(*asked, "--case", ledger.folder) == result
    shown = findspot_command(*asked, "--case", ledger.folder).stdout
    assert shown.startswith("7 events. Sum of price: 1,300 GBP, from 3 events.")
    assert "1 with no date (--marked undated)" in shown
    assert "ledger.csv, row 2" in shown
    for wrong, error, words in [
        ({"by": "month"}, BadArgument, "party, predicate, year or decade"),
        ({"by": ["year", "decade"]}, BadArgument, "not by both"),
        ({"predicate": "sold too"}, NotFound, "Did you mean “sold to”"),
        ({"price": "fee"}, NotFound, "The case has “price”"),
        ({"by": "party", "type": "Deeler"}, NotFound, "dealer"),
        ({"role": "subject"}, BadArgument, "needs a `party"),
        ({"period": "1915s"}, BadArgument, "no year or decade"),
        ({"events": -1}, BadArgument, "whole number"),
    ]:
        with pytest.raises(error, match=words):
            findspot.totals(ledger, **wrong)


def test_a_price_is_no_passage_and_describes_no_seller(case, load):
    rows = "Varro,sold to,Keller,£52 10s", "Varro,sold to,Quill,5300 pounds"
    load("a.csv", "subject,predicate,object,price", *rows)
    assert sums(case) == {("price", "GBP"): (2, 5352.5)}
    assert not findspot.search(case, "pounds", meaning=False)
    lines = [words for words, _ in sections(findspot.show(case, "Varro"))["Described as"]]
    assert "price: 5300, where Varro sold to Quill" in lines


def test_a_price_that_is_added_by_hand_joins_its_sale(case, load):
    rows = "Keller,bought,Krater,1911", "Quill,bought,Mask,1912", "Quill,bought,Lamp,1913"
    load("a.csv", "subject,predicate,object,date", *rows)
    findspot.add_claim(case, "Krater", "price", "£1,450", source="Letter", date=1911, quote="Paid.")
    findspot.add_claim(case, "Mask", "price", "£3 10s", source="Letter", value=True)
    findspot.add_claim(case, "Lamp", "sold for", "900 francs", source="Letter")
    assert sums(case, predicate="bought") == {
        ("price", "GBP"): (2, 1453.5),
        ("sold for", "francs"): (1, 900),
    }
    with pytest.raises(findspot.BadArgument, match="could be two sums"):
        findspot.add_claim(case, "Lamp", "price", "1.400", source="Letter")


def test_a_period_says_how_many_events_it_could_not_place(case, load, notices):
    load("ledger.csv", *LEDGER, mapping=MAPPING)
    for period, placed, unplaced in ("1970s", 2, "2 events"), ("1985", 2, "1 event"):
        assert findspot.totals(case, period=period)["count"] == placed
        assert notices[-1].endswith(f"a limit of the period: {unplaced}.")


def test_one_who_sold_to_itself_is_listed_only_in_the_role_that_is_asked_for(case, load):
    load("a.csv", TRIPLES, "Pell,sold to,Pell,1970,,£5")
    rows = findspot.totals(case, by="party", predicate="sold to", role="subject")["totals"]
    assert [(row["party"], row["role"]) for row in rows] == [("Pell", "subject")]

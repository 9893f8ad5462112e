import pytest

from findspot.errors import FindspotError
from findspot.record.claim import Stance
from findspot.record.dates import DateOrder
from findspot.record.snapshot import snapshot
from tests.loaders.reading import bounds, keys, links, listed, values

SALE = ("Varro", "sold to", "Keller")
LOAN = ("Keller", "lent to", "Musée Lenoir")


def test_names_that_look_like_numbers_or_nothing_are_names(load):
    names = ["NA", "nan", "null", "None", "007", "7", "1028", "10280"]
    reading = load(
        "".join(f"{a},knows,{b}\n" for a, b in zip(names[::2], names[1::2], strict=True))
    )
    assert [name for s, _, o in links(reading) for name in (s, o)] == names
    assert len(keys(reading)) == 8


def test_any_predicate_comes_back_as_written(load):
    predicates = ["sold to (via agent)", "co-owner", "售予", "gave `away`", "predicted"]
    reading = load("".join(f"Varro,{predicate},Keller\n" for predicate in predicates))
    assert [claim.predicate for claim in reading.claims] == predicates
    assert {claim.stance for claim in reading.claims} == {Stance.ASSERTED}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_every_usual_encoding_gives_the_same_names(load, encoding):
    reading = load("Müller;lives in;Zürich\n".encode(encoding))
    assert links(reading) == [("Müller", "lives in", "Zürich")]


@pytest.mark.parametrize(
    "text",
    [
        "Varro,sold to,Keller\nKeller,lent to,Musée Lenoir",
        "Varro\tsold to\tKeller\r\nKeller\tlent to\tMusée Lenoir\r\n",
        "source;relationship;target\nVarro;sold to;Keller\nKeller;lent to;Musée Lenoir\n",
        "Tail|Head|Relation\nKeller|Varro|sold to\nMusée Lenoir|Keller|lent to\n",
        "sep=;\nS;P;O;;\nVarro; sold to ;Keller;;\n;;;;\nKeller;lent to;Musée Lenoir",
        "Varro,sold to,Keller,a remark\nKeller,lent to,Musée Lenoir,another\n",
    ],
)
def test_layouts_are_told_apart(load, text):
    reading = load(text)
    assert links(reading) == [SALE, LOAN]
    assert reading.rejected == []


def test_wrapping_quotes_go_and_apostrophes_stay(load):
    reading = load("'Varro','sold to','Keller'\n't Hart,sold to,O'Neill\n")
    assert links(reading) == [SALE, ("'t Hart", "sold to", "O'Neill")]


@pytest.mark.parametrize("bad", ["Varro,sold to", "Varro,sold to,Keller,Anna", '"Varro,sold to'])
def test_a_bad_row_is_listed_and_the_rest_load(load, bad):
    reading = load(f"Varro,sold to,Keller\n{bad}\nKeller,lent to,Musée Lenoir\n")
    assert links(reading) == [SALE, LOAN]
    assert listed(reading) == ["row 2"]


def test_a_title_above_the_header_keeps_row_numbers(load):
    reading = load("Varro's sales\n\nsubject,predicate,object\nVarro,sold to,Keller\n")
    assert links(reading) == [SALE]
    assert reading.claims[0].locator == "row 4"
    assert "row 1" in reading.notes[0]


def test_a_very_long_name_is_whole_and_its_key_short(load):
    (claim,) = load(f"{'V' * 20_000},sold to,Keller\n").claims
    assert len(claim.subject.name) == 20_000
    assert len(claim.subject.key) <= 200


def test_a_private_collection_is_a_placeholder(load):
    reading = load("".join(f"Dealer {n}x,sold to,Private collection\n" for n in range(40)))
    graph = snapshot(reading.claims)
    assert len(reading.claims) == 40
    assert [n for n, out in zip(graph.names, graph.placeholder, strict=True) if out] == [
        "Private collection"
    ]


def test_optional_columns(load):
    reading = load(
        "subject,predicate,object,date,source,stance,quote,subject_type,colour\n"
        "Varro,sold to,Keller,c. 1972,Ledger A,denied,never sold,Dealer,red\n"
    )
    claim = reading.claims[0]
    assert (claim.citation, claim.stance, claim.quote) == ("Ledger A", Stance.DENIED, "never sold")
    assert bounds(claim) == ("1967-01-01", "1977-12-31")
    assert values(reading) == [("Varro", "type", "Dealer")]
    assert reading.notes == ["Columns not used: “colour”."]


def test_provenance_classes(load):
    reading = load(
        "Subject,Predicate,Object,Prov,CitedAgent,Note\n"
        "Varro,sold to,Keller,ARG,,\nVarro,sold to,Lenoir,HISTOGPHY,Brandt,p. 4\nA,met,B,XYZ,,\n"
    )
    assert [(c.stance, c.attributed_to) for c in reading.claims] == [
        (Stance.ASSERTED, None),
        (Stance.ATTRIBUTED, "Brandt"),
    ]
    assert listed(reading) == ["row 4"]


def test_ids_keep_namesakes_apart_and_outlast_a_correction(load):
    text = "subject,subject_id,predicate,object\nKrater,1,sold to,Keller\nKrater,2,sold to,Keller\n"
    assert len(keys(load(text))) == 3
    assert keys(load(text)) < keys(load(text + "Amphora,3,sold to,Keller\n"))


def dated(*dates):
    return "subject,predicate,object,date\n" + "".join(f"A,met,B,{date}\n" for date in dates)


def test_a_period_in_two_columns(load):
    reading = load(
        "subject,predicate,object,from,to\nVarro,held,Krater,1960,1972\nA,held,B,,1980\n"
    )
    assert list(map(bounds, reading.claims)) == [("1960-01-01", "1972-12-31"), (None, "1980-12-31")]


def test_an_ambiguous_column_names_the_setting(load):
    with pytest.raises(FindspotError, match=r"03/04/1971.*date_order=.dmy"):
        load(dated("03/04/1971"))
    assert bounds(load(dated("03/04/1971"), date_order=DateOrder.MDY).claims[0])[0] == "1971-03-04"


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["03/04/1971", "25/04/1971"], "1971-04-03"),
        (["03/04/1971", "04/25/1971"], "1971-03-04"),
        (["1963-2-6", "1963-28-5"], "1963-06-02"),
        (["1963-02-06", "1963-05-28"], "1963-02-06"),
        (["26372"], "1972-03-14"),
    ],
)
def test_a_column_settles_its_own_order(load, cells, first):
    assert bounds(load(dated(*cells)).claims[0]) == (first, first)


def test_a_column_with_both_orders_is_refused(load):
    with pytest.raises(FindspotError, match="has the day first"):
        load(dated("25/04/1971", "04/25/1971"))


def test_an_unreadable_date_keeps_its_words_and_is_listed(load):
    reading = load(dated("1972", "after the war"))
    assert reading.claims[1].when == ("after the war", None, None)
    assert listed(reading) == ["row 3"]


def test_a_list_of_leads_is_refused(load):
    with pytest.raises(FindspotError, match="never loaded as a claim"):
        load("subject,predicate,object,score,hit_rate\nVarro,sold to,Keller,0.9,0.2\n")


def test_a_price_beside_a_triple_is_in_its_event_and_a_sum_is_no_entity(load):
    reading = load(
        "subject,predicate,object,Sale price,currency\n"
        'Varro,sold to,Keller,"1,200.50",francs\nVarro,knew,Pell,,\nKrater,price,£3 10s,,\n'
    )
    assert links(reading) == [("Varro", "sold to", "Keller"), ("Varro", "knew", "Pell")]
    assert values(reading) == [
        ("Varro", "Sale price", 1200.5),
        ("Varro", "currency of Sale price", "francs"),
        ("Krater", "price", 3.5),
    ]
    sale, price, _, knew, _ = reading.claims
    assert sale.event == price.event != knew.event


def test_the_date_of_a_birth_or_a_death_is_no_entity(load):
    reading = load(
        "subject,predicate,object\nLenz,died,1934\nLenz,Date of birth,25/3/1850\n"
        "Orn,born_in,c. 1880\nOrn,born_in,75006 Paris\nOrn,died,unknown\nVey,died,3/4/1950\n"
    )
    assert links(reading) == [("Orn", "born_in", "75006 Paris")]
    assert values(reading) == [
        ("Lenz", "died", "1934"),
        ("Lenz", "born", "25/3/1850"),
        ("Orn", "born", "c. 1880"),
        ("Vey", "died", "3/4/1950"),
    ]
    assert reading.claims[-1].when.earliest.iso == "1950-04-03"
    assert [own.locator for own in reading.rejected] == ["row 6"]


@pytest.mark.parametrize(
    "cell",
    [
        *("5300 pounds", "5,300 pounds sterling", "5300 Swiss francs", "HK$5,300", "5300 yen"),
        *("5.300 guilders", "5300 livres", "5300 Reichsmarks", "Frs. 5300", "1 guinea"),
    ],
)
def test_any_currency_that_can_be_summed_can_be_read(load, cell):
    reading = load(f'subject,predicate,object,price\nVarro,sold to,Keller,"{cell}"\n')
    assert values(reading)[0][2] == (1 if "guinea" in cell else 5300)
    assert not reading.rejected


def test_an_alias_is_another_name_unless_it_is_doubted_or_has_rows_of_its_own(load):
    rows = "Varro,Alias,Il Professore,", "Lenz,aka,Roke,", "Roke,knew,Vey,", "Vey,aka,Fox,alleged"
    claims = load("\n".join(["subject,predicate,object,stance", *rows])).claims
    assert [(x.predicate, x.value) for x in claims if not x.object] == [("alias", "Il Professore")]
    assert len(claims) == 4

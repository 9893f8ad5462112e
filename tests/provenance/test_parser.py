"""Invented statements in the museums' standard form, and as they are really written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from findspot.extraction.dates import order_of, when_of
from findspot.extraction.provenance.claims import claims_of
from findspot.extraction.provenance.parser import parse
from findspot.extraction.provenance.standard import written
from findspot.record.claim import Claim
from findspot.record.dates import DateOrder
from findspot.record.keys import Mention
from tests.provenance.histories import asked, history

STANDARD = """\
Giulio M. Varro [1870-1931], Rome, Italy, by 1925 until 1931; by descent to his daughter, Gina \
Varro, Rome [1]. Possibly Dr. Otto Lenz, Vienna; (sold at Quill & Thane, Ltd., London, \
March 3, 1951, lot 1912) [2]; purchased by Harlow Museum, Harlow, OH, 1951.
NOTES: [1] Letter of 2 May 1932. [2] See note [1].
"""


def brief(statement):
    return "".join(
        f"{'; ' if own.follows_directly else '. '}{own.name}"
        + (f" <{own.period.text}>" if own.period else "")
        for own in parse(statement).holdings
        if own.name
    )[2:]


def test_each_mark_of_the_standard_form_is_kept():
    varro, daughter, lenz, dealer, museum = parse(STANDARD).holdings
    assert (varro.name, varro.place) == ("Giulio M. Varro", "Rome, Italy")
    assert (varro.born, varro.died, varro.acquired.earliest) == ("1870", "1931", None)
    assert (varro.until.text, varro.period.latest.year) == ("1931", 1931)
    assert (daughter.name, daughter.method) == ("Gina Varro", "descent")
    assert daughter.notes == ["Letter of 2 May 1932."]
    assert (lenz.name, lenz.certainty, lenz.follows_directly) == (
        "Dr. Otto Lenz",
        "possibly",
        False,
    )
    assert (dealer.name, dealer.is_dealer) == ("Quill & Thane, Ltd.", True)
    assert (dealer.acquired.text, dealer.type) == ("March 3, 1951", "auction house")
    assert dealer.notes == ["See note [1]."]
    assert (museum.method, museum.follows_directly, museum.is_dealer) == ("sale", True, False)


@pytest.mark.parametrize(
    ("statement", "chain"),
    [
        ("Gift of Mr. and Mrs. P. Brandt, 1980.", "Mr. and Mrs. P. Brandt <until 1980>"),
        ("Bought by Kim Vey from Lee Roke in 1960", "Lee Roke <until 1960>; Kim Vey <1960>"),
        ("Kim Vey, 1950-1955; his estate", "Kim Vey <1950 until 1955>; Estate of Kim Vey"),
        ("Kim Vey, Lima 1801-1880. Émile Roke", "Kim Vey. Émile Roke"),
        ("The artist through Galerie Orsolo, Paris", "The artist; Galerie Orsolo"),
        (
            "Bequest of Dr. Kim A. Vey, Erie, PA\nAcquired by Dr. Vey from Roke, Inc.; 9/13/1967.",
            "Roke, Inc. <until 9/13/1967>; Dr. Kim A. Vey <9/13/1967>",
        ),
        (
            "Ada Orn\n\nPurchased from Roke & Quill, Inc.\nEx-collection of Baron Hugo "
            "Maas, Vienna",
            "Baron Hugo Maas. Roke & Quill, Inc.; Ada Orn",
        ),
        ("Kim Vey (Lugt 1911; see file. Also verso), Bern", "Kim Vey"),
        ("Karl Thane, Basel, to 1965; Harlow Museum", "Karl Thane <until 1965>; Harlow Museum"),
        (
            "Otto Lenz; sold by Irma Lenz on 7 January 1930 for 150 francs to (Karl Thane, Paris)",
            "Otto Lenz; Irma Lenz <until 7 January 1930>; Karl Thane <7 January 1930>",
        ),
        (
            "Otto Lenz; bequest 1963 to HMA, with life interest to Vera Lenz.",
            "Otto Lenz <until 1963>; HMA <1963>",
        ),
        (
            "Otto Lenz, Vienna (1921–38; seized by the Gestapo); [Galerie Quill, 1941; "
            "sold to Brandt]; Paul Brandt (1941–58)",
            "Otto Lenz <1921 until 1938>; Gestapo; Galerie Quill <1941>; Paul Brandt "
            "<1941 until 1958>",
        ),
        (
            "Otto Lenz; 1973, gift of Lenz to Harlow Museum. (Accession Date: April 4, 1973)",
            "Otto Lenz <until 1973>; Harlow Museum <1973>",
        ),
        (
            "Otto Lenz, by 1921 [according to Quill 1921]; Paul Brandt",
            "Otto Lenz <by 1921>; Paul Brandt",
        ),
        (
            "Otto Lenz; offered to Karl Thane, 1935, but not purchased; Paul Brandt",
            "Otto Lenz; Paul Brandt",
        ),
        ("Otto Lenz; on loan to Harlow Museum, 1930-1950; Anna Keller", "Otto Lenz; Anna Keller"),
        (
            "Otto Lenz; (sale, Thane Rooms, London, 1970, no. 5, bought in); by descent "
            "to Ida Lenz",
            "Otto Lenz; Ida Lenz",
        ),
        ("Otto Lenz, Wien; Verbleib unbekannt; Paul Brandt", "Otto Lenz. Paul Brandt"),
        ("Otto Lenz. England. Paul Brandt\n[Quill 1979, 141, No. 358]", "Otto Lenz. Paul Brandt"),
        ("NULL", ""),
        (
            "sale Kim Vey, Paris (Quill), 1719, to Ada Orn",
            "Kim Vey <until 1719>; Quill <1719>; Ada Orn <1719>",
        ),
        (
            "Kim Vey, Ojai, Calif. (1939-d.1949; to Lee Roke)",
            "Kim Vey <1939 until 1949>; Lee Roke <1949>",
        ),
        ("Lee Roke: bought by Roke in 1943 from Kim Vey", "Kim Vey <until 1943>; Lee Roke <1943>"),
        ("Kim Vey, 1889, by purchase, Lee Roke as agent", "Lee Roke; Kim Vey <1889>"),
        ("Gift of the Harlow Academy, Ada Orn Purchase Fund", "Harlow Academy"),
        ("Cora Quill Crane; to Ada and Eva C. Quill", "Cora Quill Crane; Ada and Eva C. Quill"),
        ("Dr. and Mrs. Kim Vey; Kim Vey Sale, 1940", "Dr. and Mrs. Kim Vey <until 1940>"),
        ("GIFT OF KIM VEY TO LEE ROKE, 1950", "KIM VEY <until 1950>; LEE ROKE <1950>"),
        ("Provenance\n1. Kim Vey\n2. Lee Roke", "Kim Vey. Lee Roke"),
        (
            "Irma Lenz [1874-1942, later Mrs. Karl Thane], Basel; Paul Brandt, 1943.",
            "Irma Lenz; Paul Brandt <1943>",
        ),
        (
            "Rudolf Vey, b. c.1875 Mainz (Lugt 2190).\nA. G. Roke, d. c.1904 Vienna",
            "Rudolf Vey. A. G. Roke",
        ),
        (
            "Otto Lenz, 1921<br>Paul Brandt, 1958<br>Harlow Museum",
            "Otto Lenz <1921>. Paul Brandt <1958>. Harlow Museum",
        ),
        (
            "Otto Lenz [his stamp; Paul Brandt [his label]; Karl Thane",
            "Otto Lenz; Paul Brandt; Karl Thane",
        ),
        (
            "Otto Lenz, Paris, 1891.[1] private collection of the Thane family, 1917\n\n"
            "[1] A letter.",
            "Otto Lenz <1891>. Thane family <1917>",
        ),
        (
            "Otto Lenz;{Quill 1908, p. 223; Vey 1979.} ? his son, Karl Lenz (1811-85), Basel",
            "Otto Lenz; Karl Lenz",
        ),
        (
            '{"description": "Otto Lenz, sold to Galerie Quill", "date": "1921-1938"}; '
            '{"description": "(Galerie Quill, Munich)", "date": "1938-"}',
            "Otto Lenz <1921 until 1938>; Galerie Quill <1938>",
        ),
        (
            "Dario Pell; Orsolo sale, Hotel Varga, Paris, 1870; his wife, Thornburg, Pa.",
            "Dario Pell; Orsolo <until 1870>; Hotel Varga <1870>; Unnamed wife",
        ),
        (
            "Sir Kim Vey; Collection d'Orsolo sale, Paris, France, on May 13, 1872.",
            "Sir Kim Vey; Collection d'Orsolo <until May 13, 1872>",
        ),
        (
            "Charles Roke, LLC, New York, NY., purchased by Museum February 2005.",
            "Charles Roke, LLC <until February 2005>; Museum <February 2005>",
        ),
        (
            "Kim Vey, sold Thane Rooms 15 March 1918 (lot 168) bt. Quill for Lee Roke",
            "Kim Vey <until 15 March 1918>; Thane Rooms <15 March 1918>; Quill <15 "
            "March 1918>; Lee Roke <15 March 1918>",
        ),
        (
            "Anonymous sale; Sotheby's, London, 1990, lot 4.\nAcquired at the above sale "
            "by Lee Roke.",
            "Sotheby's <1990>; Lee Roke <1990>",
        ),
        (
            "[Galerie Quill], sold; to Paul Brandt, 1958, bequest; to Harlow Museum, 1962.",
            "Galerie Quill <until 1958>; Paul Brandt <1958 until 1962>; Harlow Museum <1962>",
        ),
        (
            "To 1917\nKim Vey to 1917\n\nFrom 1917 to 1919\nLee Roke, purchased from Kim "
            "Vey in 1917",
            "Kim Vey <until 1917>; Lee Roke <1917 until 1919>",
        ),
        (
            "Otto Lenz, 1930; stolen, 1944; Harlow Museum, 1960",
            "Otto Lenz <1930 until 1944>. Harlow Museum <1960>",
        ),
        (
            "Kim Vey; puchased by Lee Roke, 1950, with funds provided by Ada Orn; Patrons Art Fund",
            "Kim Vey <until 1950>; Lee Roke <1950>",
        ),
        (
            "Provenance: 1. Otto Lenz, Vienna 2. Karl Thane 3. Harlow Museum",
            "Otto Lenz. Karl Thane. Harlow Museum",
        ),
        (
            "Sammlung Otto Lenz, Wien; 1938 von der Gestapo beschlagnahmt; 1948 "
            "restituiert an Lenz; seit 1990 Kunsthaus Harlow",
            "Otto Lenz <until 1938>; Gestapo <1938 until 1948>; Otto Lenz <1948>; "
            "Kunsthaus Harlow <1990>",
        ),
        (
            "Collection Paul Roke, jusqu'en 1912 ; vente Roke, Paris, Hôtel Varga, "
            "1912, n° 44 ; vendu à Luc Keller, Genève ; don de Luc Keller au musée de "
            "Harlow, 1970.",
            "Paul Roke <until 1912>; Hôtel Varga <1912>; Luc Keller <1912 until 1970>; "
            "musée de Harlow <1970>",
        ),
    ],
)
def test_house_styles(statement, chain):
    assert brief(statement) == chain
    assert parse(statement).unread == []


@pytest.mark.parametrize(
    ("statement", "chain"),
    [
        (
            "Henry Roke, 6th bt. [1860-1931], London; sold 1919 to Paul Brandt",
            "Henry Roke, 6th bt <until 1919>; Paul Brandt <1919>",
        ),
        (
            "de 1918 à 1942, dans la collection Jean Varro, Paris\n1942, vente, Paris, Hôtel Drouot"
            "\nde 1942 à 1980, dans la collection Marc Pell, Paris",
            "Jean Varro <1918 until 1942>. Hôtel Drouot <1942>. Marc Pell <1942 until 1980>",
        ),
        (
            "Otto Lenz, Berlin\nverkauft an Irma Roke, Wien, 1912\nNS-verfolgungsbedingt entzogen, "
            "1938\nerworben vom Harlow Museum, 1955.",
            "Otto Lenz. Irma Roke <1912 until 1938>. Harlow Museum <1955>",
        ),
        (
            "Galerie Quill, Paris ; acheté 150 000 F par Irma Roke, 1941 ; "
            "en attente de restitution",
            "Galerie Quill <until 1941>; Irma Roke <1941>",
        ),
        (
            "1910 Otto Lenz, Wien. – 1939 Karl Thane, Wien. – 1941 Harlow Museum",
            "Otto Lenz <1910>. Karl Thane <1939>. Harlow Museum <1941>",
        ),
        ("Otto Lenz, 1921; 1955 erworben von Irma Roke", "Otto Lenz <1921>; Irma Roke <by 1955>"),
        ("Otto Lenz, 1921; 1955 von Irma Roke gekauft", "Otto Lenz <1921>; Irma Roke <by 1955>"),
        (
            "1928 erworben von Irma Roke, Wien, 1950 verkauft an Harlow Museum",
            "Irma Roke <1928 until 1950>; Harlow Museum <1950>",
        ),
        ("Otto Lenz, 1921; 1955 erworben von Otto Lenz", "Otto Lenz <1921 until 1955>"),
        (
            "Otto Lenz, 1921; 1936 von diesem erworben von Irma Roke",
            "Otto Lenz <1921 until 1936>; Irma Roke <1936>",
        ),
        (
            "Otto Lenz, 1921; erworben von Irma Roke, 1928-1950",
            "Otto Lenz <1921 until 1928>; Irma Roke <1928 until 1950>",
        ),
        ("Kim Vey, London, from 1920; bequeathed by him, 1973", "Kim Vey <1920 until 1973>"),
        ("Tell el-Roke, Egypt; 1881, purchased by Kim Vey", "Kim Vey <1881>"),
        (
            "1939 - 1964\nKim Vey, purchased at auction, Galerie Quill, Lucerne, June 30, 1939",
            "Galerie Quill <June 30, 1939>; Kim Vey <1939 until 1964>",
        ),
        (
            "[Galerie Quill, London, sold 1930 to]; Kim Vey, Boston, given 1953 to; HMA.",
            "Galerie Quill <until 1930>; Kim Vey <1930 until 1953>; HMA <1953>",
        ),
        ("Vey family, Boston, 1848-1949", "Vey family <1848 until 1949>"),
        ("restituted to the heir of Otto Lenz, 2006", "the heir of Otto Lenz <2006>"),
        ("Otto Lenz, Florence, in 1929, when it was seen by Quill.", "Otto Lenz <by 1929>"),
        (
            "1880-1917 Kim Vey, Boston, by descent to his wife\n1917-1937 Ida Vey, Boston",
            "Kim Vey <1880 until 1917>; Ida Vey <1917 until 1937>",
        ),
        (
            "Kim Vey, 1771, and by descent (Christie's, London, 1930, no. 44)\n"
            "Lee Roke, acquired at the above sale, until 1951",
            "Kim Vey <1771 until 1930>; Christie's <1930>; Lee Roke <1930 until 1951>",
        ),
        (
            "Otto Lenz, Breslau; his sale, Berlin, Karl Thane, 1935, lot 20, to Paul Brandt",
            "Otto Lenz <until 1935>; Karl Thane <1935>; Paul Brandt <1935>",
        ),
        (
            "sale, Jan Vey (1744-99), Amsterdam (De Roke), 1800, no. 112, to Piet Brandt",
            "Jan Vey <until 1800>; De Roke <1800>; Piet Brandt <1800>",
        ),
        (
            "Photographed in 1959.\nFrom 2001 to 2003\nKim Vey, method of acquisition unknown\n"
            "From 2003\nHarlow Museum, purchased from Kim Vey",
            "Kim Vey <2001 until 2003>; Harlow Museum <2003>",
        ),
    ],
)
def test_the_styles_of_europe_and_of_the_sale_rooms(statement, chain):
    assert brief(statement) == chain


def test_the_graph_makes_no_victim_of_a_sale_room_and_no_restorer_of_a_looter():
    statement = (
        "Otto Lenz; 1935, Lenz forced sale, Thane & Co., Berlin, lot 2, to Kim Vey, until 1945"
    )
    chain = parse(f"{statement}; restituted to Ida Lenz, 1946")
    claims = claims_of(Claim(Mention.named("Cup"), "provenance"), chain)
    assert [c.sentence for c in claims if c.object and c.object.name != "Cup"] == [
        "Otto Lenz sold under duress to Thane & Co.",
        "Thane & Co. sold to Kim Vey",
    ]


def test_holders_have_types_and_methods():
    holdings = parse(
        "Otto Lenz, 1921; Gestapo, 1938, by confiscation; Irma Lenz, 1948, by restitution; "
        "(Karl Thane), by purchase; Sotheby's, 1950; Harlow Museum, 1960, by bequest."
    ).holdings
    assert [(own.type, own.method) for own in holdings] == [
        ("person", None),
        ("state body", "seizure"),
        ("person", "restitution"),
        ("dealer", "sale"),
        ("auction house", None),
        ("institution", "bequest"),
    ]


@pytest.mark.parametrize(
    "clause",
    [
        "a label was lost",
        "taken to Bern by Lee Roke",
        "The picture hung for years in the dining room of Lee Roke",
        "Brandt asked Roke to find a buyer",
        "x" * 3000,
    ],
)
def test_prose_names_no_holder_and_is_unread(clause):
    chain = parse(f"Kim Vey; {clause}; Ada Orn")
    assert ([own.name for own in chain.holdings], chain.unread) == (
        ["Kim Vey", "", "Ada Orn"],
        [clause],
    )
    assert not chain.holdings[2].follows_directly


def test_a_thousand_holders_are_read():
    names = [
        f"Kim Ve{'abcdefghij'[n // 100]}{'abcdefghij'[n // 10 % 10]}{'abcdefghij'[n % 10]}"
        for n in range(1000)
    ]
    own = history("; sold to ".join(f"{name}, Bern, {1001 + n}" for n, name in enumerate(names)))
    assert [holding.name for holding in own.holdings] == names
    assert [question.kind for question in asked(own)] == ["change of hands"] * 13


def test_claims_link_holders_only_where_the_transfer_is_direct():
    statement = Claim(Mention.named("Vase"), "provenance", value=STANDARD, locator="row 2")
    chain = parse(f"Found at Ambry Hill; it has no label. {STANDARD}")
    claims = [*claims_of(statement, chain)]
    links = {(c.subject.name, c.predicate, c.object.name): c for c in claims if c.object}
    assert [link for link in links if "Vase" not in link] == [
        ("Giulio M. Varro", "left by descent to", "Gina Varro"),
        ("Dr. Otto Lenz", "consigned to", "Quill & Thane, Ltd."),
        ("Quill & Thane, Ltd.", "sold to", "Harlow Museum"),
    ]
    assert links["Dr. Otto Lenz", "consigned to", "Quill & Thane, Ltd."].certainty == "possibly"
    assert links["Gina Varro", "owned", "Vase"].citation == "Letter of 2 May 1932."
    assert {("Quill & Thane, Ltd.", "handled", "Vase"), ("Vase", "found in", "Ambry Hill")} < {
        *links
    }
    assert claims[-1][1:4:2] == ("unparsed provenance", "it has no label.")


def test_a_date_that_could_be_either_way_round_spans_both_unless_the_file_shows_the_order():
    assert [day.month for day in when_of("3/4/1971")[1:]] == [3, 4]
    assert order_of(["sold 3/4/1971", "bought 25/4/1971"]) is DateOrder.DMY
    assert order_of(["4/25/1971", "25/4/1971"]) is None


PIECES = ["Kim", "Dr.", "by", "to", "from", "until", "1950", "3/4/71", "sold", "gift of", "his son"]
PIECES += ["NOTES:", "[1]", "[1901-1975]", "possibly", "the artist", "estate", *'()[];.,\n-"&É']
PIECES += ["sale", "Paris", "seized", "von", "verkauft", "with", "found", "?", "1933-45", "{a b c}"]


@settings(derandomize=True, max_examples=1000, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from([" ", ""]))
def test_any_text_is_parsed_audited_and_written(pieces, space):
    own = history(space.join(pieces), "Kim, 1950")
    assert all(holding.name == holding.name.strip() for holding in own.holdings)
    assert all(question.words for question in asked(own, "Kim Vey"))
    assert "Kim" in written(own)


def test_a_statement_past_the_limit_is_unread_and_still_searched_for_watched_names():
    own = history("Kim Vey; " * 30_000 + "Karl Thane")
    words = [question.words for question in asked(own, "Karl Thane")]
    assert "“Karl Thane”, which is on the watch list" in words[0]
    assert "more than 200,000 characters, so not read" in words[1]


@pytest.mark.parametrize(
    ("statement", "chain"),
    [
        (
            "1980-1989, collection of Kim Vey, New York; acquired in 1989, gift of Kim Vey Trust.",
            "Kim Vey <1980 until 1989>; Kim Vey Trust <until 1989>",
        ),
        (
            "(Quill, Paris), 1882 until 1922; to (Quill, New York), until 1926",
            "Quill <1882 until 1922>; Quill <until 1926>",
        ),
        (
            "Lenz, Otto (1870-1944), Vienna, 1921-38; sold to Brandt, Paul J., 1938",
            "Otto Lenz <1921 until 1938>; Paul J. Brandt <1938>",
        ),
        (
            "Painted for Kim Vey, and by descent in the family until sold Sotheby's, London, 1989",
            "Kim Vey; Family of Kim Vey <until 1989>; Sotheby's <1989>",
        ),
        (
            "1839-1953: Vey Family [sold, Vey sale, Sotheby's, London, 1953, lot 40, to Lee Roke]",
            "Vey Family <1839 until 1953>; Sotheby's <1953>; Lee Roke <1953>",
        ),
        (
            "Sold to Dr. Vey, 1958; by descent to his son, Kim Vey, 1980; sold to Lee Roke, 1994",
            "Dr. Vey <1958 until 1980>; Kim Vey <1980 until 1994>; Lee Roke <1994>",
        ),
        (
            "Max Roth, 1950; sold by his son, Max Roth, to Lee Roke, 1990",
            "Max Roth <1950>; Max Roth <until 1990>; Lee Roke <1990>",
        ),
        (
            "Max Roth, 1950; by descent to Max Roth the younger, 1985",
            "Max Roth <1950 until 1985>; Max Roth the younger <1985>",
        ),
        ("Soviet sale, Lepke, Berlin, 1931", "Lepke <1931>"),
        (
            "Kim Vey, 1917 (first Vey sale, Galerie Quill, Paris, 1918, no. 114)",
            "Kim Vey <1917 until 1918>; Galerie Quill <1918>",
        ),
        ("Ida Roth, 1938; 1965 Ankauf aus Mitteln der Stiftung", "Ida Roth <1938 until 1965>"),
        (
            "Max Roth, 1930; 2019 Restitution an die Erben nach Max Roth "
            "und Rückkauf durch das Museum",
            "Max Roth <1930 until 2019>; Erben nach Max Roth <2019>; Museum",
        ),
        ("Allies, 1945; repatriated to Austria, 1946", "Allies <1945 until 1946>; Austria <1946>"),
        ("Ida Roth, 1931; sent to Kunsthaus Harlow for safekeeping, 1937", "Ida Roth <1931>"),
        ("Quill, Florence, 1921; Thane, Tadworth, 1938", "Quill <1921>; Thane <1938>"),
        (
            "Kim Vey, 1910; inheritance from Estate of Kim Vey by gift through power of "
            "appointment of Joseph E. Vey, Elkins Park; gift 1942 to HMA.",
            "Kim Vey <1910>; Joseph E. Vey <until 1942>; HMA <1942>",
        ),
        (
            "with Quill & Sons, London, 1939; from where acquired, on the advice of Lee Roke, "
            "for the Thane Bequest, 1940.",
            "Quill & Sons <1939 until 1940>",
        ),
        (
            "Kim Vey, Cairo, 1820; purchased by the Harlow Museum at his sale, Paris, 1836, lot 39",
            "Kim Vey <1820 until 1836>; Harlow Museum <1836>",
        ),
        (
            "Until 1958: Kim Vey, Dallas. From 1958: Harlow Museum, gift of the above",
            "Kim Vey <until 1958>; Harlow Museum <1958>",
        ),
        (
            '1920, Harlow Museum; 1937, removed as "degenerate art" by the Ministry for Propaganda',
            "Harlow Museum <1920 until 1937>; Ministry for Propaganda <1937>",
        ),
    ],
)
def test_the_set_phrases_of_other_collections(statement, chain):
    assert (brief(statement), parse(statement).unread) == (chain, [])


@pytest.mark.parametrize("transfer", ["possibly sold by Vey to", "possibly artist's gift to"])
def test_a_doubted_transfer_casts_no_doubt_on_the_giver(transfer):
    chain = parse(f"Kim Vey, Boston, 1921; {transfer} Lee Roke, 1941")
    assert [own.certainty for own in chain.holdings] == [None, "possibly"]

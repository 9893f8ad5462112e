"""What the audit asks of invented statements, and in which order."""

import pytest

from findspot.extraction.provenance.audit import urgency
from tests.provenance.histories import asked, history, row

LENZ = "Otto Lenz, Vienna, by 1921"
SEIZED = "Otto Lenz, Berlin, 1921 until 1938; confiscated by the Gestapo, 1938"
# Each statement of a work of 1880, with the priority and the kind of its first question.
BY_URGENCY = [
    (
        f"{SEIZED}; Hugo Maas, 1938 until 1945; Paul Brandt, 1945; gift to Museum, 1975",
        1,
        "seizure",
    ),
    (
        f"{SEIZED}; returned to the Dutch government, 1946; transferred to Museum, 1950",
        1,
        "seizure",
    ),
    (f"{LENZ}; sold under duress to Karl Thane, 1938; gift to Museum, 1960", 1, "seizure"),
    (f"{LENZ}; gift to Museum, 1960 [1].\n[1] It was looted from his flat in 1938.", 1, "seizure"),
    (f"{LENZ}; sold to Paul Brandt, New York, 1936; gift to Museum, 1960", 2, "change of hands"),
    ("Otto Lenz, Vienna, until 1932; Paul Brandt, New York, 1950", 2, "gap"),
    (f"{LENZ}; whereabouts unknown after 1938.", 2, "gap"),
    (f"{LENZ}; 1955 erworben von Irma Roke, Wien", 2, "gap"),
    ("Otto Lenz, Berlin; seized, 1938; restituted to his heirs, 1948; gift to Museum", 2, "gap"),
    (f"{LENZ}; [...]; Paul Brandt, Zurich, 1958", 2, "gap"),
    (f"{LENZ}; Paul Brandt [date and mode of acquisition unknown]; Harlow Museum, 1969", 2, "gap"),
    (f"{LENZ}; sold 1930 to (Galerie Quill, Munich); gift 1963 to HMA.", 2, "gap"),
    (
        "Thane Gallery, Berlin, 1928; Paul Brandt, Pittsburgh, until 1964; bequest to Museum",
        2,
        "gap",
    ),
    (
        "Ernst Quill, Munich, 1929 until at least 1935; Paul Brandt, by April 1944 until 1964",
        2,
        "gap",
    ),
    ("Kim Vey [1940-1990], Boston, 1930 until 1950; gift to Museum, 1950", 6, "impossible order"),
    ("Kim Vey, Boston, 1930; Lee Roke, 1925; gift to Museum, 1931", 6, "impossible order"),
    (f"{SEIZED}; restituted to his heirs, 1948; gift to Museum, 1950", 7, "seizure"),
    ("Kim Vey, Paris, Texas, 1920. Lee Roke, Boston, 1950; gift to Museum, 1960", 7, "gap"),
    ("Possibly Kim Vey, Boston, 1920 until 1950; gift to Museum, 1950", 7, "gap"),
    ("Kim Vey [1850-1925], Boston, 1900; purchased by Museum, 1960", 7, "gap"),
    ("Kim Vey, Boston, 1900; then kept by some cousin or other; gift to Museum, 1920", 8, "unread"),
]


@pytest.mark.parametrize(("statement", "priority", "kind"), BY_URGENCY)
def test_the_first_reason(statement, priority, kind):
    assert asked(history(statement, date="1880"))[0][:2] == (priority, kind)


@pytest.mark.parametrize(
    ("statement", "cells"),
    [
        ("Anna Keller, Pittsburgh, 1925; bequest to museum, December 1989", {}),
        ("Anna Keller, Pittsburgh, 1925; gift to Museum", {"date_acquired": "1989"}),
        ("Otto Lenz, London, by 1921; sold 1950 to Paul Brandt, Zurich; gift 1963 to HMA.", {}),
        (f"{LENZ} until 1950; sold to Paul Brandt, Zurich; gift 1963 to HMA.", {}),
        ("Kim Vey, Boston, 1920; by descent to his son, Lee Vey; gift to Museum, 1960", {}),
        ("Gift of Kim Vey, 1928.\nUpdated by AB, 2012.", {}),
        ("Kim Vey. Lee Roke", {"Accession Year": 1906}),
        ("Kim Vey, 1900 [1]; gift to Museum, 1920.\n[1] It was never stolen or looted.", {}),
        ("Ada M. Orn, until 1960; gift to Museum, 1960", {"date": "1930", "artist": "Orn, Ada"}),
        *(
            ("Anna Keller, 1996; Harlow Museum, 2001.", {heading: "1995"})
            for heading in ("displaydate", "date_display", "DateText", "made")
        ),
    ],
)
def test_what_raises_no_question(statement, cells):
    assert asked(history(statement, **cells)) == []


@pytest.mark.parametrize(
    ("statement", "cells", "priorities"),
    [
        ("Robin Vey, London, 1985; gift to Museum, 1990", {"date": "c. 480 BC"}, [4, 7]),
        ("Private collection, 1960s; Robin Vey, 1985", {"culture": "Etruscan"}, [4, 7]),
        ("Said to be from Vulci. Robin Vey, 1985", {}, [4, 7]),
        ("Robin Vey, London, 1965; gift to Museum, 1990", {"date": "-480"}, [7]),
        ("Excavated at Ambry, 1962. Harlow Museum, 1975", {"date": "-480"}, []),
        ("Gift of Edith Crane, 1990", {"date": "20th century"}, [7]),
    ],
)
def test_an_antiquity_that_is_first_seen_after_1970(statement, cells, priorities):
    assert [question.priority for question in asked(history(statement, **cells))] == priorities


def test_within_a_priority_the_evidence_nearest_the_period_comes_first():
    statements = [
        "Otto Lenz, Vienna, until 1938. Museum, 1960",
        "Otto Lenz, Vienna, until 1925. Museum, 1960",
        "Otto Lenz, Vienna, until 1850. Museum, 1960",
        "Otto Lenz, Vienna. Museum, 1960",
    ]
    keys = [urgency(asked(history(own))) for own in statements]
    assert keys == sorted({*keys})


def test_a_gap_quotes_what_could_not_be_read_in_it():
    [gap] = asked(history("Kim Vey, 1920; then kept by a cousin in Bern; Harlow Museum, 1960"))
    assert gap.words.endswith("The statement has: “then kept by a cousin in Bern”")


@pytest.mark.parametrize(
    ("watched", "statement", "is_found"),
    [
        ("Karl Thane", "Thane Gallery, Berlin, 1928", True),
        ("Karl Thane", "Quill & Thane, London", True),
        ("Karl Thane", "Kim Vey; sold by Thane to Lee Roke", True),
        ("Thane, Karl", "Dr. K. Thane, Basel", True),
        ("Karl Thane", "Kim Vey [1].\n[1] See the letter of Thane, Karl, in the file.", True),
        ("Beyeler, Ernst", "Kim Vey.\nNotes: Ernst Beyeler showed it in 1960.", True),
        ("Hotel Varga", "Orsolo sale, Hôtel Varga, Paris, 21 April 1870", True),
        ("Galerie Manzi", "Studio sale, Galerie Manzi, Joyant, Paris, 1913", True),
        ("Hermann Göring", "Reichsmarschall Goering, Carinhall", True),
        ("Karl Haberstock", "Karl Haberstok, Berlin", True),
        ("ORSOLO", "(Galleria Orsolo, Rome)", True),
        ("Keller, Gina", "Anna Keller, Basel", False),
        ("John Paul", "Paul Brandt, Zurich", False),
        ("Jack London", "Kim Vey, London", False),
        ("Hans Lange", "Kim Vey, Bern [lange verschollen]", False),
    ],
)
def test_a_watched_name_is_found_anywhere_and_in_any_form(watched, statement, is_found):
    kinds = [question.kind for question in asked(history(statement), watched)]
    assert kinds.count("watch list") == is_found


def test_an_antiquity_that_surfaces_in_rome_is_first_a_question_of_its_early_history():
    own = history("Dario Pell, Rome, 1985; sold to Harlow Museum, 1990.", date="500 BC")
    assert [each[:2] for each in asked(own)] == [(4, "no early history"), (7, "gap")]


@pytest.mark.parametrize(
    "taking",
    [
        "1917 - 1925 Soviet Government, confiscated",
        "seized by the Soviet Government, 1917; confiscated, 1918",
    ],
)
def test_the_state_that_confiscates_is_not_the_one_that_loses(taking):
    own = history(f"Ivan Orlov, Moscow, 1900 - 1917; {taking}; sold to Harlow Museum, 1925")
    [words] = [each.words for each in asked(own) if each.kind == "seizure"]
    assert words.startswith("It was seized from “Ivan Orlov” by “Soviet Government” (1917)")


def test_a_holders_own_estate_leaves_no_gap():
    statement = "Anna Vey (1871-1970), Detroit, 1924; Estate of Anna Vey, 1970-1971; Museum, 1971"
    assert asked(history(statement, date="1880")) == []


TAKEN = "Irma Lenz, Vienna, 1920; confiscated by the Gestapo, 1938"
SOLD = "Otto Lenz, Berlin, 1925 [1]; sold to Paul Brandt, Boston, 1958; gift to Museum, 1980"


@pytest.mark.parametrize(
    ("statement", "priority"),
    [
        (f"{TAKEN}; Kim Vey, 1938 until 1945; returned to Kim Vey, 1949; gift to Museum, 1980", 1),
        (f"{TAKEN}; restituted to Irma Lenz, 1946; then nationalized by some decree or other", 1),
        (f"{TAKEN}; Kim Vey, 2008. It is sold under a settlement agreement with her heirs.", 2),
        (f"{LENZ}; 1937 zur Begleichung der Reichsfluchtsteuer verkauft", 1),
        (f"{LENZ}; given to Karl Thane in exchange for exit visas, 1941", 1),
        ("Kim Vey, London, 1897 (acquired during the sack of Benin); gift to Museum, 1950", 1),
        (f"{SOLD}\n[1] He was deported to Riga in 1942.", 2),
        (f"{SOLD}\n[1] He was a banker.", 7),
        ("Kim Vey, 1925 until 1948; 1945, taken from the vault; Harlow Museum, 1948", 8),
        ("Familie Roke, Schloss Thornburg; Paul Brandt, Boston, by 1959; gift to Museum, 1961", 2),
    ],
)
def test_a_loss_in_other_words_is_not_passed(statement, priority):
    assert asked(history(statement, date="1880"))[0].priority == priority


@pytest.mark.parametrize(
    "fact",
    [
        "Cup|stolen from|Ida Roke|1975",
        "Cup|confiscated from|Ida Roke|1941",
        "Ida Roke|sold under duress|Cup|1938",
    ],
)
@pytest.mark.parametrize("beside", [[], ["Ida Roke, 1920; sold to Harlow Museum, 1960"]])
def test_a_loss_in_a_row_is_a_seizure_whatever_a_statement_says(fact, beside):
    assert asked(history(*beside, row(fact)))[0][:2] == (1, "seizure")


def test_one_who_looted_from_a_site_is_no_object():
    assert history(row("Cup|looted from|Tomb 3|1971"), row("Cup|sold|Krater|1972")) is None


@pytest.mark.parametrize(
    ("statement", "made"),
    [
        ("Kim Vey, by 1985", "Tang dynasty (618–907)"),
        ("Kim Vey, by 1985", "12th century, Chola"),
        ("Kim Vey, by 1985", "Dynasty 18"),
        ("Kim Vey, by 1985", "2. Jh. n. Chr."),
        ("Gift of Kim Vey, Class of 1951", "500 BC"),
        ("Possibly Kim Vey, London, 1925; sold to Museum, 1990", "500 BC"),
        ("Kim Vey, London, 1925 [1]; sold to Museum, 1990\n[1] His letter is a forgery.", "500 BC"),
    ],
)
def test_an_antiquity_needs_a_sure_early_history(statement, made):
    first = asked(history(statement, date=made, date_acquired="1990"))[0]
    assert first[:2] == (4, "no early history")


def test_either_half_of_a_double_surname_is_watched():
    own = history("Irma Roke, Boston, 1950; gift to Museum, 1960", date="1950")
    assert [each.kind for each in asked(own, "Roke-Thane, Irma")] == ["watch list"]
    assert asked(own, "Irma-Roke Thane") == []


def test_an_unread_clause_is_no_pass_however_old():
    statement = "Kim Vey, 1850, sold with some old chairs to Lee Roke, 1860; gift to Museum, 1920"
    assert [question.kind for question in asked(history(statement))] == ["unread"]


def test_an_undated_transfer_names_all_its_holders_and_only_their_towns():
    statement = "Otto Lenz, Paris, 1930; Karl Voss, France; Ida Roth, Basel; gift to Museum, 1963"
    assert asked(history(statement))[0].words == (
        "Nothing says when it passed from “Otto Lenz”, through “Karl Voss”, to “Ida Roth” "
        "(1930–1963). It may then have been in Paris or Basel."
    )


@pytest.mark.parametrize(
    ("note", "priority"),
    [
        ("Taken by the Nazis from his apartment in 1940.", 1),
        ("It appears on an ERR inventory card.", 1),
        ("Registered as missing on lostart.de.", 1),
        ("His neighbour carried it off in 1941.", 2),
        ("Lent to the exhibition of 1937.", None),
        ("He bought it in 1920.", None),
    ],
)
def test_a_note_on_the_war_years_is_no_pass_whatever_its_words(note, priority):
    statement = f"Otto Lenz, Paris, 1920 until 1948 [1]; gift to Museum, 1948.\n[1] {note}"
    assert next((own.priority for own in asked(history(statement))), None) == priority


@pytest.mark.parametrize(
    ("statement", "priorities"),
    [
        ("Kim Vey, 1900; by descent to Lee Vey, until 1964 (according to the dealer)", {7}),
        ("Kim Vey, 1900; descended in the Vey family to Ida Roth", set()),
        ("Agnew's, 1890; bt. Kim Vey; by descent to his son, Lee Vey", set()),
        ("Agnew's, 1920; bt. Kim Vey; by descent to his son, Lee Vey", {7}),
        (f"{SEIZED}; Hugo Maas, Linz; Allies, 1945; restituted to Otto Lenz, 1947", {7}),
        (f"{LENZ}; his sale, Quill, Berlin, 1925; bought there by Ida Roth, Basel", set()),
    ],
)
def test_what_is_asked_of_a_history_that_ends_in_a_gift(statement, priorities):
    found = asked(history(f"{statement}; gift to Museum, 1964"))
    assert {own.priority for own in found} == priorities

"""One chain from several statements and facts."""

import pytest

from findspot.extraction.provenance.standard import written
from findspot.record.claim import Stance
from tests.provenance.histories import asked, history, holders, inner_gaps, row


def test_a_holder_who_buys_it_back_has_two_tenures():
    dealings = (
        "Żółtowski|bought|Cup|1950",
        "Żółtowski|sold|Cup|1955",
        "Berta Roth|owned|Cup|1955-70",
    )
    dealings += (
        "Żółtowski|bought|Cup|1970",
        "Żółtowski|sold|Cup|1990",
        "Lund Museum|bought|Cup|1990",
    )
    own = history(*map(row, dealings))
    assert holders(own) == [
        ("Żółtowski", "1950 until 1955"),
        ("Berta Roth", "1955 until 1970"),
        ("Żółtowski", "1970 until 1990"),
        ("Lund Museum", "1990"),
    ]
    assert inner_gaps(own) == []


def test_a_holder_who_is_seen_again_has_returned_only_if_another_came_between():
    seen = "Finch|owned|Cup|1940", "Finch|owned|Cup|1950", "Ames|owned|Cup|1960"
    own = history(*map(row, (*seen, "Finch|owned|Cup|1982")))
    assert holders(own) == [
        ("Finch", "1940 until at least 1950"),
        ("Ames", "1960"),
        ("Finch", "1982"),
    ]
    assert inner_gaps(own) == [(1950, 1960), (1960, 1982)]


def test_a_sale_and_a_purchase_on_one_day_leave_no_gap():
    own = history(row("Lee Roke|bought|Cup|9 June 1971"), row("Kim Vey|sold|Cup|9 June 1971"))
    assert ([name for name, _ in holders(own)], inner_gaps(own)) == (["Kim Vey", "Lee Roke"], [])


def test_verbs_from_either_side_and_from_the_vocabulary_count():
    rows = "Cup|owned by|Ada Orn|1950", "Cup|sold to|Kim Vey|1960", "Lee Roke|inherited|Cup|1975"
    rows += "Cup|gehörte|Ida Brun|1980", "Eva Roth|kaufte|Cup|1990", "Ugo Fini|restored|Cup|1991"
    vocabulary = '[owned]\ninverses = ["gehörte"]\n[kaufte]\nsynonyms = ["bought"]'
    own = history(*map(row, rows), vocabulary=vocabulary)
    assert [name for name, _ in holders(own)] == [
        "Ada Orn",
        "Kim Vey",
        "Lee Roke",
        "Ida Brun",
        "Eva Roth",
    ]
    assert own.holdings[2].method == "descent"


def test_someone_who_sold_to_another_is_no_object():
    assert history(row("Cup|sold to|Kim Vey|1960")) is None
    assert holders(history(row("Cup|sold to|Kim Vey|1960"), type="Object")) == [("Kim Vey", "1960")]


def test_a_denied_holder_is_marked_and_closes_no_gap():
    denial = row("Adam Yost|bought|Cup|1940", "letter.txt", stance=Stance.DENIED)
    own = history("Kim Vey, until 1930. Lee Roke, 1950", denial)
    assert [(h.name, h.certainty) for h in own.holdings][1] == ("Adam Yost", "denied")
    assert inner_gaps(own) == [(1930, 1950)]
    assert "Yost" not in written(own)
    own = history("Kim Vey, until 1930; Adam Yost, 1940 until 1950; Lee Roke, 1950", denial)
    assert own.holdings[1].certainty == "contested"
    assert "conflict" in [question.kind for question in asked(own)]


def test_a_row_fills_a_statements_gap_and_each_link_cites_its_own_words():
    own = history("Kim Vey, until 1960. Lund Museum, 1981", row("Berta Roth|owned|Cup|1970"))
    assert [h.evidence[0] for h in own.holdings] == [
        ("1.csv", "row 2", "Kim Vey, until 1960."),
        ("rows.csv", "Berta Roth|owned|Cup|1970", ""),
        ("1.csv", "row 2", "Lund Museum, 1981"),
    ]
    assert (inner_gaps(own), own.disagreements) == ([(1960, 1970), (1970, 1981)], [])


@pytest.mark.parametrize(
    ("museum", "police", "names", "words"),
    [
        (
            "Old Swiss collection; Lund Museum, 1990",
            "Dario Pell, 1988; sold to Giulio Varrò, 1989; sold to Lund Museum, 1990",
            ["Old Swiss collection", "Dario Pell", "Giulio Varrò", "Lund Museum"],
            "directly from “Old Swiss collection” to “Lund Museum”, but 2.csv, row 2 gives it to",
        ),
        (
            "Kim Vey, 1960 until 1990. Lund Museum, 1995",
            "Dario Pell, 1975 until 1980",
            ["Kim Vey", "Dario Pell", "Lund Museum"],
            "gives it to “Kim Vey” (1960 until 1990), but 2.csv, row 2 to “Dario Pell”",
        ),
        (
            "Kim Vey, 1960; Lund Museum, 1995",
            "Kim Vey, 1975; Lund Museum, 1995",
            ["Kim Vey", "Lund Museum"],
            "“Kim Vey” got it in 1960 according to 1.csv, row 2, but in 1975 according to 2.csv",
        ),
    ],
)
def test_accounts_that_disagree_are_all_in_the_chain_and_say_so(museum, police, names, words):
    own = history(museum, police)
    assert [name for name, _ in holders(own)] == names
    assert words in own.disagreements[0].words
    assert [account.source for account in own.accounts] == ["1.csv", "2.csv"]


def test_an_agent_whom_one_account_omits_is_no_disagreement():
    own = history(
        "Kim Vey, 1950; sold to Lee Roke, 1960",
        "Kim Vey; sold through Galerie Quill to Lee Roke, 1960",
    )
    assert [name for name, _ in holders(own)] == ["Kim Vey", "Galerie Quill", "Lee Roke"]
    assert own.disagreements == []


def test_the_standard_form():
    own = history(
        "1921–38: Otto Lenz, Austrian, 1870–1944 (Vienna) [1], confiscated by the Gestapo, 1938; "
        "[...]; possibly (Galerie Quill, Munich) by 1950; sale, Thane Rooms, London, 3 May 1951, "
        "lot 4, to Harlow Museum\n[1] His stamp."
    )
    assert written(own) == (
        "Otto Lenz [1870-1944], Vienna, 1921 until 1938 [1]; seized by Gestapo, 1938 [1].\n"
        "Possibly (Galerie Quill, Munich), by 1950; (sale, Thane Rooms, London, 3 May 1951); "
        "sold to Harlow Museum, 3 May 1951.\n\nNOTES:\n[1] His stamp."
    )


def test_the_standard_form_keeps_a_doubted_date_and_a_holder_in_no_order():
    statement = "Otto Lenz, 1921 until 1938?; Harlow Museum, 1950"
    text = written(history(statement, row("Berta Roth|owned|Cup|")))
    assert text.startswith("Otto Lenz, 1921 until 1938?")
    assert text.endswith("at an unknown time: Berta Roth.")


def test_a_disputed_date_spans_both_years_and_hides_no_sale_of_the_nazi_era():
    statement = "Otto Lenz, Florence, by 1900; sold {} to Kim Vey, Chicago; bequest 1955 to Museum"
    own = history(statement.format(1927), statement.format(1937), date="1900")
    assert holders(own)[1] == ("Kim Vey", "1927 or 1937 until 1955")
    assert [(each.priority, each.kind) for each in asked(own)][:2] == [
        (2, "change of hands"),
        (5, "conflict"),
    ]


@pytest.mark.parametrize(
    "loss",
    [
        "his forced sale, Thane & Co., Berlin, 12 March 1935, lot 41",
        "given to Karl Thane in exchange for exit visas, 1941",
        "taken during the punitive expedition, 1927",
        "1943, deposited at a bank [1]. Kim Vey, 1950\n[1] He reported it as looted",
        "confiscated by the Gestapo, 1940; returned to the Dutch government, 1946",
    ],
)
def test_the_standard_form_hides_no_loss(loss):
    text = written(history(f"Otto Lenz, Berlin, by 1920; {loss}; Harlow Museum, 1963"))
    assert asked(history(text))[0][:2] == (1, "seizure")
    assert "restituted" not in text


@pytest.mark.parametrize("statement", ["Provenance unknown.", "[...]", "Found in collection"])
def test_a_statement_with_no_holder_is_a_gap(statement):
    own = history(statement, date="1900", date_acquired="1960")
    assert (written(own), asked(own)[0].kind) == ("", "gap")

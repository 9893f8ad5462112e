"""What is typed for a query's parameter becomes what the query compares it with."""

import pytest

import findspot
from findspot import FindspotError
from findspot.case.parameters import from_text


def test_typed_parameters_are_numbers_and_days_where_they_meet_one(case, write):
    rows = "Ada,sold_to,Ben,1965", "Ben,sold_to,Cy,1955", "Cy,knows,Dora,1975"
    findspot.load(case, write("ledger.csv", "subject,predicate,object,date", *rows))

    def years(condition, text):
        cypher = f"MATCH (a)-[r]->() WHERE {condition} RETURN r.earliest.year AS y ORDER BY y"
        return [row["y"] for row in findspot.query(case, cypher, from_text(cypher, {"x": text}))]

    assert years("r.earliest.year >= $x", "1960") == [1965, 1975]
    assert years("$x = r.latest.year", "1955") == [1955]
    assert years("r.latest < $x", "1966-01-01") == [1955, 1965]
    assert from_text("MATCH (e {name: $x}) RETURN $x", {"x": "103"}) == {"x": "103"}
    with pytest.raises(FindspotError, match="write it as 1970-11-14"):
        years("r.latest < $x", "1966")


@pytest.mark.parametrize("text", ["1870s", "18x", "1,871", "1871-05", "c. 1871", "soon"])
@pytest.mark.parametrize("condition", ["c.earliest.year >= $x", "toInteger($x) < c.latest.year"])
def test_what_is_no_year_is_refused_where_one_is_needed(condition, text):
    with pytest.raises(FindspotError, match="compared with a year"):
        from_text(f"MATCH (c:Claim) WHERE {condition} RETURN count(*)", {"x": text})


def test_a_number_that_stays_text_is_noted(notices):
    given = {"price": "1,400", "month": "May"}
    assert from_text("MATCH (e {month: $month}) WHERE e.price > $price RETURN e", given) == given
    assert notices == [
        "$price is “1,400”, which is no plain number such as 1400, and matches none."
    ]

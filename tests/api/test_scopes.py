from datetime import date, datetime

import pytest

from findspot import BadArgument
from findspot.api.scopes import limit_to


@pytest.mark.parametrize("before", ["1800", "1901"])
def test_a_period_with_no_day_in_it_is_refused(before):
    with pytest.raises(BadArgument, match=f"No day is both after 1900 and before {before}"):
        limit_to(after="1900", before=before)
    assert limit_to(after="1900", before="1901-01-02").after == (1900, 12, 31)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (1909, "1909"),
        (79, "AD 79"),
        (-450, "450 BC"),
        (date(1970, 11, 4), "4 November 1970"),
        (datetime(1970, 11, 4, 12, 30), "4 November 1970"),
    ],
)
def test_a_limit_may_be_a_year_or_a_date(given, words):
    assert limit_to(after=given) == limit_to(after=words)
    assert limit_to(before=given) == limit_to(before=words)


def test_one_string_is_a_list_of_one():
    scope = limit_to(sources="a.csv", stances="denied", domains="example.org")
    assert scope == limit_to(sources=["a.csv"], stances=["denied"], domains=["example.org"])


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"stances": "true"}, "“true” is no stance. Say asserted, attributed or denied."),
        ({"view": "mail"}, "“mail” is no view. Say people, messages or record."),
        ({"most_recipients": 0}, "at least 1"),
        ({"after": "soon"}, "soon"),
        ({"before": "by 1970"}, "open-ended"),
    ],
)
def test_a_limit_with_no_meaning_is_refused(limits, message):
    with pytest.raises(BadArgument, match=message):
        limit_to(**limits)

import pytest

from findspot import FindspotError
from findspot.api.scopes import limit_to


@pytest.mark.parametrize("before", ["1800", "1901"])
def test_a_period_with_no_day_in_it_is_refused(before):
    with pytest.raises(FindspotError, match=f"No day is both after 1900 and before {before}"):
        limit_to(after="1900", before=before)
    assert limit_to(after="1900", before="1901-01-02").after == (1900, 12, 31)

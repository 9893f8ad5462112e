import pytest

import findspot
from tests.support import mock_model


@pytest.fixture
def read_sales():
    """Has a mock language model read these sales in a case, and gives the ids that wait."""

    def read(case, *sales, model="tiny"):
        with mock_model(*sales) as (url, _):
            findspot.extract(case, only=["relations"], model=model, endpoint=f"{url}/v1")
        return [claim["id"] for claim in findspot.unreviewed(case)]

    return read

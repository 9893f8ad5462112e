"""On a server with no Graph Data Science, only its own features refuse."""

import pytest

import findspot
from findspot import FindspotError
from tests.support import select, separate_server


def test_all_else_works(tmp_path, write, monkeypatch, notices):
    rows = (f"Dealer {n % 4},sold_to,Buyer {n // 2}" for n in range(12))
    with separate_server(tmp_path, has_gds=False) as address, findspot.Case(tmp_path / "c") as case:
        select(address, monkeypatch)
        job = findspot.run(case, write("a.csv", *rows), model="transe")
        assert job["rewire"]["added"] == 1
        assert {shift["pagerank"] for shift in job["rewire"]["shifts"]} == {None}
        assert any("need Graph Data Science" in notice for notice in notices)
        assert findspot.find_leads(case, model="transe")
        with pytest.raises(FindspotError, match="no Graph Data Science plugin"):
            findspot.find_leads(case, model="transe", engine="gds")
        with pytest.raises(FindspotError, match=r"gds\.version"):
            findspot.query(case, "RETURN gds.version()")
        findspot.judge(case, "Dealer 0", "Dealer 2", "same")
        assert len(findspot.centrality(case)) == 9
        assert findspot.backup(case, tmp_path / "b.findspot")["claims"] == 12
        assert findspot.withdraw(case, "a.csv")["claims"] == 12

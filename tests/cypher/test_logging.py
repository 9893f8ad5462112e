import findspot


def test_the_driver_s_own_warnings_stay_out_of_the_log(case, write, caplog):
    findspot.load(case, write("a.csv", "Lenz,sold to,Keller"))
    assert findspot.query(case, "MATCH (a)-[:!PREDICTED]->(b:Entity) RETURN a.colour")
    assert [record for record in caplog.records if record.name.startswith("neo4j")] == []

from tests.sequences.machine import work_cases


def test_decisions_last_and_the_graph_follows_the_record_in_any_sequence(database, tmp_path):
    assert work_cases(tmp_path, database, cases=5, steps=30, first_seed=0) >= 80

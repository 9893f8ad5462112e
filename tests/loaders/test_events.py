from collections import defaultdict

import pytest

from findspot import loaders

MAPPING = """
entities = { a.name = "{subject}", b.name = "{object}" }
claims = [{ subject = "a", predicate = "{predicate}", object = "b", event = "sale" }]
"""
KEYED = f'{MAPPING}events.sale.key = "{{event}}"'
HEADER = "subject,predicate,object,event\n"
ROWS = ["Lenz,sold to,Keller,1\n", "Thane,sold to,Varro,2\n", "Lenz,sold,Krater,1\n"]


def events(*readings):
    """The objects of each event's claims, by its id."""
    found = defaultdict(set)
    for claim in (claim for reading in readings for claim in reading.claims if claim.event):
        found[claim.event].add(claim.object.name)
    return found


@pytest.mark.parametrize("mapping", [None, MAPPING, KEYED])
def test_an_event_outlasts_renaming_sorting_and_changes_to_other_rows(load, mapping):
    before = events(load(HEADER + "".join(ROWS), "sales.csv", mapping))
    rows = ["Quill,sold to,Brandt,3\n", *ROWS[::-1]]
    after = events(load(HEADER + "".join(rows).replace("Thane", "Thale"), "copy.csv", mapping))
    kept = [sorted(after[event]) for event in before if event in after]
    assert kept == ([["Keller"], ["Krater"]] if mapping == MAPPING else [["Keller", "Krater"]])


def test_twin_rows_are_two_events(load):
    assert len(events(load(HEADER + ROWS[0] * 2, mapping=MAPPING))) == 2


@pytest.mark.parametrize("mapping", [None, KEYED])
def test_event_1_of_two_files_is_two_events(save, mapping):
    files = [save("a.csv", HEADER + ROWS[0]), save("b.csv", HEADER + ROWS[2])]
    readings = loaders.read(files, mapping=mapping and save("sales.toml", mapping))
    assert [*events(*readings).values()] == [{"Keller"}, {"Krater"}]

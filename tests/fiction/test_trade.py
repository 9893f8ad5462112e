from findspot import loaders
from findspot.fiction.files import write_demo
from findspot.record.snapshot import snapshot


def test_the_demo_is_typed_dated_sourced_and_labelled_as_fiction(tmp_path):
    record, withheld = write_demo(tmp_path, seed=0)
    [reading] = loaders.read([record])
    graph = snapshot(reading.claims)
    links = [claim for claim in reading.claims if claim.object]
    assert not reading.rejected
    assert 380 <= len(graph.keys) <= 420
    assert {"Person", "Object", "Museum"} <= set(graph.types)
    assert all("fictional" in claim.citation for claim in links)
    assert sum(claim.when is not None for claim in links) > len(links) / 2
    assert len(withheld) > 100
    assert withheld.isdisjoint((c.subject.name, c.predicate, c.object.name) for c in links)


def test_the_seed_decides_the_trade(tmp_path):
    first, again, other = (write_demo(tmp_path, seed).record.read_text() for seed in (1, 1, 2))
    assert first == again != other

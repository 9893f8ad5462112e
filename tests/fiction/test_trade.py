import pytest

from findspot import loaders
from findspot.fiction.files import MAPPING, write_story, write_trade
from findspot.fiction.trade import invent_trade
from findspot.record.documents import documents_in
from findspot.record.snapshot import snapshot
from findspot.record.source import Cited


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    folder = write_story(tmp_path_factory.mktemp("story"))
    return loaders.read([folder], mapping=folder / MAPPING)


def links_in(readings):
    claims = (claim for reading in readings for claim in reading.claims if claim.object)
    return {(claim.subject.name, claim.predicate, claim.object.name) for claim in claims}


def test_the_trade_is_typed_dated_sourced_and_labelled_as_fiction(tmp_path):
    record, withheld = write_trade(tmp_path, seed=0)
    [reading] = loaders.read([record])
    graph = snapshot(reading.claims)
    links = [claim for claim in reading.claims if claim.object]
    assert not reading.rejected
    assert 380 <= len(graph.keys) <= 420
    assert {"Person", "Object", "Museum"} <= set(graph.types)
    assert all("fictional" in claim.citation for claim in links)
    assert sum(claim.when is not None for claim in links) > len(links) / 2
    assert len(withheld) > 100
    assert withheld.isdisjoint(links_in([reading]))


def test_the_seed_decides_the_trade(tmp_path):
    first, again, other = (write_trade(tmp_path, seed).record.read_bytes() for seed in (1, 1, 2))
    assert first == again != other


def test_the_story_loads_whole_and_says_everywhere_that_it_is_fiction(story):
    assert [reading.rejected for reading in story] == [[]] * 9
    assert all("fiction" in reading.title for reading in story)
    claims = [Cited(claim, reading.source()) for reading in story for claim in reading.claims]
    assert all("(fictional)" in claim.citation for claim, _ in claims if claim.object)
    assert ["is fiction" in article.text for article in documents_in(claims)] == [True] * 4


@pytest.mark.parametrize("seed", range(20))
def test_any_trade_has_its_broker_in_the_1980s_and_no_dealing_of_the_storys(story, seed):
    """A shared link could be one that is withheld, and the story would then give it away."""
    statements = [own for own in invent_trade(seed).statements if own.date]
    assert links_in(story).isdisjoint(statement.link for statement in statements)
    years = [int(own.date[-4:]) for own in statements if "Odile Marchevin" in own.link]
    assert len(years) >= 15
    assert {year // 10 for year in years} == {198}

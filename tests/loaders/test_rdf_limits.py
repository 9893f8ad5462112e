import pytest

from findspot import loaders
from findspot.errors import FindspotError
from findspot.util.limits import DEEPEST, LONGEST_TEXT

START = "<http://example.org/a> <http://example.org/b> "
NESTINGS = {
    "nodes": ("[ <http://example.org/b> ", " ]"),
    "lists": ("( ", " )"),
    "annotations": ("1 {| <http://example.org/b> ", " |}"),
}
LITERALS = {
    "a.ttl": START + '"%s" .',
    "a.nt": START + '"%s" .',
    "a.jsonld": '{"@id": "http://example.org/a", "http://example.org/b": "%s"}',
    "a.rdf": '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description rdf:about="http://example.org/a"><rdf:value>%s</rdf:value>'
    "</rdf:Description></rdf:RDF>",
}


@pytest.mark.parametrize("kind", NESTINGS)
def test_turtle_nests_to_the_limit_and_no_further(kind, write):
    def read(depth):
        opening, closing = NESTINGS[kind]
        signs = f'{START} "{"[(" * 200}" . # {"[" * 200}'
        return loaders.read(
            [write("a.ttl", signs, f"{START}{opening * depth}1{closing * depth} .")]
        )

    assert len(read(DEEPEST)[0].claims) > DEEPEST
    with pytest.raises(FindspotError, match="limit of 100 levels"):
        read(DEEPEST + 1)


@pytest.mark.parametrize("length", [LONGEST_TEXT + 1, 4 * LONGEST_TEXT])
@pytest.mark.parametrize("name", LITERALS)
def test_a_literal_past_the_limit_is_refused(name, length, write):
    with pytest.raises(FindspotError, match="limit of 5,000,000 characters"):
        loaders.read([write(name, LITERALS[name] % ("x" * length))])


def test_a_literal_at_the_limit_loads(write):
    [reading] = loaders.read([write("a.ttl", LITERALS["a.ttl"] % ("x" * LONGEST_TEXT))])
    assert [len(claim.value) for claim in reading.claims] == [LONGEST_TEXT]

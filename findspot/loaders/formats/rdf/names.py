"""Words for the URIs of one RDF file."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from findspot.loaders.text import clean
from findspot.record.exchange import RDF
from findspot.record.keys import Mention, predicate_key

Node = NamedNode | BlankNode

# Terms are known by their last part, whatever the vocabulary. The best comes first.
LABELS = ("prefLabel", "label", "name", "title")
CONTENTS = ("literalForm", "P190_has_symbolic_content", "value")
# These lead to a node that holds the name, as in CIDOC-CRM and SKOS-XL.
NAMED_BY = ("prefLabel", "P131_is_identified_by", "P102_has_title", "P1_is_identified_by")


class RdfNames:
    """The name and key of each node in one file, and the words for each predicate."""

    def __init__(self, quads: Sequence[Quad], sha256: str) -> None:
        self._namespace = f"file-{sha256[:12]}"
        nodes = dict.fromkeys(
            end for quad in quads for end in (quad.subject, quad.object) if isinstance(end, Node)
        )
        # A parser gives unnamed nodes random ids, and keys must not change between loads.
        blanks = (node for node in nodes if isinstance(node, BlankNode))
        self._blanks = {node: f"b{number}" for number, node in enumerate(blanks, start=1)}
        self._labels = _labels(quads)
        self._holders = _holders(quads, self._labels)
        self._endings = Counter(_ending(node.value) for node in nodes)
        self._predicates = self._worded({quad.predicate for quad in quads})

    def mention(self, node: Node) -> Mention:
        label = self._labels.get(self._holders.get(node, node))
        if isinstance(node, BlankNode):
            return Mention.keyed(self._namespace, self._blanks[node], label or self.written(node))
        ending = _ending(node.value)
        is_telling = self._endings[ending] == 1 and re.search(r"[^\W\d]{2}", ending)
        return Mention.keyed("uri", node.value, label or (ending if is_telling else node.value))

    def is_named_through(self, node: Node, holder: Node) -> bool:
        return self._holders.get(node) == holder

    def predicate(self, node: NamedNode) -> str:
        return self._predicates[node]

    def kind(self, node: Node) -> str:
        unlabelled = self.written(node) if isinstance(node, BlankNode) else _ending(node.value)
        return self._labels.get(node) or unlabelled

    def written(self, term: Node | Literal) -> str:
        return f"_:{self._blanks[term]}" if isinstance(term, BlankNode) else str(term)

    def _worded(self, predicates: set[NamedNode]) -> dict[NamedNode, str]:
        """Return the words for each predicate.

        `soldTo` is “sold to”. Two URIs that would read alike keep their URIs beside that.
        """
        words = {node: self._labels.get(node) or _spaced(node.value) for node in predicates}
        uses = Counter(predicate_key(words[node]) for node in words if node.value != f"{RDF}type")
        return {
            node: word if uses[predicate_key(word)] <= 1 else f"{word} ({node.value})"
            for node, word in words.items()
        }


def _ending(uri: str) -> str:
    return clean(unquote(re.split("[#/:]", uri.rstrip("#/"))[-1]).replace("_", " ")) or uri


def _spaced(uri: str) -> str:
    return re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda m: f" {m[0].lower()}", _ending(uri))


def _term(quad: Quad) -> str:
    return re.split("[#/]", quad.predicate.value)[-1]


def _labels(quads: Sequence[Quad]) -> dict[object, str]:
    """Return each node's best label: by its term, and then in English or in no language."""
    terms = (*LABELS, *CONTENTS)
    found = defaultdict(list)
    for quad in quads:
        label = quad.object
        if isinstance(label, Literal) and _term(quad) in terms and (text := clean(label.value)):
            is_foreign = not (label.language or "en").startswith("en")
            found[quad.subject].append((terms.index(_term(quad)), is_foreign, text))
    return {node: min(labels)[2] for node, labels in found.items()}


def _holders(quads: Sequence[Quad], labels: dict[object, str]) -> dict[object, object]:
    """Return the node that holds the name of each unlabelled one. A number is the last choice."""
    found = defaultdict(list)
    for quad in quads:
        if quad.subject not in labels and quad.object in labels and _term(quad) in NAMED_BY:
            label = labels[quad.object]
            rank = NAMED_BY.index(_term(quad)), any(map(str.isdigit, label)), label
            found[quad.subject].append((rank, quad.object))
    return {node: min(holders, key=lambda pair: pair[0])[1] for node, holders in found.items()}

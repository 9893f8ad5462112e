"""A graph's entities, found in documents by the words of their names. It needs no model."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from findspot.extraction.kinds import BEFORE_A_SURNAME, PEOPLE, SURNAMES
from findspot.extraction.mentions import LinkedName
from findspot.extraction.offline.predicates import telling_stems, verbs_of_dealings
from findspot.extraction.offline.words import TAGS, stem
from findspot.extraction.provenance.places import is_place
from findspot.extraction.readings import by_grammar, readings_of
from findspot.extraction.sentences import sentences
from findspot.identity.names import BODIES, TITLES, WIVES
from findspot.record.claim import Claim
from findspot.record.corpus import JOINING, Corpus
from findspot.record.documents import DESCRIBED, Document
from findspot.record.graph import Floats, Graph, Ints
from findspot.record.keys import Mention, plain
from findspot.record.kinds import BASIC_KINDS, EITHER, PERSON

Words = tuple[str, ...]
Found = tuple[int, int, int]
"""An entity, and where its name starts and ends among a sentence's words."""

WORD = re.compile(r"[^\W_]+")
ASIDE = re.compile(r"\(([^()]*)\)")
# It is matched against the words alone, where "didn't" is "didn t".
NEGATION = re.compile(
    r"(?i)\b(?:not(?! (?:only|just|least|until)\b)|never|cannot|(?<=n )t|neither|nor|nobody|"
    r"no(?! (?:\d|doubt|fewer|less|longer))|den(?:y|ies|ied|ying|ial)|refus\w+|refut\w+|"
    r"(?:none|nothing)(?! but| other)|untrue|falsely|wrongly)\b"
)
MAX_WORDS, MOST_NAMESAKES, LEAST_SHARE = 12, 5, 0.5
# A word that would pair more sentences and names than this tells little, and takes much memory.
MOST_PAIRS = 200_000
SMALL_WORDS = frozenset().union(*TAGS.values())
NO_SURE_SURNAMES = SURNAMES | BEFORE_A_SURNAME | {*PEOPLE["surnames_like_words"].split()}


class Sentence(NamedTuple):
    """A sentence's words, as written and in their usual forms."""

    document: int
    start: int
    end: int
    written: list[str]
    forms: list[str]


def corpus_of(graph: Graph, documents: Sequence[Document], read: Sequence[Claim] = ()) -> Corpus:
    """Return where the documents name each entity, and what they say of it.

    `read` has the links that a machine has read there. The grammar reads the other documents.
    """
    texts = [[*_sentences(number, own.text)] for number, own in enumerate(documents)]
    every = [sentence for text in texts for sentence in text]
    common = {form for x in every for word, form in zip(*x[3:], strict=True) if word.islower()}
    names = _Names(graph, common | SMALL_WORDS | TITLES | WIVES)
    found = [[*names.in_document(*pair)] for pair in zip(documents, texts, strict=True)]
    starts = [0, *accumulate(len(own.forms) for own in every)]
    mentions = [
        (place, entity, starts[place] + start, starts[place] + end)
        for place, own in enumerate(chain.from_iterable(found))
        for entity, start, end in own
    ]
    forms = dict.fromkeys([*JOINING, *sorted({form for own in every for form in own.forms})])
    numbers, verbs = {form: n for n, form in enumerate(forms)}, verbs_of_dealings(graph.predicates)
    words = np.array([numbers[form] for own in every for form in own.forms], dtype=np.int64)
    held = sparse.csr_array((np.ones(len(words)), words.copy(), starts), (len(every), len(numbers)))
    held.sum_duplicates()
    telling = map(telling_stems, graph.predicates)
    corpus = Corpus(
        documents=tuple(own.id for own in documents),
        keys=tuple(own.own.key for own in documents),
        sentences=np.array([own[:3] for own in every], dtype=np.int64).reshape(-1, 3),
        words=words,
        lengths=np.diff(starts),
        mentions=np.array(sorted(mentions), dtype=np.int64).reshape(-1, 4),
        negations=np.array([*_negations(every, starts)], dtype=np.int64),
        echoes=_echoes(held.sign(), numbers, names.main, len(graph.keys)),
        dealings=tuple(verbs),
        cues=_cues(held, [*map(stem, forms)], dict(enumerate(telling)) | verbs),
    )
    done = {claim.excerpt.document for claim in read if claim.excerpt}
    unread = (
        (document, [*_linked(graph, document, text, own)])
        for document, text, own in zip(documents, texts, found, strict=True)
        if document.id not in done
    )
    claims = chain(read, by_grammar(unread, graph.predicates))
    return replace(corpus, readings=readings_of(graph, corpus, claims))


def _sentences(number: int, text: str) -> Iterator[Sentence]:
    for start, end in sentences(text):
        written = WORD.findall(text, start, end)
        yield Sentence(number, start, end, written, [*map(_form, written)])


def _negations(text: Sequence[Sentence], starts: Sequence[int]) -> Iterator[int]:
    for sentence, start in zip(text, starts, strict=False):
        words = " ".join(sentence.written)
        yield from (start + words.count(" ", 0, x.start()) for x in NEGATION.finditer(words))


def _linked(
    graph: Graph, document: Document, text: Sequence[Sentence], found: Sequence[list[Found]]
) -> Iterator[LinkedName]:
    """Yield a document's names in order, as the grammar takes them."""
    for sentence, own in zip(text, found, strict=True):
        words = [*WORD.finditer(document.text, sentence.start, sentence.end)] if own else []
        for entity, start, end in sorted(own, key=lambda each: each[1]):
            kind = graph.kinds[entity] if graph.kinds else None
            meant = Mention(graph.keys[entity], graph.names[entity])
            span = words[start].start(), words[end - 1].end()
            yield LinkedName(*span, kind if kind in BASIC_KINDS else None, meant, True)


class _Names:
    """The names of a graph's entities, by their words."""

    def __init__(self, graph: Graph, common: set[str]) -> None:
        self.main: dict[int, Words] = {}
        self._keys, self._common = graph.keys, common
        bearers: dict[Words, dict[int, bool]] = defaultdict(dict)
        for entity in np.flatnonzero(~graph.placeholder).tolist():
            for name in (graph.names[entity], *(graph.aliases[entity] if graph.aliases else ())):
                for spelling in _spellings(name):
                    words = tuple(map(_form, spelling))
                    self.main.setdefault(entity, words)
                    bearers[words][entity] = spelling[0][0].isupper()
        self._bearers = {x: own for x, own in bearers.items() if len(own) <= MOST_NAMESAKES}
        """Each with whether the name starts with a capital."""
        self.main = {x: own for x, own in self.main.items() if own in self._bearers}
        self._openings = {own[:n] for own in self._bearers for n in range(1, len(own) + 1)}
        self._sole = dict(self._sole_surnames(graph))

    def _sole_surnames(self, graph: Graph) -> Iterator[tuple[str, int]]:
        """Yield each surname that is in no other entity's name and no word, with its bearer."""
        uses = Counter(word for own in self.main.values() for word in {*own})
        for entity, words in self.main.items():
            written = WORD.findall(ASIDE.sub(" ", graph.names[entity]))
            is_person = graph.kinds and graph.kinds[entity] in (PERSON, EITHER)
            if not (is_person and written[1:] and self._short(words) == words[-1]):
                continue
            first, *_, last = written
            is_word = plain(last) in NO_SURE_SURNAMES or is_place(last)
            if uses[words[-1]] == 1 and first[0].isupper() and last[0].isupper() and not is_word:
                yield words[-1], entity

    def in_document(self, document: Document, text: Sequence[Sentence]) -> Iterator[list[Found]]:
        """Yield each sentence's names.

        A surname means its bearer whom the text names most, or else its only one in the graph.
        """
        whole = [_outermost([*self._in_sentence(document, sentence)]) for sentence in text]
        short: dict[str, list[int]] = defaultdict(list)
        times = Counter(entity for found in whole for entity, _, _ in found)
        for entity, own in times.most_common():
            word = self._short(self.main.get(entity, ()))
            if word and all(times[other] == own for other in short[word]):
                short[word].append(entity)
        loose = [[*self._loose(*pair)] for pair in zip(text, whole, strict=True)]
        # A document that names a Maria Lenz means her by "Lenz", and not the graph's Otto.
        others = {x.forms[at] for x, own in zip(text, loose, strict=True) for at, y in own if y}
        for sentence, found, capitals in zip(text, whole, loose, strict=True):
            for at in (at for at, is_anothers in capitals if not is_anothers):
                word = sentence.forms[at]
                is_sole = word in self._sole and word not in others and _is_bare(sentence, at)
                meant = short.get(word) or ([self._sole[word]] if is_sole else [])
                found.extend((entity, at, at + 1) for entity in meant)
            yield found

    def _loose(self, sentence: Sentence, found: list[Found]) -> Iterator[tuple[int, bool]]:
        """Yield where a capital is in no known name, and whether it ends some other name."""
        *_, written, forms = sentence
        taken = {at for _, start, end in found for at in range(start, end)}
        for at, word in enumerate(written):
            if word[0].isupper() and at not in taken:
                yield at, at > 0 and written[at - 1].istitle() and forms[at - 1] not in self._common

    def _in_sentence(self, document: Document, sentence: Sentence) -> Iterator[Found]:
        *_, written, forms = sentence
        for start in range(len(forms)):
            end = start + 1
            while end <= len(forms) and (words := tuple(forms[start:end])) in self._openings:
                for entity, has_capital in self._bearers.get(words, {}).items():
                    # "US" is not "us", but a table may write "Looters" for "looters".
                    is_word = has_capital and words[0] in SMALL_WORDS and written[start].islower()
                    space, _, own = self._keys[entity].partition(":")
                    if not is_word and (space != DESCRIBED or own.startswith(document.id)):
                        yield entity, start, end
                end += 1

    def _short(self, words: Words) -> str | None:
        """Return the word that may stand for a whole name: Lenz, or the Getty."""
        telling = [word for word in words if word not in BODIES]
        last = telling[-1] if telling and words[1:] else ""
        return last if len(last) > 2 and last.isalpha() and last not in self._common else None


def _is_bare(sentence: Sentence, at: int) -> bool:
    """Return whether a word stands as a surname does, and not as in "a Lenz" or "Lenz Street"."""
    following = sentence.written[at + 1 : at + 2]
    has_article = at > 0 and sentence.forms[at - 1] in ("a", "an", "the")
    return not has_article and not any(word.istitle() for word in following)


@lru_cache(maxsize=2**16)
def _form(word: str) -> str:
    """Return one spelling for a word's capitals, accents and plural."""
    bare = plain(word)
    return bare[:-1] if len(bare) > 3 and bare[-1] == "s" and bare not in SMALL_WORDS else bare


def _spellings(name: str) -> list[list[str]]:
    """Return a name's words, with and without what is in brackets, and any acronym there."""
    acronyms = [aside for aside in ASIDE.findall(name) if aside.isupper()]
    found = [WORD.findall(own) for own in (ASIDE.sub(" ", name), name, *acronyms)]
    found = [own[1:] if own and own[0].lower() == "the" else own for own in found]
    # A bare number in prose is a year or a price.
    return [own for own in found if 0 < len(own) <= MAX_WORDS and not "".join(own).isdigit()]


def _outermost(found: list[Found]) -> list[Found]:
    """Return the names that are no part of a longer one, as York is of New York."""
    spans = {(start, end) for _, start, end in found}
    inner = {a for a in spans for b in spans if a != b and b[0] <= a[0] and a[1] <= b[1]}
    return [own for own in found if own[1:] not in inner]


def _cues(held: sparse.csr_array, stems: Sequence[str], cues: dict[int, set[str]]) -> Ints:
    """Return each sentence with each predicate of which it has a word."""
    rows = [
        (sentence, predicate)
        for predicate, own in cues.items()
        for sentence in np.flatnonzero(held @ np.isin(stems, [*own])).tolist()
    ]
    return np.array(rows, dtype=np.int64).reshape(-1, 2)


def _echoes(
    held: sparse.csr_array, numbers: dict[str, int], names: dict[int, Words], size: int
) -> Floats:
    """Return where a sentence has most of a name's words, each weighed by its rarity."""
    uses = held.sum(axis=0)
    rarity = np.log1p(max(held.shape[0], 1) / (1 + np.r_[uses, 0]))
    cells = {(x, numbers.get(word, len(numbers))) for x, own in names.items() for word in own}
    entities, words = np.array(sorted(cells), dtype=np.int64).reshape(-1, 2).T
    shares = rarity[words] / np.bincount(entities, rarity[words], size)[entities]
    kept = (np.bincount(words)[words] * np.r_[uses, 0][words] <= MOST_PAIRS) & (words < len(uses))
    by_word = sparse.csr_array((shares[kept], (words[kept], entities[kept])), (len(uses), size))
    found = (held @ by_word).tocoo()
    rows: Floats = np.column_stack([*found.coords, found.data])[found.data >= LEAST_SHARE]
    return rows

"""All the statements that a document may make."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from findspot.extraction.known import KnownEntities
from findspot.extraction.mentions import LinkedName
from findspot.extraction.offline.candidate import Candidate
from findspot.extraction.offline.chunks import chunks
from findspot.extraction.offline.pairs import of_pairs
from findspot.extraction.offline.predicates import Predicate
from findspot.extraction.offline.referents import Referents
from findspot.extraction.offline.sentence import Sentence
from findspot.extraction.offline.verbs import of_verbs
from findspot.extraction.offline.words import FRAMES, is_english, stem
from findspot.extraction.sentences import sentences
from findspot.record.documents import Document


def candidates(
    document: Document,
    names: Sequence[LinkedName],
    predicates: Sequence[Predicate],
    known: KnownEntities,
) -> Iterator[Candidate]:
    """Yield what each sentence's verbs say, and each pair of names that may be linked."""
    verbs = {stem(verb) for own in FRAMES.values() for verb in own}
    verbs = verbs.union(*(frame.stems for each in predicates for frame in each.frames))
    if not is_english(document.text):
        # Its verbs mean nothing to the grammar, so only the model can tell what links two names.
        predicates = [
            own._replace(frames=(), is_of_pairs=True, needs_cue=False) for own in predicates
        ]
    referents, starts = Referents(document, known), [name.start for name in names]
    for start, end in sentences(document.text):
        own = names[bisect_left(starts, start) : bisect_left(starts, end)]
        if found := chunks(document.text, start, end, own, verbs):
            sentence = Sentence(found, referents.of(found))
            yield from of_verbs(document, (start, end), sentence, predicates)
            yield from of_pairs(document, (start, end), sentence, own, predicates)

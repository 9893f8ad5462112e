"""Records that may be of one object. Only a person merges them, so the audit asks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from findspot.cypher.reader import Reader
from findspot.extraction.provenance.history import History
from findspot.record.keys import BY_NAME, Mention, fold, plain

MAX_OF_ONE_NUMBER = 5


def possible_namesakes(reader: Reader, keys: Collection[str]) -> Iterator[str]:
    """Yield the keys of any entities that share a title or a number with these."""
    has_others = sum(bool(source.paths) for source in reader.sources()) > 1
    for own in reader.entities(keys).values() if has_others else ():
        for words in own.name, *own.numbers[:1]:
            yield reader.rules.merges.head(Mention.named(words).key)
        for number in own.numbers[:1]:
            yield from reader.keys_numbered(f"{plain(number)}\n", MAX_OF_ONE_NUMBER)[0]


def note_namesakes(histories: Sequence[History], reader: Reader) -> None:
    """Give each object the facts about its bare title or number, and the rows that have both."""
    by_label: dict[tuple[str, ...], list[History]] = defaultdict(list)
    for own in histories:
        is_bare = own.entity.key.startswith(f"{BY_NAME}:")
        by_label[(fold(own.entity.name),) if is_bare else _both(own)].append(own)
    apart = reader.told_apart
    for own in (own for own in histories if not own.entity.key.startswith(f"{BY_NAME}:")):
        labels = [(fold(words),) for words in (own.entity.name, *own.entity.numbers[:1])]
        alike = (other for label in {*labels, _both(own)} - {()} for other in by_label[label])
        sources = {account.source for account in own.accounts}
        own.namesakes = sorted(
            (
                other.accounts[0]
                for other in alike
                if other.accounts[0].source not in sources
                and frozenset((own.entity.key, other.entity.key)) not in apart
            ),
            key=lambda account: account.source,
        )


def _both(own: History) -> tuple[str, ...]:
    """Return a number with its title. An accession number such as 1963.25 is rare enough alone."""
    number = plain(own.entity.number or "")
    return (fold(own.entity.name) * number.isalnum(), number) if number else ()

"""An export adds only what is new: neither copies of the case's claims nor its maker's merges."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from findspot.case.changes import Change
from findspot.record.claim import Claim
from findspot.record.contents import cited_in
from findspot.record.copies import with_originals
from findspot.record.keys import Mention
from findspot.record.source import Source
from findspot.util.notices import notify
from findspot.util.words import count, first_of


def drop_copied_claims(change: Change) -> None:
    """Drop the claims in which an export only repeats a source of the case.

    It must not corroborate its own sources, whichever came first.
    """
    exports = [source for source in change.sources.values() if source.is_export]
    added = change.added
    files = {source: claims for source, claims in added.items() if not source.is_export}
    # Of two exports, the one that the case already has keeps the claims that they share.
    for export in sorted(exports, key=lambda source: source not in added) if added else ():
        claims = change.claims(export)
        # A colleague's merges change the keys, so any claim of the case may be the original.
        held = change.stated() if export in added else cited_in(files)
        others = [cited for cited in held if cited.source.id != export.id]
        pairs = with_originals(claims, (c for c in others if c.source.sha256 in change.sources))
        merged = _merged(pairs)
        new = [_unmerged(claim, merged) for claim, original in pairs if not original]
        if export in added:
            _say_differences(export, new, {cited.source for cited in others})
        if len(new) == len(claims):
            continue
        notify(
            f"{export.title} is an export, and {len(claims) - len(new):,} of its claims repeat "
            "their first sources, which the case has. They count once, and go if those do."
        )
        _say_merges(export, merged, change)
        old = next((source for source in change.before if source.sha256 == export.sha256), None)
        if old and Counter(change.claims(old)) == Counter(new):
            change.sources[export.sha256] = export._replace(id=old.id)
        else:
            change.rewrite(export, new)


def _merged(pairs: Sequence[tuple[Claim, Claim | None]]) -> dict[Mention, set[str]]:
    """Return the case's own keys for each name under a key that stands for several of them."""
    ours: dict[Mention, set[str]] = defaultdict(set)
    members: dict[str, set[str]] = defaultdict(set)
    for copy, original in pairs:
        for end, key in zip(copy.ends, original.keys, strict=True) if original else ():
            ours[end].add(key)
            members[end.key].add(key)
    return {end: keys for end, keys in ours.items() if len(members[end.key]) > 1}


def _unmerged(claim: Claim, merged: Mapping[Mention, set[str]]) -> Claim:
    """Return the claim about those who bear its names in this case."""

    def own(end: Mention) -> Mention:
        key, *namesakes = merged.get(end, [end.key])
        return end if namesakes else end._replace(key=key)

    return claim._replace(subject=own(claim.subject), object=claim.object and own(claim.object))


def _say_merges(export: Source, merged: Mapping[Mention, set[str]], change: Change) -> None:
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for end, keys in merged.items():
        groups[end.key] |= {change.reader.rules.merges.head(key): f"“{end.name}”" for key in keys}
    if apart := sorted(
        " and ".join(sorted(own.values())) for own in groups.values() if len(own) > 1
    ):
        notify(
            f"{export.title} has as one entity {first_of(apart, 5, '; ')}. Here they stay apart, "
            "unless you merge them with `findspot.judge`."
        )


def _say_differences(export: Source, new: Iterable[Claim], held: Iterable[Source]) -> None:
    titles = {source.title for source in held if source.paths}
    cited = Counter((claim.citation or "").rpartition(", ")[0] for claim in new)
    for title in sorted(titles & cited.keys()):
        notify(
            f"{export.title} has {count(cited[title], 'claim')} from {title} that yours lacks. "
            "If it was made before you corrected that file, withdraw it."
        )

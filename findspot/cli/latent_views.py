"""Latent spaces, as the terminal shows them."""

from typing import TYPE_CHECKING

from findspot.cli.terminal import say, table
from findspot.latent.atlas import CAPTION, Map
from findspot.presentation import latent as words
from findspot.presentation.wording import decimal
from findspot.util.words import count

if TYPE_CHECKING:
    from findspot.api.latent.clusters import ClusterRow, NeighbourRow
    from findspot.api.latent.cooccurrence import Cooccurrence
    from findspot.api.latent.gaps import GapRow
    from findspot.api.latent.holes import HoleRow
    from findspot.api.latent.spaces import LikelyLink
    from findspot.api.latent.what_if import Hypothesis


def components(drawn: Map) -> None:
    say(f"{count(len(drawn['points']), 'entity')}, as {drawn['model']} places them.")
    for number, axis in enumerate(drawn["components"], 1):
        title = f"Component {number}: {axis['variance']:.1%} of the variance"
        table(["one pole", "the other"], zip(axis["low"], axis["high"], strict=True), title)
        if note := words.degree_note(axis):
            say(note)
    say(f"\n{CAPTION}", "dim")


def clusters(found: list["ClusterRow"]) -> None:
    say(f"Clusters in {found[0]['model']}. X stands for a member.")
    for cluster in found:
        _entry(words.cluster_heading(cluster), words.cluster_notes(cluster))
    say(f"\n{CAPTION}", "dim")


def neighbours(found: list["NeighbourRow"]) -> None:
    rows = ([x["entity"], f"{x['distance']:.2f}", "; ".join(x["shared"]) or None] for x in found)
    table(["entity", "distance", "on record for both"], rows, f"Nearest in {found[0]['model']}")
    say(f"{CAPTION} {words.DISTANCE}", "dim")


def gaps(found: list["GapRow"]) -> None:
    for number, gap in enumerate(found, 1):
        _entry(words.gap_heading(number, gap), words.gap_notes(gap))
        _links(gap["links"], "Hypothesis: an entity there would have links such as")
    say(words.GAPS if found else words.NO_GAPS, "dim" if found else "")
    say("`findspot holes` lists entities that lack a link which their peers have.", "dim")


def holes(found: list["HoleRow"]) -> None:
    if found:
        rows = ([hole["entity"], hole["lacks"], words.peers(hole)] for hole in found)
        table(["entity X", "has no record of", "unlike"], rows)
    say(words.HOLES if found else words.NO_HOLES)


def hypothesis(found: "Hypothesis") -> None:
    say(f"What if: {found['expression']}", "bold")
    say(words.HYPOTHETICAL)
    rows = ([near["entity"], f"{near['distance']:.2f}"] for near in found["neighbours"])
    table(["entity", "distance"], rows, f"Nearest to it in {found['model']}")
    _links(found["links"], "Its likely links")
    say(words.DISTANCE, "dim")


def cooccurrence(found: "Cooccurrence") -> None:
    say(words.groups_summary(found))
    if found["tested"]:
        rows = (
            [name, *(decimal(figures[key]) for key in ("mrr", "hits@10", "mrr_new"))]
            for name, figures in found["models"].items()
        )
        table(["model", "MRR", "hits@10", "MRR, new"], rows, words.company_test(found))
        say(words.COMPANY_MRR, "dim")
    if found["neighbours"]:
        neighbours(found["neighbours"])


def _entry(heading: str, notes: list[str]) -> None:
    say(f"\n{heading}", "bold")
    for note in notes:
        say(f"  {note}")


def _links(links: list["LikelyLink"], title: str) -> None:
    table(["guess", "score"], ([words.likely_link(x), f"{x['score']:.3f}"] for x in links), title)

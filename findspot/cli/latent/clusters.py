"""Commands that list a latent space's regions, and an entity's neighbours there."""

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.latent.spaces import Space, show_entry
from findspot.cli.terminal import answer, say, table
from findspot.presentation import latent as words


@command(Task.LATENT)
def clusters(case: o.Case, model: Space = None) -> None:
    """List the regions of a model's space, and what sets each apart."""
    answer(findspot.clusters(case, model=model), _show_clusters)


@command(Task.LATENT)
def neighbours(case: o.Case, name: o.Name, model: Space = None, top: o.Top = 10) -> None:
    """List the entities that a model places nearest to one."""
    answer(findspot.neighbours(case, name, model=model, top=top), show_neighbours)


def _show_clusters(found: list["findspot.ClusterRow"]) -> None:
    say(f"Clusters in {found[0]['model']}. X stands for a member.")
    for cluster in found:
        show_entry(words.cluster_heading(cluster), words.cluster_notes(cluster))
    say(f"\n{words.CAPTION}", "dim")


def show_neighbours(found: list["findspot.NeighbourRow"]) -> None:
    rows = ([x["entity"], f"{x['distance']:.2f}", x["shared"] or None] for x in found)
    table(["entity", "distance", "on record for both"], rows, f"Nearest in {found[0]['model']}")
    say(f"{words.CAPTION} {words.DISTANCE}", "dim")

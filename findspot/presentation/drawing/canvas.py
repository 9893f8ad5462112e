"""A diagram as the data that the dashboard's canvas draws."""

from typing import Any

from findspot.api.views import short_id
from findspot.presentation.drawing import style
from findspot.presentation.drawing.layout import layers_of
from findspot.record.diagram import EVER, GUESSES, Diagram
from findspot.util.words import shortened

MOST_LINES, LONGEST_PREDICATES = 2, 40
# More thin lines than this have their words only when an end is clicked on.
FEW_THIN = 6


def canvas_data(diagram: Diagram) -> dict[str, Any]:
    """Return the nodes and the lines, each in the order in which their words get room."""
    strokes, legend = style.strokes_of(diagram), style.legend_of(diagram)
    layers = layers_of(diagram)
    guessed = {end for edge in diagram.edges for end in edge.ends}
    guessed -= {end for edge in diagram.edges if edge.kind not in GUESSES for end in edge.ends}
    nodes = [
        style.node_look(node)._asdict()
        | {
            "id": short_id(id),
            "name": style.cleaned(style.name_of(node)),
            "words": "\n".join(style.name_lines(node, MOST_LINES)),
            "type": style.cleaned(node.type),
            "radius": style.PICTURE_SIDE / 2 if node.picture else style.radius_of(node),
            "picture": node.picture,
            "isCentral": node.is_central,
            "isGroup": node.is_group,
            "isLasting": node.is_lasting,
            "isGuess": id in guessed and not node.is_central,
            "place": node.place or layers.get(id),
        }
        for id in style.by_importance(diagram)
        for node in [diagram.nodes[id]]
    ]
    lines = [
        {
            "id": short_id(f"{own.start}\n{own.end}\n{own.kind}"),
            "source": short_id(own.start),
            "target": short_id(own.end),
            "kind": own.kind,
            "colour": own.colour,
            "width": own.width,
            "dashes": style.PENS[own.kind].dashes,
            "bend": own.bend,
            "clearance": own.clearance,
            "isGuess": own.kind in GUESSES,
            "isMinor": own.is_minor,
            "isCounted": own.is_counted,
            "edges": [
                {
                    "words": shortened(style.cleaned(style.words_of(edge)), LONGEST_PREDICATES),
                    "head": own.head_of(edge),
                    "years": edge.years,
                    "hasUndated": edge.has_undated,
                    "links": edge.links,
                }
                for edge in own.edges
            ],
        }
        for own in sorted(strokes, key=lambda own: own.rank)
    ]
    signs = [look._asdict() | {"words": style.cleaned(x)} for x, look in legend.looks.items()]
    signs += [pen._asdict() | {"words": pen.meaning} for pen in legend.pens]
    return {
        "nodes": nodes,
        "lines": lines,
        "legend": signs + [{"words": note} for note in legend.notes],
        "years": style.years_in(diagram),
        "ever": EVER,
        "few": {"lines": style.FEW_STROKES, "thin": FEW_THIN},
        "detours": style.DETOURS,
    }

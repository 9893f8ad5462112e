"""Every expert, by the name under which it is trained, reported and asked for leads."""

from findspot.kge.geometries import GEOMETRIES
from findspot.prediction.experts.baselines import CommonNeighbours, Popularity
from findspot.prediction.experts.expert import Expert
from findspot.prediction.experts.latent import Latent
from findspot.prediction.experts.lookalikes import Lookalikes
from findspot.prediction.experts.numbers import Numbers
from findspot.prediction.experts.recency import Recency
from findspot.prediction.experts.rules import Rules
from findspot.prediction.experts.structure import Fit, Walks
from findspot.prediction.experts.text import Meaning
from findspot.prediction.experts.words import Words

EXPERTS: dict[str, type[Expert]] = {
    "popularity": Popularity,
    "common-neighbours": CommonNeighbours,
    "graphsage": Latent,
    **dict.fromkeys(GEOMETRIES, Latent),
    "rules": Rules,
    "walks": Walks,
    "roles": Fit,
    "lookalikes": Lookalikes,
    "text": Meaning,
    "words": Words,
    "numbers": Numbers,
    "recency": Recency,
}

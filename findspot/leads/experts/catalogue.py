"""Every expert, by the name under which it is trained, reported and asked for leads."""

from findspot.kge.geometries import GEOMETRIES
from findspot.leads.experts.baselines import CommonNeighbours, Popularity
from findspot.leads.experts.expert import Expert
from findspot.leads.experts.latent import Latent
from findspot.leads.experts.lookalikes import Lookalikes
from findspot.leads.experts.numbers import Numbers
from findspot.leads.experts.recency import Recency
from findspot.leads.experts.rules import Rules
from findspot.leads.experts.structure import Fit, Walks
from findspot.leads.experts.text import Meaning
from findspot.leads.experts.words import Words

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

"""Every expert, by the name under which it is trained, reported and asked for leads."""

from findspot.kge.geometries import GEOMETRIES
from findspot.prediction.experts.baselines import CommonNeighbours, Popularity
from findspot.prediction.experts.embedding import EmbeddingExpert
from findspot.prediction.experts.expert import Expert
from findspot.prediction.experts.lookalikes import LookalikesExpert
from findspot.prediction.experts.numbers import NumbersExpert
from findspot.prediction.experts.recency import RecencyExpert
from findspot.prediction.experts.rules import RulesExpert
from findspot.prediction.experts.structure import RolesExpert, WalksExpert
from findspot.prediction.experts.text import TextExpert
from findspot.prediction.experts.words import WordsExpert

EXPERTS: dict[str, type[Expert]] = {
    "popularity": Popularity,
    "common-neighbours": CommonNeighbours,
    "graphsage": EmbeddingExpert,
    **dict.fromkeys(GEOMETRIES, EmbeddingExpert),
    "rules": RulesExpert,
    "walks": WalksExpert,
    "roles": RolesExpert,
    "lookalikes": LookalikesExpert,
    "text": TextExpert,
    "words": WordsExpert,
    "numbers": NumbersExpert,
    "recency": RecencyExpert,
}

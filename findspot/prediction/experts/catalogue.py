"""Every expert, in the order in which the combiner reads their features."""

from findspot.kge.geometries import GEOMETRIES
from findspot.prediction.experts.baselines import CommonNeighbours, Popularity
from findspot.prediction.experts.documents import NearnessExpert, WordingExpert
from findspot.prediction.experts.embedding import EmbeddingExpert, GraphSageExpert
from findspot.prediction.experts.expert import Expert
from findspot.prediction.experts.lookalikes import LookalikesExpert
from findspot.prediction.experts.numbers import NumbersExpert
from findspot.prediction.experts.recency import RecencyExpert
from findspot.prediction.experts.rules import RulesExpert
from findspot.prediction.experts.structure import RolesExpert, WalksExpert
from findspot.prediction.experts.text import TextExpert
from findspot.prediction.experts.visual import VisualExpert
from findspot.prediction.experts.words import WordsExpert

_LISTED: list[type[Expert]] = [
    Popularity,
    CommonNeighbours,
    GraphSageExpert,
    *(EmbeddingExpert.of(name, geometry) for name, geometry in GEOMETRIES.items()),
    RulesExpert,
    WalksExpert,
    RolesExpert,
    LookalikesExpert,
    TextExpert,
    WordsExpert,
    NumbersExpert,
    RecencyExpert,
    NearnessExpert,
    WordingExpert,
    VisualExpert,
]
EXPERTS = {expert.name: expert for expert in _LISTED}

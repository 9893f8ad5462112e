"""All that Gephi might fuse or drop, between two people, and what it should hold instead."""

from findspot.record.claim import Claim, Stance
from findspot.record.dates import parse_when
from findspot.record.fact import Triple
from findspot.record.keys import Mention
from findspot.record.prediction import Prediction
from tests.exporters.writing import written

VARRO, KELLER = map(Mention.named, ("Varro", "Keller"))
NAMES = ("size", "Color", "x", "y", "z", "r", "g", "b", "xpos", "Label", "ID", "stated size")
ATTRIBUTES = {name: f"the {name} of it" for name in (*NAMES, "weight", "timeset", "nodelabel")}


def sale(row, date, **more):
    return Claim(VARRO, "sold to", KELLER, when=parse_when(date), locator=f"row {row}", **more)


CLAIMS = [
    sale(1, "1951"),
    sale(2, "1951", weight=3.0),
    sale(3, "1964"),
    sale(4, "1970", stance=Stance.ATTRIBUTED, attributed_to="a rival"),
    sale(5, "1971", certainty="possibly"),
    Claim(KELLER, "sold to", VARRO, locator="row 6", undirected=True),
    Claim(VARRO, "knows", KELLER, locator="row 7", undirected=True, weight=0.5),
    *(Claim(VARRO, name, value=text, locator="row 8") for name, text in ATTRIBUTES.items()),
]
GUESSES = [
    Prediction(Triple(VARRO.key, predicate, KELLER.key), 0.9, 0.25, "combined", "run 1")
    for predicate in ("lent to", "sold to")
]
# Each edge's label, date, locator, whether it is directed, and weight.
EDGES = [
    ("sold to", "1951", "row 1", True, 1),
    ("sold to", "1951", "row 2", True, 3),
    ("sold to", "1964", "row 3", True, 1),
    ("[attributed] sold to", "1970", "row 4", True, 1),
    ("[possibly] sold to", "1971", "row 5", True, 1),
    ("sold to", None, "row 6", False, 1),
    ("knows", None, "row 7", False, 0.5),
    ("[predicted] lent to", None, None, True, 1),
    ("[predicted] sold to", None, None, True, 1),
]


def tangle(folder, format):
    return written(folder, format, CLAIMS, GUESSES)

"""A small invented case with a lead for each list, and some that must be on none."""

import findspot

THINGS = ["bronze vase", "marble statue", "gold mask", "ivory lamp", "Thane hoard"]
ROWS = [
    "Giulio Varro,sold_to,Otto Lenz",
    "Otto Lenz,sold_to,Anna Keller",
    "Paul Brandt,sold_to,Anna Keller",
    "Dario Pell,sold_to,Maria Roke",
    "Dario Pell,sold_to,Orsk Museum",
    "Maria Roke,sold_to,Orsk Museum of Art",
    "Maria Roke,sold_to,Otto Lenz Gallery",
    "Paul Brandt,sold_to,Ambry smugglers",
    "Paul Brandt,advised,Maria Roke",
    "Paul Brandt,bribed,Dario Pell",
    "Maria Roke,bribed,Giulio Varro",
    "Giulio Varro,owned,bronze vase",
    "Otto Lenz,owned,marble statue",
    "Maria Roke,owned,gold mask",
    "Dario Pell,owned,ivory lamp",
    "Anna Keller,owned,Thane hoard",
    "gold mask,part_of,Thane hoard",
]
SENTENCE = "In 1972 Giulio Varro sold a krater to Anna Keller."
DENIAL = "Dario Pell never sold anything to Otto Lenz."
STATED = "Giulio Varro", "sold_to", "Anna Keller"
DENIED = "Dario Pell", "sold_to", "Otto Lenz"
NAMED = "Otto Lenz", "sold_to", "Otto Lenz Gallery"
REPEATED = "Dario Pell", "sold_to", "Orsk Museum of Art"
COLLECTED = "Anna Keller", "owned", "gold mask"


def load_trade(case, write):
    """Popularity is quick to train, and what sorts the leads is the same for every model."""
    findspot.load(case, [write("ledger.csv", *ROWS), write("affair.txt", SENTENCE, "", SENTENCE)])
    findspot.load(case, write("reply.txt", DENIAL))
    findspot.train(case, model="popularity")
    return case

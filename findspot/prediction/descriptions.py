"""What each model can and cannot express, in plain words."""

DESCRIPTIONS = {
    "popularity": (
        "The baseline. It suggests whatever a predicate most often points to, whoever is asking. "
        "A model that cannot beat it has learnt nothing about your graph."
    ),
    "common-neighbours": (
        "A second baseline. It counts the entities that both ends are linked to, "
        "whatever the predicates."
    ),
    "graphsage": (
        "Reads each entity's text together with its neighbours' and their neighbours'. It can "
        "judge an entity with one link or none. It cannot tell apart entities that read alike "
        "and have like neighbours."
    ),
    "transe": (
        "Treats a predicate as a step of fixed length and direction. It can express chains and "
        "opposites. It cannot express a mutual tie, and it crowds together all the things that "
        "one entity links to."
    ),
    "distmult": (
        "Matches the traits of the two ends, weighted by the predicate. It can express mutual "
        "ties and one-to-many links. It is poor at direction: who sold to whom."
    ),
    "complex": (
        "DistMult with complex numbers, which gives it direction. It can express mutual ties, "
        "one-way ties and opposites. It cannot express that two steps make a third."
    ),
    "rotate": (
        "Treats a predicate as a rotation. It can express mutual ties, one-way ties, opposites "
        "and chains. It cannot tell a chain from the same steps in another order."
    ),
    "tcomplex": (
        "ComplEx in which each period changes every predicate. It can express links that hold "
        "only at some times. It has to learn a lasting link again for each period."
    ),
    "tntcomplex": (
        "TComplEx with a lasting part beside the changing one, so it can express both kinds of "
        "link. It cannot foresee a period that it has not seen."
    ),
    "de-simple": (
        "Lets part of each entity rise and fall with time, so it can express a career. "
        "Its predicates cannot change, and it is poor at sudden events."
    ),
    "rules": (
        "Readable patterns counted in your graph, such as: if X works for A and A owns Y, then "
        "perhaps X holds Y. It is precise where a pattern applies and silent elsewhere."
    ),
    "walks": (
        "Suggests entities that many short paths lead to. It finds close circles, "
        "but cannot say which predicate would join them."
    ),
    "roles": (
        "Asks whether an entity's type and other predicates suit it to this one. "
        "It knows that museums receive gifts, but not from whom."
    ),
    "lookalikes": (
        "Suggests the links of other entities that share rare links with this one. "
        "It has nothing to say about an entity that shares none."
    ),
    "text": (
        "Compares the meaning of names and descriptions, so it needs no link at all. "
        "It can mistake a like name for a tie, and it reads English best."
    ),
    "words": (
        "Looks for rare words in common, and for one entity's name in the other's text. "
        "It cannot tell a relative from a namesake, or from a second spelling."
    ),
    "numbers": (
        "Learns the usual difference between the two ends' years, prices or coordinates. It can "
        "rule out the wrong century or continent, but cannot single out an entity."
    ),
    "recency": (
        "Counts what the two ends did around the date in question. It finds ties that recur and "
        "parties that were active then. Without a date it knows only that a pair has met."
    ),
    "kblrn": (
        "KBlrn's product of experts: the scores of ComplEx, the rules and the numbers, summed "
        "under a softmax. Any one of them can veto a link. Their weights are the same for "
        "every query."
    ),
    "combined": (
        "All the experts, weighed on facts that were hidden from them, with more trust in each "
        "where it does well. Like them, it finds what resembles the record, gaps and biases "
        "included. It cannot know what is true."
    ),
}

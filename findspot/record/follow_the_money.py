"""The part of FollowTheMoney's model that its reader and its writer share."""

from typing import NamedTuple


class Edge(NamedTuple):
    """A schema that stands for a link, with the properties that hold its two ends."""

    subject: str
    predicate: str
    object: str
    undirected: bool = False


EDGES = {
    "Associate": Edge("person", "associated with", "associate", undirected=True),
    "Call": Edge("caller", "called", "receiver"),
    "ContractAward": Edge("contract", "awarded to", "supplier"),
    "Control": Edge("controller", "controls", "controlled"),
    "CourtCaseParty": Edge("party", "involved in", "case"),
    "Debt": Edge("debtor", "owes", "creditor"),
    "Directorship": Edge("director", "directs", "organization"),
    "Documentation": Edge("document", "documents", "entity"),
    "EconomicActivity": Edge("sender", "shipped to", "receiver"),
    "Employment": Edge("employee", "works for", "employer"),
    "Family": Edge("person", "related to", "relative", undirected=True),
    "Membership": Edge("member", "member of", "organization"),
    "Occupancy": Edge("holder", "holds the post of", "post"),
    "Ownership": Edge("owner", "owns", "asset"),
    "Payment": Edge("payer", "paid", "beneficiary"),
    "ProjectParticipant": Edge("participant", "participates in", "project"),
    "Representation": Edge("agent", "represents", "client"),
    "Succession": Edge("predecessor", "precedes", "successor"),
    "UnknownLink": Edge("subject", "linked to", "object", undirected=True),
}
LOADED = "uri:ftm:"
"""What the key of an entity that came from FollowTheMoney has before its id."""
EXPORTED = "findspot-"
"""What the id of an entity that Findspot first exported starts with."""
# An UnknownLink with a role runs one way, unless its summary has this.
EITHER_WAY = "It holds either way."

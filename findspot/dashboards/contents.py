"""The list of pages, and what stands here for the calls and options that messages name."""

from typing import NamedTuple


class Page(NamedTuple):
    module: str
    """In views/, named after the module of api/ whose results it shows."""
    title: str
    address: str
    calls: tuple[str, ...] = ()
    """A message that names one of these links to this page."""
    models_give: str = ""
    """What the page cannot show until the models are trained."""


UPLOADS = Page("uploads", "Add files", "files", ("load", "restore", "combine"))
HOME = Page("status", "Home", "home", ("status",))
HISTORY = Page("history", "History", "history", ("history", "decisions", "verdicts", "undo"))
SEARCH = Page("search", "Search", "search", ("search",))
SECTIONS = {
    "Case": [
        HOME,
        UPLOADS,
        Page("sources", "Sources", "sources", ("sources", "placeholders", "withdraw", "backup")),
        HISTORY,
        Page(
            "reports", "Report and export", "share", ("report", "export", "redactions", "outline")
        ),
    ],
    "Look": [
        Page("entities", "Find", "entity", ("find", "show")),
        SEARCH,
        Page("pictures", "Pictures", "pictures"),
        Page("neighbourhoods", "Graph", "graph"),
        Page("paths", "Connections", "paths", ("paths",)),
        Page("totals", "Time and money", "totals", ("totals",)),
        Page("centrality", "Brokers", "brokers", ("centrality",)),
        Page("queries", "Cypher console", "cypher", ("queries",)),
    ],
    "Decide": [
        Page("leads", "Leads", "leads", ("leads",), models_give="leads"),
        Page("duplicates", "Duplicates", "duplicates", ("resolve", "judge")),
        Page("tidying", "Tidy", "tidy", ("rename", "set_type", "add_claim", "merge")),
        Page("authorities", "Authorities", "authorities", ("reconcile", "link")),
        Page("reviews", "Claims from text", "review", ("extract", "review", "sample")),
        Page("provenance", "Provenance audit", "audit", ("audit", "watch_list")),
        Page("doubts", "Doubts", "doubts", models_give="doubts"),
    ],
    "Models": [
        Page("shifts", "Centrality shifts", "shifts", ("runs", "rewire")),
        Page("latent", "Latent spaces", "latent"),
        Page("training", "Model scores", "scores", ("train",), models_give="scores"),
    ],
}
PAGE_OF_CALL = {call: page for pages in SECTIONS.values() for page in pages for call in page.calls}
PLACEHOLDERS, WATCH_LIST = "Names for no one in particular", "Watch list"
PART_OF_CALL = {"placeholders": PLACEHOLDERS, "watch_list": WATCH_LIST}

SOUGHT = "sought"
"""The slot in the session for words on their way from the search box to the Search page."""

LOAD_OPTIONS = "How to read the files"
LABELS = {
    "date_order": "Dates such as 03/04/71",
    "century": "Years such as 21",
    "format": "Format",
    "delimiter": "Delimiter",
    "encoding": "Encoding",
    "text_column": "Column of prose",
}
CONTROL_OF_OPTION = {name: f"“{label}” under “{LOAD_OPTIONS}”" for name, label in LABELS.items()}
MEANING = "By meaning too"
CONTROL_OF_OPTION |= {"meaning": f"“{MEANING}”", "naming": "“Naming”"}

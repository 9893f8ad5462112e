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


UPLOADS = Page("uploads", "Add files", "files", ("load",))
HOME = Page("leads", "Leads", "leads", models_give="leads")
REVIEWS = Page("reviews", "Claims from text", "review", ("extract", "review", "sample"))
SECTIONS = {
    "Case": [
        UPLOADS,
        Page("sources", "Sources", "sources", ("sources", "placeholders", "decisions")),
        Page("reports", "Report and export", "share", ("report", "export", "redactions")),
    ],
    "Look": [
        Page("entities", "Find", "entity"),
        Page("search", "Search", "search", ("search",)),
        Page("pictures", "Pictures", "pictures"),
        Page("neighbourhoods", "Graph", "graph"),
        Page("paths", "Connections", "paths"),
        Page("totals", "Time and money", "totals", ("totals",)),
        Page("centrality", "Brokers", "brokers", ("centrality",)),
        Page("queries", "Cypher console", "cypher"),
    ],
    "Decide": [
        HOME,
        Page("duplicates", "Duplicates", "duplicates", ("resolve",)),
        Page("tidying", "Tidy", "tidy", ("rename", "set_type", "add_claim", "merge")),
        Page("authorities", "Authorities", "authorities", ("reconcile", "link")),
        REVIEWS,
        Page("provenance", "Provenance audit", "audit"),
        Page("doubts", "Doubts", "doubts", models_give="doubts"),
    ],
    "Models": [
        Page("shifts", "Centrality shifts", "shifts", ("runs",)),
        Page("latent", "Latent spaces", "latent"),
        Page("training", "Model scores", "scores", models_give="scores"),
    ],
}
PAGE_OF_CALL = {call: page for pages in SECTIONS.values() for page in pages for call in page.calls}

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

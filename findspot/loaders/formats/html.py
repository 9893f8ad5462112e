"""The words that a reader of an HTML page sees."""

import re
from html.parser import HTMLParser

UNSEEN = {"script", "style", "title"}
BREAKS = {"p", "div", "br", "li", "tr", "td", "blockquote", "h1", "h2", "h3", "h4"}


def visible_text(html: str) -> str:
    """Return the words of a page, with a line for each block."""
    parser = _Visible()
    # Word's conditional comments, which HTMLParser cannot always read.
    tags, end, rest = re.sub(r"<!\[[^>]*>?", "", html).rpartition(">")
    # It takes quadratic time over tags that never close.
    parser.feed(tags + end + rest.replace("<", "&lt;"))
    parser.close()
    return re.sub(r"\s*\n\s*", "\n", "".join(parser.parts))


class _Visible(HTMLParser):
    """A parser that collects the words outside scripts, styles and the title."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.is_seen = True

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.is_seen = tag not in UNSEEN
        self.parts.append("\n" * (tag in BREAKS))

    def handle_endtag(self, tag: str) -> None:
        self.is_seen = True
        self.parts.append("\n" * (tag in BREAKS))

    def handle_data(self, data: str) -> None:
        self.parts.append(re.sub(r"\s+", " ", data) * self.is_seen)

"""HTML and SVG from templates, which escape all that is put into them."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from findspot.presentation import chains, leads, passages, pictures, wording
from findspot.util.words import count, in_words, shortened


def templates_of(package: str) -> Environment:
    """Return the templates in a package's `templates` folder, with the shared wording at hand."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(
        wording=wording, chains=chains, passages=passages, count=count, lead_words=leads
    )
    templates.globals.update(picture_words=pictures)
    templates.filters.update(shortened=shortened, in_words=in_words, number="{:,}".format)
    return templates


TEMPLATES = templates_of("findspot.presentation")

"""The text of an HTML page and a docx."""

import io
import zipfile

from findspot.errors import BadFile
from findspot.loaders.formats.html import visible_text
from findspot.loaders.text import decode
from findspot.record.source import Reading
from findspot.util.limits import BROKEN_ZIP, check_zip


def html_text(data: bytes, reading: Reading) -> str:
    # A page may declare any encoding.
    return visible_text(decode(data, reading, among=None)).replace("\n", "\n\n").strip()


def docx_text(data: bytes, _: Reading) -> str:
    """Return the paragraphs of a docx, and then its footnotes and endnotes."""
    from docx.oxml import parse_xml

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_zip(archive, len(data))
            notes = sorted({"word/footnotes.xml", "word/endnotes.xml"} & {*archive.namelist()})
            parts = [parse_xml(archive.read(name)) for name in ("word/document.xml", *notes)]
    except (KeyError, SyntaxError, *BROKEN_ZIP) as error:
        raise BadFile("It is a docx that is damaged, or locked by a password.") from error
    # A paragraph's own text would leave out tracked insertions.
    paragraphs = (p.xpath("./w:r | ./*/w:r") for part in parts for p in part.iter("{*}p"))
    return "\n\n".join(filter(None, ("".join(run.text for run in runs) for runs in paragraphs)))

"""Formats that Findspot knows and cannot read, each with what to save it as."""

import re
from typing import NamedTuple


class OtherFormat(NamedTuple):
    """A format that is named in its refusal."""

    name: str
    advice: str
    suffixes: str
    signature: bytes | None = None


AS_PROSE, AS_TABLE = "Save it as docx or PDF.", "Save it as xlsx or CSV."
AS_PDF, AS_MBOX = "Save it as PDF.", "Export its messages as mbox, .eml or .msg files."
EACH_TABLE, AS_JPEG = "Export each of its tables as CSV.", "Save it as JPEG or PNG."
UNPACK, TRANSCRIBE = "Unpack it, and load what is in it.", "Load a transcript, as .txt or docx."
OLE = rb"(?s)\xd0\xcf\x11\xe0.*"

OTHERS = (
    OtherFormat("a backup", "`findspot.restore` makes a case of it.", "findspot"),
    OtherFormat("an old Word document (.doc)", AS_PROSE, "doc dot", OLE + b"W\0o\0r\0d\0D\0o\0c\0"),
    OtherFormat("an Apple Pages document", AS_PROSE, "pages"),
    OtherFormat("a WordPerfect document", AS_PROSE, "wpd wp wp5 wp6", rb"\xffWPC"),
    OtherFormat("a Works or WPS document", AS_PROSE, "wps"),
    OtherFormat("an OpenOffice document in an old or flat form", AS_PROSE, "sxw sdw fodt"),
    OtherFormat("a OneNote notebook", AS_PROSE, "one onepkg"),
    OtherFormat(
        "a link to a file in Google Drive", "Download that as docx or xlsx.", "gdoc gsheet"
    ),
    OtherFormat("an EPUB book", AS_PDF, "epub", rb"(?s)PK.{28}mimetypeapplication/epub"),
    OtherFormat("a Kindle book", AS_PDF, "mobi azw azw3"),
    OtherFormat("a DjVu scan", AS_PDF, "djvu djv", rb"AT&TFORM"),
    OtherFormat("a PostScript or XPS file", AS_PDF, "ps eps xps oxps", rb"%!PS"),
    OtherFormat("a presentation", AS_PDF, "ppt pptx pps ppsx odp key"),
    OtherFormat("a drawing or a page layout", AS_PDF, "odg svg ai indd pub vsd vsdx"),
    OtherFormat("a saved web page", "Save it as HTML or PDF.", "webarchive mht mhtml warc"),
    OtherFormat("an Apple Numbers spreadsheet", AS_TABLE, "numbers"),
    OtherFormat("a spreadsheet in an old or flat form", AS_TABLE, "wk1 wk3 wk4 wks qpw sxc fods"),
    OtherFormat("an Access database", EACH_TABLE, "mdb accdb", rb"\0\x01\0\0Standard (?:Jet|ACE)"),
    OtherFormat("a FileMaker database", EACH_TABLE, "fmp12 fp7 fp5"),
    OtherFormat("a database", EACH_TABLE, "sqlite sqlite3 dbf odb", rb"SQLite format 3"),
    OtherFormat("a table for statistics", AS_TABLE, "parquet feather sav dta rds rdata sas7bdat"),
    OtherFormat("a Gephi project", "Export its graph as GEXF or GraphML.", "gephi"),
    OtherFormat("an Outlook mailbox", AS_MBOX, "pst ost olm", rb"!BDN"),
    OtherFormat("a Lotus Notes or Outlook Express mailbox", AS_MBOX, "nsf dbx"),
    OtherFormat("a RAR archive", UNPACK, "rar", rb"Rar!\x1a"),
    OtherFormat("a 7-Zip archive", UNPACK, "7z", rb"7z\xbc\xaf"),
    OtherFormat("a compressed file", UNPACK, "gz bz2 xz zst sit sitx cab", rb"\x1f\x8b|\xfd7zXZ"),
    OtherFormat("a disk image", "Open it, and load what is in it.", "iso dmg"),
    OtherFormat("a Photoshop or raw picture", AS_JPEG, "psd raw cr2 cr3 nef arw dng orf raf"),
    OtherFormat("a sound recording", TRANSCRIBE, "mp3 wav m4a aac flac ogg opus wma aif aiff amr"),
    OtherFormat("a video", TRANSCRIBE, "mp4 m4v mov avi mkv wmv webm mpg mpeg"),
)
BY_SUFFIX = {suffix: other for other in OTHERS for suffix in other.suffixes.split()}


def refusal(suffix: str, data: bytes = b"") -> str | None:
    """Return why a file cannot be loaded, if its suffix or its first bytes show such a format."""
    signed = (other for other in OTHERS if other.signature and re.match(other.signature, data))
    other = BY_SUFFIX.get(suffix) or next(signed, None)
    return f"It is {other.name}. {other.advice}" if other else None

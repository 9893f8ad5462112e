"""The text of a header or a body, in the character set that its mailer meant."""

import codecs

from findspot.loaders.text import decode

# Mailers name a standard set, and then use the letters that their own system adds to it.
WIDER = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "big5": "cp950",
    "tis-620": "cp874",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
}


def decoded(data: bytes, charset: str | None) -> str:
    """Return the text in its declared character set, or else in the one detected."""
    try:
        declared = codecs.lookup(charset or "utf-8").name
        return data.decode(WIDER.get(declared, declared))
    except (LookupError, ValueError):
        return decode(data)

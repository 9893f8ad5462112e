"""The text of a file in Rich Text Format."""

import re

from findspot.errors import BadFile

SIGNATURE = rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"
BINARY = re.compile(r"\\bin(\d{1,10}) ?|\\\\")
# striprtf drops notes and text boxes, and shows tracked deletions.
TOKEN = re.compile(r"\\(footnote|shptxt|deleted)(?![a-z0])\d* ?|\\.|[{}]", re.DOTALL)


def rtf_text(data: bytes, _: object = None) -> str:
    """Return its paragraphs, and then its notes and text boxes."""
    from striprtf.striprtf import rtf_to_text

    if not re.match(SIGNATURE, data):
        raise BadFile('It is not RTF, whatever its name. If it is plain text, set `format="txt"`.')
    try:
        source = _without_binary(data[data.index(b"{") :].decode("latin-1"))
        # As escapes, raw bytes are read in the file's own code page.
        source = re.sub("[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):x}", source)
        # The space keeps striprtf from searching for links, which can take cubic time.
        source = _rearranged(source).replace("\\fldinst{", "\\fldinst {")
        source = re.sub(r"(?<!\\)\\(?:nest)?cell(?![a-z])", r"\\par", source)
        encoding = "mac-roman" if re.match(r"\{\\rtf1?\\mac\b", source) else "cp1252"
        text = rtf_to_text(source, encoding, errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise BadFile("It is RTF that cannot be read. Save it as docx.") from error
    # RTF writes a rare character as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\xad", "")
    return "\n\n".join(filter(None, map(str.strip, text.splitlines())))


def _without_binary(source: str) -> str:
    """Return the RTF without the raw bytes of pictures, among which there may be braces."""
    parts, kept, at = [], 0, 0
    while found := BINARY.search(source, at):
        at = found.end() + int(found[1] or 0)
        if found[1]:
            parts.append(source[kept : found.start()])
            kept = at
    return "".join([*parts, source[kept:]])


def _rearranged(source: str) -> str:
    """Return the RTF without its deletions, and with its notes and text boxes at the end."""
    body, aside = list[str](), list[str]()
    kept = depth = 0
    inside: tuple[str, int] | None = None
    for token in TOKEN.finditer(source):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[1] and not inside and depth > 1:
            body.append(source[kept : token.start()])
            inside, kept = (token[1], depth), token.end()
        elif inside and depth < inside[1]:
            if inside[0] != "deleted":
                aside.append(f"\\par {{{source[kept : token.start()]}}}")
            inside, kept = None, token.start()
        if not depth:
            return "".join([*body, source[kept : token.start()], *aside, "}"])
    raise BadFile("It is RTF that is cut short.")

"""All that someone could get out of a file, with its packing and its escapes undone."""

import re
import unicodedata
import zipfile
from html import unescape
from urllib.parse import unquote

# What a page draws or packs is no text, and could spell anything by chance.
NO_TEXT = re.compile(r"data:image/\w+;base64,[\w+/=]+")


def parts(path):
    if not zipfile.is_zipfile(path):
        return {path.name: path.read_bytes()}
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def bare(text):
    """In lower case, with no accents."""
    return "".join(x for x in unicodedata.normalize("NFKD", text) if x.isascii()).lower()


def all_text(path):
    held = {name: data for name, data in parts(path).items() if "/media/" not in name}
    text = "\n".join(f"{name}\n{data.decode(errors='ignore')}" for name, data in held.items())
    text = unescape(unescape(NO_TEXT.sub("", text)))
    # The claims on a node are JSON within XML, and our URIs write %C3 as .C3.
    text = re.sub(r"\\+u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
    return bare(unquote(text) + unquote(re.sub(r"\.([0-9A-F]{2})", r"%\1", text)))

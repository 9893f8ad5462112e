"""The people in a From, To or Cc header, however its mailer wrote them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from findspot.loaders.formats.mail.headers import ENCODED_WORD, words
from findspot.loaders.text import storable
from findspot.record.keys import Mention
from findspot.record.mail import ADDRESS

# The standard library gives up a whole header for one malformed address, and archives have many.
QUOTED = r'"(?:[^"\\]|\\.){0,200}+"'
COMMENT = r"\((?:[^()]|\([^()]{0,200}+\)){0,200}+\)"
BARE = r"""[^\s,;<>"()\[:@]{1,200}+@[^\s,;<>"()]+"""
ENTRY = re.compile(rf"""(?:{ENCODED_WORD}|{QUOTED}|{COMMENT}|<[^<>]{{0,500}}+>|[^,;])++""")
PERSON = re.compile(
    rf"""(?:({BARE}\s*|(?>{ENCODED_WORD}|{QUOTED}|{COMMENT}|\s@\s|[^<>"@]){{0,200}}?)"""
    rf"""(?:<([^<>]{{0,500}}+)>|\[(?i:mailto|smtp):([^\[\]]{{0,500}}+)\])"""
    rf"""|(/[Oo]=(?=.{{1,200}}?/[Cc][Nn]=).+|{BARE}))(?:\s*({COMMENT}))?"""
)
PLAIN = re.compile(r"[\w.+-]++@[\w.-]++")
# Most headers are this simple, and need no more than a search.
PLAIN_LIST = re.compile(rf"(?:\s*+{PLAIN.pattern}\s*+(?:,|$))*+")
EXCHANGE = re.compile(r"/o=.{0,400}/cn=([^@]{1,200})$", re.IGNORECASE)
# Lotus Notes has spaces in an address: Otto Lenz/London/Quill@Quill, or Otto Lenz@Quill.
NOTES = re.compile(
    r"""(?:CN=)?([^<>"()@/]{1,100}+)(?:/[^<>"()@]{1,200}+(?:@[^<>"()@]{1,100}+)+"""
    r"""|(?<!\s)@[A-Z][\w -]{0,100}+)"""
)
RELAYED = re.compile(r"'?(.+?)'? \(?via \S.*")
SCHEME = re.compile(r"^(?:mailto|smtp|ex):", re.IGNORECASE)
GROUP = re.compile(r"""^[^"<>()\[@:]*:""")
# The archives of mailing lists hide the @ from robots.
HIDDEN_AT = re.compile(r"^\s*([\w.+-]+) at ([\w-]+\.[\w.-]+)(?=\s*(?:\(|$))")
NOBODY = re.compile(
    r"\W*(?:(?:undisclosed|unlisted).recipients?|recipient.list.(?:suppressed|not.shown))\b",
    re.IGNORECASE,
)
SUFFIX = re.compile(r"(?:[JS]r|I{2,3}|IV|Esq|Ph\.?D|M\.?D|Inc|Ltd|LL[CP]|GmbH|S\.?A|AG)\.?")


def people(header: str) -> list[Mention]:
    """Return each person once. An address is a key, and a person with none is known by name."""
    if PLAIN_LIST.fullmatch(header):
        found = (_addressed(address, "") for address in PLAIN.findall(header))
    else:
        found = (person for entry in _entries(header) for person in _named_in(entry))
    return list({person.key: person for person in found}.values())


def sender(header: str) -> Mention | None:
    """Return the first person in a From header, where a comma may be part of one name."""
    names, bracket, rest = header.partition("<")
    is_one = bracket and not any(mark in names for mark in '@";')
    return next(iter(_named_in(f"{names}<{rest}") if is_one else people(header)), None)


def author(fields: Mapping[str, str]) -> Mention | None:
    """Return the sender. In “Otto Lenz via Dealers <…>”, the address is the list's and not his."""
    shown = sender(fields.get("from", ""))
    if not (shown and (own := RELAYED.fullmatch(shown.name))):
        return shown
    original = people(fields.get("x-original-from") or fields.get("x-original-sender", ""))
    others = people(fields.get("reply-to", "")) + people(fields.get("cc", ""))
    for person in original + [person for person in others if person.name == own[1]]:
        if person.key != shown.key:
            return person._replace(name=own[1])
    return Mention.named(own[1])


def _entries(header: str) -> list[str]:
    """Return the header cut at semicolons, and at those commas that are not inside a name."""
    entries: list[str] = []
    end, has_comma = 0, False
    # Where semicolons part the people, as in Outlook, commas do not.
    by_semicolons = ";" in header.rstrip("; ") and ":" not in header
    for part in ENTRY.finditer(header):
        entry = GROUP.sub("", part[0]).strip()
        last = entries[-1] if entries and header[end : part.start()] == "," else ""
        if last and _is_name(last) and _continues(last, entry, has_comma, by_semicolons):
            entries[-1], has_comma = f"{last}, {entry}", True
        else:
            entries.append(entry)
            has_comma = False
        end = part.end()
    return entries


def _is_name(text: str) -> bool:
    return not any(mark in text for mark in '@<"') and not EXCHANGE.match(text)


def _continues(name: str, entry: str, has_comma: bool, by_semicolons: bool) -> bool:
    """Return whether it is "Lenz, Otto <…>", and not "Gina Varro, Otto Lenz <…>"."""
    rest, _, address = (part.strip() for part in entry.partition("<"))
    if not rest or not _is_name(rest):
        return False
    if SUFFIX.fullmatch(re.sub(COMMENT, "", rest).strip()):
        return True
    first, second, mailbox = _proper(name), _proper(rest), address.partition("@")[0].casefold()
    if has_comma or by_semicolons or len(second) < 2:
        return not has_comma
    if first[-1] in mailbox:
        return len(first) < 2 or second[-1] not in mailbox
    return len(first) < 2 and not (second[0] in mailbox and second[-1] in mailbox)


def _proper(name: str) -> list[str]:
    """Return a name's words, without initials, remarks, and particles such as "van"."""
    every = re.sub(COMMENT, "", words(name)).strip("' ").split() or [name]
    proper = [word for word in every if len(word) > 1 and word[-1] != "." and not word.islower()]
    return [word.casefold() for word in proper or every]


def _named_in(entry: str) -> Iterator[Mention]:
    entry = HIDDEN_AT.sub(r"\1@\2", entry)
    if NOTES.fullmatch(entry):
        yield _addressed(entry, "")
        return
    found = [] if _is_name(entry) else PERSON.findall(entry)
    for name, angled, squared, bare, comment in found or [(entry, "", "", "", "")]:
        address = SCHEME.sub("", (angled or squared or bare).strip())
        name = _unquoted(name or comment[1:-1])
        is_group = ":" in address and NOBODY.match(address)
        if not is_group and ("@" in address or EXCHANGE.match(address)):
            yield _addressed(address, name)
        elif (name := name or _unquoted(address)) and not NOBODY.match(name):
            yield _addressed(name, "") if PLAIN.fullmatch(name) else Mention.named(name)


@lru_cache(maxsize=2**16)
def _addressed(address: str, name: str) -> Mention:
    address = " ".join(storable(address).strip("'").split())
    key = address.casefold()
    if not name and (exchange := EXCHANGE.match(address)):
        name = exchange[1]
    elif not name and (notes := NOTES.fullmatch(address)) and " " in notes[1]:
        name = notes[1]
    # An address that starts with a dot lost its front to an exporter, which took it for a name.
    return Mention.keyed(ADDRESS, key, name if name and not key.startswith(".") else key)


def _unquoted(name: str) -> str:
    plain = re.sub(QUOTED, lambda quoted: re.sub(r"\\(.)", r"\1", quoted[0][1:-1]), name)
    return words(plain).strip("'\" ")

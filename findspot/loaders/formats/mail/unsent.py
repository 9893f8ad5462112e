"""Drafts: how one is told from a message that was sent, and the claims that record it."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from pathlib import PurePosixPath

from findspot.loaders.formats.mail.headers import words
from findspot.record.claim import TYPE, Claim
from findspot.record.keys import Mention, digest, fold
from findspot.record.mail import ADDRESSED_TO, DRAFTED_BY, MESSAGE, SENT, Message

FOLDERS = (
    "Draft, Drafts, Outbox, Unsent, Unsent Messages, Templates, Scheduled, Entwurf, Entwürfe, "
    "Postausgang, Brouillon, Brouillons, Boîte d'envoi, Bozza, Bozze, Posta in uscita, Borrador, "
    "Borradores, Bandeja de salida, Rascunho, Rascunhos, Caixa de saída, Esborranys, Concept, "
    "Concepten, Postvak UIT, Utkast, Kladde, Kladder, Luonnokset, Koncepty, Piszkozatok, Ciorne, "
    "Wersje robocze, Kopie robocze, Taslak, Taslaklar, Πρόχειρα, Черновики, Чернетки, Чернови, "
    "טיוטות, مسودات, المسودات, 草稿, 草稿箱, 下書き, 임시보관함, 임시 보관함"
)
# IMAP servers write a folder's name in their own kind of UTF-7.
IMAP = str.maketrans("+/", "&,")
UNSENT = {
    fold(spelling)
    for name in FOLDERS.split(", ")
    for spelling in (name, name.encode("utf-7").decode().translate(IMAP))
}
SENT_OR_RECEIVED = re.compile(
    r"(?<![a-z])(?:sent|inbox|gesendet|posteingang|envoy|inviat|enviad|verzonden|отправлен|已发送)"
)
LABELS = ("x-gmail-labels", "x-gm-labels", "x-keywords", "x-labels")
# Windows allows no colon in a file's name.
MAILDIR_FLAG = re.compile(r"[:;!_]2,[A-Z]*D[A-Za-z]*$")
MBOX_FLAG = re.compile(r"[AFD]*T[AFD]*\s*")
INNER_FOLDERS = {"cur", "new", "tmp", "mbox", "messages"}


class Sending(IntEnum):
    """What one copy shows. Of a message's copies, the highest counts."""

    PRESUMED = 0
    DRAFT = 1
    PROVEN = 2


def sending(fields: Mapping[str, str], path: str, *, is_mbox: bool = False) -> Sending:
    """Return what a message's headers, and the `path` of its file, show about its sending."""
    labels = {
        fold(label).strip('"\\$ ')
        for name in LABELS
        if name in fields
        for label in re.split(r"[,;]| (?=\"?[\\$])", words(fields[name]))
    }
    is_labelled = labels & UNSENT and "delivered-to" not in fields
    if is_labelled or MAILDIR_FLAG.search(path) or MBOX_FLAG.fullmatch(fields.get("x-status", "")):
        return Sending.DRAFT
    # The signs below may outlast the sending, or be a folder of other people's drafts of a text.
    if re.search(r"(?:^|, )\s*from\s", fields.get("received", ""), re.IGNORECASE):
        return Sending.PROVEN
    path = path.replace("\\", "/")
    folders = {
        _mailbox(path if is_mbox else path.rpartition("/")[0]),
        _mailbox(words(fields.get("x-folder", "")).replace("\\", "/")),
    }
    if folders & UNSENT:
        return Sending.DRAFT
    if any(SENT_OR_RECEIVED.search(name) for name in folders | labels):
        return Sending.PROVEN
    is_marked = (
        fold(fields.get("x-unsent", "")) in ("1", "true", "yes")
        or "x-mozilla-draft-info" in fields
        or "mail-draft" in fields.get("x-uniform-type-identifier", "")
    )
    return Sending.DRAFT if is_marked else Sending.PRESUMED


@lru_cache(maxsize=1024)
def _mailbox(path: str) -> str:
    """Return a folder's name: "drafts", for `Drafts.mbox/mbox` or `.INBOX.Drafts/cur`."""
    names = [name for name in PurePosixPath(fold(path)).parts if name not in INNER_FOLDERS]
    name = re.sub(r"(?:\.(?:mbox|mbx|tar|tgz|gz))+$", "", names[-1] if names else "")
    return name.rpartition(".")[2]


def draft_claims(message: Message, locator: str) -> list[Claim]:
    """Return a draft's words and people, under predicates that make no tie between them."""
    event = digest("draft", message.id)
    claims = []
    for claim in message.claims(locator):
        own = claim.object if claim.predicate == SENT and claim.object else claim.subject
        draft = claim._replace(subject=Mention.keyed(MESSAGE, event, own.name), event=event)
        if claim.predicate == SENT:
            draft = draft._replace(predicate=DRAFTED_BY, object=message.sender)
        elif claim.object:
            draft = draft._replace(predicate=ADDRESSED_TO)
        elif claim.predicate == TYPE:
            draft = draft._replace(value="Draft")
        claims.append(draft)
    return claims

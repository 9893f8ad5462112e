"""The files in which Outlook and Apple Mail keep one message."""

import plistlib
from datetime import UTC, datetime

import pytest
from compressed_rtf import compress

from findspot import loaders
from findspot.errors import BadFile
from tests.loaders.outlook import compound_file, msg
from tests.loaders.reading import links, listed, values

HEADERS = (
    'From: "Lenz, Otto" <otto@a.test>\nTo: Gina Varrò <gina@a.test>\nCc: Ada <ada@a.test>\n'
    "Subject: The krater\nDate: Mon, 01 Oct 2001 10:00:00 +0000\n"
)
EML = f"{HEADERS}\nIt is in Genève.\n".encode()
FIELDS = {
    0x1A: "IPM.Note",
    0x37: "The krater",
    0x39: datetime(2001, 10, 1, 10, tzinfo=UTC),
    0xC1A: "Lenz, Otto",
    0xC1F: "/O=QUILL/CN=RECIPIENTS/CN=OLENZ",
    0x5D01: "otto@a.test",
}
PEOPLE = (
    {0xC15: 1, 0x3001: "Gina Varrò", 0x39FE: "gina@a.test"},
    {0xC15: 2, 0x3001: "Ada", 0x3003: "ada@a.test"},
)
PLAIN = {0x1000: "It is in Genève.\r\n"}


def emlx(flags=1):
    return b"%-10d\n%b%b" % (len(EML), EML, plistlib.dumps({"flags": flags}))


SAVED = {
    "plain.msg": msg(FIELDS | PLAIN, *PEOPLE),
    "html.msg": msg(FIELDS | {0x3FDE: 65001, 0x1013: "<p>It is in Genève.".encode()}, *PEOPLE),
    "rtf.msg": msg(FIELDS | {0x1009: compress(rb"{\rtf1\ansi It is in Gen\'e8ve.}")}, *PEOPLE),
    "received.msg": msg(PLAIN | {0x7D: HEADERS}),
    "text.msg": EML,
    "12.emlx": emlx(),
    "crlf.emlx": emlx().replace(b"\n", b"\r\n"),
    "12.partial.emlx": emlx(),
}


@pytest.mark.parametrize("name", SAVED)
def test_each_is_the_same_message_as_its_eml(load, name):
    own, eml = load(SAVED[name], name), load(EML, "a.eml")
    assert ("Lenz, Otto", "sent", "The krater") in links(own)
    assert (links(own), values(own)) == (links(eml), values(eml))
    assert {claim.event for claim in own.claims} == {claim.event for claim in eml.claims}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.msg", msg(FIELDS | PLAIN | {0xE07: 8}, *PEOPLE)),
        ("a.emlx", emlx(flags=65)),
        ("Drafts.mbox/0A1B/Data/1/Messages/12.emlx", emlx()),
    ],
    ids=["Outlook's flag", "Mail's flag", "Mail's folder"],
)
def test_a_draft_is_kept_as_one(load, name, data):
    assert ("The krater", "type", "Draft") in values(load(data, name))


def test_what_is_no_message_is_listed_and_the_rest_load(save, tmp_path):
    save("a.msg", SAVED["plain.msg"]), save("b.msg", SAVED["plain.msg"][:700])
    save("c.msg", msg({0x1A: "IPM.Contact"})), save("d.emlx", emlx()[:60])
    [reading] = loaders.read([tmp_path])
    assert links(reading)
    assert listed(reading) == ["b.msg", "c.msg", "d.emlx"]
    with pytest.raises(BadFile, match="not an Outlook message"):
        loaders.read([save("e.msg", compound_file({"Other": b"x"}))])

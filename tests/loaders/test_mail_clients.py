"""Mail as real programs save it: separators, people, character sets and drafts."""

import base64
import gzip
import tarfile

import pytest

from findspot import loaders
from findspot.loaders.formats.mail import mime
from findspot.loaders.formats.mail.people import people, sender
from findspot.record.keys import Mention
from findspot.record.scope import Scope
from findspot.record.source import Cited
from findspot.record.views import viewed
from tests.loaders.reading import links, values

FULL = "From otto@example.org Mon Mar  4 10:00:00 2002"
EXCHANGE = "/O=QUILL/OU=EXCHANGE GROUP (FYDIBOHF23SPDLT)/CN=RECIPIENTS/CN="
RECEIVED = "Received: from mail.example.org by mx.example.org\n"


def raw(body="Hello.", headers="", to="anna@example.org"):
    return (
        f"{headers}From: otto@example.org\nTo: {to}\nSubject: Krater\n"
        f"Date: Mon, 4 Mar 2002 10:00:00 +0100\n\n{body}\n"
    )


def saved(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def bodies(folder, text):
    [reading] = loaders.read([saved(folder, {"Inbox": text}) / "Inbox"])
    assert not reading.rejected
    return [value for _, predicate, value in values(reading) if predicate == "description"]


def predicates(path):
    [reading] = loaders.read([path])
    return sorted(predicate for _, predicate, _ in links(reading))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "separator",
    [
        "From ",
        "From",
        "From - ",
        "From  Mon Mar  4 10:00:00 2002",
        "From - Mon Mar 04 10:00:00 2002",
        "From MAILER-DAEMON",
        "From otto@example.org",
        "From 17@xxx Mon Mar 04 10:00:00 +0000 2002",
        "From ???@??? Mon Mar 04 10:00 CET 2002",
        'From "Otto Lenz" Mon, 4 Mar 2002 10:00:00 +0100',
        "From otto at example.org  Mon Mar  4 10:00:00 2002",
    ],
)
def test_every_separator_parts_messages_alone_or_mixed(separator, line_end, tmp_path):
    for first in (separator, FULL):
        text = f"{first}\n{raw('One.')}\n{separator}\n{raw('Two.')}{FULL}\n{raw('Three.')}"
        assert bodies(tmp_path, text.replace("\n", line_end)) == ["One.", "Two.", "Three."]


def test_a_separator_of_an_unknown_form_is_learnt_from_the_first_line(tmp_path):
    text = f"\ufeffFrom otto 4.3.02\n{raw('One.')}\nFrom anna 5.3.02\n{raw('Two.')}"
    assert bodies(tmp_path, text) == ["One.", "Two."]


@pytest.mark.parametrize(
    "words",
    [
        "From here on it is yours.\nNote: the crate is heavy.",
        "From 9 to 10:30 on 4 March 2002 we met.\nPlace: Geneva",
        "From Gina:\nFrom: gina@example.org\nDate: Monday\n\nSell it.",
        "From my inbox\nFrom: gina@example.org\nTo: otto@example.org\n\nSell it.",
        "From gina@example.org\nPrice: 400",
    ],
)
def test_a_line_of_a_body_is_no_separator(words, tmp_path):
    body = f"Hello.\n\n{words}"
    assert bodies(tmp_path, f"From \n{raw(body)}\nFrom \n{raw('Two.')}") == [body, "Two."]


def test_a_declared_length_keeps_a_quoted_message_in_its_body_unless_it_is_wrong(tmp_path):
    body = f"See:\n\n{FULL}\n{raw('Inner.')}".strip()
    right, wrong = (f"Content-Length: {length}\n" for length in (len(body) + 1, 40))
    text = f"{FULL}\n{raw(body, right)}\n{FULL}\n{raw('Two.', wrong)}\n{FULL}\n{raw('Three.')}"
    assert bodies(tmp_path, text) == [body, "Two.", "Three."]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Gina Varro; Karl Thane <k@x.test>", "Gina Varro | Karl Thane k@x.test"),
        ("Gina Varro, Karl Thane <k@x.test>", "Gina Varro | Karl Thane k@x.test"),
        ("Gina, Karl Thane <karl.thane@x.test>", "Gina | Karl Thane karl.thane@x.test"),
        ("k@x.test, Gina Varro, Otto Lenz", "k@x.test k@x.test | Gina Varro | Otto Lenz"),
        ('"Varro, Gina", "Otto" <>, <k@x.test>', "Varro, Gina | Otto | k@x.test k@x.test"),
        ("Keller, Anna, Lenz, Otto", "Keller, Anna | Lenz, Otto"),
        ("'Varro, Gina'; 'k@x.test'", "Varro, Gina | k@x.test k@x.test"),
        ("Lenz, Otto <o@x.test>, Ott, A. <a@x.test>", "Lenz, Otto o@x.test | Ott, A. a@x.test"),
        ("van der Berg, Jan Piet <j@x.test>", "van der Berg, Jan Piet j@x.test"),
        ("Ruiz Gil, Ana Sol <a@x.test>; Otto", "Ruiz Gil, Ana Sol a@x.test | Otto"),
        ("Lenz, Otto, Jr. (Sales) <o@x.test>", "Lenz, Otto, Jr. (Sales) o@x.test"),
        ("=?utf-8?q?M=C3=BCller?=, Eva <e@x.test>", "Müller, Eva e@x.test"),
        ("o@x.test (Lenz, Otto), <a@x.test> (Anna)", "Lenz, Otto o@x.test | Anna a@x.test"),
        ("o at x.test (Otto Lenz)", "Otto Lenz o@x.test"),
        ("Otto Lenz [mailto:O@x.test]", "Otto Lenz o@x.test"),
        ("o@work.test <o@x.test>", "o@work.test o@x.test"),
        ("a@x.test b@x.test", "a@x.test a@x.test | b@x.test b@x.test"),
        ("Dealers: Gina Varro, k@x.test;", "Gina Varro | k@x.test k@x.test"),
        ("Undisclosed recipients, <Undisclosed-Recipient:;@x.test>", ""),
        (
            f'"Anna" <{EXCHANGE}AK>, Lenz, Otto <{EXCHANGE}OL>, {EXCHANGE}GV, k@x.test',
            f"Anna {EXCHANGE.lower()}ak | Lenz, Otto {EXCHANGE.lower()}ol | "
            f"GV {EXCHANGE.lower()}gv | k@x.test k@x.test",
        ),
    ],
)
def test_each_person_in_a_header_has_their_whole_name_and_their_own_address(header, expected):
    found = [
        f"{name} {key.removeprefix('mail:')}" if key.startswith("mail:") else name
        for key, name in people(header)
    ]
    assert " | ".join(found) == expected


def test_a_sender_is_one_person_whatever_the_commas():
    assert sender("Ruiz Gil, Ana Sol <a@x.test>") == ("mail:a@x.test", "Ruiz Gil, Ana Sol")


@pytest.mark.parametrize(
    ("label", "real", "name"),
    [
        ("gb2312", "gbk", "朱镕基"),
        ("ks_c_5601-1987", "cp949", "김똠방"),
        ("shift_jis", "cp932", "髙橋"),
        ("iso-8859-1", "cp1252", "Šárka O’Neil"),
    ],
)
def test_a_character_set_is_read_as_its_mailer_meant(label, real, name):
    data = name.encode(real)
    encoded = f"=?{label}?B?{base64.b64encode(data).decode()}?=".encode()
    message, _ = mime.parse(
        b"From: %b <a@x.test>\nTo: %b <b@x.test>\nSubject: Re: %b\n"
        b"Content-Type: text/plain; charset=%b\n\n%b"
        % (encoded, data, encoded, label.encode(), data)
    )
    found = message.sender.name, message.to[0].name, message.subject, message.body
    assert found == (name, name, f"Re: {name}", name)


DRAFT, SENT = ["addressed_to", "drafted_by"], ["sent", "sent_to"]


@pytest.mark.parametrize(
    ("name", "headers", "expected"),
    [
        ("All.mbox", f"{FULL}\nX-Gmail-Labels: Archived,Drafts\n{RECEIVED}", DRAFT),
        ("All.mbox", f"{FULL}\nX-Gmail-Labels: =?UTF-8?Q?Wichtig,Entw=C3=BCrfe?=\n", DRAFT),
        ("All.mbox", f"{FULL}\nX-Status: T\n", DRAFT),
        ("a.eml", "X-Unsent: 1\n", DRAFT),
        ("a.eml", "X-Mozilla-Draft-Info: internal/draft; vcard=0\n", DRAFT),
        ("a.eml", "X-Uniform-Type-Identifier: com.apple.mail-draft\n", DRAFT),
        ("a.eml", "X-Folder: \\Otto\\Drafts\n", DRAFT),
        ("cur/17.host:2,DS", "", DRAFT),
        (".INBOX.Drafts/cur/17.host:2,S", "", DRAFT),
        (".Entw&APw-rfe/cur/17.host", "", DRAFT),
        ("otto/drafts/1.", "", DRAFT),
        ("Outbox/a.eml", "", DRAFT),
        ("Drafts", f"{FULL}\n", DRAFT),
        ("Brouillons.mbox/mbox", f"{FULL}\n", DRAFT),
        ("All.mbox", f"{FULL}\nX-Gmail-Labels: Sent,Contracts/Drafts\nX-Status: D\n", SENT),
        ("Sent", f"{FULL}\nX-Mozilla-Draft-Info: internal/draft; vcard=0\n", SENT),
        ("a.eml", f"{RECEIVED}X-Unsent: 1\n", SENT),
        ("a.eml", "X-Unsent: 0\n", SENT),
        ("draft.eml", f"{FULL}\n", SENT),
        ("Drafts/a.eml", RECEIVED, SENT),
        ("Drafts/otto.mbox", f"{FULL}\n", SENT),
        ("cur/17.HOSTD:2,RS", "", SENT),
    ],
)
def test_a_draft_is_never_sent_and_a_sent_message_never_a_draft(name, headers, expected, tmp_path):
    box = saved(tmp_path / "box", {name: raw(headers=headers)})
    with tarfile.open(tmp_path / "box.tar", "w") as archive:
        archive.add(box, "box")
    for path in (box, box / name, tmp_path / "box.tar"):
        assert predicates(path) == expected


@pytest.mark.parametrize(("other", "expected"), [("All Mail", DRAFT), ("Sent Items", SENT)])
def test_a_copy_of_a_draft_is_a_draft_unless_it_shows_that_it_went(other, expected, tmp_path):
    assert predicates(saved(tmp_path, {"Drafts/1": raw(), f"{other}/1": raw()})) == expected


@pytest.mark.parametrize(("heading", "cell"), [("Folder", "Drafts"), ("Is draft", "TRUE")])
def test_a_table_can_mark_a_draft(heading, cell, tmp_path):
    text = f"From,To,Subject,Body,{heading}\no@x.test,a@x.test,Krater,Hello,{cell}\n"
    assert predicates(saved(tmp_path, {"mail.csv": text}) / "mail.csv") == DRAFT


def test_a_draft_keeps_its_words_and_makes_no_tie(tmp_path):
    files = {"Sent/1": raw(), "Drafts/1": raw("Never sent.", to="paul@example.org")}
    [reading] = loaders.read([saved(tmp_path, files)])
    assert {("Krater", "type", "Draft"), ("Krater", "description", "Never sent.")} < {
        *values(reading)
    }
    assert reading.notes == ["Messages: 1. Drafts, which are kept but not as sent: 1."]
    ties = viewed([Cited(claim, reading.source()) for claim in reading.claims], Scope())
    assert [tie.claim.object.name for tie in ties] == ["anna@example.org"]


def test_lotus_notes_addresses_keep_their_first_names():
    header = "Otto Lenz/London/Quill@Quill, Gina Lenz/London/Quill@Quill, Ann Ray@QUILL, a@Quill"
    assert people(header) == [
        Mention("mail:otto lenz/london/quill@quill", "Otto Lenz"),
        Mention("mail:gina lenz/london/quill@quill", "Gina Lenz"),
        Mention("mail:ann ray@quill", "Ann Ray"),
        Mention("mail:a@quill", "a@quill"),
    ]


@pytest.mark.parametrize(
    ("header", "key"),
    [
        ("X-Original-Sender: otto@example.org", "mail:otto@example.org"),
        ("Reply-To: Otto Lenz <otto@example.org>", "mail:otto@example.org"),
        ("Reply-To: Otto Lenz <list@example.org>", "name:otto lenz"),
        ("Cc: Gina Varro <gina@example.org>", "name:otto lenz"),
    ],
)
def test_a_list_s_address_is_not_that_of_those_who_write_through_it(header, key):
    text = f"From: \"'Otto Lenz' via Dealers\" <list@example.org>\n{header}\n\nHello"
    assert mime.parse(text.encode())[0].sender == Mention(key, "Otto Lenz")


@pytest.mark.parametrize(
    ("date", "day"),
    [
        ("3 May 1871", "1871-05-03"),
        ("May 1970", "1970-05-01"),
        ("Wed, 3 May 1871 10:00:00 +0000", "1871-05-03"),
        ("1999-03-04 10:00", "1999-03-04"),
        ("1970-01-01 00:00", None),
        ("Fri, 1 Jan 1904 00:05:00 +0000", None),
        ("03/04/1999 10:00", None),
    ],
)
def test_a_letter_keeps_its_date_unless_an_unset_clock_gave_it(date, day):
    when = mime.parse(f"From: Goupil\nDate: {date}\n\nDear Sir".encode())[0].when
    assert (when.text, when.earliest and when.earliest.iso) == (date, day)


def test_a_folder_s_own_record_is_no_message(tmp_path):
    own = "From: MAILER-DAEMON@example.org\nX-IMAP: 1 2\n"
    own += "Subject: DON'T DELETE THIS MESSAGE -- FOLDER INTERNAL DATA\n\nText\n"
    folder = saved(tmp_path, {"a.mbox": f"{FULL}\n{own}\n{FULL}\n{raw()}"})
    assert predicates(folder / "a.mbox") == ["sent", "sent_to"]


def test_outlooks_table_and_a_lists_compressed_month_are_mail(load):
    table = load(
        "Subject,Body,From: (Name),From: (Address),From: (Type),To: (Name),To: (Address)\n"
        'Krater,Hello,"Lenz, Otto",o@x.test,SMTP,Ada Orn;Kim Vey,a@x.test;k@x.test\n'
    )
    raw = 'From: "Lenz, Otto" <o@x.test>\nTo: Ada Orn <a@x.test>, Kim Vey <k@x.test>\n'
    month = f"From o@x.test Mon Mar  5 10:00:00 2001\n{raw}Subject: Krater\n\nHello\n"
    packed = load(gzip.compress(month.encode()), "2001-March.mbox.gz")
    assert sorted(links(table)) == sorted(links(packed))
    assert {"Ada Orn", "Kim Vey"} < {name for link in links(table) for name in link}

import csv
import io
import mailbox
import tarfile
from email.message import EmailMessage

import pytest

from findspot import loaders
from findspot.errors import FindspotError
from findspot.loaders.formats.mail import files, headers, mime
from findspot.loaders.formats.mail.people import people
from findspot.record.mail import posted
from findspot.record.source import Cited
from findspot.record.when import Day

DATE = "Tue, 06 Mar 2001 23:30:00 -0800"
ROWS = [
    ("Anna Müller <Anna@Example.org>", "ben@example.org, cy@other.test", "Krater für Zürich", DATE),
    ("ben@example.org", "cy@other.test", "Re: crates", "Wed, 07 Mar 2001 09:00:00 +0000"),
]
BODY = "The crate, “as agreed”.\nFrom here on it is yours."
EXPECTED = {
    ("mail:anna@example.org", "mail:ben@example.org mail:cy@other.test", ROWS[0][2], 6, BODY),
    ("mail:ben@example.org", "mail:cy@other.test", ROWS[1][2], 7, BODY),
}


def letter(sender, to, subject, date=DATE, body=BODY, **content):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"], message["Date"] = sender, to, subject, date
    message["Message-ID"] = f"<{len(subject)}@example.org>"
    message.set_content(body, **content)
    return message


RAW = [letter(*row).as_bytes() for row in ROWS]


def summary(readings):
    cited = [Cited(claim, reading.source()) for reading in readings for claim in reading.claims]
    return {
        (
            found.sender.key,
            " ".join(person.key for person in found.recipients),
            found.message.name,
            found.sent.claim.when.earliest.day,
            found.body,
        )
        for found in posted(cited)
    }


def as_files(folder, names=("a.eml", "b.eml"), contents=RAW):
    for name, raw in zip(names, contents, strict=True):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(raw)
    return [folder / name for name in names]


def as_maildir(folder):
    as_files(folder, ("box/.Sent/cur/98.host:2,S", "box/inbox/1."))
    return [folder / "box"]


def as_archive(folder):
    with tarfile.open(folder / "mail.tar.gz", "w:gz") as archive:
        for name, raw in zip(("../box/1", "box/2"), RAW, strict=True):
            member = tarfile.TarInfo(name)
            member.size = len(raw)
            archive.addfile(member, io.BytesIO(raw))
    return [folder / "mail.tar.gz"]


def as_mbox(folder):
    box = mailbox.mbox(folder / "Inbox")
    for raw in RAW:
        box.add(raw)
    box.close()
    return [folder / "Inbox"]


def as_table(folder, rows, **dialect):
    with (folder / "mail.csv").open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, **dialect).writerows(rows)
    return [folder / "mail.csv"]


SAVED = {
    "eml": as_files,
    "windows": lambda folder: as_files(folder, contents=[r.replace(b"\n", b"\r\n") for r in RAW]),
    "maildir": as_maildir,
    "tar.gz": as_archive,
    "mbox": as_mbox,
    "raw csv": lambda f: as_table(f, [("file", "message"), *(("x", r.decode()) for r in RAW)]),
    "columns": lambda folder: as_table(
        folder, [("From", "To", "Subject", "Date", "Body"), *((*row, BODY) for row in ROWS)]
    ),
    "columns from a spreadsheet": lambda folder: as_table(
        folder,
        [
            ("Mail export",),
            (),
            ("FROM", "to", "Subject", "Sent", "body"),
            *((*row[:3], f"2001-03-0{6 + n} 10:00", BODY) for n, row in enumerate(ROWS)),
        ],
        delimiter=";",
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_messages(way, tmp_path):
    readings = loaders.read(SAVED[way](tmp_path))
    assert summary(readings) == EXPECTED
    assert not any(reading.rejected for reading in readings)


def test_a_message_is_cited_by_its_place_its_id_and_its_words(tmp_path):
    [reading] = loaders.read(as_maildir(tmp_path))
    sent = reading.claims[0]
    assert (reading.title, sent.subject.name) == ("box", "Anna Müller")
    assert sent.locator == ".Sent/cur/98.host:2,S <17@example.org>"
    assert sent.quote.startswith("Krater für Zürich: The crate")


@pytest.mark.parametrize("whole_folder", [False, True])
@pytest.mark.parametrize("broken", [b"", b"\x00\xff" * 99, b"Subject: no sender\n\nHello"])
def test_a_broken_message_is_named_and_the_rest_load(broken, whole_folder, tmp_path):
    paths = as_files(tmp_path, ("a.eml", "b.eml", "c.eml"), [*RAW, broken])
    readings = loaders.read([tmp_path] if whole_folder else paths)
    assert summary(readings) == EXPECTED
    [named] = [f"{r.title} {locator}" for r in readings for locator, _ in r.rejected]
    assert "c.eml" in named


def test_copies_count_once_and_a_later_repeat_does_not(tmp_path):
    copy = letter(*ROWS[0][:3], "Wed, 07 Mar 2001 07:30:00 +0000", BODY.replace("\n", " "))
    copy.replace_header("Message-ID", "<other@example.org>")
    again = letter(*ROWS[0][:3], "Fri, 09 Mar 2001 07:30:00 +0000")
    as_files(tmp_path, "123", [RAW[0], copy.as_bytes(), again.as_bytes()])
    [reading] = loaders.read([tmp_path])
    assert sorted(day for *_, day, _ in summary([reading])) == [6, 9]
    assert "Further copies, which count once: 1." in reading.notes[0]


def test_the_text_comes_through_mime():
    html = "<style>p {}</style><![if x]><p>Caf&eacute; <b>Vulci</b></p><p>Lot&nbsp;7</p>"
    only_html = letter(*ROWS[0], html, subtype="html", cte="base64")
    both = letter(*ROWS[0], "Zürich", charset="iso-8859-1", cte="quoted-printable")
    both.add_alternative("<p>Other words</p>", subtype="html")
    both.add_attachment("Attached words", filename="a.txt")
    undeclared = "From: Jürgen <j@example.org>\n\nViele Grüße aus Zürich".encode("cp1252")
    found = [mime.parse(raw)[0] for raw in (only_html.as_bytes(), both.as_bytes(), undeclared)]
    assert [m.body for m in found] == ["Café Vulci\nLot 7", "Zürich", "Viele Grüße aus Zürich"]
    assert found[2].sender.name == "Jürgen"


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ('"Keller, Anna" <a@x.test>; b@x.test,\n\tA@X.test', ["a@x.test", "b@x.test"]),
        ('"Keller, Anna" <a@x.test>, e-mail <.b@x.test>', ["Keller, Anna", ".b@x.test"]),
        ("=?utf-8?q?M=C3=BCller=2C_A?= <a@x.test>", ["Müller, A"]),
        ("Dealers: 'a@x.test', o'neil@x.test;", ["a@x.test", "o'neil@x.test"]),
        ("Keller, Anna; Giulio Varro", ["Keller, Anna", "Giulio Varro"]),
        ("undisclosed-recipients:;", []),
    ],
)
def test_people_are_read_from_a_header(header, names):
    assert [person.name for person in people(header)] == names


@pytest.mark.parametrize("date", ["Mon, 31 Dec 1979 16:00:00 -0800", "4 Jan 2944 10:00", "soon"])
def test_an_impossible_date_keeps_its_words_and_no_day(date):
    assert headers.dated(date)[0] == (date, None, None)
    assert headers.dated(DATE)[0].earliest == Day(2001, 3, 6)


def test_an_archive_that_is_cut_short_or_too_large_is_refused(tmp_path, monkeypatch):
    [path] = as_archive(tmp_path)
    monkeypatch.setattr(files, "LARGEST_ARCHIVE", path.stat().st_size)
    with pytest.raises(FindspotError, match="more than the limit"):
        loaders.read([path])
    monkeypatch.undo()
    path.write_bytes(path.read_bytes()[:-80])
    with pytest.raises(FindspotError, match="cut short"):
        loaders.read([path])

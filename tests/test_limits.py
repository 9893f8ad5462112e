"""Input past each limit is refused by a command that has little memory and little time."""

import gzip
import json
import os
import resource
import tarfile
import zipfile

import pytest
import xlsxwriter

import findspot
from findspot import loaders
from findspot.util.limits import DEEPEST, GB, LONGEST_TEXT, MB
from tests.support import findspot_command

DEEP = 50_000
TRIPLE = "<http://a.test/a> " * 2


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (GB, GB))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def text(words):
    return lambda path: path.write_text(words())


def sparse(size):
    return lambda path: (path.write_bytes(b"From: a@a.test\n"), os.truncate(path, size))


def zipped(member, declared=None):
    """It holds 70 MB of spaces."""

    def make(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(member, b" " * 70 * MB)
            archive.getinfo(member).file_size = declared or 70 * MB

    return make


def tarred(path):
    member = tarfile.TarInfo("message.eml")
    member.size = 7 * GB
    path.write_bytes(gzip.compress(member.tobuf()) + gzip.compress(bytes(MB)) * 7 * 1024)


def far_cells(*cells):
    def make(path):
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for cell in cells:
                sheet.write(cell, "x")

    return make


def chained_terms():
    return json.dumps({"@context": {f"t{n}": f"t{n + 1}:x" for n in range(20_000)}, "t0": 1})


def nested_mail():
    parts = (f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(150))
    return "From: a@a.test\n" + "".join(parts) + "\nwords"


TOO_MUCH = {
    "large.csv": (sparse(GB + 1), "limit of 1 GB"),
    "large.mbox": (sparse(8 * GB + 1), "limit of 8 GB"),
    "endless.csv": (os.mkfifo, "not an ordinary file"),
    "cell.csv": (text(lambda: "a,b," + "c" * (LONGEST_TEXT + 1)), "row 1 is longer than the limit"),
    "wide.csv": (text(lambda: "h," * 20_000 + "\n" + "a,b,c\n" * 20_000), "cells"),
    "keys.json": (text(lambda: json.dumps([{f"k{n}": 1} for n in range(20_000)])), "cells"),
    "pairs.json": (
        text(lambda: json.dumps([{end: [*range(9000)] for end in ("head", "tail")}])),
        "pair up",
    ),
    "far.xlsx": (far_cells("A1", "XFD1048576"), "stray cell"),
    "alone.xlsx": (far_cells("XFD1048576"), "stray cell"),
    "bomb.xlsx": (zipped("xl/workbook.xml"), "200 times its size"),
    "liar.xlsx": (zipped("xl/workbook.xml", declared=100), "damaged"),
    "bomb.docx": (zipped("word/document.xml"), "200 times its size"),
    "bomb.zip": (zipped("a.txt"), "200 times its size"),
    "liar.zip": (zipped("a.txt", declared=100), "damaged"),
    "bomb.odt": (zipped("content.xml"), "200 times its size"),
    "bomb.tar.gz": (tarred, "200 times its size"),
    "deep.json": (text(lambda: '{"a":' * DEEP + "1" + "}" * DEEP), "nested"),
    "deep.jsonl": (text(lambda: '{"a": 1}\n' + '{"a":' * 500 + "1" + "}" * 500), "nested"),
    "deep.graphml": (
        text(lambda: "<graphml>" + "<node>" * DEEP + "</node>" * DEEP + "</graphml>"),
        "nested",
    ),
    "deep.nt": (
        text(lambda: TRIPLE + f"<<( {TRIPLE}" * DEEP + "1" + " )>>" * DEEP + "."),
        "nested",
    ),
    "deep.ttl": (
        text(lambda: TRIPLE + f"<<( {TRIPLE} # >>\n" * DEEP + "1" + " )>>" * DEEP + "."),
        "nested",
    ),
    "terms.jsonld": (text(chained_terms), "nested"),
    "deep.eml": (text(nested_mail), "nested"),
    "deep.toml": (text(lambda: "a = " + "[" * DEEP + "]" * DEEP), "nested"),
    "dotted.toml": (text(lambda: "a." * DEEP + "a = 1"), "nested"),
    "large.findspot": (zipped("case.json", declared=9 * GB), "limit of 8 GB"),
    "liar.findspot": (zipped("case.json", declared=100), "damaged"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused_in_one_line(name, tmp_path):
    make, cause = TOO_MUCH[name]
    path = tmp_path / name
    make(path)
    arguments = {".toml": ["load", path, "--mapping"], ".findspot": ["restore"]}
    done = findspot_command(
        *arguments.get(path.suffix, ["load"]), path, cwd=tmp_path, preexec_fn=capped
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert cause in done.stderr
    assert not (tmp_path / "case").exists()


def test_nesting_up_to_the_limit_and_signs_in_words_load(write):
    wrapped = '{"a":' * (DEEPEST - 2) + '[{"subject": "A", "predicate": "b", "object": "C"}]'
    quoted = f'{TRIPLE} "{"<< " * 500}" .'
    files = write("a.json", wrapped + "}" * (DEEPEST - 2)), write("a.ttl", quoted)
    assert [len(reading.claims) for reading in loaders.read(files)] == [1, 1]


def test_a_backup_writes_nothing_outside_its_case(case, tmp_path):
    names = "../out.txt", "queries/../../out.cypher", str(tmp_path / "out.txt"), "findspot.toml"
    manifest = dict.fromkeys(("sources", "decisions", "runs", "predictions"), ())
    with zipfile.ZipFile(tmp_path / "theirs.findspot", "w") as archive:
        rules = dict.fromkeys((*names, "queries/kept.cypher"), "planted")
        archive.writestr("case.json", json.dumps(manifest | {"format": 2, "rules": rules}))
        for name in "claims.jsonl", *names:
            archive.writestr(name, "")
    findspot.restore(case, tmp_path / "theirs.findspot")
    planted = [f.name for f in tmp_path.rglob("*") if f.is_file() and f.read_bytes() == b"planted"]
    assert planted == ["kept.cypher"]
    assert not list(tmp_path.glob("out.*"))

"""No hidden name is in any redacted output, wherever the case has put it."""

import io
from random import Random
from urllib.parse import quote

import docx
import pytest
from PIL import Image

import findspot
from findspot.exporters import FORMATS
from findspot.loaders.formats.scans.ocr import recognise
from findspot.record.exchange import RDFS
from findspot.record.keys import Mention, entity_id
from tests.drawing import pot, saved
from tests.sharing.reading import all_text, bare, parts

SUFFIXES = [*(name for name in FORMATS if name != "pykeen"), "tsv"]
LINKS = (
    "subject,predicate,object,date,quote,citation,attributed_to,certainty,subject_type,object_type"
)
ROLES = "seller buyer merged renamed sitter patron holder speaker author writer named stranger"


class Person:
    def __init__(self, chance):
        def word(length):
            letters = (
                chance.choice("bdfgklmnprstvz") + chance.choice("aiouéöí") for _ in range(length)
            )
            return "".join(letters).title() + chance.choice("nrx")

        self.given, self.surname, self.chance = word(3), word(4), chance
        self.name = f"{self.given} {self.surname}"

    @property
    def somehow(self):
        """One of the ways in which a source might write the name."""
        given, surname = self.given, self.surname
        return self.chance.choice(
            [
                *(self.name, self.name.upper(), bare(self.name), surname, given, f"{surname}'s"),
                *(f"{given[0]}. {surname}", f"{surname} {given}", f"{given}{surname}"),
                *(f"{surname}s", f"{given[0]}{surname}".lower(), f"{given}_{surname}"),
                *(f"{surname[:3]}\xad{surname[3:]}", quote(self.name), surname.replace("ö", "oe")),
                f"{bare(given)}.{bare(surname)}@example.org",
            ]
        )


def tangled(case, write, folder, chance):
    """Fill a case, and return all who must be hidden by their roles."""
    people = {role: Person(chance) for role in ROLES.split()}
    seller, buyer, merged, renamed, sitter, patron, holder, speaker, author, writer, named, _ = (
        people.values()
    )
    stranger, dealers = people["stranger"], [seller, buyer, merged, renamed, sitter, patron]

    def anyone():
        return chance.choice(dealers).somehow

    def link(one, other, predicate="sold to", types="Person,"):
        words = chance.choice([f"sold by {anyone()} to {anyone()}", f"{stranger.somehow} knew it"])
        cited = chance.choice([f"Letter from {anyone()}", f"{stranger.surname} papers", ""])
        said = chance.choice([speaker.name, anyone(), "", ""])
        doubt = chance.choice([f"says {anyone()}", "", ""])
        year = str(chance.randrange(1980, 2010))
        return ",".join([one, predicate, other, year, words, cited, said, doubt, types])

    rows = [
        link(a.name, b.name) for a in dealers for b in dealers if a != b and chance.random() < 0.4
    ]
    rows += [link(a.name, b.name) for a, b in zip(dealers, [*dealers[1:], named], strict=True)]
    rows += [
        link(seller.name, f"Portrait of {anyone()} {n}", "owned", "Person,Object") for n in range(9)
    ]
    rows += [link(seller.name, "Ambry Museum", f"sold through {anyone()} to", "Person,Museum")]
    rows += [link(seller.name, f"{patron.surname} Gallery", types=f"Person,Agent of {anyone()}")]
    rows += [link(seller.name, f"{patron.surname} Foundation", types="Person,Organisation")]
    rows += [link(f"{merged.surname} {merged.given[0]}.", "Ambry Museum", types=",Museum")]
    findspot.load(case, write(f"{seller.surname}-{stranger.surname}.csv", LINKS, *rows))

    saved(pot(0), folder / f"{sitter.surname}.jpg")
    history = (
        f"{holder.name}, Berlin, 1930-1938; seized, 1938; {seller.name}, Geneva, by 1975 [1]; "
        f"sold to the Ambry Museum, 1985. NOTES: 1. As {stranger.somehow} told {anyone()}."
    )
    row = f'Thane Krater,{sitter.surname}.jpg,"{history}",Seen by {anyone()},{stranger.name}'
    findspot.load(case, write("objects.csv", "title,image,provenance,remarks,restorer", row))
    address = f"{bare(writer.surname)}@example.org"
    headers = (
        f"From: {bare(writer.name).title()} <{address}>",
        f"To: {bare(buyer.surname)}@example.org",
    )
    message = f"Subject: For {bare(stranger.name)}", "Date: 1 Mar 2001 10:00 +0000", ""
    findspot.load(case, write("mail.eml", *headers, *message, f"ask {bare(stranger.given)}"))
    findspot.load(case, write(f"on {buyer.surname}.txt", f"{buyer.name} met {stranger.name}."))
    uri = f"<http://example.org/{quote(patron.surname)}>"
    findspot.load(
        case,
        write(
            "register.nt",
            f'{uri} <{RDFS}label> "{patron.name} Jr." .',
        ),
    )

    by = {"by": author.name}
    findspot.merge(case, merged.name, f"{merged.surname} {merged.given[0]}.", **by)
    people["new name"] = new = Person(chance)
    findspot.rename(case, renamed.name, new.name, **by)
    findspot.add_claim(case, named.name, "died", "1950", source=f"{stranger.name}'s diary", **by)
    findspot.add_claim(case, "Ambry Museum", "same as", uri.strip("<>"), source="Register", **by)
    findspot.mark_researched(case, "Thane Krater", f"Asked {anyone()}", **by)
    findspot.train(case, model="popularity")
    findspot.rewire(case, top=5)
    [lead] = findspot.leads(case, top=1, predicate="sold to")
    ends = lead["subject_key"], lead["object_key"]
    findspot.note(case, ends[0], lead["predicate"], ends[1], f"Ask {anyone()}", **by)

    findspot.save_view(case, f"Around {seller.surname}", seller.name, predicted=True)
    for name in seller.name, buyer.name, new.name, "Ambry Museum", "Thane Krater", address:
        findspot.add_to_report(
            case, name, text=f"{anyone()} met {anyone()}, said {author.somehow}."
        )
    findspot.add_to_report(case, seller.name, named.name, avoid=buyer.name)
    findspot.add_to_report(case, seller.name, named.name, avoid=patron.name)
    findspot.add_to_report(case, *ends, lead=lead["predicate"])
    findspot.add_to_report(case, "Thane Krater", audit=True)
    findspot.add_to_report(case, totals={"by": ["party", "predicate"], "party": seller.name})
    findspot.add_to_report(case, totals={"by": "decade", "linked_to": buyer.name})
    findspot.add_to_report(case, centrality={"without": buyer.name})
    findspot.add_to_report(case, centrality={"by": "decade"})
    findspot.add_to_report(case, view=f"Around {seller.surname}")
    findspot.add_to_report(
        case, heading=f"On {anyone()}", text=f"{holder.somehow} is not {anyone()}."
    )
    findspot.outline(case, title=f"The {anyone()} affair", question=anyone(), limits=anyone())
    return people


@pytest.mark.parametrize("number", range(2))
def test_no_hidden_name_is_in_any_redacted_output(case, write, tmp_path, number):
    people = tangled(case, write, tmp_path, Random(number))
    words = {bare(x): role for role, own in people.items() for x in (own.given, own.surname)}
    words |= {bare(x.surname.replace("ö", "oe")): role for role, x in people.items()}
    derived = {entity_id(Mention.named(own.name).key) for own in people.values()}
    derived |= {own[part] for own in findspot.sources(case) for part in ("id", "sha256")}
    derived.add(findspot.show(case, "Thane Krater")["pictures"][0]["sha256"])

    def outputs(folder, **redaction):
        folder.mkdir()
        for suffix in SUFFIXES:
            findspot.export(case, folder / f"case.{suffix}", predictions=True, **redaction)
        for suffix in "html", "docx":
            findspot.report(case, folder / f"report.{suffix}", picked=True, **redaction)
        findspot.report(case, folder / "leads.html", **redaction)
        for suffix in "xlsx", "csv":
            findspot.audit(case, researched=True, out=folder / f"worklist.{suffix}", **redaction)
        return {path.name: all_text(path) for path in folder.iterdir()}

    def found(text):
        return {words.get(word, "an id") for word in (*words, *derived) if word in text}

    plain = outputs(tmp_path / "plain")
    redacted = outputs(tmp_path / "redacted", hide=people["named"].name)
    assert {name: found(text) for name, text in redacted.items() if found(text)} == {}
    # The same search does find them where redaction is off.
    assert all("seller" in found(text) for text in plain.values())
    assert found(plain["report.docx"]) == found(plain["report.html"]) == {*people, "an id"}

    [row] = (x for x in findspot.redactions(case)["names"] if x["name"] == people["seller"].name)
    for name, text in redacted.items():
        assert bare(row["written_as"]) in text, name
        assert "thane krater" in text or name in ("leads.html", "case.tsv")
    for folder, has_pictures in ("plain", True), ("redacted", False):
        page, file = tmp_path / folder / "report.html", tmp_path / folder / "report.docx"
        assert ("data:image/jpeg" in page.read_text()) == has_pictures
        assert (
            any(x.startswith("word/media") and x.endswith("jpg") for x in parts(file))
            == has_pictures
        )
    assert docx.Document(tmp_path / "redacted/report.docx").core_properties.author == ""


def test_a_word_files_bar_of_owners_shows_only_the_pseudonym(case, write, tmp_path):
    history = "Giulio Varro, Berlin, 1930 until 1938; confiscated by the Gestapo, 1938."
    findspot.load(case, write("objects.csv", "title,provenance", f'Torso,"{history}"'))
    assert "Varro" in in_figure(case, tmp_path, "Torso")
    assert "Varro" not in (redacted := in_figure(case, tmp_path, "Torso", redact=True))
    assert all(words in redacted for words in ("Entity", "Gestapo", "by seizure", "whole chain"))


def in_figure(case, folder, name, **redaction):
    findspot.report(case, file := folder / "report.docx", name, **redaction)
    [figure] = (data for name, data in parts(file).items() if name.endswith(".png"))
    return recognise(Image.open(io.BytesIO(figure)).convert("RGB")).text


def test_a_word_files_figure_shows_only_the_pseudonym(case, write, tmp_path):
    findspot.load(case, write("sales.csv", LINKS, "Giulio Varro,sold to,Ambry Museum,,,,,,,Museum"))
    assert "Varro" in in_figure(case, tmp_path, "Ambry Museum")
    assert "Varro" not in (redacted := in_figure(case, tmp_path, "Ambry Museum", redact=True))
    assert all(words in redacted for words in ("Entity", "sold to", "Ambry Museum"))


def test_a_chart_shows_only_the_pseudonym(case, write, tmp_path):
    findspot.load(case, write("sales.csv", LINKS, "Giulio Varro,sold to,Ambry Museum,,,,,,,Museum"))
    findspot.add_to_report(case, totals={"by": "party"})
    assert "Varro" in in_figure(case, tmp_path, (), picked=True)
    assert "Varro" not in (redacted := in_figure(case, tmp_path, (), picked=True, redact=True))
    assert "Entity" in redacted and "Ambry Museum" in redacted

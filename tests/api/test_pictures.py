"""Pictures in a real case, with the real model. The tests draw every picture themselves."""

import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image

import findspot
from findspot.api.pictures import inline
from findspot.api.uploads import LoadOptions, Upload
from findspot.case.pictures import gallery
from findspot.vision import matching
from tests.cli.support import printed
from tests.drawing import (
    SPOILINGS,
    beside_card,
    catalogue,
    faded,
    mounted,
    pot,
    saved,
    sheet,
    stamped,
)
from tests.support import mock_service

HEIC = Path(__file__).parents[1] / "loaders/files/pot.heic"
ORIENTATION, ARTIST, GPS = 0x112, 0x13B, 0x8825


@pytest.fixture
def pots(case, tmp_path):
    findspot.load(case, catalogue(tmp_path / "museum", range(6), with_scale=True))
    return case


def verified(case, image):
    return [row["entity"] for row in findspot.similar(case, image) if row["verified"]]


def images(case, name):
    return [row["image"] for row in findspot.show(case, name)["pictures"]]


def kept(case):
    return len([*(case.folder / "pictures").iterdir()])


def reasons(loaded):
    return [row["reason"] for row in loaded["rejected"]]


def test_a_spoiled_print_finds_its_object_and_no_other(pots):
    for way, spoil in SPOILINGS.items():
        found = findspot.similar(pots, saved(spoil(pot(3, with_scale=True))))
        assert [x["entity"] for x in found if x["verified"]] == ["Pot 3"], way
        assert (found[0]["image"], found[0]["mirrored"]) == (
            "images/3.jpg",
            way in ("mirror", "all"),
        )
        assert found[0]["similarity"] > 0.5 > found[1]["similarity"] >= found[-1]["similarity"] > 0


def test_the_matched_points_are_the_same_places_in_both(pots):
    [best] = findspot.similar(pots, saved(mounted(SPOILINGS["mirror"](pot(2)))), top=1)
    points = np.array(best["points"])
    in_print = points[:, :2] * (444, 464) - (52, 42)
    assert len(points) > 10
    assert np.abs([319, 0] + in_print * (-1, 1) - points[:, 2:] * 320).max() < 6


def test_a_shared_outline_and_scale_bar_are_no_match(pots, tmp_path):
    file = saved(pot(99, with_scale=True), tmp_path / "other.jpg")
    found = findspot.similar(pots, file)
    assert len(found) == 6 and not any(row["verified"] or row["points"] for row in found)
    assert printed(pots, "similar", file).startswith("No match")
    assert verified(pots, saved(Image.new("RGB", (3, 900), "white"))) == []


def test_a_scale_card_that_fills_the_middle_is_no_match(case, tmp_path):
    findspot.load(case, saved(beside_card(1), tmp_path / "Pot.jpg"))
    assert verified(case, saved(beside_card(2))) == []
    assert len(verified(case, saved(faded(beside_card(1))))) == 1


def test_an_entity_is_compared_with_the_pictures_of_others(pots, tmp_path, write):
    shutil.copy(tmp_path / "museum/images/1.jpg", tmp_path / "same.jpg")
    findspot.load(pots, write("lots.csv", "name,image", "Lot 7,same.jpg"))
    found = findspot.similar(pots, "Pot 1")
    assert (found[0]["entity"], found[0]["verified"], kept(pots)) == ("Lot 7", True, 6)
    assert "Pot 1" not in [row["entity"] for row in found]


def test_what_cannot_be_compared_says_why(case, tmp_path, write):
    findspot.load(case, write("a.csv", "Ann,knows,Ben"))
    with pytest.raises(findspot.NotFound, match="The case has no pictures"):
        findspot.similar(case, "Ann")
    findspot.load(case, catalogue(tmp_path, [0]))
    for asked, why in (
        ("Ann", "has no picture"),
        ("x.jpg", "no file"),
        (tmp_path / "a.csv", "damaged"),
    ):
        with pytest.raises(findspot.FindspotError, match=why):
            findspot.similar(case, asked)


def test_every_format_loads_upright_from_a_folder(case, tmp_path):
    exif, folder = Image.Exif(), tmp_path / "prints"
    exif[ORIENTATION] = 6
    saved(pot(1).crop((40, 0, 280, 320)).rotate(90, expand=True), folder / "a.JPG", exif=exif)
    saved(pot(1).convert("RGBA"), folder / "b.png")
    saved(Image.fromarray(np.asarray(pot(1).convert("L"), np.uint16) * 256), folder / "c.tif")
    saved(pot(1).convert("CMYK"), folder / "d.jpeg")
    saved(pot(1), folder / "e.webp")
    shutil.copy(HEIC, folder / "f.heic")
    (folder / "g.jpg").write_bytes(saved(pot(1))[:900])
    [why] = reasons(findspot.load(case, folder))
    assert "damaged" in why
    assert len(verified(case, saved(pot(1)))) == 6
    [turned] = findspot.show(case, "a.JPG")["pictures"]
    assert Image.open(io.BytesIO(findspot.picture(case, turned["sha256"]))).size == (240, 320)


def test_a_missing_broken_huge_or_outside_picture_is_listed_and_the_rest_load(
    case, tmp_path, write
):
    saved(pot(0), tmp_path / "own/Images/A.JPG")
    saved(pot(1), tmp_path / "own/b, c.png")
    saved(pot(2), tmp_path / "private.jpg")
    saved(Image.new("1", (13_000, 13_000)), tmp_path / "own/huge.png")
    write("own/broken.jpg", "no picture")
    cells = r"Images\a.jpg; b, c.png", "gone.jpg", "broken.jpg", "huge.png", "../private.jpg"
    rows = (f'Pot {n};"{cell}"' for n, cell in enumerate(cells))
    table = write("own/pots.csv", "Name;Photograph", *rows)
    missing, broken, huge, outside = reasons(findspot.load(case, table))
    assert "no such file" in missing and "damaged" in broken
    assert "150,000,000 pixels" in huge and "outside the table's folder" in outside
    assert (images(case, "Pot 0"), images(case, "Pot 4")) == ([r"Images\a.jpg", "b, c.png"], [])


def test_a_folder_or_archive_with_a_table_has_each_picture_once(case, tmp_path):
    catalogue(tmp_path / "sale", range(2))
    saved(pot(5), tmp_path / "sale/images/loose.jpg")
    for given in tmp_path / "sale", shutil.make_archive(tmp_path / "all", "zip", tmp_path / "sale"):
        assert findspot.load(case, given)["rejected"] == []
        assert [own["title"] for own in findspot.sources(case)] == ["catalogue.csv", "loose.jpg"]
        assert (images(case, "Pot 1"), kept(case)) == (["images/1.jpg"], 3)
        findspot.withdraw(case, given)
        assert kept(case) == 0


def test_a_mapping_a_triple_and_a_dataframe_give_pictures(case, tmp_path, write):
    file = saved(pot(0), tmp_path / "0.jpg")
    mapping = write("m.toml", "[entities.lot]", 'name = "{Lot}"', 'image = "{Scan}.jpg"')
    findspot.load(case, write("lots.csv", "Lot,Scan", "Lot 1,0"), mapping=mapping)
    findspot.load(case, write("t.csv", "subject,predicate,object", "Lot 2,has image,0.jpg"))
    findspot.load(case, pd.DataFrame({"name": ["Lot 3"], "image": [str(file)]}))
    assert sorted(verified(case, file)) == ["Lot 1", "Lot 2", "Lot 3"]


def test_objects_of_one_title_stay_apart_and_plain_columns_link(case, tmp_path, write):
    catalogue(tmp_path, range(2))
    rows = (f"Krater,images/{n}.jpg,Vulci,Side {n}" for n in range(2))
    findspot.load(case, write("k.csv", "title,image,findspot,caption", *rows))
    first, second = (findspot.show(case, own["key"]) for own in findspot.find(case, "krater"))
    assert {own["pictures"][0]["caption"] for own in (first, second)} == {"Side 0", "Side 1"}
    assert [(x["predicate"], x["object"]) for x in first["facts"]] == [("has findspot", "Vulci")]


def test_a_reload_follows_a_changed_picture_and_keeps_one_whose_file_has_gone(pots, tmp_path):
    saved(pot(50), tmp_path / "museum/images/0.jpg")
    (tmp_path / "museum/images/1.jpg").unlink()
    assert findspot.load(pots, tmp_path / "museum/catalogue.csv")["rejected"] == []
    found = [verified(pots, saved(pot(seed))) for seed in (50, 0, 1)]
    assert (found, kept(pots)) == ([["Pot 0"], [], ["Pot 1"]], 6)


def test_nothing_is_fetched_unless_online(case, write, notices):
    """The museum's server is a mock."""

    def reply(request):
        return (200, {}, saved(pot(4))) if request.path == "/4" else (404, {}, b"")

    with mock_service(reply) as (url, heard):
        table = write("web.csv", "name,image url", f"Pot 4,{url}/4", f"Pot 5,{url}/5")
        findspot.load(case, table)
        assert heard == [] and any("2 pictures by a web address" in own for own in notices)
        [why] = reasons(findspot.load(case, table, online=True))
        findspot.load(case, table)
    assert "404" in why and len(heard) == 2
    assert verified(case, saved(pot(4))) == ["Pot 4"]


def test_a_pdf_gives_each_picture_its_page_and_caption(case, tmp_path):
    with PdfPages(tmp_path / "sale.pdf") as pdf:
        for page in range(4):
            figure = plt.figure(figsize=(8, 11))
            figure.add_axes((0.8, 0.88, 0.1, 0.1), xticks=[], yticks=[]).imshow(pot(77, "blue"))
            for side in range(2):
                lot, left = 2 * page + side, 0.1 + 0.45 * side
                figure.add_axes((left, 0.5, 0.33, 0.24), xticks=[], yticks=[]).imshow(pot(lot))
                figure.text(
                    left, 0.48, f"Lot {lot}. An amphora,\nfrom a Swiss collection", va="top"
                )
            figure.text(0.1, 0.2, "All lots are sold as they are, with every fault.")
            pdf.savefig(figure)
            plt.close(figure)
    findspot.load(case, tmp_path / "sale.pdf")
    [best] = findspot.similar(case, saved(SPOILINGS["fade"](pot(3))), top=1)
    assert (best["verified"], best["source"], best["locator"]) == (
        True,
        "sale.pdf",
        "page 2, picture 2",
    )
    assert best["entity"] == best["caption"] == "Lot 3. An amphora, from a Swiss collection"
    assert kept(case) == 8


def album(path, *pages):
    return saved(pages[0], path, save_all=True, append_images=pages[1:])


def test_each_page_of_a_tiff_is_a_picture_whether_loaded_listed_or_asked_about(
    pots, tmp_path, write
):
    blank = Image.new("RGB", (300, 300), "white")
    prints = album(tmp_path / "prints.tif", pot(40), blank, faded(pot(2, with_scale=True)))
    asked = [(x["entity"], x["page"]) for x in findspot.similar(pots, prints) if x["verified"]]
    assert asked == [("Pot 2", 3)]
    assert "page 3" in printed(pots, "similar", prints)
    findspot.load(pots, prints)
    assert (kept(pots), verified(pots, prints)) == (8, ["Pot 2"])
    [pair] = findspot.match_pictures(pots, "prints.tif", "catalogue.csv")
    assert (pair["left"], pair["right"]) == ("prints.tif, page 3", "Pot 2")

    sides = album(tmp_path / "sides.tif", pot(41), pot(42))
    findspot.load(pots, table := write("more.csv", "name,image", "Jug,sides.tif"))
    sides.unlink()
    assert findspot.load(pots, table)["rejected"] == []
    assert images(pots, "Jug") == ["sides.tif, page 1", "sides.tif, page 2"]
    assert verified(pots, saved(pot(42))) == ["Jug"]


def test_a_page_that_is_only_paper_is_no_picture_whether_loaded_listed_or_asked_about(
    case, tmp_path, write
):
    back = stamped(sheet())
    album(tmp_path / "a.tif", pot(1), back, sheet())
    backs = album(tmp_path / "backs.tif", back, sheet())
    table = write("stock.csv", "name,image", "Jug,a.tif", "Urn,backs.tif")
    [why] = reasons(findspot.load(case, table))
    assert "only writing" in why and images(case, "Jug") == ["a.tif, page 1"]
    late = album(tmp_path / "late.tif", *[back, sheet()] * 4, pot(1))
    assert [(x["entity"], x["page"]) for x in findspot.similar(case, late)] == [("Jug", 9)]
    with pytest.raises(findspot.BadFile, match="only writing"):
        findspot.similar(case, backs)
    findspot.load(case, album(tmp_path / "b.tif", back, pot(2)))
    [loose] = findspot.similar(case, "Jug")
    assert (loose["entity"], loose["number"]) == ("b.tif, page 2", None)


def test_the_backs_of_two_prints_are_no_match_though_they_have_one_stamp(case, tmp_path):
    ours, theirs = (stamped(sheet(grain), size=40) for grain in (3, 4))
    findspot.load(case, saved(ours, tmp_path / "verso.jpg"))
    assert [row["verified"] for row in findspot.similar(case, saved(theirs))] == [False]


def test_pictures_survive_a_backup_and_leave_with_their_source(pots, tmp_path):
    noise = np.random.default_rng(0).integers(0, 255, (600, 600, 3), np.uint8)
    findspot.load(pots, saved(Image.fromarray(noise), tmp_path / "large.png"))
    findspot.similar(pots, "Pot 0")
    findspot.backup(pots, tmp_path / "pots.findspot")
    findspot.withdraw(pots, "large.png")
    findspot.withdraw(pots, "catalogue.csv")
    assert kept(pots) == 0 and not [*pots.folder.rglob("*.jpg")]
    with gallery.opened_memo(pots.pictures.descriptions) as memo:
        assert memo.answers() == []
    shutil.rmtree(tmp_path / "museum")
    findspot.restore(pots, tmp_path / "pots.findspot")
    assert verified(pots, saved(pot(2))) == ["Pot 2"]


def test_no_picture_is_looked_at_twice(pots, tmp_path, monkeypatch):
    seen, described = [], matching.described
    monkeypatch.setattr(matching, "described", lambda own: seen.extend(own) or described(own))
    findspot.similar(pots, "Pot 0")
    pots.close()
    findspot.load(pots, catalogue(tmp_path / "more", [5, 6], "more.csv", with_scale=True))
    assert verified(pots, saved(pot(6))) == ["Pot 6"]
    assert len(seen) == 7


def test_reports_show_pictures_without_their_metadata(case, tmp_path, write):
    exif = Image.Exif()
    exif[ARTIST], exif.get_ifd(GPS)[2] = "Secret Digger", (42.0, 25.0, 1.0)
    saved(pot(0), tmp_path / "site.jpg", exif=exif, comment="Secret place", xmp=b"Secret")
    findspot.load(case, write("finds.csv", "name,image,site", "Pot 0,site.jpg,Vulci"))
    [own] = findspot.show(case, "Pot 0")["pictures"]
    shown = findspot.picture(case, own["sha256"])
    assert b"Secret" not in shown and not Image.open(io.BytesIO(shown)).getexif()
    findspot.report(case, tmp_path / "pot.html", "Pot 0")
    assert inline(shown) in (tmp_path / "pot.html").read_text()
    findspot.backup(case, tmp_path / "b.findspot")
    original = zipfile.ZipFile(tmp_path / "b.findspot").read(f"pictures/{own['sha256']}")
    assert original == (tmp_path / "site.jpg").read_bytes()


def test_an_archive_is_matched_and_only_a_person_merges(case, tmp_path, write, monkeypatch):
    catalogue(tmp_path, range(3))
    history = '"Otto Lenz, Basel, 1950-1985; sold to the Ambry Museum, 1985."'
    rows = (f"Amphora {n},images/{n}.jpg,{history}" for n in range(3))
    findspot.load(case, write("museum.csv", "title,image,provenance", *rows))
    saved(mounted(pot(1)), tmp_path / "dealer/a.jpg")
    saved(mounted(pot(40)), tmp_path / "dealer/b.jpg")
    rows = 'Vase,a.jpg,"Giulio Varro, Rome, 1970-1975."', 'Jug,b.jpg,"Giulio Varro, Rome, 1971."'
    findspot.load(case, write("dealer/stock.csv", "title,image,provenance", *rows))

    def queued():
        return [x for x in findspot.resolve(case) if "share a surface" in x["reasons"][0]]

    assert queued() == []
    [pair] = findspot.match_pictures(case, "stock.csv", "museum.csv")
    assert (pair["left"], pair["right"]) == ("Vase", "Amphora 1")
    monkeypatch.delattr(gallery.Gallery, "search")
    assert "1 pair may be one object" in printed(case, "match-pictures", "stock.csv", "museum.csv")
    findspot.merge_above(case, 0.5)
    [proposal] = queued()
    assert {proposal["left"], proposal["right"]} == {"Vase", "Amphora 1"}
    findspot.judge(case, proposal["left_key"], proposal["right_key"], "same")
    dossier = findspot.show(case, "Amphora 1")
    assert queued() == [] and len(dossier["pictures"]) == 2 and len(dossier["accounts"]) == 2
    assert {"Giulio Varro", "Otto Lenz"} <= {link["holder"] for link in dossier["chain"]}
    assert "Giulio Varro" in str(findspot.provenance(case, "Amphora 1"))


def test_a_photograph_takes_the_name_of_the_object_that_it_is_merged_with(pots, tmp_path):
    for seed in 2, 30, 31:
        saved(SPOILINGS["grey"](pot(seed)), tmp_path / f"box 1/IMG_00{seed}.jpg")
    findspot.load(pots, tmp_path / "box 1")
    assert not any("IMG" in pair["left"] + pair["right"] for pair in findspot.resolve(pots))
    [pair] = findspot.match_pictures(pots, "box 1")
    judged = findspot.judge(pots, pair["left_key"], pair["right_key"], "same")
    assert findspot.show(pots, "IMG_002.jpg")["name"] == "Pot 2" in judged.values()
    with pytest.raises(findspot.NotFound, match="box 2"):
        findspot.match_pictures(pots, "box 2")


def test_pictures_suggest_a_findspot_and_are_its_evidence(case, tmp_path, write):
    sites, rows = {"red": "Vulci", "blue": "Iznik"}, []
    wares = np.random.default_rng(0).choice([*sites], 30)
    for seed, ware in enumerate(wares):
        saved(pot(seed, ware), tmp_path / f"{seed}.jpg")
        rows.append(f"Pot {seed},{seed}.jpg,{sites[ware] * (seed > 5)},Ambry Museum")
    findspot.load(case, write("pots.csv", "name,image,findspot,museum", *rows))
    assert "visual" in findspot.train(case)["models"]
    for seed, model in enumerate(["visual", "combined"] * 3):
        asked = {"subject": f"Pot {seed}", "predicate": "has findspot", "model": model}
        [lead] = findspot.leads(case, top=1, **asked)
        alike = [int(own["entity"].split()[1]) for own in lead["evidence"]["pictures"]]
        assert lead["object"] == sites[wares[seed]]
        assert alike and {*wares[alike]} == {wares[seed]}


def test_a_case_without_pictures_imports_nothing_for_them(case, write):
    findspot.load(case, write("a.csv", "Ann,knows,Ben", "Ben,knows,Cy"))
    script = f"""
import sys, findspot
case = findspot.Case({str(case.folder)!r})
findspot.load(case, {str(write("b.csv", "Cy,knows,Di"))!r})
findspot.show(case, "Ann"), findspot.resolve(case), findspot.train(case, model="popularity")
print([x for x in sys.modules if x in ("cv2", "pi_heif", "findspot.vision.embedding")])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
    assert not (case.folder / "pictures").exists()


def test_a_name_is_no_object_and_a_description_joins_nothing(case, tmp_path, write):
    catalogue(tmp_path, range(3))
    findspot.load(case, write("people.csv", "name,photo", "Ann Lenz,images/0.jpg"))
    assert findspot.show(case, "Ann Lenz")["types"] == []
    for file, first in ("a.csv", 1), ("b.csv", 11):
        rows = (f"{first + n},{x},images/{n}.jpg" for n, x in enumerate(["Bowl", "Bowl", "Urn"]))
        findspot.load(case, write(file, "id,object,image", *rows))
    assert len(findspot.find(case, "urn")) == 2


def kraters(case, tmp_path, write, count, *columns):
    """Rows of one title, each with its accession number."""
    catalogue(tmp_path, range(count))
    heading, *cells = zip(*columns, strict=True)
    rows = (",".join([f"1986.{n},Krater,images/{n}.jpg", *cells[n]]) for n in range(count))
    findspot.load(case, write("k.csv", ",".join(["accession no,title,image", *heading]), *rows))


def test_a_merge_by_eye_teaches_nothing_of_names_and_joins_no_two_rows(case, tmp_path, write):
    kraters(case, tmp_path, write, 4, ["provenance", *['"Otto Lenz, 1950-1985."'] * 4])
    findspot.load(case, write("a.csv", "Ann Lenz,knows,Cy", "Anna Lenz,knows,Di"))
    page = Image.new("RGB", (700, 360), "white")
    page.paste(pot(1), (20, 20)), page.paste(pot(2), (360, 20))
    findspot.load(case, saved(page, tmp_path / "album/page.jpg"))
    before = findspot.resolve(case)
    assert [pair["left"][:3] for pair in before] == ["Ann"]
    assert not any(
        row["verified"] for row in findspot.similar(case, tmp_path / "album/page.jpg")[2:]
    )
    pairs = findspot.match_pictures(case, "album")
    assert {pair["right_number"] for pair in pairs} == {"1986.1", "1986.2"}
    findspot.judge(case, "page.jpg", "1986.1", "same")
    [after] = findspot.resolve(case)
    assert after["probability"] == pytest.approx(before[0]["probability"], abs=0.001)
    with pytest.raises(findspot.Conflict, match=r"It would join .*1986\.[12].*1986\.[12]"):
        findspot.judge(case, "page.jpg", "1986.2", "same")


def test_objects_of_one_title_do_not_give_each_others_leads_away(case, tmp_path, write):
    kraters(case, tmp_path, write, 6, ["findspot", "", *["Vulci"] * 5], ["culture", *["Attic"] * 6])
    findspot.train(case, model="popularity")
    [lead] = findspot.leads(case, predicate="has findspot", top=1)
    assert (lead["subject_number"], lead["object"]) == ("1986.0", "Vulci")


def test_a_merge_shows_an_owner_from_before_the_excavation(case, tmp_path, write):
    kraters(case, tmp_path, write, 1, ["provenance", '"Otto Lenz, Geneva, 1950 until 1985."'])
    row = 'V1,Cratere,"Excavated at Vulci, 1972; Giulio Varro, Rome, 1986."'
    findspot.load(case, write("ledger.csv", "stock no,title,provenance", row))
    findspot.judge(case, "V1", "1986.0", "same")
    [conflict] = (row for row in findspot.audit(case) if row["kind"] == "conflict")
    assert "found in 1972" in str(conflict) and "Otto Lenz" in str(conflict)


def test_no_row_gets_a_picture_that_may_be_anothers(case, tmp_path, write):
    table = write("t.csv", "name,image", "One,a/1.jpg", "Two,b/1.jpg", r"Three,C:\old\3.jpg")
    files = [(name, saved(pot(0))) for name in ("1.jpg", "3.jpg")]
    case.create()
    upload = Upload(case, [("t.csv", table.read_bytes()), *files])
    assert len(upload.load(LoadOptions(), {})["rejected"]) == 2
    assert [images(case, x) for x in ("One", "Two", "Three")] == [[], [], [r"C:\old\3.jpg"]]
    saved(pot(7), tmp_path / "7.jpg"), saved(pot(8), tmp_path / "no-image.png")
    rows = "Four,1999/7.jpg", "Five,see the album", "Six,no-image.png"
    text, missing = reasons(findspot.load(case, write("u.csv", "name,filename", *rows)))
    assert "no such file" in missing and "is no picture's path" in text
    assert images(case, "Four") == images(case, "Six") == []


def test_a_loaded_file_is_no_match_for_itself(pots, tmp_path):
    findspot.load(pots, file := saved(pot(60), tmp_path / "loose.jpg"))
    assert verified(pots, file) == []

"""The bar through time, measured as a browser draws it."""

from itertools import combinations

import pytest

import findspot
from findspot.presentation.chain_bar import bar

BOXES = """(elements) => elements.map((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return { words: element.textContent.trim(), left, right, top, bottom };
})"""
SEIZED = (
    "Otto Lenz, Berlin, 1920 until 1938; confiscated by the Gestapo, 1938. Hugo Maas; "
    "possibly Ida Roth, Basel, 1950 until 1955; sale, Sotheby's, London, 1960; "
    "Paul Brandt, New York, 1960 until 1980; gift to Harlow Museum, 1980."
)


@pytest.fixture
def draw(browser, case, write):
    page = browser.new_page(viewport={"width": 960, "height": 800})

    def drawn(statement, made="", periods="1933-45", rows=()):
        findspot.load(case, write("m.csv", "title,date,provenance", f'Urn,{made},"{statement}"'))
        if rows:
            findspot.load(case, write("rows.csv", "subject,predicate,object,date,stance", *rows))
            findspot.judge(case, *(row["key"] for row in findspot.find(case, "Urn")), "same")
        found = findspot.provenance(case, "Urn", periods=periods)
        page.set_content(f'<body style="margin: 0">{bar(found["chain"], found["periods"])}')
        return page

    yield drawn
    page.close()


def boxes(page, selector):
    return page.eval_on_selector_all(selector, BOXES)


def assert_legible(page):
    [frame], labels = boxes(page, "svg"), [box for box in boxes(page, "text") if box["words"]]
    for box in labels:
        assert frame["left"] - 1 <= box["left"] < box["right"] <= frame["right"], box
        assert box["bottom"] <= frame["bottom"], box
    marks = boxes(page, ".row > g")
    for one, other in [*combinations(labels, 2), *((a, b) for a in labels for b in marks)]:
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert across <= 0 or down <= 0, (one, other)


def test_each_mark_stands_at_its_years_and_an_undated_holder_has_none(draw):
    page = draw(SEIZED, made="1920")
    ticks = {x["words"]: (x["left"] + x["right"]) / 2 for x in boxes(page, ".year")}

    def years(selector):
        scale = 60 / (ticks["1980"] - ticks["1920"])
        return [
            tuple(round(1920 + scale * (box[side] - ticks["1920"])) for side in ("left", "right"))
            for box in boxes(page, selector)
        ]

    assert years(".row .held") == [(1920, 1938), (1938, 1938), (1960, 1980), (1980, 1980)]
    assert years(".row .doubtful") == [(1950, 1955)]
    assert years(".whole .gap") == [(1938, 1950), (1955, 1960)]
    assert years(".shade") == [(1933, 1945)]
    assert [sum(pair) / 2 for pair in years(".whole .sale, .whole .loss")] == [1960, 1938]
    said = {
        x["words"]: y["words"] for x, y in zip(*[iter(boxes(page, ".row text"))] * 2, strict=True)
    }
    assert said["Hugo Maas"] == "undated"
    assert said["Otto Lenz"] == "lost by seizure · 1920–1938"
    assert said["Gestapo"] == "by seizure · 1938"
    assert said["Ida Roth"] == "possibly · 1950 until 1955"
    assert page.locator(".row.holder", has_text="Hugo Maas").locator("g").count() == 0
    assert "Denied" not in page.locator(".legend").all_text_contents()
    assert_legible(page)


def test_a_denied_holder_is_struck_out_and_is_no_part_of_the_whole(draw):
    page = draw("Otto Lenz, 1920 until 1930.", rows=["Adam Yost,bought,Urn,1950,denied"])
    assert [x["words"] for x in boxes(page, ".row.denied text")] == ["Adam Yost", "denied · 1950"]
    assert page.locator(".whole .held, .whole .denied").count() == 1


def test_rival_holders_are_disputed_and_one_in_no_order_stands_apart(draw):
    rows = "Giulio Varro,owned,Urn,1983-1989,", "Berta Roth,owned,Urn,,"
    page = draw("Dario Pell, 1985 until 1990; sold to Harlow Museum, 1990.", rows=rows)
    assert [x["words"] for x in boxes(page, ".row text")] == [
        *("Gap", "?–1983"),
        *("Giulio Varro", "disputed · 1983 until 1989"),
        *("Dario Pell", "disputed · 1985 until 1990"),
        *("Harlow Museum", "1990"),
        *("In no known order:", ""),
        *("Berta Roth", "undated"),
    ]
    assert page.locator(".row .doubtful").count() == 2


def test_an_antiquity_leaves_most_of_the_axis_to_its_holders(draw):
    statement = "Dario Pell, Rome, 1972 until 1988; sold to Harlow Museum, 1988."
    page = draw(statement, made="500 BC", periods=["1933-45", "1939-40", "1946"])
    assert boxes(page, ".year")[0]["words"] == "500 BC"
    held = boxes(page, ".row .held")[0]
    assert held["right"] - held["left"] > 90
    assert page.locator(".whole .cut").count() == 1
    assert_legible(page)


@pytest.mark.parametrize("holders", [2, 40, 1000])
def test_labels_never_overprint_however_many_hold_it(draw, holders):
    def name(number):
        letters = "".join("mwbdfghklp"[int(digit)] + "a" for digit in str(number))
        return f"Wilhelmina Maximiliana Wombwell-Mumm W{letters}"

    clauses = (
        f"{name(n)}, September 29, {1000 + n} until September 29, {1001 + n}"
        for n in range(holders)
    )
    page = draw("; ".join(clauses))
    # A gap comes first, as the date of making is unknown. Of 1,001 links, 40 have rows.
    assert page.locator(".row.holder").count() == (39 if holders == 1000 else holders)
    assert ("961 more links" in page.locator("svg").text_content()) == (holders == 1000)
    assert page.locator(".whole .held").count() == holders
    assert_legible(page)


def test_a_name_stays_text(draw):
    page = draw("Otto Lenz, 1920.", rows=["<script>Al</script> & <b>Bo</b>,bought,Urn,1950,"])
    assert page.locator("script, b").count() == 0
    assert "<script>Al</script> & <b>Bo</b>" in page.locator(".row title").all_text_contents()[-1]


def test_a_long_warning_leaves_the_dates_whole_and_a_cross_hides_no_diamond(draw):
    statement = (
        "Possibly Otto Lenz, Berlin, by 1920 until 1935; his forced sale, Quill, Berlin, 1935, "
        "lot 4; Harlow Museum, 1950."
    )
    page = draw(statement)
    assert not any(box["words"].endswith("…") for box in boxes(page, ".row text"))
    assert "1920" in page.locator(".row.holder").first.locator("text").last.text_content()
    assert page.locator(".sale").count() == 0
    assert_legible(page)

"""Using the graph's canvas, and measuring what the browser has drawn on it."""

from itertools import combinations

from playwright.sync_api import expect

from tests.dashboards.browsing import settle
from tests.support import wait_until

BOXES = """root => [...root.querySelectorAll(".fs-labels button")]
  .filter(label => getComputedStyle(label).opacity > 0)
  .map(label => ({
    ...label.getBoundingClientRect().toJSON(),
    words: label.textContent,
    isName: label.matches(".node"),
    size: getComputedStyle(label).fontSize,
  }))"""


def on_canvas(page, script):
    """Return the value of a script that has Cytoscape's `cy` at hand."""
    return page.locator(".fs-graph").evaluate(f"({{ canvas: {{ cy }} }}) => {script}")


def still(page):
    """Wait until the page and the canvas have both come to rest."""
    settle(page)
    expect(page.locator(".fs-graph")).to_have_attribute("aria-busy", "false")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def node(page, name):
    return page.locator(".node").and_(page.get_by_role("button", name=name, exact=True))


def spot(page, name):
    """Return where a node's mark is in the window."""
    still(page)
    id, sheet = node(page, name).get_attribute("data-id"), page.locator(".fs-sheet").bounding_box()
    at = on_canvas(page, f"cy.getElementById('{id}').renderedPosition()")
    return sheet["x"] + at["x"], sheet["y"] + at["y"]


def expand(page, name):
    page.mouse.dblclick(*spot(page, name))
    expect(node(page, name)).to_contain_class("central")
    still(page)


def places(page):
    still(page)
    pairs = "cy.nodes().map(n => [n.id(), [n.position('x'), n.position('y')].map(Math.round)])"
    return dict(on_canvas(page, pairs))


def names(page):
    return {*page.locator(".node").evaluate_all("all => all.map(label => label.ariaLabel)")}


def has_names(page, *wanted):
    wait_until(lambda: names(page) == {*wanted})


def labels(page):
    """Return the boxes of the words that can be seen."""
    still(page)
    return page.locator(".fs-graph").evaluate(BOXES)


def overlaps(boxes):
    return [
        (a["words"], b["words"])
        for a, b in combinations(boxes, 2)
        if min(a["right"], b["right"]) > max(a["left"], b["left"])
        and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
    ]


def covered_heads(page):
    """Return the words that lie on the tip of an arrow."""
    boxes, sheet = labels(page), page.locator(".fs-sheet").bounding_box()
    tips = """cy.edges(":visible").toArray().flatMap(e => e.data("heads").filter(Boolean)
      .map(end => end === "end" ? e.renderedTargetEndpoint() : e.renderedSourceEndpoint()))"""
    return [
        box["words"]
        for tip in on_canvas(page, tips)
        for box in boxes
        if box["left"] - 3 < sheet["x"] + tip["x"] < box["right"] + 3
        and box["top"] - 3 < sheet["y"] + tip["y"] < box["bottom"] + 3
    ]


def clipped(page, boxes):
    x, y, width, height = page.locator(".fs-sheet").bounding_box().values()
    return [
        box["words"]
        for box in boxes
        if min(
            box["left"] - x, x + width - box["right"], box["top"] - y, y + height - box["bottom"]
        )
        < -1
    ]

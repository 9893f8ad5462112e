"""Pictures and their matches, in words."""

from collections.abc import Sequence
from math import dist

import findspot
from findspot.util.words import count, first_of, numbered

CAUTION = "A machine compared them. Casts, prints and coins from one mould share a surface too."


def conclusion(found: Sequence["findspot.Similar"]) -> str:
    """Return the answer, before the list."""
    if names := [*{row["key"]: f"“{entity(row)}”" for row in found if row["verified"]}.values()]:
        return f"It shares a surface with the picture of {first_of(names, 3)}. {CAUTION}"
    rest = " These only look most alike, though one may be its other side." * bool(found)
    return f"No match: no picture was found to share a surface with it.{rest}"


def entity(row: "findspot.Similar") -> str:
    return numbered(row["entity"], row.get("number"))


def sides(pair: "findspot.PicturePair") -> tuple[str, str]:
    return numbered(pair["left"], pair["left_number"]), numbered(
        pair["right"], pair["right_number"]
    )


def verdict(row: "findspot.Similar") -> str:
    found = "verified" + ", mirrored" * row["mirrored"] if row["verified"] else "not verified"
    return f"{found} (your page {row['page']})" if row["page"] else found


def titled(row: "findspot.PictureRow") -> str:
    return f"{row['caption']} ({row['image']})" if row["caption"] else row["image"]


def cited(row: "findspot.PictureRow") -> str:
    return f"{row['source']}, {row['locator']}"


def pairs(found: Sequence["findspot.PicturePair"]) -> str:
    if not found:
        return "No match: no picture of the one was found to share a surface with one of the other."
    return f"{count(len(found), 'pair')} may be one object. Nothing was merged. {CAUTION}"


def spread(points: Sequence[Sequence[float]], apart: float = 0.08) -> list[Sequence[float]]:
    """Return those of the matched points whose marks cover no other's, in either picture."""
    kept: list[Sequence[float]] = []
    for own in points:
        if all(min(dist(own[:2], x[:2]), dist(own[2:], x[2:])) > apart for x in kept):
            kept.append(own)
    return kept

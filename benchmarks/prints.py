"""Simulated prints: a catalogue's photograph, spoiled as a dealer's copy might be."""

import io

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageOps


def paper(rng):
    shade = rng.choice([rng.uniform(215, 255), rng.uniform(10, 50), rng.uniform(90, 200)])
    return tuple(int(min(255, shade * tint)) for tint in (1, *rng.uniform(0.85, 1, 2)))


def mount(picture, rng):
    """A white edge, a card, and a note on the card."""
    size = max(picture.size)
    edged = ImageOps.expand(picture, int(size * rng.uniform(0, 0.05)), (245, 243, 235))
    card = ImageOps.expand(
        edged, tuple(int(size * x) for x in rng.uniform(0.04, 0.3, 4)), paper(rng)
    )
    note = f"No. {rng.integers(999)} / 19{rng.integers(60, 95)}"
    ImageDraw.Draw(card).text((10, card.height - 14), note, (40, 40, 110))
    return card


def tilt(picture, rng):
    turned = picture.rotate(
        rng.uniform(-20, 20), Image.BICUBIC, True, fillcolor=(ground := paper(rng))
    )
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])
    moved = corners + (0.5 - corners) * rng.uniform(0, 0.24, (4, 2))
    warp = cv2.getPerspectiveTransform(*(np.float32(x * turned.size) for x in (corners, moved)))
    return Image.fromarray(
        cv2.warpPerspective(np.asarray(turned), warp, turned.size, borderValue=ground)
    )


def mirror(picture, rng):
    return ImageOps.mirror(picture)


def grey(picture, rng):
    return ImageEnhance.Contrast(picture.convert("L")).enhance(rng.uniform(0.7, 1.3)).convert("RGB")


def fade(picture, rng):
    dull = np.asarray(ImageEnhance.Color(picture).enhance(rng.uniform(0.2, 0.7))) / 255
    cast = rng.uniform((0.15, 0.08, 0), (0.35, 0.25, 0.2))
    faded = cast + dull ** rng.uniform(0.7, 1.2) * rng.uniform(0.5, 0.65)
    return Image.fromarray(np.uint8(255 * faded.clip(0, 1)))


def blur(picture, rng):
    return picture.filter(ImageFilter.GaussianBlur(max(picture.size) / 256 * rng.uniform(1, 2)))


def detail(picture, rng):
    """A sixth to two fifths of the area, near the middle, enlarged."""
    size = np.array(picture.size)
    share = rng.uniform(0.4, 0.63)
    corner = (rng.uniform(0.37, 0.63, 2) - share / 2) * size
    return picture.resize(picture.size, Image.BICUBIC, (*corner, *(corner + share * size)))


def fragment(picture, rng):
    """A jagged piece from near the middle, on a plain ground."""
    angles = np.linspace(0, 2 * np.pi, 9)[:-1] + rng.uniform(0, 0.7, 8)
    points = np.c_[np.cos(angles), np.sin(angles)] * rng.uniform(0.2, 0.42, (8, 1))
    mask = Image.new("L", picture.size)
    outline = (points + rng.uniform(0.4, 0.6, 2)) * picture.size
    ImageDraw.Draw(mask).polygon(outline.ravel().tolist(), 255)
    return Image.composite(picture, Image.new("RGB", picture.size, paper(rng)), mask)


def worn(picture, rng):
    """Several at once."""
    picture = [grey, fade][rng.integers(2)](picture, rng)
    size = np.array(picture.size)
    picture = picture.crop((*(size * rng.uniform(0, 0.1, 2)), *(size * rng.uniform(0.9, 1, 2))))
    picture = picture.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 1.2)))
    return tilt(mount(mirror(picture, rng) if rng.random() < 0.3 else picture, rng), rng)


def turn(picture, rng):
    return picture.rotate(rng.uniform(30, 330), Image.BICUBIC, True, fillcolor=paper(rng))


def halftone(picture, rng):
    large = picture.convert("L").resize(tuple(3 * x for x in picture.size), Image.BICUBIC)
    down, across = np.indices(large.size[::-1])
    screen = 127 + 63 * (np.sin(0.9 * (down + across)) + np.sin(0.9 * (down - across)))
    return Image.fromarray(np.uint8(255 * (np.asarray(large) > screen))).convert("RGB")


def scribble(picture, rng):
    picture = picture.copy()
    for _ in range(4):
        line = rng.uniform(0, 1, (3, 2)) * picture.size
        ImageDraw.Draw(picture).line(line.ravel().tolist(), paper(rng), 3)
    return picture


def glare(picture, rng):
    places = np.indices(picture.size[::-1]).T / picture.size[::-1] - rng.uniform(0.2, 0.8, 2)
    light = 0.9 * np.exp(-(places**2).sum(axis=2).T / 0.06)[..., None]
    noisy = np.asarray(picture) * (1 - light) + 255 * light + rng.normal(0, 8, light.shape)
    return Image.fromarray(np.uint8(noisy.clip(0, 255)))


def thumbnail(picture, rng):
    return ImageOps.contain(picture, (int(rng.uniform(90, 130)),) * 2)


ASKED = mount, tilt, mirror, grey, fade, blur, detail, fragment, worn
# No setting was chosen on these.
OTHERS = turn, halftone, scribble, glare, thumbnail


def spoiled(file, way, rng):
    """Return the bytes of a JPEG, a little resized as any scan is."""
    picture = way(Image.open(file).convert("RGB"), rng)
    scale, saved = rng.uniform(0.9, 1.6), io.BytesIO()
    picture = picture.resize([max(8, int(scale * x)) for x in picture.size], Image.BICUBIC)
    picture.save(saved, "JPEG", quality=int(rng.uniform(60, 90)))
    return saved.getvalue()

"""Pictures of invented pots, and what a dealer's print does to one."""

import io
from itertools import product

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

GROUND = (205, 205, 208)
CLAYS = {"red": ((170, 80, 40), (30, 22, 20)), "blue": ((235, 235, 240), (30, 60, 160))}


def pot(seed, ware="red", *, with_scale=False):
    """Every pot has the same outline, and a decoration of its own."""
    rng, (clay, paint) = np.random.default_rng(seed), CLAYS[ware]
    surface = Image.new("RGB", (320, 320), clay)
    pen = ImageDraw.Draw(surface)
    for x, y in rng.uniform(30, 290, (70, 2)):
        if ware == "red":
            pen.polygon((rng.normal(0, 11, (4, 2)) + np.array([x, y])).ravel().tolist(), paint)
        else:
            size = rng.uniform(4, 14)
            pen.arc((x - size, y - size, x + size, y + size), *rng.uniform(0, 360, 2), paint, 3)
    outline = Image.new("L", surface.size)
    ImageDraw.Draw(outline).ellipse((70, 80, 250, 290), 255)
    ImageDraw.Draw(outline).rectangle((125, 30, 195, 100), 255)
    picture = Image.composite(surface, Image.new("RGB", surface.size, GROUND), outline)
    for step in range(14 * with_scale):
        box = 262 + 20 * (step % 2), 20 + 20 * step, 282 + 20 * (step % 2), 40 + 20 * step
        ImageDraw.Draw(picture).rectangle(box, "black")
        ImageDraw.Draw(picture).text((box[0] + 4, box[1] + 4), str(step), "white")
    return picture.filter(ImageFilter.GaussianBlur(0.6))


def beside_card(seed):
    """A small pot, beside a large scale card that is always the same."""
    picture, rng = Image.new("RGB", (320, 240), GROUND), np.random.default_rng(0)
    picture.paste(pot(seed).resize((110, 110)), (0, 10 + 25 * seed))
    for x, y in product(range(125, 250, 18), range(40, 200, 18)):
        ImageDraw.Draw(picture).rectangle((x, y, x + 17, y + 17), (int(rng.integers(256)),) * 3)
    return picture.filter(ImageFilter.GaussianBlur(0.6))


def stamped(picture, words="GALERIE VARRO\nGENEVE 1974", ink=(90, 30, 140), size=24):
    """The same bold words across the middle."""
    picture, middle = picture.copy(), (picture.width / 2, picture.height / 2)
    pen = ImageDraw.Draw(picture)
    pen.text(middle, words, ink, anchor="mm", font_size=size, stroke_width=size // 20)
    return picture


def sheet(grain=4):
    """A scan of blank paper."""
    noise = np.random.default_rng(0).normal(0, grain, (880, 680, 1))
    return Image.fromarray((noise + np.array([238, 232, 215])).clip(0, 255).astype(np.uint8))


def mounted(picture):
    return ImageOps.expand(ImageOps.expand(picture, 12, "white"), (40, 30, 60, 90), (60, 50, 40))


def faded(picture):
    return Image.blend(picture, Image.new("RGB", picture.size, (240, 200, 160)), 0.6)


def fragment(picture):
    mask = Image.new("L", picture.size)
    ImageDraw.Draw(mask).polygon([(90, 130), (200, 105), (240, 190), (180, 270), (100, 240)], 255)
    return Image.composite(picture, Image.new("RGB", picture.size, (90, 110, 90)), mask)


SPOILINGS = {
    "mount": mounted,
    "tilt": lambda own: own.rotate(17, Image.BICUBIC, True, fillcolor="white"),
    "upside down": lambda own: own.rotate(180),
    "mirror": ImageOps.mirror,
    "grey": lambda own: own.convert("L"),
    "negative": ImageOps.invert,
    "fade": faded,
    "blur": lambda own: own.filter(ImageFilter.GaussianBlur(2)),
    "detail": lambda own: own.crop((95, 120, 225, 250)).resize((400, 400)),
    "fragment": fragment,
    "all": lambda own: mounted(faded(ImageOps.mirror(own))).rotate(-9, Image.BICUBIC, True),
}


def saved(picture, path=None, format="JPEG", **options):
    """Gives the path if there is one, and else the bytes."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, **options)
        return path
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def catalogue(folder, seeds, name="catalogue.csv", **drawn):
    """A table of pots, with their pictures beside it."""
    for seed in seeds:
        saved(pot(seed, **drawn), folder / f"images/{seed}.jpg")
    rows = (f"Pot {seed},images/{seed}.jpg\n" for seed in seeds)
    (folder / name).write_text("".join(["name,image\n", *rows]))
    return folder / name

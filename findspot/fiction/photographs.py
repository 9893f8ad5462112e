"""The story's pictures: a museum's studio photographs, and a middleman's faded prints."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

from findspot.fiction import vases
from findspot.fiction.vases import SIDE, Vase, draw_vase

HERON_KRATER = Vase(vases.KRATER, vases.HERON, 1)
HARE_AMPHORA = Vase(vases.AMPHORA, vases.HARE, 2, is_red_figure=False)
CATALOGUE = {
    "catalogue-heron-krater": HERON_KRATER,
    "catalogue-hare-amphora": HARE_AMPHORA,
    "catalogue-tunny-jar": Vase(vases.JAR, vases.FISH, 3),
    "catalogue-stag-flask": Vase(vases.FLASK, vases.STAG, 4, is_red_figure=False),
    "catalogue-goose-pitcher": Vase(vases.PITCHER, vases.GOOSE, 5),
    "catalogue-hound-krater": Vase(vases.KRATER, vases.HOUND, 6, is_red_figure=False),
}
# Two prints show the museum's vases. The other two only look like some.
PRINTS = {
    "print-14": HERON_KRATER,
    "print-15": Vase(vases.PITCHER, vases.HARE, 7),
    "print-22": Vase(vases.KRATER, vases.STAG, 8),
    "print-31": HARE_AMPHORA,
}
MARGIN, SAVED_SIDE = 60, 640
EARTH, PAPER, YELLOWED = (128, 100, 68), (240, 234, 216), (226, 190, 140)


def write_photographs(folder: Path) -> None:
    """Write each picture as a JPEG that is marked as fiction."""
    folder.mkdir(exist_ok=True)
    for photograph, subjects in (_in_the_studio, CATALOGUE), (_on_a_kitchen_table, PRINTS):
        for name, vase in subjects.items():
            picture = photograph(vase)
            picture.thumbnail((SAVED_SIDE, SAVED_SIDE))
            corner, font = (14, picture.height - 28), ImageFont.load_default(15)
            ImageDraw.Draw(picture).text(corner, "Fiction", (110, 110, 110), font)
            picture.save(folder / f"{name}.jpg", quality=88)


def _in_the_studio(vase: Vase) -> Image.Image:
    side = SIDE + 2 * MARGIN
    backdrop = Image.linear_gradient("L").resize((side, side)).point(lambda grey: 196 + grey // 6)
    return _before(backdrop.convert("RGB"), draw_vase(vase))


def _on_a_kitchen_table(vase: Vase) -> Image.Image:
    """Return an instant print of the unwashed vase: askew, soft and yellowed."""
    random, side = np.random.default_rng(vase.seed), SIDE + 2 * MARGIN
    room = Image.new("RGB", (side, side), (150, 160, 138))
    ImageDraw.Draw(room).rectangle(
        (0, side * random.uniform(0.66, 0.76), side, side), (112, 78, 54)
    )

    drawn = draw_vase(vase)
    outline, pen = drawn.getchannel("A"), ImageDraw.Draw(drawn)
    for x, y in random.normal((0.55 * SIDE, 0.8 * SIDE), (110, 55), (420, 2)):
        pen.circle((x, y), random.uniform(2, 12), EARTH)
    drawn.putalpha(outline)

    tilt = random.choice([-1, 1]) * random.uniform(3, 6)
    scene = _before(room, drawn).rotate(tilt, Image.Resampling.BICUBIC)
    scene = ImageOps.crop(scene, 48)
    scene = ImageEnhance.Color(scene.filter(ImageFilter.GaussianBlur(1.6))).enhance(0.6)
    scene = Image.blend(scene, Image.new("RGB", scene.size, YELLOWED), 0.3)
    mount = Image.new("RGB", (scene.width + 2 * MARGIN, scene.height + 4 * MARGIN), PAPER)
    mount.paste(scene, (MARGIN, MARGIN))
    return mount


def _before(backdrop: Image.Image, drawn: Image.Image) -> Image.Image:
    backdrop.paste(drawn, (MARGIN, MARGIN), drawn)
    return backdrop

"""A mark that two pictures share does not make them one object's."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from findspot.vision.features import grey
from findspot.vision.surfaces import agreement
from tests.drawing import faded, stamped


def stone(seed):
    """A plain object, so that a mark has most of the picture's detail."""
    rng, angles = np.random.default_rng(seed), np.linspace(0, 2 * np.pi, 12)[:-1]
    points = 192 + np.c_[np.cos(angles), 1.5 * np.sin(angles)] * rng.uniform(60, 110, (11, 1))
    picture = Image.new("RGB", (384, 384), (128,) * 3)
    ImageDraw.Draw(picture).polygon(points.ravel().tolist(), (int(rng.uniform(60, 100)),) * 3)
    return picture.filter(ImageFilter.GaussianBlur(1))


def is_verified(one, other):
    return agreement(grey(np.asarray(one)), np.eye(3), grey(np.asarray(other))).is_verified


def test_a_shared_watermark_verifies_only_the_same_object():
    first, *others = (stamped(stone(n), "AMBRY\nMUSEUM", "white", 64) for n in range(5))
    assert is_verified(faded(first), first)
    assert not any(is_verified(own, first) for own in others)

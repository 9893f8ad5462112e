"""Names as the model finds them, made whole."""

import pytest

from findspot.extraction.recogniser import NameSpan
from findspot.extraction.tidying import tidied


@pytest.mark.parametrize(
    "before", ["", "It rained. ", "Sir,\n", "Sir,\n\n", "Sir,\r\n\r\n", "Plan B.\n"]
)
@pytest.mark.parametrize("after", [" left.", "\n", "\n\nShe left."])
def test_a_name_takes_no_end_of_a_line_with_it(before, after):
    text, name = f"{before}Odile Marchand{after}", "Odile Marchand"
    [found] = tidied(text, [NameSpan(len(before), len(before) + len(name), "Person")])
    assert text[found.start : found.end] == name


def test_a_name_takes_its_initials_and_the_stop_of_a_legal_form():
    text = "Then J. P. Quill & Co.\nleft."
    [found] = tidied(text, [NameSpan(11, 16, "Person")])
    assert (text[found.start : found.end], found.kind) == ("J. P. Quill & Co.", "Organisation")

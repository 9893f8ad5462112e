"""Labels of pieces to names, with a tokeniser that parts words only at spaces."""

from findspot.extraction.recogniser import _names, _words
from findspot.extraction.sentences import sentences


class Pieces:
    def __init__(self, *pieces):
        self.text, self.offsets, self.word_ids = "".join(pieces), [], []
        for piece in pieces:
            start = self.offsets[-1][1] if self.offsets else 0
            self.offsets.append((start + piece.startswith(" "), start + len(piece)))
            self.word_ids.append(self.text.count(" ", 0, start + 1))


def names(*labelled):
    tokens = Pieces(*labelled[::2])
    words = _words(tokens.text, tokens, labelled[1::2], [1.0] * len(labelled))
    return [(tokens.text[start:end], kind) for start, end, kind, _ in _names(words)]


def test_a_script_without_spaces_has_names_within_a_sentence():
    found = names("王", "B-PER", "小明", "I-PER", "住在", "O", "北京", "B-LOC", "。", "O")
    assert found == [("王小明", "PER"), ("北京", "LOC")]
    assert sentences("王小明住在北京。李华住在上海。") == [(0, 8), (8, 15)]


def test_a_word_has_the_label_of_its_first_piece_and_ends_at_a_comma():
    found = names("Le", "B-PER", "nz", "O", ",", "O", " Bas", "B-LOC", "el", "B-PER")
    assert found == [("Lenz", "PER"), ("Basel", "LOC")]

"""What goes from a text, and what stays."""

import pytest

from findspot.case.redaction.cleaning import Cleaner, Part

HIDDEN = {
    "Giulio Varrò": "A",
    "Müller, Anna Maria": "B",
    "Otto Müller": "C",
    "Vincent Price": "D",
    "Bruce McNall": "E",
    "Иван Петров": "F",
    "王小明": "G",
    "kees van der Berg": "H",
    "Italian art dealer": "I",
    "j.o'brien@ambry.org": "J",
}


@pytest.fixture(scope="module")
def cleaner():
    own = Cleaner()
    for name, pseudonym in HIDDEN.items():
        own.hide(name, f"<{pseudonym}>")
    own.show("Cézanne, Otto")
    return own


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("GIULIO VARRO sold it", "<A> sold it"),
        ("by Varro, Giulio, in 1970", "by <A>, in 1970"),
        ("Varro's vase", "<A>'s vase"),
        ("G. Varrò and Varro, G.", "<A> and <A>"),
        ("Varro\u0300, Var\xadro, Varr%C3%B2, Varr&ograve;", "<A>, <A>, <A>, <A>"),
        ("to Vincent Price. G. Varro came", "to <D>. <A> came"),
        ("GiulioVarro_1970", "<A>_1970"),
        ("Anna Mueller to O. Muller", "<B> to <C>"),
        ("MCNALL and Mc Nall", "<E> and <E>"),
        ("Petrov, Ivan", "<F>"),
        ("卖给王小明了", "卖给<G>了"),
        ("Kees Berg", "<H>"),
        ("from OBrien", "from <J>"),
        # These could be someone else's, so they get no one's pseudonym.
        ("Müller sold it", "[name] sold it"),
        ("Giulio sold it", "[name] sold it"),
        ("P. Varro", "[name]"),
        ("Giulietta Varro", "Giulietta [name]"),
        ("G.V. and GV and A.M.M.", "[name] and [name] and [name]"),
        ("the Varros, gvarro", "the [name], [name]"),
        ("Price named the price", "[name] named the price"),
        (
            "ask bob@x.org, http://x.org/bob or +44 20 7946 0000",
            "ask [address], [address] or [address]",
        ),
        ("Otto Cézanne, an Italian art dealer", "Otto Cézanne, an Italian art dealer"),
        ("1970-01-31, row 12", "1970-01-31, row 12"),
    ],
)
def test_a_hidden_name_goes_in_any_form(cleaner, text, cleaned):
    assert cleaner.replaced(text) == cleaned


def test_a_word_that_could_be_a_strangers_name_is_known_as_such(cleaner):
    assert cleaner.unknown("Sold by Varro to Otto Cézanne on 3 May 1970, lot A103.") == []
    text = "Varro sold it to Quill, and bob told May and X.Y. of Hunter and 李"
    assert cleaner.unknown(text) == ["Quill", "bob", "May", "X", "Y", "Hunter", "李"]
    assert cleaner.masked("From Varro to Mara Quill.") == "From <A> to […]."


def test_a_shown_name_loses_only_as_much_as_it_must(cleaner):
    def written(name, least):
        return cleaner.replaced(name, least, is_prose=False)

    assert written("Carlo Varro", Part.WHOLE) == "Carlo Varro"
    assert written("Varro, Giulio, Gallery", Part.WHOLE) == "<A>, Gallery"
    assert written("Giulio Romano Museum", Part.SURNAME) == "Giulio Romano Museum"
    assert written("Varro Gallery", Part.SURNAME) == "[name] Gallery"
    assert written("Giulio at home", Part.WORD) == "[name] at home"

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
        ("to Van der Berg and der Berg", "to <H> and <H>"),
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
    assert cleaner.cleaned("Varro to Otto Cézanne, 3 May 1970, lot A103, Ledger B.") == (
        "<A> to Otto Cézanne, 3 May 1970, lot A103, Ledger B."
    )
    text = "Varro sold it to Quill, and bob told May and X.Y. of Hunter and 李"
    unknown = [words for words, replacement in cleaner.typed(text)[1] if not replacement]
    assert unknown == ["Quill", "bob", "May", "X", "Y", "Hunter", "李"]
    assert cleaner.cleaned(text) is cleaner.cleaned("Letter from B") is None
    assert cleaner.masked("From Varro to Mara Quill.") == "From <A> to […]."


def test_a_holder_is_written_as_in_its_chain_though_others_have_the_name(cleaner):
    assert cleaner.cleaned("(Müller), 1970") == "([name]), 1970"
    assert cleaner.cleaned("(Müller), 1970", {"Müller": "<K>"}) == "(<K>), 1970"


def test_a_misspelt_surname_goes_from_a_text_that_cannot_be_dropped():
    (cleaner := Cleaner()).hide("Hans Weißmüller", "<A>")
    assert cleaner.typed("Weismuller met Waldmuller")[0] == "[name] met Waldmuller"


def test_an_inflected_surname_goes_from_a_title():
    cleaner = Cleaner()
    for name in "Δημήτρης Παπαλέξης", "Anna Tarkowska", "Ольга Волконская", "Pavel Novotný":
        cleaner.hide(name, name)
    for word in "Παπαλέξη", "Tarkowskiej", "Tarkowskiego", "Волконской", "Novotného", "Novotná":
        assert cleaner.replaced(f"Galeria {word}", Part.SURNAME, is_prose=False) == "Galeria [name]"
    assert cleaner.replaced("Tarkington") == "Tarkington"


def test_a_husband_or_a_father_never_gets_the_pseudonym_of_a_wife_or_a_son():
    (cleaner := Cleaner()).hide("Mrs. Benedikt Sauer", "<A>")
    cleaner.hide("Ettore Tagli Jr.", "<B>")
    text = "Benedikt Sauer, Mrs Benedikt Sauer; Ettore Tagli Jr, Tagli"
    assert cleaner.replaced(text) == "[name], <A>; <B>, [name]"


def test_the_word_that_a_title_has_lost_is_not_given_away_elsewhere():
    (cleaner := Cleaner()).hide("Peter Stone", "<A>", is_person=True)
    cleaner.hide("Otto Lenz", "<B>")
    for title in "Stone Head of a Youth", "The Lenz Hydria":
        cleaner.show_as(title, cleaner.replaced(title, is_prose=False))
    assert cleaner.replaced("Lenz sold the stone head, a stone vase and The Lenz Hydria") == (
        "<B> sold the [name] head, a stone vase and The [name] Hydria"
    )
    assert cleaner.causes("Stone Head, by olenz", Part.WORD) == {"<A>", "<B>"}


def test_a_shown_name_loses_only_as_much_as_it_must(cleaner):
    def written(name, least):
        return cleaner.replaced(name, least, is_prose=False)

    assert written("Carlo Varro", Part.WHOLE) == "Carlo Varro"
    assert written("Varro, Giulio, Gallery", Part.WHOLE) == "<A>, Gallery"
    assert written("Giulio Romano Museum", Part.SURNAME) == "Giulio Romano Museum"
    assert written("Varro Gallery", Part.SURNAME) == "[name] Gallery"
    assert written("Giulio at home", Part.WORD) == "[name] at home"

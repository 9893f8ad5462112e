import pytest

from findspot import loaders
from findspot.loaders.formats.hyphens import rejoined
from tests.loaders.reading import values
from tests.loaders.test_documents import pdf


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        ("Otto Len-\nzinger sold it.", "Otto Lenzinger sold it."),
        ("Otto Len‐ \r\n zin-\nger", "Otto Lenzinger"),
        ("Len\xad\nzinger, Kel¬\nler and Var\xadro", "Lenzinger, Keller and Varro"),
        ("Mül-\nler, Παπα-\nδόπουλος", "Müller, Παπαδόπουλος"),
        ("Anna Meyer-\nLenz and Omar al-\nRashid", "Anna Meyer-Lenz and Omar al-Rashid"),
        ("Meyer\xad\nLenz, Meyer\xadOtt, 1951\xad52", "Meyer-Lenz, Meyer-Ott, 1951-52"),
        ("Mc-\nDonald", "McDonald"),
        ("VANDER-\nBILT sold. VANDER-\nBILT", "VANDERBILT sold. VANDERBILT"),
        ("SMITH-\nJONES, or Smith-Jones", "SMITH-JONES, or Smith-Jones"),
        ("MEYER-\nLENZ, born Lenz", "MEYER-LENZ, born Lenz"),
        ("GOLD-\nSMITH. Smith met Goldsmith", "GOLDSMITH. Smith met Goldsmith"),
        ("JOHN-\nSON, John & Son, MAC-\nDONALD, Donald", "JOHNSON, John & Son, MACDONALD, Donald"),
        ("JEAN-\nPAUL, X-\nRAY, AIX-\nEN-PROVENCE", "JEAN-PAUL, X-RAY, AIX-EN-PROVENCE"),
        ("UNESCO-\nKonvention, Anti-\nNATO", "UNESCO-Konvention, Anti-NATO"),
        ("red-\nfigure or red-figure", "red-figure or red-figure"),
        ("Aix-\nen-Provence, Ba-\nden-Baden", "Aix-en-Provence, Baden-Baden"),
        ("Geneva-\nbased Her-\nrera Os-\nborn", "Geneva-based Herrera Osborn"),
        ("Len -\nzinger, or Lenzinger", "Lenzinger, or Lenzinger"),
        ("Len-\fzinger, who sold", "Lenzinger,\fwho sold"),
        ("Len-\n12\n\fzinger sold", "Lenzinger\n12\n\fsold"),
        ("well-\nknown, un-\nknown, 1871-\n72", "well-known, unknown, 1871-72"),
        ("Lenz, 1871-\n12. Krater", "Lenz, 1871-\n12. Krater"),
        ("Griﬃth and Hoﬀ-\nmann", "Griffith and Hoffmann"),
    ],
)
def test_a_broken_word_is_whole_again(printed, read):
    assert rejoined(printed) == read


@pytest.mark.parametrize(
    "text",
    [
        "Kunst-\nund Antikenhandel",
        "KUNST-\nUND ANTIKEN",
        "Lenz -\nwho sold",
        "Len-\fTHE JOURNAL",
        "Ott-\n\nsold",
        "4-\n5",
    ],
)
def test_what_is_not_one_word_is_left(text):
    assert rejoined(text) == text


def test_a_pdf_gives_whole_names(tmp_path):
    path = pdf(tmp_path / "a.pdf", "Otto Len-\nzinger sold it to Anna Meyer-\nLenz.")
    [reading] = loaders.read([path])
    assert ("a.pdf", "text", "Otto Lenzinger sold it to Anna Meyer-Lenz.") in values(reading)

import numpy as np
import pytest

from findspot.errors import FindspotError
from findspot.gnn import text
from findspot.gnn.text import CACHE_FILE, encode


@pytest.mark.parametrize("kind", ["float32", "bfloat16"])
def test_like_texts_get_like_unit_vectors(kind, monkeypatch):
    monkeypatch.setenv("FINDSPOT_PRECISION", kind)
    vase, amphora, police = encode(["Greek vase", "Attic amphora", "Police officer"], None)
    assert np.linalg.norm(vase) == pytest.approx(1, abs=1e-4)
    assert vase @ amphora > vase @ police


def test_any_text_can_be_encoded():
    assert np.isfinite(encode(["", "x" * 20_000, "售予", "\ud800", ""], None)).all()
    assert encode([], None).shape == (0, 384)


def test_cached_text_needs_no_model(tmp_path, monkeypatch):
    first = encode(["krater", "stela"], tmp_path)
    monkeypatch.delattr(text, "_model")
    assert np.array_equal(encode(["stela", "krater", "stela"], tmp_path), first[[1, 0, 1]])


def test_the_cache_never_gives_the_vectors_of_another_precision(tmp_path, monkeypatch):
    monkeypatch.setenv("FINDSPOT_PRECISION", "bfloat16")
    rough = encode(["krater"], tmp_path)
    monkeypatch.setenv("FINDSPOT_PRECISION", "float32")
    exact = encode(["krater"], tmp_path)
    assert np.array_equal(exact, encode(["krater"], None))
    assert 0 < np.linalg.norm(exact - rough) < 0.05


def test_a_damaged_cache_gets_one_message(tmp_path):
    (tmp_path / CACHE_FILE).write_text("This is not a database, though it has the name of one.")
    with pytest.raises(FindspotError, match="safe to delete"):
        encode(["krater"], tmp_path)

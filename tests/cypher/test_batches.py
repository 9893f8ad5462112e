from findspot.cypher.database import batched


def test_long_texts_make_smaller_batches():
    assert [*map(len, batched([1] * 10_001 + [10**6] * 50, int))] == [10_000, *[10] * 5, 1]

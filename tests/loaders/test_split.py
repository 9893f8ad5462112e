import numpy as np
import pytest

from findspot.errors import FindspotError
from findspot.loaders.split import read_split
from findspot.record.when import Day


@pytest.fixture
def split(tmp_path):
    def read(**files):
        files = {"train": "a\tr\tb\n", "valid": "b\tr\tc\n", "test": "c\ts\td\n"} | files
        for name, content in files.items():
            if content is not None:
                data = content.encode() if isinstance(content, str) else content
                (tmp_path / f"{name}.tsv").write_bytes(data)
        return read_split(tmp_path)

    return read


def test_the_three_parts_share_their_entities_and_predicates(split):
    train, valid, test = split()
    assert train.keys == test.keys == ("a", "b", "c", "d")
    assert train.predicates == ("r", "s")
    assert [part.triples.tolist() for part in (train, valid, test)] == [
        [[0, 0, 1]],
        [[1, 0, 2]],
        [[2, 1, 3]],
    ]


def test_ids_are_taken_exactly(split):
    ids = ["007", "7", "NA", "Looters", "looters", '"quoted', " spaced", "line\u2028break"]
    train = split(train="".join(f"{key}\tr\ta\r\n" for key in ids)).train
    assert set(train.keys) == {*ids, *"abcd"}
    assert not train.placeholder.any()


def test_dates_labels_and_literals_are_read_and_types_are_not(split):
    train = split(
        train="a\tr\tb\t2014-05-13\nb\tr\ta\n",
        entities="id\tlabel\tdescription\ttypes\na\tBoston\ta city\tcapital\n",
        literals="entity\tattribute\tvalue\na\tlatitude\t42.4\nelsewhere\tlatitude\t1\n",
    ).train
    assert train.texts[:2] == ["Boston. a city", "b"]
    assert np.array_equal(train.spans[:, 0], [Day(2014, 5, 13).number, np.nan], equal_nan=True)
    assert np.array_equal(train.numbers[:2, 0], [42.4, np.nan], equal_nan=True)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"valid": None}, "Cannot read .*valid.tsv"),
        ({"test": ""}, "test.tsv holds no triples"),
        ({"train": b"\xff\xfe\x00\x01"}, "not UTF-8"),
        ({"train": "a\tr\tb\na,r,b\n"}, "line 2: expected a head"),
        ({"train": "a\tr\tb\tlast May\n"}, "“last May” is not a date"),
        ({"train": "a\tr\tb\t2014-13-45\n"}, "“2014-13-45” is not a date"),
        ({"entities": "a\tBoston\nb\tLima\n"}, "needs a header"),
        ({"literals": "entity\tattribute\tvalue\na\tborn\tlong ago\n"}, "not a number"),
    ],
)
def test_a_bad_split_gets_one_message(split, files, message):
    with pytest.raises(FindspotError, match=message):
        split(**files)

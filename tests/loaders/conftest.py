import pytest

from findspot import loaders


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(save):
    """Read one file, through a mapping if one is given."""

    def load(content, name="file.csv", mapping=None, **options):
        rules = save("mapping.toml", mapping) if mapping else None
        (reading,) = loaders.read([save(name, content)], mapping=rules, **options)
        return reading

    return load

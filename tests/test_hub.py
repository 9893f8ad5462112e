"""The hub's client is a mock here. Other tests load the real models through it."""

import hashlib
from pathlib import Path

import pytest

from findspot.errors import FindspotError
from findspot.util.hub import pretrained

WEIGHTS = b"the weights"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The cached weights, and what the next downloads will bring."""
    blob, arriving = tmp_path / hashlib.sha256(WEIGHTS).hexdigest(), []
    (tmp_path / "model.safetensors").symlink_to(blob)

    def download(_, force_download=False, **__):
        if force_download and not arriving:
            raise OSError("No route to host\nand many more lines")
        if force_download:
            blob.write_bytes(arriving.pop(0))
        return str(tmp_path)

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    return blob, arriving


def loaded(model="maker/model"):
    return pretrained(model, lambda folder: Path(folder, "model.safetensors").read_bytes())


def test_damaged_weights_are_never_used_and_are_fetched_again(hub):
    blob, arriving = hub
    blob.write_bytes(b"the weighty")
    arriving += [b"the weigh", WEIGHTS]
    with pytest.raises(FindspotError, match="does not match its hash"):
        loaded()
    assert loaded() == loaded() == WEIGHTS


def test_a_failed_download_gets_one_message(hub):
    with pytest.raises(FindspotError, match=r"Could not download.*No route to host$"):
        loaded()


def test_a_folder_is_used_only_when_it_is_meant(hub, tmp_path, monkeypatch):
    hub[0].write_bytes(WEIGHTS)
    (tmp_path / "maker/model").mkdir(parents=True)
    (tmp_path / "maker/model/model.safetensors").write_bytes(b"planted")
    monkeypatch.chdir(tmp_path)
    assert (loaded(), loaded(Path("maker/model"))) == (WEIGHTS, b"planted")

"""No text goes to a model that a local server forwards. Ollama is a mock on loopback."""

import pytest

from findspot.errors import FindspotError
from findspot.util import remote
from findspot.util.forwarding import guarded
from tests.support import mock_service

CLOUD = {"remote_host": "https://ollama.com:443", "remote_model": "gpt-oss:120b"}
TAGS = {
    "models": [
        {"name": "qwen3:8b", "model": "qwen3:8b"},
        {"name": "reader:small", "model": "reader:small"},
        {"name": "reader:latest", "model": "reader:latest", **CLOUD},
    ]
}


CHAT = "/v1/chat/completions"


def ollama(request):
    return TAGS if request.path == "/api/tags" else {"read": True}


@pytest.fixture
def ask(tmp_path, monkeypatch):
    monkeypatch.setattr(remote, "FIRST_WAIT", 0)

    def send(url, model, online=False, text="Otto sold it."):
        client = guarded(remote.Remote(tmp_path / "replies"), f"{url}/v1/", model, online)
        return client.ask(url + CHAT, dict, json={"model": model, "text": text})

    return send


@pytest.mark.parametrize(
    ("model", "host"),
    [
        ("gpt-oss:120b-cloud", "Ollama's cloud"),
        ("glm-4.6:CLOUD ", "Ollama's cloud"),
        ("reader", "ollama.com"),
        ("library/Reader:latest", "ollama.com"),
    ],
)
def test_a_forwarded_model_gets_no_text_without_online(ask, model, host):
    with mock_service(ollama) as (url, heard):
        with pytest.raises(FindspotError, match=f"to {host}.*online=True"):
            ask(url, model)
        assert not any(request.body for request in heard)
        assert ask(url, model, online=True) == {"read": True}


@pytest.mark.parametrize("model", ["qwen3:8b", "reader:small", "cloud-reader:7b"])
def test_a_local_model_is_allowed_and_its_kept_replies_need_no_server(ask, model):
    with mock_service(ollama) as (url, heard):
        assert ask(url, model) == ask(url, model) == {"read": True}
    assert [request.path for request in heard] == ["/api/tags", CHAT]


@pytest.mark.parametrize("reply", [(404, {}, b"Not found"), {"error": "Unexpected endpoint"}, []])
def test_a_server_of_another_kind_is_allowed(ask, reply):
    with mock_service(lambda request: ollama(request) if request.body else reply) as (url, _):
        assert ask(url, "reader") == {"read": True}


def test_the_full_address_of_completions_is_guarded_too(tmp_path):
    with mock_service(ollama) as (url, heard), pytest.raises(FindspotError, match="online=True"):
        client = guarded(remote.Remote(tmp_path / "replies"), url + CHAT, "reader", online=False)
        client.ask(url + CHAT, dict, json={"text": "Otto sold it."})
    assert [request.path for request in heard] == ["/api/tags"]


def test_no_text_goes_while_the_list_of_models_fails(ask):
    troubles = [(503, {}, b"")] * 2
    with (
        mock_service(lambda r: troubles.pop() if troubles else ollama(r)) as (url, heard),
        pytest.raises(FindspotError, match="online=True"),
    ):
        ask(url, "reader")
    assert [request.path for request in heard] == ["/api/tags"] * 3

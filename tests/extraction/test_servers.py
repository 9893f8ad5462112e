"""Language-model servers. Each is a mock on loopback, shaped by its own docs and bug reports."""

import json
import threading
import time

import pytest

from findspot import loaders
from findspot.case.cache import RecordCache
from findspot.extraction.known import KnownEntities
from findspot.extraction.relations.chat import THINKING_TOKENS
from findspot.extraction.relations.reading import (
    FAILURES_IN_A_ROW,
    LanguageModel,
    Unfinished,
    relations,
)
from findspot.record.claim import Claim
from findspot.record.rules import Rules
from findspot.record.source import Cited
from findspot.util import remote
from findspot.util.forwarding import guarded
from findspot.util.notices import held_back
from tests.support import mock_service

BUYERS = [f"Anna K{letter}ller" for letter in "abcdefghijklmnopqrst"]
DRAFT = 'Perhaps {"claims": [{}, {}]} will do. No, wait.'
FILTERED = {"code": "content_filter", "param": "prompt", "message": "The prompt was filtered."}


def passage(body):
    return body["messages"][-1]["content"]


def answer(body):
    buyer = passage(body).removeprefix("Żofia Varro sold it to ").strip(".\n")
    said = {"quote": passage(body), "subject": "Żofia Varro", "predicate": "sold to"}
    claims = [said | {"object": buyer, "stance": "asserted"}]
    return json.dumps({"claims": claims}, ensure_ascii=False)


def events(fields, finish="stop"):
    yield b": keep-alive\r\n\r\n"
    yield b'data: {"choices": []}\n\n'
    for field, text in fields.items():
        for start in range(0, len(text), 5):
            event = {"choices": [{"delta": {field: text[start : start + 5]}}]}
            yield f"data: {json.dumps(event, ensure_ascii=False)}\n\n".encode()
    yield f"data: {json.dumps({'choices': [{'delta': {}, 'finish_reason': finish}]})}\n\n".encode()
    yield b"data: [DONE]\n\n"


def reply(body, finish="stop", **fields):
    if body.get("stream"):
        return 200, {"Content-Type": "text/event-stream"}, events(fields, finish)
    return {"choices": [{"message": {"content": None, **fields}, "finish_reason": finish}]}


def error(status, message, **more):
    return status, {}, json.dumps({"error": {"message": message, **more}}).encode()


def plain(body):
    return reply(body, content=answer(body))


def ollama(body):
    return plain(body) if body.get("reasoning_effort") == "none" else overthinks(body)


def vllm(body):
    if body.get("reasoning_effort") == "none":
        return error(400, "reasoning_effort: Input should be 'low', 'medium' or 'high'")
    is_off = body.get("chat_template_kwargs") == {"enable_thinking": False}
    return plain(body) if is_off else overthinks(body)


def lm_studio(body):
    return reply(body, content="", reasoning_content=answer(body))


def openai(body):
    for name in ("chat_template_kwargs", "temperature", "reasoning_effort", "stream"):
        if name in body:
            return error(400, "Not supported with this model.", param=name)
    if "max_tokens" in body:
        return error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    return plain(body) if body["max_completion_tokens"] > 5000 else reply(body, "length")


def always_thinks(body):
    if body["max_tokens"] < 5000 or body.get("temperature") == 0:
        return overthinks(body)
    return reply(body, reasoning=DRAFT, content=answer(body))


def overthinks(body):
    return reply(body, "length", reasoning=answer(body))


def thinks_in_tags(body):
    return reply(body, content=f"<think>{DRAFT}</think>\n{answer(body)}")


def ignores_the_schema(body):
    if not all(word in body["messages"][0]["content"] for word in ("JSON", '"claims"')):
        return reply(body, content="Varro sold something.")
    return reply(body, content=f"Here it is:\n```json\n{answer(body)}\n```\nAnything else?")


def gives_a_bare_list(body):
    return reply(body, content=f"```json\n{json.dumps(json.loads(answer(body))['claims'])}\n```")


def has_no_schemas(body):
    is_asked = "response_format" in body
    return error(400, "This response_format type is unavailable") if is_asked else plain(body)


def strict_proxy(body):
    return error(422, "Extra inputs") if "chat_template_kwargs" in body else plain(body)


class Reader:
    """Runs over some one-sentence documents, all with one cache and one address."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, server, total=3, timeout=60):
        """Return the buyers that were read."""
        files = [self.folder / f"{number:02}.txt" for number in range(total)]
        for file, buyer in zip(files, BUYERS, strict=False):
            file.write_text(f"Żofia Varro sold it to {buyer}.", "utf-8")
        claims = [Cited(c, each.source()) for each in loaders.read(files) for c in each.claims]
        record = RecordCache([], claims, Rules())
        documents = sorted(record.documents.values(), key=lambda document: document.text)
        client = remote.Remote(self.folder / "replies", timeout=timeout)
        client = guarded(client, self.url, "tiny", online=False)
        model = LanguageModel("tiny", self.url, client, {"sold to": "a seller sold to a buyer"})
        self.server, self.asked, self.buyers, self.reasons = server, [], [], []
        known = KnownEntities(record.entities_of([]), record.rules.merges)
        with held_back() as self.notices:
            for _, outcome in relations(documents, model, known):
                if isinstance(outcome, Claim):
                    self.buyers.append(outcome.object.name)
                else:
                    self.reasons.append(outcome.reason)
        return self.buyers

    def serve(self, request):
        if not request.body:
            return 404, {}, b""
        self.asked.append(json.loads(request.body))
        return self.server(self.asked[-1])


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setattr(remote, "FIRST_WAIT", 0)
    reader = Reader(tmp_path)
    with mock_service(reader.serve) as (reader.url, _):
        yield reader


def failing(buyers, failure):
    return lambda body: failure if any(name in passage(body) for name in buyers) else plain(body)


@pytest.mark.parametrize(
    ("server", "trials"),
    [
        (ollama, 0),
        (vllm, 1),
        (lm_studio, 0),
        (openai, 6),
        (always_thinks, 1),
        (thinks_in_tags, 0),
        (ignores_the_schema, 0),
        (gives_a_bare_list, 0),
        (has_no_schemas, 1),
        (strict_proxy, 1),
    ],
)
def test_each_kind_of_server_is_learnt_once_and_never_asked_twice(read, server, trials):
    assert read(server) == BUYERS[:3]
    assert (len(read.asked), read.reasons, read.notices) == (3 + trials, [], [])
    assert read(server) == BUYERS[:3]
    assert read.asked == []


def test_no_relations_is_an_answer(read):
    for requests in (3, 0):
        assert read(lambda body: reply(body, content='{"claims": []}')) == []
        assert (len(read.asked), read.reasons) == (requests, [])


@pytest.mark.parametrize(
    ("server", "reason"),
    [
        (overthinks, "limit on length by thinking"),
        (lambda b: reply(b, "length", content=f"<think>{answer(b)}"), "by thinking"),
        (lambda b: reply(b, "length", content=answer(b)[:40]), "cut short at its limit"),
        (lambda b: reply(b, reasoning=DRAFT), "was empty"),
        (lambda b: reply(b, content="Varro sold it."), "not the JSON asked for: “Varro sold it.”"),
        (lambda b: reply(b, content='{"claims": [1]}'), "not the JSON"),
        (lambda b: reply(b, refusal="I cannot help."), "refused: “I cannot help.”"),
        (lambda b: reply(b, "content_filter"), "content filter"),
        (lambda _: {"error": "Unexpected endpoint"}, "“Unexpected endpoint”"),
        (lambda _: (200, {}, b'data: {"error": {"message": "Full"}}\n\n'), "“Full”"),
        (lambda _: (200, {}, b"<p>Welcome</p>"), "“<p>Welcome</p>”"),
        (lambda _: error(400, "No model is loaded"), "400.*“No model is loaded”"),
    ],
)
def test_replies_that_keep_failing_stop_the_run_and_say_why(read, server, reason):
    with pytest.raises(Unfinished, match=f"read 0 of 20 passages.*{reason}"):
        read(server, 20)
    assert len({*map(passage, read.asked)}) == FAILURES_IN_A_ROW
    assert max(body["max_tokens"] for body in read.asked) <= THINKING_TOKENS
    assert sorted(read(plain, 20)) == BUYERS


@pytest.mark.parametrize(
    ("status", "reason"),
    [(401, "Wrong key"), (404, "No such model"), (429, "No quota"), (500, "Too little memory")],
)
def test_a_server_that_is_out_of_order_stops_the_run_at_once(read, status, reason):
    with pytest.raises(Unfinished, match=f"{status}.*“{reason}”"):
        read(lambda _: error(status, reason))
    assert len({*map(passage, read.asked)}) == 1


def test_a_short_run_that_reads_nothing_is_a_failure(read):
    with pytest.raises(Unfinished, match="read 0 of 2 passages"):
        read(lambda body: reply(body, content="Sorry."), 2)


def test_a_server_that_breaks_down_loses_nothing(read):
    with pytest.raises(Unfinished, match=r"read 4 of 20 passages.*“The runner died”.*is kept"):
        read(failing(BUYERS[4:], error(500, "The runner died")), 20)
    assert read.buyers == BUYERS[:4]
    assert sorted(read(plain, 20)) == BUYERS
    assert len(read.asked) == 16


@pytest.mark.parametrize("status", [400, 403, 500])
def test_a_refused_passage_is_listed_and_changes_nothing_for_the_rest(read, status):
    assert read(failing(BUYERS[1:2], error(status, **FILTERED))) == [BUYERS[0], BUYERS[2]]
    [reason], [notice] = read.reasons, read.notices
    assert FILTERED["message"] in reason and FILTERED["message"] in notice
    assert "1 of 3 passages" in notice
    assert read.asked[-1]["reasoning_effort"] == "none"


def test_many_refused_passages_in_a_row_do_not_bar_the_way_for_good(read):
    server = failing(BUYERS[:7], error(400, **FILTERED))
    with pytest.raises(Unfinished):
        read(server, 10)
    assert read(server, 10) == BUYERS[7:10]
    assert len(read.reasons) == 7


def test_a_slow_reply_may_outlast_the_timeout(read):
    def slowly(body):
        for _ in range(25):
            time.sleep(0.1)
            yield b'data: {"choices": [{"delta": {"content": " "}}]}\n\n'
        yield from events({"content": answer(body)})

    assert read(lambda body: (200, {}, slowly(body)), 1, timeout=2) == BUYERS[:1]
    assert [body["stream"] for body in read.asked] == [True]


def test_a_server_that_falls_silent_in_a_reply_is_given_up(read):
    over = threading.Event()

    def stalled():
        yield b'data: {"choices": []}\n\n'
        over.wait()

    try:
        with pytest.raises(Unfinished, match="no answer for 1 second"):
            read(lambda _: (200, {}, stalled()), timeout=1)
    finally:
        over.set()
    assert len(read.asked) == remote.SILENCES

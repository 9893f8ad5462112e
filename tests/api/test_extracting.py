"""From prose to claims. The model of names is real; the language model is a mock on loopback."""

import json

import pytest

import findspot
from findspot.errors import FindspotError
from findspot.util import remote
from tests.cli.support import printed
from tests.readings import read_as
from tests.support import dump, edges, findspot_json, mock_service

SALE = "In 1972 Giulio Varro sold a krater to Anna Keller."
REFUSAL = "Harlow Museum declined to buy the Selk Mask."
STATEMENTS = [
    "id,title,creation_date,provenance",
    '1,Krater,1800,"Giulio Varro, Rome, by 1925. (Galleria Orsolo, 1951); Harlow Museum, 1952."',
    '2,Mask,1980,"The artist; purchased by Anna Keller, 1985; gift to Harlow Museum, 1983."',
]


def said(quote, subject, predicate, target, stance="asserted"):
    ends = {"subject": subject, "predicate": predicate, "object": target}
    return {"quote": quote, **ends, "stance": stance, "attributed_to": "", "date": "1972"}


def completion(request):
    if not request.body:
        return 404, {}, b""
    passage = json.loads(request.body)["messages"][-1]["content"]
    claims = [
        said(SALE, "Giulio Varro", "sold to", "Anna Keller"),
        said(REFUSAL, "Harlow Museum", "bought", "the Selk Mask", "denied"),
        said(REFUSAL, "Harlow Museum", "bought", "Selk Mask"),
    ]
    content = json.dumps({"claims": [claim for claim in claims if claim["quote"] in passage]})
    return {"choices": [{"message": {"role": "assistant", "content": content}}]}


def read_relations(case, url):
    return findspot.extract(case, only=["relations"], model="tiny", endpoint=f"{url}/v1")


@pytest.fixture
def articles(case, write):
    findspot.load(case, write("one.txt", SALE), write("two.txt", REFUSAL))
    return case


@pytest.fixture
def read(articles):
    with mock_service(completion) as (url, _):
        read_relations(articles, url)
    return articles


def test_names_are_found_linked_and_cited_but_join_no_one(case, database, write):
    filler = "The rain fell on the fields all through that long and quiet week. " * 155
    text = f"Giulio Varro met Mara Quill in Basel on 3 May 1972. {filler}\r\nLater, Varro wrote "
    text += "to Nadia Roke about the Selk Mask, and so did Anna Kéller."
    known = write("known.csv", "Anna Keller,owned,Selk Mask", "Giulio Varro,knows,Kim Vey")
    findspot.load(case, known, write("article.txt", text))
    before, centrality = dump(database), findspot.centrality(case)
    assert findspot_json("extract", "--only", "names", "--case", case.folder)["mentions"] >= 7
    [late] = findspot.show(case, "Nadia Roke")["mentions"]
    assert len(text[: late["passage"]["start"]].split()) > 2000
    assert text[late["passage"]["start"] : late["passage"]["end"]] == "Nadia Roke"
    assert late["quote"].startswith("Later, Varro wrote")
    varro = findspot.show(case, "Giulio Varro")
    assert {(m["passage"]["words"], m["certainty"]) for m in varro["mentions"]} == {
        ("Giulio Varro", None),
        ("Varro", "probably"),
    }
    assert {"Mara Quill", "Selk Mask"} <= {other["name"] for other in varro["mentioned_with"]}
    assert [m["certainty"] for m in findspot.show(case, "Anna Keller")["mentions"]] == ["probably"]
    assert findspot.show(case, "Basel")["types"] == ["Place"]
    assert findspot.query(case, "MATCH (:Entity)-[r]->() RETURN count(r) AS n") == [{"n": 2}]
    assert findspot.paths(case, "Giulio Varro", "Anna Keller") == []
    assert findspot.centrality(case) == centrality
    assert findspot.extract(case, only="names")["claims"] == 0
    findspot.withdraw(case, "article.txt (names)")
    assert dump(database) == before


def test_provenance_becomes_a_chain_is_audited_and_goes_with_its_file(case, database, write):
    findspot.load(case, write("objects.csv", *STATEMENTS))
    assert findspot.extract(case)["statements"] == 2
    assert edges(case, "GAVE_TO") == {("Anna Keller", "gave to", "Harlow Museum")}
    chain = findspot.show(case, "Krater")["chain"]
    assert [x["holder"] for x in chain] == [
        None,
        "Giulio Varro",
        None,
        "Galleria Orsolo",
        "Harlow Museum",
    ]
    watch = write("watch.txt", "# dealers", "ORSOLO", "Keller, Gina")
    found = findspot_json("audit", "--watch", watch, "--case", case.folder)
    assert [(row["kind"], row["object"]) for row in found] == [
        ("gap", "Krater"),
        ("watch list", "Krater"),
        ("impossible order", "Mask"),
    ]
    assert [row["kind"] for row in findspot.audit(case, periods=["1960-65"])] == [
        "impossible order"
    ]
    findspot.load(case, write("objects.csv", *STATEMENTS[:2]))
    assert edges(case, "GAVE_TO") == set()
    findspot.withdraw(case, "objects.csv")
    assert findspot.sources(case) == []
    assert findspot.run(case, write("objects.csv", *STATEMENTS), model="popularity")["train"][
        "models"
    ]


def test_one_string_is_a_list_of_one_and_an_audit_is_the_callers_own(case, write):
    findspot.load(case, write("objects.csv", *STATEMENTS))
    assert findspot.extract(case, only="provenance")["statements"] == 2
    with pytest.raises(findspot.BadArgument, match="Say names, provenance or relations"):
        findspot.extract(case, only="dates")
    for _ in range(2):
        found = findspot.audit(case, periods="1960-65", watch_names="Orsolo")
        assert [row.pop("kind") for row in found] == ["watch list", "impossible order"]
        found.clear()


def test_reviews_and_queries_never_read_the_whole_record(read, write, monkeypatch):
    findspot.load(read, write("known.csv", "The Orsolo Gallery,knows,Kim Vey"))
    monkeypatch.delattr(findspot.Case, "record")
    first, second = findspot.unreviewed(read)
    assert findspot.review(read, "reject", second["id"][:8])["ids"] == [second["id"]]
    with pytest.raises(findspot.BadArgument, match="is no stance"):
        findspot.correct(read, first["id"], stance="true")
    findspot.correct(read, first["id"], object="Orsolo Gallery", date=1973)
    rows = findspot.query(read, "neighbourhood", {"name": "giulio varro"})
    assert [row["b"]["key"] for row in rows] == ["name:the orsolo gallery"]
    cypher = "MATCH ()-[r]->() WHERE r.id IN $facts RETURN r.predicate AS did"
    assert findspot.query(read, cypher, scope=findspot.limit_to(after=1972)) == [{"did": "sold to"}]


def test_a_models_claims_are_no_facts_until_accepted(read, database, tmp_path):
    sale = "Giulio Varro", "sold to", "Anna Keller"
    assert (edges(read, "UNREVIEWED"), edges(read, "SOLD_TO")) == ({sale}, set())
    assert findspot.export(read, tmp_path / "out.csv")["facts"] == 0
    with pytest.raises(FindspotError, match="nothing to learn"):
        findspot.train(read)
    first, second = findspot.unreviewed(read)
    assert (first["method"], first["when"], second["stance"]) == ("model:tiny", "1972", "denied")
    assert first["passage"]["words"] == first["quote"] == SALE.rstrip(".")
    waiting = [row for row in dump(database) if "Decision" not in row]
    findspot_json("review", "accept", first["id"][:8], "--case", read.folder)
    assert (edges(read, "UNREVIEWED"), edges(read, "SOLD_TO")) == (set(), {sale})
    with mock_service(completion) as (url, _):
        assert read_relations(read, url)["unreviewed"] == 1
    assert len(findspot.paths(read, "Giulio Varro", "Anna Keller")) == 1
    findspot.review(read, "reject", [first["id"]])
    assert edges(read, "UNREVIEWED|SOLD_TO") == set()
    findspot.review(read, "undo")
    assert [row for row in dump(database) if "Decision" not in row] == waiting


def test_a_correction_keeps_the_quotation_and_a_backup_keeps_the_reviews(read, database, tmp_path):
    first, _ = findspot.unreviewed(read)
    findspot.correct(read, first["id"], predicate="offered to", stance="attributed", by="Kim")
    [fact] = findspot.show(read, "Anna Keller")["facts"]
    assert (fact["predicate"], fact["stance"]) == ("offered to", "attributed")
    assert fact["claims"][0]["quote"] == first["quote"]
    findspot.backup(read, tmp_path / "backup")
    database.driver.execute_query("MATCH (n) DETACH DELETE n")
    with findspot.Case(tmp_path / "restored") as restored:
        findspot.restore(restored, tmp_path / "backup")
        assert [claim["stance"] for claim in findspot.unreviewed(restored)] == ["denied"]
        findspot.withdraw(restored, "one.txt")
        titles = [source["title"] for source in findspot.sources(restored)]
        assert titles == ["two.txt", "two.txt (tiny)"]


def test_a_review_outlives_a_change_elsewhere_in_the_file(case, write):
    rows = ["title,words", f"One,{SALE}"]
    with mock_service(completion) as (url, _):
        findspot.load(case, write("a.csv", *rows), text_column="words")
        read_relations(case, url)
        findspot.review(case, "accept")
        findspot.load(case, write("a.csv", *rows, "Two,It rained."), text_column="words")
        assert read_relations(case, url)["unreviewed"] == 0
    assert edges(case, "SOLD_TO") == {("Giulio Varro", "sold to", "Anna Keller")}


def test_faults_lose_nothing_and_work_resumes(articles, monkeypatch):
    monkeypatch.setattr(remote, "FIRST_WAIT", 0)
    monkeypatch.setenv("FINDSPOT_API_KEY", "secret")
    cut = json.dumps({"choices": [{"message": {"content": '{"claims": [{"qu'}}]}).encode()
    troubles = [(429, {}, b""), None, *[(503, {}, b"Loading")] * remote.ATTEMPTS, (200, {}, cut)]
    with mock_service(lambda r: (r.body and troubles and troubles.pop(0)) or completion(r)) as (
        url,
        heard,
    ):
        with pytest.raises(FindspotError, match=r"read 1 of 2 passages.*503.*“Loading”"):
            read_relations(articles, url)
        assert len(findspot.unreviewed(articles)) == 1
        heard.clear()
        assert "broken" in read_relations(articles, url)["rejected"][0]["reason"]
        last = read_relations(articles, url)
    heard = [request for request in heard if request.body]
    assert (last["unreviewed"], len(heard)) == (2, 2)
    assert "denies or declines" in last["rejected"][0]["reason"]
    assert heard[0].headers["Authorization"] == "Bearer secret"
    schema = json.loads(heard[0].body)["response_format"]["json_schema"]["schema"]
    assert "sold to" in schema["properties"]["claims"]["items"]["properties"]["predicate"]["enum"]


def test_documents_stay_here_unless_allowed(articles):
    with pytest.raises(FindspotError, match="online=True"):
        findspot.extract(articles, model="big", endpoint="https://models.invalid/v1")


def test_documents_go_to_no_model_that_a_local_server_forwards(articles):
    with (
        mock_service(completion) as (url, heard),
        pytest.raises(FindspotError, match="online=True"),
    ):
        findspot.extract(articles, only=["relations"], model="big:cloud", endpoint=f"{url}/v1")
    assert [request for request in heard if request.body] == []


def test_a_model_is_scored_against_a_persons_triples(articles, write):
    rows = "Giulio Varro,sold_to,Anna Keller,", "Harlow Museum,bought,Selk Mask,", "Kim,knows,Lee,"
    gold = write("gold.csv", "subject,predicate,object,stance", *rows)
    with mock_service(completion) as (url, _):
        model = "--model", "tiny", "--endpoint", f"{url}/v1"
        scored = findspot_json("extract", "--score", gold, *model, "--case", articles.folder)
    assert scored["triples"] == pytest.approx({"precision": 1, "recall": 2 / 3, "f1": 0.8})
    assert (scored["with_stance"]["precision"], scored["dropped"]) == (0.5, 1)
    assert findspot.unreviewed(articles) == []


def test_reading_again_says_what_is_new_and_what_is_gone(case, write, tmp_path):
    findspot.load(case, file := write("one.txt", SALE))
    first = findspot.extract(case, only="names")
    assert (first["new"], first["gone"]) == (first["claims"], 0)
    file.write_text(f"{SALE} Mara Quill wrote about it.")
    findspot.load(case, file)
    before, shown = findspot.overview(case), printed(case, "extract", "--only", "names")
    total = findspot.overview(case)["claims"]
    assert (before["sources"], before["derived"]) == (2, 1)
    assert f"Read {total - before['claims']} new claims. All that was read before stays." in shown
    assert f"The case has {total} claims in all" in shown
    assert "Removed" not in shown

    read_as(case, tmp_path / "two.txt", ("Ada", "admired", "Ben", 0.9))
    again = findspot.extract(case, only="relations")
    assert (again["gone"], again["total"]) == (1, total + 2 + again["new"])

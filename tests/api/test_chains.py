import findspot
from findspot.case.statements import _date_order
from findspot.record.dates import DateOrder


def test_each_source_s_own_statements_settle_its_order_of_day_and_month(case, write):
    for name, witness in ("a", "25/4/1960"), ("b", "4/25/1960"), ("c", "1960"):
        rows = f'Krater {name},"Kim Vey, 3/12/1971",13/1/1980', f'Jug,"Lee;\nAda Orn, {witness}",'
        findspot.load(case, write(f"{name}.csv", "title,provenance,checked", *rows))
    with case.reading() as reader:
        orders = [_date_order(reader, source) for source in reader.sources()]
    assert orders == [DateOrder.DMY, DateOrder.MDY, None]
    [link] = [own for own in findspot.show(case, "Krater a")["chain"] if own["holder"]]
    assert (link["holder"], link["when"]) == ("Kim Vey", "3/12/1971")


def dated(case, write, *rows):
    findspot.load(case, write("facts.csv", "subject,predicate,object,date,citation", *rows))


def test_a_dated_excavation_starts_the_chain_and_an_earlier_owner_disagrees(case, write):
    dated(
        case,
        write,
        *("Jug,excavated at,Vulci,1981,", "Kim Vey,bought,Jug,1981,", "Ada Orn,bought,Cup,1981,"),
        *("Urn,was found at,Vulci,1981,", "Otto Lenz,bought,Urn,1931,"),
        *("Vase,found in,Geneva Freeport,1995,", "Otto Lenz,bought,Vase,1931,"),
    )
    asked = [(row["object"], row["kind"], row["question"]) for row in findspot.audit(case)]
    assert {own for own, _, words in asked if "No named holder before" in words} == {"Cup"}
    assert findspot.show(case, "Cup")["chain"][1]["evidence"] == ["facts.csv, row 4"]
    assert findspot.show(case, "Urn")["chain"][0]["kind"] == "gap"
    [(own, words)] = ((own, words) for own, kind, words in asked if kind == "conflict")
    assert own == "Urn" and "has it found in 1981" in words and "“Otto Lenz” (1931)" in words


def test_two_who_handled_it_in_one_deal_did_not_share_it(case, write):
    rows = "Ada Orn,handled,Jug", "Kim Vey,handled,Jug", "Ada Orn,bought,Cup", "Kim Vey,bought,Cup"
    lines = (f"{row},1984,{row[-3:]}" for row in rows)
    findspot.load(case, write("deals.csv", "subject,predicate,object,date,event", *lines))
    for name, shared in ("Jug", [False, False]), ("Cup", [False, True]):
        chain = findspot.show(case, name)["chain"]
        first = [link["kind"] for link in chain].index("holder")
        assert [link["joint"] for link in chain[first : first + 2] if link["holder"]] == shared


def test_a_watched_name_in_a_citation_is_not_put_into_a_statement(case, write):
    dated(case, write, "Kim Vey,bought,Jug,1981,Maldavi trial")
    [row] = (x for x in findspot.audit(case, watch_names="Maldavi") if x["kind"] == "watch list")
    assert row["question"].startswith("A source names “Maldavi”")

"""A user who works a case in any order, beside a plain account of what they have decided.

All is real but the language model, which is a mock on loopback.
"""

import shutil
from dataclasses import dataclass
from itertools import count, permutations
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import findspot
from findspot import FindspotError
from findspot.util.notices import held_back
from tests.support import dump, mock_model, rebuild, run_cypher, sale

PEOPLE = ["Giulio Varro", "G. Varro", "Varro", "Anna Keller", "A. Keller", "Dario Pell"]
OWNERS = ["Otto Lenz", "Karl Thane", "Mara Quill", "Irma Roke"]
"""Each is the first owner of one object, and here stands for that object."""
SALES = [*permutations(["Giulio Varro", "G. Varro", "Anna Keller", "Dario Pell"], 2)]
LINES = {
    "ledger": [(a, b, stance) for a, b in permutations(PEOPLE, 2) for stance in ("", "denied")],
    "objects": OWNERS,
    "first": SALES[::2],
    "second": SALES[1::2],
}
FIRST_LINES = {
    "ledger": [(a, b, "") for a, b in zip(PEOPLE, PEOPLE[3:] + PEOPLE[:3], strict=True)],
    "objects": OWNERS[:3],
    "first": LINES["first"][:2],
    "second": LINES["second"][:2],
}
ARTICLES = ("first", "second")
WORKS = ["Invoice 12", "Court file"]
files, numbers, flags = st.sampled_from([*LINES]), st.integers(0, 999), st.booleans()
people = st.sampled_from([*permutations(PEOPLE, 2)])
pairs = st.sampled_from([*permutations(PEOPLE[:3], 2), *permutations(PEOPLE[2:5], 2)]) | (
    st.sampled_from([*permutations(OWNERS, 2)])
)
leads = people | st.tuples(st.sampled_from(PEOPLE), st.sampled_from(OWNERS))


@dataclass(eq=False)
class Word:
    """One decision."""

    word: str
    thing: object
    number: int
    detail: object = None


@dataclass
class Bench:
    folder: Path
    database: object
    endpoint: str
    steps: int = 0

    def __post_init__(self):
        self.cases = count()


class Casework(RuleBasedStateMachine):
    def __init__(self, bench):
        super().__init__()
        self.bench, self.database = bench, bench.database
        self.folder = bench.folder / str(next(bench.cases))
        self.folder.mkdir()
        self.case, self.names = findspot.Case(self.folder / "case"), count()
        self.lines = {file: [*lines] for file, lines in FIRST_LINES.items()}
        self.paths = {file: self.folder / self.name_for(file) for file in LINES}
        self.loaded, self.resales, self.keys = set(), dict.fromkeys(OWNERS, 0), {}
        self.read = {}
        """For each sale that the model has read and the case holds: the text that holds it."""
        self.words, self.predicted, self.is_parsed = [], set(), False

    @initialize()
    def start(self):
        run_cypher(self.database, "MATCH (n) DETACH DELETE n")
        for file in LINES:
            self.load(file)
        self.extract()
        models = self.bench.folder / "models"
        if not models.exists():
            findspot.train(self.case, model="popularity")
            shutil.copytree(self.case.folder / "models", models)
        shutil.copytree(models, self.case.folder / "models", dirs_exist_ok=True)

    def teardown(self):
        self.case.close()
        shutil.rmtree(self.folder)

    # Files

    def name_for(self, file):
        return f"{file} ({next(self.names)}).{'txt' if file in ARTICLES else 'csv'}"

    def text(self, file):
        lines = self.lines[file]
        if file in ARTICLES:
            return " ".join([f"This is the {file} article.", *(sale(*line) for line in lines)])
        if file == "ledger":
            rows = (f"{a},sold to,{b},{stance}" for a, b, stance in lines)
            return "\n".join(["subject,predicate,object,stance", *rows])
        return "\n".join(["title,provenance", *(f'Landscape,"{self.statement(x)}"' for x in lines)])

    def statement(self, owner):
        later = (
            "; purchased by Harlow Museum, 1960"
            + f"; gift to Lund Museum, {1960 + self.resales[owner]}" * bool(self.resales[owner])
        )
        return f"{owner}, Vienna, by 1925{later}."

    @rule(file=files)
    def load(self, file):
        self.paths[file].write_text(text := self.text(file))
        for line in self.read.keys() & {*self.lines[file]}:
            # A review moves with its sentence into the corrected text.
            for word in self.words:
                word.thing = (line, text) if word.thing == (line, self.read[line]) else word.thing
            self.read[line] = text
        findspot.load(self.case, self.paths[file])
        self.loaded.add(file)

    @rule(file=files, keeps_name=flags)
    def copy(self, file, keeps_name):
        copy = self.folder / self.name_for(file)
        copy.write_text(self.text(file))
        loaded = findspot.load(self.case, copy)
        if file in self.loaded:
            assert (loaded["claims"], loaded["replaced"]) == (0, 0)
        if keeps_name and file in self.loaded:
            copy.unlink()
        else:
            self.paths[file].unlink()
            self.paths[file] = copy
        self.loaded.add(file)

    @rule(file=files, which=numbers, place=numbers)
    def edit(self, file, which, place):
        """Insert a line, or delete it."""
        lines, line = self.lines[file], LINES[file][which % len(LINES[file])]
        if line not in lines:
            lines.insert(place % (len(lines) + 1), line)
        elif len(lines) > 1:
            lines.remove(line)
            self.read.pop(line, None)
        self.load(file)

    @precondition(lambda self: "objects" in self.loaded)
    @rule(which=numbers)
    def correct_a_row(self, which):
        old = self.keys[owner := pick(self.lines["objects"], which)]
        self.resales[owner] += 1
        self.load("objects")
        self.look()
        now = {old: self.keys[owner]}
        self.predicted = {(now.get(a, a), p, now.get(b, b)) for a, p, b in self.predicted}

    @rule(file=files, chance=st.randoms(use_true_random=False))
    def reorder(self, file, chance):
        chance.shuffle(self.lines[file])
        self.load(file)

    @precondition(lambda self: self.loaded)
    @rule(which=numbers)
    def withdraw(self, which):
        file = pick(sorted(self.loaded), which)
        before = sum(source["claims"] for source in findspot.sources(self.case))
        announced = findspot.withdraw(self.case, self.paths[file], dry_run=True)["claims"]
        findspot.withdraw(self.case, self.paths[file])
        assert before - sum(row["claims"] for row in findspot.sources(self.case)) == announced
        self.loaded.remove(file)
        self.is_parsed &= file != "objects"
        for line in self.lines[file] if file in ARTICLES else ():
            self.read.pop(line, None)

    @precondition(lambda self: self.loaded - {"ledger"})
    @rule()
    def extract(self):
        model = {"model": "tiny", "endpoint": self.bench.endpoint}
        findspot.extract(self.case, only=["provenance", "relations"], **model)
        self.is_parsed = "objects" in self.loaded
        for file in self.loaded.intersection(ARTICLES):
            for line in self.lines[file]:
                self.read.setdefault(line, self.text(file))

    @rule()
    def back_up_and_restore(self):
        before = record(self.database)
        findspot.backup(self.case, self.folder / "case.findspot", overwrite=True)
        run_cypher(self.database, "MATCH (n) DETACH DELETE n")
        self.case.close()
        earlier, self.case = self.case, findspot.Case(self.folder / f"case {next(self.names)}")
        findspot.restore(self.case, self.folder / "case.findspot")
        (earlier.folder / "models").rename(self.case.folder / "models")
        assert record(self.database) == before

    # Decisions

    def say(self, word, thing, detail=None):
        [last] = run_cypher(self.database, "MATCH (d:Decision) RETURN max(d.sequence) AS n")
        self.words.append(Word(word, thing, last["n"], detail))

    def last_word(self, thing):
        return next((word for word in reversed(self.words) if word.thing == thing), None)

    def key(self, name):
        return self.keys.get(name) if name in OWNERS else f"name:{name.lower()}"

    def typed(self, name):
        """People are named as a user names them. The objects share a title, so go by keys."""
        return self.key(name) if name in OWNERS else name

    @precondition(lambda self: self.read)
    @rule(which=numbers, verdict=st.sampled_from(["accept", "reject", "correct"]))
    def review(self, which, verdict):
        line = pick(sorted(self.read), which)
        [id] = (c["id"] for c in self.claims if c["method"] == "model:tiny" and ends(c) == line)
        if verdict == "correct":
            findspot.correct(self.case, id, predicate="lent to")
        else:
            findspot.review(self.case, verdict, [id])
        self.say(verdict, (line, self.read[line]))

    @rule(pair=pairs, word=st.sampled_from(["same", "same", "different", "unsure"]), overrule=flags)
    def judge(self, pair, word, overrule):
        if not self.present.issuperset(map(self.key, pair)):
            return
        thing, last = frozenset(pair), self.last_word(frozenset(pair))
        is_barred = last and last.word == "different" != word and not overrule
        try:
            findspot.judge(self.case, *map(self.typed, pair), word, overrule=overrule)
        except FindspotError as error:
            # The account does not know which names are too unlike to be joined in a chain.
            assert (
                is_barred
                or "judge that pair first" in str(error)
                or clashes([*self.words, Word(word, thing, 0)])
            ), error
        else:
            assert not is_barred
            self.say(word, thing)

    def can_name(self, lead):
        has_predicate = any(c["predicate"] == "sold to" and counts(c) for c in self.claims)
        return has_predicate and self.present.issuperset(map(self.key, lead))

    @rule(lead=leads, work=st.sampled_from(WORKS))
    def confirm(self, lead, work):
        if self.can_name(lead):
            subject, target = map(self.typed, lead)
            findspot.confirm(self.case, subject, "sold to", target, source=work)
            self.say("confirmed", lead, work)

    @rule(lead=leads, which=numbers)
    def reject(self, lead, which):
        predicted = sorted((a, b) for a, p, b in self.predicted if p == "sold to")
        named = {self.key(name): name for name in PEOPLE}
        if predicted and named.keys() >= {*pick(predicted, which)}:
            lead = tuple(named[key] for key in pick(predicted, which))
        if self.can_name(lead):
            findspot.reject(self.case, self.typed(lead[0]), "sold to", self.typed(lead[1]))
            confirmed = (word for word in self.words if word.word == "confirmed")
            replaced = [word for word in confirmed if self.fact(word.thing) == self.fact(lead)]
            self.words = [word for word in self.words if word not in replaced]
            self.say("rejected", lead, replaced)

    @precondition(lambda self: any(word.word == "confirmed" for word in self.words))
    @rule(which=numbers)
    def withdraw_a_work(self, which):
        work = pick([word.detail for word in self.words if word.word == "confirmed"], which)
        findspot.withdraw(self.case, work)
        self.words = [word for word in self.words if word.detail != work]
        for word in (word for word in self.words if word.word == "rejected"):
            word.detail = [replaced for replaced in word.detail if replaced.detail != work]

    @precondition(lambda self: "objects" in self.loaded)
    @rule(which=numbers)
    def mark_researched(self, which):
        owner = pick(self.lines["objects"], which)
        findspot.mark_researched(self.case, self.key(owner))
        self.say("researched", (owner,))

    @precondition(lambda self: "objects" in self.loaded)
    @rule(which=numbers, place=st.sampled_from(["Graz", "Linz"]))
    def correct_a_holding(self, which, place):
        owner = pick(self.lines["objects"], which)
        findspot.correct_holding(self.case, self.key(owner), holder=owner, place=place)
        self.say("amended", (owner,), place)

    @precondition(lambda self: self.words)
    @rule(which=numbers)
    def undo(self, which):
        word = pick(self.standing(), which)
        rest = [other for other in self.words if other is not word]
        if clashes(rest):
            with pytest.raises(FindspotError, match="both merged and"):
                findspot.undo(self.case, word.number)
        else:
            assert [row["number"] for row in findspot.undo(self.case, word.number)["undone"]] == [
                word.number
            ]
            rest += word.detail if word.word == "rejected" else []
            self.words = sorted(rest, key=lambda word: word.number)

    @precondition(lambda self: "ledger" in self.loaded)
    @rule()
    def rewire(self):
        added = findspot.rewire(self.case, top=8)["added"]
        assert len(self.edges("PREDICTED")) == added
        # A guess about a merged entity stays with the one that the model scored, once they part.
        with self.case.reading() as reader:
            self.predicted = {tuple(each.triple) for each in reader.predictions_as_made()}

    # What must hold after every step

    def edges(self, kind):
        match = f"MATCH (a:Entity)-[r:{kind}]->(b) RETURN [a.key, r.predicate, b.key] AS edge"
        return {tuple(row["edge"]) for row in run_cypher(self.database, match)}

    def standing(self):
        def thing(word):
            is_verdict = word.word in ("confirmed", "rejected")
            return (
                tuple(self.heads.get(k, k) for k in map(self.key, word.thing))
                if is_verdict
                else word.thing
            )

        last = {thing(word): word for word in self.words if word.word != "amended"}
        lasting = ("confirmed", "amended")
        return [word for word in self.words if word.word in lasting or word in last.values()]

    @invariant()
    def all_holds(self):
        self.bench.steps += 1
        self.look()
        self.check_judgements()
        self.check_reviews()
        self.check_verdicts()
        self.check_holdings()
        self.check_listing()
        held = dump(self.database)
        rebuild(self.case)
        assert dump(self.database) == held

    def look(self):
        rows = run_cypher(self.database, "MATCH (c:Claim) RETURN properties(c) AS claim")
        self.claims = [row["claim"] for row in rows]
        in_files = (claim for claim in self.claims if claim["method"] != "verdict")
        self.stated = {c.get(end) for c in in_files for end in ("subject_key", "object_key")}
        self.present = {
            c[end]
            for c in self.claims
            if counts(c)
            for end in c.keys() & {"subject_key", "object_key"}
        }
        for claim in self.claims:
            if claim["predicate"] == "provenance":
                self.keys[claim["value"].partition(",")[0]] = claim["subject_key"]
        rows = run_cypher(
            self.database,
            "MATCH (e:Entity) RETURN e.key AS head, coalesce(e.merged_keys, [e.key]) AS keys",
        )
        self.entities = {key: row["head"] for row in rows for key in row["keys"]}
        # Keys that are merged stay so while no source names any of them.
        groups = (sorted(map(self.key, group)) for group in merged(self.words))
        self.heads = {key: self.entities.get(keys[0], keys[0]) for keys in groups for key in keys}

    def check_judgements(self):
        group = {name: n for n, names in enumerate(merged(self.words)) for name in names}
        here = [name for name in (*PEOPLE, *OWNERS) if self.key(name) in self.present]
        for one, other in permutations(here, 2):
            is_one = self.entities[self.key(one)] == self.entities[self.key(other)]
            assert is_one == (group.get(one, one) == group.get(other, other)), (one, other)
        owned = {(a, b) for a, _, b in self.edges("OWNED")}
        for owner in self.lines["objects"] if self.is_parsed else ():
            assert (f"name:{owner.lower()}", self.entities[self.key(owner)]) in owned

    def check_reviews(self):
        read = {ends(c): c for c in self.claims if c["method"] == "model:tiny"}
        assert read.keys() == self.read.keys()
        facts, corrected = self.edges("!PREDICTED&!UNREVIEWED"), set()
        states = {
            None: "unreviewed",
            "accept": "accepted",
            "reject": "dismissed",
            "correct": "dismissed",
        }
        for line, claim in read.items():
            word = (last := self.last_word((line, self.read[line]))) and last.word
            assert claim["review"] == states[word]
            text = self.text("first" if line in LINES["first"] else "second")
            assert text[claim["start_offset"] : claim["end_offset"]] == claim["quote"]
            if word == "accept":
                assert self.fact(line, "sold to") in facts
            elif word == "correct":
                corrected.add(self.fact(line, "lent to"))
        assert self.edges("LENT_TO") == corrected

    def fact(self, lead, predicate="sold to"):
        subject, target = (self.heads.get(key, key) for key in map(self.key, lead))
        return subject, predicate, target

    def check_verdicts(self):
        confirmed = [word for word in self.words if word.word == "confirmed"]
        assert {(*map(self.key, word.thing), word.detail) for word in confirmed} == {
            (c["subject_key"], c["object_key"], c["citation"])
            for c in self.claims
            if c["method"] == "verdict"
        }
        assert {self.fact(word.thing) for word in confirmed} <= self.edges("SOLD_TO")
        head = self.entities.get
        settled = {self.fact(word.thing) for word in self.standing() if word.word == "rejected"} | {
            (head(c["subject_key"]), c["predicate"], head(c.get("object_key")))
            for c in self.claims
            if counts(c)
        }
        made = {(head(a), predicate, head(b)) for a, predicate, b in self.predicted}
        assert self.edges("PREDICTED") == {
            (a, p, b) for a, p, b in made - settled if a and b and a != b
        }

    def check_holdings(self):
        places = {word.thing[0]: word.detail for word in self.words if word.word == "amended"}
        extracted = (c for c in self.claims if c["method"] == "provenance")
        stored = {(c["subject"], c["value"]) for c in extracted if c["predicate"] == "place"}
        owners = self.lines["objects"] if self.is_parsed else ()
        assert stored == {(owner, places.get(owner, "Vienna")) for owner in owners}

    def check_listing(self):
        def is_orphaned(word):
            if word.word in ("accept", "reject", "correct"):
                return word.thing not in self.read.items()
            is_alone = word.word in ("same", "different", "unsure", "amended")
            heads = {} if is_alone else self.heads
            stated = {heads.get(key, key) for key in self.stated}
            return not all(heads.get(key, key) in stated for key in map(self.key, word.thing))

        listed = [(row["number"], row["orphaned"]) for row in findspot.decisions(self.case)]
        assert listed[::-1] == [(word.number, is_orphaned(word)) for word in self.standing()]


def pick(items, number):
    return items[number % len(items)]


def ends(claim):
    return claim["subject"], claim["object"]


def counts(claim):
    return claim.get("review", "accepted") == "accepted"


def merged(words):
    last = {word.thing: word.word for word in words}
    return [*nx.connected_components(nx.Graph(tuple(x) for x in last if last[x] == "same"))]


def clashes(words):
    last = {word.thing: word.word for word in words}
    return any(x <= group for x in last if last[x] == "different" for group in merged(words))


def record(database):
    return [row for row in dump(database) if "FindspotCase" not in row]


def work_cases(folder, database, cases, steps, first_seed):
    """Returns the number of steps that were checked."""
    with mock_model(*SALES) as (url, _), held_back():
        bench = Bench(folder, database, f"{url}/v1")
        run_state_machine_as_test(
            seed(first_seed)(lambda: Casework(bench)),
            settings=settings(
                max_examples=cases,
                stateful_step_count=steps,
                deadline=None,
                database=None,
                phases=[Phase.generate],
                suppress_health_check=[*HealthCheck],
            ),
        )
    return bench.steps

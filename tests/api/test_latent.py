"""Latent spaces of the demo's real models."""

import json
import re
from collections import Counter
from itertools import product

import numpy as np
import pytest
from defusedxml import ElementTree
from safetensors.numpy import load_file, save_file

import findspot
from findspot import FindspotError
from findspot.kge.triples import QueryBatch
from findspot.latent.layouts import LAYOUTS
from tests.support import dump, edges

MODELS = ["transe", "distmult", "complex", "rotate", "graphsage", "tcomplex", "de-simple"]


def types_of(case):
    points = findspot.latent_map(case, colour="type")["points"]
    return {point["entity"]: point["group"] for point in points}


def test_every_model_and_layout_maps_every_linked_entity_but_placeholders(trained):
    names = {row["entity"] for row in findspot.centrality(trained)}
    for model, layout in zip(MODELS, [*LAYOUTS] * 2, strict=False):
        drawn = findspot.latent_map(trained, model=model, layout=layout)
        positions = np.array([point["position"] for point in drawn["points"]])
        assert {point["entity"] for point in drawn["points"]} == names
        assert positions.shape[1] == (3 if layout == "pca-3d" else 2)
        assert np.isfinite(positions).all()
    assert "Private collection" not in names
    by_source = findspot.latent_map(trained, colour="source")["points"]
    assert all("fictional" in point["group"] for point in by_source)
    with pytest.raises(FindspotError, match=r"no latent space. Choose from: .*transe"):
        findspot.latent_map(trained, model="rules")


def test_clusters_share_out_the_entities_and_neighbours_are_of_a_kind_or_linked(trained):
    types, found = types_of(trained), findspot.clusters(trained, model="graphsage")
    keys = [key for cluster in found for key in cluster["keys"]]
    assert len(keys) == len(set(keys)) == len(types)
    assert all(cluster["traits"] for cluster in found)
    site = min(name for name in types if types[name] == "Site")
    near = findspot.neighbours(trained, site.upper(), model="graphsage", top=3)
    facts = findspot.show(trained, site)["facts"]
    linked = {fact[end] for fact in facts for end in ("subject", "object")}
    assert len(near) == 3
    assert all(types[row["entity"]] == "Site" or row["entity"] in linked for row in near)


def first_choice(case, model, subject, predicate):
    vectors = case.models.load(case.models.last()).ensemble.experts[model].vectors
    graph = vectors.links.graph
    head, relation = graph.names.index(subject), graph.predicates.index(predicate)
    return graph.names[vectors.scores(QueryBatch.undated(np.r_[head], np.r_[relation])).argmax()]


@pytest.mark.parametrize("model", MODELS[:5])
def test_an_entity_plus_a_predicate_lands_on_its_tail_and_is_not_stored(trained, database, model):
    facts, before = sorted(edges(trained, "EXCAVATED_AT")), dump(database)
    sites, asked = {site for _, _, site in facts}, facts[: 20 if model == "graphsage" else 10]
    found = [findspot.what_if(trained, f"{s} + {p}", model=model, top=3) for s, p, _ in asked]
    near = [{row["entity"] for row in each["neighbours"]} for each in found]
    if model == "graphsage":
        # It has no vector to keep a fact in, and recalls one only by overfitting. So its tail is
        # the one that it predicts. Three sites at random would hold that for 1 object in 8.
        guesses = [first_choice(trained, model, s, p) for s, p, _ in asked]
        # Training says nothing of what lies beyond the nearest, such as that site's digger.
        assert sum(each["neighbours"][0]["entity"] in sites for each in found) >= 18
        assert sum(guess in names for guess, names in zip(guesses, near, strict=True)) >= 8
    else:
        assert sum(site in names for (_, _, site), names in zip(asked, near, strict=True)) >= 9
    assert all(each["hypothetical"] for each in found)
    assert dump(database) == before


def test_a_hypothetical_site_has_a_sites_links_in_both_directions(trained, write):
    types = types_of(trained)
    a, b, c = sorted(name for name in types if types[name] == "Site")[:3]
    here, there = sorted(name for name in types if types[name] == "Country")[:2]
    pot = min(name for name in types if types[name] == "Object")
    sites = f"{a} - {b} + {c}", f"{a} - {here} + {there}", f"{here} - {there} + {a}", f"{a} + {b}"
    for model, expression in product(MODELS[:5], [*sites, f"{pot} + excavated_at"]):
        found = findspot.what_if(trained, expression, model=model)
        assert not any(
            row["entity"] in re.split(" [+-] ", expression) for row in found["neighbours"]
        )
        kinds = {
            (types.get(x["subject"]), x["predicate"], types.get(x["object"]))
            for x in found["links"]
        }
        assert kinds == {
            (None, "located_in", "Country"),
            ("Person", "dug_at", None),
            ("Object", "excavated_at", None),
        }
    findspot.load(trained, write("new.csv", f"Zed Newcomer,dug_at,{a}"))
    for expression, cause in {
        "Zed Newcomer + dug_at": "have not learnt “Zed Newcomer”",
        "Zed Nobody + dug_at": "No entity is called",
        f"{a} - {b}": "add an entity in its place",
        f"sold_to + {a}": "starts with an entity",
        f"{a} + sold_too": "Did you mean “sold_to”",
        f"{a} + Private collection": "has no place",
    }.items():
        with pytest.raises(FindspotError, match=cause):
            findspot.what_if(trained, expression)


def test_a_void_cut_into_a_model_is_reported_decoded_and_not_seen_again(trained):
    [folder] = [path for path in (trained.folder / "models").iterdir() if path.is_dir()]
    index, arrays = (
        json.loads((folder / "models.json").read_text()),
        load_file(folder / "arrays.safetensors"),
    )
    table = index["dict"]["learnt"]["dict"]["transe"]["dict"]["entities"]["array"]
    shell = np.random.default_rng(0).uniform(-1, 1, (5000, 3))
    shell = shell[np.linalg.norm(shell, axis=1) > 0.7][: len(arrays[table])]
    arrays[table] = np.pad(shell, [(0, 0), (0, arrays[table].shape[1] - 3)]).astype(np.float32)
    save_file(arrays, folder / "arrays.safetensors")
    [gap] = findspot.gaps(trained, model="transe", seeds=1)
    assert gap["p_value"] <= 0.05 and gap["size"] > 20 and len(gap["near"]) >= 6
    assert (gap["recurs"]["seeds"], gap["recurs"]["seeds_tried"]) == (0, 1)
    assert "rotate" in gap["recurs"]["models_tried"]
    assert [(link["subject"], link["object"]).count(None) for link in gap["links"]] == [1] * 5
    barred = gap["links"][0]["predicate"]
    (trained.folder / "vocabulary.toml").write_text(f"[{barred}]\npredict = false\n")
    [gap] = findspot.gaps(trained, model="transe", seeds=1)
    assert gap["links"] and barred not in {link["predicate"] for link in gap["links"]}


def test_holes_need_no_models_and_a_placeholder_fills_none(case, write):
    rows = [f"Pot {n},held_by,Orsk Museum" for n in range(20)]
    rows += [f"Pot {n},found_at,Site {n}" for n in range(2, 20)]
    findspot.load(case, write("pots.csv", *rows, "Pot 1,found_at,Unknown"))
    found = findspot.holes(case)
    assert [(hole["entity"], hole["predicate"]) for hole in found] == [
        ("Pot 0", "found_at"),
        ("Pot 1", "found_at"),
    ]
    assert findspot.holes(case, predicate="held_by") == []


def test_a_small_case_says_what_it_cannot_test_and_forgets_what_is_withdrawn(
    case, write, notices, tmp_path
):
    names = ["<b>x</b>", "$x^$", "_x", "a\x01b", "售予", "knows"]
    findspot.load(case, write("a.csv", *(f"{name},knows,Ada" for name in names)))
    findspot.load(case, write("b.csv", "Witness,knows,Ada", "Witness,knows,_x"))
    findspot.train(case, model="transe")
    assert not (case.folder / "cache" / "all-MiniLM-L6-v2.sqlite").exists()
    assert findspot.gaps(case) == []
    assert any("cannot be tested among fewer than 100" in notice for notice in notices)
    with pytest.raises(FindspotError, match="both an entity and a predicate"):
        findspot.what_if(case, "Ada + knows")
    assert findspot.what_if(case, '"knows" + [knows]')["neighbours"]
    findspot.withdraw(case, "b.csv")
    drawn = findspot.latent_map(case)
    assert Counter(point["entity"] for point in drawn["points"]) == Counter([*names, "Ada"])

    for row, point in enumerate(drawn["points"]):
        point["position"] = [row, row]
    for name in "map.svg", "map.PNG":
        findspot.save_map(drawn, tmp_path / name)
    assert (tmp_path / "map.PNG").read_bytes().startswith(b"\x89PNG")
    assert {"<b>x</b>", "$x^$", "_x", "a b", "售予"} < {
        *ElementTree.parse(tmp_path / "map.svg").getroot().itertext()
    }
    with pytest.raises(FindspotError, match="neither"):
        findspot.save_map(drawn, tmp_path / "map.csv")


def test_cooccurrence_finds_the_groups_and_a_members_own_school(case, write, seed):
    random = np.random.default_rng(0)
    rows = [
        f"Artist {artist},shown_in,Show {show},{1800 + show}"
        for show in range(120)
        for artist in random.choice(range(show % 4, 200, 4), 8, replace=False)
    ]
    findspot.load(case, write("shows.csv", "subject,predicate,object,date", *rows, "A,knows,B,"))
    found = findspot.cooccur(case, "Artist 1", layout="pca", seed=seed)
    assert (found["predicates"], found["groups_are"], found["groups"]) == (
        ["shown_in"],
        "object",
        120,
    )
    assert found["hidden"] == "latest"
    assert found["models"]["skip-gram"]["mrr"] > found["models"]["popularity"]["mrr"]
    assert {int(row["entity"].split()[1]) % 4 for row in found["neighbours"]} == {1}
    assert len(found["map"]["points"]) == found["members"]
    with pytest.raises(FindspotError, match="too few groups"):
        findspot.cooccur(case, predicates=["knows"])

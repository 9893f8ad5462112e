"""A queue of names that may be one, and the judgements already given."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import findspot
from findspot import Case
from findspot.api.duplicates import Proposal, pairs_in, still_open
from findspot.api.entities import entity, shown_key
from findspot.api.judgements import told_apart
from findspot.api.pictures import last_matching
from findspot.dashboards import clickable, picking, text
from findspot.dashboards.views import decisions
from findspot.presentation import duplicates as words
from findspot.presentation import wording
from findspot.util.notices import cut

LISTED, MAX_CLAIMS_UNASKED = 100, 20_000
PICTURES_SHOWN = 4
CHOSEN = "Two of your choice"
# What the address keeps: two keys of the open proposal, and what was done to its group so far.
AT, UNTICKED, KEPT, SINGLY = "at", "unticked", "keep", "singly"
LOOKED = "looked"


def show(case: Case) -> None:
    # An address that names a pair opens on it, and so never waits for the proposals.
    first = CHOSEN if "one" in st.query_params else None
    part = text.part_in_address(["Entities", "Predicates", CHOSEN, "Judged"], first)
    if part == "Judged":
        decisions.listing(case, "judgement")
    elif part == CHOSEN:
        _chosen(case)
    else:
        _proposals(case, predicates=part == "Predicates")


def about(case: Case, key: str) -> None:
    """Ask about the proposals in which one entity has a part."""
    with st.spinner("Comparing names"):
        found = findspot.resolve(case, top=None)
    own = shown_key(case, key)
    queue(case, [x for x in found if any(member["key"] == own for member in x["members"])])


def _proposals(case: Case, *, predicates: bool) -> None:
    """Work off a queue before it is made again, as comparing a large case takes minutes."""
    slot, state = f"queue of predicates: {predicates}", text.overview()
    is_large = state["claims"] > MAX_CLAIMS_UNASKED
    if is_large and slot not in st.session_state and LOOKED not in st.query_params:
        text.quiet("Comparing all the names of a case of this size may take minutes.")
        st.button("Look for duplicates", on_click=lambda: st.query_params.update({LOOKED: "1"}))
        return
    # A judgement of a branch is a source of one claim, which is not worth those minutes.
    sources = [source for source in findspot.sources(case) if source["claims"] > is_large]
    compare = partial(findspot.resolve, case, top=None, predicates=predicates)
    with st.spinner("Comparing names", show_time=True):
        found = text.kept(slot, (sources, last_matching(case)), compare)
        if found and not is_large and not still_open(case, found, predicates=predicates):
            found = compare()
            st.session_state[slot] = st.session_state[slot][0], found
    queue(case, found, predicates, again=lambda: st.session_state.update({slot: (None, None)}))


def queue(
    case: Case,
    found: Sequence[Proposal],
    predicates: bool = False,
    again: Callable[[], None] | None = None,
) -> None:
    """List the proposals that are still open, beside the one that is asked about."""
    waiting = still_open(case, found, predicates=predicates)
    with st.container(horizontal=True, vertical_alignment="center"):
        is_spent = found and not waiting and again
        text.line("You have judged all of this list." if is_spent else words.waiting(waiting))
        if again:
            st.button("Look again, learning from my judgements", type="tertiary", on_click=again)
    listing, card = st.columns([3, 7], gap="medium")
    with listing:
        shown = _filtered(waiting) if again and waiting else waiting
        if shown:
            place = _place(case, found, shown)
            _list(shown, place)
        _last(case)
    if shown:
        with card:
            _ask(case, shown[place], shown[(place + 1) % len(shown)], predicates)


def _filtered(waiting: Sequence[Proposal]) -> list[Proposal]:
    label = "Only names with these letters"
    typed = st.text_input(
        label, key="with", bind="query-params", placeholder=label, label_visibility="collapsed"
    )
    if not (shown := [proposal for proposal in waiting if words.has(proposal, typed)]):
        text.quiet("No open proposal has a name with those letters.")
    return shown


def _place(case: Case, found: Sequence[Proposal], shown: Sequence[Proposal]) -> int:
    """Return the place of the proposal in the address or, once that is settled, of the next."""
    in_order = enumerate(sorted(found, key=lambda proposal: proposal["only_mentioned"]))
    ranks = {
        frozenset((proposal["left_key"], member["key"])): number
        for number, proposal in in_order
        for member in proposal["members"][1:]
    }
    # In a list that was made since a merge, an entity may go by another of its keys.
    if (keys := frozenset(st.query_params.get_all(AT))) not in ranks:
        keys = frozenset(shown_key(case, key) for key in keys)
    rank = ranks.get(keys, 0)
    place = next((n for n, own in enumerate(shown) if ranks[frozenset(_ends(own))] >= rank), 0)
    _open(shown[place])
    return place


def _ends(proposal: Proposal) -> tuple[str, str]:
    return proposal["left_key"], proposal["right_key"]


def _open(proposal: Proposal) -> None:
    if (keys := st.query_params.get_all(AT)) != [*_ends(proposal)]:
        st.query_params[AT] = _ends(proposal)
        is_same_group = keys[:1] == [proposal["left_key"]]
        for name in (UNTICKED, KEPT, *[SINGLY] * (not is_same_group)):
            st.query_params.pop(name, None)


def _list(shown: Sequence[Proposal], place: int) -> None:
    rows = {"\t".join(_ends(proposal)): proposal for proposal in shown}
    with text.paging("proposals", LISTED, "listed") as top:
        listed = [(key, own, words.gist(own)) for key, own in rows.items()]
        markup = text.fragment("proposals", cut(listed, max(top, place + 1), "proposals"), place)
        clickable.show(markup, "proposals", lambda key: _open(rows.get(key, shown[place])))


def _last(case: Case) -> None:
    """Offer to take back the latest judgement, with all that was decided in the same step."""
    held = findspot.decisions(case)
    if last := next((row for row in held if row["kind"] == "judgement"), None):
        text.quiet(words.last([row for row in held if row["batch"] == last["batch"]]))
        if text.action("Undo that", f"undo step {last['number']}"):
            with text.errors_here():
                text.conclude(wording.undone(findspot.undo(case, last["number"], together=True)))


def _ask(case: Case, proposal: Proposal, following: Proposal, predicates: bool) -> None:
    is_group = len(proposal["members"]) > 2 and SINGLY not in st.query_params
    text.box(words.question(proposal if is_group else pairs_in(proposal)[0]), "guess")
    if is_group:
        row = _group(case, proposal)
    else:
        text.quiet(f"Likelihood {words.why(proposal['members'][1])}. {wording.PROPOSALS}")
        row = _buttons(case, *_ends(proposal), predicates, proposed=proposal["proposed"])
        if not predicates:
            _sides(case, *_ends(proposal))
    if following is not proposal:
        skip = partial(_open, following)
        row.button("Skip", f"skip {_ends(proposal)}", on_click=skip, type="tertiary")


def _group(case: Case, proposal: Proposal) -> DeltaGenerator:
    """Let the user tick spellings and merge them. Return the row of buttons."""
    members, unticked = proposal["members"], st.query_params.get_all(UNTICKED)
    own = repr([member["key"] for member in members])
    text.quiet(f"Untick any that is not. You are then asked about it alone. {wording.PROPOSALS}")
    naming, row, problems = st.container(), st.container(horizontal=True), st.container()
    ticked = {}
    for number, member in enumerate(members, start=1):
        key, now = member["key"], entity(case, member["key"])
        with st.container(horizontal=True, gap=None, key=f"spelling-{number}"):
            label, is_ticked = f"Spelling {number}", key not in unticked
            if st.checkbox(label, is_ticked, f"tick {key} {own}", label_visibility="collapsed"):
                ticked[key] = member["name"]
            text.html("spelling", member, now, words.why(member), proposal["left_key"])
    st.query_params[UNTICKED] = [member["key"] for member in members if member["key"] not in ticked]
    keys, wanted = [*ticked], st.query_params.get(KEPT)
    start = keys.index(wanted) if wanted in keys else 0
    kept = naming.selectbox("Name to keep", keys, start, ticked.__getitem__, f"keep {keys}")
    if kept:
        st.query_params[KEPT] = kept
    with row:
        is_merging = text.action("Merge the ticked names", f"merge {own}", primary=True)
        singly = partial(st.query_params.update, {SINGLY: "1"})
        st.button("Judge them one by one", f"singly {own}", on_click=singly)
    with problems:
        if is_merging and len(keys) < 2:
            text.box("Tick at least two names.", "problem")
        elif is_merging:
            with text.errors_here():
                text.conclude(wording.merged(findspot.merge(case, keys, name=ticked[kept])))
    return row


def _buttons(
    case: Case,
    left: str,
    right: str,
    predicates: bool = False,
    *,
    proposed: str = "",
    overrule: bool = False,
) -> DeltaGenerator:
    """Return a row of buttons that judge. They are the pair's own, so a second click misses."""
    pair, pressed = f"{left} {right}", []

    def offer(label: str, *judgement: str) -> None:
        if text.action(label, f"{label} {pair}", primary=judgement == (left, right, proposed)):
            pressed.append(judgement)

    with (row := st.container(horizontal=True)):
        if proposed in words.RELATIONS:
            offer(f"Yes, a {proposed.removesuffix(' of')}", left, right, proposed)
        for word in "same", *["inverse"] * predicates, "different", "unsure":
            offer(word.capitalize(), left, right, word)
        if not predicates:
            with st.popover("Branch or part", key=f"related {pair}"):
                for word in words.RELATIONS:
                    offer(f"The first is a {word} the second", left, right, word)
                    offer(f"The second is a {word} the first", right, left, word)
    problems, label = st.container(), "Why you think so, if you wish to say"
    note = st.text_input(label, key=f"note {pair}", placeholder=label, label_visibility="collapsed")
    if pressed:
        judge = partial(findspot.judge, case, predicates=predicates, overrule=overrule)
        with problems, text.errors_here():
            text.conclude(wording.judged(judge(*pressed[0], note=note.strip() or None)))
    return row


def _sides(case: Case, *keys: str) -> None:
    for key, column in zip(keys, st.columns(2, gap="small"), strict=True):
        with column:
            dossier = findspot.show(case, key)
            text.pictures(case, dossier["pictures"][:PICTURES_SHOWN], size=320)
            text.html("summary", dossier)


def _chosen(case: Case) -> None:
    columns = st.columns(2, gap="small")
    with columns[0]:
        left = picking.entity(case, "One", "one")
    with columns[1]:
        right = picking.entity(case, "The other", "other")
    if not (left and right):
        return
    if left == right:
        text.quiet("Those are one entity.")
        _last(case)
        return
    if not (old := told_apart(case, left, right)):
        _buttons(case, shown_key(case, left), shown_key(case, right))
    else:
        text.box(words.standing(old))
        keys = old["left_key"], old["right_key"]
        if old["judgement"] in words.RELATIONS:
            if text.action("Undo that judgement", f"undo {keys} {old['at']}"):
                with text.errors_here():
                    text.conclude(wording.judged(findspot.judge(case, *keys, "undo")))
        elif st.checkbox("Overrule that judgement", key=f"overrule {left} {right}"):
            is_left = (own := entity(case, keys[0])) and own["key"] == left
            _buttons(case, *(keys if is_left else keys[::-1]), overrule=True)
    _sides(case, left, right)

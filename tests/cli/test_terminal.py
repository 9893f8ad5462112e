"""What reaches a terminal, whatever the files hold and whatever its encoding."""

import json
import logging
import os

import pytest

import findspot
from findspot.util.notices import notify
from tests.support import findspot_command

ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
CONTROLS = "\u202e\u202d\u2066\u2069\u200f\u2028\x1b\x9b"


def test_a_cut_list_says_so_on_stderr_and_its_json_keeps_its_shape(case, write):
    rows = (f"Dealer {n},sold_to,Dealer {n + 1}" for n in range(24))
    findspot.load(case, write("sales.csv", "subject,predicate,object", *rows))
    done = findspot_command("centrality", "--top", 3, "--json", "--case", case.folder)
    assert len(json.loads(done.stdout)) == 3
    assert "only the first 3 of 25 entities. --top 25 gives them all." in done.stderr
    assert "cut" not in findspot_command("centrality", "--top", 25, "--case", case.folder).stderr


@pytest.fixture
def shown(case, write):
    rows = ["Jürg Müller,lived in,Basel", f'Jürg Müller,knew,"Ann{CONTROLS}a Roth"']
    findspot.load(case, write("people.csv", "subject,predicate,object", *rows))

    def output(*arguments, **environment):
        done = findspot_command(*arguments, "--case", case.folder, env=os.environ | environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return output


def test_names_cannot_steer_the_terminal(shown):
    dossier = shown("show", "Jürg Müller", PYTHONUTF8="1")
    assert "a Roth" in dossier
    assert not {*CONTROLS} & {*dossier}


def test_names_do_not_break_a_terminal_that_is_not_utf_8(shown):
    assert "Jurg Muller" in shown("find", "ller", **ASCII)
    assert "Jurg Muller lived in Basel" in shown("show", "Basel", **ASCII)


def test_a_notice_in_python_holds_no_control_character(caplog):
    with caplog.at_level(logging.WARNING, "findspot"):
        notify("“Ann\u202ea” is left out.")
    assert caplog.messages == ["“Ann\ufffda” is left out."]

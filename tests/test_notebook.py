"""The example notebook, run in a real kernel against Neo4j."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

EXAMPLE = Path(__file__).parents[1] / "examples" / "findspot.ipynb"
STEPS = """
import time
from findspot.util import progress
progress.QUIET_SECONDS = {quiet}
with progress.step("Sifting <b>"):
    time.sleep({seconds})
"""


def test_the_example_is_stored_without_outputs():
    cells = nbformat.read(EXAMPLE, 4).cells
    assert [
        cell.source for cell in cells if cell.get("outputs") or cell.get("execution_count")
    ] == []


def test_the_example_runs_and_shows_tables_notes_and_progress(database, tmp_path):
    notebook = nbformat.read(EXAMPLE, 4)
    steps = STEPS.format(quiet=600, seconds=0), STEPS.format(quiet=0, seconds=1)
    notebook.cells += map(new_code_cell, steps)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    def shown(code, kind):
        [cell] = [cell for cell in notebook.cells if code in cell.source and "outputs" in cell]
        return "".join(
            x.get("data", {x.get("name"): x.get("text")}).get(kind, "") for x in cell.outputs
        )

    assert shown("findspot.find(", "text/html").count("<td>Ambry") == 5
    assert shown("findspot.find(", "stderr").startswith("The list is cut: only the first 5 of")
    assert "<td>Harlow Museum</td>" in shown("findspot.paths(", "text/html")
    assert shown("findspot.leads(", "text/html").count("<td>True</td>") == 5
    assert "An invented invoice" in shown("findspot.confirm(", "text/html")
    assert shown("to_networkx", "stdout") == "73 entities, 197 facts\n"
    assert notebook.cells[-2].outputs == []
    assert "Sifting &lt;b&gt;: " in shown(steps[1], "text/html")

"""Open a GEXF and a GraphML export as Gephi does by default, and check what it then holds.

It fetches gephi-toolkit, 80 MB, so it needs `mvn` and a JDK.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import parse_qsl

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.exporters.tangle import ATTRIBUTES, EDGES, tangle

TOOLKIT = "org.gephi:gephi-toolkit:0.10.1:jar:all"
# It prints each node, edge and serious issue as a query string.
IMPORT = """
import java.io.File;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.gephi.graph.api.*;
import org.gephi.io.importer.api.*;
import org.gephi.io.processor.plugin.DefaultProcessor;
import org.gephi.project.api.ProjectController;
import org.openide.util.Lookup;

public class Import {
    static String field(String name, Object value) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8) + "="
            + URLEncoder.encode(value.toString(), StandardCharsets.UTF_8) + "&";
    }

    static void print(String line, Element element) {
        for (Column column : element.getAttributeColumns())
            if (element.getAttribute(column) != null)
                line += field(column.getTitle(), element.getAttribute(column));
        System.out.println(line);
    }

    public static void main(String[] files) throws Exception {
        ProjectController projects = Lookup.getDefault().lookup(ProjectController.class);
        projects.newProject();
        ImportController importer = Lookup.getDefault().lookup(ImportController.class);
        Container container = importer.importFile(new File(files[0]));
        importer.process(container, new DefaultProcessor(), projects.getCurrentWorkspace());
        for (Issue issue : container.getReport().getIssuesList(100))
            if (issue.getLevel() != Issue.Level.INFO)
                System.out.println(field("is", "issue") + field("text", issue.getMessage()));
        Graph graph = Lookup.getDefault().lookup(GraphController.class).getGraphModel().getGraph();
        for (Node node : graph.getNodes()) print(field("is", "node"), node);
        for (Edge edge : graph.getEdges())
            print(field("is", "edge") + field("directed", edge.isDirected()), edge);
        System.exit(0);
    }
}
"""


def imported(path):
    command = ["java", "-Djava.awt.headless=true", "-cp", "*", "Import.java", path.name]
    printed = subprocess.run(command, cwd=path.parent, stdout=subprocess.PIPE, check=True).stdout
    return [dict(parse_qsl(line)) for line in printed.decode().splitlines()]


def faults(held):
    edges = [
        (e["Label"], e.get("date"), e.get("locator"), e["directed"] == "true", float(e["Weight"]))
        for e in held
        if e.get("is") == "edge"
    ]
    cells = {cell for node in held if node.get("is") == "node" for cell in node.values()}
    yield from (f"issue: {issue['text']}" for issue in held if issue.get("is") == "issue")
    yield from (f"edge lost: {edge}" for edge in EDGES if edge not in edges)
    yield from (f"edge never claimed: {edge}" for edge in edges if edge not in EDGES)
    yield from (f"attribute lost: {name}" for name, text in ATTRIBUTES.items() if text not in cells)


def main():
    found = []
    with tempfile.TemporaryDirectory() as folder:
        fetch = ["dependency:copy", f"-Dartifact={TOOLKIT}", f"-DoutputDirectory={folder}"]
        subprocess.run(["mvn", "-q", "-B", *fetch], cwd=folder, check=True)
        Path(folder, "Import.java").write_text(IMPORT)
        for format in ("gexf", "graphml"):
            held = imported(tangle(Path(folder), format))
            found += [f"{format}: {fault}" for fault in faults(held)]
    print(
        "\n".join(found) or f"Gephi holds all {len(EDGES)} edges and {len(ATTRIBUTES)} attributes."
    )
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())

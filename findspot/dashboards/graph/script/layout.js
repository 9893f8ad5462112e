// Places for new nodes. Those that have one are never moved.

const LINE = 170;
const APART = 75;
// A layout is made round, and then stretched to the shape of the canvas, within these limits.
const [LEAST_STRETCH, MOST_STRETCH] = [0.8, 1.9];

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

// Lays out the `fresh` nodes among the rest. They start near `toward`, if that is given.
function layOut(cy, fresh, toward) {
  if (fresh.empty()) return;
  const settled = cy.nodes().difference(fresh);
  const kept = new Map(settled.map((node) => [node.id(), { ...node.position() }]));
  const shape = (cy.container().closest(".fs-graph").offsetWidth - PADDING.x) / cy.height();
  const stretch = Math.max(LEAST_STRETCH, Math.min(1.15 * shape, MOST_STRETCH));
  const narrowed = ({ x, y }) => ({ x: x / stretch, y });
  settled.positions((node) => narrowed(node.position()));
  // Facts are laid out as if there were no guesses.
  const lone = fresh.filter((node) => node.neighborhood("node").difference(node).empty());
  const facts = fresh.filter("[!isGuess]").difference(lone);
  relax(facts, settled, toward && narrowed(toward), cy.edges("[!isMinor][!isGuess]"));
  const { w, h } = facts.boundingBox();
  if (settled.empty() && h > w) facts.positions((node) => ({ x: node.position("y"), y: node.position("x") }));
  shelve(lone, settled.union(facts));
  const guesses = fresh.difference(facts).difference(lone);
  relax(guesses, cy.nodes().difference(guesses), toward && narrowed(toward), cy.edges("[!isMinor]"));
  cy.nodes().positions((node) => kept.get(node.id()) ?? { x: Math.round(node.position("x") * stretch), y: Math.round(node.position("y")) });
}

// Bows the lines round other nodes, at which they would seem to end. Thin ones stay straight.
function bowLines(cy, bows) {
  const marks = cy.nodes().map((node) => ({ ...node.position(), id: node.id(), isGuess: node.data("isGuess") }));
  // The least bow that clears them all. A guess takes the best, if none does.
  function detourOf(line) {
    const { source, target, bend, clearance, isGuess } = line.data();
    const [a, b] = [line.source().position(), line.target().position()];
    const [dx, dy, length] = [b.x - a.x, b.y - a.y, distance(a, b)];
    const passed = marks
      .filter((mark) => mark.id !== source && mark.id !== target && (isGuess || !mark.isGuess))
      .map(({ x, y }) => [((x - a.x) * dx + (y - a.y) * dy) / length ** 2, ((y - a.y) * dx - (x - a.x) * dy) / length])
      .filter(([t]) => t > 0 && t < 1);
    let [best, fewest] = [0, isGuess ? Infinity : Number.MIN_VALUE];
    for (const bow of bows.filter((bow) => bow * bend >= 0 && Math.abs(bow) < length / 3)) {
      const hits = passed.reduce((sum, [t, offset]) => sum + Math.max(clearance - Math.abs(offset - 4 * t * (1 - t) * (bend + bow)), 0) ** 2, 0);
      if (hits < fewest) [best, fewest] = [bow, hits];
      if (!hits) break;
    }
    return best;
  }
  // The lines between two nodes go the way of the firmest, and so stay apart.
  const detours = new Map();
  cy.batch(() => {
    for (const line of cy.edges("[!isMinor]").sort((a, b) => Math.abs(a.data("bend")) - Math.abs(b.data("bend")))) {
      const pair = `${line.data("source")} ${line.data("target")}`;
      if (!detours.has(pair)) detours.set(pair, detourOf(line));
      line.data("detour", detours.get(pair));
    }
  });
}

// Lists nodes that have no lines in rows, below the others.
function shelve(lone, others) {
  const { x1, y2, w } = others.boundingBox();
  const columns = Math.max(1 + Math.floor(w / LINE), Math.ceil(Math.sqrt(lone.length / 2)));
  lone.positions((_, n) => ({ x: x1 + LINE * (n % columns), y: y2 + 1.5 * APART * (1 + Math.floor(n / columns)) }));
}

function relax(fresh, settled, toward, edges) {
  if (fresh.empty()) return;
  const nodes = settled.union(fresh);
  const springs = edges.filter((edge) => !edge.isLoop() && nodes.contains(edge.connectedNodes()));
  scatter(fresh, settled, toward, springs);
  const fixed = settled.map((node) => ({ nodeId: node.id(), position: { ...node.position() } }));
  const busy = (node) => node.connectedEdges().intersection(springs).length;
  const degrees = new Map(nodes.map((node) => [node.id(), busy(node)]));
  const lengthOf = (edge) => {
    const [fewer, more] = edge.connectedNodes().map((node) => degrees.get(node.id())).sort((a, b) => a - b);
    return LINE * (0.5 + Math.sqrt(more) / 10 + Math.sqrt(fewer - 1) / 4);
  };
  nodes.union(springs).layout({
    name: "fcose",
    quality: "proof",
    randomize: false,
    animate: false,
    fit: false,
    tile: false,
    packComponents: false,
    numIter: nodes.length > 200 ? 300 : 1000,
    nodeRepulsion: () => 60000,
    idealEdgeLength: lengthOf,
    edgeElasticity: () => 0.1,
    gravity: 0.05,
    fixedNodeConstraint: fixed.length ? fixed : undefined,
  }).run();
  for (const { nodeId, position } of fixed) nodes.getElementById(nodeId).position(position);
}

// Puts each node in the nearest free place on rings round a neighbour, like beside like.
function scatter(fresh, settled, toward, springs) {
  const places = new Map(settled.map((node) => [node.id(), node.position()]));
  const waiting = new Map(fresh.toArray().sort((a, b) => a.data("order") - b.data("order")).map((node) => [node.id(), node]));
  const isFree = (spot) => [...places.values()].every((other) => distance(spot, other) >= APART);
  const middle = () => {
    const mean = (axis) => [...places.values()].reduce((sum, place) => sum + place[axis], 0) / (places.size || 1);
    return { x: mean("x"), y: mean("y") };
  };

  function put(nodes, anchor, radius, wanted) {
    const facing = Math.atan2(wanted.y - anchor.y, wanted.x - anchor.x);
    const spots = [];
    for (; spots.length < nodes.length; radius += APART) {
      const steps = Math.max(1, Math.floor((2 * Math.PI * radius) / (APART * 1.05)));
      for (let n = 0; n < steps && spots.length < nodes.length; n++) {
        const turn = (Math.ceil(n / 2) * (-1) ** n * 2 * Math.PI) / steps;
        const spot = { x: anchor.x + radius * Math.cos(facing + turn), y: anchor.y + radius * Math.sin(facing + turn), turn };
        if (isFree(spot)) spots.push(spot);
      }
    }
    spots.sort((a, b) => a.turn - b.turn);
    nodes.sort((a, b) => a.data("type").localeCompare(b.data("type")) || a.data("order") - b.data("order"));
    nodes.forEach((node, n) => {
      places.set(node.id(), node.position({ x: spots[n].x, y: spots[n].y }).position());
      waiting.delete(node.id());
    });
  }

  const anchors = settled.toArray().sort((a, b) => a.data("order") - b.data("order"));
  while (waiting.size) {
    if (!anchors.length) {
      anchors.push(waiting.values().next().value);
      put([...anchors], middle(), places.size ? 1.5 * LINE : 0, middle());
    }
    const anchor = anchors.shift();
    const around = anchor.connectedEdges().intersection(springs).connectedNodes().filter((node) => waiting.has(node.id())).toArray();
    if (!around.length) continue;
    const [at, centre] = [anchor.position(), middle()];
    anchors.push(...around);
    const radius = Math.max(LINE, (Math.min(around.length, 30) * APART * 1.1) / (2 * Math.PI));
    put(around, at, radius, toward ?? { x: 2 * at.x - centre.x, y: 2 * at.y - centre.y });
  }
}

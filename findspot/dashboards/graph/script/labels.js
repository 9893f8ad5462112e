// Names and predicates, as text over the canvas. They keep their size at any zoom. Each takes the
// first free place, in order of importance, and one that finds none is hidden.

const GAP = 2;
const CELL = 64;
// The length of an arrow's head, and how far words would rather keep from a mark that is not theirs.
const [HEAD, MARGIN] = [9, 10];
const COMPASS = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
const SHARES = [0.5, 0.6, 0.4, 0.7, 0.3, 0.78, 0.22, 0.86, 0.14, 0.93, 0.07];

const boxAround = (x, y, w, h) => ({ x1: x - w / 2, y1: y - h / 2, x2: x + w / 2, y2: y + h / 2 });

// Boxes on the screen, in a grid, so that a test looks only at those nearby.
class Room {
  cells = new Map();

  *cellsOf(box, gap = 0) {
    for (let x = Math.floor((box.x1 - gap) / CELL); x * CELL <= box.x2 + gap; x++)
      for (let y = Math.floor((box.y1 - gap) / CELL); y * CELL <= box.y2 + gap; y++) yield `${x} ${y}`;
  }

  take(box) {
    for (const cell of this.cellsOf(box)) (this.cells.get(cell) ?? this.cells.set(cell, []).get(cell)).push(box);
  }

  isFree(box, gap = GAP, except = null) {
    const touches = (o) => o.of !== except && box.x1 < o.x2 + gap && o.x1 < box.x2 + gap && box.y1 < o.y2 + gap && o.y1 < box.y2 + gap;
    return ![...this.cellsOf(box, gap)].some((cell) => this.cells.get(cell)?.some(touches));
  }
}

class Labels {
  constructor(cy, layer, onResize) {
    Object.assign(this, { cy, layer, byId: new Map(), sizes: new WeakMap() });
    // The browser says how large each is, so that no guess about a font can make two overlap.
    this.watcher = new ResizeObserver((entries) => {
      for (const { target, borderBoxSize: [size] } of entries) this.sizes.set(target, [size.inlineSize, size.blockSize]);
      onResize();
    });
  }

  // Gives each element that is drawn its label, and removes the others.
  update(elements) {
    const ids = new Set(elements.map((element) => element.id()));
    for (const [id, label] of this.byId) {
      if (ids.has(id)) continue;
      this.watcher.unobserve(label);
      label.remove();
      this.byId.delete(id);
    }
    for (const element of elements) {
      const { id, words, name, kind, isCentral, isGroup, picture } = element.data();
      const label = this.byId.get(id) ?? this.add(id);
      if (label.textContent !== words) label.textContent = words;
      label.title = label.ariaLabel = name;
      const classes = element.isNode() ? ["node", isCentral && "central", isGroup && "group", picture && "pictured"] : ["edge", kind];
      label.className = classes.filter(Boolean).join(" ");
    }
  }

  add(id) {
    const label = this.layer.appendChild(document.createElement("button"));
    label.dataset.id = id;
    this.byId.set(id, label);
    this.watcher.observe(label);
    return label;
  }

  // Places the labels, those of the `favoured` elements first. Returns how many names found no room.
  place(favoured, obstacles) {
    const [width, height] = [this.cy.width(), this.cy.height()];
    const isInside = (box) => box.x1 >= GAP && box.y1 >= GAP && box.x2 <= width - GAP && box.y2 <= height - GAP;
    const drawn = this.cy.elements().filter((element) => this.byId.has(element.id()));
    const isInSight = ({ x, y }) => isInside(boxAround(x, y, 0, 0));
    const inSight = drawn.nodes().filter((node) => isInSight(node.renderedPosition()));
    const [words, marks, heads, guessed] = [new Room(), new Room(), new Room(), new Room()];
    obstacles.forEach((box) => words.take(box));
    for (const node of inSight) {
      const { x, y } = node.renderedPosition();
      (node.data("isGuess") ? guessed : marks).take({ ...boxAround(x, y, node.renderedWidth(), node.renderedHeight()), of: node.id() });
    }
    for (const edge of drawn.edges())
      for (const box of headsOf(edge)) if (isInside(box)) (edge.data("isGuess") ? guessed : heads).take(box);
    const near = favoured.nodes().connectedEdges().intersection(drawn);
    const ordered = (elements) => elements.toArray().sort((a, b) => a.data("order") - b.data("order"));
    const [guessedNodes, worded] = [inSight.filter("[?isGuess]"), drawn.edges("[?isWorded]")];
    const queue = new Set([
      ...favoured.filter((element) => (element.isNode() ? inSight : drawn).has(element)),
      ...ordered(inSight.filter("[?isCentral]")),
      ...ordered(near.connectedNodes().intersection(inSight)),
      ...ordered(drawn.edges("[!isMinor][!isGuess][!isCounted]").connectedNodes().intersection(inSight)),
      ...ordered(inSight.difference(guessedNodes)),
      ...ordered(near),
      ...ordered(worded.filter("[!isGuess]")),
      ...ordered(guessedNodes),
      ...ordered(worded),
    ]);
    const placed = new Map();
    let isCrowded = false;
    for (const element of queue) {
      const size = this.sizes.get(this.byId.get(element.id()));
      // Where names find no room, plain words could be read as those of any of several lines.
      const isSpared = isCrowded && element.data("kind") === "asserted" && !near.has(element) && !favoured.has(element);
      if (!size || !element.data("words") || isSpared) continue;
      const options = (element.isNode() ? besideNode : alongEdge)(element, ...size).filter((box) => isInside(box) && words.isFree(box));
      const clear = options.filter((box) => marks.isFree(box));
      // A guess gives way to a fact, and any mark gives way to the name that was asked for, or a community's.
      const mayCover = favoured.has(element) || element.data("isLasting");
      // Words over an arrow's head would hide who did what to whom. Only a name with no other place may.
      const open = clear.filter((box) => heads.isFree(box));
      const best = open.filter((box) => guessed.isFree(box));
      const apart = best.filter((box) => marks.isFree(box, MARGIN, element.id()));
      const lesser = [...(element.data("isGuess") ? [] : open), ...(element.isNode() ? clear : []), ...(mayCover ? options : [])];
      const [box] = [...apart, ...best, ...lesser];
      isCrowded ||= !box && element.isNode();
      if (!box) continue;
      words.take(box);
      placed.set(element.id(), box);
    }
    for (const [id, label] of this.byId) {
      const box = placed.get(id);
      label.toggleAttribute("data-shown", Boolean(box));
      label.style.transform = box ? `translate(${Math.round(box.x1)}px, ${Math.round(box.y1)}px)` : "";
    }
    return inSight.filter((node) => !placed.has(node.id())).length;
  }
}

// The boxes that hold the heads of a line's arrows.
function headsOf(edge) {
  const ends = { start: () => [edge.source(), edge.renderedSourceEndpoint()], end: () => [edge.target(), edge.renderedTargetEndpoint()] };
  return Object.keys(ends).filter((end) => edge.data("heads").includes(end)).map((end) => {
    const [node, tip] = ends[end]();
    const centre = node.renderedPosition();
    const back = HEAD / 2 / distance(tip, centre);
    return boxAround(tip.x + back * (tip.x - centre.x), tip.y + back * (tip.y - centre.y), HEAD - GAP, HEAD - GAP);
  });
}

// The places for a node's name, beginning on the side away from its lines.
function besideNode(node, width, height) {
  const { x, y } = node.renderedPosition();
  const away = { x: 0, y: 0.01 };
  for (const edge of node.connectedEdges("[!isMinor][!isGuess]")) {
    const other = (edge.source().same(node) ? edge.target() : edge.source()).renderedPosition();
    const length = Math.hypot(x - other.x, y - other.y) || 1;
    away.x += (x - other.x) / length;
    away.y += (y - other.y) / length;
  }
  // A name at a corner is more easily taken for another node's.
  const merit = ([dx, dy]) => (dx * away.x + dy * away.y) / Math.hypot(dx, dy) / Math.hypot(away.x, away.y) - (dx && dy ? 0.5 : 0);
  const reach = node.renderedWidth() / 2 + GAP + 0.5;
  const sides = [...COMPASS].sort((a, b) => merit(b) - merit(a));
  const beside = (reach) => sides.map(([dx, dy]) => [dx * (reach + width / 2), dy * (dx ? height / 2 : reach + height / 2)]);
  // Then above or below it, but to one side. Then beyond the heads of its arrows.
  const aside = sides.filter(([dx, dy]) => dx && dy).map(([dx, dy]) => [dx * (width / 2 - reach), dy * (reach + height / 2)]);
  return [...beside(reach), ...aside, ...beside(reach + HEAD + 1)].map(([dx, dy]) => boxAround(x + dx, y + dy, width, height));
}

// The places for a line's words, beginning in its middle.
function alongEdge(edge, width, height) {
  const [a, b] = [edge.source().renderedPosition(), edge.target().renderedPosition()];
  const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  const bow = edge.data("bend") || edge.data("detour") || edge.isLoop() ? edge.renderedMidpoint() : middle;
  const at = (t, axis) => a[axis] + t * (b[axis] - a[axis]) + 4 * t * (1 - t) * (bow[axis] - middle[axis]);
  return SHARES.map((t) => boxAround(at(t, "x"), at(t, "y") - (edge.isLoop() ? height / 2 : 0), width, height));
}

// The canvas. Cytoscape.js draws the marks and the lines. Users' words are only ever set as text.

const PADDING = { x: 120, y: 42 };
const NARROW = 720;
const CLOSEST_FIT = 1.4;
const SAME_CLICK_MS = 300;

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const alike = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

function styleOf(cy) {
  // Lines keep their width on the screen. Marks shrink a little when far out, to leave room.
  const pixels = (size) => size / cy.zoom();
  const across = (node) => pixels(2 * node.data("radius") * Math.min(1, Math.max(0.5, 0.3 + cy.zoom())));
  const arrow = (end) => (edge) => (edge.data("heads").includes(end) ? "triangle" : "none");
  const pictured = { shape: "round-rectangle", "background-color": "white", "background-image": "data(picture)", "background-fit": "contain" };
  const dark = { "line-color": "#1d2329", "source-arrow-color": "#1d2329", "target-arrow-color": "#1d2329" };
  return Object.entries({
    node: {
      shape: "polygon",
      "shape-polygon-points": (node) => node.data("outline").flat(),
      "background-color": "data(colour)",
      "border-color": "data(colour)",
      width: across,
      height: across,
      label: "data(letter)",
      color: "white",
      "font-weight": "bold",
      "font-size": (node) => 0.6 * across(node),
      "text-valign": "center",
      "overlay-opacity": 0,
    },
    "node[?isGroup]": { "background-color": "white", color: "data(colour)", "border-width": () => pixels(2) },
    "node[?picture]": { ...pictured, label: "", "border-width": () => pixels(2) },
    edge: {
      "curve-style": "straight",
      width: (edge) => pixels(edge.data("width")),
      "line-color": "data(colour)",
      "line-style": (edge) => (edge.data("dashes").length ? "dashed" : "solid"),
      "line-dash-pattern": (edge) => (edge.data("dashes").length ? edge.data("dashes").map(pixels) : [1, 1]),
      "source-arrow-shape": arrow("start"),
      "target-arrow-shape": arrow("end"),
      "source-arrow-color": "data(colour)",
      "target-arrow-color": "data(colour)",
      // Cytoscape's arrows grow more slowly than their lines, from a least size.
      "arrow-scale": (edge) => pixels(edge.data("isMinor") && !edge.hasClass("near") ? 19 * Math.min(1, 0.2 + cy.zoom()) : 25) / Math.max((pixels(edge.data("width")) * 13.37) ** 0.9, 29),
      "z-index": (edge) => (edge.data("isGuess") ? 0 : edge.data("isMinor") ? 1 : 2),
      "overlay-opacity": 0,
    },
    "edge[bend != 0], edge[?detour]": { "curve-style": "unbundled-bezier", "control-point-distances": (edge) => 2 * (pixels(edge.data("bend")) + edge.data("detour")), "edge-distances": "node-position" },
    "edge:loop": { "curve-style": "bezier", "control-point-step-size": () => pixels(26) },
    "edge.undated": { opacity: 0.35 },
    ".absent": { display: "none" },
    "edge.near[kind = 'asserted']": { ...dark, "z-index": 3 },
    ".picked": { "underlay-color": "#0b5c8a", "underlay-opacity": 0.25, "underlay-padding": () => pixels(5) },
    core: { "active-bg-opacity": 0 },
  }).map(([selector, style]) => ({ selector, style }));
}

class Canvas {
  constructor(root, cytoscape) {
    const part = (name) => root.querySelector(`.fs-${name}`);
    const cy = cytoscape({ container: part("sheet"), minZoom: 0.03, maxZoom: 6, autounselectify: true, boxSelectionEnabled: false });
    cy.style(styleOf(cy));
    cy.multiClickDebounceTime(SAME_CLICK_MS);
    const layer = Object.assign(part("sheet").appendChild(document.createElement("div")), { className: "fs-labels" });
    Object.assign(this, { root, part, cy, places: {}, reported: [], picked: cy.collection(), pointed: cy.collection() });
    this.labels = new Labels(cy, layer, () => this.placeLabels());
    this.timeline = new Timeline(part("time"), () => this.showPeriod(), () => this.report());
    this.listen(layer);
  }

  listen(layer) {
    const { cy, root, part } = this;
    const labelled = (target) => cy.getElementById(target.closest?.("[data-id]")?.dataset.id);
    const tapped = ({ target, originalEvent }) => {
      const label = labelled(originalEvent.target);
      return label.nonempty() ? label : target === cy ? cy.collection() : target;
    };
    cy.on("onetap", (event) => this.pick(tapped(event)));
    cy.on("dbltap", (event) => this.open(tapped(event)));
    cy.on("zoom", () => this.soon(true));
    cy.on("pan position resize", () => this.soon());
    cy.on("dragfree", () => this.moved());
    // A hidden name shows while its node is pointed at.
    const point = (element) => ((this.pointed = element), this.soon());
    const isHidden = (element) => !this.labels.byId.get(element.id())?.hasAttribute("data-shown");
    cy.on("mouseover", "node, edge", ({ target, originalEvent }) => labelled(originalEvent.target).empty() && isHidden(target) && point(target));
    cy.on("mouseout", "node, edge", () => point(cy.collection()));
    layer.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && (point(labelled(target)), this.reveal(this.pointed)));
    layer.addEventListener("focusout", () => point(cy.collection()));
    layer.onclick = ({ target, detail }) => detail === 0 && this.pick(labelled(target));
    // Where the page goes on below, a plain turn of the wheel scrolls it. A pinch comes with Ctrl.
    root.addEventListener("wheel", (event) => this.zoomByWheel(event), { capture: true, passive: false });
    // Cytoscape keeps the canvas's place on the page, which a notice above it can change.
    part("sheet").addEventListener("pointerenter", () => cy.resize());
    const tools = {
      in: () => this.zoomBy(1.5),
      out: () => this.zoomBy(1 / 1.5),
      fit: () => this.fit(),
      tidy: () => (layOut(cy, cy.nodes()), this.fit(), this.moved()),
      full: () => (root.classList.toggle("fs-full"), this.fitPage(), this.fit()),
    };
    part("tools").onclick = ({ target }) => tools[target.name]?.();
    this.ending = new AbortController();
    const { signal } = this.ending;
    const unpick = () => this.picked.nonempty() && this.pick(cy.collection());
    document.addEventListener("click", ({ target }) => target.closest(".fs-unpick") && unpick(), { signal });
    root.addEventListener("keydown", ({ key }) => key === "Escape" && unpick());
    window.addEventListener("resize", () => this.fitPage(), { signal });
  }

  // Draws what the page sent. Nodes that have been drawn before stay where they were.
  update(data, send) {
    const { cy } = this;
    const [old, isFirst] = [this.data, !this.data];
    Object.assign(this, { data, send });
    this.fitPage();
    if (alike(data, old)) return;
    const toward = this.opened?.removed() === false && this.opened.data("isGroup") ? { ...this.opened.position() } : null;
    const elements = [...data.nodes, ...data.lines].map((own, order) => ({ heads: [], name: "", words: "", detour: 0, ...own, order }));
    const ids = new Set(elements.map(({ id }) => id));
    const before = cy.nodes();
    cy.batch(() => {
      cy.remove(cy.elements().filter((element) => !ids.has(element.id())));
      for (const own of elements) {
        const [drawn, [x, y] = []] = [cy.getElementById(own.id), this.places[own.id] ?? own.place ?? []];
        if (drawn.nonempty()) drawn.data(own);
        else cy.add({ data: own, position: x === undefined ? undefined : { x, y } });
      }
      cy.elements().removeClass("absent");
    });
    const added = cy.nodes().difference(before);
    const fresh = added.filter((node) => !this.places[node.id()] && !node.data("place"));
    layOut(cy, fresh, toward);
    bowLines(cy, data.detours);
    this.remember();
    // The page sends back each period that it was told, perhaps after the slider has moved on.
    const isOurs = !isFirst && (alike(data.period, old.period) || this.reported.some((period) => alike(period, data.period)));
    this.timeline.show(data.years, isOurs ? this.timeline.period : data.period, data.ever);
    if (alike(data.period, this.timeline.period)) this.reported = [];
    this.showPeriod();
    this.showLegend(data.legend);
    if (this.picked.removed()) this.pick(cy.collection());
    else this.mark();
    if (added.length === cy.nodes().length) this.fit();
    else this.reveal(added);
    if (fresh.nonempty()) this.report();
  }

  showPeriod() {
    const { cy } = this;
    const { period } = this.timeline;
    cy.batch(() => {
      const links = new Map();
      for (const line of cy.edges()) {
        const edges = line.data("edges").filter((edge) => edge.hasUndated || isDatedIn(edge, period));
        const total = edges.reduce((sum, edge) => sum + edge.links, 0);
        const words = line.data("isCounted") ? counted(total, "fact") : [...new Set(edges.map((edge) => edge.words))].join(", ");
        const name = `${line.source().data("name")} and ${line.target().data("name")}: ${words}`;
        line.data({ words: words.length > 48 ? `${words.slice(0, 47)}…` : words, name, heads: edges.map((edge) => edge.head) });
        line.toggleClass("absent", !total).toggleClass("undated", !edges.some((edge) => isDatedIn(edge, period)));
        for (const id of [line.data("source"), line.data("target")]) links.set(id, (links.get(id) ?? 0) + total);
      }
      const [lines, { few }] = [cy.edges().not(".absent"), this.data];
      const isCrowd = lines.length > few.lines || lines.filter("[?isMinor]").length > few.thin;
      for (const line of lines) line.data("isWorded", !line.data("isMinor") || !(isCrowd || line.data("isCounted")));
      for (const node of cy.nodes()) {
        node.toggleClass("absent", links.get(node.id()) === 0 && !node.data("isLasting"));
        const words = `+${links.get(node.id())?.toLocaleString("en")} ${node.data("type")}`.trim();
        if (node.data("isGroup")) node.data({ words, name: words });
      }
    });
    // The note keeps its room, so that the slider does not change its length while it is dragged.
    this.part("undated").hidden = !this.data.lines.some((line) => line.edges.some((edge) => edge.hasUndated));
    this.part("undated").style.visibility = cy.edges(".undated").not(".absent").empty() ? "hidden" : "";
    this.labels.update(cy.elements().not(".absent").toArray());
    this.soon(true);
  }

  showLegend(signs) {
    const svg = (tag, attributes) => {
      const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
      Object.entries(attributes).forEach((pair) => element.setAttribute(...pair));
      return element;
    };
    const entries = signs.map(({ words, outline, colour, letter, width, dashes }) => {
      const entry = document.createElement("span");
      if (outline) {
        const initial = Object.assign(svg("text", { y: 0.42, "font-size": 1.2 }), { textContent: letter });
        entry.appendChild(svg("svg", { viewBox: "-1 -1 2 2", width: 13 })).append(svg("polygon", { points: outline.join(" "), fill: colour }), initial);
      } else if (dashes) {
        const pen = { x2: 28, stroke: colour, "stroke-width": width, "stroke-dasharray": dashes.join(" ") };
        entry.appendChild(svg("svg", { viewBox: "0 -6 28 12", width: 28 })).append(svg("line", pen));
      }
      entry.append(words);
      return entry;
    });
    this.part("legend").replaceChildren(...entries);
  }

  pick(element) {
    const shown = this.cy.nodes().filter((node) => this.isInSight(node));
    const isClosing = this.data.hasDetails && this.picked.nonempty() && element.empty();
    this.picked = element;
    this.opened = element.isNode() ? element : element.connectedNodes("[?isGroup]");
    this.mark();
    this.send.state("picked", element.isEdge() ? [element.data("source"), element.data("target")] : element.map((node) => node.id()));
    // The details take room from the canvas, which must still show all that it did. Then they give it back.
    this.cy.resize();
    if (isClosing && shown.nonempty() && shown.same(this.cy.nodes())) this.glideTo(shown, CLOSEST_FIT);
    else this.reveal(shown.union(element));
  }

  open(element) {
    if (!element.isNode()) return;
    this.opened = element;
    this.send.trigger("opened", element.id());
  }

  mark() {
    this.cy.elements().removeClass("picked near");
    this.picked.addClass("picked").connectedEdges().addClass("near");
    this.root.classList.toggle("fs-picking", this.picked.nonempty());
    this.soon();
  }

  moved() {
    bowLines(this.cy, this.data.detours);
    this.soon();
    this.report();
  }

  remember() {
    for (const node of this.cy.nodes()) this.places[node.id()] = [Math.round(node.position("x")), Math.round(node.position("y"))];
  }

  // Tells the page where the nodes stand and which years are shown, for its address and its figures.
  report() {
    this.remember();
    if (!this.data.reports) return;
    this.reported.push(this.timeline.period);
    this.send.state("arranged", { places: { ...this.places }, period: this.timeline.period });
  }

  // Restyles and places the labels once, before the next frame.
  soon(restyle = false) {
    this.isStale ||= restyle;
    this.root.ariaBusy = "true";
    this.frame ||= requestAnimationFrame(() => {
      if (this.cy.destroyed()) return;
      if (this.isStale) this.cy.style().update();
      this.frame = this.isStale = null;
      this.placeLabels();
      this.root.ariaBusy = `${this.cy.animated()}`;
    });
  }

  placeLabels() {
    const sheet = this.part("sheet").getBoundingClientRect();
    const obstacles = ["tools", "crowded"].map((name) => this.part(name).getBoundingClientRect())
      .map(({ left, top, right, bottom }) => ({ x1: left - sheet.left, y1: top - sheet.top, x2: right - sheet.left, y2: bottom - sheet.top }));
    const hidden = this.labels.place(this.pointed.union(this.picked).filter((element) => element.inside()), obstacles);
    this.part("crowded").textContent = hidden ? `Zoom in for ${counted(hidden, "more name")}, and for the lines' words` : "";
  }

  fitPage() {
    const { root, data } = this;
    const scrolled = root.closest('[data-testid="stMain"]')?.scrollTop ?? 0;
    root.style.setProperty("--top", `${Math.round(root.getBoundingClientRect().top + scrolled)}px`);
    root.classList.toggle("fs-fills", data.fills);
    root.classList.toggle("fs-with-details", data.hasDetails);
    root.classList.toggle("fs-narrow", root.offsetWidth < NARROW);
    this.cy.resize();
  }

  // Returns the zoom and the pan that show these points, with room for their names.
  viewOf(points, closest) {
    const { cy } = this;
    const [x1, x2, y1, y2] = ["x", "y"].flatMap((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));
    const room = (side, padding) => Math.max(side - 2 * padding, side * 0.6);
    const zoom = Math.max(cy.minZoom(), Math.min(room(cy.width(), PADDING.x) / (x2 - x1), room(cy.height(), PADDING.y) / (y2 - y1), closest));
    // Cytoscape misses a click that is exactly below a mark's corner, so no centre is put on a whole pixel.
    return { zoom, pan: { x: (cy.width() - zoom * (x1 + x2)) / 2 + 0.23, y: (cy.height() - zoom * (y1 + y2)) / 2 } };
  }

  fit() {
    const { cy } = this;
    if (cy.nodes().nonempty()) cy.stop().resize().viewport(this.viewOf(cy.nodes().map((node) => node.position()), CLOSEST_FIT));
  }

  isInSight(node) {
    const { x, y } = node.renderedPosition();
    return x > 20 && y > 15 && x < this.cy.width() - 20 && y < this.cy.height() - 15;
  }

  // Glides back just so far that these nodes come into sight, beside those that are in sight now.
  reveal(elements) {
    const { cy } = this;
    const nodes = elements.nodes();
    if (nodes.every((node) => this.isInSight(node))) return;
    this.glideTo(nodes.union(cy.nodes().filter((node) => this.isInSight(node))), cy.zoom());
  }

  glideTo(nodes, closest) {
    this.cy.stop().animate(this.viewOf(nodes.map((node) => node.position()), closest), { duration: 350, complete: () => this.soon() });
  }

  zoomBy(factor, at = { x: this.cy.width() / 2, y: this.cy.height() / 2 }) {
    this.cy.stop().zoom({ level: this.cy.zoom() * factor, renderedPosition: at });
  }

  zoomByWheel(event) {
    event.stopPropagation();
    const isOurs = event.ctrlKey || event.metaKey || this.data.fills || this.root.matches(".fs-full");
    if (!isOurs || !this.part("sheet").contains(event.target)) return;
    event.preventDefault();
    const { left, top } = this.part("sheet").getBoundingClientRect();
    const turn = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
    this.zoomBy(2 ** (-Math.max(-120, Math.min(turn, 120)) / 400), { x: event.clientX - left, y: event.clientY - top });
  }

  destroy() {
    this.timeline.stop();
    this.ending.abort();
    this.labels.watcher.disconnect();
    cancelAnimationFrame(this.frame);
    this.cy.destroy();
  }
}

export default async function ({ parentElement, data, setStateValue, setTriggerValue }) {
  if (!globalThis.cytoscape) await new Promise((ready) => addEventListener("findspot-cytoscape", ready, { once: true }));
  const root = parentElement.querySelector(".fs-graph");
  root.canvas ??= new Canvas(root, globalThis.cytoscape);
  root.canvas.update(data, { state: setStateValue, trigger: setTriggerValue });
  // Streamlit also asks this of a call that a later one has overtaken, while the canvas is in use.
  return () => setTimeout(() => root.isConnected || root.canvas.destroy());
}

// The markup comes from a template, which escapes every name.
export default function ({ parentElement, data, setStateValue, setTriggerValue }) {
  const frame = parentElement.querySelector(".frame") ?? parentElement.appendChild(document.createElement("div"));
  // The same picture keeps its zoom, and the places to which its nodes were dragged.
  if (frame.markup === data.svg) return;
  Object.assign(frame, { className: "frame", markup: data.svg, innerHTML: data.svg });
  const svg = frame.querySelector("svg");
  const scene = svg.querySelector(".scene");
  const nodes = [...svg.querySelectorAll(".node")];
  const view = { x: 0, y: 0, zoom: 1 };
  let held = null;

  const pointer = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const showView = () => scene.setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.zoom})`);

  function pick(element) {
    svg.querySelector(".picked")?.classList.remove("picked");
    element.classList.add("picked");
    const { node, from, to } = element.dataset;
    setStateValue("picked", (node ? [node] : [from, to]).map((place) => data.keys[place]));
  }

  function zoom(factor, at) {
    view.x = at.x - (at.x - view.x) * factor;
    view.y = at.y - (at.y - view.y) * factor;
    view.zoom *= factor;
    showView();
  }

  function move(node, x, y) {
    Object.assign(node.dataset, { x, y });
    node.setAttribute("transform", `translate(${x} ${y})`);
    for (const edge of svg.querySelectorAll(`[data-from="${node.dataset.node}"], [data-to="${node.dataset.node}"]`)) {
      const [a, b] = [edge.dataset.from, edge.dataset.to].map((place) => nodes[place].dataset);
      const set = (element, values) => Object.entries(values).forEach((pair) => element.setAttribute(...pair));
      edge.querySelectorAll("line").forEach((line) => set(line, { x1: a.x, y1: a.y, x2: b.x, y2: b.y }));
      set(edge.querySelector("text"), { x: (+a.x + +b.x) / 2, y: (+a.y + +b.y) / 2 + 8 });
    }
  }

  svg.onpointerdown = (event) => {
    held = { element: event.target.closest(".node, .edge"), last: pointer(event), moved: false };
  };
  svg.onpointermove = (event) => {
    if (!held) return;
    const now = pointer(event);
    const [dx, dy] = [now.x - held.last.x, now.y - held.last.y];
    if (!held.moved && Math.hypot(dx, dy) < 4) return;
    Object.assign(held, { last: now, moved: true });
    const place = held.element?.dataset;
    if (place?.node) return move(held.element, +place.x + dx / view.zoom, +place.y + dy / view.zoom);
    Object.assign(view, { x: view.x + dx, y: view.y + dy });
    showView();
  };
  svg.onpointerup = () => {
    if (held?.element && !held.moved) pick(held.element);
    held = null;
  };
  svg.onpointerleave = () => (held = null);
  svg.ondblclick = (event) => event.target.closest(".node") && setTriggerValue("opened", true);
  // A plain turn of the wheel scrolls the page. A pinch comes as one with Ctrl.
  svg.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1, pointer(event));
  };
  for (const element of svg.querySelectorAll(".node, .edge")) {
    element.tabIndex = 0;
    element.onkeydown = (event) => event.key === "Enter" && pick(element);
  }

  const middle = { x: svg.viewBox.baseVal.width / 2, y: svg.viewBox.baseVal.height / 2 };
  const tools = Object.assign(frame.appendChild(document.createElement("div")), { className: "tools" });
  const fit = () => showView(Object.assign(view, { x: 0, y: 0, zoom: 1 }));
  for (const [textContent, onclick] of [["+", () => zoom(1.3, middle)], ["−", () => zoom(1 / 1.3, middle)], ["Fit", fit]]) {
    Object.assign(tools.appendChild(document.createElement("button")), { textContent, onclick });
  }
}

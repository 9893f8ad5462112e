// The markup comes from a template, which escapes every word.
export default function ({ parentElement, data, setTriggerValue }) {
  const frame = parentElement.querySelector(".fs-text") ?? parentElement.appendChild(document.createElement("div"));
  frame.onmousedown = (event) => {
    if (event.button) return;
    // A browser drags selected words, and starts no selection on a link.
    if (!event.shiftKey) getSelection().removeAllRanges();
    const link = event.target.closest("a[href]");
    const href = link?.getAttribute("href");
    link?.removeAttribute("href");
    const released = () => {
      link?.setAttribute("href", href);
      const place = selectedIn(frame.querySelector("[data-offset]"));
      if (place) setTriggerValue("selected", place);
    };
    document.addEventListener("mouseup", released, { once: true });
  };
  frame.onclick = (event) => getSelection().isCollapsed || event.preventDefault();
  if (frame.markup === data) return;
  Object.assign(frame, { className: "fs-text", markup: data, innerHTML: data });
  requestAnimationFrame(() => {
    const top = frame.querySelector("mark")?.offsetTop ?? frame.scrollTop;
    if (top < frame.scrollTop || top > frame.scrollTop + 0.8 * frame.clientHeight) frame.scrollTop = top - frame.clientHeight / 4;
  });
}

// Returns the place of the selected words. A selection may run on past the text's edge.
function selectedIn(text) {
  const selection = getSelection();
  if (!selection.rangeCount || !selection.getRangeAt(0).intersectsNode(text)) return null;
  const range = selection.getRangeAt(0).cloneRange();
  if (!text.contains(range.startContainer)) range.setStart(text, 0);
  if (!text.contains(range.endContainer)) range.setEnd(text, text.childNodes.length);
  if (!range.toString().trim()) return null;
  const before = new Range();
  before.setStart(text, 0);
  before.setEnd(range.startContainer, range.startOffset);
  // Python counts code points, where a string's length counts UTF-16 units.
  const start = Number(text.dataset.offset) + [...before.toString()].length;
  return `${text.dataset.id}:${start}-${start + [...range.toString()].length}`;
}

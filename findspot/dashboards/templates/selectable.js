// The markup comes from a template, which escapes every word.
export default function ({ parentElement, data, setTriggerValue }) {
  const frame = parentElement.querySelector(".fs-text") ?? parentElement.appendChild(document.createElement("div"));
  frame.onmouseup = () => {
    const selection = getSelection();
    const text = frame.querySelector("[data-offset]");
    if (!selection.toString().trim()) return;
    const range = selection.getRangeAt(0);
    if (!text.contains(range.startContainer) || !text.contains(range.endContainer)) return;
    const before = new Range();
    before.setStart(text, 0);
    before.setEnd(range.startContainer, range.startOffset);
    // Python counts code points, where a string's length counts UTF-16 units.
    const start = Number(text.dataset.offset) + [...before.toString()].length;
    setTriggerValue("selected", `${text.dataset.id}:${start}-${start + [...range.toString()].length}`);
  };
  if (frame.markup === data) return;
  Object.assign(frame, { className: "fs-text", markup: data, innerHTML: data });
  requestAnimationFrame(() => {
    const top = frame.querySelector("mark")?.offsetTop ?? frame.scrollTop;
    if (top < frame.scrollTop || top > frame.scrollTop + 0.8 * frame.clientHeight) frame.scrollTop = top - frame.clientHeight / 4;
  });
}

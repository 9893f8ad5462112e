// Gives the text box beside this component the browser's own list of suggestions.
export default function ({ parentElement, data }) {
  const list = parentElement.querySelector("datalist") ?? parentElement.appendChild(document.createElement("datalist"));
  list.id ||= `fs-offered-${Math.random()}`;
  list.replaceChildren(...data.offered.map((words) => Object.assign(new Option(), { value: words })));
  // The box may be drawn later than this.
  const attach = () => parentElement.closest("[data-testid=stVerticalBlock]")?.querySelector("input")?.setAttribute("list", list.id);
  attach();
  document.addEventListener("focusin", attach);
  return () => document.removeEventListener("focusin", attach);
}

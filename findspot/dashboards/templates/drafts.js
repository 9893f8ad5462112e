// Keeps what stands in a form when its page is left or reloaded, and puts it back once.
// The tab's own storage holds it, and goes with the tab.
window.findspotDrafts ??= (() => {
  const forms = () => document.querySelectorAll("[class*=st-key-draft-]");
  const slot = (form) => form.className.match(/st-key-draft-\w+/)[0];
  const fields = (form) => [...form.querySelectorAll("textarea, input[type=text], input[type=checkbox], input[role=combobox]")];
  const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
  const pause = () => new Promise((go) => setTimeout(go, 100));

  async function put(field, value) {
    if (field.type === "checkbox") return field.click();
    field.focus({ preventScroll: true });
    // React overlooks a value that is assigned in the usual way.
    Object.getOwnPropertyDescriptor(field.constructor.prototype, "value").set.call(field, value);
    field.dispatchEvent(new Event("input", { bubbles: true }));
    await pause();
    if (field.role === "combobox") [...document.querySelectorAll("[role=option]")].find((own) => own.textContent === value)?.click();
    field.blur();
  }

  async function restore(form) {
    const values = JSON.parse(sessionStorage.getItem(slot(form)));
    if (values?.length !== fields(form).length) return;
    sessionStorage.removeItem(slot(form));
    for (const [place, field] of fields(form).entries()) if (valueOf(field) !== values[place]) await put(field, values[place]);
  }

  // An untouched form must show what the case holds now, and not what it held then.
  document.addEventListener("focusin", ({ target }) => target.closest?.("[class*=st-key-draft-]")?.setAttribute("data-touched", ""));
  window.addEventListener("pagehide", () => {
    for (const form of forms()) if (form.hasAttribute("data-touched")) sessionStorage.setItem(slot(form), JSON.stringify(fields(form).map(valueOf)));
  });
  return setInterval(() => forms().forEach(restore), 200);
})();

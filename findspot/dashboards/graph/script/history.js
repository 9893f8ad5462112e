// One action of the user's is one step back. Streamlit adds a step whenever the address changes,
// as it does again when the canvas has placed new nodes. So those later changes amend the step.
window.findspotSteps ??= (() => {
  const steps = { page: location.pathname, isTaken: true };
  for (const action of ["pointerup", "click", "keydown", "change"]) addEventListener(action, () => (steps.isTaken = false), true);
  addEventListener("popstate", () => (steps.isTaken = true));
  const push = history.pushState.bind(history);
  history.pushState = (state, unused, url) => {
    const isHere = [location, new URL(url, location)].every(({ pathname }) => pathname === steps.page);
    if (isHere && steps.isTaken) history.replaceState(state, unused, url);
    else push(state, unused, url);
    steps.isTaken = true;
  };
  return steps;
})();

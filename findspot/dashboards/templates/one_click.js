// After a first click, another row's button may have come to lie under the pointer.
// So the second click of a double click does nothing, on any button of a page.
window.findspotOneClick ??= (event) => {
  if (event.detail > 1 && event.target.closest(".stButton, .stFormSubmitButton, [data-testid=stPopoverButton]")) {
    event.preventDefault();
    event.stopPropagation();
  }
};
window.addEventListener("click", window.findspotOneClick, true);

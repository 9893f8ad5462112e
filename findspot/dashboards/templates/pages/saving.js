// Saves a file that is ready, by a click on its hidden button once the page has drawn that.
{
  const waiting = setInterval(() => {
    const button = document.querySelector(".st-key-{{ key }} button");
    if (button || !document.querySelector(".st-key-saving")) clearInterval(waiting);
    button?.click();
  }, 50);
}

// The reader's place at each step of the history. The panes scroll, and not the page, so the
// browser does not keep it.

const MOST_PLACES = 50;
const places = new Map();

/** The name of the present step, which gets one if it is new. */
function stepName() {
  if (!history.state) history.replaceState(`${Date.now()} ${Math.random()}`, "");
  return history.state;
}

/** Notes what the `.kept` parts of `view` hold, how far they are scrolled, and the focus. */
function leavePlace(step, view) {
  const parts = [view, ...view.querySelectorAll(".kept, .scroll")];
  places.delete(step);
  places.set(step, {
    contents: Array.from(view.querySelectorAll(".kept"), (part) => [part, [...part.childNodes]]),
    scrolls: parts.filter((part) => part.offsetParent).map((part) => [part, part.scrollTop]),
    focused: document.activeElement,
  });
  if (places.size > MOST_PLACES) places.delete(places.keys().next().value);
}

/** Goes back to where the reader was at `step`, and says whether that is known. */
function returnToPlace(step, render) {
  const place = places.get(step);
  if (!place) return false;
  for (const [part, content] of place.contents) part.replaceChildren(...content);
  render();
  place.focused.focus({ preventScroll: true });
  for (const [part, top] of place.scrolls) part.scrollTop = top;
  return true;
}

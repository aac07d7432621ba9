// The state of the page lives in its address, so that every view can be linked to.

let address = new URLSearchParams(location.hash.slice(1));

const setting = (key) => address.get(key) ?? "";

function currentDifficulty() {
  const named = data.difficulties.indexOf(setting("difficulty"));
  return named < 0 ? data.firstDifficulty : named;
}

/** The address with `changes` made. An empty value removes its key. */
function changed(changes) {
  const next = new URLSearchParams(address);
  for (const [key, value] of Object.entries(changes)) {
    if (value) next.set(key, value);
    else next.delete(key);
  }
  return next;
}

const hashOf = (settings) => `#${String(settings).replaceAll("%2F", "/")}`;

/** Makes a change that is not worth a step in the history, such as a letter typed. */
function adjust(changes) {
  address = changed(changes);
  dispatchEvent(new Event("addresschange"));
  // Last, since some browsers refuse it when it comes too often.
  history.replaceState(null, "", hashOf(address));
}

addEventListener("hashchange", () => {
  address = new URLSearchParams(location.hash.slice(1));
  dispatchEvent(new Event("addresschange"));
});

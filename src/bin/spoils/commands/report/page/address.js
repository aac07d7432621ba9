// The state of the page lives in its address, so that every view can be linked to. People type
// addresses too, so case does not matter in them.

function readAddress() {
  const written = new URLSearchParams(location.hash.slice(1));
  return new URLSearchParams(Array.from(written, ([key, value]) => [key.toLowerCase(), value]));
}

let address = readAddress();

const setting = (key) => address.get(key) ?? "";

/** The one of `options` that a setting names, in the same case if there is such a one. */
function named(key, options, nameOf = (option) => option) {
  const [wanted, folded] = [setting(key), fold(setting(key))];
  return (
    options.find((option) => nameOf(option) === wanted) ??
    options.find((option) => fold(nameOf(option)) === folded)
  );
}

function currentDifficulty() {
  const at = data.difficulties.indexOf(named("difficulty", data.difficulties));
  return at < 0 ? data.firstDifficulty : at;
}

/**
 * The address with `changes` made. An empty value removes its key. The view and the difficulty are
 * always named, so that a link keeps its meaning when the report is made with other options.
 */
function changed(changes) {
  const next = new URLSearchParams({ view: "sources" });
  const difficulty = data.difficulties[currentDifficulty()];
  for (const [key, value] of [...address, ...Object.entries({ difficulty, ...changes })]) {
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
  history.replaceState(history.state, "", hashOf(address));
}

/** Whether the present step is only on the way to another, which is to take its place. */
let isPassing = false;

/** Makes a change as a new step in the history. */
function go(changes) {
  history[isPassing ? "replaceState" : "pushState"](null, "", hashOf(changed(changes)));
  isPassing = false;
  dispatchEvent(new Event("step"));
}

/** Leaves what the reader has open for a search, so that going back from its result returns there. */
function goInPassing(changes) {
  history.pushState(null, "", hashOf(changed(changes)));
  isPassing = true;
  dispatchEvent(new CustomEvent("step", { detail: { keepsFocus: true } }));
}

addEventListener("popstate", () => {
  isPassing = false;
  dispatchEvent(new Event("step"));
});

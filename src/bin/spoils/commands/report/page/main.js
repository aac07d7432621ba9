// The frame: the views, the difficulty switch, and following the address.

const VIEWS = [
  { id: "sources", label: capitalized(SOURCES), count: data.sources.length, make: sourcesView },
  {
    id: "drops",
    label: capitalized(THINGS.join(" and ")),
    count: cards.length + items.length,
    make: dropsBrowser,
  },
  { id: "dead", label: "Cannot pay", count: deadEntries.length, make: deadView },
  { id: "findings", label: "Findings", count: countOccurrences(data.findings), make: findingsView },
].filter(({ id, count }) => id === "sources" || count > 0);

const main = document.getElementById("main");
const tabs = VIEWS.map(({ id, label, count }) =>
  link({ view: id }, label, el("small", ` ${number(count)}`)),
);
const radios = data.difficulties.map((difficulty) =>
  el("input.unseen", {
    type: "radio",
    name: "difficulty",
    // Another difficulty may put another row first, so the one in view is named.
    onchange: () => adjust({ ...shown.inView?.(), difficulty }),
  }),
);
document.getElementById("name").append(data.name);
document.getElementById("difficulties").hidden = data.difficulties.length < 2;
document.getElementById("views").append(...tabs);
document
  .getElementById("difficulties")
  .append(...radios.map((radio, at) => el("label", radio, data.difficulties[at])));

/** A view is built when it is first shown, and kept. */
const built = cached((view) => {
  const made = view.make();
  main.append(made.node);
  return made;
});

let [shown, step] = [undefined, stepName()];

function render() {
  const view = named("view", VIEWS, ({ id }) => id) ?? VIEWS[0];
  const difficulty = currentDifficulty();
  shown = built(view);
  for (const node of main.children) node.hidden = node !== shown.node;
  tabs.forEach((tab, at) => (tab.ariaCurrent = VIEWS[at] === view ? "page" : null));
  radios[difficulty].checked = true;
  document.title = `${shown.update(difficulty) || view.label} · ${data.name} rewards`;
}

addEventListener("addresschange", render);
addEventListener("step", (event) => {
  leavePlace(step, shown.node);
  [address, step] = [readAddress(), stepName()];
  render();
  if (!event.detail?.keepsFocus && !returnToPlace(step, render)) shown.arrive();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.type === "search" || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  shown.showSearch?.();
  const search = shown.node.querySelector("input");
  search?.focus();
  search?.select();
});
adjust({});

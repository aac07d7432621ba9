// The frame: the views, the difficulty switch, and following the address.

const VIEWS = [
  { id: "", label: "Sources", count: data.sources.length, make: sourcesView },
  { id: "drops", label: "Cards and items", count: cards.length + items.length, make: dropsBrowser },
  { id: "findings", label: "Findings", count: countOccurrences(data.findings), make: findingsView },
];

const main = document.getElementById("main");
const tabs = VIEWS.map(({ id, label, count }) =>
  link({ view: id }, label, el("small", ` ${number(count)}`)),
);
const radios = data.difficulties.map((name) =>
  el("input.unseen", {
    type: "radio",
    name: "difficulty",
    onchange: () => adjust({ difficulty: name }),
  }),
);
document.getElementById("plane").append(data.plane);
document.getElementById("views").append(...tabs);
document
  .getElementById("difficulties")
  .append(...radios.map((radio, at) => el("label", radio, data.difficulties[at])));

/** A view is built when it is first shown, and kept with its place in the list. */
const built = cached((view) => {
  const made = view.make();
  main.append(made.node);
  return made;
});

function render() {
  const [view, difficulty] = [
    VIEWS.find(({ id }) => id === setting("view")) ?? VIEWS[0],
    currentDifficulty(),
  ];
  const [shown, focused] = [built(view), document.activeElement];
  for (const node of main.children) node.hidden = node !== shown.node;
  tabs.forEach((tab, at) => (tab.ariaCurrent = VIEWS[at] === view ? "page" : null));
  radios[difficulty].checked = true;
  document.title = `${shown.update(difficulty) || view.label} · ${data.plane} rewards`;
  // A link to another view hides itself, and must hand on the keyboard's place.
  if (focused.closest("main > [hidden]")) shown.node.querySelector(".details")?.focus();
}

addEventListener("addresschange", render);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.type === "search" || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  main.querySelector(":scope > :not([hidden]) input")?.select();
});
render();

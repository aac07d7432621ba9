// The entries within an entry, as a tree.

const FIRST_BRANCHES = 30;

const labelledCell = (label, value) => el("span.number", el("span.unseen", `${label} `), value);
const varying = () =>
  el("span.nil", { title: "An earlier entry, a draw or an item bears on it" }, "varies");

/** The outermost entries of the table that a node names. */
function nodesOfTable(node, difficulty) {
  if (node.shared !== undefined) return data.sharedTables[node.shared];
  return entriesOf(data.sources[node.source]).map(
    (entry) => onDifficulty(entry.odds, difficulty).tree,
  );
}

function branchList(nodes, difficulty) {
  const list = el("ul.tree");
  const more = paged(list, nodes, (node) => branchView(node, difficulty), 200, FIRST_BRANCHES);
  return [list, nodes.length > FIRST_BRANCHES && el("div.foot", more)];
}

/** What hangs under a node. A table that it names is not part of that. */
function branchesOf(node, difficulty) {
  const standIn = (words, nodes) =>
    nodes && el("ul.tree", el("li", el("p.stand-in", words), branchList(nodes, difficulty)));
  const owned = node.ifOwned === 1 ? "it" : `${node.ifOwned} of it`;
  return [
    node.entries && branchList(node.entries, difficulty),
    standIn("Each item has these parts:", node.parts),
    standIn(`If the player has ${owned} already, in its place:`, node.instead),
    standIn("If there is nothing left to pick:", node.otherwise),
  ];
}

/** The entries of the table that a node names, which are built when they are opened. */
function tableWithin(node, difficulty) {
  if (node.shared === undefined && (node.source === undefined || node.let)) return null;
  const ontoggle = () => {
    if (within.children.length === 1)
      within.append(el("div", branchList(nodesOfTable(node, difficulty), difficulty)));
  };
  const within = el("details.within", { ontoggle }, el("summary", "Its entries"));
  return within;
}

function branchView(node, difficulty) {
  const amount = node.amount === undefined ? [1, 1] : node.amount;
  const row = el(
    "div.branch",
    el("span.words", entryWords(node)),
    labelledCell("chance", node.chance === null ? varying() : percent(node.chance)),
    node.type !== "nothing" && labelledCell("amount", amount ? range(...amount) : varying()),
  );
  return el("li", row, tableWithin(node, difficulty), branchesOf(node, difficulty));
}

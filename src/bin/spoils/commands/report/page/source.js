// The details of one source.

const FIRST_DROPS = 12;

/** The entries that stay open when the difficulty changes, and what each list of drops is filtered by. */
const openEntries = new Set();
const dropFilters = new Map();

function dropRow({ thing, chance, mean, rarity, when }) {
  return el(
    "li",
    el(
      "span.name",
      thingLink(thing),
      pips(thing.colors),
      when && el("span.later", " (", prose(when), ")"),
      mean && el("span.mean", " mean ", figure(mean)),
    ),
    rarityTag(rarity),
    el("span.number", figure(chance, percent)),
  );
}

/**
 * The items and cards that can come from `owner`, which is a source or an entry, likeliest first.
 * `rarityKey` is the setting that narrows them.
 */
function dropsView(owner, gives, title, rarityKey = "") {
  const drops = [];
  forEachDrop(gives, (drop) => drops.push(drop));
  if (drops.length === 0) return null;
  drops.sort((a, b) => valueOf(b.chance) - valueOf(a.chance));
  const present = new Set(drops.map((drop) => drop.rarity));
  const rarities = [...new Set([...data.rarities, "item"])].filter((it) => present.has(it));
  const options = [["", "All"], ...rarities.map((it) => [it, capitalized(rarityName(it))])];
  const rarityChips = rarityKey && rarities.length > 1 && chips("Rarity", rarityKey, options);
  const filter =
    (drops.length > FIRST_DROPS || dropFilters.get(owner)) &&
    searchBox(`Filter ${number(drops.length)} drops`, show);
  if (filter) filter.value = dropFilters.get(owner) ?? "";
  const [list, foot] = [el("ul.drops"), el("div.foot")];

  function show() {
    const query = filter ? filter.value : "";
    dropFilters.set(owner, query);
    const matches = matcher(query);
    const found = query ? drops.filter((drop) => matches(fold(drop.thing.name))) : drops;
    const ofRarity = (rarity) => found.filter((drop) => !rarity || drop.rarity === rarity);
    if (rarityChips) rarityChips.update((rarity) => ofRarity(rarity).length);
    const more = paged(list, ofRarity(rarityChips.chosen?.()), dropRow, 120, FIRST_DROPS);
    foot.replaceChildren(list.firstChild ? more : el("p.empty", "Nothing matches."));
  }
  show();
  rarityChips.node?.addEventListener("click", show);
  const aside = [el("span", "chance of at least one, and the mean if it is more"), filter];
  return section(title, aside, rarityChips.node, list, foot);
}

/** The items and cards that the source's next roll cannot give, each with when it can. */
function laterView(source, difficulty) {
  const drops = [];
  for (const gives of allGivenBy(source, difficulty).slice(1)) {
    if (!gives.areParts) forEachDrop(gives, (drop) => drops.push({ ...drop, when: gives.when }));
  }
  if (drops.length === 0) return null;
  const list = el("ul.later-drops");
  const foot = el("div.foot", paged(list, drops, dropRow, 120, FIRST_DROPS));
  return section("Only later", el("span", "chance of at least one then"), list, foot);
}

/** The items that can come as parts of others. */
function partsView(source, difficulty) {
  const given = allGivenBy(source, difficulty).find((gives) => gives.areParts);
  if (!given) return null;
  const parts = unpacked(given.items).map(([item]) => items[item]);
  const list = el("ul.drops");
  const row = (part) => el("li", el("span.name", thingLink(part)));
  const foot = el("div.foot", paged(list, parts, row, 120, FIRST_DROPS));
  return section("Parts", el("span", "what its items can have"), list, foot);
}

function entryView(entry, at, difficulty) {
  const odds = onDifficulty(entry.odds, difficulty);
  const gives = data.gives[odds.gives];
  const why = entry.whyEmpty && el("span.fault", "Pays nothing: ", prose(entry.whyEmpty));
  const summary = el(
    "summary.columns",
    el("span.what", entryWords(odds.tree), why),
    labelledCell("chance", figure(odds.chance, percent)),
    labelledCell("amount", range(odds.min, odds.max)),
    labelledCell("mean", figure(odds.mean)),
    data.hasWorth && labelledCell("worth", figure(gives.worth)),
  );
  const inside = el("div.inside");
  const fill = () => {
    const pays = ["Pays ", figure(gives.pays, percent), " of the time"];
    const place = el(
      "p.place",
      el("span", `Entry ${at}`),
      el("code", entry.place),
      el("span", pays),
    );
    inside.replaceChildren(
      el("div", place, el("div.charts", chartsOf(gives)), dropsView(entry, gives, "Its drops")),
    );
  };
  const ontoggle = () => {
    openEntries[node.open ? "add" : "delete"](entry);
    if (node.open && !inside.firstChild) fill();
  };
  const node = el("details.entry", { ontoggle }, summary, inside);
  node.open = openEntries.has(entry);
  if (node.open) fill();
  return el(
    "div.outermost",
    node,
    tableWithin(odds.tree, difficulty),
    branchesOf(odds.tree, difficulty),
  );
}

function decksRemark(decks, hasLaterDecks) {
  const names = decks.join(", ");
  if (hasLaterDecks) return `For a first fight. As the player wins, it plays in turn: ${names}.`;
  if (decks.length === 1) return `Against the deck ${names}.`;
  return `Averaged over ${decks.length} decks: ${names}.`;
}

const valueByName = new Map(data.variables);
const assumedValue = (name) => `${name} is ${valueByName.get(name)}`;

function remarksOn(source, difficulty) {
  const { kind, isChoice, decks, hasLaterDecks, hasGeneratedDeck, absentOn } = source;
  const remarks = [
    kind === "shop" && "The figures are those of one stock on offer.",
    isChoice && "The player takes only one grant; the figures are those of all on offer.",
    source.waits && "One roll here bears on the next, through pity, a variable or what is owned.",
    source.reads && ["The figures assume that ", inWords(source.reads.map(assumedValue)), "."],
    decks.length > 0 && decksRemark(decks, hasLaterDecks),
    hasGeneratedDeck && "A generated deck differs in each fight; the figures are its mean.",
    absentOn?.includes(difficulty) &&
      "It pays nothing here: it is broken, disabled or not spawned at this difficulty.",
  ];
  return remarks.filter(Boolean).map((remark) => el("span", remark));
}

function entriesSection(source, difficulty) {
  const entries = entriesOf(source);
  const labels = ["Chance", "Amount", "Mean", data.hasWorth && "Worth"].filter(Boolean);
  const hasBranches = entries.some(({ odds: [{ tree }] }) => tree.entries);
  const list = el("div");
  const more = paged(
    list,
    [...entries.entries()],
    ([at, entry]) => entryView(entry, at, difficulty),
    200,
  );
  return el(
    "section.entries",
    { "--figures": labels.length },
    el(
      "div.columns.heading",
      el("h3", "Entries"),
      labels.map((label) => el("span.number", label)),
    ),
    list,
    el("div.foot", more),
    hasBranches &&
      el(
        "p.remark",
        el("small", "A branch's chance is that within the entry above it, on the first try."),
      ),
  );
}

function sourceDetails(source, difficulty) {
  const gives = totalOf(source, difficulty);
  const tiles = [
    data.hasWorth && tile("Worth", figure(gives.worth), "gold"),
    tile("Pays anything", figure(gives.pays, percent)),
    amountsOf(gives).map((it) =>
      tile(capitalized(it.measure), figure(it.mean), varies(it) ? "mean" : "always"),
    ),
    (gives.customs ?? []).map(([name, mean]) => tile(name, figure(mean), "mean")),
  ];
  const worthAt = (at) => totalOf(source, at).worth;
  const findings = findingsOf(source);
  const firstRoll = el("dl.tiles", tiles);
  return el(
    "div",
    mainHeading(sourceName(source), hasKinds && [" ", kindTag(source.kind)]),
    el("p.place", el("code", source.place), remarksOn(source, difficulty)),
    waitsSection(source, difficulty),
    source.waits ? section("A first roll", null, firstRoll) : firstRoll,
    dropsView(source, gives, source.waits ? "Drops of a first roll" : "Drops", "rarity"),
    laterView(source, difficulty),
    partsView(source, difficulty),
    source.isEmpty
      ? el("p.fault.remark", "It has no entries, and so pays nothing.")
      : entriesSection(source, difficulty),
    el(
      "div.charts",
      gives.worthByKind && worthChart(gives),
      chartsOf(gives),
      data.hasWorth && difficultyChart("Worth", "by difficulty", worthAt, difficulty),
    ),
    usersSection(source),
    findings.length > 0 && section("Findings", null, el("ul.findings", findings.map(findingView))),
    colophon(),
  );
}

const MOST_VALUES = 8;

function colophon() {
  const values = data.variables.map(([name]) => assumedValue(name));
  const assumptions = [...data.assumptions];
  if (values.length > MOST_VALUES) assumptions.push("the values that each table's page gives");
  else if (values.length > 0) assumptions.push(`that ${values.join(", ")}`);
  return el(
    "footer",
    "Figures are for a first roll, and are computed; one marked ~ is simulated and has its 95% interval. ",
    data.hasWorth && "Worth is the mean in gold, at the prices listed with it. ",
    data.sources.some((source) => source.decks.length > 0) &&
      "An enemy's figures are over all the decks of a first fight. ",
    assumptions.length > 0 && `They assume ${assumptions.join("; ")}. `,
    `Made by spoils ${data.version}.`,
  );
}

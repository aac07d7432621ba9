// The details of one source.

const FIRST_DROPS = 12;
const LONGEST_VALUE = 120;
/** The fields of an entry that have a column of their own. */
const IN_COLUMNS = ["type", "probability", "count", "addMaxCount"];

/** The entries that stay open when the difficulty changes. */
const openEntries = new Set();

function specText(value, isInList) {
  if (Array.isArray(value)) {
    const parts = value.map((part) => specText(part, true));
    return parts.join(typeof value[0] === "object" ? " " : ", ");
  }
  if (typeof value !== "object")
    return JSON.stringify(value)
      .replace(/^"|"$/g, "")
      .replace(/\\(["\\])/g, "$1");
  const text = Object.entries(value)
    .map(([key, part]) => `${key} ${specText(part)}`)
    .join("; ");
  return isInList ? `(${text})` : text;
}

function specView({ spec }) {
  const fields = Object.entries(spec ?? {}).filter(([key]) => !IN_COLUMNS.includes(key));
  return fields.map(([key, value]) => {
    const text = specText(value);
    const short = text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
    return [" ", el("span.field", el("small", `${key} `), short)];
  });
}

function dropRow({ thing, chance, rarity, when }) {
  const cleared = { "drop-only": "", "drop-at": "" };
  const changes = { view: "drops", drop: thing.id, "drop-search": thing.name, ...cleared };
  return el(
    "li",
    el(
      "span.name",
      link(changes, thing.name),
      pips(thing.colors),
      when && el("span.later", " (", prose(when), ")"),
    ),
    rarityTag(rarity),
    el("span.number", figure(chance, percent)),
  );
}

/** The items and cards that can come, likeliest first. `rarityKey` is the setting that narrows them. */
function dropsView(gives, title, rarityKey = "") {
  const drops = [];
  forEachDrop(gives, (thing, chance, rarity) => drops.push({ thing, chance, rarity }));
  if (drops.length === 0) return null;
  drops.sort((a, b) => valueOf(b.chance) - valueOf(a.chance));
  const present = new Set(drops.map((drop) => drop.rarity));
  const rarities = [...new Set([...data.rarities, "item"])].filter((it) => present.has(it));
  const options = [["", "All"], ...rarities.map((it) => [it, capitalized(rarityName(it))])];
  const rarityChips = rarityKey && rarities.length > 1 && chips("Rarity", rarityKey, options);
  const filter =
    drops.length > FIRST_DROPS && searchBox(`Filter ${number(drops.length)} drops`, show);
  const [list, foot] = [el("ul.drops"), el("div.foot")];

  function show() {
    const matches = matcher(filter.value ?? "");
    const found = filter.value ? drops.filter((drop) => matches(fold(drop.thing.name))) : drops;
    const ofRarity = (rarity) => found.filter((drop) => !rarity || drop.rarity === rarity);
    if (rarityChips) rarityChips.update((rarity) => ofRarity(rarity).length);
    const more = paged(list, ofRarity(rarityChips.chosen?.()), dropRow, 120, FIRST_DROPS);
    foot.replaceChildren(list.firstChild ? more : el("p.empty", "Nothing matches."));
  }
  show();
  rarityChips.node?.addEventListener("click", show);
  const aside = [el("span", "chance of at least one"), filter];
  return section(title, aside, rarityChips.node, list, foot);
}

/** The items and cards that the source's next roll cannot give, each with when it can. */
function laterView(source, difficulty) {
  const drops = [];
  for (const gives of allGivenBy(source, difficulty).slice(1)) {
    const { when } = gives;
    forEachDrop(gives, (thing, chance, rarity) => drops.push({ thing, chance, rarity, when }));
  }
  if (drops.length === 0) return null;
  const list = el("ul.later-drops");
  const foot = el("div.foot", paged(list, drops, dropRow, 120, FIRST_DROPS));
  return section("Only later", el("span", "chance of at least one then"), list, foot);
}

function entryView(entry, at, difficulty) {
  const odds = onDifficulty(entry.odds, difficulty);
  const gives = data.gives[odds.gives];
  const cell = (label, value) => el("span.number", el("span.unseen", `${label} `), value);
  const why = entry.whyEmpty && el("span.fault", "Pays nothing: ", prose(entry.whyEmpty));
  const summary = el(
    "summary.columns",
    el("span.what", el("b", entry.type), specView(entry), why),
    cell("chance", figure(odds.chance, percent)),
    cell("amount", range(odds.min, odds.max)),
    cell("mean", figure(odds.mean)),
    cell("worth", figure(gives.worth)),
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
    const written = entry.spec && el("pre", JSON.stringify(entry.spec));
    inside.replaceChildren(
      el("div", place, written, el("div.charts", chartsOf(gives)), dropsView(gives, "Its drops")),
    );
  };
  const ontoggle = () => {
    openEntries[node.open ? "add" : "delete"](entry);
    if (node.open && !inside.firstChild) fill();
  };
  const node = el("details.entry", { ontoggle }, summary, inside);
  node.open = openEntries.has(entry);
  if (node.open) fill();
  return node;
}

function decksRemark(decks, hasLaterDecks) {
  const names = decks.join(", ");
  if (hasLaterDecks) return `For a first fight. As the player wins, it plays in turn: ${names}.`;
  if (decks.length === 1) return `Against the deck ${names}.`;
  return `Averaged over ${decks.length} decks: ${names}.`;
}

function remarksOn(source, difficulty) {
  const { kind, isChoice, decks, hasLaterDecks, hasGeneratedDeck, absentOn } = source;
  const remarks = [
    kind === "shop" && "The figures are those of one stock on offer.",
    isChoice && "The player takes only one grant; the figures are those of all on offer.",
    source.waits && "One roll here bears on the next, through pity, a variable or what is owned.",
    decks.length > 0 && decksRemark(decks, hasLaterDecks),
    hasGeneratedDeck && "A generated deck differs in each fight; the figures are its mean.",
    absentOn?.includes(difficulty) &&
      "It pays nothing here: it is broken, disabled or not spawned at this difficulty.",
  ];
  return remarks.filter(Boolean).map((remark) => el("span", remark));
}

function sourceDetails(source, difficulty) {
  const gives = totalOf(source, difficulty);
  const tiles = [
    tile("Worth", figure(gives.worth), "gold"),
    tile("Pays anything", figure(gives.pays, percent)),
    amountsOf(gives).map((it) =>
      tile(capitalized(it.measure), figure(it.mean), varies(it) ? "mean" : "always"),
    ),
    (gives.customs ?? []).map(([name, mean]) => tile(name, figure(mean), "mean")),
  ];
  const worthAt = (at) => totalOf(source, at).worth;
  const labels = ["Chance", "Amount", "Mean", "Worth"].map((label) => el("span.number", label));
  const entries = source.entries.map((entry, at) => entryView(entry, at, difficulty));
  const findings = findingsOf(source);
  return el(
    "div",
    mainHeading(sourceName(source), " ", kindTag(source.kind)),
    el("p.place", el("code", source.place), remarksOn(source, difficulty)),
    el("dl.tiles", tiles),
    dropsView(gives, "Drops", "rarity"),
    laterView(source, difficulty),
    el(
      "div.charts",
      gives.worthByKind && worthChart(gives),
      chartsOf(gives),
      difficultyChart("Worth", "by difficulty", worthAt, difficulty),
    ),
    el("section.entries", el("div.columns.heading", el("h3", "Entries"), labels), entries),
    entries.length === 0 && el("p.fault.remark", "It has no entries, and so pays nothing."),
    findings.length > 0 && section("Findings", null, el("ul.findings", findings.map(findingView))),
    colophon(),
  );
}

function colophon() {
  return el(
    "footer",
    "Figures are for one roll, and are computed; one marked ~ is simulated and has its 95% interval. ",
    "Worth is the mean in gold, at the prices listed with it. An enemy's figures are over all the decks of a first fight. ",
    `They assume ${data.assumptions.join("; ")}. Made by spoils ${data.version}.`,
  );
}

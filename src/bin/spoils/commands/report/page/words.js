// An entry in words: what it gives, and its conditions and rules.

const TITLES = {
  gold: "Gold",
  life: "Life",
  shards: "Shards",
  item: "An item",
  card: "A card",
  union: "A card",
  deckCard: "A card from the enemy's deck",
  cardPack: "A pack",
  cardPackShop: "A booster",
  deck: "A deck",
  landSketchbookShop: "A sketchbook",
  nothing: "Nothing",
  oneOf: "One of these",
  firstOf: "The first of these that comes up",
  group: "Each of these",
};
const COMPARISONS = {
  ">=": "is at least",
  "<=": "is at most",
  "==": "is",
  "!=": "is not",
  ">": "is over",
  "<": "is under",
};

const thingsByName = cached((all) => new Map(all.map((thing) => [fold(thing.name), thing])));

function thingLink(thing) {
  const cleared = { "drop-only": "", "drop-at": "" };
  return link({ view: "drops", drop: thing.id, "drop-search": thing.name, ...cleared }, thing.name);
}

/** A link to the one of `all` that has this name, or else the name. */
function nameOrLink(name, all) {
  const thing = thingsByName(all).get(fold(name));
  return thing ? thingLink(thing) : name;
}

function titleOf(node) {
  const itemNames = node.itemNames ?? (node.itemName && [node.itemName]);
  if (itemNames)
    return inWords(
      itemNames.map((name) => nameOrLink(name, items)),
      "or",
    );
  if (node.cardName) return nameOrLink(node.cardName, cards);
  if (node.type === "custom") return capitalized(node.name);
  if (node.source !== undefined) return ["The table ", sourceLink(data.sources[node.source])];
  if (node.type === "table")
    return node.entries ? `What ${node.table} gave before the mod` : `The table ${node.table}`;
  return TITLES[node.type] ?? node.type ?? "An entry with errors";
}

/** A number as `show` writes it, or a formula whole, with what it comes to if that is known. */
function worked(value, node, show = number) {
  if (typeof value === "number") return show(value);
  const known = node.values?.find(([text]) => text === value);
  return [el("code", value), known && ` = ${show(known[1])}`];
}

function conditionWords(formula) {
  if (/^\s*\w+\s*$/.test(formula)) return `${formula} is not 0`;
  return formula.replace(/\s*([<>=!]=|[<>])\s*/g, (_, sign) => ` ${COMPARISONS[sign]} `);
}

function whenWords({ difficulties = [], flags = [], withoutFlags = [], if: formula }) {
  const parts = [
    difficulties.length > 0 && ["the difficulty is ", inWords(difficulties, "or")],
    ...flags.map((flag) => `${flag} is set`),
    ...withoutFlags.map((flag) => `${flag} is not set`),
    formula !== undefined && conditionWords(String(formula)),
  ];
  return ["only if ", inWords(parts.filter(Boolean))];
}

/** Such as `plain 5, bright 4 and fabled 1`. */
const weightWords = (weights, node) =>
  inWords(Object.entries(weights).map(([name, weight]) => [`${name} `, worked(weight, node)]));

function statWords([stat, range], node) {
  if (typeof range !== "object") return [`${stat} `, worked(range, node)];
  const ends = [
    range.min !== undefined && ["at least ", worked(range.min, node)],
    range.max !== undefined && ["at most ", worked(range.max, node)],
  ];
  return [`${stat} `, inWords(ends.filter(Boolean))];
}

/** A range in words, or else the formula with the least and the most that it can come to. */
function stackWords(value, node) {
  if (typeof value === "number" || !node.copies) return worked(value, node);
  const copies = range(...node.copies);
  return /^uniform\(\d+, \d+\)$/.test(value) ? copies : [el("code", value), ` = ${copies}`];
}

/** The words for each key. Any other key is shown by its name. */
const PHRASES = {
  when: whenWords,
  probability: (value, node) => [
    "probability ",
    worked(value, node, (it) => percent(Math.min(Math.max(it, 0), 1))),
  ],
  count: (value, node) => ["amount ", worked(value, node)],
  addMaxCount: (value, node) => ["up to ", worked(value, node), " more"],
  weight: (value, node) => ["weight ", worked(value, node)],
  pity: ({ after }) => `sure within ${counted(after, "try", "tries")}`,
  set: (values) => [
    "then ",
    inWords(
      Object.entries(values).map(([name, to]) => [`${name} becomes `, el("code", String(to))]),
    ),
  ],
  unique: () => "no repeats",
  distinct: () => "no name twice",
  maxOwned: (copies) =>
    copies === 1 ? "only what the player lacks" : `until the player has ${copies} of it`,
  tags: (tags) => ["tagged ", inWords(tags, "or")],
  allTags: (tags) => ["tagged ", inWords(tags)],
  rarity: (rarities) =>
    inWords(
      rarities.map((it) => rarityName(it.toLowerCase())),
      "or",
    ),
  stats: (stats, node) => [
    "with ",
    inWords(Object.entries(stats).map((stat) => statWords(stat, node))),
  ],
  not: (filter, node) => ["but not ", inWords(phrasesOf(filter, node))],
  cardUnion: (members, node) => [
    "any of: ",
    inWords(
      members.map((it) => ["(", it.cardName, inWords(phrasesOf(it, node)), ")"]),
      "or",
    ),
  ],
  rarityWeights: (weights, node) => ["rarities weighted ", weightWords(weights, node)],
  variants: (weights, node) => [
    "variants weighted ",
    weightWords(weights, node),
    node.shares && [
      ", so ",
      inWords(node.shares.map(([name, chance]) => `${percent(chance)} ${name}`)),
    ],
  ],
  stack: (value, node) => ["a stack of ", stackWords(value, node)],
  with: (numbers, node) => ["with ", weightWords(numbers, node)],
  let: (values, node) => [
    "while ",
    inWords(Object.entries(values).map(([name, to]) => [`${name} is `, worked(to, node)])),
  ],
  among: ([names, count]) => [
    "among ",
    inWords([
      ...names.map((name) => nameOrLink(name, items)),
      ...(count > names.length ? [`${number(count - names.length)} more`] : []),
    ]),
  ],
  weightBy: (stat) => `weighted by ${stat}`,
};
/** The keys that the title, a column or a branch shows. */
const SHOWN_ELSEWHERE = new Set(
  "type itemName itemNames cardName name table ifOwned chance amount values source shared entries otherwise instead parts copies shares".split(
    " ",
  ),
);

function plainly(value) {
  if (Array.isArray(value)) return value.map(plainly).join(", ");
  if (typeof value !== "object") return String(value);
  return Object.entries(value)
    .map(([key, part]) => `${key} ${plainly(part)}`)
    .join("; ");
}

/** The phrases for `keys`, which are those of `node` or of a filter within it. Its condition comes first. */
function phrasesOf(keys, node = keys) {
  const phrase = ([key, value]) => {
    if (Object.hasOwn(PHRASES, key)) return PHRASES[key](value, node);
    const words = key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
    return value === true ? words : `${words} ${plainly(value)}`;
  };
  const rank = ([key]) => (key === "when" ? 0 : key === "set" ? 2 : 1);
  return Object.entries(keys)
    .filter(([key]) => !SHOWN_ELSEWHERE.has(key))
    .sort((a, b) => rank(a) - rank(b))
    .map(phrase);
}

const entryWords = (node) => [
  el("b", titleOf(node)),
  phrasesOf(node).map((phrase) => [" ", el("span.field", phrase)]),
];

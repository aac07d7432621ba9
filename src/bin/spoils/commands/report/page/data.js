// The report's data, and what is looked up in it.

const data = JSON.parse(document.getElementById("data").textContent);

/** A figure is a number, `[value, low, high]` if it was simulated, or `null` if it is not known. */
const isSimulated = Array.isArray;
const valueOf = (figure) => (isSimulated(figure) ? figure[0] : (figure ?? 0));

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const largest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), 0);

/** Calls `make` once for each key. */
function cached(make) {
  const made = new Map();
  return (key) => (made.has(key) ? made : made.set(key, make(key))).get(key);
}

/** What is large is written as a string, which is parsed when it is first wanted. */
const unpacked = cached((text) => JSON.parse(text ?? "[]"));

/** The form in which names are compared: no case, accents or curly quotes. */
function fold(text) {
  const lower = text.trim().toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  return lower
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replaceAll("æ", "ae")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

/** A test of whether a folded text holds every word of `query`. */
function matcher(query) {
  const words = fold(query).split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

/** A set's cards, from the steps between them as LEB128 in base64. */
function decodeSet(text) {
  const bytes = atob(text);
  const cards = new Uint32Array(bytes.length);
  let [size, card, shift] = [0, 0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes.charCodeAt(at);
    card += (byte & 0x7f) << shift;
    shift = byte & 0x80 ? shift + 7 : 0;
    if (shift === 0) cards[size++] = card;
  }
  return cards.subarray(0, size);
}

const cardSet = cached((set) => decodeSet(data.cardSets[set]));

// An id stands in links. Owners can share a name, as the rounds of an arena do.
const namesakes = cached(() => []);
for (const source of data.sources) {
  const id = `${source.kind}/${source.name}`;
  source.namesakes = namesakes(id);
  source.ordinal = source.namesakes.push(source);
  source.id = source.ordinal === 1 ? id : `${source.kind}.${source.ordinal}/${source.name}`;
}

const thing = (kind, name, colors) => ({ kind, name, colors, id: `${kind}/${name}` });
const cards = data.cardNames.map((name, at) => thing("card", name, data.cardColors[at]));
const items = data.items.map((name) => thing("item", name));
const itemRarity = (item) => data.itemRarities[item] ?? (cards.length > 0 ? "item" : undefined);
const THINGS = [cards.length > 0 && "cards", items.length > 0 && "items"].filter(Boolean);

/** In a game that is no plane, every source is a table. */
const hasKinds = data.sources.some((source) => source.kind !== "table");
const SOURCES = hasKinds ? "sources" : "tables";

for (const source of data.sources) {
  for (const used of source.uses ?? []) (data.sources[used].usedBy ??= []).push(source);
}

/** A source's entries. Its details keep what the reader has opened on these objects. */
const entriesOf = cached((source) => JSON.parse(source.entries));

/** What does not depend on the difficulty is listed once. */
const onDifficulty = (list, difficulty) => list[difficulty] ?? list[0];
const totalOf = (source, difficulty) => data.gives[onDifficulty(source.gives, difficulty)];
const amountsOf = (gives) => gives.amounts.map((at) => data.amounts[at]);
const meanOf = (gives, measure) => amountsOf(gives).find((it) => it.measure === measure)?.mean ?? 0;

/** Calls `visit({ thing, chance, mean, rarity })` for each item and card that can come. */
function forEachDrop(gives, visit) {
  for (const [item, chance, mean] of unpacked(gives.items)) {
    visit({ thing: items[item], chance, mean, rarity: itemRarity(item) });
  }
  for (const [chance, mean, rarity, set] of gives.cards ?? []) {
    for (const card of cardSet(set)) visit({ thing: cards[card], chance, mean, rarity });
  }
}

/** What a source gives in its next roll, and then in each other situation or as parts, with a `when`. */
const allGivenBy = (source, difficulty) => [
  totalOf(source, difficulty),
  ...(onDifficulty(source.later ?? [], difficulty) ?? []),
];

/** Where a card or item drops at each difficulty, best first, and where it only does later last. */
function sightingsOf(wanted) {
  const [card, item] = [cards.indexOf(wanted), items.indexOf(wanted)];
  const holdsIt = cached((set) => cardSet(set).includes(card));
  const sightingIn = (source, difficulty) => {
    for (const gives of allGivenBy(source, difficulty)) {
      const group = card >= 0 && gives.cards?.find(([, , , set]) => holdsIt(set));
      const pair = item >= 0 && unpacked(gives.items).find(([it]) => it === item);
      const { when, isOnlyAfterWins } = gives;
      if (group) return { chance: group[0], rarity: group[2], when, isOnlyAfterWins };
      if (pair) return { chance: pair[1], rarity: data.itemRarities[item], when };
    }
  };
  return data.difficulties.map((_, difficulty) =>
    data.sources
      .map((source) => ({ source, ...sightingIn(source, difficulty) }))
      .filter((sighting) => "chance" in sighting)
      .sort((a, b) => !b.when - !a.when || valueOf(b.chance) - valueOf(a.chance)),
  );
}

/** What `spoils find` says of a card or an item that no place gives. */
function whyNowhere(thing, difficulty) {
  const [card, item] = [cards.indexOf(thing), items.indexOf(thing)];
  const isIts = (reason) => reason.items.includes(item) || decodeSet(reason.cards).includes(card);
  return data.nowhere.reasons[data.nowhere.at[difficulty]].find(isIts).why;
}

/** Sets each card's and item's number of `places` and `best` chance in a first roll. */
function countPlaces(difficulty) {
  const add = (tally, places, best) => {
    tally.places += places;
    if (valueOf(best) > valueOf(tally.best)) tally.best = best;
  };
  for (const thing of [...cards, ...items]) thing.places = thing.best = 0;
  // Sources share sets, so each set is tallied first and its cards are visited once.
  const sets = data.cardSets.map(() => ({ places: 0, best: 0 }));
  for (const source of data.sources) {
    // An item that comes both loose and as a part counts once.
    const counted = new Set();
    for (const gives of allGivenBy(source, difficulty)) {
      const first = (chance) => (gives.when === undefined ? chance : 0);
      for (const [item, chance] of unpacked(gives.items)) {
        if (!counted.has(item)) add(items[item], 1, first(chance));
        counted.add(item);
      }
      for (const [chance, , , set] of gives.cards ?? []) add(sets[set], 1, first(chance));
    }
  }
  sets.forEach(({ places, best }, set) => {
    if (places > 0) cardSet(set).forEach((card) => add(cards[card], places, best));
  });
}

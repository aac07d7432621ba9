// The search for a card or an item, and where it drops.

function dropDetails(thing, difficulty) {
  const byDifficulty = sightingsOf(thing);
  const sightings = byDifficulty[difficulty];
  const bestAt = (at) => (byDifficulty[at][0] ? byDifficulty[at][0].chance : 0);
  const best = largest(sightings.map(({ chance }) => valueOf(chance)));
  const row = ({ source, chance, rarity, when }) =>
    el(
      "li",
      el("span.name", sourceLink(source), when && el("span.later", " (", prose(when), ")")),
      kindTag(source.kind),
      rarity ? rarityTag(rarity) : el("span"),
      meter(valueOf(chance) / (best || 1)),
      el("span.number", figure(chance, percent)),
    );
  const list = el("ul.sightings");
  const more = paged(list, sightings, row, 200, 8);
  const where = `on ${data.difficulties[difficulty]}`;
  const tiles = [
    tile("Places", number(sightings.length)),
    tile("Best chance", figure(bestAt(difficulty), percent)),
  ];
  const chart = difficultyChart("Best chance", "by difficulty", bestAt, difficulty, percent);
  return el(
    "div",
    mainHeading(thing.name, " ", pips(thing.colors), " ", kindTag(thing.kind)),
    sightings.length === 0
      ? el("p.nowhere", `It drops nowhere ${where}: `, prose(`${whyNowhere(thing, difficulty)}.`))
      : el("dl.tiles", tiles),
    sightings.length > 0 &&
      section(
        `Where it drops ${where}`,
        el("span", "chance of at least one; in a shop or a choice, to be on offer"),
        list,
        el("div.foot", more),
      ),
    waitSection(thing, sightings, difficulty),
    el("div.charts", chart),
    colophon(),
  );
}

function dropsBrowser() {
  return browser({
    key: "drop",
    title: "cards and items",
    rows: [...cards, ...items],
    prepare: countPlaces,
    comesLate: (thing) => thing.places === 0,
    filters: [
      ["cards", "Cards", (thing) => thing.kind === "card"],
      ["items", "Items", (thing) => thing.kind === "item"],
      ["somewhere", "Dropped", (thing) => thing.places > 0],
      ["nowhere", "Never dropped", (thing) => thing.places === 0],
    ],
    columns: [
      { id: "name", label: "Name", text: (thing) => thing.name },
      {
        id: "places",
        label: "Places",
        hint: "How many sources can give it",
        figure: (thing) => thing.places,
      },
      {
        id: "best",
        label: "Best",
        hint: "Its best chance in one roll",
        figure: (thing) => thing.best,
        show: percent,
      },
    ],
    nameCell: (thing) => [
      el("span", { title: thing.name }, thing.name),
      pips(thing.colors) ?? kindTag("item"),
    ],
    details: dropDetails,
  });
}

// The search for a card or an item, and where it drops.

function dropDetails(thing, difficulty) {
  const byDifficulty = sightingsOf(thing);
  const sightings = byDifficulty[difficulty];
  const bestAt = (at) => byDifficulty[at].find(({ when }) => when === undefined)?.chance ?? 0;
  const nextTables = nextTablesTo(thing);
  const best = largest(sightings.map(({ chance }) => valueOf(chance)));
  const row = ({ source, chance, rarity, when }) =>
    el(
      "li",
      el(
        "span.name",
        sourceLink(source),
        when && el("span.later", " (", prose(when), ")"),
        routeFrom(source, nextTables),
      ),
      hasKinds ? kindTag(source.kind) : el("span"),
      rarityTag(rarity),
      meter(valueOf(chance) / (best || 1)),
      el("span.number", figure(chance, percent)),
    );
  const list = el("ul.sightings");
  const more = paged(list, sightings, row, 200, 8);
  const where = onNamed(difficulty);
  const tiles = [
    tile(hasKinds ? "Places" : "Tables", number(sightings.length)),
    bestAt(difficulty) !== 0 &&
      tile(
        "In a first roll",
        figure(bestAt(difficulty), percent),
        sightings.length > 1 && "at best",
      ),
  ];
  const chart = difficultyChart("In a first roll", "by difficulty", bestAt, difficulty, percent);
  return el(
    "div",
    mainHeading(thing.name, " ", pips(thing.colors), " ", THINGS.length > 1 && kindTag(thing.kind)),
    sightings.length === 0
      ? el("p.nowhere", `It drops nowhere${where}: `, prose(`${whyNowhere(thing, difficulty)}.`))
      : el("dl.tiles", tiles),
    sightings.length > 0 &&
      section(
        `Where it drops${where}`,
        el(
          "span",
          "chance of at least one in a first roll",
          hasKinds && "; in a shop or a choice, to be on offer",
        ),
        list,
        el("div.foot", more),
      ),
    waitSection(thing, sightings, difficulty),
    el("div.charts", chart),
    colophon(),
  );
}

function dropsBrowser() {
  const isAnyMissing = data.nowhere.reasons.some((reasons) => reasons.length > 0);
  return browser({
    key: "drop",
    title: THINGS.join(" and "),
    rows: [...cards, ...items],
    prepare: countPlaces,
    comesLate: (thing) => thing.places === 0,
    filters: [
      THINGS.length > 1 && ["cards", "Cards", (thing) => thing.kind === "card"],
      THINGS.length > 1 && ["items", "Items", (thing) => thing.kind === "item"],
      isAnyMissing && ["somewhere", "Dropped", (thing) => thing.places > 0],
      isAnyMissing && ["nowhere", "Never dropped", (thing) => thing.places === 0],
    ].filter(Boolean),
    columns: [
      { id: "name", label: "Name", text: (thing) => thing.name },
      {
        id: "places",
        label: capitalized(hasKinds ? "places" : "tables"),
        hint: `How many ${SOURCES} can give it`,
        figure: (thing) => thing.places,
      },
      {
        id: "best",
        label: "First roll",
        hint: "Its highest chance in a first roll",
        figure: (thing) => thing.best,
        show: percent,
      },
    ],
    nameCell: (thing) => [
      el("span", { title: thing.name }, thing.name),
      pips(thing.colors) ?? (THINGS.length > 1 && kindTag(thing.kind)),
    ],
    details: dropDetails,
  });
}

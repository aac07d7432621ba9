// The list of enemies, shops, chests and the other places that pay.

const KINDS = ["enemy", "shop", "chest", "quest", "arena", "dialog", "item", "event"];

function sourcesView() {
  const kinds = [...new Set([...KINDS, ...data.sources.map((source) => source.kind)])];
  const filters = [
    ...(hasKinds ? kinds : []).map((kind) => [
      kind,
      pluralOf(kind),
      (source) => source.kind === kind,
    ]),
    ["findings", "With findings", (source) => source.findings.length > 0],
  ];
  const column = (id, hint, of) => ({
    id,
    label: capitalized(id),
    hint,
    figure: (source, difficulty) => of(totalOf(source, difficulty)),
  });
  const flag = (source) => {
    const findings = findingsOf(source);
    const { isEmpty } = source;
    if (findings.length === 0 && !isEmpty) return null;
    const title = isEmpty ? "No entries" : counted(countOccurrences(findings), "finding");
    return el("i.flag", {
      "data-severity": findings[0]?.severity ?? "warning",
      role: "img",
      "aria-label": title,
      title,
    });
  };
  const given = new Set(data.gives.flatMap((gives) => (gives.rarities ?? []).map(([it]) => it)));
  const rarities = data.rarities.filter((rarity) => given.has(rarity));
  const chosenRarity = () => named("source-rarity", rarities);
  const meanOfRarity = (gives, rarity) => gives.rarities?.find(([it]) => it === rarity)?.[1] ?? 0;
  const measures = new Set(data.amounts.map(({ measure }) => measure));
  const things = measures.has("cards") ? "cards" : "items";
  const thingsColumn = column(
    things,
    `Mean number of ${things}, or of the chosen rarity`,
    (gives) => (chosenRarity() ? meanOfRarity(gives, chosenRarity()) : meanOf(gives, things)),
  );
  return browser({
    key: "source",
    title: SOURCES,
    rows: data.sources,
    filters: filters.filter(([, , passes]) => data.sources.some(passes)),
    menu: rarities.length > 1 && {
      key: "source-rarity",
      label: "Rarity",
      options: [["", "Any rarity"], ...rarities.map((it) => [it, `Gives ${rarityName(it)}`])],
      passes: (source, rarity, at) => valueOf(meanOfRarity(totalOf(source, at), rarity)) > 0,
    },
    elsewhere:
      THINGS.length > 0 &&
      ((query) => {
        const changes = { view: "drops", "drop-search": query, drop: "", "drop-only": "" };
        return link(changes, `Search the ${THINGS.join(" and ")} for “${query}”`);
      }),
    columns: [
      { id: "name", label: "Name", text: (source) => source.name },
      hasKinds && { id: "kind", label: "Kind", text: (source) => source.kind },
      measures.has("gold") && column("gold", "Mean gold", (gives) => meanOf(gives, "gold")),
      measures.has(things) && {
        ...thingsColumn,
        labelNow: () => capitalized(rarityName(chosenRarity() ?? things)),
      },
      things === "cards" &&
        !hasKinds &&
        measures.has("items") &&
        column("items", "Mean number of items", (gives) => meanOf(gives, "items")),
      data.hasWorth && column("worth", "Mean worth of everything, in gold", (gives) => gives.worth),
    ].filter(Boolean),
    nameCell: (source) => [
      el("span", { title: source.name }, sourceName(source)),
      flag(source),
      hasKinds && el("small.narrow", source.kind),
    ],
    details: sourceDetails,
  });
}

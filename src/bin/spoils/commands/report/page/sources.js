// The list of enemies, shops, chests and the other places that pay.

const KINDS = ["enemy", "shop", "chest", "quest", "arena", "dialog", "item", "event"];

function sourcesView() {
  const kinds = [...new Set([...KINDS, ...data.sources.map((source) => source.kind)])];
  const plural = (kind) => capitalized(kind === "enemy" ? "enemies" : `${kind}s`);
  const filters = [
    ...kinds.map((kind) => [kind, plural(kind), (source) => source.kind === kind]),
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
    if (findings.length === 0) return null;
    const title = counted(countOccurrences(findings), "finding");
    return el("i.flag", {
      "data-severity": findings[0].severity,
      role: "img",
      "aria-label": title,
      title,
    });
  };
  return browser({
    key: "source",
    title: "sources",
    rows: data.sources,
    filters: filters.filter(([, , passes]) => data.sources.some(passes)),
    columns: [
      { id: "name", label: "Name", text: (source) => source.name },
      { id: "kind", label: "Kind", text: (source) => source.kind },
      column("gold", "Mean gold", (gives) => meanOf(gives, "gold")),
      column("cards", "Mean number of cards", (gives) => meanOf(gives, "cards")),
      column("worth", "Mean worth of everything, in gold", (gives) => gives.worth),
    ],
    nameCell: (source) => [el("span", { title: source.name }, sourceName(source)), flag(source)],
    details: sourceDetails,
  });
}

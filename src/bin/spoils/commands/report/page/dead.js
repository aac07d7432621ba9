// All that can never pay, in one list.

const deadEntries = data.sources.flatMap((source) =>
  (source.dead ?? []).map((dead) => ({ ...dead, source })),
);

function deadEntryView({ source, why, help, place, quote }) {
  return el(
    "li.finding.dead",
    el("p.label", el("b", sourceLink(source)), hasKinds && kindTag(source.kind)),
    el(
      "div",
      el("p.message", prose(why)),
      help && el("p.help", "Help: ", prose(help)),
      el("ul.occurrences", occurrenceView({ place, quote })),
    ),
  );
}

function deadView() {
  const search = searchBox("Search entries", () => adjust({ "dead-search": search.value }));
  const kinds = [...new Set(deadEntries.map(({ source }) => source.kind))];
  const options = [["", "All"], ...kinds.map((kind) => [kind, pluralOf(kind)])];
  const kindChips = chips("Show only", "dead-only", options);
  const [list, foot] = [el("ul.findings.kept"), el("div.foot.kept", { role: "status" })];
  const tools = el("div.tools", search, hasKinds && kindChips.node);

  const show = onChange((query, kind) => {
    if (search.value !== query) search.value = query;
    const matches = matcher(query);
    const found = deadEntries.filter(({ source, why, place, quote }) =>
      matches(fold([source.name, why, place, quote?.join("")].join(" "))),
    );
    const ofKind = (kind) => found.filter(({ source }) => !kind || source.kind === kind);
    kindChips.update((value) => ofKind(value).length);
    const more = paged(list, ofKind(kind), deadEntryView, 200);
    foot.replaceChildren(list.firstChild ? more : el("p.empty", "Nothing matches."));
  });
  const update = () => show(setting("dead-search"), kindChips.chosen());
  return sheet("Entries that cannot pay", update, tools, list, foot);
}

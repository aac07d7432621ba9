// What `spoils check` finds.

const SEVERITIES = ["error", "warning", "note"];
const bySeverity = (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
const countOccurrences = (findings) => sum(findings.map((it) => it.occurrences.length));

for (const source of data.sources) {
  for (const [finding, at] of source.findings) {
    (data.findings[finding].occurrences[at].sources ??= []).push(source);
  }
}

/** The findings about a source, each with only the occurrences that are its own. */
function findingsOf(source) {
  const own = cached((finding) => ({ ...data.findings[finding], occurrences: [] }));
  for (const [finding, at] of source.findings) {
    own(finding).occurrences.push({
      ...data.findings[finding].occurrences[at],
      owner: null,
      sources: [],
    });
  }
  return [...new Set(source.findings.map(([finding]) => own(finding)))].sort(bySeverity);
}

/** Shows what stands between backticks as code. */
const prose = (text) =>
  text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? el("code", part) : part));

/** A link that also clears whatever search would keep the source out of the list. */
function sourceLink(source) {
  const changes = { view: "sources", source: source.id };
  const cleared = { "source-search": "", "source-only": "", "source-rarity": "" };
  return link({ ...changes, ...cleared }, sourceName(source));
}

function sourceName({ name, ordinal, namesakes }) {
  // What stands on a map is named as in `Reliquary (maps/crypt.tmx #4)`.
  const [, own = name, where] = name.match(/^(.+)( \([^()]+ #\d+\))$/) ?? [];
  const which = namesakes.length > 1 && el("small", ` ${ordinal} of ${namesakes.length}`);
  return [own, which, where && el("small.where", where)];
}

function occurrenceView({ place, owner, quote, sources = [] }) {
  const owners = sources.slice(0, 3).map((source) => el("span", sourceLink(source)));
  if (owner && !sources.slice(0, 3).some((source) => source.name.trim() === owner)) {
    owners.unshift(el("span", owner));
  }
  const rest = sources.length > 3 && el("span", `and ${number(sources.length - 3)} more`);
  const line = quote && el("pre", quote[0], el("mark", quote[1]), quote[2]);
  return el("li", el("p.place", el("code", place), owners, rest), line);
}

function findingView({ severity, code, meaning, message, help, occurrences }) {
  const [first, ...repeats] = occurrences;
  const others = el("ul.occurrences");
  const ontoggle = () =>
    others.firstChild || others.after(paged(others, repeats, occurrenceView, 100));
  const summary = el("summary", `Also in ${counted(repeats.length, "other place")}`);
  return el(
    "li.finding",
    { "data-severity": severity },
    el("p.label", el("b.severity", severity), el("code", { title: meaning }, code)),
    el(
      "div",
      el("p.message", prose(message)),
      help && el("p.help", "Help: ", prose(help)),
      el("ul.occurrences", occurrenceView(first)),
      repeats.length > 0 && el("details", { ontoggle }, summary, others),
    ),
  );
}

function findingsView() {
  const all = [...data.findings].sort(bySeverity);
  const present = (field) => [...new Set(all.map((finding) => finding[field]))];
  const search = searchBox("Search findings", () => adjust({ "finding-search": search.value }));
  const severityOptions = present("severity").map((it) => [it, `${capitalized(it)}s`]);
  const severities = chips("Severity", "severity", [["", "All"], ...severityOptions]);
  const codes = chips("Code", "code", [["", "Any code"], ...present("code").map((it) => [it, it])]);
  const [list, foot] = [el("ul.findings.kept"), el("div.foot.kept", { role: "status" })];
  const tools = el("div.tools", search, severities.node, codes.node);

  const show = onChange((query, severity, code) => {
    if (search.value !== query) search.value = query;
    const matches = matcher(query);
    const found = all.flatMap((finding) => {
      const occurrences = finding.occurrences.filter(({ place, owner, sources = [] }) => {
        const names = [owner, ...sources.map((source) => source.name)];
        return matches(
          fold([finding.code, finding.message, finding.help, place, ...names].join(" ")),
        );
      });
      return occurrences.length ? [{ ...finding, occurrences }] : [];
    });
    const having = (severity, code) =>
      found.filter((it) => (!severity || it.severity === severity) && (!code || it.code === code));
    severities.update((value) => countOccurrences(having(value, code)));
    codes.update((value) => countOccurrences(having(severity, value)));
    const more = paged(list, having(severity, code), findingView, 100);
    foot.replaceChildren(list.firstChild ? more : el("p.empty", "Nothing matches."));
  });
  const update = () => show(setting("finding-search"), severities.chosen(), codes.chosen());
  return sheet("Findings", update, tools, list, foot);
}

// A searchable, sortable list beside the details of one of its rows.

const ROWS_A_PAGE = 200;
/** A linked row is brought into the list unless it lies further down than this. */
const FURTHEST_ROW = 2000;
const ALPHABET = new Intl.Collator("en", { numeric: true });

/**
 * `rows` have an `id`, a `name` and a `kind`. `key` is the setting that holds the chosen id, and
 * starts the names of the others. A column has an `id`, a `label`, and a `text` or a `figure`.
 *
 * The rest is optional. `menu` is a second filter, `prepare` runs for each difficulty, `comesLate`
 * puts a row after the others, and `elsewhere` links to another search for the same words.
 */
function browser({ key, title, rows, columns, filters, nameCell, details, ...optional }) {
  const { menu, prepare, comesLate, elsewhere } = optional;
  const [searchKey, filterKey, sortKey] = ["search", "only", "sort"].map((it) => `${key}-${it}`);
  for (const row of rows) row.folded = fold(row.name);
  const passes = (filter) => filters.find(([value]) => value === filter)?.[2] ?? (() => true);
  let [listed, current, previous] = [[], undefined, undefined];
  /** The row that the address names, and the one that it named before. */
  let [opened, closed] = [undefined, undefined];

  /** An address may leave out the kind. */
  const linkedRow = () =>
    setting(key) && (named(key, rows, (row) => row.id) ?? named(key, rows, (row) => row.name));

  const search = searchBox(`Search ${title}`, () =>
    (setting(key) ? goInPassing : adjust)({ [searchKey]: search.value, [key]: "" }),
  );
  const filterChips = chips("Show only", filterKey, [["", "All"], ...filters], { [key]: "" });
  filterChips.node.hidden = filters.length === 0;
  const headers = columns.map(header);
  const [body, foot] = [el("tbody.kept"), el("div.foot.kept")];
  const [heading, status] = [mainHeading(capitalized(title)), el("small", { role: "status" })];
  const guess = el("p.guess");
  const picker =
    menu && select(menu.label, menu.options, () => adjust({ [menu.key]: picker.value, [key]: "" }));
  const picked = () => (menu && named(menu.key, menu.options, ([value]) => value)?.[0]) || "";
  const table = el("table.rows", { "aria-label": title }, el("thead", el("tr", headers)), body);
  const scroller = el("div.scroll", table, foot);
  const list = el(
    "div.list",
    el("div.tools", el("div.title", heading, status, picker), search, filterChips.node, guess),
    scroller,
  );
  const pane = el("article.details.kept", { tabindex: -1 });
  const node = el("div.browser", list, pane);

  function sorting() {
    const column = columns.find(({ id }) => id === setting(sortKey).replace(/^-/, ""));
    return { column: column ?? columns[0], sign: setting(sortKey).startsWith("-") ? -1 : 1 };
  }

  function header(column) {
    const onclick = () => {
      const now = sorting();
      const descends = now.column === column ? now.sign > 0 : Boolean(column.figure);
      adjust({ [sortKey]: (descends ? "-" : "") + column.id });
    };
    const button = el("button", { onclick, title: column.hint }, column.label);
    return el(
      column.figure ? "th.number" : "th",
      { scope: "col", "data-column": column.id },
      button,
    );
  }

  function sorted(found, query, difficulty) {
    const { column, sign } = sorting();
    const keyOf = column.text ?? ((row) => valueOf(column.figure(row, difficulty)));
    const compare = column.text ? ALPHABET.compare : (a, b) => a - b;
    // Until a column is chosen, the nearest matches come first.
    const wanted = setting(sortKey) ? "" : fold(query);
    const distance = ({ folded }) => (folded === wanted ? 0 : folded.startsWith(wanted) ? 1 : 2);
    const lateness = (row) => (!setting(sortKey) && comesLate?.(row) ? 0.5 : 0);
    return found
      .map((row) => [distance(row) + lateness(row), keyOf(row), row])
      .sort((a, b) => a[0] - b[0] || sign * compare(a[1], b[1]))
      .map((keyed) => keyed[2]);
  }

  function rowOf(row, difficulty) {
    const anchor = link({ [key]: row.id }, nameCell(row));
    anchor.tabIndex = -1;
    const cell = (column) => {
      const attributes = { "data-column": column.id };
      if (column.text) return el("td", attributes, kindTag(column.text(row)));
      const value = column.figure(row, difficulty);
      return el(
        "td.number",
        attributes,
        value === 0 ? el("span.nil", "–") : figure(value, column.show),
      );
    };
    const onclick = (event) => {
      if (anchor.contains(event.target)) return;
      anchor.focus({ preventScroll: true });
      anchor.click();
    };
    return el("tr", { onclick }, el("th", { scope: "row" }, anchor), columns.slice(1).map(cell));
  }

  let lastListing;
  const showList = onChange((query, filter, pick, sort, difficulty) => {
    const matches = matcher(query);
    const exact = new Set(rows.filter((row) => matches(row.folded)));
    // A slip may stand within other names, as `shok` does in `Ashok`.
    const isGuess = !rows.some((row) => exact.has(row) && startsWords(query, row.folded));
    const near = isGuess
      ? nearest(
          query,
          rows.filter((row) => !exact.has(row)),
        )
      : [];
    let found = [...exact, ...near];
    if (pick) found = found.filter((row) => menu.passes(row, pick, difficulty));
    listed = found.filter(passes(filter));
    const guessed = sort ? [] : listed.filter((row) => !exact.has(row));
    listed = [
      ...sorted(listed.slice(0, listed.length - guessed.length), query, difficulty),
      ...guessed,
    ];
    guess.hidden = listed.every((row) => exact.has(row));
    guess.textContent = exact.size
      ? `With the names that are nearest to “${query.trim()}”:`
      : `No name has “${query.trim()}”. The nearest:`;
    if (search.value !== query) search.value = query;
    if (picker) picker.value = pick;
    filterChips.update((value) => found.filter(passes(value)).length);
    status.textContent = counted(listed.length, "result");
    const { column, sign } = sorting();
    headers.forEach((th, at) => {
      th.ariaSort = columns[at] !== column ? null : sign > 0 ? "ascending" : "descending";
      th.firstChild.textContent = columns[at].labelNow?.() ?? columns[at].label;
    });

    // If only the difficulty has changed, the list stays as long and as far down as it was.
    const listing = JSON.stringify([query, filter, pick, sort]);
    const [length, top] = listing === lastListing ? [body.rows.length, scroller.scrollTop] : [0, 0];
    lastListing = listing;
    const linked = listed.indexOf(linkedRow());
    const first = Math.max(ROWS_A_PAGE + (linked < FURTHEST_ROW ? Math.max(linked, 0) : 0), length);
    const more = paged(body, listed, (row) => rowOf(row, difficulty), ROWS_A_PAGE * 5, first);
    foot.replaceChildren(listed.length ? more : el("p.empty", "Nothing matches."));
    if (exact.size === 0 && query && elsewhere) foot.append(el("p.remark", elsewhere(query)));
    scroller.scrollTop = top;
  });

  const showDetails = onChange((row, difficulty, id) => {
    const back = el("p.back", link({ [key]: "" }, `← All ${title}`));
    const absent = id && `This report has no ${id.replace("/", " named ")}.`;
    const top = row === previous ? pane.scrollTop : 0;
    const content = row ? details(row, difficulty) : el("p.empty", { tabindex: -1 }, absent);
    pane.replaceChildren(back, content);
    pane.scrollTop = top;
  });

  const anchorOf = (row) => body.rows[listed.indexOf(row)]?.querySelector("a");

  /** Marks the current row, which is also the list's one stop for the tab key. */
  function markCurrent() {
    for (const anchor of body.querySelectorAll("a[tabindex='0']")) {
      Object.assign(anchor, { tabIndex: -1, ariaCurrent: null });
    }
    const own = anchorOf(current);
    const stop = own ?? body.querySelector("a");
    if (stop) Object.assign(stop, { tabIndex: 0, ariaCurrent: own ? "true" : null });
  }

  function reveal(anchor) {
    const [row, view] = [anchor, scroller].map((it) => it.getBoundingClientRect());
    const isNear = row.top > view.top && row.top < view.bottom + row.height;
    anchor.scrollIntoView({ block: isNear ? "nearest" : "center" });
  }
  const revealChosen = onChange((row) => setting(key) && anchorOf(row) && reveal(anchorOf(row)));

  pane.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.target.matches("input, select")) return;
    if (list.offsetParent) (anchorOf(current) ?? search).focus();
    else go({ [key]: "" });
  });

  list.addEventListener("keydown", (event) => {
    const inSearch = event.target === search;
    if (inSearch && event.key === "Enter") body.querySelector("a")?.click();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !(inSearch || body.contains(event.target))) return;
    event.preventDefault();
    const at = inSearch ? 0 : event.target.closest("tr").sectionRowIndex + step;
    if (at === body.rows.length) foot.querySelector("button")?.click();
    const anchor = body.rows[at]?.querySelector("a");
    (at < 0 ? search : anchor)?.focus();
    // On a narrow screen, choosing the row would hide the list.
    if (anchor && pane.offsetParent) adjust({ [key]: listed[at].id });
  });

  const prepareFor = onChange((difficulty) => prepare?.(difficulty));
  return {
    node,
    update(difficulty) {
      const id = setting(key);
      prepareFor(difficulty);
      node.classList.toggle("chosen", Boolean(id));
      showList(setting(searchKey), filterChips.chosen(), picked(), setting(sortKey), difficulty);
      [previous, current] = [current, id ? linkedRow() : listed[0]];
      [closed, opened] = [opened, id ? current : undefined];
      showDetails(current, difficulty, current ? "" : id);
      markCurrent();
      revealChosen(current, lastListing);
      return id && current?.name;
    },
    /** The setting that names the row whose details are in view. */
    inView: () => (current && pane.offsetParent ? { [key]: current.id } : {}),
    /** On a narrow screen, the details hide the search. */
    showSearch: () => list.offsetParent || go({ [key]: "" }),
    arrive() {
      if (setting(key)) return pane.querySelector("[tabindex='-1']").focus();
      // Coming from details that hid the list, the reader wants the row that they were of.
      const row = !pane.offsetParent && anchorOf(closed);
      if (row) reveal(row);
      (row || heading).focus();
    },
  };
}

// A searchable, sortable list beside the details of one of its rows.

const ROWS_A_PAGE = 200;
/** A linked row is brought into the list unless it lies further down than this. */
const FURTHEST_ROW = 2000;
const ALPHABET = new Intl.Collator("en", { numeric: true });

/**
 * `rows` have an `id`, a `name` and a `kind`. `key` is the setting that holds the chosen id, and
 * starts the names of the others. A column has an `id`, a `label`, and a `text` or a `figure`.
 */
function browser({ key, title, rows, columns, filters, prepare, nameCell, details }) {
  const [searchKey, filterKey, sortKey] = ["search", "only", "sort"].map((it) => `${key}-${it}`);
  const byId = new Map(rows.map((row) => [row.id, row]));
  for (const row of rows) row.folded = fold(row.name);
  const passes = (filter) => filters.find(([value]) => value === filter)?.[2] ?? (() => true);
  let [listed, current] = [[], undefined];

  const search = searchBox(`Search ${title}`, () =>
    adjust({ [searchKey]: search.value, [key]: "" }),
  );
  const filterChips = chips("Show only", filterKey, [["", "All"], ...filters], { [key]: "" });
  const headers = columns.map(header);
  const [body, foot] = [el("tbody"), el("div.foot")];
  const status = el("p.unseen", { role: "status" });
  const table = el("table.rows", { "aria-label": title }, el("thead", el("tr", headers)), body);
  const list = el(
    "div.list",
    el("div.tools", search, filterChips.node),
    status,
    el("div.scroll", table, foot),
  );
  const pane = el("article.details", { tabindex: -1 });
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
    return found
      .map((row) => [distance(row), keyOf(row), row])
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
    const onclick = (event) => anchor.contains(event.target) || anchor.click();
    return el("tr", { onclick }, el("th", { scope: "row" }, anchor), columns.slice(1).map(cell));
  }

  const showList = onChange((query, filter, _sort, difficulty) => {
    const matches = matcher(query);
    const found = rows.filter((row) => matches(row.folded));
    listed = sorted(found.filter(passes(filter)), query, difficulty);
    if (search.value !== query) search.value = query;
    filterChips.update((value) => found.filter(passes(value)).length);
    status.textContent = counted(listed.length, "result");
    const { column, sign } = sorting();
    headers.forEach((th, at) => {
      th.ariaSort = columns[at] !== column ? null : sign > 0 ? "ascending" : "descending";
    });
    const linked = listed.indexOf(byId.get(setting(key)));
    const first = ROWS_A_PAGE + (linked < FURTHEST_ROW ? Math.max(linked, 0) : 0);
    const more = paged(body, listed, (row) => rowOf(row, difficulty), ROWS_A_PAGE * 5, first);
    foot.replaceChildren(listed.length ? more : el("p.empty", "Nothing matches."));
  });
  const scrollListBack = onChange(() => (table.parentNode.scrollTop = 0));

  const showDetails = onChange((row, difficulty, id) => {
    const back = el("p.back", link({ [key]: "" }, `← All ${title}`));
    const absent = id && `This report has no ${id.replace("/", " named ")}.`;
    pane.replaceChildren(back, row ? details(row, difficulty) : el("p.empty", absent));
  });
  const scrollDetailsBack = onChange(() => (pane.scrollTop = 0));

  /** Marks the current row, which is also the list's one stop for the tab key. */
  function markCurrent() {
    for (const anchor of body.querySelectorAll("a[tabindex='0']")) {
      Object.assign(anchor, { tabIndex: -1, ariaCurrent: null });
    }
    const own = body.rows[listed.indexOf(current)]?.querySelector("a");
    const stop = own ?? body.querySelector("a");
    if (stop) Object.assign(stop, { tabIndex: 0, ariaCurrent: own ? "true" : null });
    return own;
  }

  const reveal = onChange((id, anchor) => {
    if (!id || !anchor) return;
    const [row, view] = [anchor, table.parentNode].map((it) => it.getBoundingClientRect());
    const isNear = row.top > view.top && row.top < view.bottom + row.height;
    anchor.scrollIntoView({ block: isNear ? "nearest" : "center" });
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
      const [id, listing] = [setting(key), [searchKey, filterKey, sortKey].map(setting)];
      const hadFocus = node.contains(document.activeElement);
      prepareFor(difficulty);
      showList(...listing, difficulty);
      scrollListBack(...listing);
      current = id ? byId.get(id) : listed[0];
      node.classList.toggle("chosen", Boolean(id));
      showDetails(current, difficulty, current ? "" : id);
      scrollDetailsBack(current);
      const anchor = markCurrent();
      reveal(id, anchor);
      // The keyboard's place must not be lost with the half that a narrow screen hides.
      if (hadFocus && !document.activeElement.offsetParent) (id ? pane : anchor)?.focus();
      return id && current?.name;
    },
  };
}

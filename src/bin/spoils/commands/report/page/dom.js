// Building the page. Text only ever becomes a text node, never markup.

/** `el("td.number", { title }, "text", child)`. The attributes are optional. */
function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of rest.flat(Infinity)) if (child) node.append(child);
  return node;
}

/** A link that makes `changes` to whatever the address is when it is followed. */
function link(changes, ...children) {
  const aim = () => (node.href = hashOf(changed(changes)));
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(changes);
  };
  const node = el("a", { onpointerdown: aim, onfocus: aim, onclick }, children);
  aim();
  return node;
}

/** A figure as `show` writes it. A simulated one is marked, with its interval if the ends differ. */
function figure(value, show = number) {
  if (value === null) return el("span", { title: "Not known" }, "?");
  if (!isSimulated(value)) return show(value);
  const [text, low, high] = value.map((it) => show(it));
  if (low === high) return el("span.simulated", { title: "Simulated" }, `~${text}`);
  const title = `Simulated; 95% interval ${low} to ${high}`;
  return el("span.simulated", { title }, `~${text}`, el("small", ` (${low} to ${high})`));
}

/** Those that the style sheet has a colour for. A game's own take one of `TINTS` by their rank. */
const BUILT_IN = ["unrated", "basicland", "common", "uncommon", "rare", "mythicrare", "special"];
const TINTS = ["mythic", "special", "note", "bar", "rare", "uncommon", "land"];

function rarityAttributes(rarity) {
  const fromTop = data.rarities.filter((it) => !BUILT_IN.includes(it)).reverse();
  const tint = TINTS[fromTop.indexOf(rarity)];
  return { "data-rarity": rarity, ...(tint && { "--tint": `var(--${tint})` }) };
}

const meter = (share) => el("span.meter", { "--share": share, "aria-hidden": true });
const kindTag = (kind) => el("span.kind", { "data-kind": kind }, kind);
const rarityTag = (rarity) =>
  rarity ? el("span.rarity", rarityAttributes(rarity), rarityName(rarity)) : el("span");

function pips(colors) {
  if (!colors) return null;
  const name = colorNames(colors);
  const each = Array.from(colors, (color) => el("i", { "data-color": color }));
  return el("span.pips", { role: "img", "aria-label": name, title: name }, each);
}

/** What takes the focus when the reader arrives. */
const mainHeading = (...content) => el("h2", { tabindex: -1 }, content);

/** A view that is one column under a heading. */
function sheet(title, update, ...content) {
  const heading = mainHeading(title);
  const node = el("div.sheet", el("div", heading, content));
  return { node, update, arrive: () => heading.focus() };
}

const section = (title, aside, ...content) =>
  el("section", el("div.heading", el("h3", title), aside), content);

const tile = (label, value, unit) =>
  el("div.tile", el("dt", label), el("dd", value, unit && el("small", ` ${unit}`)));

/** Fills `list` a page at a time, and returns the button that adds the next page. */
function paged(list, rows, render, pageSize, firstSize = pageSize) {
  let shown = 0;
  const show = (count) => {
    list.append(...rows.slice(shown, shown + count).map(render));
    shown = Math.min(shown + count, rows.length);
    more.textContent = `Show more (${number(rows.length - shown)} left)`;
    more.hidden = shown === rows.length;
  };
  const onclick = () => {
    const next = shown;
    show(pageSize);
    // The button may be gone now, and the keyboard's place must not go with it.
    list.children[next].querySelector("a")?.focus({ preventScroll: true });
  };
  const more = el("button.more", { onclick });
  list.replaceChildren();
  show(firstSize);
  return more;
}

/** Returns a function that calls `update` only when its arguments differ from the last. */
function onChange(update) {
  let last;
  return (...now) => {
    if (!last || now.some((value, at) => value !== last[at])) update(...(last = now));
  };
}

function searchBox(label, oninput) {
  const attributes = { type: "search", placeholder: label, "aria-label": label, oninput };
  return el("input", { ...attributes, spellcheck: false, autocomplete: "off" });
}

/** Each of the `options` is `[value, label]`. */
function select(label, options, onchange) {
  const option = ([value, text]) => el("option", { value }, text);
  return el("select", { "aria-label": label, onchange }, options.map(option));
}

/** Buttons that set `key` to one of `options`, each `[value, label]`, with `also` changed too. */
function chips(label, key, options, also = {}) {
  const chip = ([value, text]) =>
    el(
      "button.chip",
      { value, onclick: () => adjust({ [key]: value, ...also }) },
      text,
      el("small"),
    );
  const buttons = options.map(chip);
  const chosen = () => named(key, options, ([value]) => value)?.[0] ?? "";
  return {
    chosen,
    node: el("div.chips", { role: "group", "aria-label": label }, buttons),
    update(countOf) {
      for (const button of buttons) {
        button.setAttribute("aria-pressed", button.value === chosen());
        button.lastChild.textContent = ` ${number(countOf(button.value))}`;
      }
    },
  };
}

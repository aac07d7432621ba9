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
  const node = el("a", { onpointerdown: aim, onfocus: aim, onclick: aim }, children);
  aim();
  return node;
}

/** A figure as `show` writes it, marked and with its interval if it was simulated. */
function figure(value, show = number) {
  if (!isSimulated(value)) return show(value);
  const interval = `${show(value[1])} to ${show(value[2])}`;
  const title = `Simulated; 95% interval ${interval}`;
  return el("span.simulated", { title }, `~${show(value[0])}`, el("small", ` (${interval})`));
}

const meter = (share) => el("span.meter", { "--share": share, "aria-hidden": true });
const kindTag = (kind) => el("span.kind", { "data-kind": kind }, kind);
const rarityTag = (rarity) => el("span.rarity", { "data-rarity": rarity }, rarityName(rarity));

function pips(colors) {
  if (!colors) return null;
  const name = colorNames(colors);
  const each = Array.from(colors, (color) => el("i", { "data-color": color }));
  return el("span.pips", { role: "img", "aria-label": name, title: name }, each);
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
  const more = el("button.more", { onclick: () => show(pageSize) });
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
  return {
    node: el("div.chips", { role: "group", "aria-label": label }, buttons),
    update(countOf) {
      for (const button of buttons) {
        button.setAttribute("aria-pressed", button.value === setting(key));
        button.lastChild.textContent = ` ${number(countOf(button.value))}`;
      }
    },
  };
}

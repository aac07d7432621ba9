// Charts of amounts and rarities.

/** Up to this many bars have a label each. */
const FEW_BARS = 7;
/** The letters that fit under a chart. */
const MOST_LETTERS = 21;

const chart = (title, aside, ...content) =>
  el("figure.chart", el("figcaption", el("b", title), el("span", aside)), content);

const varies = (amounts) =>
  amounts.most === 0 || amounts.least !== amounts.most || valueOf(amounts.none) > 0;

const hasChart = (amounts) => amounts.most > 0 && varies(amounts);

function barsOf({ least, most, step, bars, none }) {
  const all = unpacked(bars).map((chance, at) => {
    const from = least + at * step;
    return { from, to: Math.min(from + step - 1, most), chance };
  });
  // Beside many thin bars, that of getting none would flatten the rest.
  const showsNone = valueOf(none) > 0 && all.length < FEW_BARS;
  return showsNone ? [{ from: 0, to: 0, chance: none }, ...all] : all;
}

/** A histogram: a bar's area is its chance. The pointer or the arrow keys read out each bar. */
function amountChart(amounts) {
  const bars = barsOf(amounts);
  const longestTick = largest(bars.map((bar) => number(bar.from).length));
  const areFew = bars.length <= FEW_BARS && bars.length * longestTick <= MOST_LETTERS;
  const isSampled = bars.some((bar) => isSimulated(bar.chance));
  const widthOf = (bar) => bar.to - bar.from + 1;
  const tallest = largest(bars.map((bar) => valueOf(bar.chance) / widthOf(bar))) || 1;
  const remarks = [
    valueOf(amounts.none) > 0 && !areFew && ["none ", figure(amounts.none, percent)],
    !areFew && isSampled && "simulated",
  ].filter(Boolean);
  if (!areFew && remarks.length === 0) {
    remarks.push(`up to ${percent(largest(bars.map((bar) => bar.chance)))} a bar`);
  }
  const resting = el(
    "span",
    remarks.map((remark, at) => [at > 0 && " · ", remark]),
  );
  const readout = el("p.readout", { "aria-live": "polite" }, resting);

  let pointed = -1;
  function point(at) {
    pointed = at;
    nodes.forEach((node, other) => node.classList.toggle("pointed", other === at));
    const bar = bars[at];
    const told = bar && el("b", `${range(bar.from, bar.to)}: `, figure(bar.chance, percent));
    readout.replaceChildren(told ?? resting);
  }
  const nodes = bars.map((bar, at) => {
    const size = {
      "--width": widthOf(bar),
      "--share": valueOf(bar.chance) / widthOf(bar) / tallest,
    };
    const label = areFew && valueOf(bar.chance) > 0 && el("small", briefPercent(bar.chance));
    const attributes = { ...size, onpointerenter: () => point(at) };
    return el(bar.to === 0 ? "div.bar.none" : "div.bar", attributes, label, el("i"));
  });
  const onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) point((Math.max(pointed + step, -1) + bars.length) % bars.length);
  };
  const label = `Chance of each amount of ${amounts.measure}; the arrow keys read them out`;
  const [onblur, onpointerleave] = [() => point(-1), () => point(-1)];
  const events = { onkeydown, onblur, onpointerleave };
  const plot = el(
    "div.plot",
    { tabindex: 0, role: "group", "aria-label": label, ...events },
    nodes,
  );

  const ticks = areFew ? bars.map((bar) => bar.from) : [amounts.least, amounts.most];
  const axis = el(
    areFew ? "div.axis.each" : "div.axis",
    ticks.map((it) => el("span", number(it))),
  );
  // The labels have no room for a mark of their own.
  const aside = ["mean ", figure(amounts.mean), areFew && isSampled && " · bars simulated"];
  return chart(capitalized(amounts.measure), aside, plot, axis, readout);
}

function briefPercent(chance) {
  const whole = valueOf(chance) * 100;
  const text = whole < 1 ? "<1" : whole > 99 && whole < 100 ? ">99" : Math.round(whole);
  return `${text}%`;
}

/** Each row has a `label`, a `value`, and any `attributes`. */
function rowChart(title, aside, rows, show) {
  const most = largest(rows.map((row) => valueOf(row.value))) || 1;
  const line = ({ label, value, attributes = {} }) =>
    el(
      "li",
      attributes,
      el("span", label),
      meter(valueOf(value) / most),
      el("span.number", figure(value, show)),
    );
  return chart(title, aside, el("ul.meters", rows.map(line)));
}

function rarityChart(rarities) {
  const row = ([rarity, value]) => ({
    label: rarityName(rarity),
    value,
    attributes: rarityAttributes(rarity),
  });
  return rowChart("Rarities", "mean number", rarities.map(row));
}

const labelled = (figures) => figures.map(([label, value]) => ({ label, value }));

function worthChart({ worthByKind, prices }) {
  const node = rowChart("Worth", "by kind", labelled(worthByKind));
  const used = data.prices[prices];
  const each = used.map((price, at) => [" ", el("span", price, at + 1 < used.length && ",")]);
  if (used.length > 0) node.append(el("p.prices", "Prices:", each));
  return node;
}

/** `valueAt(difficulty)` for each difficulty, with the current one marked; nothing if all are alike. */
function difficultyChart(title, aside, valueAt, current, show) {
  const row = (label, at) => ({
    label,
    value: valueAt(at),
    attributes: { class: at === current ? "" : "other" },
  });
  const rows = data.difficulties.map(row);
  const differ = rows.some(({ value }) => valueOf(value) !== valueOf(rows[0].value));
  return differ && rowChart(title, aside, rows, show);
}

const chartsOf = (gives) => [
  ...amountsOf(gives).filter(hasChart).map(amountChart),
  gives.rarities && rarityChart(gives.rarities),
  gives.variants && rowChart("Variants", "mean number", labelled(gives.variants)),
];

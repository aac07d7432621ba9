// How many rolls it takes to get a card or an item: the curve of `spoils until`.

const MOST_POINTS = 100;
const ROLL_NAMES = { enemy: "win", shop: "stock" };

/** The wait for what has the same `chance` in every roll, in the form of `data.curves`. */
function steadyWait(chance) {
  const each = (work) => (isSimulated(chance) ? chance.map(work) : work(chance));
  const by = (rolls) => each((p) => -Math.expm1(rolls * Math.log1p(-Math.min(p, 1))));
  // A share that is reached exactly on paper must not be missed through rounding.
  const rollsFor = (share) =>
    Math.max(Math.ceil(Math.log1p(-share) / Math.log1p(-valueOf(chance)) - 1e-9), 1);
  const [median, p90, p99] = [0.5, 0.9, 0.99].map(rollsFor);
  const count = Math.min(p99, MOST_POINTS);
  const rolls = Array.from({ length: count }, (_, at) => Math.ceil(((at + 1) * p99) / count));
  const mean = isSimulated(chance) ? [0, 2, 1].map((at) => 1 / chance[at]) : 1 / chance;
  return { ever: 1, mean, median, p90, p99, points: rolls.map((it) => [it, by(it)]) };
}

/** Nothing if one roll bears on the next, and the report has no curve for the name. */
function waitFor(thing, { source, chance, when, isOnlyAfterWins }, difficulty) {
  if (!source.waits && when && !isOnlyAfterWins) return undefined;
  if (!source.waits) return valueOf(chance) < 1 ? steadyWait(chance) : { worst: 1 };
  const [card, item] = [cards.indexOf(thing), items.indexOf(thing)];
  const isIts = ([set, its]) => its.includes(item) || cardSet(set).includes(card);
  return data.curves[onDifficulty(source.waits, difficulty).find(isIts)?.[2]];
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** The pointer or the arrow keys read out each point. */
function curveChart(points, roll) {
  const end = points.at(-1)[0];
  const corners = points.map(([rolls, chance]) => [rolls / end, 1 - valueOf(chance)]);
  const line = [[0, 1], ...corners].join(" ");
  const drawing = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
    svg("polygon", { points: `${line} 1,1` }),
    svg("polyline", { points: line }),
  );
  const [dot, readout] = [el("i.dot"), el("span", { "aria-live": "polite" })];

  let pointed;
  function point(at) {
    pointed = Math.min(Math.max(at, 0), points.length - 1);
    const [rolls, chance] = points[pointed];
    corners[pointed].forEach((share, axis) => dot.style.setProperty(`--${"xy"[axis]}`, share));
    readout.replaceChildren(figure(chance, percent), ` within ${counted(rolls, roll)}`);
  }
  const onpointermove = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    const gaps = corners.map(([x]) => Math.abs(x - (event.clientX - left) / width));
    point(gaps.indexOf(Math.min(...gaps)));
  };
  const onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) point(pointed + step);
  };
  const label = `Chance within each number of ${roll}s; the arrow keys read them out`;
  const events = { onpointermove, onpointerdown: onpointermove, onkeydown };
  const plot = el(
    "div.curve",
    { tabindex: 0, role: "group", "aria-label": label, ...events },
    ["100%", "50%"].map((share) => el("small", share)),
    drawing,
    dot,
  );
  point(points.findIndex(([, chance]) => valueOf(chance) >= valueOf(points.at(-1)[1]) / 2));
  const axis = el("div.axis", el("span", "0"), el("span", counted(end, roll)));
  return chart("Chance so far", readout, plot, axis);
}

function waitView(thing, sighting, difficulty) {
  const wait = waitFor(thing, sighting, difficulty);
  const roll = ROLL_NAMES[sighting.source.kind] ?? "roll";
  if (!wait) {
    const why = "One roll here bears on the next, and the report has no room for this curve.";
    return el("p.remark", prose(`${why} \`spoils until\` works it out.`));
  }
  if (wait.worst === 0) return el("p.remark", "The player has it already.");
  if (wait.worst === 1) return el("p.remark", `It comes with every ${roll}.`);
  const mark = wait.points.some(([, chance]) => isSimulated(chance)) ? "~" : "";
  const within = (label, rolls) => rolls && tile(label, mark + number(rolls));
  const tiles = [
    wait.mean ? tile(`Mean ${roll}s`, figure(wait.mean)) : tile("Ever", figure(wait.ever, percent)),
    within("50% within", wait.median),
    within("90% within", wait.p90),
    within("99% within", wait.p99),
    wait.worst && tile("Certain by", number(wait.worst)),
  ];
  return el("div.wait", el("dl.tiles", tiles), wait.points[0] && curveChart(wait.points, roll));
}

const MOST_NAMED = 3;

/** How long each prize takes, at a source where one roll bears on the next. */
function waitsSection(source, difficulty) {
  const groups = onDifficulty(source.waits ?? [], difficulty) ?? [];
  if (groups.length === 0) return null;
  const roll = ROLL_NAMES[source.kind] ?? "roll";
  const waits = groups.map(([, , curve]) => data.curves[curve]);
  const isSampled = (wait) => wait.points.some(([, chance]) => isSimulated(chance));
  const rolls = (wait, count) => count !== null && (isSampled(wait) ? "~" : "") + number(count);
  const columns = [
    ["Mean", (wait) => wait.mean !== null && figure(wait.mean)],
    ["50% within", (wait) => rolls(wait, wait.median)],
    ["90% within", (wait) => rolls(wait, wait.p90)],
    ["Certain by", (wait) => wait.worst !== null && number(wait.worst)],
    ["Ever", (wait) => wait.mean === null && figure(wait.ever, percent)],
  ].filter(([, cell]) => waits.some(cell));
  const row = ([set, own, curve]) => {
    const things = [
      ...own.map((item) => items[item]),
      ...Array.from(cardSet(set), (card) => cards[card]),
    ];
    const rest = things.length > MOST_NAMED && `${number(things.length - MOST_NAMED)} more`;
    const names = inWords([...things.slice(0, MOST_NAMED).map(thingLink), rest].filter(Boolean));
    const cell = ([, of]) => el("td.number", of(data.curves[curve]) || el("span.nil", "–"));
    return el(
      "tr",
      el("th", { scope: "row" }, things.length > 1 && el("small", "each: "), names),
      columns.map(cell),
    );
  };
  const body = el("tbody");
  const more = paged(body, groups, row, 64, 8);
  const head = el(
    "tr",
    el("th", "Prize"),
    columns.map(([label]) => el("th.number", label)),
  );
  const table = el("table.waits", el("thead", head), body);
  return section(
    "How long its prizes take",
    el("span", `${roll}s until the first copy`),
    table,
    el("div.foot", more),
  );
}

/** The wait at one of the `sightings`: that which the address names, or else the best. */
function waitSection(thing, allSightings, difficulty) {
  // What needs another situation has a wait only if rolls of its own place bring that about.
  const sightings = allSightings.filter((it) => !it.when || waitFor(thing, it, difficulty));
  if (sightings.length === 0) return null;
  const chosen = () => named("drop-at", sightings, ({ source }) => source.id) ?? sightings[0];
  const holder = el("div", waitView(thing, chosen(), difficulty));
  const options = sightings.map(({ source, chance, when }) => {
    const shown = when ? "later" : `${isSimulated(chance) ? "~" : ""}${percent(valueOf(chance))}`;
    return [source.id, `${el("span", sourceName(source)).textContent}, ${shown}`];
  });
  const picker = select(hasKinds ? "Place" : "Table", options, () => {
    adjust({ "drop-at": picker.value });
    holder.replaceChildren(waitView(thing, chosen(), difficulty));
  });
  picker.value = chosen().source.id;
  return section("How long it takes", picker, holder);
}

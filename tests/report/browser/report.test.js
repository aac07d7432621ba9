import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PHONE, fileOf, launch, open, report, spoils } from "./harness.js";
import {
  address,
  back,
  choose,
  focused,
  follow,
  heading,
  jsonLines,
  names,
  press,
  search,
  show,
  texts,
  tile,
} from "./steps.js";

const EMBERFALL = "data/adventure/Emberfall";
const ODDMOOR = ["tests/report/fixtures/Oddmoor", "--cards", "tests/report/fixtures/cards.json"];
const inGacha = (name) => `tests/report/fixtures/gacha/${name}.json`;
const GACHA = [inGacha("tables"), "--config", inGacha("config"), "--items", inGacha("items")];

const emberfall = report(EMBERFALL);
const oddmoor = report(...ODDMOOR);
const gacha = report(...GACHA);
const deckbuilder = report("data/deckbuilder");
const action = report("data/action");
const banner = report("data/cookbook/banner");
const gameOf = (name, files) =>
  Object.entries(files)
    .map(([path, content]) => fileOf(`${name}/${path}`, content).slice(0, -path.length))
    .at(-1);
const table = (name, more) => ({ type: "table", table: name, ...more });
const item = (name, more) => ({ type: "item", itemName: name, ...more });
const moor = report(
  gameOf("moor", {
    "config.json": { name: "Hollow Moor", variables: { depth: 1 } },
    "tables.json": {
      crypt: [table("coffin", { probability: 0.5 })],
      coffin: {
        type: "oneOf",
        entries: [
          table("gems", { weight: 3 }),
          item("Shock"),
          item("Ashok", { when: { if: "depth >= 2" } }),
        ],
      },
      gems: [item("Jace, the Mind Sculptor")],
    },
  }),
);
/** More enemies than one page of the list holds. */
const crowd = report(
  fileOf(
    "Crowd/world/enemies.json",
    Array.from({ length: 260 }, (_, at) => ({
      name: `Imp ${at}`,
      rewards: [
        { type: "gold", count: 1, addMaxCount: 10 },
        { type: "card", cardName: "Fuse Chewer", probability: (at + 1) / 1000 },
      ],
    })),
  ).replace(/.world.enemies\.json$/, ""),
);
const browser = await launch();
after(() => browser.close());

/** A test that also fails on any console message, dialog or request. */
function pageTest(claim, url, run, options) {
  test(claim, async (context) => {
    const { page, trouble } = await open(browser, url, options);
    context.after(() => page.close());
    await run(page);
    assert.deepEqual(trouble, []);
  });
}

/** A test on a wide screen, and again on a phone. */
function testBothWidths(claim, url, run) {
  pageTest(claim, url, run);
  pageTest(`${claim}, on a phone`, url, run, { viewport: PHONE });
}

pageTest("searching and the kinds narrow the list", emberfall, async (page) => {
  await search(page, "COOK gob");
  assert.deepEqual(await names(page), ["Goblin Cook"]);
  await heading(page, "Goblin Cook");
  await search(page, "no such thing");
  assert.deepEqual(await texts(page, ".list .empty"), ["Nothing matches."]);
  await search(page, "");
  await press(page, /^Shops/);
  assert.deepEqual(new Set(await texts(page, ".rows .kind")), new Set(["shop"]));
});

pageTest("a column sorts one way and then the other", emberfall, async (page) => {
  const worthIn = (text) => Number(text.replace(/[~,–]|\(.*/g, ""));
  const worths = async () => (await texts(page, "td[data-column=worth]")).map(worthIn);
  const ascending = (await worths()).sort((a, b) => a - b);
  assert.notDeepEqual(await worths(), ascending);
  await press(page, /^Worth/);
  assert.deepEqual(await worths(), ascending.toReversed());
  await press(page, /^Worth/);
  assert.deepEqual(await worths(), ascending);
});

pageTest(
  "the difficulty changes the figures",
  `${emberfall}#source=enemy/Turnip+Goblin`,
  async (page) => {
    await page.locator(".entry summary").first().click();
    // The entry is 10 gold and up to 20 more, which the difficulty scales.
    for (const [difficulty, amount, mean] of [
      ["Easy", "10–40", 25],
      ["Hard", "10–20", 15],
    ]) {
      await choose(page, difficulty);
      assert.equal(await tile(page, "Gold"), `${mean} mean`);
      assert.equal((await texts(page, ".entry[open] summary .number"))[1], `amount ${amount}`);
      assert.deepEqual(await texts(page, "tr:has([aria-current]) [data-column=gold]"), [`${mean}`]);
    }
    await page.locator(".plot").first().press("ArrowRight");
    assert.deepEqual(await texts(page, ".readout b"), ["10: 9.09%"]);
  },
);

pageTest("the search for a card or item agrees with `spoils find`", emberfall, async (page) => {
  await show(page, "Cards and items");
  for (const name of ["Goblin Pot-Banger", "Lamplighter's Cat", "Honey Cake"]) {
    for (const difficulty of ["Easy", "Insane"]) {
      await search(page, name);
      await choose(page, difficulty);
      const found = jsonLines(
        spoils("find", EMBERFALL, name, "--difficulty", difficulty, "--json"),
      );
      const shown = await page
        .locator(".sightings li")
        .evaluateAll((rows) =>
          rows.map((row) => [
            row.firstChild.textContent.replace(/ \d+ of \d+/, ""),
            row.lastChild.textContent,
          ]),
        );
      const percent = (chance) => `${Number((chance * 100).toPrecision(3))}%`;
      const written = ({ chance, interval }) =>
        interval ? `~${percent(chance)} (${interval.map(percent).join(" to ")})` : percent(chance);
      const expected = found.map((it) => [it.owner, written(it)]);
      assert.deepEqual(shown, expected);
      const inList = await texts(page, "tr:has([aria-current]) td");
      assert.deepEqual(inList, [`${expected.length}`, expected[0][1]]);
    }
  }
});

pageTest(
  "a card is found without its accents, or drops nowhere",
  `${oddmoor}#view=drops`,
  async (page) => {
    await search(page, "aether");
    assert.deepEqual(await names(page), ["Æther Moth"]);
    await search(page, "");
    await press(page, /^Never dropped/);
    assert.deepEqual(await names(page), ["Unsung Verse"]);
    await heading(page, "Unsung Verse");
  },
);

pageTest(
  "a simulated figure has its interval",
  `${emberfall}#source=enemy/Restless+Tenant`,
  async (page) => {
    const likeliest = await page.locator(".drops .number").first().innerText();
    const [, chance, low, high] = likeliest.match(/^~(.+)%\s*\((.+)% to (.+)%\)$/).map(Number);
    assert.ok(low < chance && chance < high);
  },
);

pageTest("findings are folded, filtered and linked", `${oddmoor}#view=findings`, async (page) => {
  await press(page, /^unknown-card/);
  assert.deepEqual(await texts(page, ".finding summary"), ["Also in 1 other place"]);
  await press(page, /^Any code/);
  await press(page, /^Errors/);
  assert.deepEqual(await texts(page, ".finding mark"), ['"cuont"']);
  assert.deepEqual(await texts(page, ".help"), ["Help: did you mean count?"]);
  await page.getByRole("link", { name: "Misspelt" }).click();
  await heading(page, "Misspelt");
  await back(page);
  await search(page, "no such thing");
  assert.deepEqual(await texts(page, ".empty"), ["Nothing matches."]);
});

/** Opens each row of the list in view, with all its entries. */
async function visitEachRow(page, check) {
  for (const [at, name] of (await names(page)).entries()) {
    await page.locator(".rows tbody a:visible").nth(at).click();
    await page.locator(".chosen h2:visible", { hasText: name }).waitFor();
    // The middle of an entry's line may be a link to an item, and its last figure is not.
    const figures = page.locator(".entry summary:visible > :last-child");
    for (const figure of await figures.all()) await figure.click();
    await check(name);
  }
}

pageTest("names stay text, and survive in links", oddmoor, async (page) => {
  const seen = [];
  await choose(page, "<b>Grim & #1");
  for (const view of ["Sources", "Cards and items"]) {
    await show(page, view);
    await visitEachRow(page, async (name) => {
      seen.push(name);
      assert.equal(await page.locator("img, body script").count(), 2);
      await page.reload();
      await heading(page, name);
    });
  }
  for (const name of [
    "</script><b>",
    "</script><b>Card",
    "<img src=x onerror=alert(1)>",
    "<!--<script> {{script}} a&b=c#d 100% \\u{1b}[2J\\u{202e}",
  ]) {
    assert.ok(seen.includes(name), name);
  }
  assert.deepEqual(await texts(page, ".switch label:has(:checked)"), ["<b>Grim & #1"]);
  await show(page, "Findings");
  assert.ok((await texts(page, ".message")).includes("no card is named <b>Nobody</b>"));
});

pageTest(
  "a link to what is gone says so",
  `${emberfall}#source=enemy/Nobody&source-sort=x`,
  async (page) => {
    assert.deepEqual(await texts(page, ".details .empty"), [
      "This report has no enemy named Nobody.",
    ]);
  },
);

testBothWidths("the figures are those of `odds`, to the digit", oddmoor, async (page) => {
  // Shifter's gold is 12.25, half-way between two roundings, and its first deck has no uncommon.
  for (const name of ["Shifter", "Two Decks", "Uneven Draws"]) {
    await follow(page, name);
    const printed = spoils("odds", ...ODDMOOR, "--enemy", name);
    const [, pays, worth] = printed.match(/: pays (.+) of the time, worth (.+) gold/);
    assert.equal(await tile(page, "Worth"), `${worth} gold`);
    assert.equal(await tile(page, "Pays anything"), pays);
    for (const [, measure, mean] of printed.matchAll(/^ {2}(\w+): mean (.+)$/gm)) {
      const shown = await tile(page, measure[0].toUpperCase() + measure.slice(1));
      assert.equal(shown.replace(/ (mean|always)$/, ""), mean);
    }
    assert.deepEqual(await texts(page, ".fault"), []);
    await back(page);
  }
});

testBothWidths(
  "places come by chance, also where the deck varies",
  `${oddmoor}#view=drops&drop=card/Peat+Golem`,
  async (page) => {
    const places = await texts(page, ".sightings .name");
    assert.deepEqual(places.toSorted(), ["Shifter", "Two Decks", "Uneven Draws"]);
    const chances = await texts(page, ".sightings .number");
    assert.equal(chances[places.indexOf("Shifter")], "50%");
    const values = chances.map((text) => parseFloat(text.replace("~", "")));
    assert.deepEqual(
      values,
      values.toSorted((a, b) => b - a),
    );
  },
);

testBothWidths("a misspelt name gets the nearest", emberfall, async (page) => {
  await search(page, "Gobiln Cok");
  assert.equal((await names(page))[0], "Goblin Cook");
  await search(page, "Lamplihgters Cat");
  await follow(page, /^Search the cards and items/);
  assert.deepEqual(await texts(page, ".guess"), ["No name has “Lamplihgters Cat”. The nearest:"]);
  assert.equal((await names(page))[0], "Lamplighter's Cat");
  await search(page, "huney");
  assert.ok((await names(page)).includes("Honey Cake"));
});

testBothWidths("what drops nowhere has the reason of `find`", emberfall, async (page) => {
  await show(page, "Cards and items");
  await press(page, /^Never dropped/);
  const missing = await names(page);
  assert.ok(missing.length > 1);
  for (const name of missing) {
    await follow(page, name);
    const [, why] = spoils("find", EMBERFALL, name).trim().split(" drops nowhere: ");
    const expected = `It drops nowhere on Normal: ${why.replaceAll("`", "")}.`;
    assert.deepEqual(await texts(page, ".nowhere"), [expected]);
    await back(page);
  }
});

testBothWidths(
  "the address names the view, the owner and the difficulty, in any case",
  `${emberfall}#VIEW=Sources&Source=ENEMY/goblin+cook&difficulty=hARD`,
  async (page) => {
    await heading(page, "Goblin Cook");
    assert.deepEqual(await texts(page, ".switch label:has(:checked)"), ["Hard"]);
    await page.evaluate(() => (location.hash = "source=vharza"));
    await heading(page, "Vharza");
    await follow(page, "Cards and items");
    await follow(page, "Honey Cake");
    await choose(page, "Easy");
    const { view, drop, difficulty } = await address(page);
    assert.deepEqual([view, drop, difficulty], ["drops", "item/Honey Cake", "Easy"]);
    await page.reload();
    await heading(page, "Honey Cake");
    assert.deepEqual(await texts(page, ".switch label:has(:checked)"), ["Easy"]);
  },
);

const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

testBothWidths(
  "going back finds the place again",
  `${crowd}#view=drops&drop=card/Fuse+Chewer`,
  async (page) => {
    await page
      .locator(".details")
      .getByRole("button", { name: /^Show more/ })
      .click();
    const far = page.locator(".sightings:visible").getByRole("link", { name: "Imp 100" });
    await far.scrollIntoViewIfNeeded();
    const top = await topOf(far);
    await far.click();
    await heading(page, "Imp 100");
    // The same pane shows the card anew before the reader is back.
    await choose(page, "Hard");
    await follow(page, "Fuse Chewer");
    await back(page);
    await heading(page, "Imp 100");
    assert.deepEqual(await texts(page, ".switch label:has(:checked)"), ["Hard"]);
    await back(page);
    assert.deepEqual(await texts(page, ".switch label:has(:checked)"), ["Normal"]);
    assert.equal(await topOf(far), top);
    assert.equal(await focused(page), "a Imp 100");
  },
);

testBothWidths("the list keeps its place", crowd, async (page) => {
  await press(page, /^Show more/);
  const far = page.locator(".rows").getByRole("link", { name: "Imp 230" });
  await far.scrollIntoViewIfNeeded();
  const top = await topOf(far);
  await choose(page, "Insane");
  assert.equal(await topOf(far), top);
  await far.click();
  await heading(page, "Imp 230");
  await choose(page, "Easy");
  await heading(page, "Imp 230");
  await back(page);
  assert.equal(await topOf(far), top);
});

testBothWidths("the focus moves to each new heading, and back", emberfall, async (page) => {
  const enter = (link) => page.getByRole("link", { name: link }).first().press("Enter");
  await enter("Goblin Cook");
  assert.equal(await focused(page), "h2 Goblin Cook enemy");
  const [drop] = await texts(page, ".drops a");
  await enter(drop);
  assert.ok((await focused(page)).startsWith(`h2 ${drop}`));
  await enter(/^Cards and items/);
  assert.match(await focused(page), /^h2 /);
  await back(page);
  assert.match(await focused(page), /^a Cards and items/);
  await back(page);
  assert.equal(await focused(page), `a ${drop}`);
  await page.keyboard.press("Escape");
  assert.match(await focused(page), /^a Goblin Cook/);
});

testBothWidths("one list has all that cannot pay", `${oddmoor}#view=dead`, async (page) => {
  const owners = await texts(page, ".dead .label a");
  const quotes = await texts(page, ".dead pre");
  assert.equal(quotes.length, owners.length);
  const quotedFor = (owner) => quotes.filter((_, at) => owners[at] === owner).join("\n");
  assert.match(quotedFor("Bare Shelves"), /Bare Shelves/);
  assert.match(quotedFor("Dragon Dealer"), /^{ "type": "card", "colors": \["green"\], /);
  assert.match(quotedFor("Mothkeeper"), /"rarity": \["rare"\].*\n.*"probability": 0/);
  assert.match(quotedFor("Misspelt"), /cuont/);
  assert.equal(quotedFor("Shifter"), "");
  await search(page, "shelves");
  assert.deepEqual(await texts(page, ".dead .message"), ["this shop has no entries"]);
  await follow(page, "Bare Shelves");
  assert.equal(await page.locator("[aria-current] .flag").getAttribute("title"), "No entries");
});

testBothWidths("an enemy's gold and its rares can be found", emberfall, async (page) => {
  const rows = jsonLines(spoils("table", EMBERFALL, "--json"));
  await page.getByRole("combobox", { name: "Rarity" }).selectOption("rare");
  const count = rows.filter((row) => row.rarities.rare > 0).length;
  assert.ok(count < rows.length);
  assert.equal((await names(page)).length, count);
  await search(page, "Vharza");
  assert.equal((await texts(page, "td[data-column=gold]"))[0], "500");
  await follow(page, "Vharza");
  const rarities = async () => new Set(await texts(page, ".drops .rarity"));
  assert.ok((await rarities()).size > 1);
  await page.locator(".details").getByRole("button", { name: /^Rare/ }).click();
  assert.deepEqual(await rarities(), new Set(["rare"]));
  await page.reload();
  assert.deepEqual(await rarities(), new Set(["rare"]));
});

// At these prices, what a generated deck adds to the worth is known to all the digits shown.
const pennies = ["common", "uncommon", "rare", "mythicrare"].map((it) => `--price=${it}=1`);
const cheap = report(EMBERFALL, ...pennies);

testBothWidths("an interval is shown only where its ends differ", cheap, async (page) => {
  await follow(page, "Abbey Mouser");
  const figures = await texts(page, ".details .simulated");
  assert.equal(await tile(page, "Worth"), "~22.3 gold");
  assert.ok(figures.some((text) => text.includes(" to ")));
  for (const text of figures) assert.doesNotMatch(text, /\((.+) to \1\)/);
});

const chartRows = (page, title) =>
  texts(page, `.chart:has(figcaption:has-text("${title}")) li > :not(.meter)`);

testBothWidths(
  "a tables file has the game's own rarities, variants and prices",
  `${gacha}#source=crate`,
  async (page) => {
    assert.deepEqual(await chartRows(page, "Rarities"), ["junk", "0.9", "epic", "0.1"]);
    assert.deepEqual(await chartRows(page, "Variants"), ["gilded", "0.25"]);
    await page.locator(".details").getByRole("button", { name: /^Epic/ }).click();
    assert.deepEqual(await texts(page, ".drops a"), ["Storm Lance", "Tide Bow"]);
    await page.evaluate(() => (location.hash = "source=banner"));
    await heading(page, "banner");
    assert.deepEqual(await chartRows(page, "by kind"), ["items", "19", "dust", "15"]);
    assert.match((await texts(page, ".prices"))[0], /junk 1, legendary 900, dust 3/);
  },
);

pageTest("a reward file is one place", report("data/rewards/pity.json"), async (page) => {
  assert.deepEqual(await names(page), ["pity.json"]);
  await page.locator(".drops a").first().click();
  const [name] = await names(page);
  const [wait] = jsonLines(spoils("until", "data/rewards/pity.json", "--get", name, "--json"));
  assert.equal(await tile(page, "90% within"), `${wait.p90}`);
});

testBothWidths("the curve of a name is that of `until`", `${gacha}#view=drops`, async (page) => {
  const tables = JSON.parse(
    readFileSync(new URL("../fixtures/gacha/tables.json", import.meta.url)),
  );
  for (const [name, table] of [
    ["Moon Crown", "banner"],
    ["Storm Lance", "chest"],
    ["Tide Bow", "chest"],
    ["Tide Bow", "crate"],
  ]) {
    await search(page, name);
    await follow(page, name);
    await page.getByRole("combobox", { name: "Table" }).selectOption(`table/${table}`);
    const file = fileOf(`${table}.json`, tables[table]);
    const until = (...more) =>
      jsonLines(spoils("until", file, ...GACHA.slice(1), "--get", name, "--json", ...more))[0];
    const { mean, median, p90, p99, worst } = until();
    const labels = ["Mean rolls", "50% within", "90% within", "99% within", "Certain by"];
    assert.deepEqual(
      await Promise.all(labels.map((label) => tile(page, label))),
      [Number(mean.toPrecision(3)), median, p90, p99, worst].map((it) => it?.toString()),
    );
    await page.locator(".curve").press("ArrowRight");
    const [readout] = await texts(page, ".wait figcaption > span");
    const [, chance, rolls] = readout.match(/^(.+)% within (\d+) rolls$/);
    assert.equal(Number(chance), Number((until("--within", rolls).within * 100).toPrecision(3)));
    await back(page);
  }
});

testBothWidths("a game's page has its name, and nothing that it lacks", moor, async (page) => {
  assert.match(await page.title(), /Hollow Moor/);
  assert.deepEqual(
    (await texts(page, "nav a")).map((tab) => tab.split(" ")[0]),
    ["Tables", "Items"],
  );
  await follow(page, "coffin");
  const said = await page.locator("body").innerText();
  assert.doesNotMatch(said, /forge|normal|worth|card|gold|colour|enemy|common|best chance/i);
  assert.match(said, /assume that depth is 1/);
});

testBothWidths(
  "a table is a tree of chances and conditions",
  `${moor}#source=coffin`,
  async (page) => {
    const branches = () =>
      page
        .locator(".branch")
        .evaluateAll((rows) =>
          rows.map((row) => [row.children[0].textContent, row.children[1].textContent]),
        );
    assert.deepEqual(await branches(), [
      ["The table gems", "chance 75%"],
      ["Shock", "chance 25%"],
      ["Ashok only if depth is at least 2", "chance 0%"],
    ]);
    await page.locator(".within > summary").click();
    await page.locator(".within .branch").waitFor();
    assert.deepEqual((await branches())[1], ["Jace, the Mind Sculptor", "chance 100%"]);
    assert.deepEqual(await texts(page, ".later-drops li"), ["Ashok (later, when depth is 2)20%"]);
    assert.deepEqual(await texts(page, ".users a"), ["crypt"]);
  },
);

testBothWidths(
  "a name shows the tables that lead to it",
  `${moor}#view=drops&drop=jace,+the+mind+sculptor`,
  async (page) => {
    assert.deepEqual(await texts(page, ".sightings .name"), [
      "gems",
      "coffin through gems",
      "crypt through coffin › gems",
    ]);
    assert.equal(await tile(page, "In a first roll"), "100% at best");
  },
);

testBothWidths(
  "a table with a memory leads with its waits, and shows its formulas whole",
  `${banner}#source=rewards`,
  async (page) => {
    assert.equal((await texts(page, ".details h3"))[0], "How long its prizes take");
    assert.deepEqual(await texts(page, ".waits tbody tr:first-child > *"), [
      "Featured",
      "93.4",
      "80",
      "155",
      "180",
    ]);
    assert.equal(
      (await texts(page, ".branch .field"))[0],
      "probability 0.6% + 6% * max(0, misses - 72) = 0.6%",
    );
  },
);

pageTest(
  "nothing of a game sticks out on a phone",
  deckbuilder,
  (page) =>
    visitEachRow(page, async (name) => {
      assert.equal(
        await page.locator(".details").evaluate((pane) => pane.scrollWidth - pane.clientWidth),
        0,
        name,
      );
      await follow(page, "All tables");
    }),
  { viewport: PHONE },
);

pageTest(
  "back from a search's result leads to what was open before it",
  emberfall,
  async (page) => {
    await follow(page, "Goblin Cook");
    await page.keyboard.type("/vharza");
    await page.keyboard.press("Enter");
    await heading(page, "Vharza");
    await back(page);
    assert.deepEqual(await texts(page, ".details h2"), ["Goblin Cook enemy"]);
  },
);

testBothWidths(
  "a slip is offered its name, also within others and word by word",
  `${moor}#view=drops`,
  async (page) => {
    await search(page, "Shok");
    assert.deepEqual(await names(page), ["Ashok", "Shock"]);
    await search(page, "jace mind sculpter");
    assert.deepEqual(await names(page), ["Jace, the Mind Sculptor"]);
  },
);

testBothWidths(
  "the filter of drops outlasts a change of difficulty",
  `${emberfall}#source=Vharza`,
  async (page) => {
    const filter = page.getByRole("searchbox", { name: /^Filter/ });
    await filter.fill("dragon");
    await choose(page, "Hard");
    assert.equal(await filter.inputValue(), "dragon");
    const drops = await texts(page, ".drops a");
    assert.ok(drops.length > 0 && drops.every((name) => /dragon/i.test(name)));
  },
);

pageTest(
  "on a phone the search, the first row and every tab are in reach",
  oddmoor,
  async (page) => {
    const [first] = await names(page);
    await page.locator(".rows tbody a").first().press("Enter");
    await page.keyboard.press("Escape");
    assert.ok((await focused(page)).startsWith(`a ${first}`));
    await page.keyboard.press("Enter");
    await page.keyboard.type("/shift");
    assert.deepEqual(await names(page), ["Shifter"]);
    const tabs = await page
      .locator("nav a")
      .evaluateAll((all) =>
        all.map(
          (tab) =>
            tab.getBoundingClientRect().right <= tab.parentNode.getBoundingClientRect().right + 0.5,
        ),
      );
    assert.deepEqual(tabs, [true, true, true, true]);
  },
  { viewport: PHONE },
);

/** Too many ways for the names to go, so that the number of items is simulated. */
const sampled = report(
  gameOf("sampled", {
    "items.json": Array.from({ length: 200 }, (_, at) => ({
      name: `Gem ${at}`,
      stats: { drop: 1 / (at + 1) ** 2 },
    })),
    "bag.json": {
      type: "item",
      weightBy: "drop",
      count: 7,
      ifOwned: { copies: 1, entries: [{ type: "life" }] },
    },
  }),
);

testBothWidths(
  "the labels of a simulated chart stand apart",
  `${sampled}#source=bag`,
  async (page) => {
    const chart = page.locator(".chart:visible", { hasText: "bars simulated" }).first();
    const boxes = await chart.locator(".bar small").evaluateAll((labels) =>
      labels.map((label) => {
        const text = new Range();
        text.selectNodeContents(label);
        const { left, right } = text.getBoundingClientRect();
        return [left, right];
      }),
    );
    assert.ok(boxes.length >= 6);
    boxes.slice(1).forEach(([left], at) => assert.ok(left > boxes[at][1], `label ${at + 1}`));
  },
);

pageTest("the keyboard is enough", emberfall, async (page) => {
  await page.keyboard.type("/goblin");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await heading(page, (await names(page))[1]);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".details :focus").count(), 1);
});

pageTest(
  "a phone shows the list or the details, and nothing sticks out",
  emberfall,
  (page) =>
    visitEachRow(page, async (name) => {
      assert.deepEqual(await names(page), []);
      const excess = (pane) =>
        Math.max(pane.scrollWidth - pane.clientWidth, pane.offsetWidth - innerWidth);
      assert.equal(await page.locator(".details").evaluate(excess), 0, name);
      await page.getByRole("link", { name: "All sources" }).click();
      await page.locator(".list").waitFor();
    }),
  { viewport: PHONE },
);

pageTest("an item shows its amount, its variants and its parts", action, async (page) => {
  await page.goto(`${action}#view=sources&source=monster`);
  await heading(page, "monster");
  const shown = () => page.locator(".details:visible").innerText();
  assert.match(await shown(), /Iron Ore\s+mean 0\.55\s+10%/);
  assert.match(await shown(), /a stack of 3.+8/);

  await page.goto(`${action}#view=sources&source=gear`);
  await heading(page, "gear");
  assert.match(await shown(), /25% magic and 5% rare/);
  assert.match(await shown(), /Each item has these parts:[^]*among Flaming, Frozen/);

  await page.goto(`${action}#view=sources&source=elite`);
  await heading(page, "elite");
  await page.locator("details.within summary").last().click();
  await page.getByText("38.5% magic and 7.69% rare").waitFor();

  await page.goto(`${action}#view=drops&drop=Vampiric`);
  await heading(page, "Vampiric");
  assert.match(await shown(), /gear \(as a part\)/);
});

test("the policy refuses markup and styles that are not the page's own", async () => {
  const { page } = await open(browser, emberfall);
  await assert.rejects(
    page.evaluate(() => (document.body.innerHTML = "<b>")),
    /TrustedHTML|Trusted Type|Sink type/i,
  );
  const display = await page.evaluate(() => {
    const style = document.createElement("style");
    style.textContent = "body { display: none }";
    document.head.append(style);
    return getComputedStyle(document.body).display;
  });
  assert.equal(display, "grid");
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  assert.match(policy, /^default-src 'none';/);
  await page.close();
});

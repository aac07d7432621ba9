import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, launch, open, report, spoils } from "./harness.js";

const EMBERFALL = "data/adventure/Emberfall";
const emberfall = report(EMBERFALL);
const oddmoor = report(
  "tests/report/fixtures/Oddmoor",
  "--cards",
  "tests/report/fixtures/cards.json",
);
const browser = await launch();
after(() => browser.close());

/** A test that also fails on any console message, dialog or request. */
function pageTest(claim, url, run, options) {
  test(claim, async () => {
    const { page, trouble } = await open(browser, url, options);
    await run(page);
    assert.deepEqual(trouble, []);
    await page.close();
  });
}

const texts = (page, selector) => page.locator(`${selector}:visible`).allTextContents();
const names = (page) => texts(page, ".rows tbody a > :first-child");
const search = (page, text) => page.getByRole("searchbox", { name: /^Search/ }).fill(text);
const press = (page, name) => page.getByRole("button", { name }).click();
const choose = (page, difficulty) => page.locator(".switch").getByText(difficulty).click();
const heading = (page, text) => page.locator("h2:visible", { hasText: text }).waitFor();
const tile = async (page, label) => (await texts(page, `.tile:has(dt:text-is("${label}")) dd`))[0];
const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);

async function show(page, view) {
  await page.locator("nav").getByRole("link", { name: view }).click();
  await page.locator("nav [aria-current]", { hasText: view }).waitFor();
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
    assert.match((await texts(page, ".nowhere"))[0], /drops nowhere on Calm/);
  },
);

pageTest(
  "a simulated figure has its interval",
  `${oddmoor}#source=enemy/Uneven+Draws`,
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
  await page.goBack();
  await search(page, "no such thing");
  assert.deepEqual(await texts(page, ".empty"), ["Nothing matches."]);
});

/** Opens each row of the list in view, with all its entries. */
async function visitEachRow(page, check) {
  for (const [at, name] of (await names(page)).entries()) {
    await page.locator(".rows tbody a:visible").nth(at).click();
    await page.locator(".chosen h2:visible", { hasText: name }).waitFor();
    for (const entry of await page.locator(".entry summary:visible").all()) await entry.click();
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
      const excess = (pane) => pane.scrollWidth - innerWidth;
      assert.equal(await page.locator(".details").evaluate(excess), 0, name);
      await page.getByRole("link", { name: "All sources" }).click();
      await page.locator(".list").waitFor();
    }),
  { viewport: PHONE, hasTouch: true, isMobile: true },
);

test("the policy refuses markup and styles that are not the page's own", async () => {
  const { page } = await open(browser, emberfall);
  await assert.rejects(
    page.evaluate(() => (document.body.innerHTML = "<b>")),
    /TrustedHTML/,
  );
  await assert.rejects(page.addStyleTag({ content: "b {}" }), /Content Security Policy/);
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  assert.match(policy, /^default-src 'none';/);
  await page.close();
});

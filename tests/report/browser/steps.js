// What a reader does with a page, and sees in it.

export const texts = (page, selector) => page.locator(`${selector}:visible`).allTextContents();
export const names = (page) => texts(page, ".rows tbody a > :first-child");
export const search = (page, text) => page.getByRole("searchbox", { name: /^Search/ }).fill(text);
export const press = (page, name) => page.getByRole("button", { name }).click();
export const choose = (page, difficulty) => page.locator(".switch").getByText(difficulty).click();
export const heading = (page, text) => page.locator("h2:visible", { hasText: text }).waitFor();
export const tile = async (page, label) =>
  (await texts(page, `.tile:has(dt:text-is("${label}")) dd`))[0];
export const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);

export async function show(page, view) {
  await page.locator("nav").getByRole("link", { name: view }).click();
  await page.locator("nav [aria-current]", { hasText: view }).waitFor();
}

export const follow = (page, name) => page.getByRole("link", { name }).first().click();
export const focused = (page) =>
  page.evaluate(() => `${document.activeElement.localName} ${document.activeElement.textContent}`);
export const address = (page) =>
  page.evaluate(() => Object.fromEntries(new URLSearchParams(location.hash.slice(1))));

/** The browser's back button, once the page has followed it. */
export const back = (page) =>
  page.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("popstate", () => done(), { once: true });
        history.back();
      }),
  );

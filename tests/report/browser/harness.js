// Making reports with the `spoils` that $SPOILS names, and opening them in the browser that
// $SPOILS_BROWSER names: `chromium`, which is the default, or `firefox`.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "spoils-report-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740 };

export function spoils(...args) {
  const program = process.env.SPOILS ?? join(ROOT, "target/debug/spoils");
  return execFileSync(program, args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" });
}

/** Writes a JSON file that lasts for this run, and returns its path. */
export function fileOf(name, content) {
  const file = join(folder, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(content));
  return file;
}

let reports = 0;

/** Returns the report's URL. */
export function report(...args) {
  const file = join(folder, `${reports++}.html`);
  spoils("report", ...args, "-o", file);
  return pathToFileURL(file).href;
}

function program(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = folders.flatMap((it) => names.map((name) => join(it, name))).find(existsSync);
  if (!found) throw new Error(`there is no ${names[0]} on PATH`);
  return found;
}

export function launch() {
  if (process.env.SPOILS_BROWSER === "firefox") {
    // This channel drives a stock Firefox, and not Playwright's own build.
    const executablePath = program("firefox", "firefox-esr");
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  const executablePath = program("chromium", "chromium-browser", "google-chrome");
  // Chromium cannot start its sandbox as root.
  const chromiumSandbox = process.getuid?.() !== 0;
  return chromium.launch({ executablePath, chromiumSandbox, args: ["--disable-quic"] });
}

/** Opens a page. `trouble` gathers its errors, its dialogs, and its requests for anything else. */
export async function open(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: DESKTOP, ...options });
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("dialog", (dialog) => (trouble.push(dialog.message()), dialog.dismiss()));
  page.on("request", (request) => {
    if (request.url().split("#")[0] !== url.split("#")[0]) trouble.push(request.url());
  });
  await page.goto(url);
  return { page, trouble };
}

// Making reports with the `spoils` that $SPOILS names, and opening them in Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "spoils-report-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740 };

export function spoils(...args) {
  const program = process.env.SPOILS ?? join(ROOT, "target/debug/spoils");
  return execFileSync(program, args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" });
}

let reports = 0;

/** Returns the report's URL. */
export function report(...args) {
  const file = join(folder, `${reports++}.html`);
  spoils("report", ...args, "-o", file);
  return pathToFileURL(file).href;
}

export function launch() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = candidates.find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH");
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

// Prints the size of a report and how long it takes to make and to use, as medians of five runs.
//
//     SPOILS=$PWD/target/release/spoils node tests/report/browser/measure.js PLANE [OPTIONS]

import { statSync } from "node:fs";
import { launch, open, report } from "./harness.js";

const RUNS = 5;

async function median(label, measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  console.log(`${label}: ${Math.round(times.sort((a, b) => a - b)[RUNS >> 1])} ms`);
}

/** From the start of navigation to the frame after the page is built. */
async function timeToOpen(url) {
  const { page, trouble } = await open(browser, url);
  const time = await page.evaluate(
    () =>
      new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))),
  );
  if (trouble.length > 0) throw new Error(trouble.join("\n"));
  await page.close();
  return time;
}

let url;
await median("making it", () => {
  const start = performance.now();
  url = report(...process.argv.slice(2));
  return performance.now() - start;
});
console.log(`size: ${(statSync(new URL(url)).size / 1e6).toFixed(2)} MB`);
const browser = await launch();
await median("opening the sources", () => timeToOpen(url));
await median("opening the cards and items", () => timeToOpen(`${url}#view=drops`));
await browser.close();

// usage: node compare.mjs MODULE.wasm EXPECTED.txt...
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [modulePath, ...expectedPaths] = process.argv.slice(2);

// It is given no imports, so it can reach no clock, file or source of randomness.
const { instance } = await WebAssembly.instantiate(readFileSync(modulePath), {});
const { memory, text_start, text_length } = instance.exports;
const [start, length] = [text_start(), text_length()];
const actual = new TextDecoder().decode(new Uint8Array(memory.buffer, start, length));

assert.equal(actual, expectedPaths.map((path) => readFileSync(path, "utf8")).join(""));
console.log(`wasm32: all ${actual.trimEnd().split("\n").length} lines of the golden vectors match`);

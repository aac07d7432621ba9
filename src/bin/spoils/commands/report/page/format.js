// Numbers and words, to the same digits as on the command line.

const WHOLE = new Intl.NumberFormat("en");

/** As Rust has it: what is exactly half-way goes to the even digit, where `toFixed` goes up. */
function toDecimals(value, decimals) {
  const [, cut] = value.toFixed(decimals + 30).match(/^(.*[02468])\.?50{29}$/) ?? [];
  return cut ?? value.toFixed(decimals);
}

/** To three digits, or to whole units if that is more. */
function number(value) {
  if (value < 0) return `−${number(-value)}`;
  const decimals = Math.min(Math.max(2 - Math.floor(Math.log10(value)), 0), 12);
  const text = toDecimals(value, decimals);
  return decimals === 0 ? WHOLE.format(Number(text)) : text.replace(/\.?0*$/, "");
}

function percent(chance) {
  const hundredths = chance * 100;
  return hundredths >= 99.95 && hundredths < 99.999999 ? ">99.9%" : `${number(hundredths)}%`;
}

const range = (least, most) =>
  least === most ? number(least) : `${number(least)}–${number(most)}`;
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const inWords = (parts, last = "and") =>
  parts.map((part, at) => [at === 0 ? "" : at + 1 < parts.length ? ", " : ` ${last} `, part]);
/** Such as ` on Hard`, or nothing in a game with no difficulties. */
const onNamed = (difficulty) =>
  data.difficulties[difficulty] && ` on ${data.difficulties[difficulty]}`;
const pluralOf = (kind) => capitalized(kind === "enemy" ? "enemies" : `${kind}s`);

const RARITY_NAMES = new Map(Object.entries({ basicland: "basic land", mythicrare: "mythic" }));
const rarityName = (rarity) => RARITY_NAMES.get(rarity) ?? rarity;

const COLOR_NAMES = { W: "white", U: "blue", B: "black", R: "red", G: "green", C: "colourless" };
const colorNames = (colors) => Array.from(colors, (color) => COLOR_NAMES[color]).join(", ");

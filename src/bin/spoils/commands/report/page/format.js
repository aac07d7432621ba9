// Numbers and words, to the same digits as on the command line.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

const number = (value) => (value >= 100 ? WHOLE : THREE_DIGITS).format(value);

function percent(chance) {
  return chance >= 0.9995 && chance < 1 ? ">99.9%" : `${number(Math.min(chance, 1) * 100)}%`;
}

const range = (least, most) =>
  least === most ? number(least) : `${number(least)}–${number(most)}`;
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

const RARITY_NAMES = { basicland: "basic land", mythicrare: "mythic" };
const rarityName = (rarity) => RARITY_NAMES[rarity] ?? rarity;

const COLOR_NAMES = { W: "white", U: "blue", B: "black", R: "red", G: "green", C: "colourless" };
const colorNames = (colors) => Array.from(colors, (color) => COLOR_NAMES[color]).join(", ");

// The names that a search was probably meant for.

const MOST_NEAREST = 8;

/**
 * How many letters must be added, removed, changed or swapped to make `word` the start of `name`,
 * and to make it all of `name`. Both are `Infinity` if that takes more than `most`.
 */
function editsTo(word, name, most) {
  const width = Math.min(name.length, word.length + most);
  let [before, last] = [[], Array.from({ length: width + 1 }, (_, at) => at)];
  for (let row = 1; row <= word.length; row++) {
    const next = [row];
    for (let at = 1; at <= width; at++) {
      const change = word[row - 1] === name[at - 1] ? 0 : 1;
      next[at] = Math.min(last[at] + 1, next[at - 1] + 1, last[at - 1] + change);
      if (row > 1 && at > 1 && word[row - 1] === name[at - 2] && word[row - 2] === name[at - 1]) {
        next[at] = Math.min(next[at], before[at - 2] + 1);
      }
    }
    if (Math.min(...next) > most) return [Infinity, Infinity];
    [before, last] = [last, next];
  }
  return [Math.min(...last), last[width] + name.length - width];
}

/** As in `spoils find`, a slip is allowed in three letters. */
const mostSlips = (word) => Math.min(Math.floor(word.length / 3), 4);
const wordsOf = (folded) => folded.split(/[^\p{L}\p{N}']+/u).filter(Boolean);

/** Whether each word of `query` starts a word of the folded name. */
function startsWords(query, folded) {
  const words = wordsOf(folded);
  return wordsOf(fold(query)).every((typed) => words.some((word) => word.startsWith(typed)));
}

/** The rows whose `folded` name is nearest, as a whole or word by word. */
function nearest(query, rows) {
  const whole = fold(query);
  if (whole.length < 3) return [];
  const slipsIn = wordsOf(whole).map((typed) =>
    cached((word) => {
      const [toStart] = editsTo(typed, word, mostSlips(typed));
      return toStart <= mostSlips(typed) ? toStart : Infinity;
    }),
  );
  const distances = ({ folded }) => {
    const [toStart, toAll] = editsTo(whole, folded, mostSlips(whole));
    const words = wordsOf(folded);
    const byWords = slipsIn.length
      ? sum(slipsIn.map((slips) => Math.min(...words.map(slips))))
      : Infinity;
    return [
      Math.min(toStart <= mostSlips(whole) ? toStart : Infinity, byWords),
      Math.min(toAll, 99),
    ];
  };
  const near = rows
    .map((row) => [...distances(row), row])
    .filter(([slips]) => slips < Infinity)
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return near
    .filter(([slips]) => slips <= near[0][0] + 1)
    .slice(0, MOST_NEAREST)
    .map((keyed) => keyed[2]);
}

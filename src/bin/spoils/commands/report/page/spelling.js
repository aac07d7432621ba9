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

/** The rows whose `folded` name is nearest. As in `spoils find`, a slip is allowed in three letters. */
function nearest(query, rows) {
  const word = fold(query);
  if (word.length < 3) return [];
  const most = Math.min(Math.floor(word.length / 3), 4);
  const near = rows
    .map((row) => [...editsTo(word, row.folded, most), row])
    .filter(([toStart]) => toStart <= most)
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return near
    .filter(([toStart]) => toStart <= near[0][0] + 1)
    .slice(0, MOST_NEAREST)
    .map((keyed) => keyed[2]);
}

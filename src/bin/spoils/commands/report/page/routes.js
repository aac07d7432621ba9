// How tables lead to one another, and through them to a card or an item.

const FIRST_USERS = 24;

/** For each table that gives `thing` through others, the next on the shortest way to it. */
function nextTablesTo(thing) {
  const next = new Map();
  if (!data.sources.some((source) => source.uses)) return next;
  const [card, item] = [cards.indexOf(thing), items.indexOf(thing)];
  const reached = data.sources.filter((source) => {
    const [set, own] = unpacked(source.own);
    return own && (own.includes(item) || (card >= 0 && cardSet(set).includes(card)));
  });
  for (const source of reached) next.set(source, null);
  for (const source of reached) {
    for (const user of (source.usedBy ?? []).filter((user) => !next.has(user))) {
      next.set(user, source);
      reached.push(user);
    }
  }
  return next;
}

function routeFrom(source, next) {
  const steps = [];
  for (let step = next.get(source); step; step = next.get(step)) steps.push(step);
  const links = steps.map((step, at) => [at > 0 && " › ", sourceLink(step)]);
  return steps.length > 0 && el("small.route", " through ", links);
}

function usersSection({ usedBy }) {
  if (!usedBy) return null;
  const list = el("ul.users");
  const more = paged(list, usedBy, (user) => el("li", sourceLink(user)), 200, FIRST_USERS);
  return section("Used by", null, list, el("div.foot", more));
}

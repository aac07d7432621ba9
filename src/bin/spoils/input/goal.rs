//! What `--get` and `--having` ask for.

use std::fmt;

use spoils::analysis::{Goal, Having};
use spoils::{Code, Error, Escaped, Resolver};

use super::Subject;
use crate::failure::Failure;
use crate::output::note;

/// The options as they were written. They display as a phrase.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub get: &'a str,
    pub having: &'a [String],
}

impl Wanted<'_> {
    pub fn goal<'g>(self, resolver: &Resolver) -> Result<Goal<'g>, Failure> {
        let is_a_name = resolver.card(self.get).is_some() || resolver.item(self.get).is_some();
        let mut goal = match prefixed(self.get).filter(|_| !is_a_name) {
            Some((prefix, name)) if prefix == "card" => Goal::card(name),
            Some((prefix, name)) if prefix == "item" => Goal::item(name),
            Some((prefix, name)) if prefix == "custom" => Goal::custom(name),
            prefixed => match prefixed.and_then(named_trait) {
                Some(having) => Goal::any().having(having),
                None => Goal::get(self.get),
            },
        };
        for term in self.having {
            let having = prefixed(term).and_then(named_trait).or_else(|| bound(term));
            goal = goal.having(having.ok_or_else(|| {
                Failure::Usage(format!(
                    "--having takes `rarity:NAME`, `tag:NAME`, `variant:NAME`, `part:NAME`, `NAME>=N` or `NAME<=N`, and not `{term}`"
                ))
            })?);
        }
        Ok(goal)
    }

    /// Says how to ask for a part, if what never comes loose is one.
    pub fn mention_part(self, Subject { place, circumstances, .. }: &Subject) {
        let parts = place.parts(&circumstances.player, &circumstances.context());
        if let Some(part) =
            parts.iter().find(|it| it.to_lowercase() == self.get.trim().to_lowercase())
        {
            note(&format!(
                "`{part}` comes as a part; --get 'part:{part}' asks for the items that have it"
            ));
        }
    }

    /// Says what is wrong with the goal, and how to ask for a rarity if one was taken for a name.
    pub fn failure(self, error: Error, resolver: &Resolver) -> Failure {
        let is_rarity = resolver.rarities().any(|it| it.eq_ignore_ascii_case(self.get.trim()));
        if is_rarity && error.code() == Code::UnknownCard {
            let name = self.get.trim();
            return Failure::Usage(format!(
                "no card or item is named `{name}`; for the rarity, write `rarity:{name}`"
            ));
        }
        Failure::Argument(error)
    }
}

impl fmt::Display for Wanted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Escaped(self.get))?;
        if !self.having.is_empty() {
            write!(f, " having {}", Escaped(&self.having.join(" and ")))?;
        }
        Ok(())
    }
}

/// Parts a term at its first colon, and puts the prefix in lower case.
fn prefixed(term: &str) -> Option<(String, &str)> {
    term.split_once(':').map(|(prefix, name)| (prefix.trim().to_lowercase(), name.trim()))
}

fn named_trait((prefix, name): (String, &str)) -> Option<Having> {
    match prefix.as_str() {
        "rarity" => Some(Having::rarity(name)),
        "tag" => Some(Having::tag(name)),
        "variant" => Some(Having::variant(name)),
        "part" => Some(Having::part(name)),
        _ => None,
    }
}

fn bound(term: &str) -> Option<Having> {
    let split = |sign| {
        let (name, number) = term.rsplit_once(sign)?;
        Some((name.trim(), number.trim().parse::<f64>().ok()?))
    };
    let at_least = split(">=").map(|(name, least)| Having::at_least(name, least));
    at_least.or_else(|| split("<=").map(|(name, most)| Having::at_most(name, most)))
}

//! Forge's method, written for speed: a pass over all the cards for each entry that pays.
//!
//! Legality, printings and patterns are worked out beforehand, types are bits, the cheapest tests
//! come first, a named card is looked up, and the buffers are reused.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::{FxHashMap, FxHashSet};
use spoils::{
    Card, CardFilter, ColorType, Colors, Deck, Formula, Printing, Rarity, RewardKind, RewardSpec,
};

use crate::data::{Data, filters_of};

const TYPES: [&str; 12] = [
    "Artifact",
    "Battle",
    "Creature",
    "Enchantment",
    "Instant",
    "Kindred",
    "Land",
    "Planeswalker",
    "Sorcery",
    "Basic",
    "Legendary",
    "Snow",
];

/// A card in one printing.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub card: &'a Card<'static>,
    colors: Colors,
    /// The [`rarity_bit`] of its printing.
    rarity: u16,
    types: u16,
}

pub struct Scanner<'a> {
    data: &'a Data,
    legal: Vec<Row<'a>>,
    /// A grant for each card, item and amount.
    loot: Vec<usize>,
    pool: Vec<Row<'a>>,
}

/// An entry, made ready to scan for.
pub struct Entry<'a> {
    spec: &'a RewardSpec,
    probability: f64,
    count: usize,
    most_added: usize,
    filters: Vec<Filter<'a>>,
}

struct Filter<'a> {
    written: &'a CardFilter,
    rarities: u16,
    card_types: Option<u16>,
    super_types: Option<u16>,
    pattern: Option<Regex>,
}

impl<'a> Scanner<'a> {
    pub fn new(data: &'a Data) -> Self {
        let mut scanner = Self { data, legal: Vec::new(), loot: Vec::new(), pool: Vec::new() };
        let names = data.pool(&RewardSpec::card(CardFilter::new()));
        scanner.legal = names.iter().filter_map(|name| scanner.find(name)).collect();
        scanner
    }

    /// A row for each copy in the main deck.
    pub fn deck(&self, deck: &Deck) -> Vec<Row<'a>> {
        let copies = deck.main.iter().flat_map(|line| (0..line.count).map(|_| &line.card));
        copies
            .filter_map(|card| self.find(card))
            .filter(|row| row.rarity != rarity_bit(&Rarity::BasicLand))
            .collect()
    }

    /// Rolls the entries, and returns how many grants they made.
    pub fn roll(&mut self, entries: &[Entry<'_>], deck: &[Row<'a>], rng: &mut ChaCha8Rng) -> usize {
        self.loot.clear();
        for entry @ Entry { filters, .. } in entries {
            if !rng.random_bool(entry.probability) {
                continue;
            }
            let amount = entry.count + rng.random_range(0..=entry.most_added);
            if filters.is_empty() {
                self.loot.push(amount);
            } else if !self.pool(entry, deck).is_empty() {
                self.loot.extend((0..amount).map(|_| rng.random_range(0..self.pool.len())));
            }
        }
        self.loot.len()
    }

    /// The scan itself.
    pub fn pool(&mut self, entry: &Entry<'_>, deck: &[Row<'a>]) -> &[Row<'a>] {
        self.pool.clear();
        for filter in &entry.filters {
            let named = filter.written.card_name.as_ref().map(|name| self.find(name));
            let candidates = match (&entry.spec.kind, &named) {
                (RewardKind::DeckCard(_), _) => deck,
                (_, Some(named)) => named.as_slice(),
                (_, None) => &self.legal,
            };
            self.pool.extend(candidates.iter().filter(|row| filter.passes(row)));
        }
        if entry.filters.len() > 1 {
            let mut seen = FxHashSet::default();
            self.pool.retain(|row| seen.insert(std::ptr::from_ref(row.card)));
        }
        &self.pool
    }

    fn find(&self, request: &str) -> Option<Row<'a>> {
        let found = self.data.resolver.card(request)?;
        let card = self.data.cards.get(found.id())?;
        let types = type_bits(&card.card_types) | type_bits(&card.super_types);
        Some(Row { card, colors: card.colors, rarity: rarity_bit(&found.rarity()), types })
    }
}

impl<'a> Entry<'a> {
    pub fn new(spec: &'a RewardSpec) -> Self {
        let number = |field: &Option<Formula>| field.as_ref()?.as_number();
        Self {
            spec,
            probability: number(&spec.probability).unwrap_or(1.0).min(1.0),
            count: number(&spec.count).unwrap_or(1.0) as usize,
            most_added: number(&spec.add_max_count).unwrap_or(0.0) as usize,
            filters: filters_of(spec).into_iter().map(Filter::new).collect(),
        }
    }
}

fn rarity_bit(rarity: &Rarity) -> u16 {
    match rarity {
        Rarity::BasicLand => 1,
        Rarity::Common => 2,
        Rarity::Uncommon => 4,
        Rarity::Rare => 8,
        Rarity::MythicRare => 16,
        Rarity::Special => 32,
        _ => 64,
    }
}

impl<'a> Filter<'a> {
    fn new(written: &'a CardFilter) -> Self {
        let rarities = written.rarity.iter().map(rarity_bit);
        let types = |words: &[String]| (!words.is_empty()).then(|| type_bits(words));
        Self {
            written,
            rarities: rarities.reduce(|a, b| a | b).unwrap_or(u16::MAX),
            card_types: types(&written.card_types),
            super_types: types(&written.super_types),
            pattern: written.card_text.as_deref().map(pattern),
        }
    }

    fn passes(&self, row: &Row<'_>) -> bool {
        let CardFilter { sub_types, editions, .. } = self.written;
        let has_type = |types: u16| types & row.types != 0;
        let has_sub_type =
            |word: &String| row.card.sub_types.iter().any(|own| own.eq_ignore_ascii_case(word));
        let is_of_rarity = |bit: u16| self.rarities & bit != 0;
        let is_in_set = |own: &Printing<'_>| {
            is_of_rarity(rarity_bit(&own.rarity)) && editions.iter().any(|set| own.set == *set)
        };
        (if editions.is_empty() {
            is_of_rarity(row.rarity)
        } else {
            row.card.printings.iter().any(is_in_set)
        }) && self.card_types.is_none_or(has_type)
            && self.super_types.is_none_or(has_type)
            && self.passes_colors(row.colors)
            && (sub_types.is_empty() || sub_types.iter().any(has_sub_type))
            && self.pattern.as_ref().is_none_or(|regex| regex.is_match(row.card.text.as_bytes()))
    }

    fn passes_colors(&self, colors: Colors) -> bool {
        let wanted = self.written.colors;
        let listed = if wanted.player { Colors::ALL } else { wanted.listed };
        let is_listed = match self.written.match_all_colors {
            _ if wanted == Default::default() => true,
            Some(true) => colors == listed,
            _ if colors.is_empty() => wanted.colorless || listed == Colors::ALL,
            _ => listed.contains(colors),
        };
        is_listed
            && match self.written.color_type {
                Some(ColorType::Colorless) => colors.is_empty(),
                Some(ColorType::MonoColor) => colors.len() == 1,
                Some(ColorType::MultiColor) => colors.len() > 1,
                _ => true,
            }
    }
}

/// A `cardText` pattern, for the `regex` crate at its fastest: on bytes, with no Unicode.
pub fn pattern(java: &str) -> Regex {
    let mut parts = java.split(r"\Q");
    let mut translated = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (quoted, rest) = part.split_once(r"\E").unwrap_or((part, ""));
        translated.extend([&regex::escape(quoted), rest]);
    }
    let build = |pattern: &str| {
        let mut builder = RegexBuilder::new(pattern);
        builder.unicode(false).case_insensitive(true).dot_matches_new_line(true).build()
    };
    // A mana symbol such as `{W}` is plain text.
    build(&translated).or_else(|_| build(&regex::escape(java))).unwrap()
}

fn type_bits(words: &[impl AsRef<str>]) -> u16 {
    let has = |known: &str| words.iter().any(|word| word.as_ref().eq_ignore_ascii_case(known));
    TYPES.iter().zip(0..).map(|(known, bit)| u16::from(has(known)) << bit).sum()
}

/// Panics unless the scan finds the same names as the crate, so that both do the same work.
pub fn check_agreement<'a>(data: &Data, specs: impl IntoIterator<Item = &'a RewardSpec>) {
    let mut scanner = Scanner::new(data);
    let pooled = specs
        .into_iter()
        .filter(|spec| matches!(spec.kind, RewardKind::Card(_) | RewardKind::Union(..)));
    let distinct: FxHashMap<_, _> = pooled.map(|spec| (filters_of(spec), spec)).collect();
    for spec in distinct.into_values() {
        let pool = scanner.pool(&Entry::new(spec), &[]);
        let mut names: Vec<&str> = pool.iter().map(|row| &*row.card.name).collect();
        names.sort_unstable();
        assert!(names == data.pool(spec), "the scan finds other cards for {:?}", spec.kind);
    }
}

//! A deck's `template` and `jumpstartPacks`, as the plain entries that they stand for.
//!
//! A template is split into spells and lands, the spells into three bands of mana value, each band
//! into low and high rarities, and each of those into a tribe's members and the cards that mention
//! it. Each part becomes one entry, with a filter that is widened until some card passes.
//!
//! Seeded decks depend on these entries and their order, so they are frozen: see `docs/planes.md`.

use std::ops::RangeInclusive;

use super::levels::TEMPLATE;
use crate::cards::{Colors, Deck, Rarity};
use crate::diagnostic::{Code, Log};
use crate::json::Json;
use crate::limits;
use crate::resolve::{PlayerTable, Resolver};
use crate::spec::{CardFilter, ColorFilter, Origin, RewardSpec};

const BASIC_LANDS: [&str; 5] = ["Plains", "Island", "Swamp", "Mountain", "Forest"];
const JUMPSTART_CARDS: u32 = 20;

/// Shares are in thousandths.
struct Template {
    count: u32,
    colors: Colors,
    tribe: Option<String>,
    synergy: u32,
    rares: u32,
}

const DEFAULT: Template =
    Template { count: 60, colors: Colors::COLORLESS, tribe: None, synergy: 600, rares: 0 };
const JUMPSTART_PACK: Template = Template { count: JUMPSTART_CARDS, rares: 100, ..DEFAULT };

pub(super) fn template(json: Json<'_>, resolver: &Resolver, log: &mut Log) -> Option<PlayerTable> {
    let errors = log.error_count();
    let fields = TEMPLATE.read(json, log)?;
    let thousandths = |json: Json<'_>| match json.number()? {
        share @ 0.0..=1.0 => Ok((share * 1000.0).round() as u32),
        _ => Err(json.expected("a share from 0 to 1")),
    };
    let count = fields.read("count", log, |json| json.whole(1..=limits::DECK_CARDS as u32));
    let template = Template {
        count: count.unwrap_or(DEFAULT.count),
        colors: fields.list("colors", log, Json::parse::<Colors>).into_iter().collect(),
        tribe: fields.name("tribe", log),
        synergy: fields.read("tribeSynergyCards", log, thousandths).unwrap_or(DEFAULT.synergy),
        rares: fields.read("rares", log, thousandths).unwrap_or(DEFAULT.rares),
    };
    if log.error_count() > errors {
        return None;
    }
    Some(compile(&[template], json, resolver, log))
}

pub(super) fn jumpstart(list: Json<'_>, resolver: &Resolver, log: &mut Log) -> Option<PlayerTable> {
    let pack =
        |json: Json<'_>| Some(Template { colors: log.keep(json.parse())?, ..JUMPSTART_PACK });
    let packs: Vec<_> = list.items().map(pack).collect::<Option<_>>()?;
    if packs.len() as u64 * u64::from(JUMPSTART_CARDS) > limits::DECK_CARDS {
        log.push(Deck::too_large().at(list.location()));
        return None;
    }
    Some(compile(&packs, list, resolver, log))
}

fn compile(parts: &[Template], json: Json<'_>, resolver: &Resolver, log: &mut Log) -> PlayerTable {
    let mut entries = Entries { resolver, origin: Origin::new(json, Vec::new()), log, all: vec![] };
    for template in parts {
        entries.add(template);
    }
    let mut found = Log::default();
    let table = resolver.compile_leniently(&entries.all, &mut found);
    // Nobody wrote these entries, so notes about them are of no use.
    log.extend(found.into_vec().into_iter().filter(|finding| finding.concerns_hosts()));
    table
}

/// That share of `count`, rounded to nearest with halves up.
fn share(count: u32, thousandths: u32) -> u32 {
    (count * thousandths + 500) / 1000
}

/// The entries of one deck, as they are gathered.
struct Entries<'a> {
    resolver: &'a Resolver,
    origin: Origin,
    log: &'a mut Log,
    all: Vec<RewardSpec>,
}

impl Entries<'_> {
    fn add(&mut self, template: &Template) {
        let colors = match template.colors {
            Colors::COLORLESS => ColorFilter::default(),
            colors => colors.into(),
        };
        let any = CardFilter::new().colors(colors);
        let spells = share(template.count, 600);
        let up_to_two = share(spells, 500);
        let up_to_five = share(spells, 800);
        let bands =
            [(up_to_two, 1..=2), (up_to_five - up_to_two, 3..=5), (spells - up_to_five, 6..=8)];
        for (count, costs) in bands {
            let rare = share(count, template.rares);
            let low = (count - rare, &[Rarity::Common, Rarity::Uncommon]);
            let high = (rare, &[Rarity::Rare, Rarity::MythicRare]);
            for (count, rarity) in [low, high] {
                let Some(tribe) = &template.tribe else {
                    self.spells(count, &any, &any, rarity, &costs);
                    continue;
                };
                // Whole tribes, such as Golems, have no colour.
                let colors = ColorFilter { colorless: colors.is_set(), ..colors };
                let members = CardFilter::new().colors(colors).sub_types([tribe]);
                let friends = any.clone().card_text(format!(r"\b\Q{tribe}\Es?\b"));
                let synergy = share(count, template.synergy);
                self.spells(count - synergy, &members, &any, rarity, &costs);
                self.spells(synergy, &friends, &any, rarity, &costs);
            }
        }
        self.lands(template.count - spells, template.colors);
    }

    /// `count` cards by the first filter that any card passes, each wider than the last.
    fn spells(
        &mut self,
        count: u32,
        theme: &CardFilter,
        any: &CardFilter,
        rarity: &[Rarity],
        costs: &RangeInclusive<u32>,
    ) {
        if count == 0 {
            return;
        }
        let mut ever_wider = [theme, any].into_iter().flat_map(|base| {
            let any_cost = base.clone().mana_costs(1..=8);
            [
                base.clone().rarity(rarity.to_vec()).mana_costs(costs.clone()),
                any_cost.clone().rarity(rarity.to_vec()),
                any_cost,
            ]
        });
        let filter = ever_wider.find(|filter| self.has_cards(filter));
        self.all.push(self.entry(filter.unwrap_or_else(|| any.clone().mana_costs(1..=8)), count));
    }

    fn has_cards(&mut self, filter: &CardFilter) -> bool {
        let mut log = Log::default();
        self.resolver.compile_leniently(&[self.entry(filter.clone(), 1)], &mut log);
        let findings = log.into_vec();
        let unknown_tribes = findings.iter().filter(|found| found.code() == Code::UnknownWord);
        self.log.extend(unknown_tribes.cloned());
        !findings.iter().any(|found| found.code() == Code::EmptyPool || found.is_error())
    }

    /// Basic lands of the colours, as evenly as `count` allows.
    fn lands(&mut self, count: u32, colors: Colors) {
        let lands = Colors::ALL.iter().zip(BASIC_LANDS);
        let lands: Vec<_> =
            lands.filter(|&(of, _)| colors.is_empty() || colors.contains(of)).collect();
        let kinds = lands.len() as u32;
        for (position, (_, name)) in (0..).zip(lands) {
            let copies = count / kinds + u32::from(position < count % kinds);
            if copies > 0 {
                self.all.push(self.entry(CardFilter::new().card_name(name), copies));
            }
        }
    }

    fn entry(&self, filter: CardFilter, count: u32) -> RewardSpec {
        RewardSpec { origin: self.origin.clone(), ..RewardSpec::card(filter).count(count) }
    }
}

//! What holds for any cards and entries.

use std::collections::BTreeMap;

use proptest::collection::{btree_map, vec};
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use spoils::{
    Amounts, BoosterFilter, Card, Context, Deck, DeckRef, Difficulty, Inventory, Legality, Rarity,
    Resolver, RewardKind, RewardSpec, Source, When,
};

use crate::support::{roll_for_newcomer, rolls, rolls_for};
use crate::{library, model};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A `deckCard` takes no `cardName`.
fn filter_of_decks() -> impl Strategy<Value = spoils::CardFilter> {
    model::filter().prop_map(|mut filter| {
        filter.card_name = None;
        filter
    })
}

fn resolver(cards: &[Card<'static>], rules: &Legality) -> Resolver {
    Resolver::builder()
        .legality(rules.clone())
        .build(&model::database(cards, model::sets()))
        .unwrap()
}

/// The weight of each name and collector number. Numbers tell a generated card's printings apart.
type Weights = BTreeMap<(String, String), u32>;

fn pool(resolver: &Resolver, spec: RewardSpec, context: &Context<'_>) -> Weights {
    let table = resolver.compile(&[spec]).unwrap();
    let pool = table.pools(context).next().unwrap();
    pool.cards()
        .iter()
        .map(|at| ((at.card.name().into(), at.card.number().into()), at.weight))
        .collect()
}

fn kind_with_no_entries() -> impl Strategy<Value = RewardKind> {
    let boosters = (weighted(0.3, Just(spoils::Colors::RED)), weighted(0.5, 1990..2020_u16))
        .prop_map(|fields| {
            let mut filter = BoosterFilter::default();
            (filter.color, filter.start_year) = fields;
            RewardKind::CardPackShop(filter)
        });
    // Unboxed, the many copies of its values nearly fill the stack of a test's thread.
    let filter = || model::filter().boxed();
    let members = vec(filter().prop_map(RewardSpec::card), 1..3);
    let fixed = vec![
        RewardKind::Gold,
        RewardKind::Life,
        RewardKind::Shards,
        RewardKind::Nothing,
        RewardKind::LandSketchbookShop,
        RewardKind::Custom("xp".into()),
        RewardKind::Table("shared".into()),
        RewardKind::Deck(DeckRef::Precon("Herd".into()), Some(5)),
        RewardKind::CardPack(Box::new(herd())),
    ];
    prop_oneof![
        3 => select(fixed),
        1 => boosters,
        1 => vec("[a-c\"\\\\é]{1,3}", 1..4).prop_map(RewardKind::Item),
        3 => filter().prop_map(|filter| RewardKind::Card(filter.into())),
        1 => filter().prop_map(|filter| RewardKind::Card(filter.source_deck("herd").into())),
        1 => filter_of_decks().prop_map(|filter| RewardKind::DeckCard(filter.into())),
        1 => (filter(), members).prop_map(|(own, members)| RewardKind::Union(own.into(), members)),
    ]
}

fn with_shared_fields(
    kind: impl Strategy<Value = RewardKind>,
) -> impl Strategy<Value = RewardSpec> {
    let amounts =
        (weighted(0.3, 0.0..1.2), weighted(0.8, 0..4_u32), 0..2_u32, weighted(0.3, 1..9_u32));
    let limits = (
        any::<bool>(),
        weighted(0.2, 0..3_u32),
        weighted(0.2, btree_map(model::rarity(), 0..5_u32, 1..4)),
    );
    let when =
        select(vec![When::new().flag("a").difficulty("Hard"), When::new().without_flag("b")]);
    (kind, amounts, limits, weighted(0.2, 1..4_u32), weighted(0.2, when)).prop_map(
        |(kind, amounts, limits, pity, when)| {
            let mut spec = RewardSpec::new(kind).when(when.unwrap_or_default());
            let (probability, count, extra, weight) = amounts;
            spec = spec.add_max_count(extra);
            spec.probability = probability.map(Into::into);
            spec.count = count.map(Into::into);
            spec.weight = weight.map(Into::into);
            (spec.unique, spec.max_owned) = (limits.0, limits.1);
            spec = spec.rarity_weights(limits.2.unwrap_or_default());
            pity.into_iter().fold(spec, |spec, after| spec.pity("key", after))
        },
    )
}

pub(crate) fn entries() -> impl Strategy<Value = Vec<RewardSpec>> {
    let leaf = with_shared_fields(kind_with_no_entries()).boxed();
    let inner = || vec(leaf.clone(), 1..3);
    let nested =
        prop_oneof![inner().prop_map(RewardKind::OneOf), inner().prop_map(RewardKind::Group)];
    vec(prop_oneof![3 => leaf.clone(), 1 => with_shared_fields(nested)], 1..4)
}

fn herd() -> Deck {
    Deck::new("Herd").card(3, "Ox").card(2, "Yak|S2").card(1, "Zebu").card(1, "Red Ox")
}

/// Bits of text from which damage to a file is made.
const SPLINTERS: &[&str] = &[
    "",
    "\"",
    "'",
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "\\",
    "\\u",
    "\\ud800",
    "/*",
    "//",
    "\n",
    "\r",
    "\0",
    "-",
    ".",
    "9999999999",
    "e999",
    "null",
    "é",
    "“",
    "\u{feff}",
    "|",
    "(",
    "$",
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_index_agrees_with_a_reading_card_by_card(
        cards in model::cards(),
        rules in model::legality(),
        filters in vec(model::filter(), 4),
        player in model::colors(),
    ) {
        let (resolver, context) = (resolver(&cards, &rules), Context::new().colors(player));
        let expected = |filters: &[_]| -> Weights {
            let slot = |card: &Card<'_>| {
                let printing = filters.iter().find_map(|f| model::granted(card, f, &rules, player))?;
                Some(((card.name.to_string(), printing.number.to_string()), 1))
            };
            cards.iter().filter_map(slot).collect()
        };
        for filter in filters.chunks(1) {
            let spec = RewardSpec::card(filter[0].clone());
            prop_assert_eq!(pool(&resolver, spec, &context), expected(filter));
        }
        let union = RewardSpec::union(filters.clone());
        prop_assert_eq!(pool(&resolver, union, &context), expected(&filters));
    }

    #[test]
    fn deck_card_agrees_with_a_reading_copy_by_copy(
        cards in model::cards(),
        rules in model::legality(),
        filter in filter_of_decks(),
        player in model::colors(),
    ) {
        let (mut deck, mut expected) = (Deck::new("All"), Weights::new());
        for card in &cards {
            let may_drop = card.printings.iter().any(|p| model::permits(&rules, &p.set))
                && (filter.rarity.contains(&Rarity::BasicLand) || !card.super_types.contains(&"Basic".into()))
                && model::passes(card, &filter, player);
            for (copies, p) in (1..).zip(&card.printings) {
                deck = deck.card(copies, format!("{}|{}|[{}]", card.name, p.set, p.number));
                if may_drop && model::choose(vec![p], &filter).is_some() {
                    expected.insert((card.name.to_string(), p.number.to_string()), copies);
                }
            }
        }
        let resolver = resolver(&cards, &rules);
        let deck = resolver.prepare_deck(&deck);
        let context = Context::new().colors(player).enemy_deck(&deck);
        prop_assert_eq!(pool(&resolver, RewardSpec::deck_card(filter), &context), expected);
    }

    #[test]
    fn entries_round_trip_through_the_reader_and_through_serde(entries in entries()) {
        let json = serde_json::to_string(&entries).unwrap();
        prop_assert_eq!(&spoils::parse(&json).unwrap(), &entries);
        let value = serde_json::to_value(&entries).unwrap();
        prop_assert_eq!(serde_json::from_value::<Vec<RewardSpec>>(value).unwrap(), entries);
    }

    #[test]
    fn amounts_stay_in_range(
        count in 0..2_000_000_000_u32,
        extra in prop_oneof![0..9_u32, 0..2_000_000_000_u32],
        hundredths in prop_oneof![0..200_u32, 0..=10_000_u32],
        amounts in select(&[Amounts::Documented, Amounts::Forge][..]),
    ) {
        let resolver = Resolver::builder().amounts(amounts).build(&spoils::MemoryDatabase::new()).unwrap();
        let table = resolver.compile(&[RewardSpec::gold(count).add_max_count(extra)]).unwrap();
        let difficulty = Difficulty::new("Some", f64::from(hundredths) / 100.0).unwrap();
        let context = Context::new().difficulty(difficulty);
        let scaled = (u64::from(extra) * u64::from(hundredths) + 50) / 100;
        let most = u64::from(count) + scaled.saturating_sub((amounts == Amounts::Forge).into());
        prop_assert_eq!(table.roll(&context, &mut || 0).gold(), u64::from(count));
        prop_assert_eq!(table.roll(&context, &mut || u32::MAX).gold(), most);
        for loot in rolls(&table, &context, 10) {
            prop_assert!((u64::from(count)..=most).contains(&loot.gold()));
        }
    }

    #[test]
    fn the_order_of_cards_and_sets_does_not_change_seeded_results(
        (cards, shuffled) in model::cards().prop_flat_map(|cards| (Just(cards.clone()), Just(cards).prop_shuffle())),
        sets in Just(model::sets()).prop_shuffle(),
        entries in entries(),
    ) {
        let loots = |database| {
            let resolver = Resolver::builder()
                .custom("xp")
                .table("shared", [RewardSpec::card(Default::default())])
                .deck("herd", herd())
                .deck(DeckRef::Precon("Herd".into()), herd())
                .build(&database)
                .unwrap();
            let deck = resolver.prepare_deck(&herd());
            let context = Context::new().enemy_deck(&deck);
            rolls_for(&resolver.compile_for_player(&entries).unwrap(), &mut Inventory::new(), &context, 5)
        };
        prop_assert_eq!(loots(model::database(&cards, model::sets())), loots(model::database(&shuffled, sets)));
    }

    #[test]
    fn a_damaged_file_rolls_or_gives_a_located_error_and_never_panics(
        entries in entries(),
        damage in vec((any::<Index>(), 0..4_usize, select(SPLINTERS)), 8),
    ) {
        let (resolver, json) = (library::resolver(), serde_json::to_string(&entries).unwrap());
        for (at, removed, splinter) in damage {
            let (mut bytes, start) = (json.clone().into_bytes(), at.index(json.len()));
            bytes.splice(start..json.len().min(start + removed), splinter.bytes());
            let entries = spoils::parse(Source::new("a.json", String::from_utf8_lossy(&bytes)));
            let shown = match entries.and_then(|entries| resolver.compile_for_player(&entries)) {
                Ok(table) => roll_for_newcomer(&table).to_string(),
                Err(error) => {
                    prop_assert_eq!(error.location().file(), Some("a.json"), "{}", error);
                    error.to_string()
                }
            };
            prop_assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{:?}", shown);
        }
    }

    #[test]
    fn any_pattern_compiles_or_is_refused_as_a_pattern(
        pattern in r"([abQEpkx0-2é()\[\]{}|*+?^$.,&<>=!:-]|\\|\(\?){1,10}",
    ) {
        let spec = RewardSpec::card(spoils::CardFilter::new().card_text(pattern));
        if let Err(error) = library::resolver().compile_for_player(&[spec]) {
            prop_assert_eq!(error.code(), spoils::Code::Pattern, "{}", error);
        }
    }
}

//! What pools, branches, `find`, `diff` and `check` know of stacks, numbers, parts and `let`.

use spoils::analysis::{
    Admission, CheckOptions, Reach, Sighted, Version, check_file, diff, find, unobtainable,
};
use spoils::{Code, Context, ItemRef, MemoryDatabase, Places, Resolver};

use super::{assert_exact, builder, resolver, table};
use crate::support::{compile_for_player, newcomer};

const SWORD: &str = r#"{"type": "item", "itemName": "Sword", "variants": {"none": 3, "magic": 1}, "stack": "2d3",
    "with": {"damage": "item.base + 1d6"},
    "parts": [{"type": "item", "itemNames": ["Keen", "Heavy"], "count": "owner.magic"},
              {"type": "item", "itemName": "Gem", "when": {"if": "area > 1"}}]}"#;

fn places(resolver: &Resolver, entries: &str) -> Places {
    Places::new(resolver, [("chest", compile_for_player(resolver, entries))])
}

fn names(items: Vec<ItemRef<'_>>) -> Vec<&str> {
    items.into_iter().map(ItemRef::name).collect()
}

#[test]
fn a_pool_lists_parts_apart_and_goes_by_a_let() {
    let sword = table(SWORD);
    let pool = sword.pools(newcomer(), &Context::new()).next().unwrap();
    assert_eq!(
        (names(pool.items()), names(pool.parts())),
        (vec!["Sword"], vec!["Gem", "Heavy", "Keen"])
    );
    assert_eq!(pool.why("Keen").unwrap(), Admission::AsPart);

    for (value, expected) in
        [("0", &["Dagger"][..]), ("area + 1", &["Axe"]), ("2 * 1d2 - 2", &["Axe", "Dagger"])]
    {
        let rack = table(&format!(
            r#"{{"type": "group", "let": {{"area": "{value}"}}, "entries": [
            {{"type": "item", "tags": ["weapon"], "stats": {{"level": {{"min": "area", "max": "area"}}}}}}]}}"#
        ));
        let pool = rack.pools(newcomer(), &Context::new()).next().unwrap();
        assert_eq!(names(pool.items()), expected);
        assert_eq!(pool.why(expected[0]).unwrap(), Admission::Admitted);
    }
}

#[test]
fn a_branch_has_its_stack_its_variants_and_its_parts() {
    let chest = table(&format!(
        r#"[{SWORD}, {{"type": "group", "let": {{"luck": 2}}, "count": ["luck", 4], "entries": [
        {{"type": "gold", "probability": "luck / 4", "count": "2d6", "stack": 10}}]}}]"#
    ));
    let [sword, group] = &chest.branches(newcomer(), &Context::new())[..] else { panic!() };
    assert_eq!((sword.stack(), sword.variants()), (Some((2, 6)), vec![("magic", Some(0.25))]));
    let parts = Vec::from_iter(sword.parts().iter().map(|it| (it.chance(), it.amount())));
    assert_eq!(parts, [(Some(1.0), None), (Some(0.0), Some((1, 1)))]);
    let gold = &group.branches()[0];
    assert_eq!(
        (group.amount(), gold.chance(), gold.amount()),
        (Some((2, 4)), Some(0.5), Some((20, 120)))
    );
}

#[test]
fn a_part_is_found_as_one_now_or_later_and_is_obtainable() {
    let places = places(&resolver(), SWORD);
    let sighting =
        |name| find(&places, name, newcomer(), &Context::new()).unwrap().sightings.remove(0);
    assert_eq!((sighting("keen").what, sighting("keen").later), (Sighted::Part, None));
    assert_exact(sighting("Keen").chance, 0.125);
    assert_eq!(sighting("Gem").later.unwrap().variables, [("area".to_owned(), 2)]);
    let missing = Vec::from_iter(
        unobtainable(&places, newcomer(), &Context::new()).into_iter().map(|it| it.1),
    );
    assert_eq!(missing, ["Axe", "Dagger", "Flaming", "Ore", "Swift"]);
}

#[test]
fn what_only_a_stack_or_a_let_keeps_back_is_found_later() {
    let places = places(
        &resolver(),
        r#"[{"type": "item", "itemName": "Ore", "stack": "luck - 1"},
        {"type": "group", "let": {"tries": "2 * area"}, "entries": [
            {"type": "item", "itemName": "Gem", "when": {"if": "tries == 4"}},
            {"type": "item", "itemName": "Axe", "when": {"if": "tries == 3"}}]}]"#,
    );
    let later = |name| {
        Some(
            find(&places, name, newcomer(), &Context::new())
                .unwrap()
                .sightings
                .pop()?
                .later?
                .to_string(),
        )
    };
    assert_eq!(
        ["Ore", "Gem", "Axe"].map(later),
        [Some("`luck` is 2".to_owned()), Some("`area` is 2".to_owned()), None]
    );
}

fn differ(old: (&Resolver, &str), new: (&Resolver, &str)) -> bool {
    let [old, new] = [old, new].map(|(resolver, entries)| places(resolver, entries));
    let [old, new] = [&old, &new].map(|places| Version::new(places, newcomer(), &Context::new()));
    !diff(old, new, Reach::Anywhere).is_empty()
}

#[test]
fn diff_sees_each_change_to_a_makeup_or_a_let() {
    let resolver = &resolver();
    let chest = format!(
        r#"{{"type": "group", "let": {{"area": "area + 1"}}, "with": {{"wear": "1d4 + 1d4"}}, "entries": [{SWORD}]}}"#
    );
    for (old, new) in [
        ("2d3", "uniform(2, 6)"),
        ("1d4 + 1d4", "2 * 1d4"),
        ("1d6", "1d8"),
        ("item.base", "item.level"),
        ("damage", "harm"),
        ("Heavy", "Swift"),
        ("owner.magic", "owner.weapon"),
        ("area + 1", "area"),
        ("wear", "damage"),
    ] {
        assert!(differ((resolver, &chest), (resolver, &chest.replace(old, new))), "{new}");
    }

    let items = |base| {
        format!(
            r#"[{{"name": "Sword", "stats": {{"base": {base}}}}}, {{"name": "Keen"}}, {{"name": "Heavy"}}, {{"name": "Gem"}}]"#
        )
    };
    let [old, new] = [4, 5].map(|base| {
        builder()
            .items(spoils::parse_items(items(base)).unwrap())
            .build(&MemoryDatabase::new())
            .unwrap()
    });
    assert!(differ((&old, SWORD), (&new, SWORD)));
}

#[test]
fn diff_passes_over_what_pays_the_same() {
    let resolver = &resolver();
    let ore = |keys: &str| format!(r#"{{"type": "item", "itemName": "Ore", {keys}}}"#);
    for (old, new) in [
        (r#""stack": [3, 8]"#, r#""stack": "uniform(3, 8)""#),
        (r#""stack": "1d6 + 2d4""#, r#""stack": "2d4 + 1d6""#),
        (r#""stack": 1"#, r#""count": 1"#),
        (r#""let": {"luck": 3}"#, r#""count": 1"#),
        (r#""count": [1, 2]"#, r#""count": "1d2""#),
    ] {
        assert!(!differ((resolver, &ore(old)), (resolver, &ore(new))), "{old}");
    }
}

#[test]
fn check_finds_dead_parts_and_divisions_by_a_draw_or_a_stat() {
    let findings = |file: &str| {
        let options = CheckOptions::new().allow([Code::UnusedField]);
        let found = check_file(file, &resolver(), &Context::new(), &options);
        Vec::from_iter(found.iter().map(|it| it.message().to_owned()))
    };
    assert_eq!(findings(SWORD), [""; 0]);
    assert_eq!(findings(&SWORD.replace("area > 1", "area > 2")).len(), 1);
    assert_eq!(
        findings(r#"{"type": "gold", "count": "6 / binomial(3, 0.5)"}"#),
        ["this formula has no value for some draws"]
    );
    assert_eq!(findings(r#"{"type": "gold", "count": "6 / 1d3"}"#), [""; 0]);
    let wear = r#"{"type": "item", "tags": ["weapon"], "with": {"wear": "100 / item.level"}}"#;
    assert_eq!(findings(wear), ["this formula has no value for `Dagger`"]);
    let bound = r#"{"type": "gold", "let": {"luck": "luck + 1"}, "count": "6 / luck"}"#;
    assert_eq!(findings(bound), [""; 0]);
    assert_eq!(findings(&bound.replace("+ 1", "- 1")).len(), 1);
}

#[test]
fn check_finds_keys_that_do_nothing_or_not_what_they_seem_to() {
    let ore = |keys: &str| format!(r#"{{"type": "item", "itemName": "Ore", {keys}}}"#);
    for (file, words) in [
        (ore(r#""stack": "3-8""#), "`stack` is 0 or less"),
        (ore(r#""stack": "item.weapon""#), "never above 0"),
        (ore(r#""let": {"luck": 2}, "probability": "luck / 2""#), "nothing reads `luck`"),
        (ore(r#""with": {"purity": [0.1, 0.9]}"#), "only whole numbers"),
        (ore(r#""with": {"purity": 0.5}"#), "rounded down"),
        (ore(r#""stack": "binomial(3, 40)""#), "over 1"),
        (
            r#"{"type": "group", "stack": 3, "entries": [{"type": "gold"}]}"#.to_owned(),
            "`stack` does nothing",
        ),
    ] {
        let found = check_file(&file, &resolver(), &Context::new(), &CheckOptions::new());
        assert!(found.iter().any(|it| it.message().contains(words)), "{file}: {found:?}");
    }
}

#[test]
fn diff_gives_the_chances_of_parts() {
    let [old, new] =
        [SWORD, &SWORD.replace("owner.magic", "1")].map(|entries| places(&resolver(), entries));
    let [old, new] = [&old, &new].map(|places| Version::new(places, newcomer(), &Context::new()));
    let (name, before, after) = diff(old, new, Reach::Anywhere).places[0].chances[0].clone();
    assert_eq!(name, "Heavy");
    assert!((before.value() - 0.125).abs() < 1e-12 && (after.value() - 0.5).abs() < 1e-12);
}

//! A game as a folder of named tables, with mods over it.

use spoils::{
    Card, Code, Config, Context, Game, GameBuilder, Inventory, Item, MemoryDatabase, Resolver,
    RewardRng, RewardSpec,
};

const FLUTE: &str =
    r#"[{"type": "table", "table": "Skeleton"}, {"type": "item", "itemName": "Flute"}]"#;

fn game(layers: &[&[(&str, &str)]]) -> GameBuilder {
    let add = |builder: GameBuilder, &(path, text): &(&str, &str)| builder.file(path, text);
    layers.iter().fold(Game::builder(), |builder, files| files.iter().fold(builder.layer(), add))
}

fn paid(game: &Game, table: &str) -> Vec<String> {
    let loot = game.table(table).unwrap().roll(
        &mut Inventory::new(),
        &Context::new(),
        &mut RewardRng::from_seed(1),
    );
    loot.iter().map(|grant| grant.to_string()).collect()
}

/// The file, the code and the help of the error with which the table is refused.
fn refusal(game: &Game, table: &str) -> (String, Code, String) {
    let error = game.table(table).unwrap_err();
    let help = error.diagnostics()[0].help().unwrap_or_default();
    (error.location().file().unwrap_or_default().to_owned(), error.code(), help.to_owned())
}

fn gold(amount: u32) -> String {
    format!(r#"{{"type": "gold", "count": {amount}}}"#)
}

#[test]
fn tables_go_by_their_paths_and_other_files_are_passed_over() {
    let files = [
        ("bosses\\Lich.JSON", r#"{"type": "table", "table": "purse"}"#),
        ("tables.json", &format!(r#"{{"purse": {}}}"#, gold(7))),
        (".backup/lich.json", "{"),
        ("notes.csv", "a,b"),
        ("lich.png", ""),
    ];
    let game = game(&[&files]).build().unwrap();
    assert_eq!(Vec::from_iter(game.sources().iter().map(|it| it.name())), ["bosses/Lich", "purse"]);
    assert_eq!((paid(&game, "BOSSES/lich"), game.warnings()), (vec!["7 gold".to_owned()], &[][..]));
    assert_eq!(refusal(&game, "prse").2, "did you mean `purse`?");
}

#[test]
fn each_mod_wraps_the_table_that_it_replaces_and_other_tables_get_the_result() {
    let base =
        [("skeleton.json", &*gold(5)), ("crypt.json", r#"{"type": "table", "table": "skeleton"}"#)];
    let twice = r#"{"skeleton": {"type": "group", "entries": [{"type": "table", "table": "skeleton", "count": 2}]}}"#;
    let game =
        game(&[&base, &[("skeleton.json", FLUTE)], &[("tables.json", twice)]]).build().unwrap();
    assert_eq!(paid(&game, "crypt"), ["5 gold", "Flute", "5 gold", "Flute"]);
}

#[test]
fn a_table_that_is_only_wrapped_pays_as_it_did_from_every_seed() {
    let base = [(
        "skeleton.json",
        r#"[{"type": "gold", "addMaxCount": 99}, {"type": "life", "probability": 0.5}]"#,
    )];
    let wrapper = [("skeleton.json", r#"{"type": "table", "table": "skeleton"}"#)];
    let games = [game(&[&base]), game(&[&base, &wrapper])].map(|it| it.build().unwrap());
    for seed in 0..50 {
        let roll = |game: &Game| {
            game.table("skeleton")
                .unwrap()
                .roll(&mut Inventory::new(), &Context::new(), &mut RewardRng::from_seed(seed))
                .to_string()
        };
        assert_eq!(roll(&games[0]), roll(&games[1]));
    }
}

#[test]
fn a_mod_replaces_what_has_the_same_name_and_adds_the_rest() {
    let base = [
        (
            "config.json",
            r#"{"name": "Moor", "rarities": ["plain", "fine"], "variables": {"luck": 1, "depth": 2},
            "prices": {"plain": 5, "fine": 9}, "difficulties": [{"name": "Calm"}, {"name": "Grim", "startingDifficulty": true}]}"#,
        ),
        ("items.json", r#"[{"name": "Cap", "cost": 1}, {"name": "Rope", "cost": 2}]"#),
    ];
    let top = [
        (
            "config.json",
            r#"{"rarities": ["plain", "odd", "fine"], "variables": {"luck": 7}, "prices": {"Fine": 90},
            "difficulties": [{"name": "Wild"}, {"name": "grim", "rewardMaxFactor": 3}]}"#,
        ),
        ("items.json", r#"[{"name": "cap", "cost": 10}, {"name": "Flute"}]"#),
        (
            "cards.json",
            r#"{"format": "spoils-cards", "version": 2, "cards": [{"name": "Spark", "rarity": "odd"}]}"#,
        ),
    ];
    let own = MemoryDatabase::from_iter([
        Card::new("Spark").rarity("plain"),
        Card::new("Ember").rarity("fine"),
    ]);
    let game = game(&[&base, &top]).build_with(&own).unwrap();
    let resolver = game.resolver();
    assert_eq!(game.name(), Some("Moor"));
    assert_eq!(
        Vec::from_iter(resolver.variables().map(|(name, it)| (name, it.start))),
        [("depth", 2), ("luck", 7)]
    );
    assert_eq!(resolver.prices().all(), [("plain", 5), ("fine", 90)]);
    assert!(Vec::from_iter(resolver.rarities()).ends_with(&["plain", "odd", "fine"]));
    assert_eq!(
        Vec::from_iter(resolver.difficulties().iter().map(|it| it.name())),
        ["Calm", "grim", "Wild"]
    );
    assert_eq!(resolver.default_difficulty().factor(), 3.0);
    assert_eq!(["Cap", "Rope"].map(|name| resolver.item(name).unwrap().cost), [10, 2]);
    assert_eq!(
        Vec::from_iter(resolver.cards().map(|it| (it.name(), it.rarity_name()))),
        [("Ember", "fine"), ("Spark", "odd")]
    );
}

#[test]
fn a_resolvers_builder_follows_the_same_rule() {
    let config = |text| Config::from_json(text).unwrap();
    let resolver = Resolver::builder()
        .config(config(r#"{"variables": {"luck": 1}}"#))
        .config(config(r#"{"variables": {"depth": 2}}"#))
        .items([Item::new("Flute").cost(1)])
        .items([Item::new("Flute").cost(2), Item::new("Flute").cost(3)])
        .table("skeleton", [RewardSpec::gold(5)])
        .table("skeleton", spoils::parse(FLUTE).unwrap())
        .build(&MemoryDatabase::new())
        .unwrap();
    assert_eq!((resolver.variables().count(), resolver.item("Flute").unwrap().cost), (2, 2));
    let table = resolver.compile(&[RewardSpec::table("skeleton")]).unwrap();
    assert_eq!(table.roll(&Context::new(), &mut RewardRng::from_seed(1)).len(), 2);
}

#[test]
fn a_fault_is_located_and_costs_only_the_tables_that_it_touches() {
    let base = [
        ("purse.json", &*gold(7)),
        ("skeleton.json", &*gold(5)),
        ("crypt.json", r#"{"type": "table", "table": "skeleton"}"#),
        ("itmes.json", r#"[{"name": "Cap", "rarity": "rare"}]"#),
        ("window.json", r#"{"width": 640, "height": 480}"#),
        ("more.json", r#"{"bat": [], "rat": []}"#),
        ("cut.json", "[{"),
        ("twin.json", &*gold(1)),
        ("tables.json", r#"{"Twin": []}"#),
    ];
    let broken = spoils::Source::new("mod/skeleton.json", r#"{"type": "gold", "cuont": 5}"#);
    let game = game(&[&base]).layer().file("skeleton.json", broken).build().unwrap();
    assert_eq!(paid(&game, "purse"), ["7 gold"]);
    for (table, file, code, help) in [
        ("skeleton", "mod/skeleton.json", Code::UnknownKey, "`count`"),
        ("crypt", "mod/skeleton.json", Code::UnknownKey, "`count`"),
        ("itmes", "itmes.json", Code::InvalidValue, "`items`"),
        ("window", "window.json", Code::InvalidValue, "move it"),
        ("more", "more.json", Code::InvalidValue, "`tables`"),
        ("cut", "cut.json", Code::Syntax, ""),
        ("twin", "twin.json", Code::DuplicateName, "rename"),
    ] {
        let found = refusal(&game, table);
        assert!(
            (&*found.0, found.1) == (file, code) && found.2.contains(help),
            "{table}: {found:?}"
        );
    }
}

#[test]
fn a_fault_in_what_every_table_depends_on_fails_the_build_in_the_layer_that_has_it() {
    let error = game(&[&[("config.json", "{}"), ("config.toml", "")]]).build().unwrap_err();
    assert_eq!((error.code(), error.location().file()), (Code::DuplicateName, Some("config.toml")));
    let base =
        spoils::Source::new("base.json", r#"{"variables": {"luck": {"start": 9, "max": 3}}}"#);
    let top = r#"{"variables": {"depth": 1}}"#;
    let error = Game::builder()
        .file("config.json", base)
        .layer()
        .file("config.json", top)
        .build()
        .unwrap_err();
    assert_eq!(error.location().file(), Some("base.json"));
}

#[cfg(feature = "analysis")]
#[test]
fn only_what_has_a_price_or_a_cost_has_a_worth() {
    let hoard =
        ("hoard.json", r#"[{"type": "item", "itemNames": ["Cap", "Rope"]}, {"type": "life"}]"#);
    let worth = |items| {
        let game = game(&[&[hoard, ("items.json", items)]]).build().unwrap();
        let player = Inventory::new();
        let worth =
            game.table("hoard").unwrap().odds(&player, &Context::new()).total.worth().value();
        (game.resolver().has_worth(), worth, game.resolver().has_difficulties())
    };
    assert_eq!(worth(r#"[{"name": "Cap"}, {"name": "Rope"}]"#), (false, 0.0, false));
    assert_eq!(worth(r#"[{"name": "Cap", "cost": 8}, {"name": "Rope"}]"#), (true, 4.0, false));
}

#[cfg(feature = "analysis")]
#[test]
fn a_branch_has_no_chance_once_an_earlier_entry_may_have_set_what_it_reads() {
    let pick = r#"{"type": "oneOf", "entries": [{"type": "gold", "weight": "luck", "set": {"luck": 0}}, {"type": "life"}]}"#;
    let files = [
        ("config.json", r#"{"variables": {"luck": 3}}"#),
        ("two.json", &format!("[{pick}, {pick}]")),
    ];
    let (game, player) = (game(&[&files]).build().unwrap(), Inventory::new());
    let outermost = game.table("two").unwrap().branches(&player, &Context::new());
    let chances = |at: usize| Vec::from_iter(outermost[at].branches().iter().map(|it| it.chance()));
    assert_eq!([chances(0), chances(1)], [[Some(0.75), Some(0.25)], [None, None]]);
}

#[cfg(all(feature = "carddef", feature = "ron", feature = "toml"))]
#[test]
fn cards_and_relics_may_be_in_any_format_and_relics_are_layered() {
    let cards = "format = 'spoils-cards'\nversion = 2\n[[cards]]\nname = 'Spark'\n";
    let base = [
        ("cards.toml", cards),
        ("relics.ron", r#"[(name: "Cap", bonus: (gold_flat: 1)), (name: "Rope")]"#),
    ];
    let top = [("relics.toml", "[[relics]]\nname = 'Cap'\nbonus = { gold_flat = 5 }")];
    let modded = game(&[&base, &top]).build().unwrap();
    assert!(modded.resolver().card("Spark").is_some());
    let relics =
        spoils::carddef::equipment::Relics::load_layers(modded.relic_files(), modded.resolver())
            .unwrap();
    assert_eq!((relics.names().count(), relics.modifiers(["Cap"]).gold_flat), (2, 5));
    let error = game(&[&[("cards.toml", &format!("{cards}[[cards]]\nnmae = 'Ember'"))]])
        .build()
        .unwrap_err();
    assert_eq!(error.location().line(), Some(5));
}

#[cfg(all(feature = "disk", unix))]
#[test]
fn a_link_out_of_the_folder_is_not_followed_and_a_mod_within_it_is_no_part_of_it() {
    let root = tempfile::tempdir().unwrap();
    let (folder, mod_folder) = (root.path().join("game"), root.path().join("game/mods/flute"));
    std::fs::create_dir_all(&mod_folder).unwrap();
    for (path, text) in [
        (root.path().join("secret.json"), gold(1)),
        (folder.join("skeleton.json"), gold(5)),
        (mod_folder.join("skeleton.json"), FLUTE.into()),
    ] {
        std::fs::write(path, text).unwrap();
    }
    std::os::unix::fs::symlink(root.path().join("secret.json"), folder.join("leak.json")).unwrap();
    let game =
        Game::builder().folder(&folder).unwrap().folder(&mod_folder).unwrap().build().unwrap();
    assert_eq!((game.sources().len(), paid(&game, "skeleton").len()), (2, 2));
    assert_eq!(refusal(&game, "leak").1, Code::UnsafePath);
    assert_eq!(Game::load(root.path().join("absent")).unwrap_err().code(), Code::Io);
}

#[test]
fn a_mods_first_list_of_items_or_flags_leaves_the_games_own_names_valid() {
    let base = [(
        "chest.json",
        r#"{"type": "item", "itemName": "Axe", "when": {"withoutFlags": ["day"]}}"#,
    )];
    let top = [
        ("items.json", r#"[{"name": "Flute"}]"#),
        ("config.json", r#"{"flags": ["night"]}"#),
        ("known.json", r#"{"format": "spoils-baseline", "version": 1, "findings": []}"#),
    ];
    let game = game(&[&base, &top]).build().unwrap();
    assert_eq!((paid(&game, "chest"), game.warnings()), (vec!["Axe".to_owned()], &[][..]));
}

#[test]
fn a_mod_hears_of_a_wrapper_that_wraps_nothing_and_of_an_id_that_is_taken() {
    let base = [("bosses/lich.json", &*gold(1)), ("items.json", r#"[{"name": "Bone", "id": 1}]"#)];
    let top = [
        ("lich.json", r#"{"type": "table", "table": "lich"}"#),
        ("items.json", r#"[{"name": "Flute", "id": 1}]"#),
    ];
    let game = game(&[&base, &top]).build().unwrap();
    assert!(refusal(&game, "lich").2.ends_with("did you mean to name it `bosses/lich`?"));
    assert_eq!(game.resolver().warnings()[0].message(), "`Flute` has the same id as `Bone`");
}

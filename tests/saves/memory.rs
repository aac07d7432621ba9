//! The first release's `Variables` and `PityCounters` open as a `Memory`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use spoils::{Inventory, Memory};

use crate::formats::Format;

/// The formats that store no names of fields.
const BY_POSITION: [Format; 3] = [Format::Postcard, Format::Bincode, Format::MessagePack];

const VALUES: [(&str, i64); 2] = [("debt", -7), ("opened", 1)];
const MISSES: [(&str, u32); 2] = [("crown", 29), ("mythic", 2)];

#[derive(Serialize)]
struct Variables {
    version: u32,
    values: BTreeMap<&'static str, i64>,
}

#[derive(Serialize)]
struct PityCounters {
    version: u32,
    misses: BTreeMap<&'static str, u32>,
}

fn variables() -> Variables {
    Variables { version: 1, values: VALUES.into() }
}

fn pity_counters() -> PityCounters {
    PityCounters { version: 1, misses: MISSES.into() }
}

/// A game's own save. Its last field is spoilt if one before it reads too far or too short.
#[derive(Serialize, Deserialize)]
struct Save<V, P> {
    variables: V,
    pity: P,
    end: u32,
}

/// The same save, read by a game that says which type each field had.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Save")]
struct AnnotatedSave {
    #[serde(deserialize_with = "Memory::or_variables")]
    variables: Memory,
    #[serde(deserialize_with = "Memory::or_pity_counters")]
    pity: Memory,
    end: u32,
}

fn old_save() -> Save<Variables, PityCounters> {
    Save { variables: variables(), pity: pity_counters(), end: 77 }
}

#[track_caller]
fn assert_remembers(
    memory: &Memory,
    values: &[(&str, i64)],
    misses: &[(&str, u32)],
    format: Format,
) {
    assert_eq!(Vec::from_iter(memory.variables()), values, "{format:?}");
    assert_eq!(Vec::from_iter(memory.runs_of_misses()), misses, "{format:?}");
}

#[track_caller]
fn assert_is_the_old_save(Save { mut variables, pity, end }: Save<Memory, Memory>, format: Format) {
    assert_eq!(end, 77, "{format:?}");
    assert_remembers(&variables, &VALUES, &[], format);
    assert_remembers(&pity, &[], &MISSES, format);
    variables.merge(pity);
    assert_remembers(&variables, &VALUES, &MISSES, format);
}

#[test]
fn both_open_unaided_and_merge_in_the_formats_that_name_their_fields() {
    for format in Format::ALL.into_iter().filter(|format| !BY_POSITION.contains(format)) {
        assert_is_the_old_save(format.read(&format.write(&old_save()).unwrap()).unwrap(), format);
    }
}

#[test]
fn both_open_from_ron_that_names_their_types() {
    let config = ron::ser::PrettyConfig::new().struct_names(true);
    let text = ron::ser::to_string_pretty(&old_save(), config).unwrap();
    assert!(text.contains("Variables(") && text.contains("PityCounters("), "{text}");
    assert_is_the_old_save(ron::from_str(&text).unwrap(), Format::Ron);
}

#[test]
fn both_open_in_every_format_for_a_game_that_says_which_is_which_and_so_does_its_next_save() {
    for format in Format::ALL {
        let opened: AnnotatedSave = format.read(&format.write(&old_save()).unwrap()).unwrap();
        let again: AnnotatedSave = format.read(&format.write(&opened).unwrap()).unwrap();
        for AnnotatedSave { variables, pity, end } in [opened, again] {
            assert_is_the_old_save(Save { variables, pity, end }, format);
        }
    }
}

#[test]
fn a_format_that_goes_by_position_refuses_to_guess_which_it_holds() {
    for format in BY_POSITION {
        for bytes in [format.write(&variables()), format.write(&pity_counters())] {
            let refusal = format.read::<Memory>(&bytes.unwrap()).unwrap_err().to_string();
            // Postcard keeps no message.
            assert!(format == Format::Postcard || refusal.contains("or_variables"), "{refusal}");
        }
    }
}

#[test]
fn a_merge_keeps_the_newer_value_under_a_name_that_both_have() {
    let open = |json| serde_json::from_str::<Memory>(json).unwrap();
    let mut memory = open(
        r#"{"version": 2, "values": {"debt": 5, "opened": 1}, "misses": {"crown": 29, "mythic": 9}}"#,
    );
    memory.merge(open(r#"{"version": 2, "values": {"debt": -7}, "misses": {"mythic": 2}}"#));
    assert_remembers(&memory, &VALUES, &MISSES, Format::Json);
}

/// An inventory of version 2. The types of what an empty list or map would hold are not stored.
#[derive(Serialize)]
#[serde(rename = "Inventory", rename_all = "camelCase")]
struct SecondInventory {
    version: u32,
    gold: u64,
    shards: u64,
    life: u64,
    max_life: u64,
    cards: Vec<()>,
    items: BTreeMap<String, ()>,
    equipped: BTreeMap<String, ()>,
    packs: Vec<()>,
    decks: Vec<()>,
    custom: BTreeMap<String, ()>,
    item_details: Vec<()>,
    variables: Variables,
}

#[test]
fn an_inventory_of_version_2_opens_with_its_variables_in_its_memory() {
    let old = SecondInventory {
        version: 2,
        gold: 40,
        shards: 0,
        life: 0,
        max_life: 0,
        cards: Vec::new(),
        items: BTreeMap::new(),
        equipped: BTreeMap::new(),
        packs: Vec::new(),
        decks: Vec::new(),
        custom: BTreeMap::new(),
        item_details: Vec::new(),
        variables: variables(),
    };
    for format in Format::ALL {
        let player: Inventory = format.read(&format.write(&old).unwrap()).unwrap();
        assert_eq!(player.gold(), 40, "{format:?}");
        assert_remembers(player.memory(), &VALUES, &[], format);
    }
}

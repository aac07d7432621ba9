//! A file of item definitions, all of them then worn at once.

#![no_main]

use spoils::carddef::equipment::{Equipment, Relics};
use spoils_fuzz::{accepted, check_findings, exercise_equipment, resolver, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (Some(source), resolver) = (source(bytes), resolver()) else { return };
    let Some(relics) = accepted(Relics::load(source, &resolver)) else { return };
    check_findings(relics.warnings());
    let mut worn = Equipment::new(&relics, 1);
    relics.names().for_each(|name| worn.equip(name).unwrap());
    exercise_equipment(worn, &resolver);
});

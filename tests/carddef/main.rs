//! Card definitions and equipment, through the public API.

mod abilities;
mod agenda_keys;
mod common_keys;
mod corp_keys;
mod equipment;
mod equipment_edges;
mod other_keys;
mod relic_files;
mod runtime;
mod table;

//! `spoils schema`: the JSON Schema of a kind of file.

use std::io::Write;

use spoils::adventure::FileKind;

use crate::args::SchemaKind;
use crate::failure::Failure;

pub fn run(kind: SchemaKind, out: &mut dyn Write) -> Result<(), Failure> {
    let kind = match kind {
        SchemaKind::Rewards => FileKind::Rewards,
        SchemaKind::Enemies => FileKind::Enemies,
        SchemaKind::Shops => FileKind::Shops,
        SchemaKind::Items => FileKind::Items,
        SchemaKind::Quests => FileKind::Quests,
        SchemaKind::Config => FileKind::Config,
        SchemaKind::Tables => FileKind::Tables,
        SchemaKind::Deck => FileKind::GeneratedDeck,
        SchemaKind::Cards => FileKind::Cards,
    };
    let schema = spoils::authoring::schema_of(kind).expect("each of these kinds has a schema");
    Ok(writeln!(out, "{schema}")?)
}

//! Keys that an entry's type has no place for.
//!
//! Most do no harm, and get a warning. One that was meant to say what is drawn is an error, since the
//! entry would draw from more than its author chose.

use super::key::About;
use super::types::Type;
use super::{RewardSpec, keys};
use crate::diagnostic::{Diagnostic, Remedy, Severity};
use crate::json::{Field, Object};
use crate::text::same_word;

/// Returns the finding for `field`, whose `key` does nothing in an entry of type `kind`.
pub(super) fn finding(
    key: &About,
    field: Field<'_>,
    object: &Object<'_>,
    kind: Type,
) -> Diagnostic {
    let unused = RewardSpec::unused(key.name, kind).at(field.key_location());
    if !widens_pool(key, object, kind) {
        return unused;
    }
    let error = unused.with_severity(Severity::Error);
    let name_key = match kind {
        Type::AnyItem => Some("itemName"),
        Type::Card => Some("cardName"),
        _ => None,
    };
    let has_type = object.json().struct_name().is_some() || has(object, keys::TYPE.name);
    match (key.name, name_key) {
        ("name" | "cardName", Some(meant)) if has_type => error.respell(field.key, meant),
        // With no type, it may be the name of a card, an item or a custom reward.
        ("name", Some(meant)) => error
            .with_help("did you mean `cardName`? An item or a custom reward needs its `type`")
            .with_remedy(Remedy::guess(field.key, meant)),
        _ if !has_type => lacks_type(error, key, field, object),
        _ if kind == Type::Item && key.types.contains(Type::AnyItem) => {
            error.with_help("an `item` entry draws by filter only if it names no item")
        }
        _ => error.with_help("it would narrow nothing down; delete it, or change the `type`"),
    }
}

/// Whether the entry chooses among things, and `key` is one that would narrow such a choice.
fn widens_pool(key: &About, object: &Object<'_>, kind: Type) -> bool {
    let has_choice = match kind {
        Type::Item => object.items("itemNames").nth(1).is_some(),
        Type::Card => object.get("cardName").is_none(),
        Type::AnyItem
        | Type::Union
        | Type::DeckCard
        | Type::CardPackShop
        | Type::LandSketchbookShop => true,
        _ => kind.holds_entries(),
    };
    match key.name {
        "cost" => false,
        // People label entries with it. Only where a name is all that is missing does it stand for one.
        "name" => has_choice && matches!(kind, Type::Card | Type::AnyItem),
        _ => has_choice,
    }
}

/// Says which `type` to add, and offers that as a fix if no other is possible.
fn lacks_type(error: Diagnostic, key: &About, field: Field<'_>, object: &Object<'_>) -> Diagnostic {
    let mut types = key.types.iter();
    let Some(meant) = types.next() else { return error };
    let is_of_another_type = |other: Field<'_>| {
        keys::find(&other.word(), meant).is_some_and(|it| !it.types.contains(meant))
    };
    let is_first = object
        .fields()
        .find(|it| {
            keys::find(&it.word(), Type::Card).is_some_and(|it| !it.types.contains(Type::Card))
        })
        .is_some_and(|it| it.key == field.key);
    let is_sure = types.next().is_none() && is_first && !object.fields().any(is_of_another_type);
    let member = field.member_before(keys::TYPE.name, meant.name()).filter(|_| is_sure);
    error
        .with_help(format!("add `\"type\": \"{}\"`", meant.name()))
        .with_remedy(member.map(Remedy::insert_member))
}

/// Whether the key is written, even with no value.
fn has(object: &Object<'_>, key: &str) -> bool {
    object.fields().any(|field| same_word(&field.word(), key))
}

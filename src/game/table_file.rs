//! Reading the file of one table, and telling a file that is none.

use super::role::SPECIAL_FILES;
use crate::diagnostic::{Code, Diagnostic, Log, Source, Subcode};
use crate::json::{Document, Json, Object};
use crate::spec::{RewardSpec, Type, keys, list_of_entries, read_entries};
use crate::text::{nearest, same_word};

/// Returns the entries of the table `name`. A file that cannot be read as a table gives one broken
/// entry, so that the tables which use it are broken too. A baseline of findings is passed over.
pub(super) fn read(name: &str, source: &Source, log: &mut Log) -> Option<Vec<RewardSpec>> {
    let document = match Document::parse(source, log) {
        Ok(document) => document,
        Err(fault) => return Some(vec![RewardSpec::broken(vec![fault])]),
    };
    let root = document.root();
    if root.member("format").is_some_and(|it| it.text().is_ok_and(|it| it == "spoils-baseline")) {
        return None;
    }
    let list = list_of_entries(root);
    let first = list.items().next();
    if let Some(stranger) = first.filter(|&it| !is_entry(it)).or(root.is_absent().then_some(root)) {
        let fault = stranger
            .error(Code::InvalidValue, "this file is no table: it holds no reward entries")
            .with_subcode(Subcode::LeftUnread);
        return Some(vec![RewardSpec::broken(vec![with_advice(fault, name, root)])]);
    }
    Some(read_entries(list))
}

/// Whether the value was meant as an entry, with whatever slips.
fn is_entry(json: Json<'_>) -> bool {
    let Ok(object) = json.object(&mut Log::default()) else { return json.is_variant("Nothing") };
    let words = Vec::from_iter(object.fields().map(|field| field.word()));
    let kind = object.get("type").or(json.struct_name()).and_then(|it| it.text().ok());
    if kind.is_some_and(|kind| Type::find(&json.word(kind)).is_some()) {
        return true;
    }
    // A catalogue's rows have a `name`, and their other keys would pass for a filter.
    let is_row = kind.is_none() && words.iter().any(|word| same_word(word, "name"));
    let known = words.iter().filter(|word| keys::resembles_one(word)).count();
    !is_row && (words.is_empty() || 2 * known > words.len())
}

fn with_advice(fault: Diagnostic, name: &str, root: Json<'_>) -> Diagnostic {
    let own_name = name.rsplit('/').next().unwrap_or(name);
    let holds_lists = |object: Object<'_>| {
        object.fields().next().is_some() && object.fields().all(|field| field.value.is_list())
    };
    fault.with_help(match nearest(own_name, SPECIAL_FILES.iter().map(|&(name, _)| name)) {
        Some(meant) => format!("did you mean it to be `{meant}`, at the top of the game's folder?"),
        None if root.object(&mut Log::default()).is_ok_and(holds_lists) => {
            "a file of several tables by name is called `tables`".to_owned()
        }
        None => "move it out of the game's folder, or start its name with a dot".to_owned(),
    })
}

//! The conditions and actions of dialogs that bear on map flags.
//!
//! They are handed to the game as they were written, so one that cannot be read here is no fault. Such a
//! condition locks nothing, and such an action counts as one that advances its flag.

use super::Reader;
use crate::adventure::map_flags::{Gate, Locks, Setter, Test};
use crate::diagnostic::Log;
use crate::json::{Json, Object};

impl Reader<'_> {
    pub(super) fn note_gates(&mut self, condition: &Object<'_>, is_inverted: bool) {
        // A flag is not set at the start, so asking for that locks nothing.
        let plain = condition.get("checkMapFlag").filter(|_| !is_inverted).map(|flag| (flag, None));
        let compared = condition
            .get("getMapFlag")
            .and_then(|json| Some((json.member("key")?, Some(test(json, is_inverted)?))));
        for (json, test) in plain.into_iter().chain(compared) {
            if let Some(flag) = flag(json) {
                self.map_flags.gates.push(Gate {
                    flag,
                    test,
                    location: json.location(),
                    locks: Locks::default(),
                });
            }
        }
    }

    pub(super) fn note_setters(&mut self, action: &Object<'_>) {
        let advanced = action.get("advanceMapFlag").map(|flag| (flag, None));
        let set =
            action.get("setMapFlag").and_then(|json| Some((json.member("key")?, value(json))));
        for (json, value) in advanced.into_iter().chain(set) {
            self.map_flags.setters.extend(flag(json).map(|flag| Setter { flag, value }));
        }
    }
}

fn flag(json: Json<'_>) -> Option<String> {
    json.text().ok().filter(|flag| !flag.is_empty()).map(str::to_owned)
}

/// Returns the `val` of an object, which is 0 where it is left out. Forge keeps a flag in one byte.
fn value(json: Json<'_>) -> Option<i32> {
    json.member("val").map_or(Some(0), |value| value.whole(-128..=127).ok())
}

fn test(json: Json<'_>, is_inverted: bool) -> Option<Test> {
    let operator = json.object(&mut Log::default()).ok()?.name("op", &mut Log::default())?;
    let passes = match operator.to_uppercase().as_str() {
        "=" | "EQUAL" | "EQUALS" => [false, true, false],
        "<" | "LESSTHAN" => [true, false, false],
        ">" | "MORETHAN" => [false, false, true],
        "<=" | "LE_THAN" => [true, true, false],
        ">=" | "ME_THAN" => [false, true, true],
        _ => return None,
    };
    Some(Test { value: value(json)?, passes: passes.map(|passes| passes != is_inverted) })
}

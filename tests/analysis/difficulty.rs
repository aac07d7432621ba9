//! Which tables need their odds worked out at each difficulty.

use crate::support::{compile, resolver};

#[test]
fn only_an_extra_amount_or_a_when_makes_a_table_depend_on_difficulty() {
    for (entry, depends) in [
        (r#"{"type": "gold", "count": 5, "probability": 0.5}"#, false),
        (r#"{"type": "gold", "when": {"flags": ["night"]}}"#, false),
        (r#"{"type": "gold", "addMaxCount": 1}"#, true),
        (r#"{"type": "gold", "when": {"difficulties": ["hard"]}}"#, true),
        (r#"{"type": "group", "entries": [{"type": "card", "addMaxCount": 2}]}"#, true),
    ] {
        assert_eq!(compile(&resolver(), entry).depends_on_difficulty(), depends, "{entry}");
    }
}

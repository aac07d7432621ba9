//! Rewards behind map flags.

use serde_json::{Value, json};
use spoils::{Code, Context};

use crate::faulty_plane;

fn map(nodes: &[Value]) -> String {
    let object = |(id, node): (usize, &Value)| {
        let property = format!(
            r#"<property name="dialog">{}</property>"#,
            json!([node]).to_string().replace('<', "&lt;")
        );
        format!(r#"<object id="{id}" type="dialog"><properties>{property}</properties></object>"#)
    };
    format!(
        "<map><objectgroup>{}</objectgroup></map>",
        String::from_iter((1..).zip(nodes).map(object))
    )
}

fn set(value: i32) -> Value {
    json!({"action": [{"setMapFlag": {"key": "door", "val": value}}]})
}

fn compare(op: &str, value: i32) -> Value {
    json!({"getMapFlag": {"key": "door", "op": op, "val": value}})
}

#[test]
fn a_reward_behind_a_flag_that_is_never_so_set_is_unobtainable() {
    let is_set = json!({"checkMapFlag": "door"});
    let advance = json!({"action": [{"advanceMapFlag": "door"}]});
    let behind = |flag: &str| json!({"condition": [{"checkMapFlag": flag}], "options": [set(1)]});
    let lever = json!({"action": [{"advanceMapFlag": "lever"}]});
    for (condition, others, is_open) in [
        (is_set.clone(), vec![], false),
        (is_set.clone(), vec![set(1)], true),
        (json!({"checkMapFlag": "door", "not": true}), vec![], true),
        (compare("=", 2), vec![set(1), set(3)], false),
        (compare(">=", 2), vec![set(1), set(3)], true),
        (compare("=", 5), vec![advance.clone()], true),
        (compare("<", 1), vec![advance], false),
        (is_set.clone(), vec![behind("door")], false),
        (is_set, vec![behind("lever"), lever], true),
    ] {
        let prize = json!({"condition": [condition], "options": [{"action": [{"grantRewards": [{"type": "gold"}]}]}]});
        let here = map(&[&[prize][..], &others].concat());
        let plane = faulty_plane(&[("maps/here.tmx", &here), ("maps/there.tmx", &map(&[set(2)]))]);
        let codes = Vec::from_iter(plane.warnings().iter().map(|it| it.code()));
        assert_eq!(codes, Vec::from_iter((!is_open).then_some(Code::Unobtainable)), "{here}");
        assert_eq!(plane.sources()[0].is_present(&Context::new()), is_open, "{here}");
    }
}

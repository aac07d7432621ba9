use spoils::Code;
use spoils::adventure::Plane;

use crate::{assert_reports, on_small_stack, plane};

fn map(text: String) -> Plane {
    plane([("a.tmx", text)])
}

fn elements(levels: usize) -> String {
    "<map>".repeat(levels) + &"</map>".repeat(levels)
}

/// A map whose object has the template `0.tx`, and `count` templates. `next` gives the template of
/// each.
fn templates(count: usize, next: impl Fn(usize) -> Option<usize>) -> Plane {
    let template = |n| {
        let inherited = next(n).map_or("type='reward'".into(), |n| format!("template='{n}.tx'"));
        (format!("{n}.tx"), format!("<template><object {inherited}/></template>"))
    };
    let map = ("a.tmx".into(), "<map><object id='1' template='0.tx'/></map>".into());
    plane((0..count).map(template).chain([map]))
}

#[test]
fn templates_that_lead_back_to_themselves_are_a_cycle() {
    assert_reports(&templates(1, Some), Code::Cycle, "0.tx -> 0.tx");
    assert_reports(&templates(2, |n| Some(1 - n)), Code::Cycle, "0.tx -> 1.tx -> 0.tx");
}

#[test]
fn templates_inherit_through_256_files() {
    on_small_stack(|| {
        let chain = |count| templates(count, |n| Some(n + 1).filter(|&next| next < count));
        let longest = chain(256);
        assert_eq!((longest.warnings(), longest.sources().len()), (&[][..], 1));
        assert_reports(&chain(257), Code::Limit, "256");
    });
}

#[test]
fn elements_nest_to_256_levels() {
    on_small_stack(|| {
        assert_eq!(map(elements(256)).warnings(), []);
        assert_reports(&map(elements(257)), Code::Limit, "256");
    });
}

#[test]
fn a_document_type_may_be_named_but_may_declare_nothing() {
    assert_eq!(map("<!DOCTYPE map SYSTEM 'map[1].dtd'><map/>".into()).warnings(), []);
    for declarations in ["<!ENTITY a 'b'>", "<!ELEMENT '><!ENTITY a \"b\">"] {
        let text = format!("<!DOCTYPE map [{declarations}]><map name=\"&a;\"/>");
        assert_reports(&map(text), Code::Syntax, "entities");
    }
}

#[test]
fn a_stray_quote_in_the_document_type_does_not_hide_deep_nesting() {
    let text = format!("<!DOCTYPE map [<!ELEMENT '>]>{}", elements(100_000));
    assert_reports(&map(text), Code::Syntax, "declare");
}

#[test]
fn a_tag_may_have_256_attributes() {
    let tag = |count| {
        map(format!("<map{}/>", (0..count).map(|n| format!(" a{n}='=>'")).collect::<String>()))
    };
    assert_eq!(tag(256).warnings(), []);
    assert_reports(&tag(257), Code::Limit, "256 attributes");
}

#[test]
fn floods_of_tags_and_namespaces_are_refused() {
    let flood = |tag: &str, count| map(format!("<map>{}</map>", tag.repeat(count)));
    assert_reports(&flood("<a/>", 4_000_000), Code::Limit, "4000000 tags");
    assert_reports(&flood("<a xmlns:b='c'/>", 257), Code::Limit, "256 namespaces");
}

//! Small planes on the fixture's cards.

use spoils::Source;
use spoils::adventure::{Plane, PlaneSpec};

use crate::support;

pub fn plane(files: &[(&str, &str)]) -> Plane {
    let add = |spec: PlaneSpec, &(path, text)| spec.file(path, Source::new(path, text));
    let spec = files.iter().fold(PlaneSpec::new(), add);
    Plane::clone(
        &spoils::adventure::Recompiler::new(&support::cards(), support::builder()).compile(&spec),
    )
}

/// A map with one object on each line from line 3 on, each with an id from 1, a type and one
/// property.
#[cfg(feature = "forge")]
pub fn map(objects: &[(&str, &str, &str)]) -> String {
    let mut text = "<map>\n<objectgroup>\n".to_owned();
    for ((kind, property, value), id) in objects.iter().zip(1..) {
        let value = value.replace('"', "&quot;");
        text += &format!(
            "<object id=\"{id}\" type=\"{kind}\"><properties>\
             <property name=\"{property}\" value=\"{value}\"/></properties></object>\n"
        );
    }
    text + "</objectgroup>\n</map>\n"
}

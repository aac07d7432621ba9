//! How a config declares a variable.

use crate::diagnostic::Log;
use crate::formula::Variable;
use crate::json::Json;
use crate::spec::form::{Form, Integer, Keyed, Part, Shape};
use crate::spec::key::{Key, optional};
use crate::spec::write::Written;

/// A variable is written as its start alone, or as an object.
impl Form for Variable {
    type Value = Self;
    const SHAPE: &'static Shape = &Shape::Either(Integer::SHAPE, Part::<Fields>::SHAPE);

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self> {
        if !json.is_object() {
            return Integer::read(json, log).map(Self::new);
        }
        let Fields { start, min, max } = Part::read(json, log)?;
        let nearest_to_zero = min.unwrap_or(0).max(0).min(max.unwrap_or(i64::MAX));
        Some(Self { start: start.unwrap_or(nearest_to_zero), min, max })
    }

    fn write(&Self { start, min, max }: &Self) -> Written {
        if min.is_none() && max.is_none() {
            return Integer::write(&start);
        }
        Part::write(&Fields { start: Some(start), min, max })
    }
}

#[derive(Default)]
struct Fields {
    start: Option<i64>,
    min: Option<i64>,
    max: Option<i64>,
}

impl Keyed for Fields {
    const KEYS: &'static [Key<Self>] = &[
        Key::own(
            "start",
            "What it is until something sets it. The default is 0, or the bound nearest to that.",
            optional!(Fields.start: Integer),
        ),
        Key::own("min", "The least that it can be.", optional!(Fields.min: Integer)),
        Key::own("max", "The most that it can be.", optional!(Fields.max: Integer)),
    ];
}

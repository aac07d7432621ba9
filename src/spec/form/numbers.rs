//! The forms of numbers, and of the formulas that may stand for them.

use std::marker::PhantomData;

use super::{Form, Shape};
use crate::diagnostic::{Code, Log};
use crate::formula::Formula;
use crate::json::Json;
use crate::limits;
use crate::spec::write::Written;

/// A whole number, with both bounds included.
pub(crate) struct Whole<const LEAST: u32, const MOST: u32>;

pub(crate) type Amount = Whole<0, { limits::AMOUNT }>;

impl<const LEAST: u32, const MOST: u32> Form for Whole<LEAST, MOST> {
    type Value = u32;
    const SHAPE: &'static Shape = &Shape::Whole { least: LEAST as i64, most: MOST as i64 };

    fn read(json: Json<'_>, log: &mut Log) -> Option<u32> {
        log.keep(json.whole(LEAST..=MOST))
    }

    fn write(value: &u32) -> Written {
        Written::Whole((*value).into())
    }
}

/// A year, where 0 stands for none.
pub(in crate::spec) struct Year;

impl Form for Year {
    type Value = u16;
    const SHAPE: &'static Shape = Whole::<0, 9999>::SHAPE;

    fn read(json: Json<'_>, log: &mut Log) -> Option<u16> {
        log.keep(json.whole(0..=9999)).filter(|&year| year > 0)
    }

    fn write(value: &u16) -> Written {
        Written::Whole((*value).into())
    }
}

/// A chance. One over 1 is let through, since compiling warns of it.
pub(in crate::spec) struct Probability;

impl Form for Probability {
    type Value = f64;
    const SHAPE: &'static Shape = &Shape::Number { least: 0.0, most: 1.0 };

    fn read(json: Json<'_>, log: &mut Log) -> Option<f64> {
        let probability = log.keep(json.number())?;
        if probability < 0.0 {
            log.push(json.expected("a probability from 0 to 1"));
            return None;
        }
        Some(probability)
    }

    fn write(value: &f64) -> Written {
        Written::Number(*value)
    }
}

/// A whole number of either sign, as a variable holds.
pub(crate) struct Integer;

impl Form for Integer {
    type Value = i64;
    const SHAPE: &'static Shape =
        &Shape::Whole { least: -limits::VARIABLE, most: limits::VARIABLE };

    fn read(json: Json<'_>, log: &mut Log) -> Option<i64> {
        log.keep(json.whole(-limits::VARIABLE..=limits::VARIABLE))
    }

    fn write(value: &i64) -> Written {
        Written::Whole(*value)
    }
}

/// A share of some picks, which may have a fraction.
pub(in crate::spec) struct Weight;

impl Form for Weight {
    type Value = f64;
    const SHAPE: &'static Shape = &Shape::Number { least: 0.0, most: limits::AMOUNT as f64 };

    fn read(json: Json<'_>, log: &mut Log) -> Option<f64> {
        log.keep(json.number_up_to(limits::AMOUNT.into(), "a weight"))
    }

    fn write(value: &f64) -> Written {
        Written::Number(*value)
    }
}

/// Any number, or text that is a formula. Its variables are left for compiling to look up.
impl Form for Formula {
    type Value = Self;
    const SHAPE: &'static Shape = &Shape::Formula;

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self> {
        if let Ok(number) = json.number() {
            return Some(number.into());
        }
        let text = json.text().map_err(|_| json.expected("a number or a formula"));
        let formula = Self::from(log.keep(text)?);
        if let Err(fault) = formula.check_syntax() {
            log.push(fault.finding.at(json.location_within(fault.span)));
            return None;
        }
        Some(formula)
    }

    fn write(formula: &Self) -> Written {
        match (formula.as_str().parse(), formula.as_str().parse()) {
            (Ok(whole), _) => Written::Whole(whole),
            (_, Ok(number)) => Written::Number(number),
            _ => Written::text(formula.as_str()),
        }
    }
}

/// A number of the form `F`, or a formula that stands for one.
pub(in crate::spec) struct OrFormula<F>(PhantomData<F>);

impl<F: Form<Value: Into<Formula>>> Form for OrFormula<F> {
    type Value = Formula;
    const SHAPE: &'static Shape = &Shape::Either(F::SHAPE, &Shape::FormulaText);

    fn read(json: Json<'_>, log: &mut Log) -> Option<Formula> {
        let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
        if json.text().is_ok_and(|text| !is_number(text)) {
            return Formula::read(json, log);
        }
        F::read(json, log).map(Into::into)
    }

    fn write(formula: &Formula) -> Written {
        Formula::write(formula)
    }
}

/// A value of the form `F`, or a range such as `[3, 8]`, which stands for `uniform(3, 8)`.
pub(in crate::spec) struct OrRange<F>(PhantomData<F>);

impl<F: Form<Value = Formula>> Form for OrRange<F> {
    type Value = Formula;
    const SHAPE: &'static Shape = &Shape::Either(F::SHAPE, &Shape::Range);

    fn read(json: Json<'_>, log: &mut Log) -> Option<Formula> {
        let [least, most] = match (json.range(), &Vec::from_iter(json.elements())[..]) {
            (Some(ends), _) => ends.map(|end| Some(Formula::from(end))),
            _ if !json.is_list() && !json.is_object() => return F::read(json, log),
            (_, &[least, most]) if json.is_list() => [least, most].map(|end| F::read(end, log)),
            _ => {
                let fault = json.error(Code::InvalidValue, "a range has two ends, as in `[3, 8]`");
                log.push(fault.with_help("to pick among values, use a `oneOf`"));
                return None;
            }
        };
        let (least, most) = least.zip(most)?;
        if least.as_number().zip(most.as_number()).is_some_and(|(least, most)| most < least) {
            let message = format!("this range runs backwards, and so is always {least}");
            let warning = json.warning(Code::Misleading, message);
            log.push(warning.with_help(format!("write `[{most}, {least}]`")));
        }
        Some(Formula::range(&least, &most))
    }

    fn write(formula: &Formula) -> Written {
        Formula::write(formula)
    }
}

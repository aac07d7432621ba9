//! One card script: `Key:value` lines, in one or more faces.

use std::borrow::Cow;

use super::slips;
use crate::cards::{Card, Colors, magic};
use crate::diagnostic::{Code, Diagnostic, Location, Source};

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub(super) file: Option<Box<str>>,
    /// The front comes first. There is at least one.
    pub(super) faces: Vec<Face>,
    layout: Layout,
    deck_hints: Vec<Cow<'static, str>>,
    commander_only: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Face {
    Written(Card<'static>),
    /// The name of another script's face, and where that is said.
    CopyOf(String, Location),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Split,
    DoubleFaced,
    Other,
}

/// The lines of one face that rewards need.
#[derive(Default)]
struct FaceLines<'a> {
    /// The line that opens the face, for messages.
    start: &'a str,
    name: &'a str,
    copy_of: Option<&'a str>,
    cost: &'a str,
    colors: Option<&'a str>,
    types: &'a str,
    oracle: &'a str,
    keywords: Vec<&'a str>,
    other_names: Vec<&'a str>,
}

impl Script {
    /// `None` for a script that cannot be used, with a warning that says why.
    pub(crate) fn parse(source: &Source, warnings: &mut Vec<Diagnostic>) -> Option<Self> {
        Self::read_lines(source, warnings).map_err(|warning| warnings.push(warning)).ok()
    }

    fn read_lines(source: &Source, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let mut script = Self {
            file: source.name().map(Into::into),
            faces: Vec::with_capacity(1),
            layout: Layout::Other,
            deck_hints: Vec::new(),
            commander_only: false,
        };
        let mut face = FaceLines { start: &source.text()[..0], ..FaceLines::default() };
        for line in source.text().lines() {
            let line = line.trim();
            let colon = line.bytes().position(|byte| byte == b':');
            let key = &line[..colon.unwrap_or(line.len())];
            let value = line[colon.map_or(line.len(), |at| at + 1)..].trim_start();
            match key {
                "Name" => face.name = value,
                "CopyFaceFrom" => face.copy_of = Some(value),
                "ManaCost" => face.cost = value,
                "Colors" => face.colors = Some(value),
                "Types" => face.types = value,
                "Oracle" => face.oracle = value,
                "K" => face.keywords.push(value),
                "AltName" => face.other_names.push(value),
                "Variant" => face.other_names.extend(flavor_name(value)),
                "DeckHints" => script.deck_hints = deck_hints(value),
                "AI" => script.commander_only |= value.eq_ignore_ascii_case(NON_COMMANDER),
                "AlternateMode" => script.layout = Layout::named(value),
                "ALTERNATE" | "SPECIALIZE" => {
                    let next = FaceLines { start: line, ..FaceLines::default() };
                    script.faces.push(std::mem::replace(&mut face, next).finish(source)?);
                }
                _ => warnings.extend(slips::in_script(key, source)),
            }
        }
        script.faces.push(face.finish(source)?);
        if script.layout == Layout::Split && script.faces.len() < 2 {
            return Err(fault(source, &source.text()[..0], "a split card needs a second face"));
        }
        Ok(script)
    }

    /// The card that the faces make, once every copied face has been replaced by a written one.
    pub(super) fn into_card(self) -> Option<(Card<'static>, Layout)> {
        let mut faces = self.faces.into_iter().map(|face| match face {
            Face::Written(card) => Some(card),
            Face::CopyOf(..) => None,
        });
        let mut card = match self.layout {
            Layout::Split => magic::join_halves(faces.collect::<Option<_>>()?),
            _ => {
                let mut front = faces.next()??;
                for back in faces {
                    let back = back?;
                    front.other_names.push(back.name);
                    front.other_names.extend(back.other_names);
                }
                front
            }
        };
        card.deck_hints = self.deck_hints;
        card.commander_only = self.commander_only;
        card.rebalanced = magic::is_rebalanced(&card.name);
        Some((card, self.layout))
    }
}

const NON_COMMANDER: &str = "RemoveDeck:NonCommander";

impl Layout {
    fn named(mode: &str) -> Self {
        let is = |name: &str| mode.eq_ignore_ascii_case(name);
        if is("Split") {
            Self::Split
        } else if ["DoubleFaced", "Transform", "Modal", "Meld"].into_iter().any(is) {
            Self::DoubleFaced
        } else {
            Self::Other
        }
    }
}

impl FaceLines<'_> {
    fn finish(self, source: &Source) -> Result<Face, Diagnostic> {
        if let Some(name) = self.copy_of {
            return Ok(Face::CopyOf(name.to_owned(), source.locate(name)));
        }
        if self.name.is_empty() {
            return Err(fault(source, self.start, "this face has no `Name:` line"));
        }
        if self.types.len() > magic::LONGEST_TYPE_LINE {
            let message = format!("the types are over {} bytes long", magic::LONGEST_TYPE_LINE);
            return Err(fault(source, self.types, &message));
        }
        let mut card = Card::new(self.name.to_owned()).type_line(self.types);
        if !self.cost.eq_ignore_ascii_case("no cost") {
            for symbol in self.cost.split_whitespace() {
                let unknown = || fault(source, symbol, &format!("unknown mana symbol `{symbol}`"));
                let (value, colors) = mana_symbol(symbol).ok_or_else(unknown)?;
                card.mana_value = card.mana_value.saturating_add(value);
                card.colors |= colors;
            }
        }
        if let Some(colors) = self.colors {
            let located = |error: Diagnostic| fault(source, colors, error.message());
            card.colors = colors.parse().map_err(located)?;
        }
        if self.keywords.contains(&"Devoid") {
            card.devoid_of = std::mem::take(&mut card.colors);
        }
        card.ante = self.keywords.iter().any(|line| line.contains("playing for ante"));
        card.keywords = self.keywords.iter().map(|line| magic::keyword(line)).collect();
        card.other_names = self.other_names.iter().map(|&name| name.to_owned().into()).collect();
        card.text = with_line_breaks(self.oracle).into();
        Ok(Face::Written(card))
    }
}

/// The mana value and colours of one symbol, such as `3`, `X`, `BG`, `2W` or `GWP`.
fn mana_symbol(symbol: &str) -> Option<(u32, Colors)> {
    let (digits, letters) = symbol.split_at(symbol.bytes().take_while(u8::is_ascii_digit).count());
    let value = match (digits, letters) {
        ("", "X" | "Y" | "Z" | "x" | "y" | "z") => return Some((0, Colors::COLORLESS)),
        ("", _) => 1,
        _ => digits.parse().ok()?,
    };
    let colors = letters.chars().map(|letter| match letter.to_ascii_uppercase() {
        'C' | 'P' | 'S' | '/' => Some(Colors::COLORLESS),
        _ => Colors::from_letter(letter),
    });
    Some((value, colors.collect::<Option<_>>()?))
}

/// Spreads `Type$Elf|Druid & Ability$Mill` into one `Kind$value` each.
fn deck_hints(line: &str) -> Vec<Cow<'static, str>> {
    let mut hints = Vec::new();
    for (kind, values) in line.split('&').filter_map(|group| group.split_once('$')) {
        // Each value repeats its kind, so a long one would multiply the script's size.
        if kind.len() <= 32 {
            let hint = |value: &str| [kind.trim(), "$", value.trim()].concat().into();
            hints.extend(values.split('|').map(hint));
        }
    }
    hints.shrink_to_fit();
    hints
}

/// The name in a variant's line of the form `UniversesWithin:FlavorName:Name`.
fn flavor_name(variant: &str) -> Option<&str> {
    Some(variant.split_once(':')?.1.strip_prefix("FlavorName:")?.trim())
}

/// A script writes a line break as a backslash and `n`.
fn with_line_breaks(oracle: &str) -> String {
    let mut text = oracle.replace("\\n", "\n");
    text.shrink_to_fit();
    text
}

fn fault(source: &Source, part: &str, why: &str) -> Diagnostic {
    Diagnostic::warning(Code::CardData, format!("the script is skipped: {why}"))
        .at(source.locate(part))
}

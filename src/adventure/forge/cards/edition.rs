//! One edition file: `[sections]` of metadata, printings, print sheets and booster slots.

use super::slips;
use crate::cards::{CardSet, Date, Rarity};
use crate::diagnostic::{Code, Diagnostic, Severity, Source};

const PRINTING_SECTIONS: [&str; 21] = [
    "cards",
    "alternate art",
    "borderless",
    "box topper",
    "bundle",
    "buy a box",
    "conjured",
    "dungeons",
    "etched",
    "eternal",
    "extended art",
    "full art",
    "jumpstart",
    "precon product",
    "prerelease promo",
    "promo",
    "rebalanced",
    "retro frame",
    "scheme",
    "showcase",
    "special slot",
];

pub(super) struct Edition<'a> {
    /// Without the booster that its file gives, which needs the cards and the other editions.
    pub(super) set: CardSet,
    pub(super) sections: Vec<Section<'a>>,
    /// Whether the set has conjured printings that none of its sections lists.
    pub(super) inherits_conjured: bool,
}

pub(super) struct Section<'a> {
    /// The file that its name and lines are slices of.
    pub(super) source: &'a Source,
    pub(super) name: &'a str,
    pub(super) lines: Vec<&'a str>,
}

/// A line of the form `[number] rarity name [@artist] [$variant]`.
pub(super) struct PrintingLine<'a> {
    pub(super) number: &'a str,
    pub(super) rarity: &'static Rarity,
    pub(super) name: &'a str,
    tail: &'a str,
}

impl<'a> Edition<'a> {
    /// The editions in the order of their codes. Two with one code become one.
    pub(super) fn parse_all(sources: &'a [Source], warnings: &mut Vec<Diagnostic>) -> Vec<Self> {
        let mut parsed: Vec<_> = sources
            .iter()
            .filter_map(|source| Some((Self::parse(source, warnings)?, source)))
            .collect();
        parsed.sort_by_cached_key(|(edition, _)| edition.set.code.to_uppercase());
        let mut editions: Vec<Self> = Vec::with_capacity(parsed.len());
        for (edition, source) in parsed {
            let code = edition.metadata("Code").unwrap_or_default();
            let namesake = editions.last_mut();
            let Some(first) =
                namesake.filter(|it| it.set.code.to_uppercase() == code.to_uppercase())
            else {
                editions.push(edition);
                continue;
            };
            let message = format!("another edition has the code `{code}`, and gains these cards");
            warnings
                .push(Diagnostic::warning(Code::DuplicateName, message).at(source.locate(code)));
            first.sections.extend(edition.sections.into_iter().filter(|part| !part.is("metadata")));
        }
        editions
    }

    fn parse(source: &'a Source, warnings: &mut Vec<Diagnostic>) -> Option<Self> {
        let mut edition = Self { sections: sections(source), ..Self::of_set(CardSet::default()) };
        for section in &edition.sections {
            slips::in_edition(section, source, warnings);
        }
        let Some(code) = edition.metadata("Code") else {
            let message = "the edition is skipped: it has no `Code=` line under `[metadata]`";
            let start = source.locate(&source.text()[..0]);
            warnings.push(Diagnostic::warning(Code::CardData, message).at(start));
            return None;
        };
        edition.set = CardSet::new(code).name(edition.metadata("Name").unwrap_or_default());
        if let Some(date) = edition.metadata("Date") {
            match date.parse::<Date>() {
                Ok(date) => edition.set.date = Some(date),
                Err(fault) => {
                    warnings.push(fault.with_severity(Severity::Warning).at(source.locate(date)));
                }
            }
        }
        for key in ["Code2", "Alias"] {
            if let Some(alias) = edition.metadata(key) {
                edition.add_alias(alias);
            }
        }
        Some(edition)
    }

    /// Stands for a set that no file at hand describes.
    pub(super) fn of_set(set: CardSet) -> Self {
        Self { set, sections: Vec::new(), inherits_conjured: false }
    }

    /// Takes from `base`, a set with its code, all that its file does not state.
    pub(super) fn inherit(&mut self, base: &CardSet) {
        self.set.code.clone_from(&base.code);
        if self.set.name.is_empty() {
            self.set.name.clone_from(&base.name);
        }
        self.set.date = self.set.date.or(base.date);
        for alias in &base.aliases {
            self.add_alias(alias);
        }
        self.set.add_boosters_of(base.clone());
    }

    fn add_alias(&mut self, alias: &str) {
        let is_alias = |code: &String| code.eq_ignore_ascii_case(alias);
        if !is_alias(&self.set.code) && !self.set.aliases.iter().any(is_alias) {
            self.set.aliases.push(alias.to_owned());
        }
    }

    /// Its booster as written: slots with commas between them.
    pub(super) fn template(&self) -> Option<&'a str> {
        self.metadata("DraftBooster").or_else(|| self.metadata("Booster"))
    }

    pub(super) fn has_booster(&self) -> bool {
        self.template().is_some() || !self.set.booster.is_empty()
    }

    pub(super) fn has_conjured(&self) -> bool {
        self.inherits_conjured || self.sections_named("conjured").next().is_some()
    }

    /// The lines that print a card, each with its section.
    pub(super) fn printings(&self) -> impl Iterator<Item = (&Section<'a>, PrintingLine<'a>)> {
        let sections = self.sections.iter().filter(|section| section.holds_printings());
        sections.flat_map(|section| {
            section.lines.iter().filter_map(move |line| Some((section, PrintingLine::parse(line)?)))
        })
    }

    pub(super) fn metadata(&self, key: &str) -> Option<&'a str> {
        self.sections_named("metadata").flat_map(|section| section.values(key)).last()
    }

    pub(super) fn sections_named(&self, name: &str) -> impl Iterator<Item = &Section<'a>> {
        self.sections.iter().filter(move |section| section.is(name))
    }
}

impl<'a> Section<'a> {
    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn holds_printings(&self) -> bool {
        PRINTING_SECTIONS.iter().any(|name| self.is(name))
    }

    /// The values of its `key=value` lines that have this key and are not empty.
    pub(super) fn values(&self, key: &str) -> impl Iterator<Item = &'a str> {
        let pairs = self.lines.iter().filter_map(|line| line.split_once('='));
        pairs
            .filter(move |(found, _)| found.trim_end().eq_ignore_ascii_case(key))
            .map(|(_, value)| value.trim_start())
            .filter(|value| !value.is_empty())
    }
}

impl<'a> PrintingLine<'a> {
    /// `None` for a line of a print sheet (`4 Plains|BLB|1`), which some sections mix in.
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let end = line.bytes().position(|byte| matches!(byte, b'@' | b'$' | b'|'));
        let (head, tail) = line.split_at(end.unwrap_or(line.len()));
        if tail.starts_with('|') {
            return None;
        }
        let head = head.trim_end();
        let (first, after_first) = first_word(head);
        let (second, after_second) = first_word(after_first);
        let (number, rarity, name) = match (Rarity::from_letter(first), Rarity::from_letter(second))
        {
            (_, Some(rarity)) if !after_second.is_empty() => (first, rarity, after_second),
            (Some(rarity), _) => ("", rarity, after_first),
            _ if first.contains(|c: char| c.is_ascii_digit()) => {
                (first, &Rarity::Unrated, after_first)
            }
            _ => ("", &Rarity::Unrated, head),
        };
        Some(Self { number, rarity, name, tail })
    }

    /// The name printed on this copy, from a tail such as `${"flavorName": "..."}`.
    pub(super) fn flavor_name(&self) -> Option<String> {
        let json = self.tail.split_once('$')?.1;
        let tail: serde_json::Value = serde_json::from_str(json).ok()?;
        Some(tail.get("flavorName")?.as_str()?.to_owned())
    }
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| byte.is_ascii_whitespace());
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_start())
}

fn sections(source: &Source) -> Vec<Section<'_>> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    let lines = source.text().lines().map(str::trim);
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with(['#', ';'])) {
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            sections.push(Section { source, name: name.trim(), lines: Vec::new() });
        } else if let Some(section) = sections.last_mut() {
            section.lines.push(line);
        }
    }
    sections
}

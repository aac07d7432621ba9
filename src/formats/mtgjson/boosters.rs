//! A set's `booster` object.
//!
//! Its sheets name printings by id, and come before the cards. So they wait until the set has
//! ended, and then get the names of the set's own printings. The ids that are left belong to other
//! sets, which may come from other files: the resolver finds them among the ids that each set keeps.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::cards::{BoosterKind, BoosterLayout, BoosterSheet, CardSet, Colors, Packed, weights};
use crate::diagnostic::Diagnostic;
use crate::formats::collector::Collector;
use crate::formats::json_stream::JsonStream;
use crate::loose;

/// Roughly the bytes that a name with a number takes, besides its letters.
const OVERHEAD: usize = 64;

/// What has been read of one set.
#[derive(Default)]
pub(super) struct SetBoosters {
    /// With all their cards still under `printing_ids`.
    kinds: BTreeMap<String, BoosterKind>,
    /// Each printing as a sheet names it, by its id.
    by_id: BTreeMap<String, String>,
    by_number: FxHashMap<String, String>,
    bytes: usize,
}

impl SetBoosters {
    /// Reads the value of `booster`. A kind that is broken stays, with no layouts, so that an entry
    /// does not sell another in its place.
    pub(super) fn read(
        &mut self,
        stream: &mut JsonStream<'_>,
        cards: &mut Collector,
    ) -> Result<(), Diagnostic> {
        if !stream.ahead().starts_with(b"{") {
            if !stream.ahead().starts_with(b"null") {
                cards.warn("the set gets no boosters: `booster` is not an object", stream.here());
            }
            return stream.skip();
        }
        stream.members(|stream, name| {
            let place = stream.here();
            let kind = stream.value()?.and_then(Kind::into_model).unwrap_or_else(|why| {
                cards.warn(&format!("the booster `{name:.80}` is skipped: {why}"), place.clone());
                BoosterKind { unread: vec![format!("booster.{name:.80}")], ..BoosterKind::new() }
            });
            self.bytes += name.len() + size_of_kind(&kind);
            self.kinds.insert(name.to_owned(), kind);
            cards.check_limits(self.bytes, place)
        })
    }

    pub(super) fn add_printing(
        &mut self,
        id: &str,
        name: &str,
        number: &str,
        identity: Option<Colors>,
    ) {
        let mut printing = match number.trim() {
            "" => name.to_owned(),
            number => format!("{name}|[{number}]"),
        };
        if let Some(identity) = identity {
            printing += &format!("|{{{identity}}}");
        }
        self.by_number.insert(number.to_owned(), printing.clone());
        self.by_id.insert(id.to_owned(), printing);
    }

    pub(super) fn add_no_card(&mut self, id: String) {
        self.by_id.insert(id, String::new());
    }

    /// The set `code`, with nothing else. `back_faces` are collector numbers by id.
    pub(super) fn into_set(
        mut self,
        code: &str,
        back_faces: &FxHashMap<String, String>,
    ) -> CardSet {
        let own = |id: &str| self.by_id.get(id).or_else(|| self.by_number.get(back_faces.get(id)?));
        for sheet in self.kinds.values_mut().flat_map(|kind| kind.sheets.values_mut()) {
            sheet.printing_ids.retain(|id, weight| {
                let Some(printing) = own(id).filter(|it| !it.is_empty()) else { return true };
                *sheet.cards.entry(printing.clone()).or_default() += *weight;
                false
            });
        }
        CardSet {
            boosters: Packed::deflated(self.kinds),
            printing_ids: Packed::deflated(self.by_id),
            ..CardSet::new(code)
        }
    }
}

/// Roughly the bytes that it takes.
fn size_of_kind(kind: &BoosterKind) -> usize {
    let mut bytes = 2048 + kind.name.len();
    for (name, sheet) in &kind.sheets {
        let ids: usize = sheet.printing_ids.keys().map(|id| OVERHEAD + id.len()).sum();
        bytes += 1024 + name.len() + ids;
    }
    for layout in &kind.layouts {
        let slots: usize = layout.slots.iter().map(|slot| OVERHEAD + slot.sheet.len()).sum();
        bytes += OVERHEAD + slots;
    }
    bytes
}

/// A value of `booster`. The totals that it also states follow from the weights.
#[derive(Deserialize)]
#[serde(expecting = "an object with `boosters` and `sheets`")]
struct Kind {
    name: Option<String>,
    boosters: Vec<Layout>,
    sheets: BTreeMap<String, Sheet>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `contents` and `weight`")]
struct Layout {
    #[serde(deserialize_with = "weights")]
    contents: BTreeMap<String, u64>,
    #[serde(deserialize_with = "loose::whole")]
    weight: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a sheet")]
struct Sheet {
    #[serde(deserialize_with = "weights")]
    cards: BTreeMap<String, u64>,
    foil: Option<bool>,
    allow_duplicates: Option<bool>,
    fixed: Option<bool>,
    balance_colors: Option<bool>,
}

impl Kind {
    fn into_model(self) -> Result<BoosterKind, String> {
        let mut kind = BoosterKind::new().name(self.name.unwrap_or_default());
        kind.layouts = self.boosters.iter().map(Layout::to_model).collect();
        kind.sheets = self.sheets.into_iter().map(|(name, it)| (name, it.into_model())).collect();
        kind.check()?;
        let used = kind.layouts.iter().flat_map(|layout| &layout.slots).filter(|it| it.count > 0);
        for slot in used {
            if kind.sheets[&slot.sheet].printing_ids.values().all(|&weight| weight == 0) {
                return Err(format!("its sheet `{:.80}` has no cards", slot.sheet));
            }
        }
        Ok(kind)
    }
}

impl Layout {
    /// The slots are in the order of their sheets' names, which owes nothing to the file's.
    fn to_model(&self) -> BoosterLayout {
        let mut layout = BoosterLayout::new(self.weight);
        for (sheet, &count) in &self.contents {
            layout = layout.slot(count.try_into().unwrap_or(u32::MAX), sheet);
        }
        layout
    }
}

impl Sheet {
    fn into_model(self) -> BoosterSheet {
        BoosterSheet {
            printing_ids: self.cards,
            variant: (self.foil == Some(true)).then(|| "foil".to_owned()),
            allow_duplicates: self.allow_duplicates == Some(true),
            fixed: self.fixed == Some(true),
            balance_colors: self.balance_colors == Some(true),
            ..BoosterSheet::new()
        }
    }
}

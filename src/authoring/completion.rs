//! The keys and names that can stand at a cursor.

use std::ops::Range;

use super::OpenFile;
use super::cursor::Frame;
use super::names::{Choice, bare};
use crate::formula::FUNCTIONS;
use crate::resolve::compile::{Vocabulary, names_in_catalogue};
use crate::spec::Named;
use crate::spec::form::Shape;
use crate::spec::level::Layout;
use crate::text::{fold, same_word};

/// More than an editor shows, and few enough to send at each key press.
const MOST_COMPLETIONS: usize = 1_000;

/// What can stand at a cursor, from [`OpenFile::completions_at`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Completions {
    /// The bytes that the chosen one replaces.
    pub span: Range<usize>,
    /// Those that hold what has been typed, and first those that start with it. At most 1,000.
    pub items: Vec<Completion>,
    /// Whether they are keys, and not values.
    pub are_keys: bool,
}

/// One key or name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// The key or name itself.
    pub name: String,
    /// What to write: the name, escaped, with the quotes that are not yet there.
    pub text: String,
    /// What a key means, a set's full name, or the like. It may be empty.
    pub detail: String,
}

/// The part of a word that a completion replaces.
struct Slot<'t> {
    text: &'t str,
    span: Range<usize>,
    cursor: usize,
    needs_opening_quote: bool,
    needs_closing_quote: bool,
}

impl<'a> OpenFile<'a> {
    /// The keys or names that can stand at `offset` of a JSON file, which need not parse.
    pub fn completions_at(&self, offset: usize) -> Completions {
        let Some(cursor) = self.cursor(offset) else { return Completions::default() };
        let Some((layout, frame)) = cursor.innermost(self.kind) else {
            return Completions::default();
        };
        let mut slot = Slot::new(self.source.text(), cursor.word.clone(), offset);
        let are_keys = frame.is_at_key();
        let choices = if are_keys {
            self.keys(layout, frame)
        } else {
            self.values(frame.value(layout), &mut slot)
        };
        let matching = best_first(choices, slot.typed());
        let items = matching.into_iter().map(|choice| slot.fill(choice)).collect();
        Completions { span: slot.span, items, are_keys }
    }

    /// The keys that the object does not have yet.
    fn keys(&self, layout: Layout, object: &Frame<'_>) -> Vec<Choice<'a>> {
        let mut keys = self.words(layout.own_key());
        for key in layout.keys(object.entry_type) {
            keys.push(Choice::new(key.name, key.doc));
        }
        keys.retain(|key| !object.keys.iter().any(|present| same_word(present, &key.name)));
        keys
    }

    /// Narrows `slot` to the part that the choices are for, where a text has several.
    fn values(&self, layout: Layout, slot: &mut Slot<'_>) -> Vec<Choice<'a>> {
        if is_formula(layout) {
            slot.narrow_to_variable();
            return self.names_in_formula(slot);
        }
        if layout.named() == Some(Named::Cards) {
            // A card may have a count before it, and a set after it.
            if let Some((count, _)) = slot.typed().split_once(' ')
                && count.parse::<u32>().is_ok()
            {
                slot.skip(count.len() + 1);
            }
            if let Some((card, _)) = slot.typed().split_once('|') {
                slot.skip(card.len() + 1);
                return self.sets_of(card);
            }
        }
        self.words(layout)
    }

    /// What can be read at the slot: after `item.` or `owner.` a fact, and elsewhere any other name.
    fn names_in_formula(&self, slot: &Slot<'_>) -> Vec<Choice<'a>> {
        let before = &slot.text[..slot.span.start];
        if before.ends_with("item.") || before.ends_with("owner.") {
            let Vocabulary { numbers, variants, .. } = &*self.resolver.0.vocabulary;
            let rolled = numbers.values().chain(variants.values()).map(String::as_str);
            return bare(names_in_catalogue(self.resolver).into_iter().chain(rolled));
        }
        let mut names = self.names(Named::Variables);
        names.extend(bare(self.resolver.0.variables.constant_names()));
        if !slot.typed().is_empty() {
            names.extend(FUNCTIONS.into_iter().map(|name| Choice::new(name, "function")));
        }
        names
    }

    fn words(&self, layout: Layout) -> Vec<Choice<'a>> {
        match (layout.named(), layout.lone()) {
            (Some(named), _) => self.names(named),
            (None, Layout::Value(shape, _)) => bare(self.fixed_words(shape)),
            _ => Vec::new(),
        }
    }
}

fn is_formula(layout: Layout) -> bool {
    fn has_formula(shape: &Shape) -> bool {
        match shape {
            Shape::Either(first, second) => has_formula(first) || has_formula(second),
            _ => matches!(shape, Shape::Formula | Shape::FormulaText),
        }
    }
    matches!(layout, Layout::Value(shape, _) if has_formula(shape))
}

fn best_first<'a>(choices: Vec<Choice<'a>>, typed: &str) -> Vec<Choice<'a>> {
    let typed = fold(typed);
    let mut ranked = Vec::new();
    for choice in choices.into_iter().filter(|choice| !choice.name.is_empty()) {
        if let Some(at) = fold(&choice.name).find(&typed) {
            let is_within = at > 0;
            ranked.push((is_within, choice));
        }
    }
    ranked.sort_by(|a, b| (a.0, &a.1.name).cmp(&(b.0, &b.1.name)));
    ranked.dedup_by(|a, b| a.1.name == b.1.name);
    ranked.into_iter().take(MOST_COMPLETIONS).map(|(_, choice)| choice).collect()
}

impl<'t> Slot<'t> {
    fn new(text: &'t str, word: Range<usize>, cursor: usize) -> Self {
        let written = &text[word.clone()];
        if !written.starts_with('"') {
            let span = word;
            return Self {
                text,
                span,
                cursor,
                needs_opening_quote: true,
                needs_closing_quote: true,
            };
        }
        // A string that was never closed runs on to the quote that opens the next.
        let rest = text[word.end..].trim_start_matches([' ', '\t']);
        let ends_well = rest.is_empty() || rest.starts_with([',', ':', ']', '}', '/', '\r', '\n']);
        let is_closed = cursor < word.end && written.ends_with('"') && ends_well;
        let span = word.start + 1..if is_closed { word.end - 1 } else { cursor };
        Self { text, span, cursor, needs_opening_quote: false, needs_closing_quote: !is_closed }
    }

    fn typed(&self) -> &'t str {
        &self.text[self.span.start..self.cursor]
    }

    /// Leaves so many bytes of what has been typed alone.
    fn skip(&mut self, bytes: usize) {
        self.span.start += bytes;
    }

    /// Leaves the rest of a formula alone. Outside quotes there is none.
    fn narrow_to_variable(&mut self) {
        if self.needs_opening_quote {
            return;
        }
        let is_of_name = |c: char| c.is_alphanumeric() || c == '_';
        self.skip(self.typed().trim_end_matches(is_of_name).len());
        self.span.end -= self.text[self.cursor..self.span.end].trim_start_matches(is_of_name).len();
        self.needs_closing_quote = false;
    }

    fn fill(&self, choice: Choice<'_>) -> Completion {
        let mut text = serde_json::Value::from(&*choice.name).to_string();
        if !self.needs_opening_quote {
            text.remove(0);
        }
        if !self.needs_closing_quote {
            text.pop();
        }
        Completion { name: choice.name.into_owned(), text, detail: choice.detail.to_owned() }
    }
}

//! Sparing a pattern the texts that lack some three bytes in a row which every match has.
//!
//! Each run of three bytes, a trigram, is hashed to a bucket, and each text has a bit for each bucket.
//! A pattern's syntax tree gives a formula of "all of" and "any of" over buckets, which every text
//! that it matches must meet. The formula is tested on 64 texts at a time, and only those that meet
//! it are searched. This is the method of Russ Cox's "Regular Expression Matching with a Trigram
//! Index", with hashed bits in place of lists.

use regex_syntax::hir::{Class, Hir, HirKind};

/// Trigrams share so many buckets. A rules text fills about a third of them.
const BUCKETS: usize = 256;
const TEXTS_PER_BLOCK: usize = u64::BITS as usize;

/// For each bucket, a bit for each text that has one of its trigrams.
type Block = [u64; BUCKETS];

/// The trigrams of a list of texts, without regard to ASCII case.
pub(crate) struct Trigrams {
    blocks: Vec<Block>,
    text_count: usize,
}

impl Trigrams {
    pub(crate) fn new(texts: &[Box<str>]) -> Self {
        let mut blocks = vec![[0; BUCKETS]; texts.len().div_ceil(TEXTS_PER_BLOCK)];
        for (block, texts) in blocks.iter_mut().zip(texts.chunks(TEXTS_PER_BLOCK)) {
            for (bit, text) in texts.iter().enumerate() {
                let mut window = Window::default();
                for &byte in text.as_bytes() {
                    if let Some(bucket) = window.push(byte) {
                        block[bucket] |= 1 << bit;
                    }
                }
            }
        }
        Self { blocks, text_count: texts.len() }
    }

    /// The positions of all the texts that meet `need`, and of some that do not.
    pub(super) fn candidates(&self, need: &Need) -> impl Iterator<Item = usize> {
        let bits: Vec<u64> = self.blocks.iter().map(|block| need.met_in(block)).collect();
        (0..self.text_count)
            .filter(move |at| bits[at / TEXTS_PER_BLOCK] >> (at % TEXTS_PER_BLOCK) & 1 == 1)
    }
}

/// The trigrams that a text must have for a pattern to be found in it.
pub(super) enum Need {
    Bucket(usize),
    All(Vec<Need>),
    Any(Vec<Need>),
}

impl Need {
    pub(super) fn of(pattern: &Hir) -> Self {
        Self::after(Window::default(), pattern)
    }

    fn after(mut window: Window, pattern: &Hir) -> Self {
        let mut all = Vec::new();
        Self::collect(pattern, &mut window, &mut all);
        Self::All(all)
    }

    /// `window` holds the bytes that are sure to stand just before `part`, and then after it.
    fn collect(part: &Hir, window: &mut Window, all: &mut Vec<Self>) {
        match part.kind() {
            HirKind::Empty | HirKind::Look(_) => {}
            HirKind::Literal(bytes) => {
                all.extend(bytes.0.iter().filter_map(|&byte| window.push(byte)).map(Self::Bucket));
            }
            HirKind::Class(class) => match lone_letter(class) {
                Some(letter) => all.extend(window.push(letter).map(Self::Bucket)),
                None => window.clear(),
            },
            HirKind::Capture(group) => Self::collect(&group.sub, window, all),
            HirKind::Concat(parts) => {
                for part in parts {
                    Self::collect(part, window, all);
                }
            }
            HirKind::Alternation(branches) => {
                let needs = branches.iter().map(|branch| Self::after(*window, branch));
                all.push(Self::Any(needs.collect()));
                window.clear();
            }
            HirKind::Repetition(repetition) => {
                if repetition.min > 0 {
                    Self::collect(&repetition.sub, window, all);
                }
                window.clear();
            }
        }
    }

    fn met_in(&self, block: &Block) -> u64 {
        match self {
            Self::Bucket(bucket) => block[*bucket],
            Self::All(needs) => needs.iter().fold(!0, |bits, need| bits & need.met_in(block)),
            Self::Any(needs) => needs.iter().fold(0, |bits, need| bits | need.met_in(block)),
        }
    }
}

/// The letter of a class that holds just its two cases.
fn lone_letter(class: &Class) -> Option<u8> {
    let Class::Unicode(class) = class else { return None };
    let [upper, lower] = class.ranges() else { return None };
    let is_one_letter =
        upper.len() == 1 && lower.len() == 1 && upper.start().eq_ignore_ascii_case(&lower.start());
    is_one_letter.then_some(lower.start() as u8)
}

/// The last bytes of a run, in lower case.
#[derive(Clone, Copy, Default)]
struct Window {
    bytes: u32,
    len: usize,
}

impl Window {
    /// The bucket of the trigram that `byte` ends, if two came before it.
    #[inline]
    fn push(&mut self, byte: u8) -> Option<usize> {
        const GOLDEN_RATIO: u32 = 0x9e37_79b1;
        self.bytes = self.bytes << 8 | u32::from(byte.to_ascii_lowercase());
        self.len += 1;
        let hash = (self.bytes << 8).wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - BUCKETS.ilog2());
        (self.len >= 3).then_some(hash as usize)
    }

    fn clear(&mut self) {
        self.len = 0;
    }
}

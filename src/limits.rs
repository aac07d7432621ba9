//! The sizes past which input is refused. `docs/limits.md` lists them for users.

/// Bytes in a reward or plane file.
pub(crate) const FILE_BYTES: usize = 64 << 20;
/// Files of one folder of a game, and the bytes of them all.
pub(crate) const GAME_FILES: usize = 100_000;
pub(crate) const GAME_BYTES: usize = 256 << 20;
/// Objects in one JSON text. Each may become an entry, which takes far more memory than its text.
pub(crate) const JSON_OBJECTS: usize = 500_000;
/// Values and keys in one JSON text.
pub(crate) const JSON_VALUES: usize = 8_000_000;
/// Columns of a spreadsheet, which is as many as Excel has.
pub(crate) const SHEET_COLUMNS: usize = 16_384;
/// Filled cells of a spreadsheet. Its filled rows count as objects do.
pub(crate) const SHEET_CELLS: usize = 2_000_000;
/// Delimiters and line ends in a spreadsheet, which bounds its empty cells.
pub(crate) const SHEET_DELIMITERS: usize = 16_000_000;
/// Levels of JSON, of entries within entries, and of files that refer to files.
pub(crate) const NESTING: usize = 256;
/// Levels of parts within parts. JSON readers refuse a save that nests much deeper.
pub(crate) const PART_LEVELS: usize = 16;
/// Bytes in a `cardText` pattern.
pub(crate) const PATTERN_BYTES: usize = 10_000;
/// An entry's `count` and `addMaxCount` together.
pub(crate) const AMOUNT: u32 = 4_000_000_000;
/// Cards and items from one roll at worst.
pub(crate) const GRANTS: u64 = 1_000_000;
/// Entries that one roll may visit, and picks that it may refuse, at worst.
pub(crate) const STEPS: u64 = 10_000_000;
/// Swaps in one kind of booster.
pub(crate) const BOOSTER_SWAPS: usize = 8;
/// Cards in one deck, copies included.
pub(crate) const DECK_CARDS: u64 = 100_000;
/// Bytes in a formula.
pub(crate) const FORMULA_BYTES: usize = 1000;
/// Levels of brackets, calls and signs in a formula.
pub(crate) const FORMULA_DEPTH: usize = 32;
/// How far from 0 a variable can be. Every JSON reader keeps a whole number up to here exactly.
pub(crate) const VARIABLE: i64 = (1 << 53) - 1;
/// Rarities in one game, the built-in ones included.
pub(crate) const RARITIES: usize = 64;
/// States of a table that its odds follow, past which they are simulated.
pub(crate) const STATES: usize = 100_000;
/// The things that a goal can ask a card or an item to have.
pub(crate) const CONDITIONS: usize = 32;

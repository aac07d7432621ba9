//! Forge's `res` folder.
//!
//! Scripts are the `.txt` files under `cardsfolder` and in `cardsfolder/cardsfolder.zip`; of two
//! with one name, a loose one wins. Sets and printings come from `editions`. A script or edition
//! that cannot be used is skipped with a warning. A script that no edition prints, and an edition's
//! line with no script, are left out without one. A key or a section that is one slip from one that
//! is read, such as `Boster=`, gets a warning.
//!
//! `CopyFaceFrom:` faces are filled in. `AltName:` and flavour names find their card, but an
//! edition's line under such a name, or under that of a back face, is not a printing.
//!
//! # Boosters
//!
//! An edition's `DraftBooster=` or `Booster=` line is the kind `template`, and `CollectorBooster=`
//! and `SetBooster=` are `collector` and `set`. Each is a list of slots such as `10 Common:!dfc` or
//! `1 BasicLand M21`, whose terms all apply, and whose last word may name another set.
//!
//! | Term | Cards |
//! |---|---|
//! | `Common`, `Uncommon`, `Rare`, `Mythic`, `Special` (or `TimeShifted`), `Any` | By rarity. A card counts once, however many arts it has |
//! | `RareMythic`, `UncommonRare`, `UncommonRareMythic` | Each card weighs 2:1, 3:1 or 4:2:1, in the order of the name |
//! | `BasicLand` | Printings of the rarity `L`. A set with none borrows those of the newest earlier set that has basic lands and boosters |
//! | `Land`, `dfc`, `color("red")` | Lands; transforming, modal and meld cards; cards with that colour |
//! | `fromSheet("M21 Lands")` | That section of that edition, with a print sheet's counts as weights |
//! | `wholeSheet("M21 Lands")` | All of it, each card as often as it is counted |
//! | `fromSets("ICE,ALL")`, `name("Ant", "Bee")` | The cards of those sets; the cards with those names |
//! | `!term` | All but those. `!fromSheet` leaves out only the printings on that sheet, so a card with another printing stays |
//! | `+` at the end | The slot's cards are foil |
//! | A section's name | Its `Base=` cards, or with each `Replace=` chance that line's. Chances are rounded to 1 in 100,000,000 for each card. `ExcludeDrawnNames=true` there makes it a slot with `newNames` |
//!
//! These keys then act, in this order. The last three are swaps.
//!
//! | Key | Does |
//! |---|---|
//! | `ChanceReplaceCommonWith=.125F dfc:RareMythic` | With that chance, one card of the first `Common` slot comes from that slot instead |
//! | `BoosterMustContain=Legendary Creature` | If no card has all those types, swaps in an even pick among those on the pack's sheets that do |
//! | `BoosterReplaceSlotFromPrintSheet=ZNR ModalDoubleFaceCards` | Swaps in a card of that section, picked by its counts |
//! | `SheetReplaceCardFromSheet=A_B`, and `SheetReplaceCardFromSheet2` | Swaps in a card of sheet B, among the pack's cards that are on sheet A |
//!
//! Unless an edition has `BoosterSlots`, some of its packs have a foil by chance.
//!
//! | Key | Default | Means |
//! |---|---|---|
//! | `Foil` | `Modern` | There are none unless it is `Modern`, `NewStyle`, `Classic` or `OldStyle` |
//! | `FoilChanceInBooster` | 21.43 | The percentage of packs that have one |
//! | `FoilAlwaysInCommonSlot` | `true` | It takes the place of a common, and comes last. Otherwise it takes that of a card of its own slot |
//! | `AdditionalSheetForFoils` | | Cards that join a foil's sheet if it has their rarity. Every card there is then as likely |
//!
//! A foil comes from the sheet of the rare, the uncommon or the common slot, by the weights 1, 2
//! and 3, and from a `dfc` slot by the weight 1. With a `BasicLand` slot, 21 in 130 of the common
//! ones are lands. Time Spiral, Planeshift and Vintage Masters have special foils as in Forge.

pub use crate::adventure::forge::res::{
    CardLoader, Drafts, PlaneFolders, load_cards, load_decks, load_plane,
};

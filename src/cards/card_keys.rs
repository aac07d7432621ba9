//! The keys of a card in a file. Its reader, its writer, its spreadsheet columns and its schema are
//! all made from this list.

/// Hands the list to the macro `$make`, in the order in which binary formats store the keys.
///
/// A row has the field with its type, the key, and in brackets how serde reads it, its JSON Schema
/// and how a spreadsheet's cell is read, if it can be a column. The first key is the required one.
macro_rules! card_keys {
    ($make:ident) => {
        $make! {
            name: Cow<'a, str> = "name" ("Cow::deserialize", text(), string)
                "Its name; `A // B` for a split card.";
            id: Option<CardId> = "id" ("Option::deserialize", whole(), card_id)
                "The number that a grant hands back. The default is its position.";
            other_names: Words<'a> = "otherNames" ("loose::or_default", list(text()), names)
                "Names that also find it, such as those of its faces.";
            colors: Colors = "colors" ("loose::or_default", text(), colors)
                "Letters such as `WU`, names, or `C` for none.";
            mana_value: u32 = "manaValue" ("whole_or_zero", whole(), count)
                "What `manaCosts` tests.";
            super_types: Words<'a> = "superTypes" ("loose::or_default", list(text()), words)
                "Words such as `Legendary`.";
            card_types: Words<'a> = "cardTypes" ("loose::or_default", list(text()), words)
                "Words such as `Creature`.";
            sub_types: Words<'a> = "subTypes" ("loose::or_default", list(text()), words)
                "Words such as `Dragon`.";
            keywords: Words<'a> = "keywords" ("loose::or_default", list(text()), words)
                "Lines such as `Flying` or `Cycling:2`.";
            text: Cow<'a, str> = "text" ("loose::or_default", text(), string)
                "The rules text, which `cardText` searches.";
            deck_hints: Words<'a> = "deckHints" ("loose::or_default", list(text()), words)
                "What `deckNeeds` tests, each as `Kind$value`.";
            ante: bool = "ante" ("loose::or_default", flag(), flag)
                "Whether it is played for ante.";
            commander_only: bool = "commanderOnly" ("loose::or_default", flag(), flag)
                "Whether it works only in Commander.";
            rebalanced: bool = "rebalanced" ("loose::or_default", flag(), flag)
                "Whether it is a digital rebalance of another card.";
            printings: Vec<Printing<'a>> = "printings" ("loose::list", list(printing()))
                "Where it was printed.";
            tags: Words<'a> = "tags" ("loose::or_default", list(text()), words)
                "The game's own words for it.";
            stats: BTreeMap<Cow<'a, str>, f64> = "stats" ("stats", by_name(number()))
                "The game's own numbers for it.";
            devoid_of: Colors = "devoidOf" ("loose::or_default", text(), colors)
                "The colours of its cost, if it has none for being devoid.";
        }
    };
}
pub(crate) use card_keys;

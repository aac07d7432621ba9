//! What holds for Magic cards in every format.

use std::borrow::Cow;
use std::sync::LazyLock;

use crate::cards::Card;

/// Bytes in a type line. Sorting its words takes quadratic time.
pub(crate) const LONGEST_TYPE_LINE: usize = 1000;

/// Whether the types are those of a card that goes into a deck, and so can be a reward.
pub(crate) fn goes_in_a_deck(card: &Card<'_>) -> bool {
    const CARD_TYPES: [&str; 10] = [
        "Card",
        "Conspiracy",
        "Dungeon",
        "Emblem",
        "Phenomenon",
        "Plane",
        "Scheme",
        "Stickers",
        "Token",
        "Vanguard",
    ];
    const SUB_TYPES: [&str; 2] = ["Attraction", "Contraption"];
    let has = |words: &[Cow<'_, str>], any: &[&str]| words.iter().any(|w| any.contains(&&**w));
    !has(&card.card_types, &CARD_TYPES) && !has(&card.sub_types, &SUB_TYPES)
}

pub(crate) fn is_basic(card: &Card<'_>) -> bool {
    card.super_types.iter().any(|word| word == "Basic")
}

/// Whether the name is that of a digital rebalance.
pub(crate) fn is_rebalanced(name: &str) -> bool {
    name.starts_with("A-")
}

/// Makes one card of the parts of a split card.
pub(crate) fn join_halves(halves: Vec<Card<'static>>) -> Card<'static> {
    let joined = |part: for<'a> fn(&'a Card<'static>) -> &'a str, separator| {
        halves.iter().map(part).collect::<Vec<_>>().join(separator)
    };
    let mut card = Card::new(joined(|half| &half.name, " // "));
    card.text = joined(|half| &half.text, "\n").into();
    for half in halves {
        card.colors |= half.colors;
        card.mana_value = card.mana_value.saturating_add(half.mana_value);
        card.ante |= half.ante;
        card.other_names.push(half.name);
        card.other_names.extend(half.other_names);
        card.super_types.extend(half.super_types);
        card.card_types.extend(half.card_types);
        card.sub_types.extend(half.sub_types);
        card.keywords.extend(half.keywords);
    }
    for words in
        [&mut card.super_types, &mut card.card_types, &mut card.sub_types, &mut card.keywords]
    {
        drop_repeats(words);
    }
    card
}

/// Keeps the first of equal words, and gives back spare room.
pub(crate) fn drop_repeats(words: &mut Vec<Cow<'static, str>>) {
    if words.len() > 1 {
        let mut seen = rustc_hash::FxHashSet::default();
        words.retain(|word| seen.insert(word.clone()));
    }
    words.shrink_to_fit();
}

/// A keyword, which needs no allocation if it is a frequent one.
pub(crate) fn keyword(word: &str) -> Cow<'static, str> {
    const FREQUENT: [&str; 12] = [
        "Flying",
        "Trample",
        "Vigilance",
        "Haste",
        "Flash",
        "Reach",
        "Lifelink",
        "Menace",
        "Deathtouch",
        "Defender",
        "First Strike",
        "Enchant creature",
    ];
    let frequent = FREQUENT.into_iter().find(|&known| known == word);
    frequent.map_or_else(|| word.to_owned().into(), Cow::Borrowed)
}

/// A collector number. The plain ones below 1000, which nearly every printing has, are shared.
pub(crate) fn collector_number(number: &str) -> Cow<'static, str> {
    static PLAIN: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..1000).map(|it| it.to_string()).collect());
    let plain = number.parse().ok().and_then(|value: usize| PLAIN.get(value));
    match plain.filter(|&plain| plain == number) {
        Some(plain) => Cow::Borrowed(plain),
        None => Cow::Owned(number.to_owned()),
    }
}

//! What an object on a map is.

use super::shop_lists::SHOP_LISTS;
use super::tiled::TiledObject;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ObjectKind {
    Chest,
    Enemy,
    Arena,
    Shop,
    RotatingShop,
    Dialog,
}

impl ObjectKind {
    const ALL: [Self; 6] =
        [Self::Chest, Self::Enemy, Self::Arena, Self::Shop, Self::RotatingShop, Self::Dialog];

    /// `None` for an object that has nothing to do with rewards.
    ///
    /// A property `type` has the last word. Without one the attribute tells, and if that says
    /// nothing, as when the object's template is lost, its other properties do.
    pub(super) fn of(object: &TiledObject) -> Option<Self> {
        if let Some(property) = object.type_property() {
            let kind = Self::named(property.text().trim())?;
            let has_nothing_to_say = kind == Self::Dialog && object.get("dialog").is_none();
            return if has_nothing_to_say { None } else { Some(kind) };
        }
        match Self::named(object.type_or_class()) {
            None | Some(Self::Dialog) => Self::by_properties(object),
            kind => kind,
        }
    }

    pub(super) fn by_properties(object: &TiledObject) -> Option<Self> {
        let has = |name| object.get(name).is_some();
        if has("enemy") {
            Some(Self::Enemy)
        } else if has("arena") {
            Some(Self::Arena)
        } else if has("reward") {
            Some(Self::Chest)
        } else if SHOP_LISTS.iter().any(|list| has(list.property)) {
            Some(Self::Shop)
        } else if has("dialog") {
            Some(Self::Dialog)
        } else {
            None
        }
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.forge_name().eq_ignore_ascii_case(name))
    }

    /// Its type in Tiled, as Forge spells it.
    pub(super) fn forge_name(self) -> &'static str {
        match self {
            Self::Chest => "reward",
            Self::Enemy => "enemy",
            Self::Arena => "arena",
            Self::Shop => "shop",
            Self::RotatingShop => "Rotating",
            Self::Dialog => "dialog",
        }
    }
}

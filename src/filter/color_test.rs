use crate::cards::Colors;
use crate::spec::{ColorFilter, ColorType};

/// Which of the 32 combinations of colours pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ColorTest(u32);

impl ColorTest {
    pub(crate) const ANY: Self = Self(u32::MAX);

    pub(super) fn of_filter(filter: ColorFilter, exact: bool, player: Colors) -> Self {
        let listed = if filter.player { filter.listed | player } else { filter.listed };
        let admits_colorless = filter.colorless || listed == Colors::ALL || listed.is_empty();
        Self::passing(|colors| match colors {
            _ if exact => colors == listed,
            Colors::COLORLESS => admits_colorless,
            _ => listed.contains(colors),
        })
    }

    pub(super) fn of_type(color_type: ColorType) -> Self {
        Self::passing(|colors| match color_type {
            ColorType::Any => true,
            ColorType::Colorless => colors.is_empty(),
            ColorType::MonoColor => colors.len() == 1,
            ColorType::MultiColor => colors.len() > 1,
        })
    }

    fn passing(passes: impl Fn(Colors) -> bool) -> Self {
        Self(Colors::combinations().map(|colors| u32::from(passes(colors)) << colors.index()).sum())
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(crate) fn passes(self, colors: Colors) -> bool {
        self.0 >> colors.index() & 1 == 1
    }
}

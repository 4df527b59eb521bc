//! The 25 natures.

use super::{ParseTraitError, Stat, TraitError, names};
use core::{fmt, str::FromStr};

/// A nature, which raises one stat by a tenth and lowers another, or does neither.
///
/// ```
/// use seedroll::pokemon::{Nature, Stat};
///
/// let nature: Nature = "adamant".parse()?;
/// assert_eq!(nature.index(), 3);
/// assert_eq!(nature.raised(), Some(Stat::Attack));
/// assert_eq!(nature.lowered(), Some(Stat::SpecialAttack));
/// # Ok::<(), seedroll::pokemon::ParseTraitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[allow(missing_docs, reason = "the names are the games' own")]
pub enum Nature {
    Hardy,
    Lonely,
    Brave,
    Adamant,
    Naughty,
    Bold,
    Docile,
    Relaxed,
    Impish,
    Lax,
    Timid,
    Hasty,
    Serious,
    Jolly,
    Naive,
    Modest,
    Mild,
    Quiet,
    Bashful,
    Rash,
    Calm,
    Gentle,
    Sassy,
    Careful,
    Quirky,
}

impl Nature {
    /// Every nature, in the order of [`index`](Self::index).
    pub const ALL: [Self; 25] = [
        Self::Hardy,
        Self::Lonely,
        Self::Brave,
        Self::Adamant,
        Self::Naughty,
        Self::Bold,
        Self::Docile,
        Self::Relaxed,
        Self::Impish,
        Self::Lax,
        Self::Timid,
        Self::Hasty,
        Self::Serious,
        Self::Jolly,
        Self::Naive,
        Self::Modest,
        Self::Mild,
        Self::Quiet,
        Self::Bashful,
        Self::Rash,
        Self::Calm,
        Self::Gentle,
        Self::Sassy,
        Self::Careful,
        Self::Quirky,
    ];

    /// The nature that the games number `index`.
    ///
    /// # Errors
    ///
    /// If `index` is above 24.
    pub const fn from_index(index: u8) -> Result<Self, TraitError> {
        if index < 25 {
            Ok(Self::from_remainder(index as u32))
        } else {
            Err(TraitError::NatureOutOfRange(index))
        }
    }

    #[inline(always)]
    pub(crate) const fn from_remainder(number: u32) -> Self {
        Self::ALL[(number % 25) as usize]
    }

    /// The games' number for it, 0 to 24, which is the PID modulo 25.
    #[inline]
    pub const fn index(self) -> u8 {
        self as u8
    }

    /// The stat that it raises, or `None` if it is neutral.
    pub const fn raised(self) -> Option<Stat> {
        self.unless_neutral(self.index() / 5)
    }

    /// The stat that it lowers, or `None` if it is neutral.
    pub const fn lowered(self) -> Option<Stat> {
        self.unless_neutral(self.index() % 5)
    }

    const fn unless_neutral(self, place_after_hp: u8) -> Option<Stat> {
        if self.index() / 5 == self.index() % 5 {
            None
        } else {
            Some(Stat::GAME_ORDER[1 + (place_after_hp % 5) as usize])
        }
    }

    /// The English name, such as `"Adamant"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hardy => "Hardy",
            Self::Lonely => "Lonely",
            Self::Brave => "Brave",
            Self::Adamant => "Adamant",
            Self::Naughty => "Naughty",
            Self::Bold => "Bold",
            Self::Docile => "Docile",
            Self::Relaxed => "Relaxed",
            Self::Impish => "Impish",
            Self::Lax => "Lax",
            Self::Timid => "Timid",
            Self::Hasty => "Hasty",
            Self::Serious => "Serious",
            Self::Jolly => "Jolly",
            Self::Naive => "Naive",
            Self::Modest => "Modest",
            Self::Mild => "Mild",
            Self::Quiet => "Quiet",
            Self::Bashful => "Bashful",
            Self::Rash => "Rash",
            Self::Calm => "Calm",
            Self::Gentle => "Gentle",
            Self::Sassy => "Sassy",
            Self::Careful => "Careful",
            Self::Quirky => "Quirky",
        }
    }
}

impl fmt::Display for Nature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads the English name, in any case.
impl FromStr for Nature {
    type Err = ParseTraitError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_typed = |nature: &Self| names::is_name(text, nature.name());
        Self::ALL
            .into_iter()
            .find(is_typed)
            .ok_or(ParseTraitError::Nature)
    }
}

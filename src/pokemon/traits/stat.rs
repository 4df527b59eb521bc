//! The six stats, and their two orders.

use super::{ParseTraitError, names};
use core::{fmt, str::FromStr};

/// One of the six stats.
///
/// Every array and text in this crate has them in the order that the games display:
/// HP, Atk, Def, SpA, SpD, Spe. The games *store* Speed fourth.
///
/// ```
/// use seedroll::pokemon::Stat;
///
/// assert_eq!("Sp. Atk".parse(), Ok(Stat::SpecialAttack));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[allow(missing_docs, reason = "the names are the games' own")]
pub enum Stat {
    Hp,
    Attack,
    Defence,
    SpecialAttack,
    SpecialDefence,
    Speed,
}

impl Stat {
    /// Every stat, in display order.
    pub const ALL: [Self; 6] = [
        Self::Hp,
        Self::Attack,
        Self::Defence,
        Self::SpecialAttack,
        Self::SpecialDefence,
        Self::Speed,
    ];

    /// The order in which the games draw and store them.
    pub(crate) const GAME_ORDER: [Self; 6] = [
        Self::Hp,
        Self::Attack,
        Self::Defence,
        Self::Speed,
        Self::SpecialAttack,
        Self::SpecialDefence,
    ];

    /// Its place in [`GAME_ORDER`](Self::GAME_ORDER).
    #[inline(always)]
    pub(crate) const fn game_index(self) -> u32 {
        match self {
            Self::Hp => 0,
            Self::Attack => 1,
            Self::Defence => 2,
            Self::Speed => 3,
            Self::SpecialAttack => 4,
            Self::SpecialDefence => 5,
        }
    }

    /// The usual short name, such as `"SpA"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hp => "HP",
            Self::Attack => "Atk",
            Self::Defence => "Def",
            Self::SpecialAttack => "SpA",
            Self::SpecialDefence => "SpD",
            Self::Speed => "Spe",
        }
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a short or full English name, in any case.
impl FromStr for Stat {
    type Err = ParseTraitError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const LONGER_NAMES: &[(&str, Stat)] = &[
            ("attack", Stat::Attack),
            ("defence", Stat::Defence),
            ("defense", Stat::Defence),
            ("sp atk", Stat::SpecialAttack),
            ("special attack", Stat::SpecialAttack),
            ("sp def", Stat::SpecialDefence),
            ("special defence", Stat::SpecialDefence),
            ("special defense", Stat::SpecialDefence),
            ("speed", Stat::Speed),
        ];
        let short = Self::ALL
            .into_iter()
            .find(|stat| names::is_name(text, stat.name()));
        short
            .or_else(|| names::look_up(text, LONGER_NAMES))
            .ok_or(ParseTraitError::Stat)
    }
}

/// Writes a value for each stat, separated by slashes.
pub(super) fn write_spread(
    f: &mut fmt::Formatter<'_>,
    values: [impl fmt::Display; 6],
) -> fmt::Result {
    let [hp, atk, def, spa, spd, spe] = values;
    crate::text::pad(f, format_args!("{hp}/{atk}/{def}/{spa}/{spd}/{spe}"))
}

//! A Pokémon's six individual values.

use super::{HiddenPower, IvRanges, ParseTraitError, Stat, TraitError};
use core::{fmt, str::FromStr};

/// Six individual values (IVs), each 0 to 31.
///
/// Arrays and text are in display order: HP, Atk, Def, SpA, SpD, Spe.
///
/// ```
/// use seedroll::pokemon::Ivs;
///
/// let ivs: Ivs = "31-31-31-0-31-30".parse()?;
/// assert_eq!((ivs.special_attack(), ivs.speed()), (0, 30));
/// assert_eq!(ivs.to_string(), "31/31/31/0/31/30");
/// # Ok::<(), seedroll::pokemon::ParseTraitError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ivs {
    /// As the games store them: five bits each, in [`Stat::GAME_ORDER`].
    packed: u32,
}

impl Ivs {
    /// The highest IV.
    pub const MAX_IV: u8 = 31;
    /// Six IVs of 0.
    pub const ZERO: Self = Self::from_packed(0);
    /// Six IVs of 31.
    pub const PERFECT: Self = Self::from_packed(u32::MAX);

    /// From an array in display order.
    ///
    /// # Errors
    ///
    /// If an IV is above 31.
    pub const fn new(ivs: [u8; 6]) -> Result<Self, TraitError> {
        let mut packed = 0;
        let mut place = 0;
        while place < 6 {
            let (stat, iv) = (Stat::ALL[place], ivs[place]);
            if iv > Self::MAX_IV {
                return Err(TraitError::IvTooHigh { stat, iv });
            }
            packed |= (iv as u32) << (5 * stat.game_index());
            place += 1;
        }
        Ok(Self { packed })
    }

    /// The IVs that two draws give: the first holds HP, Atk and Def, and the second Spe, SpA and
    /// SpD, five bits each from the bottom.
    #[inline(always)]
    pub const fn from_draws(first: u16, second: u16) -> Self {
        Self::from_packed((first as u32 & 0x7FFF) | (second as u32) << 15)
    }

    /// From the games' stored word, whose top two bits are ignored.
    #[inline(always)]
    pub(crate) const fn from_packed(word: u32) -> Self {
        Self {
            packed: word & 0x3FFF_FFFF,
        }
    }

    #[inline(always)]
    pub(crate) const fn packed(self) -> u32 {
        self.packed
    }

    /// The 15 bits that the first draw gave.
    #[inline(always)]
    pub(crate) const fn first_word(self) -> u16 {
        (self.packed & 0x7FFF) as u16
    }

    /// The 15 bits that the second draw gave.
    #[inline(always)]
    pub(crate) const fn second_word(self) -> u16 {
        (self.packed >> 15) as u16
    }

    /// These IVs, but with that of `stat` taken from `other`.
    #[inline(always)]
    pub(crate) const fn copy_from(self, stat: Stat, other: Self) -> Self {
        let field = 31 << (5 * stat.game_index());
        Self {
            packed: self.packed & !field | other.packed & field,
        }
    }

    /// The IV of `stat`.
    #[inline(always)]
    pub const fn get(self, stat: Stat) -> u8 {
        (self.packed >> (5 * stat.game_index()) & 31) as u8
    }

    /// The HP IV.
    pub const fn hp(self) -> u8 {
        self.get(Stat::Hp)
    }

    /// The Attack IV.
    pub const fn attack(self) -> u8 {
        self.get(Stat::Attack)
    }

    /// The Defence IV.
    pub const fn defence(self) -> u8 {
        self.get(Stat::Defence)
    }

    /// The Special Attack IV.
    pub const fn special_attack(self) -> u8 {
        self.get(Stat::SpecialAttack)
    }

    /// The Special Defence IV.
    pub const fn special_defence(self) -> u8 {
        self.get(Stat::SpecialDefence)
    }

    /// The Speed IV.
    pub const fn speed(self) -> u8 {
        self.get(Stat::Speed)
    }

    /// All six, in display order.
    #[inline]
    pub const fn to_array(self) -> [u8; 6] {
        [
            self.hp(),
            self.attack(),
            self.defence(),
            self.special_attack(),
            self.special_defence(),
            self.speed(),
        ]
    }

    /// The Hidden Power that they give.
    #[inline]
    pub const fn hidden_power(self) -> HiddenPower {
        HiddenPower::of(self)
    }
}

impl TryFrom<[u8; 6]> for Ivs {
    type Error = TraitError;

    fn try_from(ivs: [u8; 6]) -> Result<Self, Self::Error> {
        Self::new(ivs)
    }
}

impl From<Ivs> for [u8; 6] {
    fn from(ivs: Ivs) -> Self {
        ivs.to_array()
    }
}

impl fmt::Display for Ivs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::stat::write_spread(f, self.to_array())
    }
}

impl fmt::Debug for Ivs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ivs({self})")
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Ivs {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Ivs({})", self.to_array());
    }
}

/// Reads six numbers separated by `/`, `,`, `-`, `.` or spaces.
///
/// An `x` means "any", which no one Pokémon has, so it is refused here. [`IvRanges`] reads it.
impl FromStr for Ivs {
    type Err = ParseTraitError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let ranges: IvRanges = text.parse()?;
        let (min, max) = (ranges.min(), ranges.max());
        match Stat::ALL
            .into_iter()
            .find(|&stat| min.get(stat) != max.get(stat))
        {
            Some(stat) => Err(ParseTraitError::InexactIv(stat)),
            None => Ok(min),
        }
    }
}

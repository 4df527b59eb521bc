//! Stats from IVs, and IVs from stats.

use super::{IvRanges, Ivs, Level, Nature, ParseTraitError, Stat, TraitError, names};
use core::{fmt, str::FromStr};

/// A species' six base stats. A base HP of 1 means Shedinja, whose HP is always 1.
///
/// ```
/// use seedroll::pokemon::{BaseStats, Stat};
///
/// let garchomp: BaseStats = "108/130/95/80/85/102".parse()?;
/// assert_eq!(garchomp.get(Stat::Speed), 102);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BaseStats([u8; 6]);

impl BaseStats {
    /// From an array in display order: HP, Atk, Def, SpA, SpD, Spe.
    pub const fn new(base: [u8; 6]) -> Self {
        Self(base)
    }

    /// The base value of `stat`.
    pub const fn get(self, stat: Stat) -> u8 {
        self.0[stat as usize]
    }

    /// All six, in display order.
    pub const fn to_array(self) -> [u8; 6] {
        self.0
    }
}

impl fmt::Display for BaseStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::stat::write_spread(f, self.0)
    }
}

/// Reads six numbers in display order, separated by `/`, `,`, `-`, `.` or spaces.
impl FromStr for BaseStats {
    type Err = ParseTraitError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        names::six(text).map(Self).ok_or(ParseTraitError::BaseStats)
    }
}

/// Six effort values (EVs), which total at most 510.
///
/// ```
/// use seedroll::pokemon::{Evs, Stat};
///
/// assert_eq!("6/252/0/0/0/252".parse::<Evs>()?.get(Stat::Attack), 252);
/// assert!(Evs::new([100; 6]).is_err());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Evs([u8; 6]);

impl Evs {
    /// The EVs of a Pokémon that has not yet fought.
    pub const ZERO: Self = Self([0; 6]);

    /// From an array in display order: HP, Atk, Def, SpA, SpD, Spe.
    ///
    /// # Errors
    ///
    /// If they total more than 510.
    pub fn new(evs: [u8; 6]) -> Result<Self, TraitError> {
        match evs.into_iter().map(u16::from).sum() {
            ..=510_u16 => Ok(Self(evs)),
            total => Err(TraitError::TooManyEvs(total)),
        }
    }

    /// The EV of `stat`.
    pub const fn get(self, stat: Stat) -> u8 {
        self.0[stat as usize]
    }

    /// All six, in display order.
    pub const fn to_array(self) -> [u8; 6] {
        self.0
    }
}

impl fmt::Display for Evs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::stat::write_spread(f, self.0)
    }
}

/// Reads six numbers in display order, separated by `/`, `,`, `-`, `.` or spaces.
impl FromStr for Evs {
    type Err = ParseTraitError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self::new(names::six(text).ok_or(ParseTraitError::Evs)?)?)
    }
}

/// The six stats on a Pokémon's summary.
///
/// ```
/// use seedroll::pokemon::{BaseStats, Evs, Ivs, Level, Nature, Stat, Stats};
///
/// let base = BaseStats::new([108, 130, 95, 80, 85, 102]);
/// let (level, nature) = (Level::new(50)?, Nature::Adamant);
/// let stats = Stats::compute(base, Ivs::new([20; 6])?, Evs::ZERO, level, nature);
/// assert_eq!(stats.get(Stat::Attack), 159);
///
/// let ivs = stats.iv_ranges(base, Evs::ZERO, level, nature)?;
/// assert_eq!(ivs.get(Stat::Attack), 20..=21);
/// # Ok::<(), seedroll::pokemon::TraitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Stats([u16; 6]);

impl Stats {
    /// From an array in display order: HP, Atk, Def, SpA, SpD, Spe.
    pub const fn new(stats: [u16; 6]) -> Self {
        Self(stats)
    }

    /// The stats that the games compute.
    pub fn compute(base: BaseStats, ivs: Ivs, evs: Evs, level: Level, nature: Nature) -> Self {
        let growth = Growth {
            base,
            evs,
            level,
            nature,
        };
        Self(Stat::ALL.map(|stat| growth.value(stat, ivs.get(stat))))
    }

    /// The IVs that give these stats. To narrow them, take the
    /// [`intersection`](IvRanges::intersection) of the ranges from several levels.
    ///
    /// # Errors
    ///
    /// If no IV gives one of the stats.
    pub fn iv_ranges(
        self,
        base: BaseStats,
        evs: Evs,
        level: Level,
        nature: Nature,
    ) -> Result<IvRanges, TraitError> {
        let growth = Growth {
            base,
            evs,
            level,
            nature,
        };
        Stat::ALL
            .into_iter()
            .try_fold(IvRanges::ANY, |ranges, stat| {
                let value = self.get(stat);
                // A stat never falls as its IV rises, so the matches have no gap.
                let mut matches = (0..=Ivs::MAX_IV).filter(|&iv| growth.value(stat, iv) == value);
                let min = matches.next().ok_or(TraitError::ImpossibleStat {
                    stat,
                    value,
                    lowest: growth.value(stat, 0),
                    highest: growth.value(stat, Ivs::MAX_IV),
                })?;
                ranges.with(stat, min..=matches.next_back().unwrap_or(min))
            })
    }

    /// The value of `stat`.
    pub const fn get(self, stat: Stat) -> u16 {
        self.0[stat as usize]
    }

    /// All six, in display order.
    pub const fn to_array(self) -> [u16; 6] {
        self.0
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::stat::write_spread(f, self.0)
    }
}

/// Reads six numbers in display order, separated by `/`, `,`, `-`, `.` or spaces.
impl FromStr for Stats {
    type Err = ParseTraitError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        names::six(text).map(Self).ok_or(ParseTraitError::Stats)
    }
}

/// Everything but the IVs that stats depend on.
struct Growth {
    base: BaseStats,
    evs: Evs,
    level: Level,
    nature: Nature,
}

impl Growth {
    fn value(&self, stat: Stat, iv: u8) -> u16 {
        let (base, level) = (
            u32::from(self.base.get(stat)),
            u32::from(self.level.value()),
        );
        let grown = (2 * base + u32::from(iv) + u32::from(self.evs.get(stat) / 4)) * level / 100;
        let value = match stat {
            Stat::Hp if base == 1 => 1,
            Stat::Hp => grown + level + 10,
            _ if self.nature.raised() == Some(stat) => (grown + 5) * 110 / 100,
            _ if self.nature.lowered() == Some(stat) => (grown + 5) * 90 / 100,
            _ => grown + 5,
        };
        value as u16
    }
}

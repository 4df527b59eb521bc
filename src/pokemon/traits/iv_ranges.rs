//! A range for each of the six IVs.

use super::{Ivs, ParseTraitError, Stat, TraitError, names};
use core::{fmt, ops::RangeInclusive, str::FromStr};

/// A range, never empty, for each of the six IVs.
///
/// As text it is six parts in display order. A part is a number, `x` for any, `25+` for at least
/// 25, or `0-3`.
///
/// ```
/// use seedroll::pokemon::{IvRanges, Ivs, Stat};
///
/// let wanted: IvRanges = "31/31/30+/x/31/0-3".parse()?;
/// assert_eq!(wanted.get(Stat::SpecialAttack), 0..=31);
/// assert_eq!(wanted.count(), 2 * 32 * 4);
/// assert!(wanted.contains(Ivs::new([31, 31, 30, 17, 31, 2])?));
/// # Ok::<(), seedroll::pokemon::ParseTraitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct IvRanges {
    min: Ivs,
    max: Ivs,
}

impl IvRanges {
    /// Any IVs at all.
    pub const ANY: Self = Self {
        min: Ivs::ZERO,
        max: Ivs::PERFECT,
    };

    /// From the lowest and highest IVs, both included.
    ///
    /// # Errors
    ///
    /// If a stat's `min` is above its `max`.
    pub const fn new(min: Ivs, max: Ivs) -> Result<Self, TraitError> {
        let mut place = 0;
        while place < 6 {
            let stat = Stat::ALL[place];
            if min.get(stat) > max.get(stat) {
                return Err(TraitError::EmptyIvRange(stat));
            }
            place += 1;
        }
        Ok(Self { min, max })
    }

    /// Only these IVs.
    pub const fn exactly(ivs: Ivs) -> Self {
        Self { min: ivs, max: ivs }
    }

    /// Every IV from `iv` to 31.
    ///
    /// # Errors
    ///
    /// If `iv` is above 31.
    pub const fn at_least(iv: u8) -> Result<Self, TraitError> {
        match Ivs::new([iv; 6]) {
            Ok(min) => Ok(Self {
                min,
                max: Ivs::PERFECT,
            }),
            Err(error) => Err(error),
        }
    }

    /// These ranges, but with `range` for `stat`.
    ///
    /// # Errors
    ///
    /// If `range` is empty or goes above 31.
    pub fn with(self, stat: Stat, range: RangeInclusive<u8>) -> Result<Self, TraitError> {
        let replace = |ivs: Ivs, iv| match Ivs::new([iv; 6]) {
            Ok(all) => Ok(ivs.copy_from(stat, all)),
            Err(_) => Err(TraitError::IvTooHigh { stat, iv }),
        };
        Self::new(
            replace(self.min, *range.start())?,
            replace(self.max, *range.end())?,
        )
    }

    /// The lowest IVs.
    #[inline(always)]
    pub const fn min(self) -> Ivs {
        self.min
    }

    /// The highest IVs.
    #[inline(always)]
    pub const fn max(self) -> Ivs {
        self.max
    }

    /// The range of `stat`.
    #[inline]
    pub const fn get(self, stat: Stat) -> RangeInclusive<u8> {
        self.min.get(stat)..=self.max.get(stat)
    }

    /// Whether each of `ivs` is in its range.
    #[inline(always)]
    pub const fn contains(self, ivs: Ivs) -> bool {
        borrows(ivs.packed(), self.min.packed()) | borrows(self.max.packed(), ivs.packed()) == 0
    }

    /// How many spreads there are in the ranges, 1 to 2<sup>30</sup>.
    pub fn count(self) -> u32 {
        let width = |stat| u32::from(self.max.get(stat).wrapping_sub(self.min.get(stat))) + 1;
        Stat::ALL.into_iter().map(width).fold(1, u32::wrapping_mul)
    }

    /// The IVs that are in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        Stat::ALL.into_iter().try_fold(self, |both, stat| {
            let min = self.min.get(stat).max(other.min.get(stat));
            let max = self.max.get(stat).min(other.max.get(stat));
            both.with(stat, min..=max).ok()
        })
    }
}

/// Zero exactly if no five-bit field of `left` is below that of `right`: the lowest such field
/// would borrow from the one above it.
#[inline(always)]
const fn borrows(left: u32, right: u32) -> u32 {
    (left.wrapping_sub(right) ^ left ^ right) & 0x4210_8420
}

impl Default for IvRanges {
    fn default() -> Self {
        Self::ANY
    }
}

impl From<Ivs> for IvRanges {
    fn from(ivs: Ivs) -> Self {
        Self::exactly(ivs)
    }
}

impl fmt::Display for IvRanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Part(RangeInclusive<u8>);

        impl fmt::Display for Part {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match (*self.0.start(), *self.0.end()) {
                    (0, Ivs::MAX_IV) => f.write_str("x"),
                    (min, max) if min == max => write!(f, "{min}"),
                    (min, max) => write!(f, "{min}-{max}"),
                }
            }
        }

        super::stat::write_spread(f, Stat::ALL.map(|stat| Part(self.get(stat))))
    }
}

/// Reads six parts separated by `/`, `,`, spaces, `.` or `-`. Unless it is the separator, `-`
/// marks a range.
impl FromStr for IvRanges {
    type Err = ParseTraitError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let split = |&separator: &u8| {
            let parts = text.as_bytes().split(move |&byte| byte == separator);
            parts.filter(move |part| !(part.is_empty() && separator.is_ascii_whitespace()))
        };
        let mut splits = b"/, \t.-".iter().map(split);
        let parts = splits.find(|parts| parts.clone().count() == Stat::ALL.len());
        let parts = parts.ok_or(ParseTraitError::SpreadLength)?;
        Stat::ALL
            .into_iter()
            .zip(parts)
            .try_fold(Self::ANY, |ranges, (stat, part)| {
                Ok(ranges.with(stat, read_range(part).ok_or(ParseTraitError::Iv(stat))?)?)
            })
    }
}

fn read_range(text: &[u8]) -> Option<RangeInclusive<u8>> {
    match text.trim_ascii() {
        b"x" | b"X" | b"xx" | b"XX" | b"*" => Some(0..=Ivs::MAX_IV),
        [min @ .., b'+'] => Some(names::decimal(min)?..=Ivs::MAX_IV),
        text => {
            let (min, max) = names::split_once(text, b'-').unwrap_or((text, text));
            Some(names::decimal(min)?..=names::decimal(max)?)
        }
    }
}

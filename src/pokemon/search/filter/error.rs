//! Why nothing can pass a filter.

use core::fmt;

/// A filter that nothing can pass.
///
/// ```
/// use seedroll::pokemon::search::{Filter, FilterError};
///
/// assert_eq!(Filter::builder().natures([]).build(), Err(FilterError::NoNatures));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum FilterError {
    /// The list of natures is empty.
    NoNatures,
    /// The list of Hidden Power types is empty.
    NoHiddenPowerTypes,
    /// The list of slots is empty.
    NoSlots,
    /// The range of levels is empty.
    NoLevels,
    /// A slot above 11, which no table has.
    SlotOutOfRange(u8),
    /// A Hidden Power above 70.
    PowerOutOfRange(u8),
    /// No IVs in the ranges give a wanted Hidden Power.
    HiddenPowerUnreachable,
}

impl fmt::Display for FilterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoNatures => f.write_str("the filter's list of natures is empty"),
            Self::NoHiddenPowerTypes => {
                f.write_str("the filter's list of Hidden Power types is empty")
            }
            Self::NoSlots => f.write_str("the filter's list of slots is empty"),
            Self::NoLevels => f.write_str("the filter's lowest level is above its highest"),
            Self::SlotOutOfRange(slot) => write!(f, "slot {slot} is outside 0 to 11"),
            Self::PowerOutOfRange(power) => {
                write!(f, "no Hidden Power reaches {power}: its power is 30 to 70")
            }
            Self::HiddenPowerUnreachable => {
                f.write_str("no IVs in the filter's ranges give the wanted Hidden Power")
            }
        }
    }
}

impl core::error::Error for FilterError {}

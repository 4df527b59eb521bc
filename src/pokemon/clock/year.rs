use super::DateTimeError;
use core::{fmt, str::FromStr};

/// A year that the consoles' clocks can show: 2000 to 2099.
///
/// ```
/// use seedroll::pokemon::clock::Year;
///
/// assert_eq!(Year::new(2010)?.since_2000(), 10);
/// assert!(Year::new(2100).is_err());
/// # Ok::<(), seedroll::pokemon::clock::DateTimeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Year {
    since_2000: u8,
}

impl Year {
    /// The year 2000, which adds nothing to a generation 4 seed.
    pub const MIN: Self = Self { since_2000: 0 };
    /// The year 2099.
    pub const MAX: Self = Self { since_2000: 99 };

    /// The year with this number.
    ///
    /// # Errors
    ///
    /// [`DateTimeError::Year`] outside 2000 to 2099.
    pub const fn new(year: u16) -> Result<Self, DateTimeError> {
        match year {
            2000..=2099 => Ok(Self {
                since_2000: (year - 2000) as u8,
            }),
            _ => Err(DateTimeError::Year(year)),
        }
    }

    /// The year's number, such as 2010.
    pub const fn value(self) -> u16 {
        2000 + self.since_2000 as u16
    }

    /// The year as the clock holds it, 0 to 99.
    pub const fn since_2000(self) -> u8 {
        self.since_2000
    }

    /// 2000 was a leap year and 2100 is out of reach, so the rule for centuries never applies.
    pub(crate) const fn days_in(self, month: u8) -> u8 {
        match month {
            2 if self.since_2000.is_multiple_of(4) => 29,
            2 => 28,
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }

    /// Days from 1 January 2000 to this year's 1 January.
    pub(crate) const fn days_before(self) -> u32 {
        let years = self.since_2000 as u32;
        365 * years + years.div_ceil(4)
    }
}

impl fmt::Debug for Year {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Year({})", self.value())
    }
}

impl fmt::Display for Year {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl FromStr for Year {
    type Err = DateTimeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let year = super::date_time::decimal(text.as_bytes().trim_ascii());
        Self::new(year.ok_or(DateTimeError::YearSyntax)?)
    }
}

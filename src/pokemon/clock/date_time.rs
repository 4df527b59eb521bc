use super::{DateTimeError, Year};
use core::{fmt, str::FromStr};

const SECONDS_A_DAY: u32 = 24 * 60 * 60;

/// A reading of a console's or cartridge's clock, to the second, from 2000 to 2099.
///
/// It parses from `2010-06-21 13:58:30`; a `T` may stand for the space, and the seconds may be
/// left out. Earlier readings sort first.
///
/// ```
/// use seedroll::pokemon::clock::DateTime;
///
/// let time: DateTime = "2010-06-21T13:58".parse()?;
/// assert_eq!(time, DateTime::new(2010, 6, 21, 13, 58, 0)?);
/// assert_eq!(time.to_string(), "2010-06-21 13:58:00");
/// assert!(DateTime::new(2010, 2, 30, 0, 0, 0).is_err());
/// # Ok::<(), seedroll::pokemon::clock::DateTimeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct DateTime {
    pub(crate) year: Year,
    pub(crate) month: u8,
    pub(crate) day: u8,
    pub(crate) hour: u8,
    pub(crate) minute: u8,
    pub(crate) second: u8,
}

impl DateTime {
    /// The reading with these parts, largest first. Months and days count from 1.
    ///
    /// # Errors
    ///
    /// Names the first part that is out of range, such as the year 2100 or 30 February.
    pub const fn new(
        year: u16,
        month: u8,
        day: u8,
        hour: u8,
        minute: u8,
        second: u8,
    ) -> Result<Self, DateTimeError> {
        let year = match Year::new(year) {
            Ok(year) => year,
            Err(error) => return Err(error),
        };
        let last = year.days_in(month);
        if month == 0 || month > 12 {
            Err(DateTimeError::Month(month))
        } else if day == 0 || day > last {
            Err(DateTimeError::Day { day, month, last })
        } else if hour > 23 {
            Err(DateTimeError::Hour(hour))
        } else if minute > 59 {
            Err(DateTimeError::Minute(minute))
        } else if second > 59 {
            Err(DateTimeError::Second(second))
        } else {
            Ok(Self {
                year,
                month,
                day,
                hour,
                minute,
                second,
            })
        }
    }

    /// The year.
    pub const fn year(self) -> Year {
        self.year
    }

    /// The month, 1 to 12.
    pub const fn month(self) -> u8 {
        self.month
    }

    /// The day of the month, from 1.
    pub const fn day(self) -> u8 {
        self.day
    }

    /// The hour, 0 to 23.
    pub const fn hour(self) -> u8 {
        self.hour
    }

    /// The minute, 0 to 59.
    pub const fn minute(self) -> u8 {
        self.minute
    }

    /// The second, 0 to 59.
    pub const fn second(self) -> u8 {
        self.second
    }

    /// The reading `seconds` later, or earlier if negative; `None` outside 2000 to 2099.
    pub fn checked_add_seconds(self, seconds: i64) -> Option<Self> {
        let total = i64::from(self.seconds_since_2000()).checked_add(seconds)?;
        let total = u32::try_from(total).ok()?;
        let (days, time) = (total / SECONDS_A_DAY, total % SECONDS_A_DAY);
        // Four years are 1461 days, and the leap year comes first.
        let year = Year::new(2000 + (days * 4 / 1461) as u16).ok()?;
        let mut day = days - year.days_before();
        let mut month = 1;
        while month < 12 && day >= u32::from(year.days_in(month)) {
            day -= u32::from(year.days_in(month));
            month += 1;
        }
        Some(Self {
            year,
            month,
            day: day as u8 + 1,
            hour: (time / 3600) as u8,
            minute: (time / 60 % 60) as u8,
            second: (time % 60) as u8,
        })
    }

    /// 1 on 1 January.
    pub(crate) const fn day_of_year(self) -> u32 {
        let mut days = self.day as u32;
        let mut month = 1;
        while month < self.month {
            days += self.year.days_in(month) as u32;
            month += 1;
        }
        days
    }

    /// A century is 3.16 × 10⁹ seconds, which fits.
    fn seconds_since_2000(self) -> u32 {
        (self.year.days_before() + self.day_of_year() - 1) * SECONDS_A_DAY
            + u32::from(self.hour) * 3600
            + u32::from(self.minute) * 60
            + u32::from(self.second)
    }

    /// The same time on the next day; `None` on 31 December.
    pub(crate) const fn next_day_in_year(self) -> Option<Self> {
        if self.day < self.year.days_in(self.month) {
            let day = self.day + 1;
            Some(Self { day, ..self })
        } else if self.month < 12 {
            let (month, day) = (self.month + 1, 1);
            Some(Self { month, day, ..self })
        } else {
            None
        }
    }

    /// Midnight on 1 January.
    pub(crate) const fn start_of(year: Year) -> Self {
        Self {
            year,
            month: 1,
            day: 1,
            hour: 0,
            minute: 0,
            second: 0,
        }
    }
}

impl fmt::Display for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::pad(
            f,
            format_args!(
                "{}-{:02}-{:02} {:02}:{:02}:{:02}",
                self.year, self.month, self.day, self.hour, self.minute, self.second
            ),
        )
    }
}

impl fmt::Debug for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DateTime({self})")
    }
}

/// One to four decimal digits.
pub(super) fn decimal(digits: &[u8]) -> Option<u16> {
    if !(1..=4).contains(&digits.len()) {
        return None;
    }
    digits.iter().try_fold(0, |value: u16, digit| {
        digit
            .is_ascii_digit()
            .then(|| value * 10 + u16::from(digit - b'0'))
    })
}

/// Takes the number at the front of `text`, and the separator after it unless the text ends there.
fn take_number(text: &mut &[u8], separators: &[u8]) -> Option<u16> {
    let length = text.iter().take_while(|b| b.is_ascii_digit()).count();
    let (digits, rest) = text.split_at_checked(length)?;
    *text = match rest {
        [] => rest,
        [separator, rest @ ..] if !rest.is_empty() && separators.iter().any(|s| s == separator) => {
            rest
        }
        _ => return None,
    };
    decimal(digits)
}

impl FromStr for DateTime {
    type Err = DateTimeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = &mut text.as_bytes().trim_ascii();
        let year = take_number(text, b"-/").ok_or(DateTimeError::Syntax)?;
        let part = |text: &mut &[u8], separators: &[u8]| {
            take_number(text, separators)
                .and_then(|number| u8::try_from(number).ok())
                .ok_or(DateTimeError::Syntax)
        };
        let (month, day) = (part(text, b"-/")?, part(text, b" Tt")?);
        let (hour, minute) = (part(text, b":")?, part(text, b":")?);
        let second = if text.is_empty() { 0 } else { part(text, b"")? };
        Self::new(year, month, day, hour, minute, second)
    }
}

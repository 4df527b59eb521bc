use core::fmt;

/// A date or time that the consoles' clocks cannot show.
///
/// ```
/// use seedroll::pokemon::clock::{DateTimeError, Year};
///
/// assert_eq!(Year::new(2100), Err(DateTimeError::Year(2100)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum DateTimeError {
    /// The year is not from 2000 to 2099.
    Year(u16),
    /// The month is not from 1 to 12.
    Month(u8),
    /// The month has no such day.
    #[non_exhaustive]
    Day {
        /// The day that was asked for.
        day: u8,
        /// The month, from 1.
        month: u8,
        /// The month's last day in that year.
        last: u8,
    },
    /// The hour is over 23.
    Hour(u8),
    /// The minute is over 59.
    Minute(u8),
    /// The second is over 59.
    Second(u8),
    /// The text is not a date and time.
    Syntax,
    /// The text is not a year.
    YearSyntax,
}

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

impl fmt::Display for DateTimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Year(year) => write!(f, "year {year} is outside the clock's 2000 to 2099"),
            Self::Month(month) => write!(f, "month {month} is outside 1 to 12"),
            Self::Day { day, month, last } => {
                let index = usize::from(month.wrapping_sub(1));
                let name = MONTHS.get(index).unwrap_or(&"of that month");
                write!(
                    f,
                    "there is no {day} {name}: in that year its days are 1 to {last}"
                )
            }
            Self::Hour(hour) => write!(f, "hour {hour} is outside 0 to 23"),
            Self::Minute(minute) => write!(f, "minute {minute} is outside 0 to 59"),
            Self::Second(second) => write!(f, "second {second} is outside 0 to 59"),
            Self::Syntax => f.write_str("expected a date and time such as 2010-06-21 13:58:30"),
            Self::YearSyntax => f.write_str("expected a year from 2000 to 2099"),
        }
    }
}

impl core::error::Error for DateTimeError {}

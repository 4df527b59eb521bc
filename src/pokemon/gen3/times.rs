use super::seed::{Revision, Seed, first_minute_count, minute_count};
use crate::pokemon::clock::{DateTime, Year};
use core::iter::FusedIterator;

/// The minutes of one year that give a Ruby or Sapphire seed, earliest first; see [`Seed::times`].
///
/// ```
/// use seedroll::pokemon::{clock::Year, gen3::{Revision, Seed}};
///
/// let mut times = Seed::new(0x6825).times(Year::new(2004)?, Revision::Original);
/// assert!(times.any(|time| time.to_string() == "2004-07-15 13:45:00"));
/// # Ok::<(), seedroll::pokemon::clock::DateTimeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "iterators are lazy"]
pub struct SeedTimes {
    /// The first minute not yet tried.
    cursor: Option<DateTime>,
    seed: Seed,
    revision: Revision,
}

impl SeedTimes {
    pub(super) const fn new(seed: Seed, year: Year, revision: Revision) -> Self {
        Self {
            cursor: Some(DateTime::start_of(year)),
            seed,
            revision,
        }
    }

    fn first_in_rest_of_day(&self, from: DateTime) -> Option<DateTime> {
        let midnight = first_minute_count(from, self.revision);
        let last = midnight + minute_count(23, 59);
        // Given the count's top half, the seed fixes its low half; most days hold no such count.
        let within_reach = |top: u32| {
            (midnight..=last).contains(&(top << 16 | (top ^ u32::from(self.seed.value()))))
        };
        if !within_reach(midnight >> 16) && !within_reach(last >> 16) {
            return None;
        }
        (u16::from(from.hour) * 60 + u16::from(from.minute)..24 * 60).find_map(|minutes| {
            let (hour, minute) = ((minutes / 60) as u8, (minutes % 60) as u8);
            (Seed::from_minute_count(midnight + minute_count(hour, minute)) == self.seed).then_some(
                DateTime {
                    hour,
                    minute,
                    ..from
                },
            )
        })
    }
}

impl Iterator for SeedTimes {
    type Item = DateTime;

    fn next(&mut self) -> Option<DateTime> {
        loop {
            let from = self.cursor?;
            if let Some(time) = self.first_in_rest_of_day(from) {
                self.cursor = Some(DateTime {
                    minute: time.minute + 1,
                    ..time
                });
                return Some(time);
            }
            self.cursor = DateTime {
                hour: 0,
                minute: 0,
                ..from
            }
            .next_day_in_year();
        }
    }
}

impl FusedIterator for SeedTimes {}

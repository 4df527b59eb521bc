use super::SeedTimes;
use crate::pokemon::clock::{Console, DateTime, Year};
use crate::pokemon::{ParseTraitError, traits::names};
use crate::{Mt19937, PokeLcg};
use core::{fmt, str::FromStr, time::Duration};

/// The frames from starting or soft-resetting the game to the moment that it takes its seed.
///
/// This is not a seed's low half, which also holds the year; see [`Seed::low_half`].
///
/// ```
/// use seedroll::pokemon::gen4::Delay;
///
/// let delay = Delay::new(600);
/// assert_eq!(delay.duration().as_millis(), 10_029);
/// assert_eq!(Delay::from_duration(delay.duration()), Some(delay));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Delay(u32);

impl Delay {
    /// A delay of this many frames.
    pub const fn new(frames: u32) -> Self {
        Self(frames)
    }

    /// The number of frames.
    pub const fn value(self) -> u32 {
        self.0
    }

    /// The delay nearest to `time`; `None` past `u32::MAX` frames.
    pub fn from_duration(time: Duration) -> Option<Self> {
        Console::Ds.frames_in(time).map(Self)
    }

    /// The real time that these frames take on a DS.
    pub fn duration(self) -> Duration {
        Console::Ds.duration_of(self.0)
    }
}

impl fmt::Display for Delay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads a number of frames, in decimal.
impl FromStr for Delay {
    type Err = ParseTraitError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        names::decimal(text.as_bytes())
            .map(Self)
            .ok_or(ParseTraitError::Delay)
    }
}

/// The value from which a generation 4 game starts both its LCG and its Twister.
///
/// ```
/// use seedroll::pokemon::gen4::{Delay, Seed};
///
/// let seed = Seed::from_clock("2010-06-21 13:58:30".parse()?, Delay::new(600));
/// assert_eq!(seed, Seed::new(0xD60D_0262));
/// assert_eq!(seed.lcg().next_u16(), 0xD410);
/// assert_eq!(seed.twister().next_u32(), 0xE400_2A5B);
/// # Ok::<(), seedroll::pokemon::clock::DateTimeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Seed(u32);

impl Seed {
    /// The seed with this value. Every value is possible, given a long enough delay.
    pub const fn new(value: u32) -> Self {
        Self(value)
    }

    /// The seed that the game takes when its clock shows `time` and `delay` has passed.
    ///
    /// It is `((month × day + minute + second) << 24) + (hour << 16) + (year − 2000) + delay`: a
    /// wrapping sum, so a long delay carries into the hour's byte.
    pub const fn from_clock(time: DateTime, delay: Delay) -> Self {
        let top = time.month as u32 * time.day as u32 + time.minute as u32 + time.second as u32;
        let rest = ((time.hour as u32) << 16) + time.year.since_2000() as u32;
        Self((top << 24 | rest).wrapping_add(delay.0))
    }

    /// The seed's value.
    pub const fn value(self) -> u32 {
        self.0
    }

    /// The low 16 bits: the delay plus the years since 2000. Other tools call this "delay" too.
    pub const fn low_half(self) -> u16 {
        self.0 as u16
    }

    /// The main generator, at advance 0.
    pub const fn lcg(self) -> PokeLcg {
        PokeLcg::new(self.0)
    }

    /// The Twister, at advance 0.
    pub const fn twister(self) -> Mt19937 {
        Mt19937::new(self.0)
    }

    /// Every date and time in `year` that gives this seed with the shortest possible delay.
    ///
    /// They share one hour and one delay, and there are always some.
    pub const fn times(self, year: Year) -> SeedTimes {
        SeedTimes::new(self, year)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Seed({self})")
    }
}

/// Prints `0x` and eight hex digits.
impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::pad(f, format_args!("{:#010X}", self.0))
    }
}

names::written_in_hex!(Seed, ParseTraitError::Gen4Seed);

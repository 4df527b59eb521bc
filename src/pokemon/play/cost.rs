use crate::text::pad;
use core::fmt;

/// One of the two generators that a game keeps running.
///
/// ```
/// use seedroll::pokemon::play::{Action, Cost, Generator, Save};
/// use seedroll::pokemon::Game;
///
/// let costs = Save::new(Game::Platinum).cost_of(Action::CoinToss)?;
/// assert_eq!(costs.of(Generator::Twister), Cost::Exact(1));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Generator {
    /// The main generator, [`PokeLcg`](crate::PokeLcg).
    Lcg,
    /// Generation 4's [`Mt19937`](crate::Mt19937).
    Twister,
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Lcg => "LCG",
            Self::Twister => "Twister",
        })
    }
}

/// How far an action advances one generator, as far as that is known.
///
/// ```
/// use seedroll::pokemon::play::{Action, Save};
/// use seedroll::pokemon::Game;
///
/// let cost = Save::new(Game::Platinum).cost_of(Action::WildTurn)?.lcg();
/// assert_eq!((cost.exact(), cost.to_string().as_str()), (None, "1 to 3"));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cost {
    /// Always this many advances.
    Exact(u32),
    /// A number of advances within bounds.
    Between {
        /// The fewest.
        min: u32,
        /// The most.
        max: u32,
    },
    /// This many advances or more.
    AtLeast(u32),
    /// The generator gets a new seed.
    Reseeds,
    /// Nothing is confirmed.
    Unknown,
}

impl Cost {
    /// The number of advances, if it is always the same.
    pub const fn exact(self) -> Option<u32> {
        match self {
            Self::Exact(advances) => Some(advances),
            _ => None,
        }
    }

    pub(super) const fn between(min: u32, max: u32) -> Self {
        if min == max {
            Self::Exact(min)
        } else {
            Self::Between { min, max }
        }
    }

    /// The cost of this and then `min..=max` more.
    pub(super) const fn plus(self, min: u32, max: u32) -> Self {
        match self {
            Self::Exact(own) => Self::between(own + min, own + max),
            Self::Between {
                min: low,
                max: high,
            } => Self::between(low + min, high + max),
            Self::AtLeast(own) => Self::AtLeast(own + min),
            Self::Reseeds | Self::Unknown => self,
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(advances) => pad(f, format_args!("{advances}")),
            Self::Between { min, max } => pad(f, format_args!("{min} to {max}")),
            Self::AtLeast(min) => pad(f, format_args!("{min} or more")),
            Self::Reseeds => f.pad("reseeds"),
            Self::Unknown => f.pad("unknown"),
        }
    }
}

/// What an action costs each generator.
///
/// ```
/// use seedroll::pokemon::Game;
/// use seedroll::pokemon::play::{Action, Cost, Save};
///
/// let costs = Save::new(Game::Platinum).cost_of(Action::JournalPage)?;
/// assert_eq!((costs.lcg(), costs.twister()), (Cost::Exact(2), Cost::Exact(0)));
/// # Ok::<(), seedroll::pokemon::play::PlayError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Costs {
    pub(super) lcg: Cost,
    pub(super) twister: Cost,
}

impl Costs {
    /// The cost to the main generator.
    pub const fn lcg(self) -> Cost {
        self.lcg
    }

    /// The cost to the Twister: always 0 in generation 3, which has none.
    pub const fn twister(self) -> Cost {
        self.twister
    }

    /// The cost to either generator.
    pub const fn of(self, generator: Generator) -> Cost {
        match generator {
            Generator::Lcg => self.lcg,
            Generator::Twister => self.twister,
        }
    }
}

//! Why a couple or a day care was refused.

use super::{ParentKind, PickUpPattern};
use crate::pokemon::Game;
use core::fmt;

/// A couple or a day care that the games cannot have.
///
/// ```
/// use seedroll::pokemon::egg::{Compatibility, EggError};
///
/// assert_eq!(Compatibility::from_percent(30), Err(EggError::Compatibility(30)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EggError {
    /// These parents never make an egg.
    #[non_exhaustive]
    CannotBreed {
        /// The first one deposited.
        first: ParentKind,
        /// The second.
        second: ParentKind,
    },
    /// High compatibility needs two parents of one species, which rules out Ditto.
    DittoTooCompatible,
    /// No couple has this compatibility.
    Compatibility(u8),
    /// The game belongs to the other generation's day care.
    WrongGeneration(Game),
    /// The game has no Power items.
    NoPowerItems(Game),
    /// The game is not known to pick up eggs in this pattern.
    #[non_exhaustive]
    NoSuchPattern {
        /// The game.
        game: Game,
        /// The pattern.
        pattern: PickUpPattern,
    },
}

impl fmt::Display for EggError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotBreed { first, second } => write!(
                f,
                "{first} and {second} parents cannot breed: use a male and a female, or exactly one Ditto"
            ),
            Self::DittoTooCompatible => {
                f.write_str("compatibility with Ditto is 20 or 50, never 70")
            }
            Self::Compatibility(percent) => {
                write!(f, "compatibility is 0, 20, 50 or 70, not {percent}")
            }
            Self::WrongGeneration(game) => {
                let generation = game.generation();
                write!(
                    f,
                    "{game} is of generation {generation}: use Gen{generation}DayCare"
                )
            }
            Self::NoPowerItems(game) => {
                write!(f, "{game} has no Power items: they came with generation 4")
            }
            Self::NoSuchPattern { game, pattern } => write!(
                f,
                "{game} has no {pattern} pick-up: use normal, split or alternate"
            ),
        }
    }
}

impl core::error::Error for EggError {}

//! Sets, straights and opposed pools, each a fold.

use super::Pool;
use crate::odds::{Distribution, DistributionError};
use alloc::vec::Vec;

/// The steps to allocate a list of sets, and to follow its pointer at each comparison.
const LIST_COST: u64 = 500;

/// How the pairs fell in a [`Pool::duel`].
///
/// ```
/// use seedroll::odds::Distribution;
///
/// let d6 = Distribution::die(6)?.pool(1);
/// assert_eq!(d6.duel(&d6)?.probability_that(|duel| duel.ties() == 1).to_string(), "6/36");
/// # Ok::<(), seedroll::odds::DistributionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Duel {
    wins: u32,
    ties: u32,
    losses: u32,
}

impl Duel {
    /// The pairs in which the first pool's die was higher.
    pub fn wins(&self) -> u32 {
        self.wins
    }

    /// The pairs of equal dice.
    pub fn ties(&self) -> u32 {
        self.ties
    }

    /// The pairs in which the first pool's die was lower.
    pub fn losses(&self) -> u32 {
        self.losses
    }
}

impl<T: Ord + Clone> Pool<T> {
    /// The most kept dice that show one face.
    ///
    /// # Errors
    ///
    /// Past a [limit](crate::odds#limits).
    pub fn largest_set(&self) -> Result<Distribution<u32>, DistributionError> {
        self.fold(0, |&largest, _, showing| showing.max(largest))
    }

    /// The size of each set of two or more matching dice, largest first. A full house is `[3, 2]`.
    ///
    /// # Errors
    ///
    /// Past a [limit](crate::odds#limits).
    pub fn sets(&self) -> Result<Distribution<Vec<u32>>, DistributionError> {
        self.fold_costing(LIST_COST, Vec::new(), |sets, _, showing| {
            let (larger, smaller) = sets.split_at(sets.partition_point(|&size| size > showing));
            [larger, (showing > 1).then_some(showing).as_slice(), smaller].concat()
        })
    }

    /// Sorts both pools, and pairs the highest dice, then the next, until either runs out, as in
    /// Risk.
    ///
    /// ```
    /// use seedroll::odds::Distribution;
    ///
    /// let d6 = Distribution::die(6)?;
    /// let battle = d6.pool(3).duel(&d6.pool(2))?;
    /// assert_eq!(battle.probability_that(|duel| duel.wins() == 2).to_string(), "2890/7776");
    /// # Ok::<(), seedroll::odds::DistributionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Past a [limit](crate::odds#limits).
    pub fn duel(&self, other: &Self) -> Result<Distribution<Duel>, DistributionError> {
        let pairs = self.kept().min(other.kept());
        let (ours, theirs) = (
            self.clone().keep_highest(pairs),
            other.clone().keep_highest(pairs),
        );
        let start = (
            Duel {
                wins: 0,
                ties: 0,
                losses: 0,
            },
            0,
            0,
        );
        // A die left waiting from a higher face beats whichever die it is paired with.
        let states =
            ours.fold_against(&theirs, start, |&(duel, ahead, behind), _, ours, theirs| {
                let (won, lost) = (theirs.min(ahead), ours.min(behind));
                let tied = (ours - lost).min(theirs - won);
                let duel = Duel {
                    wins: duel.wins + won,
                    ties: duel.ties + tied,
                    losses: duel.losses + lost,
                };
                (
                    duel,
                    ahead - won + (ours - lost - tied),
                    behind - lost + (theirs - won - tied),
                )
            })?;
        states.map(|&(duel, ..)| duel)
    }
}

impl<T: Ord + Copy + Into<i128>> Pool<T> {
    /// The length of the longest run of consecutive numbers among the kept dice.
    ///
    /// # Errors
    ///
    /// Past a [limit](crate::odds#limits).
    pub fn longest_straight(&self) -> Result<Distribution<u32>, DistributionError> {
        let states = self.fold((0, 0, None), |&(longest, run, last), &face, showing| {
            let face: i128 = face.into();
            let run = match showing {
                0 => 0,
                _ if last == face.checked_add(1) => run + 1,
                _ => 1,
            };
            (run.max(longest), run, Some(face))
        })?;
        states.map(|&(longest, ..)| longest)
    }
}

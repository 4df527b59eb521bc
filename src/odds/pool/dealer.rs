//! The ways for the unplaced dice of one pool to show, or not show, the next face.

use crate::count::big::table::width_of;
use crate::odds::budget::{cost, limbs_size};
use crate::odds::keep::{Walk, Window};
use crate::odds::{Budget, Distribution, DistributionError};
use alloc::vec;
use alloc::vec::Vec;
use dashu_int::UBig;

/// Whether what is drawn is put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Draw {
    Dice,
    Cards,
}

/// How many dice of each kind have yet to be given a face.
pub(super) type Unplaced = Vec<u32>;

/// One way to settle how many dice of each kind show the current face.
pub(super) struct Move {
    pub(super) unplaced: Unplaced,
    /// How many of those that show it are kept.
    pub(super) kept: u32,
    pub(super) ways: UBig,
}

struct Kind<'a, T> {
    die: &'a Distribution<T>,
    count: u32,
    /// The weight of the current face, and of those still to come.
    weight: UBig,
    later: UBig,
}

pub(super) struct Dealer<'a, T> {
    kinds: Vec<Kind<'a, T>>,
    draw: Draw,
    window: Window,
}

impl<'a, T: Ord> Dealer<'a, T> {
    pub(super) fn new(
        dice: impl IntoIterator<Item = (&'a Distribution<T>, u32)>,
        draw: Draw,
        window: Window,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError> {
        let mut kinds: Vec<Kind<'a, T>> = Vec::new();
        for (die, count) in dice {
            // Merging equal dice turns exponential work into polynomial.
            budget.work(cost([kinds.len() as u64 + 1, die.footprint()]) / 8)?;
            let is_same = |kind: &&mut Kind<'a, T>| {
                kind.die.values == die.values && kind.die.at_most == die.at_most
            };
            match kinds.iter_mut().find(is_same) {
                Some(kind) => kind.count += count,
                None => kinds.push(Kind {
                    die,
                    count,
                    weight: UBig::ZERO,
                    later: die.total(),
                }),
            }
        }
        Ok(Self {
            kinds,
            draw,
            window,
        })
    }

    /// A pool with no dice.
    pub(super) fn idle() -> Self {
        Self {
            kinds: Vec::new(),
            draw: Draw::Dice,
            window: Window::new(0, &(0..0), Walk::Down),
        }
    }

    pub(super) fn walk(&self) -> Walk {
        self.window.walk
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = &'a T> {
        self.kinds.iter().flat_map(|kind| &kind.die.values)
    }

    pub(super) fn unplaced(&self) -> Unplaced {
        self.kinds.iter().map(|kind| kind.count).collect()
    }

    /// How many equally likely outcomes the pool has. Call this before the first face.
    pub(super) fn outcomes(&self, budget: &mut Budget) -> Result<UBig, DistributionError> {
        self.ways_to_place(&self.unplaced(), |kind| kind.later.clone(), budget)
    }

    pub(super) fn turn_to(&mut self, face: &T) {
        for kind in &mut self.kinds {
            kind.weight = kind.die.ways(face).0;
            kind.later -= &kind.weight;
        }
    }

    pub(super) fn moves(
        &self,
        unplaced: &[u32],
        budget: &mut Budget,
    ) -> Result<Vec<Move>, DistributionError> {
        let Window {
            before,
            kept,
            after,
            ..
        } = self.window;
        let placed = self.window.count() - unplaced.iter().sum::<u32>();
        let kept_among = |placed: u32| placed.saturating_sub(before).min(kept);
        let wanted = (before + kept).saturating_sub(placed);
        // Once the last kept die is placed, the rest do not matter, and all such moves are one.
        let is_lumped = after > 0 && placed < self.window.count();
        let most = if is_lumped {
            wanted.checked_sub(1)
        } else {
            Some(wanted)
        };
        let mut moves = match most {
            Some(most) => self.showings(unplaced, most, budget)?,
            None => Vec::new(),
        };
        for each in &mut moves {
            each.kept = kept_among(placed + each.kept) - kept_among(placed);
        }
        if is_lumped {
            let mut ways =
                self.ways_to_place(unplaced, |kind| &kind.later + &kind.weight, budget)?;
            for each in &moves {
                let rest = self.ways_to_place(&each.unplaced, |kind| kind.later.clone(), budget)?;
                ways -= budget.times(&rest, &each.ways)?;
            }
            if !ways.is_zero() {
                let unplaced = vec![0; unplaced.len()];
                moves.push(Move {
                    unplaced,
                    kept: kept - kept_among(placed),
                    ways,
                });
            }
        }
        Ok(moves)
    }

    /// Every move in which at most `most` dice show the face, counting them all as kept.
    fn showings(
        &self,
        unplaced: &[u32],
        most: u32,
        budget: &mut Budget,
    ) -> Result<Vec<Move>, DistributionError> {
        let mut moves = vec![Move {
            unplaced: unplaced.to_vec(),
            kept: 0,
            ways: UBig::ONE,
        }];
        for (index, (kind, &left)) in self.kinds.iter().zip(unplaced).enumerate() {
            if left == 0 || kind.weight.is_zero() {
                continue;
            }
            let (fewest, ways) = self.ways_to_show(kind, left, most, budget)?;
            for so_far in core::mem::take(&mut moves) {
                for (ways, showing) in ways.iter().zip(fewest..=most - so_far.kept) {
                    let ways = budget.times(ways, &so_far.ways)?;
                    budget.work(60 + unplaced.len() as u64)?;
                    budget.memory(128 + 4 * unplaced.len() as u64 + limbs_size(&ways))?;
                    let mut unplaced = so_far.unplaced.clone();
                    unplaced[index] -= showing;
                    moves.push(Move {
                        unplaced,
                        kept: so_far.kept + showing,
                        ways,
                    });
                }
            }
        }
        Ok(moves)
    }

    /// The fewest of `left` dice that can show the face, and the ways for each number from there.
    fn ways_to_show(
        &self,
        kind: &Kind<'a, T>,
        left: u32,
        most: u32,
        budget: &mut Budget,
    ) -> Result<(u32, Vec<UBig>), DistributionError> {
        let cards = |weight: &UBig| u32::try_from(weight).unwrap_or(u32::MAX);
        let (fewest, last, mut ways) = match self.draw {
            Draw::Dice if kind.later.is_zero() => (left, left, budget.power(&kind.weight, left)?),
            Draw::Dice => (0, left, UBig::ONE),
            Draw::Cards => {
                let (fewest, copies) =
                    (left.saturating_sub(cards(&kind.later)), cards(&kind.weight));
                (fewest, left.min(copies), choose(copies, fewest, budget)?)
            }
        };
        let mut all = Vec::new();
        for showing in fewest..=last.min(most) {
            budget.memory(64 + limbs_size(&ways))?;
            let gain = match self.draw {
                Draw::Dice => &kind.weight * (left - showing),
                Draw::Cards => &kind.weight - showing,
            };
            budget.products(1, width_of(&ways), 3)?;
            let next = &ways * gain / (u64::from(showing) + 1);
            all.push(core::mem::replace(&mut ways, next));
        }
        Ok((fewest, all))
    }

    /// The ways to place dice among faces of this weight.
    fn ways_to_place(
        &self,
        unplaced: &[u32],
        weight: impl Fn(&Kind<'a, T>) -> UBig,
        budget: &mut Budget,
    ) -> Result<UBig, DistributionError> {
        self.kinds
            .iter()
            .zip(unplaced)
            .try_fold(UBig::ONE, |ways, (kind, &left)| {
                let more = match self.draw {
                    Draw::Dice => budget.power(&weight(kind), left)?,
                    Draw::Cards => choose(
                        u32::try_from(weight(kind)).unwrap_or(u32::MAX),
                        left,
                        budget,
                    )?,
                };
                budget.times(&ways, &more)
            })
    }
}

fn choose(count: u32, chosen: u32, budget: &mut Budget) -> Result<UBig, DistributionError> {
    let Some(others) = count.checked_sub(chosen) else {
        return Ok(UBig::ZERO);
    };
    (0..chosen.min(others)).try_fold(UBig::ONE, |ways, index| {
        budget.products(1, width_of(&ways), 3)?;
        Ok(budget.times(&ways, &(count - index).into())? / (index + 1))
    })
}

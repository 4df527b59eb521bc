//! A pool of like weighted dice laid out for a walk, and the choice of a method for it.

use super::{Walk, Window, few_dropped, horner, window};
use crate::count::big::table::Table;
use crate::odds::budget::cost;
use crate::odds::{Budget, Distribution, DistributionError};
use alloc::vec::Vec;
use core::ops::Range;
use dashu_int::UBig;

/// A face as a walk meets it. Neighbours with one score count as one face.
pub(super) struct Face {
    /// Where its score lies on the lattice of scores.
    pub(super) place: usize,
    pub(super) weight: UBig,
    /// The weight of the faces still to come.
    pub(super) later: UBig,
    /// The places of this face and those before it lie in this range.
    pub(super) reach: Range<usize>,
}

pub(super) struct Job {
    pub(super) faces: Vec<Face>,
    pub(super) window: Window,
    /// The limbs of the number of outcomes of the pool, and of one die.
    pub(super) width: usize,
    pub(super) die_width: usize,
    /// The length of the result.
    pub(super) rows: u64,
}

impl Job {
    /// `places` has the place of each value's score, and `result` the shape of the result.
    pub(super) fn new<T>(
        die: &Distribution<T>,
        places: impl DoubleEndedIterator<Item = usize> + ExactSizeIterator,
        window: Window,
        result: &Table,
    ) -> Self {
        let mut faces: Vec<Face> = Vec::with_capacity(die.len());
        let (mut later, mut low, mut high) = (die.total(), usize::MAX, 0);
        let meet = |(index, place): (usize, usize)| {
            let mut weight = die.at_most.rise(index);
            later -= &weight;
            (low, high) = (low.min(place), high.max(place));
            if let Some(twin) = faces.pop_if(|last| last.place == place) {
                weight += twin.weight;
            }
            faces.push(Face {
                place,
                weight,
                later: later.clone(),
                reach: low..high + 1,
            });
        };
        match window.walk {
            Walk::Up => places.enumerate().for_each(meet),
            Walk::Down => places.enumerate().rev().for_each(meet),
        }
        Self {
            faces,
            window,
            width: result.width(),
            die_width: die.width(),
            rows: result.len() as u64,
        }
    }

    /// Fills in the result by the cheapest method.
    pub(super) fn add_ways(
        &self,
        ways: &mut Table,
        budget: &mut Budget,
    ) -> Result<(), DistributionError> {
        type Method = fn(&Job, &mut Table, &mut Budget) -> Result<(), DistributionError>;
        let mut best: (u64, Method) = (window::estimate(self), window::add_ways);
        if self.window.before == 0 {
            let from_an_end: [(u64, Method); 2] = [
                (horner::estimate(self), horner::add_ways),
                (few_dropped::estimate(self), few_dropped::add_ways),
            ];
            best = from_an_end
                .into_iter()
                .fold(best, |a, b| if b.0 < a.0 { b } else { a });
        }
        let (steps, method) = best;
        budget.work(steps)?;
        method(self, ways, budget)
    }

    /// The places of one die, less one.
    pub(super) fn span(&self) -> usize {
        ((self.rows - 1) / u64::from(self.window.kept)) as usize
    }

    /// The rows that the faces so far span, summed over the walk.
    pub(super) fn reach(&self) -> u64 {
        self.faces.iter().map(|face| face.reach.len() as u64).sum()
    }

    /// The steps for each row when a table is multiplied by the faces so far.
    pub(super) fn multiplier_cost(&self) -> u64 {
        let run_ends =
            self.faces
                .windows(2)
                .map(|pair| match pair[0].place.abs_diff(pair[1].place) {
                    1 => u64::from(pair[0].weight != pair[1].weight),
                    _ => 2,
                });
        let terms = (run_ends.sum::<u64>() + 3)
            .min(self.faces.len() as u64)
            .min(self.span() as u64 + 1);
        cost([terms + 1, self.width as u64, self.die_width as u64])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mulberry32;
    use crate::count::big::table::width_of;

    /// The estimates send only some shapes to each method, so each is also forced on all of them.
    #[test]
    fn every_method_matches_every_roll() {
        let mut rng = Mulberry32::new(1);
        let mut below = |bound: u32| rng.next_u32() % bound;
        for _ in 0..300 {
            let (faces, count) = (2 + below(3) as usize, 2 + below(4));
            let scale = [1, 6, 1 << 50][below(3) as usize];
            let weights: Vec<u64> = (0..faces)
                .map(|_| scale * u64::from(1 + below(2)))
                .collect();
            let places: Vec<usize> = (0..faces).map(|_| below(5) as usize).collect();
            let die = Distribution::weighted(weights.iter().copied().enumerate()).unwrap();
            let kept = 1 + below(count - 1);
            let ranks = if below(2) == 0 {
                0..kept
            } else {
                count - kept..count
            };

            let empty = Table::zeros(
                4 * kept as usize + 1,
                width_of(&die.total().pow(count as usize)),
            );
            let mut expected = empty.clone();
            for roll in 0..faces.pow(count) {
                let mut shown: Vec<_> = (0..count)
                    .map(|die| roll / faces.pow(die) % faces)
                    .collect();
                shown.sort();
                let ways: UBig = shown
                    .iter()
                    .map(|&face| UBig::from(weights[face]))
                    .product();
                let sum = ranks.clone().map(|rank| places[shown[rank as usize]]).sum();
                expected.add(sum, dashu_int::Sign::Positive, &ways);
            }
            let job = Job::new(
                &die,
                places.iter().copied(),
                Window::nearest(count, &ranks),
                &empty,
            );
            for method in [window::add_ways, horner::add_ways, few_dropped::add_ways] {
                let mut found = empty.clone();
                method(&job, &mut found, &mut Budget::default()).unwrap();
                assert_eq!(found, expected);
            }
        }
    }
}

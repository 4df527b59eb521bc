//! Folds over one or two pools, face by face instead of die by die.
//!
//! The idea is A. J. Liu's, in "Icepool: Efficient Computation of Dice Pool Probabilities" (2022).

use super::dealer::{Dealer, Unplaced};
use crate::count::big::table::width_of;
use crate::odds::budget::{cost, product_cost};
use crate::odds::keep::Walk;
use crate::odds::tally::{LOOKUP_COST, Tally};
use crate::odds::{Budget, Distribution, DistributionError};
use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::vec::Vec;
use dashu_int::UBig;

/// The ways to reach each state, by the dice that are unplaced in each pool.
type Layer<S> = BTreeMap<[Unplaced; 2], Tally<S>>;

/// `step` gets how many kept dice of each pool show a face. Both pools walk the same way.
/// `state_cost` is the work of making and comparing a state, beyond that of a few numbers.
pub(super) fn sweep<'a, T: Ord, S: Ord>(
    mut ours: Dealer<'a, T>,
    theirs: Option<Dealer<'a, T>>,
    start: S,
    state_cost: u64,
    mut step: impl FnMut(&S, &'a T, [u32; 2]) -> S,
    budget: &mut Budget,
) -> Result<Distribution<S>, DistributionError> {
    let mut theirs = theirs.unwrap_or_else(Dealer::idle);
    let (our_outcomes, their_outcomes) = (ours.outcomes(budget)?, theirs.outcomes(budget)?);
    let width = width_of(&budget.times(&our_outcomes, &their_outcomes)?) as u64;
    // A path's ways and a move's share the width between them.
    let path_cost = LOOKUP_COST + state_cost + product_cost(width.div_ceil(2), width.div_ceil(2));

    budget.rows(
        cost([ours.faces().chain(theirs.faces()).count() as u64, 8]),
        1,
    )?;
    let mut faces: Vec<&T> = ours.faces().chain(theirs.faces()).collect();
    faces.sort();
    faces.dedup();
    if ours.walk() == Walk::Down {
        faces.reverse();
    }

    let mut first = Tally::default();
    first.add(start, UBig::ONE, budget)?;
    let mut layer = Layer::from([([ours.unplaced(), theirs.unplaced()], first)]);
    let mut layer_bytes = 0;
    for face in faces {
        ours.turn_to(face);
        theirs.turn_to(face);
        let (mut next, without_next) = (Layer::new(), budget.memory_in_use());
        for ([our_dice, their_dice], states) in layer {
            let without_moves = budget.memory_in_use();
            let (our_moves, their_moves) = (
                ours.moves(&our_dice, budget)?,
                theirs.moves(&their_dice, budget)?,
            );
            let moves_bytes = budget.memory_in_use() - without_moves;
            let kinds = (our_dice.len() + their_dice.len()) as u64;
            let per_move = cost([states.0.len() as u64 + 2, path_cost]).saturating_add(20 * kinds);
            budget.work(cost([
                our_moves.len() as u64,
                their_moves.len() as u64,
                per_move,
            ]))?;
            for (our, their) in our_moves
                .iter()
                .flat_map(|our| their_moves.iter().map(move |their| (our, their)))
            {
                let tally = match next.entry([our.unplaced.clone(), their.unplaced.clone()]) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        // Even one state takes a whole node.
                        budget.memory(768 + 4 * kinds)?;
                        entry.insert(Tally::default())
                    }
                };
                let factor = &our.ways * &their.ways;
                for (state, ways) in &states.0 {
                    tally.add(
                        step(state, face, [our.kept, their.kept]),
                        ways * &factor,
                        budget,
                    )?;
                }
            }
            budget.release(moves_bytes);
        }
        let next_bytes = budget.memory_in_use() - without_next;
        budget.release(core::mem::replace(&mut layer_bytes, next_bytes));
        layer = next;
    }
    // No move strands a die, so only the paths with every die placed are left.
    debug_assert_eq!(layer.len(), 1);
    layer
        .into_values()
        .next()
        .unwrap_or_default()
        .finish(budget)
}

//! Follows the roller's pool, to tell afterwards what became of each die.

use crate::notation::breakdown::{Origin, RolledDie, RolledTerm, Status};
use crate::notation::error::Span;
use crate::notation::tree::Score;
use alloc::vec::Vec;
use core::mem;

/// A `place` is an index into the pool as it stands.
#[derive(Default)]
pub(super) struct Record {
    pub(super) terms: Vec<RolledTerm>,
    /// Every die of the term being rolled.
    dice: Vec<RolledDie>,
    /// For each place, its index in `dice`.
    pool: Vec<usize>,
}

impl Record {
    fn draw(&mut self, face: i64, origin: Origin, status: Status) -> usize {
        self.dice.push(RolledDie {
            face,
            value: face,
            counted_as: None,
            origin,
            status,
            exploded: false,
        });
        self.dice.len() - 1
    }

    fn die_at(&mut self, place: usize) -> &mut RolledDie {
        &mut self.dice[self.pool[place]]
    }

    pub(super) fn add(&mut self, face: i64, origin: Origin) {
        let index = self.draw(face, origin, Status::Kept);
        self.pool.push(index);
    }

    pub(super) fn merge(&mut self, face: i64) {
        self.draw(face, Origin::Explosion, Status::Merged);
    }

    pub(super) fn reroll(&mut self, place: usize, face: i64) {
        self.die_at(place).status = Status::Rerolled;
        self.pool[place] = self.draw(face, Origin::Reroll, Status::Kept);
    }

    /// Marks the die at `place` if this is the first addition of its chain, and else the last die drawn.
    pub(super) fn explode(&mut self, place: usize, earlier_additions: u32) {
        let index = match earlier_additions {
            0 => self.pool[place],
            _ => self.dice.len() - 1,
        };
        self.dice[index].exploded = true;
    }

    pub(super) fn set_value(&mut self, place: usize, value: i64) {
        self.die_at(place).value = value;
    }

    /// The die keeps its place until [`Self::close_gaps`].
    pub(super) fn drop_die(&mut self, place: usize) {
        self.die_at(place).status = Status::Dropped;
    }

    pub(super) fn close_gaps(&mut self) {
        self.pool
            .retain(|&index| self.dice[index].status == Status::Kept);
    }

    pub(super) fn finish_term(&mut self, span: Span, score: Score, total: i64) {
        for index in self.pool.drain(..) {
            let die = &mut self.dice[index];
            die.counted_as =
                matches!(score, Score::Count { .. }).then(|| score.of(die.value) as i8);
        }
        let dice = mem::take(&mut self.dice);
        self.terms.push(RolledTerm {
            span,
            label: None,
            dice,
            total,
        });
    }

    pub(super) fn label_last_term(&mut self, label: &str) {
        if let Some(term) = self.terms.last_mut() {
            term.label = Some(label.into());
        }
    }
}

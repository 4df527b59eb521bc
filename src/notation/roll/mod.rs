//! Rolls a tree. The order of draws here is a promise: changing it changes users' replays.

mod pool;
mod record;
mod values;

use super::arithmetic::narrow;
use super::breakdown::{Breakdown, Origin};
use super::error::Cause;
use super::faces::Faces;
use super::tree::{DiceTerm, End, Given, Group, Modifier, Node, Score, dice_count};
use super::{Limits, NotationError};
use crate::dice::roll_die;
use alloc::borrow::Cow;
use core::num::NonZeroU32;
use rand_core::Rng;
use record::Record;
use values::Values;

/// The most dice of one term that need no heap.
const INLINE_DICE: usize = 128;
/// The same for a group, whose list stays on the stack while its members are rolled.
const INLINE_MEMBERS: usize = 16;
/// The work charged for any term, which bounds the memory of a breakdown too.
const TERM_WORK: u64 = 1024;

pub(super) struct Roller<'a, R: ?Sized> {
    rng: &'a mut R,
    limits: &'a Limits,
    depth: u32,
    dice_left: u32,
    work_left: u64,
    record: Option<&'a mut Record>,
}

impl<'a, R: Rng + ?Sized> Roller<'a, R> {
    #[inline]
    pub(super) fn new(rng: &'a mut R, limits: &'a Limits, depth: u32) -> Self {
        Self {
            rng,
            limits,
            depth,
            dice_left: limits.dice(),
            work_left: limits.work(),
            record: None,
        }
    }

    /// Later calls share what is left of the limits.
    pub(super) fn breakdown(&mut self, root: &Node) -> Result<Breakdown, NotationError> {
        let mut record = Record::default();
        let mut recording = Roller {
            rng: &mut *self.rng,
            record: Some(&mut record),
            ..*self
        };
        let total = recording.total(root)?;
        (self.dice_left, self.work_left) = (recording.dice_left, recording.work_left);
        Ok(Breakdown::new(root, record.terms, total))
    }

    #[inline]
    pub(super) fn total(&mut self, node: &Node) -> Result<i64, NotationError> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Dice(term) => self.dice(term),
            _ => self.composite(node),
        }
    }

    fn composite(&mut self, node: &Node) -> Result<i64, NotationError> {
        match node {
            Node::Number(_) | Node::Dice(_) => self.total(node),
            Node::Group(group) => self.group(group),
            Node::Unary(operator, inner, span) => {
                let value = self.total(inner)?;
                operator.apply(value).map_err(|cause| span.error(cause))
            }
            Node::Chain(chain) => {
                let first = self.total(&chain.first)?;
                let mut links = chain.links.iter();
                links.try_fold(first, |left, link| {
                    link.apply(left, self.total(&link.operand)?)
                })
            }
            Node::Labelled(inner, label) => {
                let value = self.total(inner)?;
                if matches!(**inner, Node::Dice(_) | Node::Group(_)) {
                    self.note(|record| record.label_last_term(label));
                }
                Ok(value)
            }
        }
    }

    #[inline]
    fn note(&mut self, event: impl FnOnce(&mut Record)) {
        if let Some(record) = &mut self.record {
            event(record);
        }
    }

    #[inline]
    fn charge(&mut self, work: u64) -> Result<(), Cause> {
        let left = self.work_left.checked_sub(work);
        self.work_left = left.ok_or_else(|| Cause::TooMuchWork(self.limits.work()))?;
        Ok(())
    }

    #[inline]
    fn claim_dice(&mut self, dice: u32) -> Result<(), Cause> {
        let left = self.dice_left.checked_sub(dice);
        self.dice_left = left.ok_or_else(|| Cause::TooManyDice(self.limits.dice()))?;
        Ok(())
    }

    fn dice(&mut self, term: &DiceTerm) -> Result<i64, NotationError> {
        let blame = |cause| term.span.error(cause);
        let count = match &term.count {
            Given::Fixed(count) => *count,
            Given::Rolled(count) => {
                dice_count(self.total(count)?, self.limits.dice()).map_err(blame)?
            }
        };
        let faces = match &term.faces {
            Given::Fixed(faces) => Cow::Borrowed(faces),
            Given::Rolled(size) => term.sized(self.total(size)?).map_err(blame)?,
        };
        self.throw(term, count, &faces).map_err(blame)
    }

    #[inline]
    fn throw(&mut self, term: &DiceTerm, count: u32, faces: &Faces) -> Result<i64, Cause> {
        self.charge(TERM_WORK)?;
        self.claim_dice(count)?;
        if self.record.is_some() {
            return self.pool(term, count, faces);
        }
        match (term.modifiers.as_slice(), faces, term.score) {
            ([], &Faces::Numbered(sides), Score::Value) => {
                let dice = (0..count).map(|_| u64::from(roll_die(self.rng, sides)));
                narrow(dice.sum::<u64>().into())
            }
            ([], ..) => {
                let scores = (0..count).map(|_| i128::from(term.score.of(faces.draw(self.rng))));
                narrow(scores.sum())
            }
            (&[Modifier::Keep(keep)], &Faces::Numbered(sides), Score::Value) => {
                let (end, kept) = keep.survivors(count);
                if kept == 0 || (kept != 1 && kept != count - 1) {
                    return self.pool(term, count, faces);
                }
                self.charge_pass(count as usize)?;
                narrow(self.keep_or_drop_one(count, sides, end, kept).into())
            }
            _ => self.pool(term, count, faces),
        }
    }

    /// Advantage and `4d6kh3` need only the extremes, not a list of dice.
    #[inline]
    fn keep_or_drop_one(&mut self, count: u32, sides: NonZeroU32, end: End, kept: u32) -> u64 {
        let (mut sum, mut lowest, mut highest) = (0, u64::MAX, 0);
        for _ in 0..count {
            let face = u64::from(roll_die(self.rng, sides));
            sum += face;
            lowest = lowest.min(face);
            highest = highest.max(face);
        }
        match (end, kept) {
            (End::Highest, 1) => highest,
            (End::Lowest, 1) => lowest,
            (End::Highest, _) => sum - lowest,
            (End::Lowest, _) => sum - highest,
        }
    }

    #[inline(never)]
    fn group(&mut self, group: &Group) -> Result<i64, NotationError> {
        let mut totals = Values::<INLINE_MEMBERS>::new();
        for member in &group.members {
            totals.push(self.total(member)?);
        }
        let mut finish = || {
            self.charge(TERM_WORK * group.members.len() as u64)?;
            for &total in totals.as_mut_slice().iter() {
                self.note(|record| record.add(total, Origin::Member));
            }
            for &keep in &group.keeps {
                self.charge_pass(totals.len())?;
                self.keep(&mut totals, keep);
            }
            self.score(totals.as_mut_slice(), group.score, group.span)
        };
        finish().map_err(|cause| group.span.error(cause))
    }
}

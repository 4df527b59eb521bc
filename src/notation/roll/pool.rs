//! Applies modifiers to the dice of one term, left to right.

use super::values::Values;
use super::{INLINE_DICE, Roller};
use crate::notation::Expression;
use crate::notation::arithmetic::narrow;
use crate::notation::breakdown::Origin;
use crate::notation::error::{Cause, Span};
use crate::notation::faces::{Faces, RerollSet};
use crate::notation::tree::{DiceTerm, End, Explosion, Keep, Modifier, Score, Style};
use rand_core::Rng;

type Pool = Values<INLINE_DICE>;

/// The work charged when a modifier looks at one die.
const VISIT_WORK: u64 = 16;

impl<R: Rng + ?Sized> Roller<'_, R> {
    /// Not inlined, so that the list is not on the stack while brackets are rolled.
    #[inline(never)]
    pub(super) fn pool(
        &mut self,
        term: &DiceTerm,
        count: u32,
        faces: &Faces,
    ) -> Result<i64, Cause> {
        let mut pool = Pool::new();
        for _ in 0..count {
            let face = faces.draw(self.rng);
            pool.push(face);
            self.note(|record| record.add(face, Origin::Initial));
        }
        for modifier in &term.modifiers {
            self.charge_pass(pool.len())?;
            match modifier {
                Modifier::Keep(keep) => self.keep(&mut pool, *keep),
                Modifier::Explode(explosion) => self.explode(&mut pool, *explosion, faces)?,
                Modifier::RerollOnce(set) => self.reroll_once(pool.as_mut_slice(), set, faces)?,
                Modifier::RerollUntil(set) => self.reroll_until(pool.as_mut_slice(), set, faces)?,
                Modifier::Min(bound) => self.adjust(pool.as_mut_slice(), |value| value.max(*bound)),
                Modifier::Max(bound) => self.adjust(pool.as_mut_slice(), |value| value.min(*bound)),
            }
        }
        self.score(pool.as_mut_slice(), term.score, term.span)
    }

    #[inline]
    pub(super) fn charge_pass(&mut self, dice: usize) -> Result<(), Cause> {
        self.charge(VISIT_WORK * dice as u64)
    }

    pub(super) fn score(&mut self, values: &[i64], score: Score, span: Span) -> Result<i64, Cause> {
        let total = narrow(
            values
                .iter()
                .map(|&value| i128::from(score.of(value)))
                .sum(),
        )?;
        self.note(|record| record.finish_term(span, score, total));
        Ok(total)
    }

    fn draw_extra(&mut self, faces: &Faces) -> Result<i64, Cause> {
        self.claim_dice(1)?;
        Ok(faces.draw(self.rng))
    }

    fn adjust(&mut self, values: &mut [i64], adjusted: impl Fn(i64) -> i64) {
        for (place, value) in values.iter_mut().enumerate() {
            *value = adjusted(*value);
            self.note(|record| record.set_value(place, *value));
        }
    }

    /// Survivors stay in order, and of equal dice the earlier survive.
    pub(super) fn keep<const INLINE: usize>(&mut self, pool: &mut Values<INLINE>, keep: Keep) {
        let values = pool.as_mut_slice();
        let (end, kept) = keep.survivors(values.len() as u32);
        let kept = kept as usize;
        if kept == values.len() {
            return;
        }
        // Survivors have the lowest keys. Unlike negation, `!` reverses the order of every `i64`.
        let key = |value: i64| if end == End::Highest { !value } else { value };
        let mut keys = Values::<INLINE>::new();
        values.iter().for_each(|&value| keys.push(key(value)));
        let (best, &mut threshold, _) = keys.as_mut_slice().select_nth_unstable(kept);
        let mut ties = best.iter().filter(|&&key| key == threshold).count();

        let mut survivors = 0;
        for place in 0..values.len() {
            let value = values[place];
            let wins_tie = key(value) == threshold && ties > 0;
            let survives = key(value) < threshold || wins_tie;
            ties -= usize::from(wins_tie);
            values[survivors] = value;
            survivors += usize::from(survives);
            if let (Some(record), false) = (&mut self.record, survives) {
                record.drop_die(place);
            }
        }
        pool.truncate(kept);
        self.note(|record| record.close_gaps());
    }

    /// Each die's chain ends before the next die is looked at. Separate dice join the end of the pool.
    fn explode(
        &mut self,
        pool: &mut Pool,
        explosion: Explosion,
        faces: &Faces,
    ) -> Result<(), Cause> {
        let trigger = explosion.trigger(faces.extent().high);
        for place in 0..pool.len() {
            let mut face = pool.as_mut_slice()[place];
            let mut compounded = i128::from(face);
            let mut additions = 0;
            while trigger.contains(face) && additions < explosion.reach(self.depth) {
                face = self.draw_extra(faces)?;
                self.note(|record| record.explode(place, additions));
                additions += 1;
                if explosion.style == Style::Compound {
                    compounded += i128::from(face);
                    self.note(|record| record.merge(face));
                } else {
                    let (worth, new_place) = (explosion.worth(face)?, pool.len());
                    pool.push(worth);
                    self.note(|record| {
                        record.add(face, Origin::Explosion);
                        record.set_value(new_place, worth);
                    });
                }
            }
            if explosion.style == Style::Compound {
                let value = narrow(compounded)?;
                pool.as_mut_slice()[place] = value;
                self.note(|record| record.set_value(place, value));
            }
        }
        Ok(())
    }

    fn reroll_once(
        &mut self,
        values: &mut [i64],
        set: &RerollSet,
        faces: &Faces,
    ) -> Result<(), Cause> {
        for (place, value) in values.iter_mut().enumerate() {
            if set.matches(*value) {
                *value = self.draw_extra(faces)?;
                self.note(|record| record.reroll(place, *value));
            }
        }
        Ok(())
    }

    fn reroll_until(
        &mut self,
        values: &mut [i64],
        set: &RerollSet,
        faces: &Faces,
    ) -> Result<(), Cause> {
        for (place, value) in values.iter_mut().enumerate() {
            let mut rerolls = 0;
            while set.matches(*value) {
                *value = if rerolls < Expression::REROLL_CAP {
                    self.draw_extra(faces)?
                } else {
                    self.draw_spared(set, faces)?
                };
                rerolls += 1;
                self.note(|record| record.reroll(place, *value));
            }
        }
        Ok(())
    }

    /// Ends a long run of rerolls with the very odds that rerolling for ever would give.
    #[cold]
    fn draw_spared(&mut self, set: &RerollSet, faces: &Faces) -> Result<i64, Cause> {
        self.claim_dice(1)?;
        self.charge(VISIT_WORK * faces.runs().count() as u64 * set.spared().len() as u64)?;
        faces
            .draw_within(set.spared(), self.rng)
            .ok_or(Cause::Endless)
    }
}

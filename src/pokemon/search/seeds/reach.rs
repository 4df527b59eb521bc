//! Finds the seeds of a window that reach given states within a range of advances.

use super::cycle::{BLOCK, LapTerms, PlaceTable, locate};
use super::lanes::pop_bit;
use crate::pokemon::search::SeedWindow;
use crate::rng::affine::Affine;

const HAS_TABLE: bool = PlaceTable::can_hold(1);
const MOST_MATCHES: usize = if HAS_TABLE { 256 } else { 2 };
/// Bounds on the work of one [`Reach::fill`].
const MOST_BLOCKS: usize = if HAS_TABLE { 128 } else { 1 };
const MOST_STEPS: u32 = 1 << 14;

/// A seed that reaches a state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Match {
    /// Which of the states.
    pub(super) target: u16,
    pub(super) seed: u32,
    pub(super) advance: u32,
}

/// Matches states to seeds, by table or by stepping. Both give each state's matches in turn, from
/// the most advances to the fewest.
#[derive(Clone)]
pub(super) struct Reach {
    table: PlaceTable,
    window: SeedWindow,
    last_advance: u32,
    /// The number of advances, less one.
    span: u32,
    /// Back by `last_advance`.
    rewind: Affine,
    /// The state that is being matched, and how many of its advances are done.
    target: usize,
    done: u32,
    /// The entries before this one are done too, in the lap that `done` leads to.
    entry: usize,
    matches: [Match; MOST_MATCHES],
    len: usize,
}

/// A block of the table, as it stands for one state in one lap.
#[derive(Clone, Copy, Default)]
struct Block {
    target: u16,
    first_entry: u16,
    terms: LapTerms,
    /// The advances from place 0 to the state.
    advance: u32,
}

impl Reach {
    pub(super) const fn new(window: SeedWindow) -> Self {
        Self {
            table: PlaceTable::EMPTY,
            window,
            last_advance: 0,
            span: 0,
            rewind: Affine::IDENTITY,
            target: 0,
            done: 0,
            entry: 0,
            matches: [Match {
                target: 0,
                seed: 0,
                advance: 0,
            }; MOST_MATCHES],
            len: 0,
        }
    }

    /// Sets what to match against. There must be at most 2^31 advances.
    pub(super) fn aim(&mut self, window: SeedWindow, first_advance: u32, last_advance: u32) {
        self.table.rebuild(window.seed_at(0), window.delay_count());
        self.window = window;
        self.last_advance = last_advance;
        self.span = last_advance.wrapping_sub(first_advance);
        self.rewind = Affine::LCG.pow(last_advance.wrapping_neg());
        self.restart();
    }

    /// Gets ready for other states.
    #[inline(always)]
    pub(super) fn restart(&mut self) {
        (self.target, self.done, self.entry, self.len) = (0, 0, 0, 0);
    }

    #[inline(always)]
    pub(super) const fn has_matched(&self, targets: usize) -> bool {
        self.target >= targets
    }

    /// What the latest [`fill`](Self::fill) found.
    #[inline(always)]
    pub(super) fn matches(&self) -> &[Match] {
        self.matches.get(..self.len).unwrap_or_default()
    }

    /// Finds the next few matches, or perhaps none.
    #[inline(always)]
    pub(super) fn fill(&mut self, targets: &[u32]) {
        if PlaceTable::can_hold(self.window.delay_count()) {
            self.fill_by_table(targets);
        } else {
            self.fill_by_stepping(targets);
        }
    }

    fn fill_by_stepping(&mut self, targets: &[u32]) {
        self.len = 0;
        let mut steps = 0;
        while let Some(&target) = targets.get(self.target) {
            let mut seed = Affine::LCG.pow(self.done).apply(self.rewind.apply(target));
            while self.done <= self.span {
                let Some(slot) = self
                    .matches
                    .get_mut(self.len)
                    .filter(|_| steps < MOST_STEPS)
                else {
                    return;
                };
                if self.window.holds(seed) {
                    let (target, advance) = (
                        self.target as u16,
                        self.last_advance.wrapping_sub(self.done),
                    );
                    *slot = Match {
                        target,
                        seed,
                        advance,
                    };
                    self.len += 1;
                }
                seed = Affine::LCG.apply(seed);
                self.done = self.done.wrapping_add(1);
                steps += 1;
            }
            (self.target, self.done) = (self.target + 1, 0);
        }
    }

    #[inline(always)]
    fn fill_by_table(&mut self, targets: &[u32]) {
        let mut blocks = [Block::default(); MOST_BLOCKS];
        // For each match, its block and its lane there.
        let mut hits = [0_u16; MOST_MATCHES];
        let (mut block_count, mut hit_count) = (0, 0);
        let (mut target, mut done, mut entry) = (self.target, self.done, self.entry);
        'full: while let Some(&state) = targets.get(target) {
            let (first_lap, place) = locate(self.rewind.apply(state));
            loop {
                if block_count >= MOST_BLOCKS || hit_count + BLOCK > MOST_MATCHES {
                    break 'full;
                }
                let position = u32::from(place).wrapping_add(done);
                let (from, terms) = (
                    position as u16,
                    self.table.terms(first_lap.later(position >> 16)),
                );
                let wanted_to = self.span.wrapping_sub(done).wrapping_add(from.into());
                let to = wanted_to.min(0xFFFF) as u16;
                entry = entry.max(self.table.entry_near(from));
                let mut lanes =
                    self.table
                        .test_block(entry, terms, [from, to], SeedWindow::HOURS as u8);
                blocks[block_count] = Block {
                    target: target as u16,
                    first_entry: entry as u16,
                    terms,
                    advance: self
                        .last_advance
                        .wrapping_sub(done)
                        .wrapping_add(from.into()),
                };
                // Four at a time, needed or not, since a loop over each would be mispredicted.
                let mut next = hit_count;
                hit_count += (lanes as u32).count_ones() as usize;
                loop {
                    for _ in 0..4 {
                        hits[next % MOST_MATCHES] = (block_count * 64 + pop_bit(&mut lanes)) as u16;
                        next = next.wrapping_add(1);
                    }
                    if lanes == 0 {
                        break;
                    }
                }
                block_count += 1;

                entry = entry.wrapping_add(BLOCK);
                if !self.table.reaches(entry, to) {
                    if wanted_to <= 0xFFFF {
                        break;
                    }
                    (done, entry) = (done.wrapping_add(0x1_0000 - u32::from(from)), 0);
                }
            }
            (target, done, entry) = (target + 1, 0, 0);
        }
        (self.target, self.done, self.entry, self.len) = (target, done, entry, hit_count);

        for (found, &hit) in self.matches.iter_mut().zip(&hits).take(hit_count) {
            let block = blocks[usize::from(hit / 64) % MOST_BLOCKS];
            let entry = usize::from(block.first_entry) + usize::from(hit % 64);
            let (seed, place) = self.table.seed(entry, block.terms);
            *found = Match {
                target: block.target,
                seed,
                advance: block.advance.wrapping_sub(place.into()),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{dispatch, for_each_level};
    use std::vec::Vec;

    fn matches(reach: &mut Reach, mut fill: impl FnMut(&mut Reach)) -> Vec<(u16, u32, u32)> {
        let mut all = Vec::new();
        reach.restart();
        while !reach.has_matched(TARGETS.len()) {
            fill(reach);
            all.extend(
                reach
                    .matches()
                    .iter()
                    .map(|m| (m.target, m.seed, m.advance)),
            );
        }
        all
    }

    const TARGETS: [u32; 5] = [0, 0x469F_B838, 0xFFFF_FFFF, 0x0017_0258, 0x0A35_61A1];

    /// Small targets step where others use the table, and tokens pass between them.
    #[test]
    fn the_table_gives_what_stepping_gives_in_the_same_order() {
        let cases = [
            (600..=2000, 0, 1000),
            (0..=2047, 7, 140_000),
            (65_535..=65_535, 0, 200_000),
            (600..=600, 0, 0),
            (64_000..=65_535, u32::MAX - 65_536, u32::MAX),
        ];
        for (low_halves, first, last) in cases {
            let window = SeedWindow::from_low_halves(low_halves).unwrap();
            let mut reach = Reach::new(window);
            reach.aim(window, first, last);
            let stepped = matches(&mut reach, |reach| reach.fill_by_stepping(&TARGETS));
            assert!(!stepped.is_empty());
            for_each_level(|| {
                let fill = |reach: &mut Reach| {
                    dispatch(
                        #[inline(always)]
                        |_| reach.fill(&TARGETS),
                    )
                };
                assert_eq!(matches(&mut reach, fill), stepped);
            });
        }
    }
}

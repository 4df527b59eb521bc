//! Whole Twisters side by side, for outputs past the early ones.

use super::Rows;
use crate::rng::mt::recurrence::{FAR, WORDS, seed_word, temper, twist_word};

/// More lanes would not fit the first-level cache. These take 39 KB of stack.
pub(in super::super) const TABLE_LANES: usize = 16;

/// From this advance on, seeding is a small part of the cost, and a lone Twister skips faster.
pub(in super::super) const TABLE_OUTPUTS: u32 = 1 << 16;

type Row = [u32; TABLE_LANES];

#[repr(align(64))]
pub(in super::super) struct Tables {
    words: [Row; WORDS],
    index: usize,
}

impl Tables {
    #[inline(always)]
    pub(in super::super) const fn new() -> Self {
        Self {
            words: [[0; TABLE_LANES]; WORDS],
            index: 0,
        }
    }

    #[inline(always)]
    pub(in super::super) fn start(&mut self, mut seeds: Row, advance: u32) {
        let mut index = 0_u32;
        for row in &mut self.words {
            *row = seeds;
            index = index.wrapping_add(1);
            for word in &mut seeds {
                *word = seed_word(*word, index);
            }
        }
        self.index = 0;
        for _ in 0..advance {
            self.twist_row();
        }
    }

    #[inline(always)]
    fn twist_row(&mut self) -> Row {
        let index = self.index % WORDS;
        let mut row = self.words[index];
        let next = self.words[(index + 1) % WORDS];
        let far = self.words[(index + FAR) % WORDS];
        for ((word, next), far) in row.iter_mut().zip(&next).zip(&far) {
            *word = twist_word(*word, *next, *far);
        }
        self.words[index] = row;
        self.index = self.index.wrapping_add(1);
        row
    }
}

impl Rows<TABLE_LANES> for Tables {
    #[inline(always)]
    fn left(&self) -> u32 {
        u32::MAX
    }

    #[inline(always)]
    fn next_row(&mut self) -> Row {
        let mut row = self.twist_row();
        for word in &mut row {
            *word = temper(*word);
        }
        row
    }
}

//! A window of 624 consecutive untempered words, and how it slides.

use super::recurrence::{FAR, TOP_BIT, WORDS, twist_word, untwist_word};
use crate::simd::HAS_VECTORS;

/// The recurrence never reads the low 31 bits of the first word, but the rest of the window
/// determines them. Every `Table` has them right, so that all its words can be drawn.
pub(super) type Table = [u32; WORDS];

/// The low 31 bits that the first word must have, under its own top bit.
pub(super) const fn implied_first_word(table: &Table) -> u32 {
    (table[0] & TOP_BIT) | (untwist_word(table[WORDS - 1], table[FAR - 1]) & !TOP_BIT)
}

/// The word at `index`, going round the table at most once.
#[inline(always)]
fn around(table: &Table, index: usize) -> u32 {
    let wrapped = index.checked_sub(WORDS).unwrap_or(index);
    table.get(wrapped).copied().unwrap_or(0)
}

/// Replaces the oldest word, which is at `index`, by the one that follows the newest.
#[inline(always)]
pub(super) fn twist_at(table: &mut Table, index: usize) {
    let (next, far) = (around(table, index + 1), around(table, index + FAR));
    if let Some(word) = table.get_mut(index) {
        *word = twist_word(*word, next, far);
    }
}

/// Slides the window forwards by its whole length.
#[inline(always)]
pub(super) fn twist(table: &mut Table) {
    if HAS_VECTORS {
        twist_in_lanes(table);
    } else {
        for index in 0..WORDS {
            twist_at(table, index);
        }
    }
}

const LANES: usize = 16;

#[inline(always)]
fn twist_in_lanes(table: &mut Table) {
    // Only two blocks read across the table's end. The other loads are plain and contiguous.
    const FAR_WRAPS: usize = (WORDS - FAR) / LANES;
    const LAST: usize = WORDS / LANES - 1;

    for block in 0..FAR_WRAPS {
        let at = block * LANES;
        twist_block(table, at, load(table, at + 1), load(table, at + FAR));
    }
    let at = FAR_WRAPS * LANES;
    twist_block(table, at, load(table, at + 1), load_around(table, at + FAR));
    for block in FAR_WRAPS + 1..LAST {
        let at = block * LANES;
        twist_block(
            table,
            at,
            load(table, at + 1),
            load(table, at + FAR - WORDS),
        );
    }
    let at = LAST * LANES;
    twist_block(
        table,
        at,
        load_around(table, at + 1),
        load(table, at + FAR - WORDS),
    );
}

#[inline(always)]
fn load(table: &Table, at: usize) -> [u32; LANES] {
    let lanes = table.get(at..).and_then(<[u32]>::first_chunk);
    lanes.copied().unwrap_or([0; LANES])
}

#[inline(always)]
fn load_around(table: &Table, at: usize) -> [u32; LANES] {
    let mut lanes = [0; LANES];
    for (lane, word) in lanes.iter_mut().enumerate() {
        *word = around(table, at + lane);
    }
    lanes
}

#[inline(always)]
fn twist_block(table: &mut Table, at: usize, next: [u32; LANES], far: [u32; LANES]) {
    if let Some(block) = table
        .get_mut(at..)
        .and_then(<[u32]>::first_chunk_mut::<LANES>)
    {
        for lane in 0..LANES {
            block[lane] = twist_word(block[lane], next[lane], far[lane]);
        }
    }
}

/// Undoes the twist of the words from `keep` on, last first. With `keep` 0, that slides the window
/// back by its whole length.
pub(super) fn untwist(table: &mut Table, keep: usize) {
    for index in (keep..WORDS).rev() {
        let high = untwist_word(around(table, index), around(table, index + FAR));
        let low = untwist_word(
            around(table, index + WORDS - 1),
            around(table, index + FAR - 1),
        );
        if let Some(word) = table.get_mut(index) {
            *word = (high & TOP_BIT) | (low & !TOP_BIT);
        }
    }
}

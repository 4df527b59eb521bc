//! Scans a stretch of the generator's cycle for pairs of draws that pass a test.
//!
//! Lay the stretch out in rows of 65,536 states. Down a column the state's low half never changes,
//! so its high half, the draw, moves by a fixed odd *stride* a row, and the draw a few steps away
//! is a linear function of it. That has two uses:
//!
//! - Columns run side by side in 16-bit lanes.
//! - The stride can be inverted. Rather than test every row for a wanted HP and Attack, the scan
//!   computes the one row in 1,024 that has each wanted pair.

use crate::rng::affine::Affine;
use crate::simd::{HAS_VECTORS, Level, dispatch};

pub(super) const COLUMNS: u32 = 1 << 16;
const ROW: Affine = Affine::LCG.pow(COLUMNS);

/// Ranges for the three IVs of a draw, packed as the draw packs them.
#[derive(Clone, Copy, Debug)]
pub(super) struct WordRange {
    pub(super) min: u16,
    pub(super) max: u16,
}

impl WordRange {
    /// The borrows out of each IV of `word` when it is compared with both ends. They are in bits 5,
    /// 10 and 15, all clear exactly if each IV is in its range.
    #[inline(always)]
    fn borrows(self, word: u16) -> u16 {
        (word.wrapping_sub(self.min) ^ word ^ self.min)
            | (self.max.wrapping_sub(word) ^ word ^ self.max)
    }

    /// The range of IV `place`, or only 0 if that is not among the first `solved_ivs`.
    #[inline(always)]
    fn solved(self, place: u8, solved_ivs: u8) -> core::ops::Range<u16> {
        let iv = |word: u16| word >> (5 * place) & 31;
        if place < solved_ivs {
            iv(self.min)..iv(self.max) + 1
        } else {
            0..1
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum WordTest {
    /// The words are the halves of a PID that is shiny for IDs with this xor.
    Shiny { xor: u16 },
    /// The words hold IVs in these ranges. Rows are computed from the lowest `solved_ivs` (0 to 2)
    /// of the first.
    Ivs {
        first: WordRange,
        second: WordRange,
        solved_ivs: u8,
    },
}

impl WordTest {
    /// How many tests a column of `rows` takes, and how many rows they really cover.
    pub(super) fn passes(self, rows: u32) -> (u32, u32) {
        let Self::Ivs {
            first, solved_ivs, ..
        } = self
        else {
            return (rows, rows);
        };
        let period = period(solved_ivs);
        let laps = rows.div_ceil(period.into());
        let values =
            first.solved(0, solved_ivs).len() as u32 * first.solved(1, solved_ivs).len() as u32;
        (
            laps.saturating_mul(values),
            laps.saturating_mul(period.into()),
        )
    }
}

/// The rows after which the solved IVs repeat.
#[inline(always)]
const fn period(solved_ivs: u8) -> u16 {
    match solved_ivs {
        0 => 1,
        1 => 32,
        _ => 1024,
    }
}

/// A stretch of the cycle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// The state at position 0, whose high half is a first word.
    pub(super) state: u32,
    pub(super) length: u32,
    /// From a first word's state to its second word's.
    pub(super) to_second: Affine,
}

impl Grid {
    /// Calls `found` with the position and state of each first word that passes `test`.
    pub(super) fn scan(self, test: WordTest, found: &mut dyn FnMut(u32, u32)) {
        if !HAS_VECTORS {
            return self.scan_in::<4>(test, found);
        }
        dispatch(
            #[inline(always)]
            |level| match level {
                Level::Avx512 => self.scan_in::<128>(test, found),
                Level::Avx2 => self.scan_in::<128>(test, found),
                Level::Baseline => self.scan_in::<128>(test, found),
            },
        );
    }

    #[inline(always)]
    fn scan_in<const LANES: usize>(self, test: WordTest, found: &mut dyn FnMut(u32, u32)) {
        let mut states = [0; LANES];
        let mut state = self.state;
        for lane in &mut states {
            *lane = state;
            state = Affine::LCG.apply(state);
        }
        let next_block = const { Affine::LCG.pow(LANES as u32) };
        for block in 0..self.length.min(COLUMNS).div_ceil(LANES as u32) {
            let column = block * LANES as u32;
            let rows = self
                .length
                .saturating_sub(column)
                .div_ceil(COLUMNS)
                .min(u16::MAX.into()) as u16;
            let mut report = |lane: usize, row: u16| {
                let position = u32::from(row) << 16 | column.wrapping_add(lane as u32);
                if let Some(&top) = states.get(lane).filter(|_| position < self.length) {
                    found(
                        position,
                        top.wrapping_add(u32::from(stride(top).wrapping_mul(row)) << 16),
                    );
                }
            };
            let block = Block::new(&states, self.to_second);
            match test {
                WordTest::Shiny { xor } => block.scan_shiny(rows, xor, &mut report),
                WordTest::Ivs {
                    first,
                    second,
                    solved_ivs,
                } => block.scan_ivs(rows, [first, second], solved_ivs, &mut report),
            }
            for lane in &mut states {
                *lane = next_block.apply(*lane);
            }
        }
    }
}

/// What a row adds to the high half of `state`.
#[inline(always)]
fn stride(state: u32) -> u16 {
    const { assert!(ROW.multiplier as u16 == 1 && ROW.increment as u16 == 0) };
    (state as u16)
        .wrapping_mul((ROW.multiplier >> 16) as u16)
        .wrapping_add((ROW.increment >> 16) as u16)
}

/// Neighbouring columns.
struct Block<const LANES: usize> {
    /// The words of row 0.
    first: [u16; LANES],
    second: [u16; LANES],
    stride: [u16; LANES],
    /// The second word moves this many times as far as the first.
    ratio: u16,
}

impl<const LANES: usize> Block<LANES> {
    #[inline(always)]
    fn new(states: &[u32; LANES], to_second: Affine) -> Self {
        Self {
            first: lanes(|lane| (states[lane] >> 16) as u16),
            second: lanes(|lane| (to_second.apply(states[lane]) >> 16) as u16),
            stride: lanes(|lane| stride(states[lane])),
            ratio: to_second.multiplier as u16,
        }
    }

    #[inline(always)]
    fn scan_shiny(&self, rows: u16, xor: u16, report: &mut impl FnMut(usize, u16)) {
        let (mut first, mut second) = (self.first, self.second);
        let second_stride: [u16; LANES] = lanes(|lane| self.stride[lane].wrapping_mul(self.ratio));
        let mut row = 0;
        while row < rows {
            let mut any = false;
            for lane in 0..LANES {
                any |= first[lane] ^ second[lane] ^ xor < 8;
                first[lane] = first[lane].wrapping_add(self.stride[lane]);
                second[lane] = second[lane].wrapping_add(second_stride[lane]);
            }
            if any {
                let passes = |lane: usize| {
                    let (first, second) = self.words(lane, row);
                    first ^ second ^ xor < 8
                };
                for_each_lane::<LANES>(passes, |lane| report(lane, row));
            }
            row += 1;
        }
    }

    #[inline(always)]
    fn scan_ivs(
        &self,
        rows: u16,
        ranges: [WordRange; 2],
        solved_ivs: u8,
        report: &mut impl FnMut(usize, u16),
    ) {
        let inverse: [u16; LANES] = lanes(|lane| inverse_in_ten_bits(self.stride[lane]));
        let period = period(solved_ivs);
        for lap in 0..rows.div_ceil(period) {
            for second_iv in ranges[0].solved(1, solved_ivs) {
                for first_iv in ranges[0].solved(0, solved_ivs) {
                    let wanted = second_iv << 5 | first_iv;
                    let row = |lane: usize| {
                        let within_lap = wanted
                            .wrapping_sub(self.first[lane])
                            .wrapping_mul(inverse[lane])
                            & (period - 1);
                        within_lap | lap.wrapping_mul(period)
                    };
                    let passes = |lane: usize| {
                        let (first, second) = self.words(lane, row(lane));
                        (ranges[0].borrows(first) | ranges[1].borrows(second)) & 0x8420 == 0
                    };
                    let mut any = false;
                    for lane in 0..LANES {
                        any |= passes(lane);
                    }
                    if any {
                        for_each_lane::<LANES>(passes, |lane| report(lane, row(lane)));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn words(&self, lane: usize, row: u16) -> (u16, u16) {
        let moved = self.stride[lane].wrapping_mul(row);
        (
            self.first[lane].wrapping_add(moved),
            self.second[lane].wrapping_add(moved.wrapping_mul(self.ratio)),
        )
    }
}

/// `array::from_fn`, which is not always inlined.
#[inline(always)]
fn lanes<const LANES: usize>(value: impl Fn(usize) -> u16) -> [u16; LANES] {
    let mut values = [0; LANES];
    for (lane, place) in values.iter_mut().enumerate() {
        *place = value(lane);
    }
    values
}

/// Visits the lanes that pass. Taking minimums finds them without a branch for each lane.
#[inline(always)]
fn for_each_lane<const LANES: usize>(passes: impl Fn(usize) -> bool, mut visit: impl FnMut(usize)) {
    const NONE: u16 = 0x4000;
    let keys: [u16; LANES] = lanes(|lane| if passes(lane) { lane as u16 } else { NONE });
    let mut from = 0_u16;
    loop {
        let mut gap = NONE;
        for key in keys {
            gap = gap.min(key.wrapping_sub(from));
        }
        let lane = usize::from(from.wrapping_add(gap));
        if lane >= LANES {
            return;
        }
        visit(lane);
        from = lane as u16 + 1;
    }
}

/// The inverse of an odd number, right in the lowest ten bits: five from a known first guess,
/// doubled by one step of Newton's method.
#[inline(always)]
fn inverse_in_ten_bits(odd: u16) -> u16 {
    let guess = odd.wrapping_mul(3) ^ 2;
    guess.wrapping_mul(2_u16.wrapping_sub(odd.wrapping_mul(guess)))
}

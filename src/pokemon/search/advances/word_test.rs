//! What a scan of columns asks of each pair of draws, and how many passes that takes.

use crate::simd::HAS_VECTORS;

/// How many rows are tested for a shiny PID before looking whether any passed.
pub(super) const SHINY_ROWS: u16 = if HAS_VECTORS { 8 } else { 1 };

#[derive(Clone, Copy, Debug)]
pub(super) enum WordTest {
    /// The words are the halves of a PID that is shiny for IDs with this xor.
    Shiny {
        xor: u16,
    },
    Ivs(IvTest),
}

impl WordTest {
    /// The rough time for a column of `rows`, in hundredths of a cycle with wide vectors.
    pub(super) fn cost(self, rows: u32) -> u32 {
        match self {
            Self::Shiny { .. } => self.rows_covered(rows).saturating_mul(7),
            Self::Ivs(test) => test.cost(rows),
        }
    }

    /// How many rows are really searched when `rows` are asked for.
    pub(super) fn rows_covered(self, rows: u32) -> u32 {
        let period = u32::from(match self {
            Self::Shiny { .. } => SHINY_ROWS,
            Self::Ivs(test) => test.period(),
        });
        rows.div_ceil(period).saturating_mul(period)
    }
}

/// Ranges for the three IVs of a draw, packed as the draw packs them.
#[derive(Clone, Copy, Debug)]
pub(super) struct WordRange {
    pub(super) min: u16,
    /// How far above its minimum each IV may be.
    spans: u16,
}

impl WordRange {
    pub(super) fn new(min: u16, max: u16) -> Self {
        Self {
            min,
            spans: max.wrapping_sub(min),
        }
    }

    /// How many values the IV in `place` (0 to 2) can have.
    #[inline(always)]
    pub(super) fn values(self, place: u8) -> u16 {
        (self.spans >> (5 * place) & 31) + 1
    }

    /// Given a word less `min`, it is zero exactly if each IV is in its range: only then does
    /// subtracting it from the spans borrow out of no IV.
    #[inline(always)]
    pub(super) fn misses(self, excess: u16) -> u16 {
        (self.spans.wrapping_sub(excess) ^ self.spans ^ excess) & 0x8420
    }
}

/// The words hold IVs in two ranges.
#[derive(Clone, Copy, Debug)]
pub(super) struct IvTest {
    pub(super) first: WordRange,
    pub(super) second: WordRange,
    /// Down a column, the second word moves this many times as far as the first.
    pub(super) ratio: u16,
    /// Rows are computed from this many (0 to 2) of the first word's IVs, from the lowest.
    solved_ivs: u8,
    /// How many values of its lowest IV are tried in each column.
    pub(super) rounds: u16,
}

impl IvTest {
    /// A test that tries every value of the solved IVs.
    pub(super) fn new(first: WordRange, second: WordRange, ratio: u16, solved_ivs: u8) -> Self {
        let test = Self {
            first,
            second,
            ratio,
            solved_ivs,
            rounds: 0,
        };
        Self {
            rounds: test.solved_values(0),
            ..test
        }
    }

    /// The same test, trying only the values of the first word's lowest IV that put the second's in
    /// range. Picking them out takes time too.
    pub(super) fn sifted(self) -> Self {
        let moves = (0..self.solved_values(0)).fold(0_u32, |moves, value| {
            moves | 1 << (value.wrapping_mul(self.ratio) & 31)
        });
        let in_range = u32::MAX >> (32 - self.second.values(0));
        let most = (0..32)
            .map(|start| (moves.rotate_left(start) & in_range).count_ones())
            .max();
        Self {
            rounds: most.unwrap_or(0) as u16,
            ..self
        }
    }

    /// How many values the first word's IV in `place` can have, or 1 if it is not solved for.
    #[inline(always)]
    pub(super) fn solved_values(self, place: u8) -> u16 {
        if place < self.solved_ivs {
            self.first.values(place)
        } else {
            1
        }
    }

    /// The rows after which the solved IVs repeat.
    #[inline(always)]
    pub(super) fn period(self) -> u16 {
        match self.solved_ivs {
            0 => 1,
            1 => 32,
            _ => 1024,
        }
    }

    fn cost(self, rows: u32) -> u32 {
        let passes = rows
            .div_ceil(self.period().into())
            .saturating_mul(self.solved_values(1).into());
        let sifting = if self.rounds == self.solved_values(0) {
            0
        } else {
            8 * u32::from(self.solved_values(0))
        };
        passes
            .saturating_mul(22)
            .saturating_add(sifting)
            .saturating_mul(self.rounds.into())
    }
}

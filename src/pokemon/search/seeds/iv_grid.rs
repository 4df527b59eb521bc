//! Numbers the IV spreads within ranges, so that lanes can count through them.

use crate::pokemon::IvRanges;
use core::num::NonZeroU32;

/// The bit above each of the six five-bit fields.
const CARRIES: u32 = 0x4210_8420;

/// Counts in six five-bit digits, each in the base that is the width of its IV's range.
#[derive(Clone, Copy, Debug)]
pub(super) struct IvGrid {
    least: u32,
    /// In each field, the values that the digit never takes.
    unused: u32,
}

impl IvGrid {
    pub(super) const fn new(ranges: IvRanges) -> Self {
        let least = ranges.min().packed();
        Self {
            least,
            unused: !ranges.max().packed().wrapping_sub(least) & 0x3FFF_FFFF,
        }
    }

    /// The digits of `index`, modulo the number of spreads.
    pub(super) fn digits(self, mut index: u32) -> u32 {
        let mut digits = 0;
        for shift in [0, 5, 10, 15, 20, 25] {
            let base = NonZeroU32::MIN.saturating_add(!self.unused >> shift & 31);
            digits |= (index % base) << shift;
            index /= base;
        }
        digits
    }

    /// Adds as packed decimal does: pad each digit so that it carries in binary, and take the
    /// padding back from those that did not.
    #[inline(always)]
    pub(super) const fn add(self, left: u32, right: u32) -> u32 {
        let padded = left.wrapping_add(self.unused);
        let sum = padded.wrapping_add(right);
        let no_carry = !(sum ^ padded ^ right) & CARRIES;
        sum.wrapping_sub(self.unused & no_carry.wrapping_sub(no_carry >> 5)) & 0x3FFF_FFFF
    }

    /// The two IV draws of a spread.
    #[inline(always)]
    pub(super) const fn draws(self, digits: u32) -> [u32; 2] {
        let packed = self.least.wrapping_add(digits);
        [packed & 0x7FFF, packed >> 15]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pokemon::Ivs;
    use std::collections::HashSet;

    #[test]
    fn counting_visits_every_spread_once() {
        for text in ["x/31/3-9/0-1/30-31/5-7", "31/31/31/31/31/31", "1/2/x/4/x/6"] {
            let ranges: IvRanges = text.parse().unwrap();
            let grid = IvGrid::new(ranges);
            let mut seen = HashSet::new();
            for index in 0..ranges.count() {
                let digits = grid.digits(index);
                let [first, second] = grid.draws(digits);
                let ivs = Ivs::from_draws(first as u16, second as u16);
                assert!(ranges.contains(ivs) && seen.insert(ivs), "{ivs}");
                for step in [1, 61, 128] {
                    assert_eq!(
                        grid.add(digits, grid.digits(step)),
                        grid.digits(index + step)
                    );
                }
            }
        }
    }
}

//! Finds the states behind two known draws, with no branch and no table.
//!
//! The first draw is the top half of a state, which leaves its low half `u` unknown. The second
//! confines `y = multiplier·u` to 65,536 values. The pairs `(u, y)` form a plane lattice, so the
//! answers are its points in a square. With a short basis they lie on one or two lines, three to a
//! line at most, and one multiplication finds the first line and another the first point.

use crate::pokemon::Method;
use crate::rng::affine::Affine;

/// The most points of a line that lie in the square.
pub(super) const POINTS: usize = 3;
/// The most states that two draws can have, twins aside.
pub(crate) const MOST_SOLUTIONS: usize = 3;
/// IVs ignore this bit, and flipping it flips only the same bit of every other state.
pub(crate) const TWIN_BIT: u32 = 1 << 31;

/// Draws that are known in full, as the halves of a PID are.
pub(crate) type PidLattice = Lattice<1>;
/// Draws that are known but for their top bits, as those of IVs are.
pub(crate) type IvLattice = Lattice<2>;

/// Solves for two draws a fixed number of steps apart, whose answers lie on `LINES` lines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice<const LINES: usize> {
    /// From the first draw to the second.
    pub(super) steps: Affine,
    /// From the first draw to the state before the PID.
    pub(super) back: Affine,
    /// From one line to the next, and from one point of a line to the next.
    pub(super) across: Vector,
    pub(super) along: Vector,
    pub(super) first_line: Rounding,
    pub(super) first_point: Rounding,
    /// From the first candidate to each, as a lattice vector and as the state before the PID.
    pub(super) offsets: [[(Vector, u32); POINTS]; LINES],
}

/// A lattice vector, modulo 2^32.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vector {
    pub(super) u: u32,
    pub(super) y: u32,
}

impl Vector {
    #[inline(always)]
    const fn times(self, factor: u32) -> Self {
        Self {
            u: self.u.wrapping_mul(factor),
            y: self.y.wrapping_mul(factor),
        }
    }

    #[inline(always)]
    const fn plus(self, other: Self) -> Self {
        Self {
            u: self.u.wrapping_add(other.u),
            y: self.y.wrapping_add(other.y),
        }
    }
}

/// `⌈(slope·(gap·2^16 − increment) + offset) / modulus⌉`, split so that it fits in 32-bit lanes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rounding {
    pub(super) slope_high: u32,
    pub(super) slope_low: u32,
    pub(super) offset_high: u32,
    pub(super) offset_low: u32,
}

/// A state that may be an answer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Candidate {
    /// The state before the PID.
    pub(crate) state: u32,
    pub(crate) fits: bool,
}

impl PidLattice {
    #[inline]
    pub(crate) const fn of(method: Method) -> &'static Self {
        match method.steps_within_pid() {
            1 => &const { Self::new(1, 1, [76_347, -68_321], [26_579, 32_471]) },
            _ => &const { Self::new(1, 2, [123_013, -59_251], [14_985, 27_697]) },
        }
    }
}

impl IvLattice {
    #[inline]
    pub(crate) const fn of(method: Method) -> &'static Self {
        match method {
            Method::One => &const { Self::for_method(Method::One) },
            Method::Two => &const { Self::for_method(Method::Two) },
            Method::Three => &const { Self::for_method(Method::Three) },
            Method::Four => &const { Self::for_method(Method::Four) },
        }
    }

    /// [`of`](Self::of) for use inside a loop, which a `match` would keep out of lanes. Before a
    /// loop, only the `match` tells the compiler enough.
    #[inline(always)]
    pub(super) const fn looked_up(method: Method) -> &'static Self {
        const ALL: &[IvLattice; 4] = &[
            IvLattice::for_method(Method::One),
            IvLattice::for_method(Method::Two),
            IvLattice::for_method(Method::Three),
            IvLattice::for_method(Method::Four),
        ];
        &ALL[method as usize]
    }

    const fn for_method(method: Method) -> Self {
        let first_draw = 1 + method.steps_within_pid() + method.steps_before_ivs();
        match method.steps_within_ivs() {
            1 => Self::new(first_draw, 1, [51_463, -17_925], [26_579, 32_471]),
            _ => Self::new(first_draw, 2, [54_014, -43_474], [14_985, 27_697]),
        }
    }
}

impl<const LINES: usize> Lattice<LINES> {
    /// How many bits of each draw are known.
    pub(super) const KNOWN_BITS: u32 = 17 - LINES as u32;
    pub(super) const KNOWN: u32 = (1 << Self::KNOWN_BITS) - 1;

    /// For a method's draw number `first_draw`, counted from 1, and the one `steps` later. `p` and
    /// `q` are a Gauss-reduced basis, with only `p[1]` negative.
    const fn new(first_draw: u32, steps: u32, p: [i64; 2], q: [i64; 2]) -> Self {
        let (steps, back) = (
            Affine::LCG.pow(steps),
            Affine::LCG.pow(first_draw).inverse(),
        );
        let across = Vector {
            u: -p[0] as u32,
            y: -p[1] as u32,
        };
        let along = Vector {
            u: q[0] as u32,
            y: q[1] as u32,
        };
        let mut offsets = [[(along, 0); POINTS]; LINES];
        let mut index = 0;
        while index < LINES * POINTS {
            let (line, point) = (index / POINTS, index % POINTS);
            let offset = across.times(line as u32).plus(along.times(point as u32));
            offsets[line][point] = (offset, offset.u.wrapping_mul(back.multiplier));
            index += 1;
        }
        Self {
            steps,
            back,
            across,
            along,
            // By Cramer's rule, each at the corner of the square where it is least.
            first_line: Self::rounding(steps, q[0], -0xFFFF * q[1]),
            first_point: Self::rounding(steps, p[0], 0),
            offsets,
        }
    }

    const fn rounding(steps: Affine, slope: i64, offset: i64) -> Rounding {
        let modulus = 1 << (16 + Self::KNOWN_BITS);
        let offset = (offset - slope * steps.increment as i64 + modulus - 1) >> 16;
        Rounding {
            slope_high: (slope >> Self::KNOWN_BITS) as u32,
            slope_low: slope as u32 & Self::KNOWN,
            offset_high: (offset >> Self::KNOWN_BITS) as u32,
            offset_low: offset as u32 & Self::KNOWN,
        }
    }

    #[inline(always)]
    const fn round(rounding: Rounding, gap: u32) -> u32 {
        let low = Affine::new(rounding.slope_low, rounding.offset_low).apply(gap);
        let high = Affine::new(rounding.slope_high, rounding.offset_high).apply(gap);
        high.wrapping_add(low >> Self::KNOWN_BITS)
    }

    /// Shows `visit` a fixed number of states, among them all that draw `first` and then `second`.
    /// For IVs, each state that fits has a twin that fits too.
    #[inline(always)]
    pub(crate) fn fold_candidates<B>(
        &self,
        [first, second]: [u32; 2],
        mut folded: B,
        mut visit: impl FnMut(B, Candidate) -> B,
    ) -> B {
        let gap = second.wrapping_sub(first.wrapping_mul(self.steps.multiplier)) & Self::KNOWN;
        let line = Self::round(self.first_line, gap);
        let point = Self::round(self.first_point, gap);
        let mut corner = self.across.times(line).plus(self.along.times(point));
        corner.y = corner
            .y
            .wrapping_sub((gap << 16).wrapping_sub(self.steps.increment));
        let first_state = self.back.apply((first << 16).wrapping_add(corner.u));
        // By index, so that the compiler sees a fixed count and unrolls before it vectorises.
        for index in 0..LINES * POINTS {
            let (offset, state_offset) = self.offsets[index / POINTS][index % POINTS];
            let Vector { u, y } = corner.plus(offset);
            let state = first_state.wrapping_add(state_offset);
            folded = visit(
                folded,
                Candidate {
                    state,
                    fits: (u | y) >> 16 == 0,
                },
            );
        }
        folded
    }

    /// Three states, among them all that fit, in the order of
    /// [`fold_candidates`](Self::fold_candidates).
    #[inline(always)]
    pub(super) fn shortlist(&self, draws: [u32; 2]) -> [Candidate; MOST_SOLUTIONS] {
        let mut all = [Candidate::default(); 2 * POINTS];
        self.fold_candidates(
            draws,
            0,
            #[inline(always)]
            |index: usize, candidate| {
                all[index % (2 * POINTS)] = candidate;
                index + 1
            },
        );
        // Points that share a place are too far apart for both to be in the square. The last point
        // fits only together with the one before it, and no other.
        let [a, b, c, d, e, f] = all;
        let either = |usual: Candidate, other: Candidate| Candidate {
            state: core::hint::select_unpredictable(other.fits, other.state, usual.state),
            fits: usual.fits | other.fits,
        };
        let e_before_f = Candidate { fits: f.fits, ..e };
        [either(a, e_before_f), either(b, d), either(either(c, e), f)]
    }

    /// The states that fit, at the front of the array, and how many they are.
    #[inline(always)]
    pub(crate) fn solve(&self, draws: [u32; 2]) -> ([u32; MOST_SOLUTIONS], u32) {
        self.fold_candidates(
            draws,
            ([0; MOST_SOLUTIONS], 0),
            #[inline(always)]
            |([a, b, c], count), Candidate { state, fits }| {
                let pick = |new, old| core::hint::select_unpredictable(fits, new, old);
                let states = [pick(state, a), pick(a, b), pick(b, c)];
                (states, u32::wrapping_add(count, u32::from(fits)))
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pokemon::reverse::scalar::Solver;
    use std::{vec, vec::Vec};

    /// The answers depend on the draws only through their gap, so every second draw after any one
    /// first draw covers every case.
    fn check<const LINES: usize>(
        lattice: &Lattice<LINES>,
        solver: &'static Solver<LINES>,
        first_draw: u32,
        steps: u32,
    ) {
        let known = Lattice::<LINES>::KNOWN;
        let back = Affine::LCG.inverse().pow(first_draw);
        for first in [0x7FFF, 0x1234] {
            let mut expected = vec![Vec::new(); known as usize + 1];
            for state in first << 16..(first + 1) << 16 {
                let later = (0..steps).fold(state, |state, _| Affine::LCG.apply(state));
                expected[(later >> 16 & known) as usize].push(back.apply(state));
            }
            for (second, mut expected) in (0..).zip(expected) {
                let (mut states, count) = lattice.solve([first, second]);
                let found = &mut states[..count as usize];
                found.sort_unstable();
                expected.sort_unstable();
                assert_eq!(found, expected, "draws {first:#X} and {second:#X}");

                if LINES == 2 {
                    expected.extend(found.iter().map(|state| state ^ TWIN_BIT));
                    expected.sort_unstable();
                }
                let mut found: Vec<_> = solver.solve([first, second]).collect();
                found.sort_unstable();
                assert_eq!(found, expected, "draws {first:#X} and {second:#X}");
            }
        }
    }

    #[test]
    fn every_gap_matches_trying_every_low_half() {
        check(
            PidLattice::of(Method::One),
            Solver::for_pid(Method::One),
            1,
            1,
        );
        check(
            PidLattice::of(Method::Three),
            Solver::for_pid(Method::Three),
            1,
            2,
        );
        check(
            IvLattice::of(Method::Two),
            Solver::for_ivs(Method::Two),
            4,
            1,
        );
        check(
            IvLattice::of(Method::Four),
            Solver::for_ivs(Method::Four),
            3,
            2,
        );
    }
}

//! Reverses many PIDs or sets of IVs at once, in vector lanes.

use super::lattice::{Candidate, IvLattice, Lattice, PidLattice, TWIN_BIT};
use super::source::{iv_draws, pid_draws};
use super::{Source, Sources, from_ivs, from_pid};
use crate::pokemon::{Ivs, Method, Pid};
use crate::simd::dispatch;

/// What [`from_ivs`] gives for each of `spreads` in turn.
///
/// A consumer that only computes, such as `filter(…).count()` or a `fold` into a sum, runs in the
/// CPU's vector lanes along with the reversal. A `for` loop takes one at a time.
///
/// ```
/// use seedroll::pokemon::{Ivs, Method, reverse};
///
/// let spreads = [Ivs::PERFECT, Ivs::new([31, 0, 31, 31, 31, 31])?];
/// assert_eq!(reverse::from_each_ivs(Method::One, spreads).count(), 6 + 4);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[inline]
pub fn from_each_ivs(
    method: Method,
    spreads: impl IntoIterator<Item = Ivs>,
) -> impl Iterator<Item = Source> {
    Batch::new(method, spreads.into_iter())
}

/// What [`from_pid`] gives for each of `pids` in turn, in lanes as [`from_each_ivs`] has it.
#[inline]
pub fn from_each_pid(
    method: Method,
    pids: impl IntoIterator<Item = Pid>,
) -> impl Iterator<Item = Source> {
    Batch::new(method, pids.into_iter())
}

/// Two known draws.
trait Clue: Copy {
    type Lattice;

    fn lattice(method: Method) -> Self::Lattice;

    fn sources(self, method: Method) -> Sources;

    /// [`sources`](Self::sources) in the same order, but with no loop that lanes could disagree on.
    fn fold_sources<B>(
        self,
        lattice: &Self::Lattice,
        method: Method,
        folded: B,
        fold: &mut impl FnMut(B, Source) -> B,
    ) -> B;
}

impl Clue for Ivs {
    type Lattice = IvLattice;

    #[inline(always)]
    fn lattice(method: Method) -> IvLattice {
        *IvLattice::of(method)
    }

    #[inline]
    fn sources(self, method: Method) -> Sources {
        from_ivs(method, self)
    }

    #[inline(always)]
    fn fold_sources<B>(
        self,
        lattice: &Self::Lattice,
        method: Method,
        folded: B,
        fold: &mut impl FnMut(B, Source) -> B,
    ) -> B {
        fold_states(
            lattice,
            iv_draws(self),
            folded,
            #[inline(always)]
            |folded, state| {
                let folded = fold(folded, Source { state, method });
                let state = state ^ TWIN_BIT;
                fold(folded, Source { state, method })
            },
        )
    }
}

impl Clue for Pid {
    type Lattice = PidLattice;

    #[inline(always)]
    fn lattice(method: Method) -> PidLattice {
        *PidLattice::of(method)
    }

    #[inline]
    fn sources(self, method: Method) -> Sources {
        from_pid(method, self)
    }

    #[inline(always)]
    fn fold_sources<B>(
        self,
        lattice: &Self::Lattice,
        method: Method,
        folded: B,
        fold: &mut impl FnMut(B, Source) -> B,
    ) -> B {
        fold_states(
            lattice,
            pid_draws(self),
            folded,
            #[inline(always)]
            |folded, state| fold(folded, Source { state, method }),
        )
    }
}

#[inline(always)]
fn fold_states<B, const LINES: usize>(
    lattice: &Lattice<LINES>,
    draws: [u32; 2],
    folded: B,
    mut fold: impl FnMut(B, u32) -> B,
) -> B {
    lattice.fold_candidates(
        draws,
        folded,
        #[inline(always)]
        |folded, Candidate { state, fits }| if fits { fold(folded, state) } else { folded },
    )
}

struct Batch<I> {
    method: Method,
    current: Sources,
    clues: I,
}

impl<I> Batch<I> {
    fn new(method: Method, clues: I) -> Self {
        Self {
            method,
            current: Sources::none(method),
            clues,
        }
    }
}

impl<I: Iterator<Item: Clue>> Iterator for Batch<I> {
    type Item = Source;

    #[inline]
    fn next(&mut self) -> Option<Source> {
        loop {
            if let Some(source) = self.current.next() {
                return Some(source);
            }
            self.current = self.clues.next()?.sources(self.method);
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, Source) -> B>(self, init: B, mut fold: F) -> B {
        let mut folded = self.current.fold(init, &mut fold);
        let (method, clues) = (self.method, self.clues);
        dispatch(
            #[inline(always)]
            move |_| {
                // A copy, since lanes cannot load what only some of them need.
                let lattice = <I::Item as Clue>::lattice(method);
                for clue in clues {
                    folded = clue.fold_sources(&lattice, method, folded, &mut fold);
                }
                folded
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::for_each_level;
    use std::vec::Vec;

    /// The answers depend only on the gap between the draws, so these are all the cases.
    #[test]
    fn single_calls_fold_what_they_yield() {
        for &method in Method::ALL {
            for second in 0..=u16::MAX {
                let pid = Pid::new(u32::from(second) << 16 | 0x1234);
                let ivs = Ivs::from_draws(0x1234, second);
                for sources in [from_pid(method, pid), from_ivs(method, ivs)] {
                    let mut stepped = sources.clone();
                    sources.for_each(|source| assert_eq!(stepped.next(), Some(source)));
                    assert_eq!((stepped.len(), stepped.next()), (0, None));
                }
            }
        }
    }

    #[test]
    fn folding_gives_what_single_calls_give_at_every_level() {
        let words = (0..1000_u32).map(|index| index.wrapping_mul(0x9E37_79B1));
        let (spreads, pids) = (words.clone().map(Ivs::from_packed), words.map(Pid::new));
        let push = |mut all: Vec<Source>, source| {
            all.push(source);
            all
        };
        for_each_level(|| {
            for &method in Method::ALL {
                let singly: Vec<_> = spreads
                    .clone()
                    .flat_map(|ivs| from_ivs(method, ivs))
                    .collect();
                let mut batch = from_each_ivs(method, spreads.clone());
                let first = Vec::from_iter(batch.next());
                assert_eq!(batch.fold(first, push), singly);

                let singly: Vec<_> = pids.clone().flat_map(|pid| from_pid(method, pid)).collect();
                assert_eq!(
                    from_each_pid(method, pids.clone()).fold(Vec::new(), push),
                    singly
                );
            }
        });
    }
}

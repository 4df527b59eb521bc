//! The states that lie behind one PID, one set of IVs or one Pokémon.

use super::lattice::{Candidate, IvLattice, MOST_SOLUTIONS, PidLattice, TWIN_BIT};
use super::scalar::{Solutions, Solver};
use crate::PokeLcg;
use crate::pokemon::{Ivs, Method, Pid, Pokemon};
use core::iter::FusedIterator;

/// A state of the generator and a method, which together make a Pokémon.
///
/// The state is the one just before the PID is drawn. It is seldom a game's initial seed, and for a
/// wild Pokémon it lies after the draws for slot, level and nature.
///
/// ```
/// use seedroll::pokemon::{Ivs, Method, reverse};
///
/// let source = reverse::from_ivs(Method::One, Ivs::PERFECT).next().unwrap();
/// assert_eq!(source.method().generate(&mut source.lcg()).ivs(), Ivs::PERFECT);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Source {
    pub(super) state: u32,
    pub(super) method: Method,
}

impl Source {
    /// The state just before the PID is drawn.
    #[inline]
    pub const fn state(self) -> u32 {
        self.state
    }

    /// A generator in that state.
    #[inline]
    pub const fn lcg(self) -> PokeLcg {
        PokeLcg::new(self.state)
    }

    /// The order of the draws.
    #[inline]
    pub const fn method(self) -> Method {
        self.method
    }

    /// What the method makes from the state.
    #[inline]
    pub const fn pokemon(self) -> Pokemon {
        self.method.generate(&mut self.lcg())
    }
}

#[inline(always)]
pub(super) fn iv_draws(ivs: Ivs) -> [u32; 2] {
    [ivs.first_word().into(), ivs.second_word().into()]
}

#[inline(always)]
pub(super) fn pid_draws(pid: Pid) -> [u32; 2] {
    [pid.low().into(), pid.high().into()]
}

/// Every state from which `method` makes these IVs: at most six, and four on average.
///
/// ```
/// use seedroll::pokemon::{Ivs, Method, Nature, reverse};
///
/// let flawless = reverse::from_ivs(Method::One, Ivs::PERFECT);
/// assert_eq!(flawless.len(), 6);
/// assert!(flawless.map(|source| source.pokemon().nature()).any(|nature| nature == Nature::Modest));
/// ```
#[inline(always)]
pub fn from_ivs(method: Method, ivs: Ivs) -> Sources {
    Sources {
        left: Solver::for_ivs(method).solve(iv_draws(ivs)),
        untouched: Some(
            Shortlist::new(IvLattice::looked_up(method).shortlist(iv_draws(ivs))).with_twins(),
        ),
        method,
    }
}

/// Every state from which `method` makes this PID: at most three, and one on average.
///
/// ```
/// use seedroll::pokemon::{Method, Pid, reverse};
///
/// let mut states: Vec<u32> =
///     reverse::from_pid(Method::One, Pid::new(0x4E47_D410)).map(|source| source.state()).collect();
/// states.sort();
/// assert_eq!(states, [0x66FF_A9A1, 0xD60D_0262]);
/// ```
#[inline(always)]
pub fn from_pid(method: Method, pid: Pid) -> Sources {
    Sources {
        left: Solver::for_pid(method).solve(pid_draws(pid)),
        untouched: Some(Shortlist::new(
            PidLattice::of(method).shortlist(pid_draws(pid)),
        )),
        method,
    }
}

/// Every method and state that make both this Pokémon's PID and its IVs.
///
/// There is usually one. There is none for a hatched Pokémon, for a generation 4 Cute Charm or
/// forced-shiny PID, and for most events. Generation 4's Methods J and K show as [`Method::One`].
///
/// ```
/// use seedroll::pokemon::{Ivs, Method, Pid, Pokemon, reverse};
///
/// let caught = Pokemon::new(Pid::new(0x4E47_D410), Ivs::new([29, 9, 24, 13, 11, 9])?);
/// let source = reverse::from_pokemon(caught).next().unwrap();
/// assert_eq!((source.method(), source.state()), (Method::Four, 0xD60D_0262));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub fn from_pokemon(pokemon: Pokemon) -> impl FusedIterator<Item = Source> + Clone {
    Method::ALL
        .iter()
        .flat_map(move |&method| from_pid(method, pokemon.pid()))
        .filter(move |source| source.pokemon() == pokemon)
}

/// Every state that makes this roamer of Ruby, Sapphire, FireRed or LeafGreen.
///
/// Those games use Method 1 but keep only the HP IV and the low three bits of Attack, so
/// [`Source::pokemon`] shows the IVs that were drawn, not the ones that were kept.
pub fn from_roamer(roamer: Pokemon) -> impl FusedIterator<Item = Source> + Clone {
    from_pid(Method::One, roamer.pid())
        .filter(move |source| source.pokemon().ivs().packed() & 0xFF == roamer.ivs().packed())
}

/// The few [`Source`]s of a PID or of six IVs, in no promised order.
///
/// For many values, [`from_each_ivs`](super::from_each_ivs) and
/// [`from_each_pid`](super::from_each_pid) are quicker than a loop of single calls.
///
/// ```
/// use seedroll::pokemon::{Ivs, Method, reverse};
///
/// let mut sources = reverse::from_ivs(Method::One, Ivs::PERFECT);
/// assert_eq!(sources.len(), 6);
/// assert!(sources.all(|source| source.pokemon().ivs() == Ivs::PERFECT));
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Sources {
    left: Solutions,
    /// The same sources in a form that suits lanes, until one is taken. A loop uses `left` and a
    /// fold uses this, so the compiler drops the work behind the other.
    untouched: Option<Shortlist>,
    method: Method,
}

impl Sources {
    pub(super) const fn none(method: Method) -> Self {
        Self {
            left: Solutions::NONE,
            untouched: None,
            method,
        }
    }
}

impl Iterator for Sources {
    type Item = Source;

    #[inline]
    fn next(&mut self) -> Option<Source> {
        self.untouched = None;
        Some(Source {
            state: self.left.next()?,
            method: self.method,
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, Source) -> B>(self, init: B, mut fold: F) -> B {
        let method = self.method;
        let give = |folded, state| fold(folded, Source { state, method });
        match self.untouched {
            Some(shortlist) => shortlist.fold(init, give),
            None => self.left.fold(init, give),
        }
    }
}

impl ExactSizeIterator for Sources {}

impl FusedIterator for Sources {}

/// Three states and their twins.
#[derive(Clone, Copy, Debug)]
struct Shortlist {
    states: [u32; MOST_SOLUTIONS],
    /// Two bits for each state: whether it fits, and whether its twin does.
    fitting: u32,
}

impl Shortlist {
    #[inline(always)]
    fn new([a, b, c]: [Candidate; MOST_SOLUTIONS]) -> Self {
        Self {
            states: [a.state, b.state, c.state],
            fitting: u32::from(a.fits) | u32::from(b.fits) << 2 | u32::from(c.fits) << 4,
        }
    }

    #[inline(always)]
    fn with_twins(mut self) -> Self {
        self.fitting |= self.fitting << 1;
        self
    }

    /// Written out, with a test for each: only then does the compiler see a sum as a sum, and run
    /// the caller's loop in lanes.
    #[inline(always)]
    fn fold<B>(self, init: B, mut fold: impl FnMut(B, u32) -> B) -> B {
        let [a, b, c] = self.states;
        let mut fold_bit = |folded, bit: u32, state| {
            if self.fitting >> bit & 1 == 1 {
                fold(folded, state)
            } else {
                folded
            }
        };
        let folded = fold_bit(init, 0, a);
        let folded = fold_bit(folded, 1, a ^ TWIN_BIT);
        let folded = fold_bit(folded, 2, b);
        let folded = fold_bit(folded, 3, b ^ TWIN_BIT);
        let folded = fold_bit(folded, 4, c);
        fold_bit(folded, 5, c ^ TWIN_BIT)
    }
}

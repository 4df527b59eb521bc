//! The states that lie behind one PID, one set of IVs or one Pokémon.

use super::lattice::{IvLattice, MOST_SOLUTIONS, PidLattice, TWIN_BIT};
use crate::PokeLcg;
use crate::pokemon::{Ivs, Method, Pid, Pokemon};
use core::iter::FusedIterator;

/// A state of the generator and a method, which together make a Pokémon.
///
/// The state is the one just before the PID is drawn. It is seldom a game's initial seed, and for a
/// wild Pokémon it lies after the draws for slot, level and nature.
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
#[inline]
pub fn from_ivs(method: Method, ivs: Ivs) -> Sources {
    let (states, count) = IvLattice::of(method).solve(iv_draws(ivs));
    Sources {
        states,
        twins: 1,
        left: count << 1,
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
#[inline]
pub fn from_pid(method: Method, pid: Pid) -> Sources {
    let (states, left) = PidLattice::of(method).solve(pid_draws(pid));
    Sources {
        states,
        twins: 0,
        left,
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
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Sources {
    states: [u32; MOST_SOLUTIONS],
    /// 1 if each state also stands for its twin.
    twins: u32,
    left: u32,
    method: Method,
}

impl Sources {
    pub(super) const fn none(method: Method) -> Self {
        Self {
            states: [0; MOST_SOLUTIONS],
            twins: 0,
            left: 0,
            method,
        }
    }
}

impl Iterator for Sources {
    type Item = Source;

    #[inline]
    fn next(&mut self) -> Option<Source> {
        self.left = self.left.checked_sub(1)?;
        let state = *self.states.get((self.left >> (self.twins & 1)) as usize)?;
        let twin = (!self.left & self.twins).wrapping_mul(TWIN_BIT);
        Some(Source {
            state: state ^ twin,
            method: self.method,
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for Sources {}

impl FusedIterator for Sources {}

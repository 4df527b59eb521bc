//! Chooses how to search, and how large a unit of work is.
//!
//! A token stores the [`Route`], which fixes what each unit holds. So the estimates here can be
//! retuned freely, but the meaning of a route never changes. They use only integers and no fact
//! about the machine, so that every machine splits a search alike.

use super::anchors::Clues;
use super::backward::Tracing;
use super::cycle::TABLE_DELAYS;
use super::wish::Wish;
use crate::pokemon::search::SeedWindow;
use core::ops::Range;

/// Costs are in these parts of a nanosecond on a desktop CPU.
const NANOSECOND: u64 = 1 << 16;
/// Long enough that starting a unit costs nothing much, and short enough to split small searches.
const UNIT_COST: u64 = 100_000 * NANOSECOND;
const LARGEST_SIZE: u8 = 16;

/// What is enumerated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    FromIvs = 0,
    FromShinyPids = 1,
    Forwards = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Route {
    pub(super) way: Way,
    /// Whether a backward unit has every delay, and steps through the advances, rather than as many
    /// delays as a table holds.
    pub(super) steps: bool,
    /// A unit has `2^size` clues, or about as many pairs of a seed and an advance.
    pub(super) size: u8,
}

impl Route {
    pub(super) const fn to_byte(self) -> u8 {
        (self.way as u8) << 6 | (self.steps as u8) << 5 | self.size & 31
    }

    pub(super) fn from_byte(byte: u8) -> Option<Self> {
        let way = *[Way::FromIvs, Way::FromShinyPids, Way::Forwards].get(usize::from(byte >> 6))?;
        let (steps, size) = (byte >> 5 & 1 == 1, byte & 31);
        (size <= LARGEST_SIZE).then_some(Self { way, steps, size })
    }

    /// What a backward route reverses, if this is one and it suits the wish.
    pub(super) fn clues(self, wish: &Wish) -> Option<Clues> {
        match self.way {
            Way::FromIvs => Some(wish.iv_clues()),
            Way::FromShinyPids => wish.shiny_clues(),
            Way::Forwards => None,
        }
    }

    /// The cheapest route through every state.
    pub(super) fn for_states(wish: &Wish) -> Self {
        Estimate::backwards(wish, 0).route
    }

    /// The cheapest route through `advances` advances of each seed of `window`.
    pub(super) fn for_seeds(wish: &Wish, window: SeedWindow, advances: u64) -> Self {
        let delays = window.delay_count();
        let runs = Pieces::of_size(advances, ADVANCES_PER_UNIT);
        let advances_each = advances.min(1 << ADVANCES_PER_UNIT);

        let laps = advances_each / 0x1_0000 + 1;
        let entries = advances_each * u64::from(delays.min(TABLE_DELAYS));
        let by_table = Estimate::backwards(wish, laps * 10 * NANOSECOND + entries / 2)
            .times(delays.div_ceil(TABLE_DELAYS).into());
        let mut by_stepping = Estimate::backwards(wish, (5 + advances_each * 3 / 2) * NANOSECOND);
        by_stepping.route.steps = true;
        let backwards = by_table.cheaper(by_stepping).times(runs.count());

        backwards
            .cheaper(Estimate::forwards(wish, window, advances))
            .route
    }
}

/// A backward unit has up to two to this power of advances.
pub(super) const ADVANCES_PER_UNIT: u8 = 20;

/// The nanoseconds that the model takes to trace one anchor.
fn model_cost(wish: &Wish) -> u64 {
    match &wish.encounter {
        encounter if encounter.pokeblock.is_some() => 20_000,
        encounter if encounter.seeks_perfect_iv() => 800,
        _ => 200,
    }
}

#[derive(Clone, Copy)]
struct Estimate {
    route: Route,
    /// In sixteenths of a nanosecond.
    time: u64,
}

impl Estimate {
    fn new(way: Way, items: u64, cost_each: u64) -> Self {
        let size = UNIT_COST.ilog2().saturating_sub((cost_each | 1).ilog2()) as u8;
        Self {
            route: Route {
                way,
                steps: false,
                size: size.min(LARGEST_SIZE),
            },
            time: items.saturating_mul(cost_each.div_ceil(NANOSECOND / 16)),
        }
    }

    fn forwards(wish: &Wish, window: SeedWindow, advances: u64) -> Self {
        let stepping = NANOSECOND
            * match Tracing::of(wish) {
                Tracing::Direct => 4,
                Tracing::Lanes => 12,
                Tracing::Model => model_cost(wish) / 4,
            };
        let per_seed = |nanoseconds: u64| {
            (nanoseconds * NANOSECOND)
                .checked_div(advances)
                .unwrap_or(0)
        };
        let mut each = stepping + per_seed(200);
        // A long run is sieved for the rarer of the wanted IVs and a shiny PID.
        if advances >= 256 {
            let ivs = u64::from(wish.iv_clues().count() >> 14);
            let share = if wish.shiny_clues().is_some() {
                ivs.min(NANOSECOND / 8192)
            } else {
                ivs
            };
            each = each.min(NANOSECOND / 6 + per_seed(1000) + share * model_cost(wish));
        }
        Self::new(
            Way::Forwards,
            advances.saturating_mul(window.seed_count().into()),
            each,
        )
    }

    /// The cheaper backward route, if each start that is found costs `per_start` more.
    fn backwards(wish: &Wish, per_start: u64) -> Self {
        let tracing = match Tracing::of(wish) {
            Tracing::Direct => 2,
            Tracing::Lanes => 12,
            Tracing::Model => model_cost(wish),
        };
        let estimate = |way, clues: Clues| {
            let screen = wish.screen(clues);
            let mut per_clue = per_start
                .saturating_add(tracing * NANOSECOND)
                .saturating_mul(clues.anchors_each().into());
            if screen.tests_pid {
                per_clue =
                    (per_clue / 25).saturating_mul(wish.filter.nature_mask().count_ones().into());
            }
            match clues {
                Clues::Ivs(_) if screen.tests_pid && wish.filter.shiny().is_some() => {
                    per_clue /= 8192
                }
                Clues::Ivs(_) => {}
                Clues::Shiny(_) => {
                    let share = u64::from(wish.iv_clues().count() >> 14) + 1;
                    per_clue = (per_clue >> 16).saturating_mul(share);
                }
            }
            Self::new(
                way,
                clues.count().into(),
                per_clue.saturating_add(2 * NANOSECOND),
            )
        };
        let from_ivs = estimate(Way::FromIvs, wish.iv_clues());
        match wish.shiny_clues() {
            Some(clues) => from_ivs.cheaper(estimate(Way::FromShinyPids, clues)),
            None => from_ivs,
        }
    }

    fn times(mut self, passes: u64) -> Self {
        self.time = self.time.saturating_mul(passes);
        self
    }

    fn cheaper(self, other: Self) -> Self {
        if other.time < self.time { other } else { self }
    }
}

/// The numbers below `total`, cut into pieces of `2^size`, the last perhaps shorter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pieces {
    total: u64,
    size: u8,
}

impl Pieces {
    pub(super) const fn of_size(total: u64, size: u8) -> Self {
        Self { total, size }
    }

    pub(super) const fn count(self) -> u64 {
        self.total.div_ceil(1 << (self.size & 31))
    }

    /// Takes a piece as the lowest digit of `unit`, and leaves the higher digits there.
    pub(super) fn take(self, unit: &mut u64) -> Range<u64> {
        let count = self.count();
        let start = unit.checked_rem(count).unwrap_or(0) << (self.size & 31);
        *unit = unit.checked_div(count).unwrap_or(0);
        start..start.saturating_add(1 << (self.size & 31)).min(self.total)
    }

    /// [`take`](Self::take), where `total` fits in 32 bits.
    pub(super) fn take_u32(self, unit: &mut u64) -> Range<u32> {
        let Range { start, end } = self.take(unit);
        start as u32..end as u32
    }
}

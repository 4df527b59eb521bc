//! Chooses what to look for among the raw draws, before any encounter is generated.

pub(super) use super::columns::COLUMNS;
use super::columns::Grid;
use super::scan::Query;
use super::word_test::{IvTest, WordRange, WordTest};
use crate::pokemon::encounter::{Encounter, ShinyRule, charmed_pid};
use crate::pokemon::{IvRanges, Ivs, Nature, Stat, TrainerId};
use crate::rng::affine::Affine;
use core::num::NonZeroU64;

/// A share of all states, in units of 2^-30.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Share(u32);

impl Share {
    pub(super) const fn one_in_power_of_two(power: u32) -> Self {
        Self(1 << 30 >> power)
    }

    pub(super) fn of_ivs(ranges: IvRanges) -> Self {
        Self(ranges.count())
    }

    pub(super) fn times(self, numerator: u32, denominator: u32) -> Self {
        let product = u64::from(self.0) * u64::from(numerator);
        Self(product.checked_div(denominator.into()).unwrap_or(0) as u32)
    }

    /// How many advances it takes to expect `count` of them.
    pub(super) fn advances_for(self, count: u64) -> u64 {
        (count << 30) / NonZeroU64::new(self.0.into()).unwrap_or(NonZeroU64::MIN)
    }
}

/// A test of two draws that every wanted result passes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    test: WordTest,
    /// Steps from the first IV draw to the test's first word, wrapping if that is earlier.
    to_first: u32,
    /// Steps from its first word to its second, likewise.
    to_second: u32,
    share: Share,
}

impl Probe {
    /// The probe that should scan `draws` positions quickest, if the filter allows any.
    pub(super) fn cheapest(query: &Query, draws: u32) -> Option<Self> {
        let Query {
            encounter, filter, ..
        } = query;
        let rows = draws.div_ceil(COLUMNS);
        let by_shininess = filter
            .shiny()
            .and_then(|trainer| Self::shiny(encounter, trainer));
        let by_ivs = Self::by_ivs(encounter, filter.ivs(), rows);
        by_ivs
            .chain(by_shininess)
            .min_by_key(|probe| probe.cost(rows))
    }

    pub(super) fn share(&self) -> Share {
        self.share
    }

    /// Calls `found` with the position and state of each first IV draw that passes, among the
    /// `draws` states from `state` on. They come in no particular order.
    pub(super) fn scan(&self, state: u32, draws: u32, found: &mut dyn FnMut(u32, u32)) {
        let to_ivs = Affine::LCG.pow(self.to_first.wrapping_neg());
        let grid = Grid {
            state: Affine::LCG.pow(self.to_first).apply(state),
            length: draws,
            to_second: Affine::LCG.pow(self.to_second),
        };
        grid.scan(self.test, &mut |position, state| {
            found(position, to_ivs.apply(state))
        });
    }

    /// `None` where a shiny result need not come from two draws that look shiny.
    fn shiny(encounter: &Encounter, trainer: TrainerId) -> Option<Self> {
        let builds_shiny_pid = encounter.can_build_pid()
            && encounter.lead.charmed_gender().is_some_and(|gender| {
                let mut ratios = encounter.slots().iter().map(|slot| slot.ratio);
                ratios.any(|ratio| {
                    Nature::ALL
                        .iter()
                        .any(|&nature| charmed_pid(nature, gender, ratio).is_shiny(trainer))
                })
            });
        let method = encounter.method;
        (encounter.shiny_rule == ShinyRule::Random && !builds_shiny_pid).then_some(Self {
            test: WordTest::Shiny { xor: trainer.xor() },
            to_first: (method.steps_within_pid() + method.steps_before_ivs()).wrapping_neg(),
            to_second: method.steps_within_pid(),
            share: Share::one_in_power_of_two(13),
        })
    }

    /// Each IV word as the first, with none, one or two of its IVs solved for.
    fn by_ivs(
        encounter: &Encounter,
        mut ranges: IvRanges,
        rows: u32,
    ) -> impl Iterator<Item = Self> {
        if encounter.has_roamer_bug() {
            // Only its HP is as it was drawn.
            let (min, max) = (
                Ivs::ZERO.copy_from(Stat::Hp, ranges.min()),
                Ivs::PERFECT.copy_from(Stat::Hp, ranges.max()),
            );
            ranges = IvRanges::new(min, max).unwrap_or_default();
        }
        let (min, max) = (ranges.min(), ranges.max());
        let earlier = WordRange::new(min.first_word(), max.first_word());
        let later = WordRange::new(min.second_word(), max.second_word());
        let apart = encounter.method.steps_within_ivs();
        let share = Share::of_ivs(ranges);
        // Solving cannot beat one pass, and short searches should not pay to find that out.
        let options = if rows > 1 { 6_u8 } else { 1 };
        (0..options).map(move |option| {
            let (first, second, to_first, to_second) = match option % 2 {
                0 => (earlier, later, 0, apart),
                _ => (later, earlier, apart, apart.wrapping_neg()),
            };
            let ratio = Affine::LCG.pow(to_second).multiplier as u16;
            let plain = IvTest::new(first, second, ratio, option / 2);
            let (plain, sifted) = (WordTest::Ivs(plain), WordTest::Ivs(plain.sifted()));
            let test = if sifted.cost(rows) < plain.cost(rows) {
                sifted
            } else {
                plain
            };
            Self {
                test,
                to_first,
                to_second,
                share,
            }
        })
    }

    /// The rough time for a column of `rows`, with following up what passes.
    fn cost(&self, rows: u32) -> u64 {
        const PER_MARK: u64 = 10_000;
        let marks = u64::from(self.test.rows_covered(rows)).saturating_mul(self.share.0.into());
        u64::from(self.test.cost(rows)) + (marks.saturating_mul(PER_MARK) >> 30)
    }
}

//! Runs searches on all cores, and keeps only the easiest plans.

use crate::common::{Outcome, progress_bar};
use rayon::prelude::*;
use seedroll::PokeLcg;
use seedroll::pokemon::encounter::{Encounter, Encountered};
use seedroll::pokemon::gen4::Delay;
use seedroll::pokemon::plan::{Effort, Plan, PlanError, Planner};
use seedroll::pokemon::play::InitialSeed;
use seedroll::pokemon::search::{
    AdvanceSearch, Filter, Search, SeedSearch, SeedWindow, StateSearch,
};
use seedroll::pokemon::{clock::Year, gen3};
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;

const PARTS: NonZeroU32 = NonZeroU32::new(256).unwrap();

/// With this many plans to choose from, longer delays are not worth the time.
const PLENTY: u64 = 10_000;

/// More states than this match so often that a search of each seed soon has its first few.
const MOST_STATES: usize = 1 << 20;

pub struct Hunt {
    pub encounter: Encounter,
    pub filter: Filter,
    pub planner: Planner,
    pub advances: RangeInclusive<u32>,
    pub top: usize,
}

pub struct Find {
    pub plan: Plan,
    pub met: Encountered,
}

#[derive(Default)]
pub struct Ranking {
    /// The seed and advance break ties, so that the threads' timing does not.
    pub easiest: BTreeMap<(Effort, InitialSeed, u32), Find>,
    pub planned: u64,
    pub out_of_reach: u64,
    /// Why the first result that is out of reach is so.
    pub obstacle: Option<PlanError>,
    /// The last delay that was searched, if that is short of what was asked.
    pub stopped_at: Option<u32>,
    /// The same for the advances.
    pub stopped_at_advance: Option<u32>,
}

impl Hunt {
    /// Generation 4: the delays in growing slices, so that a loose wish ends early.
    pub fn over_delays(&self, year: Year, delays: RangeInclusive<u32>) -> Outcome<Ranking> {
        let window =
            |first, last| SeedWindow::from_delays(year, Delay::new(first)..=Delay::new(last));
        let (mut first, end) = delays.into_inner();
        window(first, end)?;
        let advances = self.enough_advances(window(first, first)?)?;
        let (mut ranking, mut width) = (Ranking::default(), 1);
        loop {
            let last = first.saturating_add(width - 1).min(end);
            let search = SeedSearch::new(
                &self.encounter,
                &self.filter,
                window(first, last)?,
                advances.clone(),
            )?;
            let slice = self.in_parallel(PARTS.get(), |index| {
                let hits = search.part(index, PARTS);
                self.rank(hits.map(|hit| (hit.seed().into(), hit.advance(), hit.encountered())))
            });
            ranking = self.merge(ranking, slice);
            if last == end || ranking.planned + ranking.out_of_reach >= PLENTY.max(self.top as u64)
            {
                ranking.stopped_at = (last < end).then_some(last);
                ranking.stopped_at_advance = (advances != self.advances).then_some(*advances.end());
                return Ok(ranking);
            }
            (first, width) = (last + 1, width * 8);
        }
    }

    /// The advances, cut short if their start has plenty of matches at one delay: a loose wish
    /// over billions of them would never end.
    fn enough_advances(&self, window: SeedWindow) -> Outcome<RangeInclusive<u32>> {
        let (first, end) = self.advances.clone().into_inner();
        let mut width = 1000_u32;
        while width < end - first {
            let mut search =
                SeedSearch::new(&self.encounter, &self.filter, window, first..=first + width)?;
            if search.nth(PLENTY as usize).is_some() {
                return Ok(first..=first + width);
            }
            width = width.saturating_mul(8);
        }
        Ok(first..=end)
    }

    /// The advances of one seed.
    pub fn over_advances(&self, seed: InitialSeed) -> Outcome<Ranking> {
        let search = self.advance_search(seed)?;
        Ok(self.in_parallel(PARTS.get(), |index| {
            self.rank_earliest(seed, hits_of(search.part(index, PARTS)))
        }))
    }

    /// Generation 3, where the clock or the timer can give any seed.
    pub fn over_gen3_seeds(&self) -> Outcome<Ranking> {
        // An impossible wish is refused once, here.
        let _ = self.advance_search(gen3::Seed::new(0).into())?;
        let positions = self.matching_positions()?;
        Ok(self.in_parallel(1 << 16, |value| {
            let seed = gen3::Seed::new(value as u16).into();
            match &positions {
                Some(positions) => self.rank_earliest(seed, self.look_up(seed, positions)),
                None => {
                    let search = self.advance_search(seed);
                    self.rank_earliest(seed, hits_of(search.expect("only the seed has changed")))
                }
            }
        }))
    }

    /// The [`position`] of every matching state, in order, unless searching each seed is cheaper.
    fn matching_positions(&self) -> Outcome<Option<Vec<u32>>> {
        let search = StateSearch::new(&self.encounter, &self.filter)?;
        // Roughly what searching each seed costs, in this search's units of work. Both routes give
        // the same results, so a poor estimate costs only time.
        let width = u64::from(self.advances.end() - self.advances.start());
        let each_seed = (1000 + width / 8) / rayon::current_num_threads() as u64;
        if search.progress().total() > each_seed {
            return Ok(None);
        }
        let states: Vec<_> = search.take(MOST_STATES + 1).map(|hit| hit.lcg()).collect();
        Ok((states.len() <= MOST_STATES).then(|| {
            let mut positions: Vec<_> = states.par_iter().map(position).collect();
            positions.sort_unstable();
            positions
        }))
    }

    /// What an [`AdvanceSearch`] of `seed` gives. Unlike a walk back from each state to its
    /// origins, this takes no longer over more advances.
    fn look_up(
        &self,
        seed: InitialSeed,
        positions: &[u32],
    ) -> impl Iterator<Item = (u32, Encountered)> {
        let origin = position(&seed.lcg());
        let first = origin.wrapping_add(*self.advances.start());
        let (wrapped, ahead) = positions.split_at(positions.partition_point(|&at| at < first));
        ahead
            .iter()
            .chain(wrapped)
            .map(move |at| at.wrapping_sub(origin))
            .take_while(|advance| self.advances.contains(advance))
            .filter_map(move |advance| {
                let met = self
                    .encounter
                    .generate(&mut seed.lcg().jump_pure(advance))?;
                Some((advance, met))
            })
    }

    fn advance_search(&self, seed: InitialSeed) -> Outcome<AdvanceSearch> {
        Ok(AdvanceSearch::new(
            &self.encounter,
            &self.filter,
            &seed.lcg(),
            self.advances.clone(),
        )?)
    }

    /// Advances come in order, and later ones are harder, so the first few are enough.
    fn rank_earliest(
        &self,
        seed: InitialSeed,
        hits: impl Iterator<Item = (u32, Encountered)>,
    ) -> Ranking {
        self.rank(
            hits.take(self.top + 16)
                .map(|(advance, met)| (seed, advance, met)),
        )
    }

    fn in_parallel(&self, jobs: u32, job: impl Fn(u32) -> Ranking + Sync + Send) -> Ranking {
        let progress = progress_bar(jobs.into());
        let rankings = (0..jobs)
            .into_par_iter()
            .map(job)
            .inspect(|_| progress.inc(1));
        rankings.reduce(Ranking::default, |left, right| self.merge(left, right))
    }

    fn rank(&self, hits: impl Iterator<Item = (InitialSeed, u32, Encountered)>) -> Ranking {
        let mut ranking = Ranking::default();
        for (seed, advance, met) in hits {
            match self.planner.encounter(seed, advance) {
                Ok(plan) => {
                    ranking.planned += 1;
                    ranking
                        .easiest
                        .insert((plan.effort(), seed, advance), Find { plan, met });
                    self.trim(&mut ranking);
                }
                Err(obstacle) => {
                    ranking.out_of_reach += 1;
                    ranking.obstacle.get_or_insert(obstacle);
                }
            }
        }
        ranking
    }

    fn merge(&self, mut left: Ranking, right: Ranking) -> Ranking {
        left.easiest.extend(right.easiest);
        left.planned += right.planned;
        left.out_of_reach += right.out_of_reach;
        left.obstacle = left.obstacle.or(right.obstacle);
        self.trim(&mut left);
        left
    }

    fn trim(&self, ranking: &mut Ranking) {
        while ranking.easiest.len() > self.top {
            ranking.easiest.pop_last();
        }
    }
}

fn hits_of(search: AdvanceSearch) -> impl Iterator<Item = (u32, Encountered)> {
    search.map(|hit| (hit.advance(), hit.encountered()))
}

/// How far round the generator's one cycle a state lies. An advance is a difference of two.
fn position(rng: &PokeLcg) -> u32 {
    PokeLcg::new(0).distance_to(rng)
}

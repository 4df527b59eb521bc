//! Runs searches on all cores, and keeps only the easiest plans.

use crate::common::{Outcome, progress_bar};
use rayon::prelude::*;
use seedroll::pokemon::encounter::{Encounter, Encountered};
use seedroll::pokemon::gen4::Delay;
use seedroll::pokemon::plan::{Effort, Plan, PlanError, Planner};
use seedroll::pokemon::play::InitialSeed;
use seedroll::pokemon::search::{AdvanceSearch, Filter, Search, SeedSearch, SeedWindow};
use seedroll::pokemon::{clock::Year, gen3};
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;

const PARTS: NonZeroU32 = NonZeroU32::new(256).unwrap();

/// With this many plans to choose from, longer delays are not worth the time.
const PLENTY: u64 = 10_000;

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
            self.rank_earliest(seed, search.part(index, PARTS))
        }))
    }

    /// Generation 3, where the clock or the timer can give any seed.
    pub fn over_gen3_seeds(&self) -> Outcome<Ranking> {
        // An impossible wish is refused once, here.
        let _ = self.advance_search(gen3::Seed::new(0).into())?;
        Ok(self.in_parallel(1 << 16, |value| {
            let seed = gen3::Seed::new(value as u16).into();
            let search = self
                .advance_search(seed)
                .expect("only the seed has changed");
            self.rank_earliest(seed, search)
        }))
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
    fn rank_earliest(&self, seed: InitialSeed, search: AdvanceSearch) -> Ranking {
        self.rank(
            search
                .take(self.top + 16)
                .map(|hit| (seed, hit.advance(), hit.encountered())),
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

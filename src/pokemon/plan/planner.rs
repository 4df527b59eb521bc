use super::check::{Check, HALF_BITS_A_ROAMER, WANTED_HALF_BITS};
use super::instructions::{Loading, Start};
use super::route::{MOST_TOOLS, Toolbox};
use super::{Correction, Parity, Plan, PlanError, Task};
use crate::PokeLcg;
use crate::pokemon::Family;
use crate::pokemon::clock::Year;
use crate::pokemon::encounter::{Encounter, Lead};
use crate::pokemon::gen3::{self, Origin, Revision};
use crate::pokemon::gen4;
use crate::pokemon::play::{Action, Generator, InitialSeed, Outcome, PlayError, Save};

/// About ten seconds: enough to get past the title screen and load the save.
const SHORTEST_WAIT: u32 = 600;

/// Enough to get through the professor's introduction.
const SHORTEST_WAIT_FOR_IDS: u32 = 5000;

/// Makes [`Plan`]s for one save and one player.
///
/// A plan assumes that the save is at the spot, that no character there wanders, that the journal
/// does not open by itself, and that no new day begins on loading.
///
/// ```
/// use seedroll::pokemon::plan::Planner;
/// use seedroll::pokemon::play::Save;
/// use seedroll::pokemon::{Game, clock::Year, gen4::Seed};
///
/// let planner = Planner::new(Save::new(Game::Platinum)).with_year(Year::new(2010)?);
/// let plan = planner.encounter(Seed::new(0xD60D_0262), 41)?;
/// assert_eq!(
///     plan.to_string(),
///     "1. Set the clock to 2010-05-26 13:59:00, and start the game 15.470 s later.\n\
///      2. After 10.029 s, choose Continue (2010-05-26 13:59:25, delay 600).\n\
///      3. To confirm the seed, toss the Pokétch's coin, 12 times: HHTHHHTHTHHT.\n\
///      4. Then turn to a journal page with a catch or defeat, 20 times.\n\
///      5. Then play Chatot's recorded cry.\n\
///      6. Then start the encounter."
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Planner {
    save: Save,
    tools: Toolbox,
    year: Year,
    parity: Option<Parity>,
    /// `None` if the battery is dead.
    cartridge: Option<Revision>,
    shortest_wait: Option<u32>,
    correction: Correction,
}

impl Planner {
    /// A planner for the year 2000, which may use the coin, the friendship app, the journal,
    /// Chatot, Elm and discarded eggs, as far as the game has them.
    pub fn new(save: Save) -> Self {
        use Action::*;
        let usual = [
            CoinToss,
            FriendshipApp,
            JournalPage,
            ChatotCry,
            CallElm,
            DiscardEgg,
        ];
        Self {
            save,
            tools: usual
                .into_iter()
                .try_fold(Toolbox::default(), Toolbox::with)
                .unwrap_or_default(),
            year: Year::MIN,
            parity: None,
            cartridge: Some(Revision::Original),
            shortest_wait: None,
            correction: Correction::NONE,
        }
    }

    /// Sets the actions that the player has at hand in generation 4.
    ///
    /// Besides those of [`new`](Self::new), these may be `CallIrwin`, `CallJoey`, the radio's
    /// `Drama`, and `FriendshipCycle`. The last, and the app, need [`Save::with_party`].
    ///
    /// # Errors
    ///
    /// If the game lacks an action, or it is not one of those.
    pub fn with_actions(
        mut self,
        actions: impl IntoIterator<Item = Action>,
    ) -> Result<Self, PlanError> {
        self.tools = Toolbox::default();
        for action in actions {
            self.save.cost_of(action)?;
            self.tools = self.tools.with(action).ok_or(PlanError::NotATool(action))?;
        }
        Ok(self)
    }

    /// Sets the year on the clock. A Ruby or Sapphire seed that it lacks takes the next that has it.
    #[must_use]
    pub const fn with_year(mut self, year: Year) -> Self {
        self.year = year;
        self
    }

    /// Makes every delay even, or odd, by moving to a neighbouring year where needed.
    #[must_use]
    pub const fn with_parity(mut self, parity: Parity) -> Self {
        self.parity = Some(parity);
        self
    }

    /// Says that the Ruby or Sapphire cartridge has a running clock, and of which revision.
    #[must_use]
    pub const fn with_revision(mut self, revision: Revision) -> Self {
        self.cartridge = Some(revision);
        self
    }

    /// Says that the Ruby or Sapphire cartridge's battery is dead, which fixes its seed.
    #[must_use]
    pub const fn with_dead_battery(mut self) -> Self {
        self.cartridge = None;
        self
    }

    /// Sets the fewest frames in which the player can get to the timed press.
    ///
    /// Otherwise it is 600, or 5000 for generation 4's trainer IDs. A seed with a shorter delay is
    /// hit an hour earlier instead, which takes 18 minutes more. A [correction](Self::with_correction)
    /// may take the wait down to half of this, so that calibrating does not change the target.
    #[must_use]
    pub const fn with_shortest_wait(mut self, frames: u32) -> Self {
        self.shortest_wait = Some(frames);
        self
    }

    /// Sets the correction that [`calibration`](crate::pokemon::calibration) has found so far.
    #[must_use]
    pub const fn with_correction(mut self, correction: Correction) -> Self {
        self.correction = correction;
        self
    }

    /// The save that plans start from.
    pub const fn save(&self) -> &Save {
        &self.save
    }

    /// A plan to start the save's encounter at an advance of the LCG.
    ///
    /// # Errors
    ///
    /// If the seed or the advance is out of the player's reach, a roamer gets in the way, or the
    /// save has an encounter that gives nothing there, or that counts on Keen Eye in grass or water.
    pub fn encounter(&self, seed: impl Into<InitialSeed>, advance: u32) -> Result<Plan, PlanError> {
        let (seed, action) = (seed.into(), self.save.encounter_action());
        let lead = self.save.encounter().map(Encounter::lead);
        if action == Action::SweetScent && matches!(lead, Some(Lead::KeenEye(_))) {
            return Err(PlanError::KeenEye);
        }
        let plan = self.plan(seed, Generator::Lcg, advance, action)?;
        let roamers = plan
            .loading
            .map_or(self.save.roamers(), |loading| loading.roamers);
        if let Some(roamer) = self.save.roamer_in_the_way(&roamers) {
            return Err(PlanError::RoamerInTheWay(roamer));
        }
        match self
            .save
            .meet(action, &roamers, &mut seed.lcg().jump_pure(advance))
        {
            Ok(Outcome::Nothing) => Err(PlanError::NothingAppears(advance)),
            _ => Ok(plan),
        }
    }

    /// A plan to start a generation 3 encounter from `state`, by the nearest seed that the game
    /// can start from.
    ///
    /// # Errors
    ///
    /// As [`encounter`](Self::encounter), and for a generation 4 game.
    pub fn encounter_from_state(&self, state: &PokeLcg) -> Result<Plan, PlanError> {
        InitialSeed::Gen3(gen3::Seed::EMERALD).check_suits(self.save.game())?;
        if let Some(seed) = self.fixed_seed() {
            return self.encounter(seed, seed.lcg().distance_to(state));
        }
        let shortest = self.shortest_wait.unwrap_or(SHORTEST_WAIT);
        let earliest = shortest.max((shortest / 2).saturating_add(self.frames_cut()));
        let origin = Origin::of(&state.clone().jump_back_pure(earliest));
        self.encounter(origin.seed(), origin.advance().wrapping_add(earliest))
    }

    /// A plan to have the day care hold the egg at an advance, which fixes its PID, or the half
    /// that is held. Save the game afterwards, and follow a plan for the [`pick_up`](Self::pick_up).
    ///
    /// In generation 4 the advance is the Twister's, and an Everstone leaves the result to
    /// [chance](Plan::is_certain). In generation 3 it is the LCG's, and the game must have been
    /// saved one step before the day care's check.
    ///
    /// # Errors
    ///
    /// If the seed or the advance is out of reach, or the save has no couple that can breed or has
    /// an egg already. In generation 3, also if that check makes no egg, or Emerald's
    /// [lag](Save::with_frame_counter_lag) is not given.
    pub fn egg(&self, seed: impl Into<InitialSeed>, advance: u32) -> Result<Plan, PlanError> {
        let (seed, day_care) = (seed.into(), self.save.fertile_day_care()?);
        if let InitialSeed::Gen4(_) = seed {
            let plan = self.plan(seed, Generator::Twister, advance, Action::WalkUntilEgg)?;
            let is_certain = !self.save.has_everstone();
            return Ok(Plan { is_certain, ..plan });
        }
        let plan = self.plan(seed, Generator::Lcg, advance, Action::DayCareCheck)?;
        let frame_counter = self.save.frame_counter_at(advance)?;
        let is_certain = day_care
            .check_gen3(frame_counter, &mut seed.lcg().jump_pure(advance))
            .ok_or(PlanError::NothingAppears(advance))?
            .is_certain();
        Ok(Plan { is_certain, ..plan })
    }

    /// A plan to collect the waiting egg at an advance of the LCG, which fixes its IVs.
    ///
    /// # Errors
    ///
    /// If the seed or the advance is out of reach, or the save holds no egg.
    pub fn pick_up(&self, seed: impl Into<InitialSeed>, advance: u32) -> Result<Plan, PlanError> {
        self.save.held_egg().ok_or(PlayError::NoEgg)?;
        self.plan(seed.into(), Generator::Lcg, advance, Action::CollectEgg)
    }

    /// A plan to end a new generation 3 game's introduction at an advance, which fixes the
    /// trainer IDs. Outside Ruby and Sapphire, `seed` is the timer's reading on naming the player.
    ///
    /// # Errors
    ///
    /// If the seed or the advance is out of reach, or the game is of generation 4.
    pub fn gen3_trainer_ids(&self, seed: gen3::Seed, advance: u32) -> Result<Plan, PlanError> {
        self.plan(seed.into(), Generator::Lcg, advance, Action::TrainerIds)
    }

    /// A plan to end a new generation 4 game's introduction on `seed`, which fixes the trainer IDs.
    ///
    /// # Errors
    ///
    /// If the seed is out of reach, or the game is of generation 3.
    pub fn gen4_trainer_ids(&self, seed: gen4::Seed) -> Result<Plan, PlanError> {
        InitialSeed::Gen4(seed).check_suits(self.save.game())?;
        let start = self.gen4_start(seed, self.shortest_wait.unwrap_or(SHORTEST_WAIT_FOR_IDS))?;
        Ok(self.bare_plan(start, Generator::Twister, 0, Action::TrainerIds))
    }

    fn bare_plan(&self, start: Start, generator: Generator, advance: u32, last: Action) -> Plan {
        Plan {
            game: self.save.game(),
            start,
            correction: self.correction,
            generator,
            advance,
            loading: None,
            route: [None; MOST_TOOLS],
            last,
            is_certain: true,
        }
    }

    fn plan(
        &self,
        seed: InitialSeed,
        generator: Generator,
        advance: u32,
        last: Action,
    ) -> Result<Plan, PlanError> {
        seed.check_suits(self.save.game())?;
        let shortest = self.shortest_wait.unwrap_or(SHORTEST_WAIT);
        match seed {
            InitialSeed::Gen3(seed) => {
                let start = self.gen3_start(seed, last)?;
                self.check_wait(advance, shortest)?;
                let mut plan = self.bare_plan(start, generator, advance, last);
                plan.route = [Task::new(Action::Frame, advance), None, None];
                Ok(plan)
            }
            InitialSeed::Gen4(seed) => {
                let mut plan =
                    self.bare_plan(self.gen4_start(seed, shortest)?, generator, advance, last);
                self.add_gen4_tasks(&mut plan)?;
                Ok(plan)
            }
        }
    }

    /// What the correction takes off the wait. One that adds to it earns nothing: that time is
    /// spent before the game counts frames, so it brings no earlier frame within reach.
    fn frames_cut(&self) -> u32 {
        self.correction.frames().min(0).unsigned_abs()
    }

    fn check_wait(&self, uncorrected: u32, shortest: u32) -> Result<(), PlanError> {
        let corrected = i64::from(uncorrected) - i64::from(self.frames_cut());
        for (frames, shortest) in [(uncorrected.into(), shortest), (corrected, shortest / 2)] {
            if frames < i64::from(shortest) {
                return Err(PlanError::TooSoon { frames, shortest });
            }
        }
        Ok(())
    }

    fn fixed_seed(&self) -> Option<gen3::Seed> {
        match (self.save.game().family(), self.cartridge) {
            (Family::Emerald, _) => Some(gen3::Seed::EMERALD),
            (Family::RubySapphire, None) => Some(gen3::Seed::DEAD_BATTERY),
            _ => None,
        }
    }

    fn gen3_start(&self, seed: gen3::Seed, last: Action) -> Result<Start, PlanError> {
        let has_clock = self.save.game().family() == Family::RubySapphire;
        let is_reseeded = last == Action::TrainerIds && !has_clock;
        if let Some(fixed) = self
            .fixed_seed()
            .filter(|&fixed| fixed != seed && !is_reseeded)
        {
            return Err(PlanError::FixedSeed(fixed));
        }
        let clock = self
            .cartridge
            .filter(|_| has_clock)
            .map(|revision| (self.year, revision));
        Ok(Start::Gen3(seed, clock))
    }

    fn gen4_start(&self, seed: gen4::Seed, shortest: u32) -> Result<Start, PlanError> {
        let is_odd = seed.value().wrapping_sub(self.year.since_2000().into()) & 1 == 1;
        let year = match self.parity {
            // A year earlier lengthens the delay, which is safe. Only 2000 must go the other way.
            Some(parity) if is_odd != (parity == Parity::Odd) => Year::new(self.year.value() - 1)
                .or(Year::new(2001))
                .unwrap_or(self.year),
            _ => self.year,
        };
        let mut times = seed.times(year);
        if let Err(too_soon) = self.check_wait(times.delay().value(), shortest) {
            while self.check_wait(times.delay().value(), shortest).is_err() {
                times = times.hour_earlier().ok_or(too_soon)?;
            }
        }
        Ok(Start::Gen4(seed, times))
    }

    fn add_gen4_tasks(&self, plan: &mut Plan) -> Result<(), PlanError> {
        let (generator, advance, first) = (plan.generator, plan.advance, plan.seed().lcg());
        let (roamers, loaded) = self.save.roamers().scatter_pure(first.clone());
        let roamer_draws = first.distance_to(&loaded);
        let earliest = match generator {
            Generator::Lcg => i64::from(roamer_draws) - i64::from(self.correction.advances()),
            Generator::Twister => 0,
        };
        let to_make =
            u32::try_from(i64::from(advance) - earliest).map_err(|_| PlanError::AdvancePassed {
                advance,
                earliest: earliest as u32,
            })?;

        let check = Check::best(&self.save, self.tools, generator, to_make);
        let rest = to_make - check.advances;
        let route = self.tools.route(&self.save, generator, rest);
        plan.route = route.ok_or(PlanError::Unreachable {
            generator,
            advances: rest,
        })?;
        let half_bits = check.half_bits + HALF_BITS_A_ROAMER * roamers.count();
        plan.loading = Some(Loading {
            roamers,
            roamer_draws,
            elm: self.save.elm_stage(),
            check: check.task,
            missing_half_bits: WANTED_HALF_BITS.saturating_sub(half_bits),
        });
        Ok(())
    }
}

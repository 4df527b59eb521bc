use super::check::WANTED_HALF_BITS;
use super::route::{MOST_TOOLS, seconds_of};
use super::timer::{LEAD_SECONDS, easiest_time};
use super::{Correction, Timer};
use crate::pokemon::clock::{Console, DateTime, Year};
use crate::pokemon::gen3::{self, Revision};
use crate::pokemon::gen4::{self, Coin, Delay, ElmStage, Roamers, SeedTimes};
use crate::pokemon::play::{Action, Generator, InitialSeed, Save, Sign};
use crate::pokemon::{Family, Game};
use core::{fmt, num::NonZeroU32, time::Duration};

/// No check shows less than a bit at a time.
const LONGEST_CHECK: usize = WANTED_HALF_BITS as usize / 2;

/// An action, and how many times to do it.
///
/// ```
/// use seedroll::pokemon::plan::Planner;
/// use seedroll::pokemon::play::{Action, Save};
/// use seedroll::pokemon::{Game, gen4};
///
/// let planner = Planner::new(Save::new(Game::Platinum));
/// let plan = planner.encounter(gen4::Seed::new(0xD60D_0262), 41)?;
/// let check = plan.check().expect("the coin needs no advances");
/// assert_eq!((check.action(), check.times()), (Action::CoinToss, 12));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Task {
    action: Action,
    times: NonZeroU32,
}

impl Task {
    pub(super) fn new(action: Action, times: u32) -> Option<Self> {
        NonZeroU32::new(times).map(|times| Self { action, times })
    }

    /// What to do.
    pub const fn action(self) -> Action {
        self.action
    }

    /// How many times: at least once.
    pub const fn times(self) -> u32 {
        self.times.get()
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.action, self.times()) {
            (action, 1) => write!(f, "{action}"),
            (Action::Frame, frames) => write!(f, "wait {frames} frames"),
            (action, times) => write!(f, "{action}, {times} times"),
        }
    }
}

/// How hard a plan is to carry out. Less is easier, so plans sort by it.
///
/// It is a rough count of seconds: ten tries at the timed press, the actions once, and a penalty
/// where the seed cannot be confirmed. The weights are estimates, and may be refined.
///
/// ```
/// use seedroll::pokemon::plan::Planner;
/// use seedroll::pokemon::play::Save;
/// use seedroll::pokemon::{Game, gen4};
///
/// let planner = Planner::new(Save::new(Game::Platinum));
/// let plan = planner.encounter(gen4::Seed::new(0xD60D_0262), 41)?;
/// assert!(plan.effort() < planner.encounter(gen4::Seed::new(0xD60D_0262), 401)?.effort());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Effort {
    milliseconds: u64,
}

impl Effort {
    const TRIES: u64 = 10;
    const SECONDS_A_MISSING_HALF_BIT: u64 = 10;

    /// The estimate as a time.
    pub const fn duration(self) -> Duration {
        Duration::from_millis(self.milliseconds)
    }
}

/// How the seed is hit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Start {
    /// With the first year to look in, if the seed comes from a running clock.
    Gen3(gen3::Seed, Option<(Year, Revision)>),
    Gen4(gen4::Seed, SeedTimes),
}

/// What to do to get one result; see [`Planner`](super::Planner).
///
/// It prints as numbered instructions.
///
/// ```
/// use seedroll::pokemon::plan::Planner;
/// use seedroll::pokemon::play::{Action, Generator, RunningGame, Save};
/// use seedroll::pokemon::{Game, gen4};
///
/// let planner = Planner::new(Save::new(Game::Platinum));
/// let plan = planner.encounter(gen4::Seed::new(0xD60D_0262), 41)?;
/// let mut game = RunningGame::new(*planner.save(), plan.seed())?;
/// for task in plan.tasks().take_while(|task| task.action() != Action::Encounter) {
///     game.repeat(task.action(), task.times())?;
/// }
/// assert_eq!(game.advance(Generator::Lcg), Some(41));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Plan {
    pub(super) game: Game,
    pub(super) start: Start,
    pub(super) correction: Correction,
    pub(super) generator: Generator,
    pub(super) advance: u32,
    /// What Continue does, if the plan begins with it.
    pub(super) loading: Option<Loading>,
    pub(super) route: [Option<Task>; MOST_TOOLS],
    pub(super) last: Action,
    pub(super) is_certain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Loading {
    pub(super) roamers: Roamers,
    pub(super) roamer_draws: u32,
    pub(super) elm: Option<ElmStage>,
    pub(super) check: Option<Task>,
    pub(super) missing_half_bits: u32,
}

impl Plan {
    /// The seed to hit.
    pub const fn seed(&self) -> InitialSeed {
        match self.start {
            Start::Gen3(seed, _) => InitialSeed::Gen3(seed),
            Start::Gen4(seed, _) => InitialSeed::Gen4(seed),
        }
    }

    /// The generator that decides the result.
    pub const fn generator(&self) -> Generator {
        self.generator
    }

    /// That generator's advance when the last task begins.
    pub const fn advance(&self) -> u32 {
        self.advance
    }

    /// The clock's reading at the moment of seeding, where the seed depends on it.
    pub fn time(&self) -> Option<DateTime> {
        match &self.start {
            Start::Gen3(seed, clock) => {
                let (first, revision) = (*clock)?;
                let years = (first.value()..2100).chain(2000..first.value());
                years
                    .filter_map(|year| Year::new(year).ok())
                    .find_map(|year| seed.times(year, revision).next())
            }
            Start::Gen4(_, times) => easiest_time(times.clone()),
        }
    }

    /// The delay to hit, in generation 4.
    pub const fn delay(&self) -> Option<Delay> {
        match &self.start {
            Start::Gen3(..) => None,
            Start::Gen4(_, times) => Some(times.delay()),
        }
    }

    /// How to set the clock, and the real times to wait.
    pub fn timer(&self) -> Timer {
        match self.delay() {
            None => Timer::gen3(self.time(), self.advance, self.correction),
            Some(delay) => Timer::gen4(self.time(), delay, self.correction),
        }
    }

    /// Everything to do from the moment of seeding, in order. The last task gives the result.
    ///
    /// Each can be given to [`RunningGame::repeat`](crate::pokemon::play::RunningGame::repeat).
    pub fn tasks(&self) -> impl Iterator<Item = Task> + Clone + use<> {
        let [bulk, second, third] = self.route;
        let load = self.loading.and_then(|_| Task::new(Action::Continue, 1));
        [
            load,
            self.check(),
            bulk,
            second,
            third,
            Task::new(self.last, 1),
        ]
        .into_iter()
        .flatten()
    }

    /// The task that confirms the seed, if there is room for one. It comes straight after Continue.
    pub fn check(&self) -> Option<Task> {
        self.loading?.check
    }

    /// What the player sees if the seed was hit: the roamers' places, then the check's results.
    pub fn signs(&self) -> impl Iterator<Item = Sign> + Clone + use<> {
        let roamers = self
            .loading
            .map_or(Roamers::NONE, |loading| loading.roamers);
        let places = roamers
            .at_large()
            .filter_map(move |roamer| Some(Sign::Roamer(roamer, roamers.place_of(roamer)?)));
        places.chain(self.check_results().into_iter().flatten())
    }

    /// Whether carrying it out exactly gives one known result.
    ///
    /// It is false only for an egg with an Everstone. In generation 4, whether that works is up to
    /// the LCG, which cannot be followed while walking: each try has about even odds, or less for
    /// one of two natures. For Emerald, see
    /// [`HeldEgg::is_certain`](crate::pokemon::egg::HeldEgg::is_certain).
    pub const fn is_certain(&self) -> bool {
        self.is_certain
    }

    /// How hard it is, for ranking.
    pub fn effort(&self) -> Effort {
        let a_try = match self.delay() {
            None => Console::GameBoyAdvance
                .duration_of(self.advance)
                .as_millis() as u64,
            Some(delay) => delay.duration().as_millis() as u64 + 1000 * LEAD_SECONDS,
        };
        let missing = self.loading.map_or(0, |loading| loading.missing_half_bits);
        let seconds = seconds_of(&self.route)
            + seconds_of(&[self.check()])
            + Effort::SECONDS_A_MISSING_HALF_BIT * u64::from(missing);
        Effort {
            milliseconds: Effort::TRIES * a_try + 1000 * seconds,
        }
    }

    fn check_results(&self) -> [Option<Sign>; LONGEST_CHECK] {
        let mut signs = [None; LONGEST_CHECK];
        let (Start::Gen4(seed, _), Some(loading), Some(check)) =
            (&self.start, self.loading, self.check())
        else {
            return signs;
        };
        let shown = signs.iter_mut().zip(0..check.times()).map(|(sign, _)| sign);
        if check.action == Action::CoinToss {
            let mut twister = seed.twister();
            shown.for_each(|sign| *sign = Some(Sign::Coin(Coin::draw(&mut twister))));
        } else {
            let save = Save::new(self.game).with_elm_stage(loading.elm);
            let mut rng = seed.lcg().jump_pure(loading.roamer_draws);
            shown.for_each(|sign| *sign = save.listen(check.action, &mut rng).sign());
        }
        signs
    }

    fn write_start(&self, f: &mut fmt::Formatter<'_>, timer: Timer) -> fmt::Result {
        match (&self.start, timer.clock()) {
            (Start::Gen4(..), Some(clock)) => {
                let wait = Seconds(timer.before_start());
                write!(
                    f,
                    "Set the clock to {clock}, and start the game {wait} later"
                )
            }
            (_, Some(clock)) => write!(
                f,
                "Start the game in the minute from {clock}, by the cartridge's clock"
            ),
            (Start::Gen3(seed, _), _)
                if self.last == Action::TrainerIds
                    && self.game.family() != Family::RubySapphire =>
            {
                write!(f, "Confirm the player's name when the timer reads {seed}")
            }
            (Start::Gen3(seed, _), _) if self.game.family() == Family::FireRedLeafGreen => {
                write!(f, "Leave the title screen when the timer reads {seed}")
            }
            _ => f.write_str("Start the game"),
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let timer = self.timer();
        f.write_str("1. ")?;
        self.write_start(f, timer)?;
        let mut tasks = self.tasks().filter(|task| task.action != Action::Frame);
        if let Some(timed) = tasks.next() {
            write!(f, ".\n2. After {}, {timed}", Seconds(timer.before_press()))?;
        }
        if let (Some(time), Some(delay)) = (self.time(), self.delay()) {
            write!(f, " ({time}, delay {delay})")?;
        }
        let mut number = 2;
        let mut begin = |f: &mut fmt::Formatter<'_>| {
            number += 1;
            write!(f, ".\n{number}. ")
        };
        if let Some(loading) = self.loading.filter(|loading| loading.roamers.count() > 0) {
            begin(f)?;
            write!(f, "Check the map for {}", loading.roamers)?;
        }
        if let Some(check) = self.check().and_then(|_| tasks.next()) {
            begin(f)?;
            write!(f, "To confirm the seed, {check}: ")?;
            self.check_results()
                .iter()
                .flatten()
                .try_for_each(|sign| write!(f, "{sign}"))?;
        }
        for task in tasks {
            begin(f)?;
            write!(f, "Then {task}")?;
        }
        if !self.is_certain {
            begin(f)?;
            f.write_str("The Everstone leaves the egg to chance: if it is another, try again")?;
        }
        f.write_str(".")
    }
}

/// A wait, to the millisecond.
struct Seconds(Duration);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:03} s", self.0.as_secs(), self.0.subsec_millis())
    }
}

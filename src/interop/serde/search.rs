//! Saved forms of what a search or a hunt needs in order to resume.

use super::forms::{saved_as, saved_as_text, saved_struct, valid};
use super::list::List;
use crate::pokemon::clock::Year;
use crate::pokemon::gen4::Delay;
use crate::pokemon::plan::Correction;
use crate::pokemon::search::{Filter, FilterBuilder, IdFilter, SeedWindow, Token};
use crate::pokemon::{
    AbilitySlot, Gender, HiddenPowerType, IvRanges, Level, Nature, Pid, TrainerId,
};

saved_as_text!(Token: "a search token as text");

saved_struct!(SeedWindow as SeedWindow, |window| {
    first_delay: Delay = Delay::new(window.seed_at(0)),
    last_delay: Delay = Delay::new(window.seed_at(0) + window.delay_count() - 1),
} => Self::from_delays(Year::MIN, first_delay..=last_delay));

saved_struct!(IdFilter as IdFilter, |filter| {
    tid: Option<u16> = filter.tid(),
    sid: Option<u16> = filter.sid(),
    shiny: Option<Pid> = filter.shiny(),
} => {
    let filter = tid.into_iter().fold(Self::ANY, Self::with_tid);
    let filter = sid.into_iter().fold(filter, Self::with_sid);
    valid(shiny.into_iter().fold(filter, Self::with_shiny))
});

saved_struct!(Correction as Correction, |correction| {
    frames: i32 = correction.frames(),
    seconds: i32 = correction.seconds(),
    advances: i32 = correction.advances(),
} => valid(Self::NONE.with_frames(frames).with_seconds(seconds).with_advances(advances)));

/// One call of the builder. A list of these has room for more, where a struct's fields would not.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Criterion {
    Ivs(IvRanges),
    Natures(List<Nature, 25>),
    Shiny(TrainerId),
    Gender(Gender),
    Ability(AbilitySlot),
    HiddenPowerTypes(List<HiddenPowerType, 16>),
    HiddenPowerAtLeast(u8),
    Slots(List<u8, 16>),
    Levels { min: Level, max: Level },
}

impl Criterion {
    /// The criteria in which `filter` differs from one that accepts everything.
    fn all_of(filter: &Filter) -> impl Iterator<Item = Self> {
        let any = Filter::ANY;
        let power = filter.hidden_power_at_least();
        let (min, max) = filter.levels().into_inner();
        let criteria = [
            (filter.ivs() != any.ivs()).then(|| Self::Ivs(filter.ivs())),
            (filter.natures().ne(any.natures())).then(|| Self::Natures(List::of(filter.natures()))),
            filter.shiny().map(Self::Shiny),
            filter.gender().map(Self::Gender),
            filter.ability().map(Self::Ability),
            (filter.hidden_power_types().ne(any.hidden_power_types()))
                .then(|| Self::HiddenPowerTypes(List::of(filter.hidden_power_types()))),
            (power != any.hidden_power_at_least()).then_some(Self::HiddenPowerAtLeast(power)),
            (filter.slots().ne(any.slots())).then(|| Self::Slots(List::of(filter.slots()))),
            (filter.levels() != any.levels()).then_some(Self::Levels { min, max }),
        ];
        criteria.into_iter().flatten()
    }

    fn add(builder: FilterBuilder, criterion: Self) -> FilterBuilder {
        match criterion {
            Self::Ivs(ranges) => builder.ivs(ranges),
            Self::Natures(natures) => builder.natures(natures.iter()),
            Self::Shiny(trainer) => builder.shiny(trainer),
            Self::Gender(gender) => builder.gender(gender),
            Self::Ability(ability) => builder.ability(ability),
            Self::HiddenPowerTypes(types) => builder.hidden_power_types(types.iter()),
            Self::HiddenPowerAtLeast(power) => builder.hidden_power_at_least(power),
            Self::Slots(slots) => builder.slots(slots.iter()),
            Self::Levels { min, max } => builder.levels(min..=max),
        }
    }
}

saved_as!(
    Filter as List<Criterion, 9>,
    |filter| List::of(Criterion::all_of(filter)),
    |criteria| criteria
        .iter()
        .fold(Self::builder(), Criterion::add)
        .build()
);

//! The inputs of a search.

use super::{in_range, made_by, of_any_size, perhaps_each};
use crate::pokemon::gen4::Delay;
use crate::pokemon::search::{Filter, FilterBuilder, SeedWindow};
use crate::pokemon::{HiddenPowerType, IvRanges, Level, Nature};

made_by! {
    SeedWindow: |input| {
        let first: u32 = input.arbitrary()?;
        let last = first.saturating_add(of_any_size(input, u16::MAX.into())?);
        in_range(Self::from_delays(input.arbitrary()?, Delay::new(first)..=Delay::new(last)))?
    };
    Filter: |input| {
        let mut builder = Self::builder();
        perhaps_each! { input, builder:
            |builder, ranges: IvRanges| builder.ivs(ranges),
            |builder, mask| builder.natures(chosen(Nature::ALL, mask)),
            FilterBuilder::shiny,
            FilterBuilder::gender,
            FilterBuilder::ability,
            |builder, mask| builder.hidden_power_types(chosen(HiddenPowerType::ALL, mask)),
            FilterBuilder::hidden_power_at_least,
            |builder, mask| builder.slots(chosen(Self::ANY.slots(), mask)),
            |builder, (min, max): (Level, Level)| builder.levels(min..=max),
        }
        in_range(builder.build())?
    };
}

/// The items whose bits are set in `mask`.
fn chosen<T>(items: impl IntoIterator<Item = T>, mask: u32) -> impl Iterator<Item = T> {
    (0..u32::BITS)
        .zip(items)
        .filter_map(move |(bit, item)| (mask >> bit & 1 == 1).then_some(item))
}

//! The inputs of a search.

use super::{in_range, made_by, of_any_size, perhaps, perhaps_each};
use crate::pokemon::gen4::Delay;
use crate::pokemon::plan::Correction;
use crate::pokemon::search::{
    Filter, FilterBuilder, IdFilter, IdSeedSearch, Search, SeedWindow, Token,
};
use crate::pokemon::{HiddenPowerType, IvRanges, Level, Nature};
use core::num::NonZeroU32;

made_by! {
    SeedWindow: |input| {
        let first: u32 = input.arbitrary()?;
        let last = first.saturating_add(of_any_size(input, u16::MAX.into())?);
        in_range(Self::from_delays(input.arbitrary()?, Delay::new(first)..=Delay::new(last)))?
    };
    IdFilter: |input| {
        let mut filter = Self::ANY;
        perhaps(input, &mut filter, |_| true, Self::with_tid)?;
        perhaps(input, &mut filter, |_| true, Self::with_sid)?;
        perhaps(input, &mut filter, |_| true, Self::with_shiny)?;
        filter
    };
    // A token only comes from a search, and any other search refuses it.
    Token: |input| {
        let search = in_range(IdSeedSearch::new(IdFilter::ANY, input.arbitrary()?))?;
        let parts = NonZeroU32::MIN.saturating_add(input.arbitrary::<u8>()?.into());
        search.part(input.int_in_range(0..=parts.get() - 1)?, parts).token()
    };
    Correction: |input| {
        let (frames, seconds, advances) = input.arbitrary()?;
        Self::NONE.with_frames(frames).with_seconds(seconds).with_advances(advances)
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

//! The odds that need a heap.

use super::{in_range, made_by, ordered};
use crate::count::{BigCount, BigProbability};
use crate::odds::Distribution;
use alloc::vec::Vec;
use arbitrary::{Arbitrary, Result, Unstructured};

made_by! {
    BigCount: |input| Self::from_le_bytes(input.arbitrary()?);
    BigProbability: |input| {
        let (ways, outcomes) = ordered::<BigCount>(input)?;
        in_range(Self::new(ways, outcomes.max(BigCount::ONE)))?
    };
}

/// Up to 32 values, each with a weight of up to 256.
impl<'a, T: Arbitrary<'a> + Ord> Arbitrary<'a> for Distribution<T> {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let faces = (0..input.int_in_range(1..=32)?)
            .map(|_| Ok((input.arbitrary()?, input.int_in_range(1..=256)?)))
            .collect::<Result<Vec<_>>>()?;
        in_range(Self::weighted(faces))
    }
}

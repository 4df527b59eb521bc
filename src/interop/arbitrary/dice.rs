//! Counts, dice and ability scores.

use super::{in_range, made_by, of_any_size, ordered};
use crate::ability::{Character, Score};
use crate::count::{Count, Probability};
use crate::dice::{Dice, DieRoll, Sums};

made_by! {
    Count: |input| {
        let mut bytes = [0; 32];
        let length = input.int_in_range(0..=bytes.len())?;
        input.fill_buffer(&mut bytes[..length])?;
        Self::from_le_bytes(bytes)
    };
    Probability: |input| {
        let (ways, outcomes) = ordered::<Count>(input)?;
        in_range(Self::new(ways, outcomes.max(Count::ONE)))?
    };
    Dice: |input| {
        let count = of_any_size(input, Self::MAX_COUNT)?;
        in_range(Self::new(count, of_any_size(input, u32::MAX)?.max(1)))?
    };
    DieRoll: |input| {
        let sides = of_any_size(input, u32::MAX)?.max(1);
        in_range(Self::new(input.int_in_range(1..=sides)?, sides))?
    };
    Sums: |input| {
        let mut dice: Dice = input.arbitrary()?;
        loop {
            match dice.sums() {
                Ok(sums) => break sums,
                Err(_) => dice = in_range(Dice::new(dice.count() / 2, dice.sides()))?,
            }
        }
    };
    Score: |input| {
        let mut faces = [0; 5];
        let faces = &mut faces[..input.int_in_range(1..=5)?];
        for face in &mut *faces {
            *face = input.int_in_range(1..=6)?;
        }
        // No method rolls just one die, so that stands for a score that was chosen.
        match Self::from_any_faces(faces) {
            Some(rolled) => rolled,
            None => Self::new(input.arbitrary()?),
        }
    };
    Character: |input| Self::new(input.arbitrary()?);
}

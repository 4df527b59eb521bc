//! Saved forms of counts, dice and ability scores.

use super::forms::{saved_as_text, saved_struct, valid};
use super::list::List;
use crate::ability::{Character, Score};
use crate::count::{Count, Probability};
use crate::dice::{Dice, DieRoll};

saved_as_text! {
    Count: "a count as text, such as \"216\"",
    Dice: "dice as text, such as \"3d6\"",
}

saved_struct!(Probability as Probability, |chance| {
    ways: Count = chance.ways(),
    outcomes: Count = chance.outcomes(),
} => Self::new(ways, outcomes));

saved_struct!(DieRoll as DieRoll, |seen| {
    face: u32 = seen.face(),
    sides: u32 = seen.sides(),
} => Self::new(face, sides));

saved_struct!(Score as Score, |score| {
    value: u8 = score.value(),
    faces: List<u8, 5> = List::of(score.faces().iter().copied()),
} => restore_score(value, faces.copy_to(&mut [0; 5])));

fn restore_score(value: u8, faces: &[u8]) -> Result<Score, &'static str> {
    if faces.is_empty() {
        return Ok(Score::new(value));
    }
    let score =
        Score::from_any_faces(faces).ok_or("a score has no faces, or 2 to 5 from 1 to 6")?;
    (score.value() == value)
        .then_some(score)
        .ok_or("a score's value is its best three faces, or its two faces plus 6")
}

saved_struct!(Character as Character, |character| {
    strength: Score = character.strength(),
    dexterity: Score = character.dexterity(),
    constitution: Score = character.constitution(),
    intelligence: Score = character.intelligence(),
    wisdom: Score = character.wisdom(),
    charisma: Score = character.charisma(),
} => valid(Self::new([strength, dexterity, constitution, intelligence, wisdom, charisma])));

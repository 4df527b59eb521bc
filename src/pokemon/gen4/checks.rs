//! What the player can see or hear of the generators, to tell which seed was hit.

use crate::{Mt19937, PokeLcg, pure};
use core::fmt;

/// A toss in the Pokétch's coin app (Diamond, Pearl and Platinum). It prints as `H` or `T`.
///
/// ```
/// use seedroll::pokemon::gen4::{Coin, Seed};
///
/// let mut twister = Seed::new(0xD60D_0262).twister();
/// let flips: String = (0..10).map(|_| Coin::draw(&mut twister).letter()).collect();
/// assert_eq!(flips, "HHTHHHTHTH");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Coin {
    /// The Magikarp side: an odd output.
    Heads,
    /// The Poké Ball side: an even output.
    Tails,
}

impl Coin {
    const LETTERS: &[(Self, char)] = &[(Self::Heads, 'H'), (Self::Tails, 'T')];

    /// Tosses the coin, with one output of the Twister.
    pub fn draw(twister: &mut Mt19937) -> Self {
        match twister.next_u32() & 1 {
            1 => Self::Heads,
            _ => Self::Tails,
        }
    }

    /// The pure form of [`draw`](Self::draw).
    #[must_use]
    pub fn draw_pure(twister: Mt19937) -> (Self, Mt19937) {
        pure(twister, Self::draw)
    }
}

/// How far the story has come, which decides what Professor Elm may say.
///
/// At other times, and when called from his own map, he draws nothing.
///
/// ```
/// use seedroll::PokeLcg;
/// use seedroll::pokemon::gen4::{ElmCall, ElmStage};
///
/// let call = ElmCall::draw(&mut PokeLcg::new(0xD60D_0262), ElmStage::Togepi);
/// assert_eq!(call, ElmCall::FirstEggLine);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ElmStage {
    /// Under seven badges, with Togepi hatched and his Everstone received: two lines about eggs.
    Togepi,
    /// Champion, with the S.S. Ticket and his Everstone: evolution or Kanto.
    Champion,
    /// As [`Champion`](Self::Champion), and a nurse has spoken of Pokérus: all three topics.
    #[default]
    Pokerus,
}

/// What Professor Elm says when called (HeartGold and SoulSilver). It prints as one letter.
///
/// ```
/// use seedroll::pokemon::gen4::{ElmCall, ElmStage, Seed};
///
/// let mut rng = Seed::new(0xD60D_0262).lcg();
/// let calls: String = (0..5).map(|_| ElmCall::draw(&mut rng, ElmStage::Pokerus).letter()).collect();
/// assert_eq!(calls, "EPPEE");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ElmCall {
    /// `E`: the ways in which Pokémon evolve.
    Evolution,
    /// `K`: the Pokémon of Kanto.
    Kanto,
    /// `P`: Pokérus.
    Pokerus,
    /// `A`: the first of his two lines about eggs.
    FirstEggLine,
    /// `B`: the second of his two lines about eggs.
    SecondEggLine,
}

impl ElmCall {
    const LETTERS: &[(Self, char)] = &[
        (Self::Evolution, 'E'),
        (Self::Kanto, 'K'),
        (Self::Pokerus, 'P'),
        (Self::FirstEggLine, 'A'),
        (Self::SecondEggLine, 'B'),
    ];

    /// Makes a call, with one draw.
    pub fn draw(rng: &mut PokeLcg, stage: ElmStage) -> Self {
        let draw = rng.next_u16();
        match (stage, draw % 2, draw % 3) {
            (ElmStage::Togepi, 0, _) => Self::FirstEggLine,
            (ElmStage::Togepi, ..) => Self::SecondEggLine,
            (ElmStage::Champion, 0, _) | (ElmStage::Pokerus, _, 0) => Self::Evolution,
            (ElmStage::Champion, ..) | (ElmStage::Pokerus, _, 1) => Self::Kanto,
            (ElmStage::Pokerus, ..) => Self::Pokerus,
        }
    }

    /// The pure form of [`draw`](Self::draw).
    #[must_use]
    pub fn draw_pure(rng: PokeLcg, stage: ElmStage) -> (Self, PokeLcg) {
        pure(rng, |rng| Self::draw(rng, stage))
    }
}

/// What Juggler Irwin says when called (HeartGold and SoulSilver). It prints as one letter.
///
/// He draws nothing while Team Rocket holds the Radio Tower.
///
/// ```
/// use seedroll::PokeLcg;
/// use seedroll::pokemon::gen4::IrwinCall;
///
/// assert_eq!(IrwinCall::draw(&mut PokeLcg::new(0xD60D_0262)), IrwinCall::Escapades);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum IrwinCall {
    /// `E`: he has heard of the player's escapades.
    Escapades,
    /// `G`: he is glad of the call.
    Glad,
    /// `Q`: a string of questions.
    Questions,
}

impl IrwinCall {
    const LETTERS: &[(Self, char)] = &[
        (Self::Escapades, 'E'),
        (Self::Glad, 'G'),
        (Self::Questions, 'Q'),
    ];

    /// Makes a call, with one draw.
    pub fn draw(rng: &mut PokeLcg) -> Self {
        match rng.next_u16() % 3 {
            0 => Self::Escapades,
            1 => Self::Glad,
            _ => Self::Questions,
        }
    }

    /// The pure form of [`draw`](Self::draw).
    #[must_use]
    pub fn draw_pure(rng: PokeLcg) -> (Self, PokeLcg) {
        pure(rng, Self::draw)
    }
}

/// The pitch of a Chatot's recorded cry. Its default cry draws nothing.
///
/// ```
/// use seedroll::pokemon::gen4::{ChatotPitch, PitchBand, Seed};
///
/// let (pitch, _) = ChatotPitch::draw_pure(Seed::new(0xD60D_0262).lcg());
/// assert_eq!((pitch.value(), pitch.score(), pitch.band()), (5136, 62, PitchBand::MidHigh));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ChatotPitch(u16);

impl ChatotPitch {
    /// Plays the cry, with one draw.
    pub fn draw(rng: &mut PokeLcg) -> Self {
        Self(rng.next_u16() % 8192)
    }

    /// The pure form of [`draw`](Self::draw).
    #[must_use]
    pub fn draw_pure(rng: PokeLcg) -> (Self, PokeLcg) {
        pure(rng, Self::draw)
    }

    /// How much faster than recorded the cry plays, in 32,768ths: 0 to 8191.
    pub const fn value(self) -> u16 {
        self.0
    }

    /// The pitch on the players' scale, 0 to 99.
    pub const fn score(self) -> u8 {
        (self.0 as u32 * 100 / 8192) as u8
    }

    /// The fifth of the scale that holds the pitch.
    pub const fn band(self) -> PitchBand {
        match self.score() {
            0..20 => PitchBand::Low,
            20..40 => PitchBand::MidLow,
            40..60 => PitchBand::Mid,
            60..80 => PitchBand::MidHigh,
            _ => PitchBand::High,
        }
    }
}

/// As much of a Chatot's pitch as an ear can tell. It prints as `1` (low) to `5` (high).
///
/// ```
/// use seedroll::pokemon::gen4::PitchBand;
///
/// assert_eq!(PitchBand::try_from('4'), Ok(PitchBand::MidHigh));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum PitchBand {
    /// Scores 0 to 19.
    Low,
    /// Scores 20 to 39.
    MidLow,
    /// Scores 40 to 59.
    Mid,
    /// Scores 60 to 79.
    MidHigh,
    /// Scores 80 to 99.
    High,
}

impl PitchBand {
    const LETTERS: &[(Self, char)] = &[
        (Self::Low, '1'),
        (Self::MidLow, '2'),
        (Self::Mid, '3'),
        (Self::MidHigh, '4'),
        (Self::High, '5'),
    ];
}

/// A character that stands for no result of a seed check.
///
/// ```
/// use seedroll::pokemon::gen4::Coin;
///
/// assert_eq!(Coin::try_from('x').unwrap_err().to_string(), "a coin flip is H or T");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ParseCheckError {
    expected: &'static str,
}

impl fmt::Display for ParseCheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }
}

impl core::error::Error for ParseCheckError {}

macro_rules! written_as_a_letter {
    ($($check:ty: $expected:literal,)*) => {$(
        impl $check {
            /// The character that stands for this in a player's notes.
            pub fn letter(self) -> char {
                let entry = Self::LETTERS.iter().find(|(check, _)| *check == self);
                entry.map_or('?', |&(_, letter)| letter)
            }
        }

        /// Reads the character that `letter` gives, in either case.
        impl TryFrom<char> for $check {
            type Error = ParseCheckError;

            fn try_from(typed: char) -> Result<Self, Self::Error> {
                let entry = Self::LETTERS.iter().find(|(_, letter)| letter.eq_ignore_ascii_case(&typed));
                entry.map(|&(check, _)| check).ok_or(ParseCheckError { expected: $expected })
            }
        }

        impl fmt::Display for $check {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.letter().fmt(f)
            }
        }
    )*};
}

written_as_a_letter! {
    Coin: "a coin flip is H or T",
    ElmCall: "a call to Elm is E, K or P, or A or B for his lines about eggs",
    IrwinCall: "a call to Irwin is E (escapades), G (glad) or Q (questions)",
    PitchBand: "a Chatot's pitch is 1 (low) to 5 (high)",
}

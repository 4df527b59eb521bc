//! `Dice`: what it is, and its text form.

use core::fmt;
use core::num::NonZeroU32;
use core::str::FromStr;

/// Some like dice, each numbered from 1: `3d6` is three dice of six sides.
///
/// It parses from `3d6`, `3D6`, `3W6` or `d20`, with any space around, and prints as `3d6`.
///
/// ```
/// use seedroll::{Mulberry32, dice::Dice};
///
/// let dice: Dice = "3d6".parse()?;
/// let faces: Vec<u32> = dice.faces(&mut Mulberry32::new(5)).collect();
/// assert_eq!(faces, [5, 5, 2]);
///
/// let (total, _next) = dice.roll_pure(Mulberry32::new(5));
/// assert_eq!(total, 12);
/// # Ok::<(), seedroll::dice::DiceError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Dice {
    pub(super) count: u16,
    pub(super) sides: NonZeroU32,
}

impl Dice {
    /// The most dice in one pool.
    pub const MAX_COUNT: u32 = 65_535;

    /// `count` dice of `sides` sides. No dice at all is allowed, and totals 0.
    ///
    /// # Errors
    ///
    /// If `count` is above [`MAX_COUNT`](Self::MAX_COUNT), or `sides` is 0.
    pub const fn new(count: u32, sides: u32) -> Result<Self, DiceError> {
        if count > Self::MAX_COUNT {
            return Err(DiceError::TooManyDice);
        }
        match NonZeroU32::new(sides) {
            Some(sides) => Ok(Self {
                count: count as u16,
                sides,
            }),
            None => Err(DiceError::NoSides),
        }
    }

    /// [`new`](Self::new) for literals, checked when the program is built.
    ///
    /// ```
    /// const D20: seedroll::dice::Dice = seedroll::dice::Dice::constant::<1, 20>();
    /// assert_eq!(D20.to_string(), "1d20");
    /// ```
    ///
    /// ```compile_fail,E0080
    /// let no_sides = seedroll::dice::Dice::constant::<1, 0>();
    /// ```
    #[must_use]
    pub const fn constant<const COUNT: u32, const SIDES: u32>() -> Self {
        const {
            match Self::new(COUNT, SIDES) {
                Ok(dice) => dice,
                Err(_) => panic!("dice need at least 1 side, and a pool has at most 65,535"),
            }
        }
    }

    /// How many dice there are.
    #[must_use]
    pub const fn count(&self) -> u32 {
        self.count as u32
    }

    /// How many sides each has.
    #[must_use]
    pub const fn sides(&self) -> u32 {
        self.sides.get()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::pad(f, format_args!("{}d{}", self.count(), self.sides()))
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        let mut parts = text.as_bytes().split(|byte| b"dDwW".contains(byte));
        let (Some(count), Some(sides), None) = (parts.next(), parts.next(), parts.next()) else {
            return Err(DiceError::Syntax);
        };
        if sides.is_empty() || !count.iter().chain(sides).all(u8::is_ascii_digit) {
            return Err(DiceError::Syntax);
        }
        let count = if count.is_empty() {
            Some(1)
        } else {
            number(count)
        };
        Self::new(
            count.ok_or(DiceError::TooManyDice)?,
            number(sides).ok_or(DiceError::TooManySides)?,
        )
    }
}

fn number(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0u32, |number, digit| {
        number.checked_mul(10)?.checked_add((digit - b'0').into())
    })
}

/// Why some numbers or text are not [`Dice`].
///
/// ```
/// use seedroll::dice::{Dice, DiceError};
///
/// assert_eq!("1d0".parse::<Dice>(), Err(DiceError::NoSides));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum DiceError {
    /// The dice have 0 sides.
    NoSides,
    /// The dice have more than `u32::MAX` sides.
    TooManySides,
    /// There are more than [`Dice::MAX_COUNT`] dice.
    TooManyDice,
    /// The text is not like `3d6`.
    Syntax,
}

impl fmt::Display for DiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSides => "no sides: a die has from 1 to 4,294,967,295",
            Self::TooManySides => "too many sides: a die has from 1 to 4,294,967,295",
            Self::TooManyDice => "too many dice: a pool has from 0 to 65,535",
            Self::Syntax => "plain dice are a count, `d` and a number of sides, such as 3d6 or d20",
        })
    }
}

impl core::error::Error for DiceError {}

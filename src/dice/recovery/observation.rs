//! One face that was seen.

use core::fmt;
use core::num::NonZeroU32;

/// A face that one die showed.
///
/// ```
/// use seedroll::dice::Observation;
///
/// assert_eq!(Observation::new(17, 20)?.face(), 17);
/// assert!(Observation::new(7, 6).is_err());
/// # Ok::<(), seedroll::dice::ObservationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Observation {
    pub(super) face: u32,
    pub(super) sides: NonZeroU32,
}

impl Observation {
    /// A die of `sides` sides showed `face`.
    ///
    /// # Errors
    ///
    /// Unless `face` is from 1 to `sides`.
    pub const fn new(face: u32, sides: u32) -> Result<Self, ObservationError> {
        match NonZeroU32::new(sides) {
            Some(sides) if face >= 1 && face <= sides.get() => Ok(Self { face, sides }),
            _ => Err(ObservationError { face, sides }),
        }
    }

    /// The face.
    #[must_use]
    pub const fn face(&self) -> u32 {
        self.face
    }

    /// The die's sides.
    #[must_use]
    pub const fn sides(&self) -> u32 {
        self.sides.get()
    }
}

/// A die cannot show that face.
///
/// ```
/// let error = seedroll::dice::Observation::new(7, 6).unwrap_err();
/// assert_eq!(error.to_string(), "a d6 shows 1 to 6, not 7");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ObservationError {
    face: u32,
    sides: u32,
}

impl fmt::Display for ObservationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { sides: 0, .. } => crate::dice::DiceError::NoSides.fmt(f),
            Self { face, sides } => write!(f, "a d{sides} shows 1 to {sides}, not {face}"),
        }
    }
}

impl core::error::Error for ObservationError {}

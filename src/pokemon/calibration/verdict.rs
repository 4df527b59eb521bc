use crate::pokemon::clock::DateTime;
use crate::pokemon::encounter::Encountered;
use crate::pokemon::gen4::Delay;
use crate::pokemon::plan::Correction;
use crate::pokemon::play::InitialSeed;

/// A seed and advance that explain everything that was seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hit {
    pub(super) seed: InitialSeed,
    pub(super) time: Option<DateTime>,
    pub(super) delay: Option<Delay>,
    pub(super) advance: u32,
    pub(super) caught: Option<Encountered>,
    pub(super) correction: Correction,
}

impl Hit {
    /// The seed that the game took.
    pub const fn seed(&self) -> InitialSeed {
        self.seed
    }

    /// The clock's reading at that moment, in generation 4.
    pub const fn time(&self) -> Option<DateTime> {
        self.time
    }

    /// The delay, in generation 4.
    pub const fn delay(&self) -> Option<Delay> {
        self.delay
    }

    /// The LCG's advance at the catch or at generation 3's IDs, or else after the last sign.
    pub const fn advance(&self) -> u32 {
        self.advance
    }

    /// The Pokémon that was caught, in full, if a catch was given.
    pub const fn caught(&self) -> Option<Encountered> {
        self.caught
    }

    /// What to change for the next try. It is [`Correction::NONE`] if the target was hit.
    pub const fn correction(&self) -> Correction {
        self.correction
    }

    /// A second off counts as a second's frames.
    pub(super) fn distance(&self) -> u64 {
        let size = |part: i32| u64::from(part.unsigned_abs());
        let off = self.correction;
        size(off.frames()) + 60 * size(off.seconds()) + size(off.advances())
    }
}

/// Whether what was seen settles what was hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Verdict {
    /// Nothing in the windows explains it: widen them, or check the notes and the save.
    NoMatch,
    /// This is the only hit in the windows.
    Only(Hit),
    /// More must be seen to tell.
    Several {
        /// The hit nearest to the target.
        nearest: Hit,
        /// How many hits there are: two or more.
        count: u32,
    },
}

impl Verdict {
    /// The only hit, or the nearest of several.
    pub const fn nearest(self) -> Option<Hit> {
        match self {
            Self::NoMatch => None,
            Self::Only(hit) | Self::Several { nearest: hit, .. } => Some(hit),
        }
    }

    pub(super) fn including(self, hit: Hit) -> Self {
        let (best, count) = match self {
            Self::NoMatch => return Self::Only(hit),
            Self::Only(best) => (best, 1),
            Self::Several { nearest, count } => (nearest, count),
        };
        Self::Several {
            nearest: if hit.distance() < best.distance() {
                hit
            } else {
                best
            },
            count: count + 1,
        }
    }
}

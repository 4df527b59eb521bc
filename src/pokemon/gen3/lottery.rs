//! Lilycove's lottery, in Ruby, Sapphire and Emerald.

use crate::pokemon::{LotteryTicket, TrainerId};
use crate::{PokeLcg, pure};
use core::{fmt, num::NonZeroU16};

/// What a [`LotteryTicket`] wins in Ruby, Sapphire and Emerald. It prints as the item's name.
///
/// ```
/// use core::num::NonZeroU16;
/// use seedroll::PokeLcg;
/// use seedroll::pokemon::{LotteryTicket, TrainerId, gen3::LotteryPrize};
///
/// let ticket = LotteryTicket::draw_gen3(&mut PokeLcg::new(0xD60D_0262), NonZeroU16::MIN);
/// assert_eq!(ticket.value(), 23305);
/// assert_eq!(ticket.gen3_prize([TrainerId::new(1305, 0)]), Some(LotteryPrize::ExpShare));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum LotteryPrize {
    /// For two digits.
    PpUp,
    /// For three digits.
    ExpShare,
    /// For four digits.
    MaxRevive,
    /// For all five digits.
    MasterBall,
}

impl fmt::Display for LotteryPrize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::PpUp => "PP Up",
            Self::ExpShare => "Exp. Share",
            Self::MaxRevive => "Max Revive",
            Self::MasterBall => "Master Ball",
        })
    }
}

impl LotteryTicket {
    /// The ticket that Ruby, Sapphire and Emerald pick, with one draw, on noticing that `days`
    /// have passed.
    pub fn draw_gen3(rng: &mut PokeLcg, days: NonZeroU16) -> Self {
        let start = u32::from(rng.next_u16());
        Self::new((0..days.get()).fold(start, |state, _| Self::next_state(state)) as u16)
    }

    /// The pure form of [`draw_gen3`](Self::draw_gen3).
    #[must_use]
    pub fn draw_gen3_pure(rng: PokeLcg, days: NonZeroU16) -> (Self, PokeLcg) {
        pure(rng, |rng| Self::draw_gen3(rng, days))
    }

    /// Their prize for the best match among the IDs, if any.
    pub fn gen3_prize(self, trainers: impl IntoIterator<Item = TrainerId>) -> Option<LotteryPrize> {
        match self.matching_digits(trainers) {
            0 | 1 => None,
            2 => Some(LotteryPrize::PpUp),
            3 => Some(LotteryPrize::ExpShare),
            4 => Some(LotteryPrize::MaxRevive),
            _ => Some(LotteryPrize::MasterBall),
        }
    }
}

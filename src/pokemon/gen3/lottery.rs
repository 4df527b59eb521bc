use crate::pokemon::TrainerId;
use crate::{PokeLcg, pure};
use core::{fmt, num::NonZeroU16};

/// The winning number of Lilycove's lottery (Ruby, Sapphire, Emerald). It prints as five digits.
///
/// ```
/// use core::num::NonZeroU16;
/// use seedroll::PokeLcg;
/// use seedroll::pokemon::{TrainerId, gen3::{LotteryPrize, LotteryTicket}};
///
/// let ticket = LotteryTicket::draw(&mut PokeLcg::new(0xD60D_0262), NonZeroU16::MIN);
/// assert_eq!(ticket.value(), 23305);
/// assert_eq!(ticket.prize([TrainerId::new(1305, 0)]), Some(LotteryPrize::ExpShare));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct LotteryTicket(u16);

/// What a ticket wins in generation 3.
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

impl LotteryTicket {
    /// The ticket with this number.
    pub const fn new(number: u16) -> Self {
        Self(number)
    }

    /// The ticket that the game picks, with one draw, on noticing that `days` have passed.
    pub fn draw(rng: &mut PokeLcg, days: NonZeroU16) -> Self {
        let start = u32::from(rng.next_u16());
        Self((0..days.get()).fold(start, |state, _| next_lottery_state(state)) as u16)
    }

    /// The pure form of [`draw`](Self::draw).
    #[must_use]
    pub fn draw_pure(rng: PokeLcg, days: NonZeroU16) -> (Self, PokeLcg) {
        pure(rng, |rng| Self::draw(rng, days))
    }

    /// The ticket's number.
    pub const fn value(self) -> u16 {
        self.0
    }

    /// The most decimal digits, 0 to 5 from the right, that any of the IDs shares with the ticket.
    ///
    /// Give the original trainer of each Pokémon in the party and the boxes, but not of eggs.
    pub fn matching_digits(self, trainers: impl IntoIterator<Item = TrainerId>) -> u8 {
        matching_digits(self.0, trainers)
    }

    /// The prize for the best match among the IDs, if any.
    pub fn prize(self, trainers: impl IntoIterator<Item = TrainerId>) -> Option<LotteryPrize> {
        match self.matching_digits(trainers) {
            0 | 1 => None,
            2 => Some(LotteryPrize::PpUp),
            3 => Some(LotteryPrize::ExpShare),
            4 => Some(LotteryPrize::MaxRevive),
            _ => Some(LotteryPrize::MasterBall),
        }
    }
}

impl fmt::Display for LotteryTicket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::pad(f, format_args!("{:05}", self.0))
    }
}

/// Both generations' lotteries use the main multiplier with another increment.
pub(crate) const fn next_lottery_state(state: u32) -> u32 {
    state.wrapping_mul(0x41C6_4E6D).wrapping_add(12345)
}

/// Leading zeros count, as both numbers are shown with five digits.
pub(crate) fn matching_digits(ticket: u16, trainers: impl IntoIterator<Item = TrainerId>) -> u8 {
    let digits = |trainer: TrainerId| match ticket.abs_diff(trainer.tid()) {
        0 => 5,
        gap if gap % 10_000 == 0 => 4,
        gap if gap % 1000 == 0 => 3,
        gap if gap % 100 == 0 => 2,
        gap => u8::from(gap % 10 == 0),
    };
    trainers.into_iter().map(digits).max().unwrap_or(0)
}

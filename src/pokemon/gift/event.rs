//! The Pokémon that generation 3 handed out at events.

use crate::PokeLcg;
use crate::pokemon::{Ivs, Pid, Pokemon, TrainerId};

/// How a generation 3 event makes its Pokémon: the family that players call BACD.
///
/// The first draw is the PID's high half, and two IV draws follow the PID. Each ID is that of the
/// event's trainer. "Restricted" events start from a 16-bit seed, and some spend two draws on
/// choosing the gift first: set the generator up to match.
///
/// ```
/// use seedroll::{PokeLcg, pokemon::gift::EventOrder};
///
/// let jirachi = EventOrder::Plain.generate(&mut PokeLcg::new(0x1234));
/// assert_eq!(jirachi.pid().value(), 0x4DCB_E161);
/// assert_eq!(jirachi.ivs().to_array(), [0, 26, 16, 31, 31, 17]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EventOrder {
    /// High half, then low half. It may be shiny.
    Plain,
    /// As `Plain`, but a shiny PID is raised to the next multiple of 8.
    AntiShinyByAddition(TrainerId),
    /// The high half is built from the low half and a draw of 8 or more, so it is never shiny.
    AntiShinyByXor(TrainerId),
    /// The low half is built from the high half, so it is always shiny. It takes three draws.
    ForcedShiny(TrainerId),
}

impl EventOrder {
    /// Makes the Pokémon.
    pub fn generate(self, rng: &mut PokeLcg) -> Pokemon {
        let pid = self.draw_pid(rng);
        Pokemon::new(pid, Ivs::from_draws(rng.next_u16(), rng.next_u16()))
    }

    /// The pure form of [`generate`](Self::generate).
    #[must_use]
    pub fn generate_pure(self, mut rng: PokeLcg) -> (Pokemon, PokeLcg) {
        (self.generate(&mut rng), rng)
    }

    fn draw_pid(self, rng: &mut PokeLcg) -> Pid {
        let mut first = rng.next_u16();
        while matches!(self, Self::AntiShinyByXor(_)) && first < 8 {
            first = rng.next_u16();
        }
        let second = rng.next_u16();
        let plain = Pid::from_halves(second, first);
        match self {
            Self::AntiShinyByAddition(trainer) if plain.is_shiny(trainer) => {
                Pid::new(plain.value().wrapping_add(8) & !7)
            }
            Self::Plain | Self::AntiShinyByAddition(_) => plain,
            Self::AntiShinyByXor(trainer) => {
                Pid::from_halves(second, first ^ trainer.xor() ^ second)
            }
            Self::ForcedShiny(trainer) => {
                Pid::from_halves((trainer.xor() ^ first) & !7 | rng.next_u16() & 7, first)
            }
        }
    }
}

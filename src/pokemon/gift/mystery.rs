//! The Pokémon on a generation 4 Wonder Card.

use crate::PokeLcg;
use crate::pokemon::{Ivs, Pid, Pokemon, TrainerId};

/// How a Wonder Card's Pokémon gets its PID.
///
/// ```
/// use seedroll::pokemon::gift::CardPid;
/// use seedroll::pokemon::TrainerId;
///
/// let trainer = TrainerId::new(31597, 0);
/// assert_eq!(CardPid::from_card(1, trainer), CardPid::NeverShiny(trainer));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum CardPid {
    /// From the console's tick counter. It may be shiny.
    Random,
    /// The same, but rerolled while it is shiny for the ID on the card, which is not the player's.
    NeverShiny(TrainerId),
    /// Always this one.
    Fixed(Pid),
}

impl CardPid {
    /// The rule for a card with this PID field and trainer ID: 0 and 1 are not PIDs, but ask for one.
    pub const fn from_card(field: u32, trainer: TrainerId) -> Self {
        match field {
            0 => Self::Random,
            1 => Self::NeverShiny(trainer),
            _ => Self::Fixed(Pid::new(field)),
        }
    }
}

/// A generation 4 Mystery Gift that waits with the delivery man.
///
/// The seed decides its IVs, but never its PID.
///
/// ```
/// use seedroll::pokemon::gift::{CardPid, MysteryGift};
/// use seedroll::{PokeLcg, pokemon::TrainerId};
///
/// let gift = MysteryGift::new(CardPid::NeverShiny(TrainerId::new(31597, 0)));
/// let pokemon = gift.receive(0x1234_5678, &mut PokeLcg::new(0xD60D_0262));
/// assert_eq!(pokemon.pid().value(), 0x1DC1_4D1E);
/// assert_eq!(pokemon.ivs().to_array(), [16, 0, 21, 18, 19, 7]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct MysteryGift {
    pid: CardPid,
    ivs: Ivs,
}

impl MysteryGift {
    /// A gift whose IVs are drawn.
    pub const fn new(pid: CardPid) -> Self {
        Self {
            pid,
            ivs: Ivs::ZERO,
        }
    }

    /// The same gift, with these IVs on its card. As in the game, six zeros ask for drawn ones.
    #[must_use]
    pub const fn with_ivs(mut self, ivs: Ivs) -> Self {
        self.ivs = ivs;
        self
    }

    /// How it gets its PID.
    pub const fn pid(self) -> CardPid {
        self.pid
    }

    /// Its IVs, unless they are drawn.
    pub const fn ivs(self) -> Option<Ivs> {
        match self.ivs.packed() {
            0 => None,
            _ => Some(self.ivs),
        }
    }

    /// Collects the gift when the low 32 bits of the console's tick counter are `tick`.
    pub fn receive(self, tick: u32, rng: &mut PokeLcg) -> Pokemon {
        let random = Pid::new(tick).rerolled();
        let pid = match self.pid {
            CardPid::Random => random,
            CardPid::NeverShiny(trainer) => random.rerolled_until_not_shiny(trainer),
            CardPid::Fixed(pid) => pid,
        };
        let ivs = self
            .ivs()
            .unwrap_or_else(|| Ivs::from_draws(rng.next_u16(), rng.next_u16()));
        Pokemon::new(pid, ivs)
    }

    /// The pure form of [`receive`](Self::receive).
    #[must_use]
    pub fn receive_pure(self, tick: u32, mut rng: PokeLcg) -> (Pokemon, PokeLcg) {
        (self.receive(tick, &mut rng), rng)
    }
}

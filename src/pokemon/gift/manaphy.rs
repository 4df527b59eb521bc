//! The egg from Pokémon Ranger.

use crate::PokeLcg;
use crate::pokemon::{Method, Pokemon, TrainerId};

/// The Manaphy egg from Pokémon Ranger, which never hatches shiny for the trainer who received it.
///
/// It can be shiny for another trainer, who gets it by trade and hatches it.
///
/// ```
/// use seedroll::{PokeLcg, pokemon::TrainerId, pokemon::gift::ManaphyEgg};
///
/// let player = TrainerId::new(39511, 0);
/// let egg = ManaphyEgg::receive(player, &mut PokeLcg::new(0xD60D_0262));
/// assert!(egg.unhatched().is_shiny(player));
/// assert_eq!(egg.hatch().pid().value(), 0xDF43_3A51);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ManaphyEgg {
    unhatched: Pokemon,
    receiver: TrainerId,
}

impl ManaphyEgg {
    /// An egg that is known to hold `unhatched` and the ID of `receiver`.
    pub const fn new(unhatched: Pokemon, receiver: TrainerId) -> Self {
        Self {
            unhatched,
            receiver,
        }
    }

    /// Collects the egg from the delivery man, who makes it by Method 1 with no test for shininess.
    pub fn receive(receiver: TrainerId, rng: &mut PokeLcg) -> Self {
        Self::new(Method::One.generate(rng), receiver)
    }

    /// The pure form of [`receive`](Self::receive).
    #[must_use]
    pub fn receive_pure(receiver: TrainerId, mut rng: PokeLcg) -> (Self, PokeLcg) {
        (Self::receive(receiver, &mut rng), rng)
    }

    /// What the egg holds.
    pub const fn unhatched(self) -> Pokemon {
        self.unhatched
    }

    /// The trainer whose ID the egg holds.
    pub const fn receiver(self) -> TrainerId {
        self.receiver
    }

    /// What hatches: the same IVs, with the PID rerolled while it is shiny for the receiver.
    pub const fn hatch(self) -> Pokemon {
        let pid = self.unhatched.pid().rerolled_until_not_shiny(self.receiver);
        Pokemon::new(pid, self.unhatched.ivs())
    }
}

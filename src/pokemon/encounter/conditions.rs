//! Circumstances that only some encounters have.

use crate::pokemon::{Nature, Stat, TrainerId};

/// Whether generation 4 interferes with shininess.
///
/// ```
/// use seedroll::PokeLcg;
/// use seedroll::pokemon::encounter::{Encounter, EncounterKind, ShinyRule, Slot};
/// use seedroll::pokemon::{Game, GenderRatio, TrainerId};
///
/// let table = [Slot::new(1, GenderRatio::EVEN, 20..=20)?; 1];
/// let builder = Encounter::builder(Game::HeartGold, EncounterKind::Scripted, &table);
/// let player = TrainerId::new(12345, 54321);
/// let gyarados = builder.shiny_rule(ShinyRule::Always(player)).build()?;
/// let met = gyarados.generate(&mut PokeLcg::new(0xD60D_0262)).expect("a battle");
/// assert_eq!(met.pokemon().pid().value(), 0xD867_3C68);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ShinyRule {
    /// It does not.
    #[default]
    Random,
    /// A PID that is shiny for this trainer is stepped through the ARNG until it is not. It is for
    /// [`Stationary`](super::EncounterKind::Stationary) encounters.
    Never(TrainerId),
    /// The PID is built from 15 draws to be shiny for this trainer, as in a shiny Poké Radar patch
    /// and for the red Gyarados. It is for [`Scripted`](super::EncounterKind::Scripted) and
    /// [`Stationary`](super::EncounterKind::Stationary) encounters.
    Always(TrainerId),
}

/// Where the line is cast on the map that has Feebas: Route 119, or Mt. Coronet's lake.
///
/// ```
/// use seedroll::pokemon::encounter::{Encounter, EncounterKind, FeebasWater, Slot};
/// use seedroll::pokemon::{Game, GenderRatio};
///
/// let table = [Slot::new(1, GenderRatio::EVEN, 20..=20)?; 2];
/// let builder = Encounter::builder(Game::Ruby, EncounterKind::OldRod, &table);
/// assert_eq!(builder.feebas(FeebasWater::FeebasTile).build()?.slots().len(), 3);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum FeebasWater {
    /// One of Feebas's tiles. It bites half of the time, as an extra slot after the table's last.
    FeebasTile,
    /// Any other tile. The game makes the draw for Feebas all the same.
    OtherTile,
}

/// A flute that has been played.
///
/// ```
/// use seedroll::pokemon::encounter::{Encounter, EncounterKind, Flute, Slot};
/// use seedroll::pokemon::{Game, GenderRatio};
///
/// let table = [Slot::new(1, GenderRatio::EVEN, 20..=20)?; 5];
/// let builder = Encounter::builder(Game::Ruby, EncounterKind::RockSmash, &table);
/// assert!(builder.rate(20).flute(Flute::White).build().is_ok());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Flute {
    /// Encounters are half as likely again.
    White,
    /// Encounters are half as likely.
    Black,
}

/// The flavours of a Pokéblock in a feeder of Hoenn's Safari Zone.
///
/// ```
/// use seedroll::pokemon::encounter::Pokeblock;
/// use seedroll::pokemon::Nature;
///
/// let spicy = Pokeblock::new([20, 0, 0, 0, 0]);
/// assert!(spicy.attracts(Nature::Adamant) && !spicy.attracts(Nature::Modest));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pokeblock([u8; 5]);

impl Pokeblock {
    /// From the strength of each flavour, in the games' order: spicy, dry, sweet, bitter, sour.
    pub const fn new(flavours: [u8; 5]) -> Self {
        Self(flavours)
    }

    /// The strength of each flavour, in the same order.
    pub const fn flavours(self) -> [u8; 5] {
        self.0
    }

    /// Whether it has more of the flavour that `nature` likes than of the one that it dislikes.
    pub fn attracts(self, nature: Nature) -> bool {
        let [spicy, dry, sweet, bitter, sour] = self.0;
        let strength = |stat| match stat {
            Some(Stat::Attack) => spicy,
            Some(Stat::SpecialAttack) => dry,
            Some(Stat::Speed) => sweet,
            Some(Stat::SpecialDefence) => bitter,
            Some(Stat::Defence) => sour,
            Some(Stat::Hp) | None => 0,
        };
        strength(nature.raised()) > strength(nature.lowered())
    }
}

//! A generator is saved as its state.

use super::forms::{saved_as, valid};
use super::list::read_into;
use crate::{HighBits, Mt19937, Mulberry32, PokeArng, PokeLcg};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

saved_as!(PokeLcg as u32, |rng| rng.state(), |state| valid(Self::new(
    state
)));
saved_as!(PokeArng as u32, |rng| rng.state(), |state| valid(
    Self::new(state)
));
saved_as!(Mulberry32 as u32, |rng| rng.state(), |state| valid(
    Self::new(state)
));

impl Serialize for Mt19937 {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state().as_slice().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mt19937 {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Self::from_state(read_into(source, &mut [0; 624], |word: u32| word)?).map_err(Error::custom)
    }
}

impl<G: Serialize> Serialize for HighBits<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.inner().serialize(serializer)
    }
}

impl<'de, G: Deserialize<'de>> Deserialize<'de> for HighBits<G> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        G::deserialize(source).map(Self::new)
    }
}

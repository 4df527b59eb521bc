//! Results as plain words, which lanes can write and a consumer can copy quickly.

use crate::pokemon::encounter::{Encountered, HeldItem};
use crate::pokemon::{Gender, Ivs, Level, Pid, Pokemon, UnownLetter};
use crate::simd::HAS_VECTORS;
use core::fmt;

/// The most results in a batch. It has no effect on their order.
pub(super) const BATCH: usize = if HAS_VECTORS { 256 } else { 8 };

/// An [`Encountered`], in four words.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Packed {
    pid: u32,
    ivs: u32,
    /// The species, then a byte each for the slot and the level.
    place: u32,
    /// A byte each for the gender, the item and the letter. The last two count from 1, if any.
    traits: u32,
}

impl Packed {
    pub(super) const SLOT_SHIFT: u32 = 16;
    pub(super) const LEVEL_SHIFT: u32 = 24;
    pub(super) const ITEM_SHIFT: u32 = 8;

    #[inline(always)]
    pub(super) const fn place(species: u16, slot: u8, level: Level) -> u32 {
        species as u32
            | (slot as u32) << Self::SLOT_SHIFT
            | (level.value() as u32) << Self::LEVEL_SHIFT
    }

    #[inline(always)]
    pub(super) const fn item(item: HeldItem) -> u32 {
        (item as u32 + 1) << Self::ITEM_SHIFT
    }

    #[inline(always)]
    pub(super) const fn pokemon(self) -> Pokemon {
        Pokemon::new(Pid::new(self.pid), Ivs::from_packed(self.ivs))
    }

    #[inline(always)]
    pub(super) const fn unpack(self) -> Encountered {
        let [gender, item, letter, _] = self.traits.to_le_bytes();
        Encountered {
            pokemon: self.pokemon(),
            species: self.place as u16,
            slot: (self.place >> Self::SLOT_SHIFT) as u8,
            level: Level::nearest((self.place >> Self::LEVEL_SHIFT) as u8),
            gender: match gender {
                0 => Gender::Male,
                1 => Gender::Female,
                _ => Gender::Genderless,
            },
            held_item: match item {
                0 => None,
                1 => Some(HeldItem::Nothing),
                2 => Some(HeldItem::Common),
                _ => Some(HeldItem::Rare),
            },
            unown_letter: match UnownLetter::from_index(letter.wrapping_sub(1)) {
                Ok(letter) => Some(letter),
                Err(_) => None,
            },
        }
    }
}

impl From<Encountered> for Packed {
    #[inline(always)]
    fn from(met: Encountered) -> Self {
        let letter = met
            .unown_letter
            .map_or(0, |letter| u32::from(letter.index()) + 1);
        Self {
            pid: met.pokemon.pid().value(),
            ivs: met.pokemon.ivs().packed(),
            place: Self::place(met.species, met.slot, met.level),
            traits: met.gender as u32 | met.held_item.map_or(0, Self::item) | letter << 16,
        }
    }
}

impl fmt::Debug for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unpack().fmt(f)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Packed {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.unpack().format(f);
    }
}

/// The states that results start from, and a column for each word of [`Packed`].
#[derive(Clone)]
#[cfg_attr(target_arch = "x86_64", repr(C, align(64)))]
pub(super) struct Batch {
    pub(super) starts: [u32; BATCH],
    pub(super) pids: [u32; BATCH],
    pub(super) ivs: [u32; BATCH],
    pub(super) places: [u32; BATCH],
    pub(super) traits: [u32; BATCH],
    pub(super) len: usize,
}

impl Batch {
    pub(super) const EMPTY: Self = Self {
        starts: [0; BATCH],
        pids: [0; BATCH],
        ivs: [0; BATCH],
        places: [0; BATCH],
        traits: [0; BATCH],
        len: 0,
    };

    #[inline(always)]
    pub(super) fn starts(&self) -> &[u32] {
        self.starts.get(..self.len).unwrap_or_default()
    }

    /// What one of the [`starts`](Self::starts) gives.
    #[inline(always)]
    pub(super) const fn met(&self, index: usize) -> Packed {
        let index = index % BATCH;
        Packed {
            pid: self.pids[index],
            ivs: self.ivs[index],
            place: self.places[index],
            traits: self.traits[index],
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, start: u32, met: Packed) {
        let index = self.len % BATCH;
        (self.starts[index], self.pids[index], self.ivs[index]) = (start, met.pid, met.ivs);
        (self.places[index], self.traits[index], self.len) = (met.place, met.traits, index + 1);
    }

    #[inline(always)]
    pub(super) fn retain(&mut self, wanted: impl Fn(&Encountered) -> bool) {
        for index in 0..core::mem::take(&mut self.len).min(BATCH) {
            let met = self.met(index);
            self.push(self.starts[index], met);
            self.len -= usize::from(!wanted(&met.unpack()));
        }
    }
}

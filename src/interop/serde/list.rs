//! A sequence of bounded length, read with no heap.

use core::fmt;
use core::marker::PhantomData;
use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Up to `MOST` items.
#[derive(Clone, Copy)]
pub(super) struct List<T, const MOST: usize>([Option<T>; MOST]);

impl<T: Copy, const MOST: usize> List<T, MOST> {
    pub(super) fn of(items: impl IntoIterator<Item = T>) -> Self {
        let mut items = items.into_iter().fuse();
        Self(core::array::from_fn(|_| items.next()))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = T> + Clone {
        self.0.iter().map_while(|item| *item)
    }

    /// Copies the items to the start of `buffer`, and returns that part.
    pub(super) fn copy_to<'b>(&self, buffer: &'b mut [T; MOST]) -> &'b [T] {
        let copied = buffer.iter_mut().zip(self.iter());
        let length = copied.fold(0, |length, (slot, item)| {
            *slot = item;
            length + 1
        });
        buffer.get(..length).unwrap_or_default()
    }
}

impl<T: Copy + Serialize, const MOST: usize> Serialize for List<T, MOST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sequence = serializer.serialize_seq(Some(self.iter().count()))?;
        self.iter()
            .try_for_each(|item| sequence.serialize_element(&item))?;
        sequence.end()
    }
}

impl<'de, T: Copy + Deserialize<'de>, const MOST: usize> Deserialize<'de> for List<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let mut items = [None; MOST];
        read_into(source, &mut items, Some)?;
        Ok(Self(items))
    }
}

/// Reads a sequence into the start of `slots`, and returns that part. A longer one is an error.
pub(super) fn read_into<'de, 's, D: Deserializer<'de>, T: Deserialize<'de>, Slot>(
    source: D,
    slots: &'s mut [Slot],
    store: impl Fn(T) -> Slot,
) -> Result<&'s [Slot], D::Error> {
    source.deserialize_seq(Filler {
        slots,
        store,
        item: PhantomData,
    })
}

struct Filler<'s, T, Slot, F> {
    slots: &'s mut [Slot],
    store: F,
    item: PhantomData<T>,
}

impl<'de, 's, T: Deserialize<'de>, Slot, F: Fn(T) -> Slot> Visitor<'de> for Filler<'s, T, Slot, F> {
    type Value = &'s [Slot];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of at most {} items", self.slots.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut length = 0;
        while let Some(item) = items.next_element()? {
            let Some(slot) = self.slots.get_mut(length) else {
                return Err(A::Error::invalid_length(length + 1, &self));
            };
            *slot = (self.store)(item);
            length += 1;
        }
        Ok(self.slots.get(..length).unwrap_or_default())
    }
}

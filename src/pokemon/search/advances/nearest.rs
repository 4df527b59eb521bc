//! Puts hits that are found out of order back in order, in a fixed space.

use crate::simd::HAS_VECTORS;

/// How many hits are kept. It changes only how much is searched at a time.
pub(super) const CAPACITY: usize = if HAS_VECTORS { 512 } else { 64 };

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Start {
    /// Advances from the beginning of the window.
    pub(super) offset: u32,
    pub(super) state: u32,
}

/// Every hit in a window, in order. When more arrive than fit, the window shrinks.
#[derive(Clone, Debug)]
pub(super) struct Nearest {
    hits: [Start; CAPACITY],
    count: usize,
    taken: usize,
    window: u32,
}

impl Nearest {
    pub(super) fn new() -> Self {
        Self {
            hits: [Start::default(); CAPACITY],
            count: 0,
            taken: 0,
            window: 0,
        }
    }

    pub(super) fn clear(&mut self, window: u32) {
        (self.count, self.taken, self.window) = (0, 0, window);
    }

    /// The offset below which no hit has been dropped.
    pub(super) fn window(&self) -> u32 {
        self.window
    }

    /// Keeps `hit`, if it is in the window.
    #[inline]
    pub(super) fn insert(&mut self, hit: Start) {
        if hit.offset >= self.window {
            return;
        }
        // The last place is spare, for the hit that is about to be dropped.
        let Some(held) = self.hits.get_mut(..=self.count) else {
            return;
        };
        let earlier = held.split_last().map_or(0, |(_, sorted)| {
            sorted.partition_point(|other| other.offset < hit.offset)
        });
        if let Some(later @ [_, ..]) = held.get_mut(earlier..) {
            later.copy_within(..later.len() - 1, 1);
            later[0] = hit;
        }
        if self.count < CAPACITY - 1 {
            self.count += 1;
        } else {
            self.window = self.hits[CAPACITY - 1].offset;
        }
    }

    /// Takes the nearest hit that is left, if it is before `offset`.
    #[inline]
    pub(super) fn take_before(&mut self, offset: u64) -> Option<Start> {
        let hit = *self.hits.get(..self.count)?.get(self.taken)?;
        (u64::from(hit.offset) < offset).then(|| {
            self.taken += 1;
            hit
        })
    }
}

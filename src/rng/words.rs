//! Lets one bulk kernel fill both words and bytes.

/// Somewhere to store one output.
pub(super) trait Word: Copy {
    fn from_output(output: u32) -> Self;
}

impl Word for u32 {
    #[inline(always)]
    fn from_output(output: u32) -> Self {
        output
    }
}

impl Word for [u8; 4] {
    #[inline(always)]
    fn from_output(output: u32) -> Self {
        output.to_le_bytes()
    }
}

/// Fills the up to three bytes that follow the last whole word. It draws only if there are any.
#[inline]
pub(super) fn fill_tail(tail: &mut [u8], draw: impl FnOnce() -> u32) {
    if !tail.is_empty() {
        for (slot, byte) in tail.iter_mut().zip(draw().to_le_bytes()) {
            *slot = byte;
        }
    }
}

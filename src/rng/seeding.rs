//! The seed mixers. They decide values, so they can never change.

/// MurmurHash3's finaliser: a bijection that keeps 0.
const fn mix(mut word: u32) -> u32 {
    word = (word ^ (word >> 16)).wrapping_mul(0x85EB_CA6B);
    word = (word ^ (word >> 13)).wrapping_mul(0xC2B2_AE35);
    word ^ (word >> 16)
}

/// A 32-bit seed from a 64-bit one. Seeds below 2^32 are kept as they are.
pub(super) const fn fold(seed: u64) -> u32 {
    seed as u32 ^ mix((seed >> 32) as u32)
}

/// An LCG's seed from another generator's output. An LCG's output is its state, so without this a
/// fork would repeat its parent.
pub(super) const fn fork(output: u32) -> u32 {
    mix(output.wrapping_add(0x9E37_79B9))
}

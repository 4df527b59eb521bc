//! Runs a kernel with the widest vectors that the CPU has. This is the crate's only `unsafe`.
//!
//! A kernel is a safe loop over plain arrays. It and everything it calls must be
//! `#[inline(always)]`, the closure included, or it silently compiles for the baseline.

#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod x86;

/// Whether the target has vector registers at all. Where it has none, lanes only cost flash and
/// stack.
pub(crate) const HAS_VECTORS: bool = cfg!(any(
    target_feature = "sse2",
    target_feature = "neon",
    target_feature = "simd128",
));

/// The instruction set that a copy of a kernel is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(dead_code, reason = "only x86-64 builds make the wider levels")]
pub(crate) enum Level {
    Baseline,
    Avx2,
    Avx512,
}

/// Calls `kernel`, compiled for the best level. Its argument is a constant in each copy, so a
/// `match` on it costs nothing.
#[inline(always)]
pub(crate) fn dispatch<T>(kernel: impl FnOnce(Level) -> T) -> T {
    #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
    return x86::dispatch(ceiling(), kernel);
    #[cfg(not(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2")))]
    kernel(Level::Baseline)
}

#[inline(always)]
#[allow(dead_code, reason = "only x86-64 builds have a choice of level")]
fn ceiling() -> Level {
    let built = if cfg!(seedroll_simd = "baseline") {
        Level::Baseline
    } else if cfg!(seedroll_simd = "avx2") {
        Level::Avx2
    } else {
        Level::Avx512
    };
    #[cfg(test)]
    let built = built.min(TEST_CEILING.get());
    built
}

#[cfg(test)]
std::thread_local! {
    static TEST_CEILING: core::cell::Cell<Level> = const { core::cell::Cell::new(Level::Avx512) };
}

/// Runs `test` once at each level that this CPU and build have.
#[cfg(test)]
pub(crate) fn for_each_level(mut test: impl FnMut()) {
    for level in [Level::Baseline, Level::Avx2, Level::Avx512] {
        TEST_CEILING.set(level);
        if dispatch(|reached| reached) == level {
            test();
        }
    }
}

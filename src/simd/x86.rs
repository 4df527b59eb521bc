//! Run-time choice between SSE2, AVX2 and AVX-512.

use super::Level;

cpufeatures::new!(has_avx2, "avx2", "bmi1", "bmi2", "popcnt");
// To the compiler, AVX-512 implies FMA, so that is checked too.
cpufeatures::new!(
    has_avx512, "avx512f", "avx512vl", "avx512bw", "avx512dq", "avx2", "fma", "bmi1", "bmi2",
    "popcnt"
);

#[inline(always)]
pub(super) fn dispatch<T>(ceiling: Level, kernel: impl FnOnce(Level) -> T) -> T {
    if ceiling >= Level::Avx512 && has_avx512::get() {
        // SAFETY: the CPU and the operating system support every feature that the callee enables.
        unsafe { with_avx512(kernel) }
    } else if ceiling >= Level::Avx2 && has_avx2::get() {
        // SAFETY: as above.
        unsafe { with_avx2(kernel) }
    } else {
        with_baseline(kernel)
    }
}

#[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,bmi1,bmi2,popcnt")]
fn with_avx512<T>(kernel: impl FnOnce(Level) -> T) -> T {
    kernel(Level::Avx512)
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(kernel: impl FnOnce(Level) -> T) -> T {
    kernel(Level::Avx2)
}

// Out of line like the others, so that callers do not carry its stack frame.
#[inline(never)]
fn with_baseline<T>(kernel: impl FnOnce(Level) -> T) -> T {
    kernel(Level::Baseline)
}

//! Lets scalar code use the instructions of a recent processor, in a build that runs on any.

/// Runs `work` with bit counting, flagless shifts and wide vectors, where the processor has them.
///
/// Only code that is inlined into `work` gains, so hot paths are marked `#[inline(always)]`.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

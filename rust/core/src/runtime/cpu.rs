//! Lets scalar code use the instructions of a recent processor, in a build that runs on any.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The vector instructions to use. With GAMETREE_VECTORS=avx2, a processor that has AVX-512 is
/// measured as if it had not.
pub(crate) fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        if std::env::var_os("GAMETREE_VECTORS").is_some_and(|wanted| wanted == "avx2") {
            return best.as_avx2().map_or(best, Level::Avx2);
        }
        best
    });
    *LEVEL
}

/// Runs `work` with bit counting, flagless shifts and wide vectors, where the processor has them.
///
/// Only code that is inlined into `work` gains, so hot paths are marked `#[inline(always)]`.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

/// Keeps `work` out of its callers if it `is_long`. A call then costs little beside the work, and a
/// copy in every engine would cost much to compile.
#[inline(always)]
pub(crate) fn out_of_line_if<R>(is_long: bool, work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn call<R>(work: impl FnOnce() -> R) -> R {
        accelerated(work)
    }
    if is_long { call(work) } else { work() }
}

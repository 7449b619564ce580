//! What the processor can do, found out at run time.
//!
//! A hot operation is written once as a [`Task`], generic over a [`Cpu`], and [`dispatch`] runs
//! the copy that was compiled for this machine. Everything that a task calls must be inlined into
//! it, or into [`Cpu::enter`], to be compiled with that processor's instructions.
//!
//! A back end's type is named nowhere else, so generic code only ever runs with one that the
//! machine supports.
#![cfg_attr(
    all(feature = "std", target_arch = "x86_64"),
    expect(unsafe_code, reason = "processor-specific instructions")
)]

#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod avx2;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod avx512;
mod backend;
#[cfg(feature = "std")]
mod lanes;
mod quad;
mod scalar;

pub use backend::cpu_backend;
pub(crate) use backend::dispatch;
#[cfg(feature = "std")]
pub(crate) use lanes::{Lanes, MAX_LANES};
pub(crate) use quad::{FourWords, Quad};

/// Proof that the machine has a certain set of instructions.
pub(crate) trait Cpu: Copy {
    /// The widest vector of bitboards.
    #[cfg(feature = "std")]
    type Lanes: Lanes;

    type Quad: Quad;

    /// Calls `work` in a function of its own that is compiled for this processor. The closure
    /// must be `#[inline(always)]` to gain from it.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
}

/// An operation to compile once for each back end.
pub(crate) trait Task {
    type Output;

    /// Does the work. Mark it `#[inline(always)]`.
    fn run<C: Cpu>(self, cpu: C) -> Self::Output;
}

/// Asks for the memory at `address` to be brought into the cache.
#[cfg(feature = "std")]
#[inline(always)]
pub(crate) fn prefetch<T>(address: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(address).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

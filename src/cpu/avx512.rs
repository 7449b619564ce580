//! Eight lanes, with AVX-512.

use core::arch::x86_64::*;

use super::{
    Lanes, MAX_LANES,
    avx2::{BITS_IN_NIBBLE, FourLanes},
    lanes::{bitwise_operators, one_instruction_each},
};

/// A processor of the Ice Lake or Zen 4 generation, or later, with AVX-512 switched on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

back_end! {
    Avx512: EightLanes<true>, FourLanes;
    "sse3" "ssse3" "sse4.1" "sse4.2" "popcnt" "avx" "avx2" "bmi1" "bmi2" "lzcnt" "f16c" "fma"
    "avx512f" "avx512bw" "avx512dq" "avx512vl" "avx512vbmi2" "avx512vpopcntdq"
}

/// A Skylake or Cascade Lake Xeon, which has AVX-512 without `VPOPCNT`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512Bw(());

back_end! {
    Avx512Bw: EightLanes<false>, FourLanes;
    "sse3" "ssse3" "sse4.1" "sse4.2" "popcnt" "avx" "avx2" "bmi1" "bmi2" "lzcnt" "f16c" "fma"
    "avx512f" "avx512bw" "avx512dq" "avx512vl"
}

/// Generic code reaches this type only through a back end with AVX-512, and with `VPOPCNT` only
/// through [`Avx512`], so its instructions are safe to use.
#[derive(Clone, Copy)]
pub(crate) struct EightLanes<const VPOPCNT: bool>(__m512i);

bitwise_operators!([const VPOPCNT: bool] EightLanes<VPOPCNT>: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl<const VPOPCNT: bool> Lanes for EightLanes<VPOPCNT> {
    const WIDTH: usize = 8;
    const COUNTS_IN_ONE_STEP: bool = VPOPCNT;

    one_instruction_each! {
        splat: _mm512_set1_epi64, load: _mm512_loadu_si512, store: _mm512_storeu_si512,
        shift_each: _mm512_sllv_epi64, shuffle: _mm512_shuffle_epi8;
        shift_left: _mm512_sll_epi64, shift_right: _mm512_srl_epi64;
        plus: _mm512_add_epi64, minus: _mm512_sub_epi64, times: _mm512_mul_epu32;
    }

    #[inline(always)]
    fn store_packed(self, kept: u32, words: &mut [u64; MAX_LANES]) {
        // SAFETY: see the type.
        Self(unsafe { _mm512_maskz_compress_epi64(kept as u8, self.0) }).store(words);
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        // SAFETY: see the type.
        unsafe { _mm512_test_epi64_mask(self.0, self.0).into() }
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0)) })
    }

    /// Without `VPOPCNT`, counts the bits of each byte, with one table lookup for each nibble.
    #[inline(always)]
    fn tally(self) -> Self {
        // SAFETY: see the type.
        unsafe {
            if VPOPCNT {
                return Self(_mm512_popcnt_epi64(self.0));
            }
            let bits_in_nibble = _mm512_broadcast_i32x4(bytemuck::cast(BITS_IN_NIBBLE));
            let nibbles = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
            let low = _mm512_shuffle_epi8(bits_in_nibble, (self & nibbles).0);
            let high = _mm512_shuffle_epi8(bits_in_nibble, (self.shift_right(4) & nibbles).0);
            Self(_mm512_add_epi8(low, high))
        }
    }

    #[inline(always)]
    fn tally_to_count(self) -> Self {
        // SAFETY: see the type.
        if VPOPCNT { self } else { Self(unsafe { _mm512_sad_epu8(self.0, Self::zero().0) }) }
    }
}

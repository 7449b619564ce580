//! Four lanes, with AVX2.

use core::arch::x86_64::*;

use super::{
    Lanes, MAX_LANES, Quad,
    lanes::{bitwise_operators, one_instruction_each},
};

/// A processor of the Haswell or Zen generation, or later.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

back_end! {
    Avx2: FourLanes, FourLanes;
    "sse3" "ssse3" "sse4.1" "sse4.2" "popcnt" "avx" "avx2" "bmi1" "bmi2" "lzcnt"
}

/// Generic code reaches this type only through a back end with AVX2, so its instructions are safe.
#[derive(Clone, Copy)]
pub(crate) struct FourLanes(__m256i);

bitwise_operators!([] FourLanes: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

pub(super) const BITS_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// For each subset of the lanes, the permutation of 32-bit halves that moves those lanes to the
/// front.
static PACKING: [[u32; 8]; 16] = {
    let mut orders = [[0; 8]; 16];
    let mut kept = 0;
    while kept < 16 {
        let (mut lanes, mut slot) = (kept, 0);
        while lanes != 0 {
            orders[kept][slot] = 2 * lanes.trailing_zeros();
            orders[kept][slot + 1] = 2 * lanes.trailing_zeros() + 1;
            lanes &= lanes - 1;
            slot += 2;
        }
        kept += 1;
    }
    orders
};

impl Lanes for FourLanes {
    const WIDTH: usize = 4;
    const COUNTS_IN_ONE_STEP: bool = false;

    one_instruction_each! {
        splat: _mm256_set1_epi64x, load: _mm256_loadu_si256, store: _mm256_storeu_si256,
        shift_each: _mm256_sllv_epi64, shuffle: _mm256_shuffle_epi8;
        shift_left: _mm256_sll_epi64, shift_right: _mm256_srl_epi64;
        plus: _mm256_add_epi64, minus: _mm256_sub_epi64, times: _mm256_mul_epu32;
    }

    #[inline(always)]
    fn store_packed(self, kept: u32, words: &mut [u64; MAX_LANES]) {
        // SAFETY: see the type; `words` and an order are each at least a vector long.
        unsafe {
            let order = _mm256_loadu_si256(PACKING[kept as usize & 15].as_ptr().cast());
            let packed = _mm256_permutevar8x32_epi32(self.0, order);
            _mm256_storeu_si256(words.as_mut_ptr().cast(), packed);
        }
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        // SAFETY: see the type.
        unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.is_zero().0)) as u32 ^ 0b1111 }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: see the type.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }

    /// Counts the bits of each byte, with one table lookup for each nibble.
    #[inline(always)]
    fn tally(self) -> Self {
        // SAFETY: see the type.
        unsafe {
            let bits_in_nibble = _mm256_broadcastsi128_si256(bytemuck::cast(BITS_IN_NIBBLE));
            let nibbles = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
            let low = _mm256_shuffle_epi8(bits_in_nibble, (self & nibbles).0);
            let high = _mm256_shuffle_epi8(bits_in_nibble, (self.shift_right(4) & nibbles).0);
            Self(_mm256_add_epi8(low, high))
        }
    }

    #[inline(always)]
    fn tally_to_count(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_sad_epu8(self.0, _mm256_setzero_si256()) })
    }
}

impl Quad for FourLanes {
    #[inline(always)]
    fn new(words: [u64; 4]) -> Self {
        Self(bytemuck::cast(words))
    }

    #[inline(always)]
    fn shift_each_left(self, bits: [u64; 4]) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_sllv_epi64(self.0, Self::new(bits).0) })
    }

    #[inline(always)]
    fn shift_each_right(self, bits: [u64; 4]) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_srlv_epi64(self.0, Self::new(bits).0) })
    }

    #[inline(always)]
    fn union(self) -> u64 {
        // SAFETY: see the type.
        unsafe {
            let two =
                _mm_or_si128(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        }
    }
}

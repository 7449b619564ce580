//! Two lanes, with NEON or wasm's SIMD. These are known at compile time, so nothing is detected.
#![expect(unsafe_code, reason = "processor-specific instructions")]

#[cfg(target_arch = "aarch64")]
use core::arch::aarch64::*;
#[cfg(target_arch = "wasm32")]
use core::arch::wasm32::*;
use core::mem::transmute;

use wide::u64x2;

use super::{Cpu, FourWords, Lanes, MAX_LANES};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd128;

impl Cpu for Simd128 {
    type Lanes = u64x2;
    type Quad = FourWords;
}

impl Lanes for u64x2 {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::from_array([word; 2])
    }

    #[inline(always)]
    fn load(words: &[u64; MAX_LANES]) -> Self {
        Self::from_array([words[0], words[1]])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64; MAX_LANES]) {
        words[..2].copy_from_slice(self.as_array());
    }

    #[inline(always)]
    fn store_packed(self, kept: u32, words: &mut [u64; MAX_LANES]) {
        [words[0], words[kept as usize & 1]] = self.to_array();
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        self.is_zero().to_bitmask() ^ 0b11
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: the build has these instructions, and any 16 bytes are a vector of any kind.
        unsafe {
            #[cfg(target_arch = "aarch64")]
            return vmaxvq_u32(transmute::<Self, uint32x4_t>(self)) != 0;
            #[cfg(target_arch = "wasm32")]
            return v128_any_true(transmute::<Self, v128>(self));
        }
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.simd_eq(Self::zero())
    }

    #[inline(always)]
    fn single_bit(self) -> Self {
        Self::from_array(self.to_array().map(u64::single_bit))
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self::from_array(self.to_array().map(u64::swap_bytes))
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self * other
    }

    /// Counts the bits of each byte.
    #[inline(always)]
    fn tally(self) -> Self {
        // SAFETY: as in `any`.
        unsafe {
            #[cfg(target_arch = "aarch64")]
            return transmute::<uint8x16_t, Self>(vcntq_u8(transmute::<Self, uint8x16_t>(self)));
            #[cfg(target_arch = "wasm32")]
            return transmute::<v128, Self>(i8x16_popcnt(transmute::<Self, v128>(self)));
        }
    }

    #[inline(always)]
    fn tally_to_count(self) -> Self {
        let (bytes, pairs) = (Self::splat(0x00ff_00ff_00ff_00ff), Self::splat(0xffff));
        let two = (self & bytes) + (self >> 8_u32 & bytes);
        let four = two + (two >> 16_u32);
        (four + (four >> 32_u32)) & pairs
    }
}

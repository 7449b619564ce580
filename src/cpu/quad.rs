//! Four 64-bit words, each shifted by an amount of its own.

use core::ops::{BitAnd, BitOr};

/// Four words side by side. Where lanes serve several positions at once, this serves four
/// directions in one.
pub(crate) trait Quad: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn new(words: [u64; 4]) -> Self;

    /// Shifts each word by its own number of `bits`, which is below 64.
    fn shift_each_left(self, bits: [u64; 4]) -> Self;
    fn shift_each_right(self, bits: [u64; 4]) -> Self;

    /// The bits that are set in any word.
    fn union(self) -> u64;
}

/// For processors without such shifts.
#[derive(Clone, Copy)]
pub(crate) struct FourWords([u64; 4]);

impl FourWords {
    #[inline(always)]
    fn with(self, [e, f, g, h]: [u64; 4], combine: impl Fn(u64, u64) -> u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

impl BitAnd for FourWords {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.with(other.0, |a, b| a & b)
    }
}

impl BitOr for FourWords {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.with(other.0, |a, b| a | b)
    }
}

impl Quad for FourWords {
    #[inline(always)]
    fn new(words: [u64; 4]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn shift_each_left(self, bits: [u64; 4]) -> Self {
        self.with(bits, |word, bits| word << bits)
    }

    #[inline(always)]
    fn shift_each_right(self, bits: [u64; 4]) -> Self {
        self.with(bits, |word, bits| word >> bits)
    }

    #[inline(always)]
    fn union(self) -> u64 {
        let [a, b, c, d] = self.0;
        a | b | c | d
    }
}

//! SIMD vectors of 64-bit words.

use core::ops::{BitAnd, BitOr, BitXor, Not};

/// The widest [`Lanes::WIDTH`].
pub(crate) const MAX_LANES: usize = 8;

/// A vector of 64-bit lanes, each a bitboard or a number. Every operation works lane by lane, and
/// arithmetic wraps. In a *mask*, each lane is all ones or all zeros.
pub(crate) trait Lanes:
    Copy
    + Default
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const WIDTH: usize;

    /// Whether a [tally](Lanes::tally) is so cheap that a branch to skip it would cost more.
    const COUNTS_IN_ONE_STEP: bool = true;

    fn splat(word: u64) -> Self;

    /// Reads the first `WIDTH` words.
    fn load(words: &[u64; MAX_LANES]) -> Self;

    /// Writes the first `WIDTH` words.
    fn store(self, words: &mut [u64; MAX_LANES]);

    /// A compress store: writes the lanes that the bits of `kept` select to the front of `words`.
    /// The rest of the first `WIDTH` words are unspecified.
    fn store_packed(self, kept: u32, words: &mut [u64; MAX_LANES]);

    /// One bit for each lane that is not zero.
    fn nonzero_lanes(self) -> u32;

    /// The mask of the lanes that are zero.
    fn is_zero(self) -> Self;

    /// The word in which only bit number `self % 64` is set.
    fn single_bit(self) -> Self;

    /// Reverses the order of the bytes, which turns a bitboard upside down.
    fn swap_bytes(self) -> Self;

    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;

    /// The product of two numbers below 2³².
    fn times(self, other: Self) -> Self;

    /// A partial population count, in a form that is cheap to add. Up to 31 tallies may be added
    /// with [`Lanes::plus`] before [`Lanes::tally_to_count`] turns the sum into a number.
    fn tally(self) -> Self;
    fn tally_to_count(self) -> Self;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    /// Whether any lane is not zero.
    #[inline(always)]
    fn any(self) -> bool {
        self.nonzero_lanes() != 0
    }

    /// The bits that are set in any lane.
    #[inline(always)]
    fn in_any_lane(self) -> u64 {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        words.iter().fold(0, |all, word| all | word)
    }

    /// The number of set bits.
    #[inline(always)]
    fn count(self) -> Self {
        self.tally().tally_to_count()
    }

    /// The lowest set bit alone.
    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & Self::zero().minus(self)
    }

    /// `self` in the lanes where `condition` is not zero, and zero in the others.
    #[inline(always)]
    fn when(self, condition: Self) -> Self {
        self & !condition.is_zero()
    }

    /// `self` in the lanes where `condition` is zero, and zero in the others.
    #[inline(always)]
    fn unless(self, condition: Self) -> Self {
        self & condition.is_zero()
    }
}

/// A single lane, for processors without vectors.
impl Lanes for u64 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn load(words: &[u64; MAX_LANES]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64; MAX_LANES]) {
        words[0] = self;
    }

    #[inline(always)]
    fn store_packed(self, _kept: u32, words: &mut [u64; MAX_LANES]) {
        words[0] = self;
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        u32::from(self != 0)
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        u64::from(self == 0).wrapping_neg()
    }

    #[inline(always)]
    fn single_bit(self) -> Self {
        1 << (self % 64)
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        u64::swap_bytes(self)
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
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }

    #[inline(always)]
    fn tally(self) -> Self {
        self.count_ones().into()
    }

    #[inline(always)]
    fn tally_to_count(self) -> Self {
        self
    }
}

/// Implements `Default` and the bitwise operators for a vector type, from its AND, OR and XOR
/// instructions.
#[cfg(target_arch = "x86_64")]
macro_rules! bitwise_operators {
    ([$($generics:tt)*] $Vector:ty: $Op:ident $op:ident $instruction:ident $(, $($rest:tt)+)?) => {
        impl<$($generics)*> core::ops::$Op for $Vector {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                // SAFETY: the vector type is only reached through its back end.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }

        bitwise_operators!([$($generics)*] $Vector: $($($rest)+)?);
    };
    ([$($generics:tt)*] $Vector:ty:) => {
        impl<$($generics)*> core::ops::Not for $Vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(!0)
            }
        }

        impl<$($generics)*> Default for $Vector {
            #[inline(always)]
            fn default() -> Self {
                Self::zero()
            }
        }
    };
}

/// Implements those methods of [`Lanes`] that are one instruction in both AVX2 and AVX-512.
#[cfg(target_arch = "x86_64")]
macro_rules! one_instruction_each {
    (
        splat: $splat:ident, load: $load:ident, store: $store:ident,
        shift_each: $shift_each:ident, shuffle: $shuffle:ident;
        $($shift:ident: $shifting:ident),+;
        $($operation:ident: $operating:ident),+;
    ) => {
        #[inline(always)]
        fn splat(word: u64) -> Self {
            // SAFETY: the vector type is only reached through its back end.
            Self(unsafe { $splat(word as i64) })
        }

        #[inline(always)]
        fn load(words: &[u64; MAX_LANES]) -> Self {
            // SAFETY: as in `splat`; `words` is at least a vector long.
            Self(unsafe { $load(words.as_ptr().cast()) })
        }

        #[inline(always)]
        fn store(self, words: &mut [u64; MAX_LANES]) {
            // SAFETY: as in `load`.
            unsafe { $store(words.as_mut_ptr().cast(), self.0) }
        }

        #[inline(always)]
        fn single_bit(self) -> Self {
            // SAFETY: as in `splat`.
            Self(unsafe { $shift_each(Self::splat(1).0, (self & Self::splat(63)).0) })
        }

        #[inline(always)]
        fn swap_bytes(self) -> Self {
            // A shuffle's indices count from the start of each pair of lanes.
            const LOW: u64 = 0x0001_0203_0405_0607;
            const HIGH: u64 = 0x0809_0a0b_0c0d_0e0f;
            let order = Self::load(&[LOW, HIGH, LOW, HIGH, LOW, HIGH, LOW, HIGH]);
            // SAFETY: as in `splat`.
            Self(unsafe { $shuffle(self.0, order.0) })
        }

        $(#[inline(always)]
        fn $shift(self, bits: u32) -> Self {
            // SAFETY: as in `splat`.
            Self(unsafe { $shifting(self.0, _mm_cvtsi32_si128(bits as i32)) })
        })+

        $(#[inline(always)]
        fn $operation(self, other: Self) -> Self {
            // SAFETY: as in `splat`.
            Self(unsafe { $operating(self.0, other.0) })
        })+
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use {bitwise_operators, one_instruction_each};

//! A small number for each square of each lane.

use crate::cpu::Lanes;

const DIGITS: usize = 5;

/// Numbers up to 31, bit-sliced: one bitboard for each binary digit, the lowest first.
#[derive(Clone, Copy, Default)]
pub(super) struct SquareCounts<L>([L; DIGITS]);

impl<L: Lanes> SquareCounts<L> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn zero() -> Self {
        Self([L::zero(); DIGITS])
    }

    /// For each square, how many of the two sets hold it, as two binary digits.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn digits_of([a, b]: [L; 2]) -> [L; 2] {
        [a ^ b, a & b]
    }

    /// How many of two sets hold each square.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn sum_of(sets: [L; 2]) -> Self {
        let mut sum = Self::zero();
        sum.add(Self::digits_of(sets));
        sum
    }

    /// Adds the numbers that have these `digits`, square by square.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn add<const N: usize>(&mut self, digits: [L; N]) {
        let mut carry = L::zero();
        for (place, sum) in self.0.iter_mut().enumerate() {
            let added = if place < N { digits[place] } else { L::zero() };
            let half_sum = *sum ^ added;
            (*sum, carry) = (half_sum ^ carry, *sum & added | half_sum & carry);
        }
    }

    /// The number on the one square in `square`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn at(&self, square: L) -> L {
        // Start from 31, and subtract the value of each digit that is zero. `is_zero` gives −1.
        let mut missing = L::zero();
        for &digit in self.0.iter().rev() {
            missing = missing.plus(missing).plus((digit & square).is_zero());
        }
        missing.plus(L::splat((1 << DIGITS) - 1))
    }

    /// The sum of the numbers on `squares`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn sum_over(&self, squares: L) -> L {
        // With the doubling this adds 1 + 2 + 4 + 8 + 16 = 31 tallies, which is the most allowed.
        let ([ones, twos, fours, eights, sixteens], mut tally) = (self.0, L::zero());
        if L::COUNTS_IN_ONE_STEP || (eights | sixteens).any() {
            tally = (sixteens & squares).tally();
            tally = tally.plus(tally).plus((eights & squares).tally());
        }
        for digit in [fours, twos, ones] {
            tally = tally.plus(tally).plus((digit & squares).tally());
        }
        tally.tally_to_count()
    }

    /// The sum over all squares of this number times the other's.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn dot(&self, other: &Self) -> L {
        let ([ones, twos, rest @ ..], mut sum) = (self.0, L::zero());
        if (rest[0] | rest[1] | rest[2]).any() {
            for &digit in rest.iter().rev() {
                sum = sum.plus(sum);
                if digit.any() {
                    sum = sum.plus(other.sum_over(digit));
                }
            }
        }
        sum = sum.plus(sum).plus(other.sum_over(twos));
        sum.plus(sum).plus(other.sum_over(ones))
    }
}

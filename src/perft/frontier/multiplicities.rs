//! How many lines of play lead to a position from each root of a count.
//!
//! A divide has a root for each legal move. Few of them lead to any one position, and by few lines,
//! so a position has a short list of 32-bit terms.

use crate::perft::PerftError;

const DIGIT_BITS: u32 = 19;

/// Three bits give the place of a digit, since seven digits hold a number of 128 bits.
const ROOT_SHIFT: u32 = DIGIT_BITS + 3;

/// The most roots that one frontier can tell apart.
pub(in crate::perft) const MOST_ROOTS: usize = 1 << (32 - ROOT_SHIFT);

/// A root, and one digit of the number of lines from it, with that digit's place.
pub(super) type Term = u32;

/// The term for one line from `root`.
pub(super) fn one_line_from(root: usize) -> Term {
    (root as u32) << ROOT_SHIFT | 1
}

/// Adds `nodes` times the lines of `term` to the columns that its root has among the `totals`.
#[inline(always)]
pub(super) fn add_to<const COLUMNS: usize>(
    totals: &mut [[u128; COLUMNS]],
    term: Term,
    nodes: &[u64; COLUMNS],
) -> Result<(), PerftError> {
    let (digit, place) = (term % (1 << DIGIT_BITS), term >> DIGIT_BITS & 7);
    for (total, &nodes) in totals[(term >> ROOT_SHIFT) as usize].iter_mut().zip(nodes) {
        let mut more = Some(u128::from(nodes) * u128::from(digit));
        if place > 0 {
            more = more.and_then(|more| more.checked_mul(1 << (DIGIT_BITS * place)));
        }
        *total = more.and_then(|more| total.checked_add(more)).ok_or(PerftError::Overflow)?;
    }
    Ok(())
}

/// The terms of each of some positions.
pub(super) struct Multiplicities {
    terms: Vec<Term>,
    starts: Vec<u32>,
}

impl Multiplicities {
    /// Sums terms along some moves. Move number `n` brings the terms of source `sources[n]` to
    /// position `targets[n]`. Every position up to the last must be a target.
    pub(super) fn gather<'a>(
        roots: usize,
        targets: &[u32],
        sources: impl Iterator<Item = u32>,
        terms_of: impl Fn(usize) -> &'a [Term],
    ) -> Result<Self, PerftError> {
        let join = |(&target, source)| u64::from(target) << 32 | u64::from(source);
        let mut moves: Vec<_> = targets.iter().zip(sources).map(join).collect();
        moves.sort_unstable();
        let mut this = Self { terms: Vec::new(), starts: vec![0] };
        let (mut sums, mut seen) = (vec![[0]; roots], Vec::new());
        for to_one_target in moves.chunk_by(|a, b| a >> 32 == b >> 32) {
            for &term in to_one_target.iter().flat_map(|&it| terms_of(it as u32 as usize)) {
                if sums[(term >> ROOT_SHIFT) as usize] == [0] {
                    seen.push(term >> ROOT_SHIFT);
                }
                add_to(&mut sums, term, &[1])?;
            }
            for root in seen.drain(..) {
                let [lines] = std::mem::take(&mut sums[root as usize]);
                for place in 0..=lines.ilog2() / DIGIT_BITS {
                    let digit = (lines >> (DIGIT_BITS * place)) as u32 % (1 << DIGIT_BITS);
                    let term = root << ROOT_SHIFT | place << DIGIT_BITS | digit;
                    this.terms.extend((digit > 0).then_some(term));
                }
            }
            this.starts.push(this.terms.len() as u32);
        }
        Ok(this)
    }

    pub(super) fn of(&self, position: usize) -> &[Term] {
        &self.terms[self.starts[position] as usize..self.starts[position + 1] as usize]
    }
}

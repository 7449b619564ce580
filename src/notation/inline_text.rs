//! Short ASCII text that needs no heap.

use core::{cmp::Ordering, fmt, hash, ops::Deref};

/// A FEN, or a move in SAN or UCI notation: a string of fewer than `N` ASCII bytes.
///
/// It is `Copy`, needs no heap, and dereferences to `str`.
// `N` is a power of two, so `% N` is a mask, and no write needs a bounds check.
#[derive(Clone, Copy)]
pub struct InlineText<const N: usize> {
    bytes: [u8; N],
    len: usize,
}

impl<const N: usize> InlineText<N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { bytes: [0; N], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, byte: u8) {
        self.push_if(true, byte);
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.push(byte));
    }

    /// Appends `byte` if `condition` holds, without a branch.
    #[inline(always)]
    pub(super) fn push_if(&mut self, condition: bool, byte: u8) {
        self.bytes[self.len % N] = byte;
        self.len += usize::from(condition);
    }

    /// Appends the bytes of `word`, lowest first, without the zeros at its high end. The text must be
    /// shorter than `N - 8`.
    #[inline(always)]
    pub(super) fn push_word(&mut self, word: u64) {
        if let Some(room) = self.bytes.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut) {
            *room = word.to_le_bytes();
            self.len += 8 - word.leading_zeros() as usize / 8;
        }
    }

    #[inline(always)]
    pub(super) fn push_number(&mut self, number: u16) {
        for power in [10_000, 1_000, 100, 10, 1] {
            self.push_if(number >= power || power == 1, b'0' + (number / power % 10) as u8);
        }
    }

    /// The text as bytes.
    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len % N]
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }
}

impl<const N: usize> Deref for InlineText<N> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl<const N: usize> AsRef<str> for InlineText<N> {
    fn as_ref(&self) -> &str {
        self
    }
}

impl<const N: usize> fmt::Display for InlineText<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl<const N: usize> fmt::Debug for InlineText<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl<const N: usize> PartialEq for InlineText<N> {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl<const N: usize> PartialEq<&str> for InlineText<N> {
    fn eq(&self, other: &&str) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl<const N: usize> Eq for InlineText<N> {}

impl<const N: usize> Ord for InlineText<N> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl<const N: usize> PartialOrd for InlineText<N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const N: usize> hash::Hash for InlineText<N> {
    fn hash<H: hash::Hasher>(&self, hasher: &mut H) {
        self.as_str().hash(hasher);
    }
}

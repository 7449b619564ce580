//! Searching bytes whose encoding is UTF-8 or Windows-1252, without knowing which.
//!
//! Places are indices into the text, and a search that finds nothing gives the text's length.

/// The first place from `at` on that holds one of the `needles`.
///
/// Most searches end within a few bytes, sooner than a call to `memchr` would have begun. The
/// loops over a block have no branch, so they compile to a vector comparison for each needle.
#[inline(always)]
pub(crate) fn find<const N: usize>(text: &[u8], mut at: usize, needles: &[u8; N]) -> usize {
    while let Some(block) = text.get(at..).and_then(<[u8]>::first_chunk::<16>) {
        let mut hits = [0; 16];
        for (hit, &byte) in hits.iter_mut().zip(block) {
            *hit = needles.iter().fold(0, |hit, &it| hit | u8::from(it == byte).wrapping_neg());
        }
        let hits = u128::from_le_bytes(hits);
        if hits != 0 {
            return at + hits.trailing_zeros() as usize / 8;
        }
        at += block.len();
    }
    (at..text.len()).find(|&at| needles.contains(&text[at])).unwrap_or(text.len())
}

/// Where the line that holds `at` ends, before its line break.
pub(crate) fn line_end(text: &[u8], at: usize) -> usize {
    find(text, at, b"\n\r")
}

pub(crate) fn starts_line(text: &[u8], at: usize) -> bool {
    matches!(text[..at], [] | [.., b'\n' | b'\r'])
}

/// How many lines end before `end`, in LF, CRLF or CR.
pub(crate) fn line_breaks(text: &[u8], end: usize) -> u64 {
    let feeds = memchr::memchr_iter(b'\n', &text[..end]).count();
    let returns = memchr::memchr_iter(b'\r', &text[..end]);
    (feeds + returns.filter(|&at| text.get(at + 1) != Some(&b'\n')).count()) as u64
}

/// The length of the character at `at` if it looks like a space or like nothing, and otherwise 0.
#[inline]
pub(crate) fn blank_length(text: &[u8], at: usize) -> usize {
    match text.get(at..).unwrap_or_default() {
        [..=b' ', ..] => 1,
        [..0x80, ..] => 0,
        // The no-break space, in each encoding.
        [0xa0, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        // Typographic spaces, direction marks, the ideographic space and the byte-order mark.
        [0xe2, 0x80, 0x80..=0x8f | 0xa8 | 0xa9 | 0xaf, ..]
        | [0xe3, 0x80, 0x80, ..]
        | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

/// The first place from `at` on that is not blank.
#[inline]
pub(crate) fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    while let length @ 1.. = blank_length(text, at) {
        at += length;
    }
    at
}

/// As [`skip_blanks`], but never past the end of the line.
#[inline]
pub(crate) fn skip_spaces(text: &[u8], mut at: usize) -> usize {
    while let length @ 1.. = blank_length(text, at)
        && !matches!(text[at], b'\n' | b'\r')
    {
        at += length;
    }
    at
}

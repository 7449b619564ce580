//! The rarer words of movetext: results, glyphs, null moves, and moves in unusual dress.

use arrayvec::ArrayVec;

use super::{GameResult, Nag, tokens::Token};
use crate::text::{decoded, scan::blank_length};

/// The end of the word that has a byte at `at`.
pub(super) fn end(text: &[u8], at: usize) -> usize {
    let ends_word = |at: usize| {
        matches!(text[at], b'{' | b'}' | b'(' | b')' | b';' | b'$' | b'!' | b'?' | b'*')
            || blank_length(text, at) > 0
    };
    let end = (at + 1..text.len()).find(|&at| ends_word(at)).unwrap_or(text.len());
    match text[end - 1..] {
        // The older way to write a promotion, `e8(Q)`, is no variation.
        [b'1' | b'8', b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => {
            end + 3 + usize::from(matches!(text.get(end + 3), Some(b'+' | b'#')))
        }
        _ => end,
    }
}

/// What `word` is, or `None` if it says nothing.
pub(super) fn read<'a>(word: &[u8]) -> Option<Token<'a>> {
    if word.is_ascii() {
        return read_ascii(word);
    }
    match Nag::from_glyph(&decoded(word)) {
        Some(nag) => Some(Token::Nag(nag)),
        None => plain(word).map_or(Some(Token::Move), |word| read_ascii(&word)),
    }
}

fn read_ascii<'a>(word: &[u8]) -> Option<Token<'a>> {
    if let Some(result) = GameResult::read(word) {
        return Some(Token::Result(result));
    }
    match word {
        [b'a'..=b'h' | b'A'..=b'Y', .., b'1'..=b'8'] => Some(Token::Move),
        b"--" | b"Z0" | b"0000" | b"@@@@" => Some(Token::NullMove),
        // Castling without its hyphens would otherwise pass for a move number.
        [b'0', ..] => Some(Token::Move),
        b"e.p." | b"e.p.+" | b"e.p.#" | b"ep" => None,
        _ if word.iter().all(u8::is_ascii_digit) => None,
        _ => Some(Nag::from_glyph(&decoded(word)).map_or(Token::Move, Token::Nag)),
    }
}

/// `word` with its figurines and typographic signs in ASCII, unless it is too odd to be anything.
pub(super) fn plain(word: &[u8]) -> Option<ArrayVec<u8, 16>> {
    let mut plain = ArrayVec::new();
    for letter in decoded(word).chars() {
        let ascii: &[u8] = match letter {
            '♔' | '♚' => b"K",
            '♕' | '♛' => b"Q",
            '♖' | '♜' => b"R",
            '♗' | '♝' => b"B",
            '♘' | '♞' => b"N",
            '♙' | '♟' => b"P",
            '½' => b"1/2",
            '×' => b"x",
            '‐'..='―' | '−' => b"-",
            // These choose between a figurine's text and emoji forms.
            '\u{fe0e}' | '\u{fe0f}' => b"",
            _ => &[u8::try_from(letter).ok()?],
        };
        plain.try_extend_from_slice(ascii).ok()?;
    }
    Some(plain)
}

//! The rarer words of movetext: results, symbols, null moves, and moves with symbols joined on.

use alloc::borrow::Cow;

use super::{score::Score, symbols::Symbol, tokens::Token};
use crate::{
    notation::san_loose::in_ascii,
    text::{decoded, scan::blank_length},
};

/// A longer word is no move and no symbol, and is not looked into.
const LONGEST: usize = 48;

/// The end of the word that has a byte at `at`.
pub(super) fn end(text: &[u8], at: usize) -> usize {
    let mut end = at + character_length(&text[at..]);
    while let Some(byte) = text.get(end)
        && !matches!(byte, b'{' | b'}' | b'(' | b')' | b';' | b'$' | b'!' | b'?' | b'*')
        && blank_length(text, end) == 0
    {
        end += character_length(&text[end..]);
    }
    match text[end - 1..] {
        // The older way to write a promotion, `e8(Q)`, is no variation.
        [b'1' | b'8', b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => {
            end + 3 + usize::from(matches!(text.get(end + 3), Some(b'+' | b'#')))
        }
        _ => end,
    }
}

/// In UTF-8 a character may end in the byte that is Windows-1252's no-break space, as `†` does.
fn character_length(text: &[u8]) -> usize {
    match text {
        [0xe0..=0xef, 0x80..=0xbf, 0x80..=0xbf, ..] => 3,
        _ => 1,
    }
}

/// The token that `word` starts with, unless that says nothing, and its length.
/// `is_move_due` if a move number comes just before it.
pub(super) fn read<'a>(word: &[u8], is_move_due: bool) -> (Option<Token<'a>>, usize) {
    let whole = |token| (token, word.len());
    match word {
        [b'a'..=b'h' | b'A'..=b'Y', .., b'1'..=b'8'] => return whole(Some(Token::Move)),
        b"e.p." | b"e.p.+" | b"e.p.#" | b"ep" => return whole(None),
        // Castling without its hyphens would otherwise pass for a move number.
        [b'1'..=b'9', ..] if word.iter().all(u8::is_ascii_digit) => return whole(None),
        // In `2. N f3` the letter is no novelty, and the move is not the pawn's.
        [b'A'..=b'Z'] if is_move_due => return whole(Some(Token::Move)),
        _ if word.len() > LONGEST => return whole(Some(Token::Move)),
        _ => {}
    }
    if let Some(score) = Score::in_movetext(word) {
        return whole(Some(Token::Result(score)));
    }
    let text = decoded(word);
    if matches!(in_ascii(&text).as_deref(), Some("--" | "Z0" | "0000" | "@@@@")) {
        return whole(Some(Token::NullMove));
    }
    let (token, length) = match Symbol::at_start(&text) {
        Some((Symbol(nag), length)) if Symbol::fill(&text) || leads_a_move(&text, length) => {
            (nag.map(Token::Nag), length)
        }
        _ => (Some(Token::Move), length_of_move(&text)),
    };
    // In Windows-1252 each character was one byte.
    (token, if let Cow::Owned(_) = text { text[..length].chars().count() } else { length })
}

/// Whether the symbol that is the first `length` bytes of `word` is "better is" or "worse is". What
/// follows any other, as in `∆Nf3` or `×d5`, is a plan or a square, and must not be played.
fn leads_a_move(word: &str, length: usize) -> bool {
    matches!(Symbol::read(&word[..length]), Some(Symbol(Some(nag))) if matches!(nag.0, 142 | 143))
}

/// The length of `word` without the symbols that are joined to its end, as in `c4±`.
fn length_of_move(word: &str) -> usize {
    let may_end_at = |&at: &usize| {
        let (mv, rest) = word.split_at(at);
        // The letter after a pawn's move to the last rank is its promotion.
        let promotes = mv.starts_with(|it: char| !it.is_ascii_uppercase() || it == 'P')
            && (mv.ends_with(['1', '8']) || !mv.contains(|it: char| it.is_ascii_digit()))
            && rest.trim_start_matches('=').starts_with(|it: char| it.is_ascii_uppercase());
        let promotes_again =
            mv.ends_with(|it: char| it.is_ascii_lowercase()) && rest.starts_with('N');
        mv.ends_with(|last: char| last.is_ascii_alphanumeric() || "+#†‡".contains(last))
            && !promotes
            && !promotes_again
            && !matches!(rest.as_bytes(), [b'=', b'A'..=b'Z', ..] | [b'N', b'=' | b'N', ..])
            && Symbol::fill(rest)
    };
    word.char_indices().skip(2).map(|(at, _)| at).find(may_end_at).unwrap_or(word.len())
}

//! What the targets share: ways to choose rules and moves from bytes, and what must hold of any position.

use touchmove::{
    CastlingMode, Color, Playable,
    perft::{Method, Perft},
    variant::{Variant, VariantPosition},
};

/// The start of the variant and castling mode that the first byte picks, and the other bytes.
pub fn rules(data: &[u8]) -> Option<(VariantPosition, &[u8])> {
    let (&choice, rest) = data.split_first()?;
    let name = Variant::names().nth(usize::from(choice % 16)).unwrap_or("chess");
    let mode = if choice < 128 { CastlingMode::Standard } else { CastlingMode::Chess960 };
    Some((Variant::named(name)?.start_in(mode), rest))
}

/// The first line, and the other bytes.
pub fn first_line(data: &[u8]) -> Option<(&str, &[u8])> {
    let end = data.iter().position(|&byte| byte == b'\n')?;
    Some((str::from_utf8(&data[..end]).ok()?, &data[end + 1..]))
}

/// The position after the legal move that `choice` picks.
pub fn step<P: Playable>(position: &P, choice: u8) -> Option<P> {
    let moves = position.legal_moves();
    Some(position.after_unchecked(moves[usize::from(choice).checked_rem(moves.len())?]))
}

/// The FEN and each move's notations read back, and the ways to count agree.
pub fn check_position<P: Playable>(position: &P) {
    let fen = position.to_string();
    let (again, dropped) = position.with_fen(&fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    assert!(again == *position && dropped.is_empty(), "{fen}");
    let moves = position.legal_moves();
    // A long list is sampled, or each check would take its square.
    for &mv in moves.iter().step_by(1 + moves.len() / 24) {
        let (san, uci) = (position.san_unchecked(mv), position.uci(mv));
        assert_eq!(position.judge(&*san), Ok(mv), "{san} in {fen}");
        assert_eq!(position.judge(&*uci), Ok(mv), "{uci} in {fen}");
    }
    let count = |method| Perft::new().method(method).count(position, 2);
    assert_eq!(count(Method::Fast), count(Method::Bulk), "{fen}");
    let winner = position.ending().and_then(|outcome| outcome.winner);
    assert!(
        Color::ALL.iter().all(|&it| !(position.cannot_mate(it) && winner == Some(it))),
        "{fen}"
    );
}

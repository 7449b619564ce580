//! Changing a board by hand.

use touchmove::{Bitboard, Color, LoosePosition, Piece, PieceKind, Setup, Square, Wing};

use super::fen::settled;

/// The letter of each right to castle, in the order of a FEN.
const RIGHTS: [(char, Color, Wing); 4] = [
    ('K', Color::White, Wing::Kingside),
    ('Q', Color::White, Wing::Queenside),
    ('k', Color::Black, Wing::Kingside),
    ('q', Color::Black, Wing::Queenside),
];

/// The board with the piece of this `letter` on `square`, or with none; unless that is a second king.
pub fn put(board: &LoosePosition, square: Square, letter: &str) -> Option<LoosePosition> {
    let (mut setup, piece) = (*board.setup(), letter.chars().next().and_then(Piece::from_letter));
    if let Some(Piece { color, kind: PieceKind::King }) = piece
        && !setup.pieces(color, PieceKind::King).is_subset(square.bitboard())
    {
        return None;
    }
    setup.set_piece(square, piece);
    Some(settled(LoosePosition::new(setup)))
}

/// The board `before` a move, with the changes that have made `edited` of the board `after` it, but
/// for those on the squares that the move changed.
pub fn take_back(
    edited: &LoosePosition,
    after: &LoosePosition,
    before: &LoosePosition,
) -> LoosePosition {
    let mut setup = *before.setup();
    for square in Bitboard::ALL {
        if setup.piece_at(square) == after.setup().piece_at(square) {
            setup.set_piece(square, edited.setup().piece_at(square));
        }
    }
    LoosePosition::new(setup)
}

/// The rooks on one `wing` of `color`'s king.
fn rooks_on(setup: &Setup, color: Color, wing: Wing) -> Bitboard {
    let home = |kind| setup.pieces(color, kind) & Bitboard::rank(color.back_rank());
    let is_on_wing = |&rook: &Square| {
        home(PieceKind::King).first().is_some_and(|king| (rook > king) == (wing == Wing::Kingside))
    };
    home(PieceKind::Rook).into_iter().filter(is_on_wing).collect()
}

/// Some of `KQkq`, in Chess960 too.
pub fn castling_rights(board: &LoosePosition) -> String {
    let setup = board.setup();
    let held = RIGHTS
        .into_iter()
        .filter(|&(_, color, wing)| rooks_on(setup, color, wing).intersects(setup.castling_rights));
    held.map(|(letter, ..)| letter).collect()
}

/// The board with as many of the `wanted` rights as it can have, and no others.
pub fn with_castling_rights(board: &LoosePosition, wanted: &str) -> LoosePosition {
    let mut setup = *board.setup();
    setup.castling_rights = Bitboard::EMPTY;
    for (_, color, wing) in RIGHTS.into_iter().filter(|&(letter, ..)| wanted.contains(letter)) {
        let rooks = rooks_on(&setup, color, wing);
        let outermost = if wing == Wing::Kingside { rooks.last() } else { rooks.first() };
        let held = (rooks & board.setup().castling_rights).first();
        setup.castling_rights.extend(held.or(outermost));
    }
    LoosePosition::new(setup)
}

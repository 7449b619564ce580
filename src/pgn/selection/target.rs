//! A position or a material that a game is to reach, and whether it still can.

use alloc::{format, string::String};

use crate::{
    movegen::State,
    playable::{Playable, View},
    position::{EnPassantMode, Setup},
    types::{Bitboard, CastlingMode, Color, PieceKind, Rank, Square},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Position(Pattern),
    /// How many pieces of each kind the two sides have, in either order.
    Material([[usize; 6]; 2]),
}

/// A placement, and those of a FEN's next three fields that were given.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    setup: Setup,
    turn: Option<Color>,
    castling: Option<Bitboard>,
    en_passant: Option<Option<Square>>,
}

impl Target {
    /// Reads a FEN, or its first fields.
    pub(super) fn position(fen: &str) -> Result<Self, String> {
        // In this mode `KQkq` name the right rooks in both games.
        let mut setup =
            Setup::from_fen(fen, CastlingMode::Chess960).map_err(|it| format!("{it}"))?;
        let rights = setup.castling_rights;
        let void = setup.drop_void_rights();
        if setup.castling_rights != rights {
            return Err(format!("{void}"));
        }
        let words =
            fen.split(|it: char| it.is_whitespace() || it == '_').filter(|it| !it.is_empty());
        let fields = words.skip_while(|word| !word.contains('/')).count();
        // A name such as `startpos` stands for all fields.
        let has = |field| fields == 0 || fields >= field;
        let legal = setup.to_position().map(|it| it.en_passant(EnPassantMode::Legal));
        Ok(Self::Position(Pattern {
            setup,
            turn: has(2).then_some(setup.turn),
            castling: has(3).then_some(rights),
            en_passant: has(4).then_some(legal.unwrap_or(setup.en_passant)),
        }))
    }

    /// Reads `KRPvKR`, `krp vs kr` or `KRP-KR`. The kings may be left out.
    pub(super) fn material(text: &str) -> Option<Self> {
        let text = text.to_ascii_uppercase().replace("VS.", "V").replace("VS", "V");
        let side = |letters: &str| {
            let mut counts = [0; 6];
            for letter in letters.chars().filter(|it| !it.is_whitespace() && *it != '+') {
                counts[PieceKind::from_letter(letter)?.index()] += 1;
            }
            let is_sound = counts[PieceKind::King.index()] <= 1 && counts != [0; 6];
            counts[PieceKind::King.index()] = 1;
            is_sound.then_some(counts)
        };
        // With no `v`, the second king starts the second side.
        let at_king = || text.split_at_checked(text.rfind('K').filter(|_| text.starts_with('K'))?);
        let (first, second) = text.split_once(['V', '-', ':']).or_else(at_king)?;
        Some(Self::Material([side(first)?, side(second)?]))
    }

    #[inline]
    pub(super) fn is_met_by(&self, position: &impl Playable) -> bool {
        let pieces =
            |color, kind: PieceKind| position.by_letter(kind.letter()) & position.by_color(color);
        match self {
            Self::Position(Pattern { setup, turn, castling, en_passant }) => {
                let has_same = |color| {
                    PieceKind::ALL
                        .into_iter()
                        .all(|it| pieces(color, it) == setup.pieces(color, it))
                };
                position.occupied() == setup.occupied()
                    && Color::ALL.into_iter().all(has_same)
                    && turn.is_none_or(|it| it == position.turn())
                    && castling.is_none_or(|it| it == position.castling_rights())
                    && en_passant.is_none_or(|it| it == position.en_passant(EnPassantMode::Legal))
            }
            Self::Material(sides @ [first, second]) => {
                let counts = |color| PieceKind::ALL.map(|kind| pieces(color, kind).len());
                position.occupied().len() == sides.as_flattened().iter().sum::<usize>()
                    && [[*first, *second], [*second, *first]].contains(&Color::ALL.map(counts))
            }
        }
    }

    /// Whether no game can go on from `position` to the target. In chess no piece comes back to the
    /// board, no pawn to its first square, and no right to castle to its rook.
    #[inline]
    pub(super) fn is_out_of_reach(&self, position: &impl Playable) -> bool {
        let View::Standard(position) = position.view() else { return false };
        let state @ State { kinds, castling: rights, .. } = position.state();
        match self {
            Self::Position(Pattern { setup, castling, .. }) => {
                let lacks = |color: Color| {
                    let (pawns, wanted) =
                        (state.side(color) & kinds.pawns, setup.pieces(color, PieceKind::Pawn));
                    let at_home = wanted & Bitboard::rank(Rank::Second.relative_to(color));
                    !at_home.is_subset(pawns)
                        | (pawns.len() < wanted.len())
                        | (state.side(color).len() < setup.by_color(color).len())
                };
                lacks(Color::White)
                    | lacks(Color::Black)
                    | castling.is_some_and(|it| !it.is_subset(*rights))
            }
            Self::Material(sides @ [first, second]) => {
                let pawns = first[PieceKind::Pawn.index()] + second[PieceKind::Pawn.index()];
                kinds.pawns.len() < pawns
                    || state.occupied().len() < sides.as_flattened().iter().sum::<usize>()
            }
        }
    }
}

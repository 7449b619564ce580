//! A variant's moves as text: SAN and UCI notation with its own letters, and drops.

use arrayvec::ArrayVec;

use super::{Definition, Playable, VariantMove, VariantPosition};
use crate::{
    notation::{San, SanMove, SanStep, Uci},
    rules::Examined,
    types::{Bitboard, CastlingMode, PieceKind, Role, Square},
};

/// What a move's text says, before any position is consulted.
#[derive(Clone, Copy)]
pub(super) enum Written {
    OnBoard(SanMove<Role>),
    Drop(Role, Square),
}

impl Definition {
    /// Reads a move by `grammar`, which knows only the pieces of chess: a queen stands in for the
    /// letters of the piece and of the promotion.
    pub(super) fn read_move(
        &self,
        text: &str,
        grammar: fn(&[u8]) -> Option<SanMove>,
    ) -> Option<Written> {
        let role = |letter: u8| Some(self.kind(letter.into())?.role);
        let bare = text.trim_end_matches(['+', '#', '!', '?', ' ']);
        if let ([b'@', file, rank] | [_, b'@', file, rank], false) =
            (bare.as_bytes(), self.settings.extra_moves.is_empty())
        {
            let letter = if bare.len() == 3 { b'P' } else { bare.as_bytes()[0] };
            return Some(Written::Drop(role(letter)?, Square::from_ascii(*file, *rank)?));
        }

        let is_marked = bare.len() < text.len();
        let mut text = ArrayVec::<u8, 16>::try_from(bare.as_bytes()).ok()?;
        let (mut piece, mut promotion) = (role(b'P'), None);
        if let [letter @ (b'A'..=b'O' | b'Q'..=b'Z'), b'a'..=b'z' | b'1'..=b'8' | b':', ..]
        | [letter @ (b'A'..=b'O' | b'Q'..=b'Z'), b'-', b'a'..=b'h', ..] = &mut text[..]
        {
            piece = Some(role(std::mem::replace(letter, b'Q'))?);
        }
        if let [.., b'1'..=b'8' | b'=' | b'/', letter] | [.., b'(', letter, b')'] = &mut text[..]
            && letter.is_ascii_alphabetic()
        {
            let letter = std::mem::replace(letter, b'Q');
            promotion =
                Some(role(letter).or(PieceKind::from_letter(letter.into()).map(Role::from))?);
        }
        // One mark goes back, since only SAN may have any.
        text.try_extend_from_slice(if is_marked { b"+" } else { b"" }).ok()?;
        Some(Written::OnBoard(match grammar(&text)? {
            SanMove::Castle(wing) => SanMove::Castle(wing),
            SanMove::Between { from, to, .. } => SanMove::Between { from, to, promotion },
            SanMove::ByPiece { origins, to, .. } => {
                SanMove::ByPiece { kind: piece?, origins, to, promotion }
            }
        }))
    }
}

impl VariantPosition {
    pub(super) fn write_uci(&self, mv: VariantMove) -> Uci {
        let Some(from) = mv.from() else { return Uci::of_drop(mv.piece(), mv.to) };
        // A king that can reach its castling square by a move of its own castles onto its rook.
        let destination = mv
            .castling()
            .filter(|_| self.castling_mode() == CastlingMode::Standard)
            .map(|wing| wing.king_destination(self.turn()))
            .filter(|&to| self.scene().quiet_route(from, to).is_none());
        Uci::of_step(from, destination.unwrap_or(mv.to), mv.promotion())
    }

    /// As on lichess, `#` marks any move that leaves the game won or lost.
    pub(super) fn write_san(&self, mv: VariantMove) -> San {
        let mut san = match (mv.castling(), mv.from()) {
            (Some(wing), _) => San::of_castling(wing),
            (_, Some(from)) => San::of_step(self.san_step(mv, from)),
            (_, None) => San::of_drop(mv.piece(), mv.to),
        };
        let next = self.after_unchecked(mv);
        if next.ending().is_some_and(|outcome| outcome.winner.is_some()) {
            san.mark(b'#');
        } else if next.is_check() {
            san.mark(b'+');
        }
        san
    }

    fn san_step(&self, mv: VariantMove, from: Square) -> SanStep {
        let (letter, to, is_capture) = (mv.piece(), mv.to, self.scene().victim(mv).is_some());
        let is_rival =
            |other: &VariantMove| (other.piece(), other.to, other.castling()) == (letter, to, None);
        let others = self.legal_moves().into_iter().filter(is_rival).filter_map(|it| it.from());
        let mut rivals = others.collect::<Bitboard>() & !from.bitboard();
        if letter == 'P' {
            // SAN takes a pawn to stay on its file unless it captures. Otherwise it needs both squares.
            let is_plain = (from.file() != to.file()) == is_capture
                && !rivals.intersects(Bitboard::file(from.file()));
            rivals = Bitboard::ALL.when(!is_plain);
        }
        SanStep { letter, from, to, rivals, is_capture, promotion: mv.promotion() }
    }
}

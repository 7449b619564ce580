//! The rules that a move must pass, in the order in which a player would want to hear of them.
//!
//! They are slow and plain, and share nothing with the move generator but the attack tables and
//! the castling squares. Each may take for granted that those before it have passed.

use super::Reason;
use crate::{
    attacks,
    movegen::{castling::CastlingPath, en_passant},
    position::{EnPassantMode, Position},
    types::{Bitboard, File, Piece, PieceKind, Rank, Square, Wing},
};

type Verdict = Result<(), Reason>;

/// One of the mover's own pieces on its way to another square, other than by castling.
pub(super) struct Step<'a> {
    pub(super) position: &'a Position,
    pub(super) kind: PieceKind,
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) promotion: Option<PieceKind>,
}

impl Step<'_> {
    /// The first rule that is broken, with the number of rules passed before it.
    pub(super) fn first_broken_rule(&self) -> Option<(usize, Reason)> {
        let rules = [
            Self::target_is_not_ours,
            Self::piece_moves_that_way,
            Self::diagonal_pawn_captures,
            Self::path_is_clear,
            Self::king_is_safe,
            Self::promotion_fits,
        ];
        rules.iter().enumerate().find_map(|(passed, rule)| Some((passed, rule(self).err()?)))
    }

    fn is_pawn_capture(&self) -> bool {
        self.kind == PieceKind::Pawn && self.from.file() != self.to.file()
    }

    /// The pawn that this takes en passant, pinned or not.
    fn en_passant_victim(&self) -> Option<Square> {
        (self.is_pawn_capture() && self.position.en_passant(EnPassantMode::Always) == Some(self.to))
            .then(|| en_passant::victim(self.position.turn(), self.to))
    }

    fn target_is_not_ours(&self) -> Verdict {
        match self.position.piece_at(self.to) {
            Some(occupant) if occupant.color == self.position.turn() && self.to != self.from => {
                Err(Reason::OwnPieceOnTarget { occupant, to: self.to })
            }
            _ => Ok(()),
        }
    }

    fn piece_moves_that_way(&self) -> Verdict {
        let Self { kind, from, to, .. } = *self;
        let turn = self.position.turn();
        let is_at_home = from.rank() == Rank::Second.relative_to(turn);
        let is_push =
            to == from.step(turn.forward()) || is_at_home && to == from.step(2 * turn.forward());
        if attacks::unobstructed(Piece::new(turn, kind), from).contains(to)
            || kind == PieceKind::Pawn && is_push
        {
            return Ok(());
        }
        Err(Reason::NotHowItMoves { piece: kind, from, to })
    }

    fn diagonal_pawn_captures(&self) -> Verdict {
        let Self { position, from, to, .. } = *self;
        if !self.is_pawn_capture()
            || position.occupied().contains(to)
            || self.en_passant_victim().is_some()
        {
            return Ok(());
        }
        let victim = en_passant::victim(position.turn(), to);
        let looks_like_en_passant = to.rank() == Rank::Sixth.relative_to(position.turn())
            && position.pieces(!position.turn(), PieceKind::Pawn).contains(victim);
        Err(if looks_like_en_passant {
            Reason::EnPassantExpired { from, victim }
        } else {
            Reason::NothingToCapture { from, to }
        })
    }

    fn path_is_clear(&self) -> Verdict {
        let Self { kind, from, to, .. } = *self;
        let is_push = kind == PieceKind::Pawn && !self.is_pawn_capture();
        let blockers =
            (attacks::between(from, to) | to.bitboard().when(is_push)) & self.position.occupied();
        let nearest = if from < to { blockers.first() } else { blockers.last() };
        nearest.map_or(Ok(()), |at| Err(Reason::PathBlocked { piece: kind, from, at }))
    }

    fn king_is_safe(&self) -> Verdict {
        let Self { position, kind, from, to, .. } = *self;
        let king = if kind == PieceKind::King { to } else { position.king(position.turn()) };
        let captured = self.en_passant_victim().unwrap_or(to);
        let occupied = position.occupied() & !(from.bitboard() | captured) | to;
        let by =
            position.state().attackers(king, !position.turn(), occupied) & !captured.bitboard();
        let newly_exposed = by & !position.checkers();
        if by.is_empty() {
            Ok(())
        } else if kind == PieceKind::King {
            Err(Reason::KingMovesIntoCheck { to, by })
        } else if newly_exposed.is_empty() {
            Err(Reason::KingLeftInCheck { king, by })
        } else {
            Err(Reason::Pinned { piece: kind, from, king, by: newly_exposed })
        }
    }

    fn promotion_fits(&self) -> Verdict {
        let to = self.to;
        match (self.kind == PieceKind::Pawn && Bitboard::BACK_RANKS.contains(to), self.promotion) {
            (true, None) => Err(Reason::PromotionMissing { to }),
            (true, Some(promotion @ (PieceKind::Pawn | PieceKind::King))) => {
                Err(Reason::WrongPromotionPiece { to, promotion })
            }
            (false, Some(_)) => Err(Reason::NotAPromotion { to }),
            _ => Ok(()),
        }
    }
}

impl Position {
    /// Why the move between two squares is illegal, or `None` if it is legal. The squares mean
    /// what they do in [`Position::find_move`].
    ///
    /// This walks the rules one by one. [`Position::judge`] does so only for a move that is illegal.
    pub fn why_illegal(
        &self,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Option<Reason> {
        let Some(piece) = self.piece_at(from) else { return Some(Reason::NoPiece { from }) };
        if piece.color != self.turn() {
            return Some(Reason::NotYourPiece { piece, from });
        }
        match self.wing_meant_by(from, to) {
            Some(wing) => {
                self.may_castle(wing).err().or(promotion.map(|_| Reason::NotAPromotion { to }))
            }
            None => Some(
                Step { position: self, kind: piece.kind, from, to, promotion }
                    .first_broken_rule()?
                    .1,
            ),
        }
    }

    /// The wing, if the move is the king's to a castling rook, or looks like standard castling.
    fn wing_meant_by(&self, from: Square, to: Square) -> Option<Wing> {
        let turn = self.turn();
        let rook = self.castling_rook_for(from, to).unwrap_or(to);
        if from == self.king(turn) && (self.castling_rights() & self.by_color(turn)).contains(rook)
        {
            return Some(Wing::of(from, rook));
        }
        let is_king_at_home =
            from == self.king(turn) && from == Square::new(File::E, turn.back_rank());
        Wing::ALL.into_iter().find(|wing| {
            is_king_at_home
                && self.castling_rook(turn, *wing).is_none()
                && [wing.king_destination(turn), wing.corner(turn)].contains(&to)
        })
    }

    pub(super) fn may_castle(&self, wing: Wing) -> Verdict {
        let (turn, king) = (self.turn(), self.king(self.turn()));
        let rook = self.castling_rook(turn, wing).ok_or(Reason::NoCastlingRight { king, wing })?;
        let path = CastlingPath::new(turn, king, rook);
        let blame = |by: Bitboard, reason: &dyn Fn(Bitboard) -> Reason| {
            if by.is_empty() { Ok(()) } else { Err(reason(by)) }
        };

        blame(path.must_be_empty & self.occupied(), &|by| Reason::CastlingBlocked { king, by })?;
        blame(self.checkers(), &|by| Reason::CastlingOutOfCheck { king, by })?;
        for through in attacks::between(king, path.king_to) {
            blame(self.attackers(through, !turn), &|by| Reason::CastlingThroughCheck {
                through,
                by,
            })?;
        }
        let castled = self.occupied() ^ king ^ rook | path.king_to | path.rook_to;
        let to = path.king_to;
        blame(self.state().attackers(to, !turn, castled), &|by| Reason::CastlingIntoCheck {
            to,
            by,
        })
    }
}

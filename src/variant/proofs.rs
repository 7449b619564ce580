//! Who cannot win: by a variant's own proofs, and by those of chess wherever they hold.

use super::{Definition, VariantPosition};
use crate::{
    position::Position,
    types::{Color, PieceKind, Rank},
};

impl Definition {
    /// Whether it differs from chess only in its other pieces, and in what has no bearing on a mate.
    fn is_won_as_chess_is(&self) -> bool {
        let it = &self.settings;
        it.royal.is_some_and(|letter| self.role(letter) == PieceKind::King)
            && self.starts_with_king == [true; 2]
            && self.role('P') == PieceKind::Pawn
            && it.double_step_ranks.iter().eq(&[Rank::Second])
            && it.effects.is_empty()
            && it.immunities.is_empty()
            && it.extra_moves.is_empty()
            && it.move_rules.is_empty()
            && it.endings.is_empty()
            && it.ending_without_moves.is_none()
    }

    fn promotes_as_in_chess(&self, color: Color) -> bool {
        let choices = &self.settings.promotions[color.index()];
        !choices.is_empty() && choices.chars().all(|letter| self.role(letter).kind().is_some())
    }
}

impl VariantPosition {
    /// The position of chess whose proofs hold here for as long as no fairy piece arises.
    fn twin_in_chess(&self) -> Option<Position> {
        self.variant.0.is_won_as_chess_is().then(|| self.as_if_chess())?
    }

    /// Whether `color` lacks the pieces to win.
    pub(crate) fn lacks_material(&self, color: Color) -> bool {
        let (rules, scene) = (&*self.variant.0, self.scene());
        // Against a pawn only a bare king falls short, so what the pawn becomes does not matter.
        rules.settings.proof_by_material.as_ref().is_some_and(|proof| proof(&scene, color))
            || rules.is_won_as_chess_is() && !scene.by_color(color).has_several()
            || self.twin_in_chess().is_some_and(|twin| twin.has_insufficient_material(color))
    }

    /// Whether this is a variant's position in which play could go on, but neither side can win.
    pub(crate) fn is_played_out(&self) -> bool {
        !self.variant.is_standard()
            && Color::ALL.into_iter().all(|color| self.cannot_win(color, Position::PROOF_BUDGET))
            && self.ending().is_none()
    }

    /// Whether it is proven that `color` cannot win, with at most `budget` positions visited.
    pub(crate) fn cannot_win(&self, color: Color, budget: usize) -> bool {
        if let Some(standard) = self.to_standard() {
            return standard.cannot_mate_within(color, budget);
        }
        if let Some(outcome) = self.ending() {
            return outcome.winner != Some(color);
        }
        let (rules, scene) = (&*self.variant.0, self.scene());
        let stays_chess =
            |side| scene.pieces(side, 'P').is_empty() || rules.promotes_as_in_chess(side);
        let as_in_chess = |twin: Position| {
            if Color::ALL.into_iter().all(stays_chess) {
                twin.cannot_mate_within(color, budget)
            } else {
                twin.is_locked_out(color)
            }
        };
        self.lacks_material(color)
            || rules.settings.proof_by_position.as_ref().is_some_and(|proof| proof(&scene, color))
            || self.twin_in_chess().is_some_and(as_in_chess)
    }
}

//! Telling one bug from another, by what the wrong moves have in common.

use super::disagreement::{Cause, Disagreement, ExtraMove};
use crate::{
    notation::UciMove,
    playable::{AnyPosition, Playable},
    position::EnPassantMode,
    rules::Reason,
    variant::VariantMove,
};

/// The kind of a legal move. Moves of one kind usually come from the same code in a generator.
fn kind_of(position: &AnyPosition, mv: VariantMove) -> String {
    let piece = position.moved_by(mv);
    match mv.from() {
        _ if mv.castling().is_some() => "castling".into(),
        _ if mv.is_en_passant() => "en passant".into(),
        _ if mv.promotion() == Some('Q') => "promotion".into(),
        _ if mv.promotion().is_some() => "underpromotion".into(),
        None => "drop".into(),
        Some(_) => format!("{piece} move"),
    }
}

/// The kind of a legal move for a bug in make, where capturing a castling rook is a special case.
pub(super) fn change_by(position: &AnyPosition, mv: VariantMove) -> String {
    let rooks = position.castling_rights() & position.by_color(!position.turn());
    let takes_a_right = rooks.contains(mv.to());
    if takes_a_right { "capture of a castling rook".into() } else { kind_of(position, mv) }
}

impl Disagreement {
    /// The reasons for this disagreement, such as `missing en passant`.
    pub(super) fn reasons(&self) -> Vec<String> {
        let Self { position, .. } = self;
        let of = |verb: &str, &mv: &VariantMove| format!("{verb} {}", kind_of(position, mv));
        let mut reasons: Vec<_> = match self.cause {
            Cause::Generation => (self.missing.iter().map(|mv| of("missing", mv)))
                .chain(self.duplicates.iter().map(|mv| of("duplicate", mv)))
                .chain(self.extra.iter().map(|it| format!("extra move: {}", self.fault_of(it))))
                .chain(self.wrong_count.map(|_| "wrong number of moves".into()))
                .collect(),
            Cause::Make => {
                Vec::from_iter(self.culprit.iter().map(|it| format!("wrong after {it}")))
            }
            Cause::IgnoredMoves => Vec::from(["ignored the moves".into()]),
            Cause::Unmake => Vec::from(["wrong only inside a deeper count".into()]),
            Cause::Sum => Vec::from(["wrong sum".into()]),
            Cause::Unsteady => Vec::from(["right when asked again".into()]),
        };
        reasons.sort_unstable();
        reasons.dedup();
        reasons
    }

    fn fault_of(&self, (text, reason): &ExtraMove) -> String {
        let is_en_passant = text.parse::<UciMove>().is_ok_and(|written| {
            self.position.by_letter('P').contains(written.from())
                && self.position.en_passant(EnPassantMode::Always) == Some(written.to())
        });
        match reason {
            Reason::Pinned { .. } | Reason::KingLeftInCheck { .. } if is_en_passant => {
                "en passant into check".into()
            }
            _ => reason.name().replace('_', " "),
        }
    }
}

//! Pawns that will never move again, which several proofs ask about.

use crate::{
    types::{Bitboard, Color},
    variant::Scene,
};

/// The squares that `color`'s pawns attack.
pub(super) fn pawn_attacks(scene: &Scene<'_>, color: Color) -> Bitboard {
    let (pawns, forward) = (scene.pieces(color, 'P'), if color == Color::White { 1 } else { -1 });
    pawns.offset(-1, forward) | pawns.offset(1, forward)
}

/// Whether every pawn has a pawn in front of it, and none has a pawn to capture.
pub(super) fn are_pawns_rammed(scene: &Scene<'_>) -> bool {
    let [white, black] = Color::ALL.map(|color| scene.pieces(color, 'P'));
    (white.offset(0, 1) | black.offset(0, -1)).is_subset(white | black)
        && !pawn_attacks(scene, Color::White).intersects(black)
        && scene.moves().iter().all(|mv| !mv.is_en_passant())
}

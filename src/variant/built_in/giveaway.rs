//! Giveaway: Antichess with castling.

use super::antichess;
use crate::variant::Builder;

pub(super) fn define(variant: &mut Builder) {
    antichess::immobility(antichess::pieces_to_lose(variant)).castling_piece('K');
    antichess::prove_draws(variant);
}

//! Chigorin chess: knights and a chancellor against bishops and a queen.

use super::lone_king::has_lone_king;
use crate::variant::Builder;

pub(super) fn define(variant: &mut Builder) {
    variant
        .piece('C', "chancellor", "RN")
        .start("rbbqkbbr/pppppppp/8/8/8/8/PPPPPPPP/RNNCKNNR w KQkq - 0 1")
        .promotions("QCRBN")
        .cannot_mate(has_lone_king);
}

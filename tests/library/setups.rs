//! What a set-up tells, playable or not.

use touchmove::{Bitboard, CastlingMode, Color, PieceKind, Playable, Position, Setup, Square};

use crate::positions::Positions;

#[test]
fn a_set_up_has_its_position_s_attacks_and_pins() {
    for position in Positions::new(18).take(500) {
        let setup = position.to_setup();
        for (square, color) in Bitboard::ALL.into_iter().zip(Color::ALL.into_iter().cycle()) {
            let attackers = position.attackers(square, color);
            assert_eq!(setup.attackers(square, color), attackers);
            for from in position.by_color(color) {
                assert_eq!(setup.attacks_from(from).contains(square), attackers.contains(from));
            }
        }
        for color in Color::ALL {
            let is_pinned = |&square: &Square| setup.pin_line(square, color).is_some();
            let pinned: Bitboard = position.by_color(color).into_iter().filter(is_pinned).collect();
            assert_eq!(pinned, position.pinned(color), "{position}");
        }
    }
}

#[test]
fn a_mirror_image_swaps_the_sides() {
    let setup = Setup::from_fen("r3k3/8/8/8/3pP3/8/8/4K2R b Kq e3 0 7", CastlingMode::Standard);
    assert_eq!(setup.unwrap().mirrored().fen(), "4k2r/8/8/3Pp3/8/8/8/R3K3 w Qk e6 0 7");
}

#[test]
fn bitboards_must_agree_with_each_other() {
    let start = Position::start();
    let (colors, kinds) =
        (Color::ALL.map(|it| start.by_color(it)), PieceKind::ALL.map(|it| start.by_kind(it)));
    assert!(Setup::from_bitboards(colors, kinds).unwrap().fen().starts_with(&start.fen()[..46]));
    for square in [Square::E2, Square::E4] {
        let (mut two_colors, mut two_kinds) = (colors, kinds);
        two_colors[1] |= square;
        two_kinds[3] |= square;
        assert_eq!(Setup::from_bitboards(two_colors, kinds), None);
        assert_eq!(Setup::from_bitboards(colors, two_kinds), None);
    }
}

#[test]
fn a_short_fen_has_white_to_move_and_no_rights() {
    for (fields, expected) in [("", "w -"), (" b", "b -"), (" b q ", "b q"), (" b q -", "b q")] {
        let (read, _) =
            Position::start().with_short_fen(&format!("r3k3/8/8/8/8/8/8/4K3{fields}")).unwrap();
        assert_eq!(read.to_string(), format!("r3k3/8/8/8/8/8/8/4K3 {expected} - 0 1"));
    }
}

//! Horde: thirty-six pawns with no king against a whole army.

use crate::{
    types::{Bitboard, Color, Rank},
    variant::{Builder, Scene, Verdict},
};

pub(super) fn define(variant: &mut Builder) {
    annihilation(variant)
        .start("rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1")
        .double_step_ranks(&[Rank::First, Rank::Second])
        .cannot_mate(|scene, color| color == Color::White && !can_build_a_mate(scene))
        .cannot_mate_by_position(|scene, _| is_fortress(scene));
}

/// A side that has no piece left on the board loses.
pub fn annihilation(variant: &mut Builder) -> &mut Builder {
    variant.ending("annihilation", |scene| {
        let loser = Color::ALL.into_iter().find(|&color| scene.by_color(color).is_empty())?;
        Some(Verdict::Win(!loser))
    })
}

/// White has pieces, but will have no move whatever Black plays.
fn is_fortress(scene: &Scene<'_>) -> bool {
    let is_stalemate =
        |next: Scene<'_>| !next.by_color(Color::White).is_empty() && next.moves().is_empty();
    scene.turn() == Color::Black
        && scene.moves().iter().all(|mv| is_stalemate(scene.after_unchecked(mv)))
}

/// The least pieces with which a mate can be set up: White's, and Black's that hem their king in.
/// `L` and `D` are bishops of opposite shades. The tests search for any mate that this misses, but
/// for a double check by two bishops or two knights, which no move can give.
const MATES: &str = "QQ QR QN QL RR RN RLL RLD NNN NNL NLL NLD LLD \
                     Qr Qll Rrn Ldd \
                     Nqrn Nqrd Nqnn Nqnd Nrrn Nrrd Nrnn Nrnd Nrld Nnnn Nnnd Nnld \
                     RLq RLr RLn RLd \
                     NNn NNd \
                     NLd NLqq NLqr NLqn NLrr NLrn NLnn \
                     LDl LDqn LDrn \
                     LLnn LLnd";

/// Whether both sides have the pieces for one of the [`MATES`], if pawns become what is missing.
pub(super) fn can_build_a_mate(scene: &Scene<'_>) -> bool {
    let has_its_part = |mate: &str, color, light: Bitboard| {
        let missing = |(mut letter, pieces): (u8, Bitboard)| {
            if color == Color::Black {
                letter.make_ascii_lowercase();
            }
            let needed = mate.bytes().filter(|&it| it == letter).count();
            needed.saturating_sub((pieces & scene.by_color(color)).len())
        };
        let [queens, rooks, knights, bishops] = ['Q', 'R', 'N', 'B'].map(|it| scene.by_kind(it));
        let kinds = [
            (b'Q', queens),
            (b'R', rooks),
            (b'N', knights),
            (b'L', bishops & light),
            (b'D', bishops - light),
        ];
        kinds.into_iter().map(missing).sum::<usize>() <= scene.pieces(color, 'P').len()
    };
    MATES.split(' ').any(|mate| {
        let can_be_built =
            |light| Color::ALL.into_iter().all(|color| has_its_part(mate, color, light));
        can_be_built(Bitboard::LIGHT) || can_be_built(Bitboard::DARK)
    })
}

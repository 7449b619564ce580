//! Finds the white moves whose effect on Black's replies the [`weights`](super::weights) cannot
//! predict.
//!
//! These masks may hold too many squares, which only costs time. They must never hold too few.
//!
//! ```text
//! 8   . . . . r . k .
//! 7   . . . . . . . .
//! 6   . . . . . . n .     The knight on g4 uncovers a pin wherever it goes, so each of its moves
//! 5   . . . . . . . .     disturbs the legality of Black's, and is played and counted in full.
//! 4   . . . . . . N .
//! 3   . . . . . . . .     Ra1-a7 only takes f7, g7 and h7 from the king. The king's moves are
//! 2   . . . . . . R .     counted again, and the rest are summed by weight.
//! 1   R . . . . . . K
//!     a b c d e f g h     Ra1-b1 disturbs nothing.
//! ```

use super::{
    boards::Boards,
    castling::Castlings,
    geometry::{Ray, king_attacks, knight_attacks, leaper_attacks, pawn_attacks},
    pins::Pins,
    release::Release,
};
use crate::{
    attacks::Axis,
    cpu::Lanes,
    types::{
        Bitboard,
        Color::{Black, White},
        PieceKind, Rank,
    },
};

/// The squares on which a white piece affects something, such as where Black's king can go. Some
/// squares matter for any piece, and others only for one kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Sensitive<L> {
    any_piece: L,
    pawn: L,
    knight: L,
    diagonal: L,
    orthogonal: L,
    king: L,
}

impl<L: Lanes> Sensitive<L> {
    /// The squares from which a white pawn or knight attacks one of the `targets`.
    #[cfg_attr(optimized, inline(always))]
    fn to_leapers(boards: &Boards<L>, targets: L) -> Self {
        let (none, pawn) = (L::zero(), pawn_attacks(Black, targets));
        let knight =
            if (boards.white & boards.knights).any() { knight_attacks(targets) } else { none };
        Self { any_piece: none, pawn, knight, diagonal: none, orthogonal: none, king: none }
    }

    #[cfg_attr(optimized, inline(always))]
    fn add_line(&mut self, axis: Axis, for_sliders: L, for_any_piece: L) {
        let sliders = if axis.is_diagonal() { &mut self.diagonal } else { &mut self.orthogonal };
        *sliders = *sliders | for_sliders;
        self.any_piece = self.any_piece | for_any_piece;
    }

    /// The squares that matter to a piece of `kind`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn to(&self, kind: PieceKind) -> L {
        self.any_piece
            | match kind {
                PieceKind::Pawn => self.pawn,
                PieceKind::Knight => self.knight,
                PieceKind::Bishop => self.diagonal,
                PieceKind::Rook => self.orthogonal,
                PieceKind::Queen => self.diagonal | self.orthogonal,
                PieceKind::King => self.king,
            }
    }

    /// The squares that matter whatever the piece.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn for_any_piece(&self) -> L {
        self.any_piece
    }
}

/// Where a white move must not start or end if Black's replies are to be summed by weight. The same
/// rays give White's attacks and Black's pins.
#[derive(Clone, Copy, Default)]
pub(super) struct Disturbance<L> {
    /// The move may give check, make or break a pin, or change a promotion. Only
    /// [`Sensitive::for_any_piece`] applies to the square that it leaves.
    pub(super) of_legality: Sensitive<L>,
    /// The move may change where Black's king can go.
    pub(super) of_king: Sensitive<L>,
    /// The squares that White's pawns, knights and king attack.
    pub(super) by_leapers: L,
    /// The squares that White's other pieces attack.
    pub(super) by_sliders: L,
    pub(super) black_pins: Pins<L>,
    /// The white pieces that give a discovered check by moving along their file.
    pub(super) screens: L,
    pub(super) release: Release<L>,
    /// The squares on which White's attacks decide the moves of Black's king.
    king_zone: L,
}

impl<L: Lanes> Disturbance<L> {
    /// The first step, which leaves out White's sliders.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn start(&mut self, boards: &Boards<L>, castlings: &Castlings) {
        let king = boards.king(Black);
        // White's attacks matter on `king_zone`, and White's pieces matter on the castling paths.
        let mut king_zone = king_attacks(king) & !boards.black;
        let mut castling_lanes = L::zero();
        if boards.castling(Black).any() {
            for castling in castlings {
                let is_open = castling.legal(boards.castling(Black), boards.black, L::zero());
                king_zone = king_zone | L::splat(castling.must_be_safe).when(is_open) & !king;
                castling_lanes = castling_lanes | L::splat(castling.must_be_empty).when(is_open);
            }
        }

        self.of_legality = Sensitive::to_leapers(boards, king);
        self.of_king = Sensitive {
            // A capture may open a square to the king, or end a right to castle.
            any_piece: castling_lanes | king_attacks(king) & boards.black | boards.castling(Black),
            king: king_attacks(king_zone),
            ..Sensitive::to_leapers(boards, king_zone)
        };
        let none = L::zero();
        (self.by_leapers, self.by_sliders) = (leaper_attacks(boards, White), none);
        (self.black_pins, self.screens, self.king_zone) = (Pins::default(), none, king_zone);
        (self.release.pinner, self.release.line) = (none, none);
    }

    /// Adds White's sliders along `axis`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn add_axis(&mut self, boards: &Boards<L>, axis: Axis) {
        let sliders = boards.white & axis.sliders(boards);
        if sliders.any() {
            let [up, down] = &axis.rays(boards.empty());
            self.add_direction(boards, axis, up, down.attacks(sliders));
            self.add_direction(boards, axis, down, up.attacks(sliders));
        }
    }

    /// The squares that White attacks.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn attacked(&self) -> L {
        self.by_leapers | self.by_sliders
    }

    /// The last step.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn finish(&mut self, boards: &Boards<L>) {
        let sensitive = &mut self.of_legality.any_piece;
        let release = &mut self.release;
        // A promotion is four moves, but the weights count it as one.
        let promoting = boards.black & boards.pawns & L::splat(Bitboard::rank(Rank::Second).bits());
        if promoting.any() {
            let reach = pawn_attacks(Black, promoting) | Axis::File.forward(Black).of(promoting);
            *sensitive = *sensitive | promoting | reach;
            release.pinner = release.pinner.unless(promoting);
        }
        if release.pinner.any() {
            release.finish(boards, &self.black_pins);
            *sensitive = *sensitive & !release.pinner;
        }
    }

    /// Adds one direction from the king. `ray` points outward, and `inward` is what White's sliders
    /// attack in the opposite direction.
    #[cfg_attr(optimized, inline(always))]
    fn add_direction(&mut self, boards: &Boards<L>, axis: Axis, ray: &Ray<L>, inward: L) {
        self.by_sliders = self.by_sliders | inward;
        let king = boards.king(Black);
        if ray.step.of(king).any() {
            // Follow the line through the first piece to the second. A slider checks from the first
            // stretch, and pins from the second if the first piece is black.
            let to_first = ray.attacks(king);
            let to_second = ray.attacks(to_first & !boards.empty());
            let behind_shield = to_second.when(to_first & boards.black);
            self.of_legality.add_line(axis, to_first | behind_shield, L::zero());
            if ((to_first | to_second) & inward).any() {
                self.add_loaded_line(boards, axis, ray, [to_first, to_second], inward);
            }
        }

        // A piece that enters or leaves the line between a slider and the zone changes the attacks
        // on it.
        let sees_zone = ray.attacks(self.king_zone);
        self.of_king.add_line(axis, sees_zone, sees_zone & inward & !boards.black);
    }

    /// Adds a line from the king on which a white slider attacks the first or the second piece.
    #[cfg_attr(optimized, inline(always))]
    fn add_loaded_line(
        &mut self,
        boards: &Boards<L>,
        axis: Axis,
        ray: &Ray<L>,
        [to_first, to_second]: [L; 2],
        inward: L,
    ) {
        let (line, second) = (to_first | to_second, to_second & !boards.empty());
        let (pinned, screen) = (to_first & inward & boards.black, to_first & inward & boards.white);
        // If one piece of each colour stands before the slider, the white one uncovers a pin.
        let uncovers_pin = (line & boards.white).when(second & inward).when(line & boards.black);
        let pinner = second.when(pinned);
        self.of_legality.add_line(axis, L::zero(), screen | uncovers_pin | line.when(pinned));
        self.black_pins.add(axis, pinned);
        self.release.pinner = self.release.pinner | pinner & !inward;
        self.release.line = self.release.line | to_second.when(pinned) | ray.attacks(pinner);
        if axis != Axis::File {
            self.screens = self.screens | screen;
        }
    }
}

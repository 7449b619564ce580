//! A square's *weight* is the number of moves that Black loses when a white piece stands on it.
//!
//! A quiet white move gives Black back the weight of its origin, and takes away the weight of its
//! destination. Knights add no weight, since they can go to a square whether it is empty or holds a
//! white piece.
//!
//! ```text
//!     the parent           the weights
//! 8   . . . . . . . k      .  .  .  .  .  .  .  .
//! 7   . . . p . . . .      1  .  .  .  .  .  .  .
//! 6   . . . . . . . .      2  . -1  2 -1  .  .  .
//! 5   r . N . . . . .      .  1  5  1  .  .  .  .
//! 4   . . . . . . . .      3  .  .  .  .  .  .  .
//! 3   . . . . . . . .      2  .  .  .  .  .  .  .
//! 2   . . . . . . . .      1  .  .  .  .  .  .  .
//! 1   . . . . . . K .      .  .  .  .  .  .  .  .
//!     a b c d e f g h      a  b  c  d  e  f  g  h
//! ```
//!
//! If White passed, the rook would have 9 moves and the pawn 2. The knight on c5 keeps the rook from
//! five squares, a piece on d6 would stop both pushes, and one on e6 would give the pawn a capture.
//! So without playing them:
//!
//! | move | Black's moves, the king's aside |
//! |---|---|
//! | Ne4 | 11 + 5 − 0 = 16 |
//! | Na4 | 11 + 5 − 3 = 13 |
//! | Ne6 | 11 + 5 + 1 = 17 |
//!
//! Together that is 3 × (11 + 5) less the weights of the set {e4, a4, e6}, which is how
//! [`white_moves`](super::white_moves) adds up all of a piece's moves at once.
//!
//! A capture is summed in the same way. The weight of a black piece's square is the number of that
//! piece's moves, less one for each black piece that can recapture there.

use super::{
    boards::Boards,
    disturbance::Disturbance,
    geometry::{Ray, Step, knight_attacks},
    pins::{PawnTargets, Pins},
    safety::Safety,
    square_counts::SquareCounts,
};
use crate::{
    attacks::Axis,
    cpu::Lanes,
    types::{
        Bitboard,
        Color::{Black, White},
        Rank,
    },
};

/// What is added to each weight, so that none is negative.
pub(super) const BIAS: u64 = 2;

/// Black's moves other than the king's, and how White's moves change their number.
#[derive(Clone, Copy, Default)]
pub(super) struct Weights<L> {
    /// How many there would be if White passed, as a sum of [tallies](Lanes::tally).
    pub(super) piece_moves: L,
    /// The squares where a white piece stands or may go.
    wanted: L,
    /// Each square's weight plus [`BIAS`], before `defenders` is subtracted. Sliders add at most 27
    /// to a weight, and pushes at most 2. It is right only on the `wanted` squares.
    pub(super) by_square: SquareCounts<L>,
    /// The black pieces that White attacks.
    pub(super) victims: L,
    /// For each of those pieces, how many black knights and sliders could recapture on its square.
    pub(super) defenders: SquareCounts<L>,
    /// A superset of the squares of the white pieces that stand on a non-zero weight.
    pub(super) weighted: L,
    /// What Black's sliders attack, along each axis and in each of its directions.
    pub(super) attacked: [[L; 2]; 4],
    /// Both squares of each double push.
    pub(super) double_pushes: L,
}

impl<L: Lanes> Weights<L> {
    /// The first step, which leaves out Black's sliders.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn start(&mut self, boards: &Boards<L>, disturbance: &Disturbance<L>) {
        let (attacked, pins) = (disturbance.attacked(), &disturbance.black_pins);
        let pawns = boards.white & boards.pawns;
        self.wanted = boards.white | attacked | Step(0, 1).of(pawns) | Step(0, 2).of(pawns);
        self.victims = boards.black & attacked;
        self.defenders = SquareCounts::zero();
        self.piece_moves = self.add_pawns(boards, pins);
        self.add_knights(boards, pins);
    }

    /// Adds Black's sliders along `axis`. The same rays add to the safety of White's king.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn add_axis(
        &mut self,
        boards: &Boards<L>,
        axis: Axis,
        black_pins: &Pins<L>,
        white: &mut Safety<L>,
    ) {
        let sliders = boards.black & axis.sliders(boards);
        if !sliders.any() {
            self.attacked[axis as usize] = [L::zero(); 2];
            return;
        }
        let rays @ [up, down] = &axis.rays(boards.empty());
        let mut attacked = white.add_axis(boards, White, axis, rays);
        let free = sliders & !black_pins.frozen(axis);
        if (sliders ^ free).any() {
            attacked = [up.attacks(free), down.attacks(free)];
        }
        self.add_sliders(boards, axis, rays, free, attacked);
    }

    /// What Black's sliders attack along `axis`. A move along it from such a square is *entangled*:
    /// it starts and ends in the way of the same black piece, so its two weights are not independent.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn attacked_along(&self, axis: Axis) -> L {
        let [up, down] = self.attacked[axis as usize];
        up | down
    }

    /// Adds the weights due to Black's pawns, and returns a tally of their moves.
    #[cfg_attr(optimized, inline(always))]
    fn add_pawns(&mut self, boards: &Boards<L>, pins: &Pins<L>) -> L {
        let (forward, back) = (Axis::File.forward(Black), Axis::File.forward(White));
        let blocks_push = pins.advanced_pawns(boards, Black, Axis::File) & !boards.black;
        let first_step = blocks_push & L::splat(Bitboard::rank(Rank::Sixth).bits());
        let blocks_double_push = first_step & back.of(boards.empty())
            | forward.of(first_step & boards.empty()) & !boards.black;
        let rising = pins.advanced_pawns(boards, Black, Axis::Rising);
        let falling = pins.advanced_pawns(boards, Black, Axis::Falling);
        self.double_pushes = first_step | forward.of(first_step);
        self.weighted = blocks_push | self.double_pushes | blocks_double_push | rising | falling;

        let targets @ PawnTargets { push, double_push, capture_rising, capture_falling } =
            pins.pawn_targets(boards, Black, !boards.black);
        // `blocks_push` and `blocks_double_push` weigh the squares in front of a pawn. The pawn's
        // own pushes weigh its own square, since capturing it removes them.
        let pushes = [blocks_push | back.of(push), blocks_double_push | Step(0, 2).of(double_push)];
        self.by_square = SquareCounts::sum_of(pushes);
        self.by_square.add(SquareCounts::digits_of([!rising, !falling]));
        if (capture_rising | capture_falling).any() {
            let rising = Axis::Rising.forward(White).of(capture_rising);
            let falling = Axis::Falling.forward(White).of(capture_falling);
            self.by_square.add(SquareCounts::digits_of([rising, falling]));
        }
        targets.tally()
    }

    /// Adds the moves of the `sliders` and the weights due to them, given their attacks.
    #[cfg_attr(optimized, inline(always))]
    fn add_sliders(
        &mut self,
        boards: &Boards<L>,
        axis: Axis,
        [up, down]: &[Ray<L>; 2],
        sliders: L,
        attacked @ [attacked_up, attacked_down]: [L; 2],
    ) {
        self.attacked[axis as usize] = attacked;
        if ((attacked_up | attacked_down) & self.victims).any() {
            let defended = [attacked_up & self.victims, attacked_down & self.victims];
            self.defenders.add(SquareCounts::digits_of(defended));
        }
        let enterable = !boards.black;
        let (moves_up, moves_down) = (attacked_up & enterable, attacked_down & enterable);
        if !(moves_up | moves_down).any() {
            return;
        }
        self.weighted = self.weighted | moves_up | moves_down;
        if ((moves_up | moves_down | sliders) & self.wanted).any() {
            let cut_up = moves_beyond(moves_up | sliders, down, enterable);
            let cut_down = moves_beyond(moves_down | sliders, up, enterable);
            self.by_square.add(add_within_a_line(cut_up, cut_down));
        }
        self.piece_moves = self.piece_moves.plus(moves_up.tally()).plus(moves_down.tally());
    }

    /// Adds the moves of Black's knights, and the weights due to them.
    #[cfg_attr(optimized, inline(always))]
    fn add_knights(&mut self, boards: &Boards<L>, pins: &Pins<L>) {
        let mut knights = boards.black & boards.knights & !pins.all();
        while knights.any() {
            let knight = knights.lowest_bit();
            knights = knights ^ knight;
            let attacked = knight_attacks(knight);
            let tally = (attacked & !boards.black).tally();
            self.piece_moves = self.piece_moves.plus(tally);
            if (attacked & self.victims).any() {
                self.defenders.add([attacked & self.victims]);
            }
            if (knight & self.victims).any() {
                let moves = tally.tally_to_count();
                let (one, two) = (moves & L::splat(1), moves & L::splat(2));
                let (four, eight) = (moves & L::splat(4), moves & L::splat(8));
                self.by_square.add([
                    knight.when(one),
                    knight.when(two),
                    knight.when(four),
                    knight.when(eight),
                ]);
            }
        }
    }
}

/// For each `attacked` square, how many `enterable` squares a slider would reach beyond it, in
/// three binary digits. `back` is the ray that points the other way.
#[cfg_attr(optimized, inline(always))]
fn moves_beyond<L: Lanes>(attacked: L, back: &Ray<L>, enterable: L) -> [L; 3] {
    let one_or_more = back.step.of(enterable);
    let two_or_more = back.carry(one_or_more, 1);
    let four_or_more = back.carry(two_or_more, 2);

    let one = one_or_more & !two_or_more;
    let one_or_three = one | back.carry(one, 2);
    let odd = one_or_three | back.carry(one_or_three, 4);
    let two_or_three = two_or_more & !four_or_more;
    let has_two = two_or_three | back.carry(two_or_three, 4);
    [odd & attacked, has_two & attacked, four_or_more & attacked]
}

/// Adds the numbers for the two directions of one line. The sum is at most 7, so three digits hold
/// it.
#[cfg_attr(optimized, inline(always))]
fn add_within_a_line<L: Lanes>(a: [L; 3], b: [L; 3]) -> [L; 3] {
    let (carry, twos) = (a[0] & b[0], a[1] ^ b[1]);
    [a[0] ^ b[0], twos ^ carry, a[2] | b[2] | a[1] & b[1] | twos & carry]
}

//! The last two plies: every legal white move, each either summed by weight or queued.

use super::{
    boards::{Boards, Castlings},
    disturbance::Disturbance,
    geometry::{Step, king_attacks, knight_attacks},
    replies::{self, Leaves, Recount},
    safety::Safety,
    square_counts::SquareCounts,
    weights::Weights,
};
use crate::{
    attacks::Axis,
    cpu::{Cpu, Lanes},
    types::{Bitboard, Color::White, PieceKind},
};

/// Counts two plies from `boards`, en passant aside. What it returns lacks the moves that it has
/// left to `leaves` to count.
#[cfg_attr(optimized, inline(always))]
pub(super) fn count<C: Cpu>(
    boards: &Boards<C::Lanes>,
    castlings: &Castlings,
    leaves: &mut Leaves<C>,
) -> C::Lanes {
    let (disturbance, black) = Disturbance::new(boards, &leaves.castlings);
    let king_moves = replies::king_moves(boards, &leaves.castlings, black.danger, black.pinned());
    let weights = Weights::new(boards, &black);
    let white = Safety::of(boards, White, |_, _, _| ());

    let zero = C::Lanes::zero();
    let mut plies = LastPlies {
        boards,
        allowed: white.allowed(boards),
        white,
        black_pinned: black.pinned(),
        disturbance,
        weights,
        leaves,
        summed: zero,
        undisturbed: zero,
        departures: zero,
        arrivals: SquareCounts::zero(),
    };
    plies.pawns();
    plies.pieces(PieceKind::Knight, boards.knights & !white.pinned());
    plies.pieces(PieceKind::Bishop, boards.diagonal & !boards.orthogonal);
    plies.pieces(PieceKind::Rook, boards.orthogonal & !boards.diagonal);
    plies.pieces(PieceKind::Queen, boards.diagonal & boards.orthogonal);
    plies.king(castlings);

    let LastPlies { summed, undisturbed, departures, arrivals, weights, .. } = plies;
    let as_if_passed = summed.times(weights.piece_moves).plus(undisturbed.times(king_moves));
    as_if_passed.plus(departures).minus(arrivals.dot(&weights.by_square))
}

struct LastPlies<'a, C: Cpu> {
    boards: &'a Boards<C::Lanes>,
    white: Safety<C::Lanes>,
    /// Where White's pieces may land, pins and the king aside.
    allowed: C::Lanes,
    black_pinned: C::Lanes,
    disturbance: Disturbance<C::Lanes>,
    weights: Weights<C::Lanes>,
    leaves: &'a mut Leaves<C>,
    /// How many moves have been summed by weight.
    summed: C::Lanes,
    /// How many of those leave Black's king the moves that it has now.
    undisturbed: C::Lanes,
    /// The weights of the squares that those moves leave, added up.
    departures: C::Lanes,
    /// How many of those moves reach each square.
    arrivals: SquareCounts<C::Lanes>,
}

/// Where the moves to a set of targets start.
#[derive(Clone, Copy)]
enum Origin<L> {
    /// All on this square.
    Piece(L),
    /// Each one step back from its target.
    Behind(Step),
}

impl<L: Lanes> Origin<L> {
    #[cfg_attr(optimized, inline(always))]
    fn of(self, targets: L) -> L {
        match self {
            Self::Piece(square) => square,
            Self::Behind(step) => step.reversed().of(targets),
        }
    }

    /// The targets of the moves that start on one of `squares`, and perhaps squares that are none.
    #[cfg_attr(optimized, inline(always))]
    fn leaving(self, squares: L) -> L {
        match self {
            Self::Piece(square) => !(square & squares).is_zero(),
            Self::Behind(step) => step.of(squares),
        }
    }
}

impl<C: Cpu> LastPlies<'_, C> {
    #[cfg_attr(optimized, inline(always))]
    fn pawns(&mut self) {
        let targets = self.white.pawn_targets(self.boards, self.allowed);
        let last_rank = C::Lanes::splat(Bitboard::BACK_RANKS.bits());
        let (push, double_push) = (Origin::Behind(Step(0, 1)), Origin::Behind(Step(0, 2)));
        let entangled = self.weights.entangled[Axis::File as usize];
        self.sort(PieceKind::Pawn, push, targets.push & !last_rank, push.leaving(entangled));
        self.sort(
            PieceKind::Pawn,
            double_push,
            targets.double_push,
            double_push.leaving(entangled),
        );

        let rising = Origin::Behind(Axis::Rising.forward(White));
        let falling = Origin::Behind(Axis::Falling.forward(White));
        self.queue(Recount::Whole, PieceKind::Pawn, rising, targets.capture_rising & !last_rank);
        self.queue(Recount::Whole, PieceKind::Pawn, falling, targets.capture_falling & !last_rank);

        if ((targets.push | targets.capture_rising | targets.capture_falling) & last_rank).any() {
            for kind in PieceKind::PROMOTIONS {
                self.queue(Recount::Whole, kind, push, targets.push & last_rank);
                self.queue(Recount::Whole, kind, rising, targets.capture_rising & last_rank);
                self.queue(Recount::Whole, kind, falling, targets.capture_falling & last_rank);
            }
        }
    }

    /// The white knights, bishops, rooks or queens among `pieces`, one in each lane at a time.
    #[cfg_attr(optimized, inline(always))]
    fn pieces(&mut self, kind: PieceKind, pieces: C::Lanes) {
        let mut pieces = pieces & self.boards.white;
        while pieces.any() {
            let from = pieces.lowest_bit();
            pieces = pieces ^ from;
            let (targets, entangled) = match kind {
                PieceKind::Knight => (knight_attacks(from), C::Lanes::zero()),
                _ => self.slide(kind, from),
            };
            self.sort(kind, Origin::Piece(from), targets & self.allowed, entangled);
        }
    }

    /// What the slider on `from` attacks as far as pins let it, and the entangled part of that.
    #[cfg_attr(optimized, inline(always))]
    fn slide(&self, kind: PieceKind, from: C::Lanes) -> (C::Lanes, C::Lanes) {
        let (mut targets, mut entangled) = (C::Lanes::zero(), C::Lanes::zero());
        Axis::each(
            #[cfg_attr(optimized, inline(always))]
            |axis| {
                if kind == PieceKind::Queen || axis.is_diagonal() == (kind == PieceKind::Bishop) {
                    let [up, down] = axis.rays(self.boards.empty());
                    let free = from & !self.white.frozen(axis);
                    let along = up.attacks(free) | down.attacks(free);
                    targets = targets | along;
                    entangled =
                        entangled | along.when(from & self.weights.entangled[axis as usize]);
                }
            },
        );
        (targets, entangled)
    }

    #[cfg_attr(optimized, inline(always))]
    fn king(&mut self, castlings: &Castlings) {
        let (boards, danger) = (self.boards, self.white.danger);
        let king = boards.king(White);
        // A king never steps along the line of a slider that attacks it, which leaves the file of
        // a double push as the only way to be entangled.
        let on_file = king & self.weights.entangled[Axis::File as usize];
        let entangled = Step(0, 1).of(on_file) | Step(0, -1).of(on_file);
        self.sort(
            PieceKind::King,
            Origin::Piece(king),
            king_attacks(king) & !boards.white & !danger,
            entangled,
        );

        for castling in castlings {
            let rooks = boards.castling(White) & !self.white.pinned();
            let rook = castling.legal(rooks, !boards.empty(), danger);
            if rook.any() {
                let castled = boards
                    .after(king | rook, C::Lanes::splat(castling.king_to), PieceKind::King)
                    .after(C::Lanes::zero(), C::Lanes::splat(castling.rook_to), PieceKind::Rook);
                self.leaves.push(Recount::Whole, &castled, rook);
            }
        }
    }

    /// Sums what it can of the legal moves to `targets`, and queues the rest.
    #[cfg_attr(optimized, inline(always))]
    fn sort(
        &mut self,
        kind: PieceKind,
        origin: Origin<C::Lanes>,
        targets: C::Lanes,
        entangled: C::Lanes,
    ) {
        let Disturbance { of_legality, of_king } = &self.disturbance;
        let unsummable = self.boards.black
            | entangled
            | of_legality.to(kind)
            | origin.leaving(of_legality.for_any_piece());
        let summed = targets & !unsummable;
        let disturbing = summed & (of_king.to(kind) | origin.leaving(of_king.to(kind)));

        let (weights, count) = (&self.weights.by_square, summed.count());
        self.summed = self.summed.plus(count);
        self.undisturbed = self.undisturbed.plus((summed ^ disturbing).count());
        self.departures = self.departures.plus(match origin {
            Origin::Piece(square) => count.times(weights.at(square)),
            Origin::Behind(_) => weights.sum_over(origin.of(summed)),
        });
        self.arrivals.add([summed]);

        self.queue(Recount::Whole, kind, origin, targets & unsummable);
        self.queue(Recount::KingOnly, kind, origin, disturbing);
    }

    /// Plays the moves to `targets`, one in each lane at a time, and queues the positions.
    #[cfg_attr(optimized, inline(always))]
    fn queue(
        &mut self,
        recount: Recount,
        kind: PieceKind,
        origin: Origin<C::Lanes>,
        mut targets: C::Lanes,
    ) {
        while targets.any() {
            let to = targets.lowest_bit();
            targets = targets ^ to;
            let mut child = self.boards.after(origin.of(to), to, kind);
            if recount == Recount::KingOnly {
                // Such a move changes no pin, so a rook that is pinned now will not castle.
                child.end_rights(self.black_pinned);
            }
            self.leaves.push(recount, &child, to);
        }
    }
}

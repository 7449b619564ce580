//! White's moves in a vector of parents. Each legal move is either summed by weight or queued for the
//! leaf kernel.

use super::{
    castling::Castlings,
    geometry::{Step, king_attacks, leaps, mobile_pieces, pawn_attacks, slider_attacks},
    parents::Findings,
    replies::{self, Leaves},
    square_counts::SquareCounts,
    weights::BIAS,
};
use crate::{
    attacks::Axis,
    cpu::{Cpu, Lanes},
    types::{
        Bitboard,
        Color::{Black, White},
        PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook},
        Rank, Square,
    },
};

/// The moves that have been summed by weight.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums<L> {
    /// How many of them reach each square.
    pub(super) arrivals: SquareCounts<L>,
    /// The weights of the squares that they leave, added up, with every correction to the sum.
    pub(super) departures: L,
    /// How many of them may change where Black's king can go.
    pub(super) disturbing: L,
}

pub(super) struct WhiteMoves<'a, C: Cpu> {
    pub(super) findings: &'a Findings<C::Lanes>,
    pub(super) leaves: &'a mut Leaves<C>,
    pub(super) sums: &'a mut Sums<C::Lanes>,
}

/// Where the moves to a set of targets start.
#[derive(Clone, Copy)]
enum Origin<L> {
    /// Every move starts on this square.
    Piece(L),
    /// Each move starts one step behind its target.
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

    /// A superset of the targets of the moves that start on one of `squares`.
    #[cfg_attr(optimized, inline(always))]
    fn leaving(self, squares: L) -> L {
        match self {
            Self::Piece(square) => !(square & squares).is_zero(),
            Self::Behind(step) => step.of(squares),
        }
    }
}

impl<C: Cpu> WhiteMoves<'_, C> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pawns(&mut self) {
        let Findings { boards, weights, white, .. } = self.findings;
        let targets = white.pins.pawn_targets(boards, White, white.allowed);
        let last_rank = C::Lanes::splat(Bitboard::BACK_RANKS.bits());
        let (push, double_push) = (Origin::Behind(Step(0, 1)), Origin::Behind(Step(0, 2)));
        let entangled = weights.attacked_along(Axis::File);

        let unsummable = self.unsummable(Pawn, push) | push.leaving(entangled);
        let pushed = self.classify(Pawn, push, targets.push & !last_rank, unsummable);
        // A pawn that blocks a double push still blocks it from the square ahead, where it weighs
        // only the single push.
        let sixth_rank = C::Lanes::splat(Bitboard::rank(Rank::Sixth).bits());
        let still_blocking = pushed & weights.double_pushes & sixth_rank;
        if still_blocking.any() {
            self.sums.departures = self.sums.departures.minus(still_blocking.count());
        }
        if targets.double_push.any() {
            let unsummable = self.unsummable(Pawn, double_push) | double_push.leaving(entangled);
            self.classify(Pawn, double_push, targets.double_push, unsummable);
            self.replies_en_passant(targets.double_push);
        }
        let rising = self.pawn_captures(Axis::Rising, targets.capture_rising & !last_rank);
        let falling = self.pawn_captures(Axis::Falling, targets.capture_falling & !last_rank);

        if ((targets.push | targets.capture_rising | targets.capture_falling) & last_rank).any() {
            for kind in PieceKind::PROMOTIONS {
                self.queue(kind, push, targets.push & last_rank);
                self.queue(kind, rising, targets.capture_rising & last_rank);
                self.queue(kind, falling, targets.capture_falling & last_rank);
            }
        }
    }

    /// Counts Black's captures en passant of the pawns that reach `double_pushes`, which neither the
    /// weights nor the leaf kernel count.
    ///
    /// The square that the white pawn reaches is empty before the push and after the capture. So the
    /// capture is legal unless the push discovers a check, or the capturer is pinned in the parent.
    #[cfg_attr(optimized, inline(always))]
    fn replies_en_passant(&mut self, double_pushes: C::Lanes) {
        let Findings { boards, disturbance, .. } = self.findings;
        let passed = Step(0, -1).of(double_pushes & !Step(0, 2).of(disturbance.screens));
        if (pawn_attacks(White, passed) & boards.black & boards.pawns).any() {
            let rising = disturbance.black_pins.advanced_pawns(boards, Black, Axis::Rising);
            let falling = disturbance.black_pins.advanced_pawns(boards, Black, Axis::Falling);
            let tally = (rising & passed).tally().plus((falling & passed).tally());
            self.sums.departures = self.sums.departures.plus(tally.tally_to_count());
        }
    }

    /// Classifies the pawn captures along one axis, and returns where they start.
    #[cfg_attr(optimized, inline(always))]
    fn pawn_captures(&mut self, axis: Axis, targets: C::Lanes) -> Origin<C::Lanes> {
        let Findings { boards, weights, .. } = self.findings;
        let origin = Origin::Behind(axis.forward(White));
        if targets.any() {
            let entangled = origin.leaving(weights.attacked_along(axis));
            let unsummable = self.unsummable(Pawn, origin) | entangled;
            let summed = self.classify(Pawn, origin, targets, unsummable);
            // If our pawn captures a pawn, that pawn could have captured ours. Both weights remove
            // that black move, so add it back once.
            self.sums.departures = self.sums.departures.plus((summed & boards.pawns).count());
        }
        origin
    }

    /// Classifies the moves of White's knights, bishops, rooks or queens, one square at a time.
    ///
    /// Neighbouring parents mostly differ only by Black's last move. So a white piece has the same
    /// square in every lane that has it, and tables can give its lines.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pieces(&mut self, kind: PieceKind) {
        let Findings { boards, disturbance, white, .. } = self.findings;
        let pieces = mobile_pieces(boards, kind);
        let release = &disturbance.release;
        for square in Bitboard::from_bits(pieces.in_any_lane()) {
            let from = pieces & C::Lanes::splat(square.bitboard().bits());
            let attacked = white.pins.attacks_of(boards, kind, square, from);
            let targets = attacked & white.allowed;
            if !targets.any() {
                continue;
            }
            let mut unsummable = self.unsummable(kind, Origin::Piece(from));
            if kind == Knight {
                self.classify(kind, Origin::Piece(from), targets, unsummable);
                continue;
            }
            let pinner = from & release.pinner;
            if (pinner | from & self.findings.weights.weighted).any() {
                let (line, reach) = (release.line.when(pinner), release.reach.when(pinner));
                unsummable = (unsummable | reach) & !line | self.pawns_in_contact(from);
                Axis::each(
                    #[cfg_attr(optimized, inline(always))]
                    |axis| {
                        if axis.suits(kind) {
                            self.untangle(square, from, axis, attacked, &mut unsummable);
                        }
                    },
                );
                let releasing = (targets & !unsummable & !line).when(pinner);
                let gained = releasing.count().times(release.gained);
                self.sums.departures = self.sums.departures.plus(gained);
            }
            self.classify(kind, Origin::Piece(from), targets, unsummable);
        }
    }

    /// The black pawns that the piece on `from` blocks, or that attack it. If it captures one, that
    /// pawn's move is part of both weights.
    #[cfg_attr(optimized, inline(always))]
    fn pawns_in_contact(&self, from: C::Lanes) -> C::Lanes {
        let boards = &self.findings.boards;
        (pawn_attacks(White, from) | Step(0, 1).of(from)) & boards.black & boards.pawns
    }

    /// Corrects the sum for the moves of the slider on `from` toward a black one that attacks it
    /// along `axis`, and adds its other entangled moves to `unsummable`.
    ///
    /// After such a move the attacker is still blocked, so the squares behind `from` must not
    /// count.
    #[cfg_attr(optimized, inline(always))]
    fn untangle(
        &mut self,
        square: Square,
        from: C::Lanes,
        axis: Axis,
        attacked: C::Lanes,
        unsummable: &mut C::Lanes,
    ) {
        let Findings { boards, weights, white, .. } = self.findings;
        let mut in_the_way = weights.attacked_along(axis);
        if axis == Axis::File {
            in_the_way = in_the_way | weights.double_pushes;
        }
        if !(from & in_the_way).any() {
            return;
        }
        let along = attacked & C::Lanes::splat(axis.through(square).bits());
        let down = along & C::Lanes::splat(square.bitboard().bits() - 1);
        let up = along ^ down;
        let [attacked_up, attacked_down] = weights.attacked[axis as usize];
        let (from_below, from_above) = (from & attacked_up, from & attacked_down);
        let behind = up.when(from_below) | down.when(from_above);
        *unsummable = *unsummable | behind;
        if axis == Axis::File {
            *unsummable = *unsummable | along.when(from & weights.double_pushes);
        }
        let toward = along.when(from_below | from_above) & white.allowed & !*unsummable;
        let excess = toward.count().times((behind & !boards.black).count());
        self.sums.departures = self.sums.departures.minus(excess);
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn king(&mut self, castlings: &Castlings) {
        let Findings { boards, weights, white, .. } = self.findings;
        let king = boards.king(White);
        let targets = king_attacks(king) & !boards.white & !white.danger;
        if targets.any() {
            // A king never steps along the line of a slider that attacks it, except to capture it.
            let on_file = king & weights.double_pushes;
            let entangled = Step(0, 1).of(on_file)
                | Step(0, -1).of(on_file)
                | self.pawns_in_contact(king)
                | white.checkers;
            let unsummable = self.unsummable(King, Origin::Piece(king)) | entangled;
            self.classify(King, Origin::Piece(king), targets, unsummable);
        }
        if boards.castling(White).any() {
            self.castle(castlings);
        }
    }

    /// Castling is summed if none of its four squares matters to Black.
    #[cfg_attr(optimized, inline(always))]
    fn castle(&mut self, castlings: &Castlings) {
        let Findings { boards, disturbance, weights, white } = self.findings;
        let (king, rooks) = (boards.king(White), boards.castling(White) & !white.pins.all());
        for castling in castlings {
            let rook = castling.legal(rooks, !boards.empty(), white.danger);
            if !rook.any() {
                continue;
            }
            let (king_to, rook_to) =
                (C::Lanes::splat(castling.king_to), C::Lanes::splat(castling.rook_to));
            let sensitive = disturbance.of_legality.to(Rook)
                | disturbance.of_king.to(Rook)
                | disturbance.of_king.to(King);
            let recounted =
                rook.when((king | rook | king_to | rook_to) & (sensitive | weights.weighted));
            self.sums.arrivals.add([rook_to.when(rook ^ recounted)]);
            if recounted.any() {
                let castled =
                    boards.after(king | rook, king_to, King).after(C::Lanes::zero(), rook_to, Rook);
                self.leaves.push(&castled, recounted);
            }
        }
    }

    /// The targets of the moves that may give check, or change a pin or a promotion.
    #[cfg_attr(optimized, inline(always))]
    fn unsummable(&self, kind: PieceKind, origin: Origin<C::Lanes>) -> C::Lanes {
        let sensitive = &self.findings.disturbance.of_legality;
        sensitive.to(kind) | origin.leaving(sensitive.for_any_piece())
    }

    /// Queues the legal moves to those `targets` that are `unsummable`, and sums the rest by weight.
    /// Returns the targets that were summed.
    #[cfg_attr(optimized, inline(always))]
    fn classify(
        &mut self,
        kind: PieceKind,
        origin: Origin<C::Lanes>,
        targets: C::Lanes,
        unsummable: C::Lanes,
    ) -> C::Lanes {
        let Findings { disturbance, weights, .. } = self.findings;
        let summed = targets & !unsummable;
        self.sums.arrivals.add([summed]);
        let origins = origin.of(summed);
        if (origins & weights.weighted).any() {
            let count = summed.count();
            let biased = match origin {
                Origin::Piece(square) => count.times(weights.by_square.at(square)),
                Origin::Behind(_) => weights.by_square.sum_over(origins),
            };
            self.sums.departures =
                self.sums.departures.plus(biased).minus(count.times(C::Lanes::splat(BIAS)));
        }
        self.queue(kind, origin, targets ^ summed);

        let sensitive = disturbance.of_king.to(kind);
        let disturbing = summed & (sensitive | origin.leaving(sensitive));
        if disturbing.any() {
            self.sums.disturbing = self.sums.disturbing.plus(disturbing.count());
            self.recount_king(kind, origin, disturbing);
        }
        summed
    }

    /// Plays the moves to `targets`, one in each lane at a time, and queues the positions.
    #[cfg_attr(optimized, inline(always))]
    fn queue(&mut self, kind: PieceKind, origin: Origin<C::Lanes>, mut targets: C::Lanes) {
        while targets.any() {
            let to = targets.lowest_bit();
            targets = targets ^ to;
            self.leaves.push(&self.findings.boards.after(origin.of(to), to, kind), to);
        }
    }

    /// Plays the moves to `targets`, one in each lane at a time, and counts the replies of Black's
    /// king. These moves give no check, and free no rook that may castle.
    #[cfg_attr(optimized, inline(always))]
    fn recount_king(&mut self, kind: PieceKind, origin: Origin<C::Lanes>, mut targets: C::Lanes) {
        let Findings { boards, disturbance, .. } = self.findings;
        let movers = boards.pieces(White, kind);
        let (is_slider, lines) =
            (matches!(kind, Bishop | Rook | Queen), disturbance.of_king.for_any_piece());
        let opens_a_line = is_slider || (targets & (lines | origin.leaving(lines))).any();
        let mut steady = disturbance.by_leapers;
        if !is_slider {
            steady = C::Lanes::zero();
            for other in [Pawn, Knight, King] {
                if other != kind {
                    steady = steady | leaps(White, other, boards.pieces(White, other));
                }
            }
        }
        let (steps, pinned) = (king_attacks(boards.king(Black)), disturbance.black_pins.all());
        while targets.any() {
            let to = targets.lowest_bit();
            targets = targets ^ to;
            let child = boards.after(origin.of(to), to, kind);
            let sliders =
                if opens_a_line { slider_attacks(&child, White) } else { disturbance.by_sliders };
            let danger = steady | sliders | leaps(White, kind, movers ^ origin.of(to) | to);
            let moves = replies::king_moves(&child, &self.leaves.castlings, steps, danger, pinned);
            self.sums.departures = self.sums.departures.plus(moves.when(to));
        }
    }
}

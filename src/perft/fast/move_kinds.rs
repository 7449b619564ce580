//! The kernel of statistics: White's legal moves in each lane, counted by kind.
//!
//! Moves are counted as sets of destinations. A direct check is played and queued for the leaf kernel,
//! which tells whether it mates. A piece that could check in another way, or promote, is left out, and
//! its moves are played one by one.

use std::array;

use super::{
    Kernel,
    boards::{Boards, COLUMNS},
    castling::{Castling, Castlings},
    geometry::{king_attacks, knight_attacks, mobile_pieces, pawn_attacks},
    pins::PawnTargets,
    queue::Queue,
    replies::Leaves,
    safety::Safety,
};
use crate::{
    attacks::Axis,
    cpu::{Cpu, Lanes, MAX_LANES},
    movegen::State,
    perft::stats::{CAPTURES, CASTLES, CHECKS, MATES, NODES, Row, add_move},
    types::{
        Bitboard,
        Color::{Black, White},
        Move, MoveList,
        PieceKind::{self, Bishop, Knight, Queen, Rook},
    },
};

/// The columns that a lane counts, each in sixteen bits.
const PACKED: [usize; 4] = [NODES, CAPTURES, CHECKS, CASTLES];
const ONE_CHECK: u64 = 1 << 32;
const ONE_CASTLING: u64 = 1 << 48 | 1;

/// Positions one ply from the end, waiting to be counted.
pub(in crate::perft) struct MoveKinds<C: Cpu> {
    cpu: C,
    queue: Queue,
    castlings: Castlings,
    checks: Leaves<C>,
    rows: Vec<Row>,
    vectors: Vec<Moves<C::Lanes>>,
}

impl<C: Cpu> Kernel<C> for MoveKinds<C> {
    const PLIES: u32 = 1;

    fn new(cpu: C, roots: &[State]) -> Self {
        // Black cannot castle out of check.
        let mut checks = Leaves::new(cpu, Castlings::default());
        checks.counts_mates = true;
        let castlings = Castling::of(roots, White);
        Self {
            cpu,
            queue: Queue::default(),
            castlings,
            checks,
            rows: Vec::new(),
            vectors: Vec::new(),
        }
    }

    fn open(&mut self, subtotals: usize) {
        self.checks.open(subtotals);
        self.rows.clear();
        self.rows.resize(subtotals, Row::default());
    }

    #[cfg_attr(optimized, inline(always))]
    fn queue(&mut self) -> &mut Queue {
        &mut self.queue
    }

    fn add_en_passant(&mut self, state: &State, capture: Move, subtotal: usize) {
        add_move(&mut self.rows[subtotal], state, capture);
    }

    #[inline(never)]
    fn count_batch(&mut self) {
        let Self { cpu, queue, castlings, checks, rows, vectors } = self;
        cpu.enter(
            #[cfg_attr(optimized, inline(always))]
            || {
                vectors.resize(queue.begin_batch::<C::Lanes>(), Moves::default());
                for (number, moves) in vectors.iter_mut().enumerate() {
                    moves.boards = queue.vector(number);
                    moves.white = Safety::of(&moves.boards, White);
                }
                for moves in &mut *vectors {
                    moves.threats = Threats::of(&moves.boards);
                    (moves.counts, moves.left_out) = (C::Lanes::zero(), moves.threats.screens);
                    moves.pawns();
                    moves.king(castlings);
                }
                count_pieces(Knight, vectors, checks);
                count_pieces(Bishop, vectors, checks);
                count_pieces(Rook, vectors, checks);
                count_pieces(Queen, vectors, checks);
                for (number, moves) in vectors.iter().enumerate() {
                    queue.set_nodes(number, moves.counts);
                    if moves.left_out.any() {
                        moves.play_left_out(rows);
                    }
                }
                for (subtotal, counts) in queue.counts() {
                    for (place, column) in PACKED.into_iter().enumerate() {
                        rows[subtotal][column] += counts >> (16 * place) & 0xffff;
                    }
                }
                queue.drop_batch::<C::Lanes>();
            },
        );
    }

    fn close(&mut self) -> &[u64] {
        self.checks.count_batch();
        self.rows
            .iter_mut()
            .zip(&self.checks.subtotals)
            .for_each(|(row, mates)| row[MATES] += mates);
        self.rows.as_flattened()
    }
}

/// Counts the moves of White's knights, bishops, rooks or queens, one square at a time.
#[cfg_attr(optimized, inline(always))]
fn count_pieces<C: Cpu>(kind: PieceKind, vectors: &mut [Moves<C::Lanes>], leaves: &mut Leaves<C>) {
    for moves in vectors {
        let pieces = mobile_pieces(&moves.boards, kind) & !moves.left_out;
        let checking = match kind {
            Knight => knight_attacks(moves.boards.king(Black)),
            Bishop => moves.threats.diagonal,
            Rook => moves.threats.orthogonal,
            _ => moves.threats.diagonal | moves.threats.orthogonal,
        };
        for square in Bitboard::from_bits(pieces.in_any_lane()) {
            let from = pieces & C::Lanes::splat(square.bitboard().bits());
            let Safety { pins, allowed, .. } = &moves.white;
            let targets = pins.attacks_of(&moves.boards, kind, square, from) & *allowed;
            moves.count(targets);
            let mut checks = targets & checking;
            while checks.any() {
                let to = checks.lowest_bit();
                checks = checks ^ to;
                moves.counts = moves.counts.plus(C::Lanes::splat(ONE_CHECK).when(to));
                leaves.push(&moves.boards.after(from, to, kind), to);
            }
        }
    }
}

/// How a white move can reach Black's king.
#[derive(Clone, Copy, Default)]
struct Threats<L> {
    /// The squares from which a bishop and a rook would check.
    diagonal: L,
    orthogonal: L,
    /// The white pieces that stand alone between a white slider and the king.
    screens: L,
}

impl<L: Lanes> Threats<L> {
    #[cfg_attr(optimized, inline(always))]
    fn of(boards: &Boards<L>) -> Self {
        let (king, none) = (boards.king(Black), L::zero());
        let mut this = Self { diagonal: none, orthogonal: none, screens: none };
        Axis::each(
            #[cfg_attr(optimized, inline(always))]
            |axis| {
                let (sliders, [up, down]) =
                    (boards.white & axis.sliders(boards), axis.rays(boards.empty()));
                if !sliders.any() {
                    return;
                }
                let (above, below) = (up.attacks(king), down.attacks(king));
                let squares =
                    if axis.is_diagonal() { &mut this.diagonal } else { &mut this.orthogonal };
                *squares = *squares | above | below;
                if ((above | below) & boards.white).any() {
                    let screens = above & down.attacks(sliders) | below & up.attacks(sliders);
                    this.screens = this.screens | screens & boards.white;
                }
            },
        );
        this
    }
}

/// White's moves in one vector of positions.
#[derive(Clone, Copy, Default)]
struct Moves<L> {
    boards: Boards<L>,
    white: Safety<L>,
    threats: Threats<L>,
    /// The pieces whose moves are to be played one by one.
    left_out: L,
    /// The [`PACKED`] columns so far.
    counts: L,
}

impl<L: Lanes> Moves<L> {
    #[cfg_attr(optimized, inline(always))]
    fn pawns(&mut self) {
        let boards = &self.boards;
        let PawnTargets { push, double_push, capture_rising, capture_falling } =
            self.white.pins.pawn_targets(boards, White, self.white.allowed);
        // A pawn that checks may be captured en passant, which the leaf kernel leaves out.
        let rare = pawn_attacks(Black, boards.king(Black)) | L::splat(Bitboard::BACK_RANKS.bits());
        let steps = [(8, push), (16, double_push), (9, capture_rising), (7, capture_falling)];
        for (step, targets) in steps {
            self.left_out = self.left_out | (targets & rare).shift_right(step);
        }
        let [push, double_push, rising, falling] = steps.map(
            #[cfg_attr(optimized, inline(always))]
            |(step, targets)| targets & !self.left_out.shift_left(step),
        );
        // Only the two directions of capture can share a destination.
        self.count(push | double_push | rising);
        self.count(falling);
    }

    #[cfg_attr(optimized, inline(always))]
    fn king(&mut self, castlings: &Castlings) {
        let (boards, Safety { danger, pins, .. }) = (&self.boards, self.white);
        let (king, mut castles) = (boards.king(White), L::zero());
        for castling in castlings {
            let rook =
                castling.legal(boards.castling(White) & !pins.all(), !boards.empty(), danger);
            // The rook may check from its new square, or through the squares that the two leave.
            let touched = (king | rook | L::splat(castling.rook_to)).when(rook);
            let may_check = touched & (self.threats.orthogonal | self.threats.screens);
            self.left_out = self.left_out | king.when(may_check);
            castles = castles.plus(L::splat(ONE_CASTLING).when(rook));
        }
        let steps = king_attacks(king) & !boards.white & !danger;
        self.counts = self.counts.plus(castles.unless(king & self.left_out));
        self.count(steps.unless(king & self.left_out));
    }

    #[cfg_attr(optimized, inline(always))]
    fn count(&mut self, targets: L) {
        self.counts = self.counts.plus(targets.count());
        let captures = targets & self.boards.black;
        if L::COUNTS_IN_ONE_STEP || captures.any() {
            self.counts = self.counts.plus(captures.count().shift_left(16));
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn play_left_out(&self, rows: &mut [Row]) {
        let (mut columns, mut left_out) = ([[0; MAX_LANES]; COLUMNS], [0; MAX_LANES]);
        for (lanes, column) in self.boards.columns().into_iter().zip(&mut columns) {
            lanes.store(column);
        }
        self.left_out.store(&mut left_out);
        for lane in (0..L::WIDTH).filter(|&lane| left_out[lane] != 0) {
            let boards = Boards::from_columns(array::from_fn(|column| columns[column][lane]));
            let (state, subtotal) = boards.state_and_subtotal();
            add_moves_of(&mut rows[subtotal], &state, Bitboard::from_bits(left_out[lane]));
        }
    }
}

fn add_moves_of(row: &mut Row, state: &State, pieces: Bitboard) {
    let mut moves = MoveList::new();
    state.legal_moves_into(&mut moves);
    moves.iter().filter(|mv| pieces.contains(mv.from())).for_each(|&mv| add_move(row, state, mv));
}

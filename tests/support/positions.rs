//! Seeded positions: random games, and random placements that no game would reach.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use touchmove::{Bitboard, CastlingMode, Color, Piece, PieceKind, Position, Rank, Setup, Square};

/// An endless supply. Each position follows from the last by a move, or starts something new.
pub struct Positions {
    rng: Xoshiro256PlusPlus,
    current: Position,
    plies_left: u32,
}

impl Positions {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            current: Position::start(),
            plies_left: 0,
        }
    }

    fn square_in(&mut self, squares: Bitboard) -> Square {
        squares.into_iter().nth(self.rng.random_range(..squares.len())).unwrap()
    }

    fn placement(&mut self) -> Option<Position> {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let mut setup = Setup::empty();
        setup.castling_mode = CastlingMode::Chess960;
        setup.turn = *Color::ALL.choose(&mut self.rng)?;

        let mixes: [&[PieceKind]; 5] = [
            &[Pawn, Pawn, Pawn, Pawn, Knight, Bishop, Rook, Queen],
            &[Pawn, Pawn, Rook],
            &[Pawn, Bishop, Knight],
            &[Knight, Bishop, Rook, Queen],
            &[Pawn, Pawn, Pawn, Pawn, Pawn, Queen],
        ];
        let kinds = mixes.choose(&mut self.rng)?;
        let most = *[6, 14, 28, 60].choose(&mut self.rng)?;
        for _ in 0..self.rng.random_range(0..=most) {
            let piece =
                Piece::new(*Color::ALL.choose(&mut self.rng)?, *kinds.choose(&mut self.rng)?);
            let back_ranks = Bitboard::rank(Rank::First) | Bitboard::rank(Rank::Eighth);
            setup.set_piece(
                self.square_in(if piece.kind == Pawn { !back_ranks } else { Bitboard::ALL }),
                Some(piece),
            );
        }

        if self.rng.random_bool(0.3) {
            let forward = if setup.turn == Color::White { 1 } else { -1 };
            let skipped = self.square_in(Bitboard::rank(Rank::Sixth.relative_to(setup.turn)));
            let beside = skipped.offset(*[-1, 1].choose(&mut self.rng)?, -forward)?;
            setup.set_piece(skipped, None);
            setup.set_piece(skipped.offset(0, forward)?, None);
            setup.set_piece(skipped.offset(0, -forward)?, Some(Piece::new(!setup.turn, Pawn)));
            setup.set_piece(beside, Some(Piece::new(setup.turn, Pawn)));
            setup.en_passant = Some(skipped);
        }
        for color in Color::ALL {
            let may_castle = self.rng.random_bool(0.4);
            let home = if may_castle { Bitboard::rank(color.back_rank()) } else { Bitboard::ALL };
            for _ in 0..if may_castle { 2 } else { 0 } {
                let rook = self.square_in(home);
                setup.set_piece(rook, Some(Piece::new(color, Rook)));
                setup.castling_rights |= rook;
            }
            setup.set_piece(self.square_in(home), Some(Piece::new(color, King)));
        }
        setup.drop_void_rights();
        setup.to_position().ok()
    }

    /// A new start, and how many plies to play from it. About half of all positions are placements.
    fn fresh(&mut self) -> (Position, u32) {
        let (white, black) = (self.rng.random_range(0..960), self.rng.random_range(0..960));
        match self.rng.random_range(0..200) {
            0 => (Position::start(), 150),
            1 => (Position::chess960(white).unwrap(), 150),
            2 => (Position::double_chess960(white, black).unwrap(), 150),
            _ => (std::iter::repeat_with(|| self.placement()).flatten().next().unwrap(), 1),
        }
    }
}

impl Iterator for Positions {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        (self.current, self.plies_left) = match self.current.legal_moves().choose(&mut self.rng) {
            Some(&mv) if self.plies_left > 0 => {
                (self.current.after(mv).unwrap(), self.plies_left - 1)
            }
            _ => self.fresh(),
        };
        Some(self.current)
    }
}

/// Runs `check` on `count` positions, which the seed fixes whatever the number of cores.
pub fn check_in_parallel(
    seed: u64,
    count: usize,
    check: impl Fn(std::iter::Take<Positions>) + Sync,
) {
    const STREAMS: usize = 8;
    let check = &check;
    std::thread::scope(|scope| {
        for stream in 0..STREAMS as u64 {
            scope.spawn(move || check(Positions::new(seed << 8 | stream).take(count / STREAMS)));
        }
    });
}

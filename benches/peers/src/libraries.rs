//! Each library's quickest public way to do each operation.

use std::{fmt::Write, hint::black_box};

use shakmaty::Position as _;

/// The text-writing operations hand their result to `black_box` as a `&str`, and reuse `buffer`
/// where the library would otherwise allocate.
pub trait Library {
    const NAME: &str;
    type Position: Clone;
    type Move: Copy;

    fn read_fen(fen: &str) -> Option<Self::Position>;
    fn write_fen(position: &Self::Position, buffer: &mut String);
    fn read_san(position: &Self::Position, san: &str) -> Option<Self::Move>;
    /// With its check mark, and unchecked where there is such a call.
    fn write_san(position: &Self::Position, mv: Self::Move, buffer: &mut String);
    fn with_moves<R>(position: &Self::Position, visit: impl FnOnce(&[Self::Move]) -> R) -> R;
    fn is_legal(position: &Self::Position, mv: Self::Move) -> bool;
    /// Copies the position and plays the move, unchecked.
    fn after(position: &Self::Position, mv: Self::Move) -> Self::Position;
}

pub struct Touchmove;

impl Library for Touchmove {
    const NAME: &str = "touchmove";
    type Position = touchmove::Position;
    type Move = touchmove::Move;

    fn read_fen(fen: &str) -> Option<Self::Position> {
        touchmove::Position::from_fen(fen).ok()
    }
    fn write_fen(position: &Self::Position, _: &mut String) {
        black_box(position.fen().as_str());
    }
    fn read_san(position: &Self::Position, san: &str) -> Option<Self::Move> {
        position.parse_san(san).ok()
    }
    fn write_san(position: &Self::Position, mv: Self::Move, _: &mut String) {
        black_box(position.san_unchecked(mv).as_str());
    }
    fn with_moves<R>(position: &Self::Position, visit: impl FnOnce(&[Self::Move]) -> R) -> R {
        visit(&position.legal_moves())
    }
    fn is_legal(position: &Self::Position, mv: Self::Move) -> bool {
        position.is_legal(mv)
    }
    fn after(position: &Self::Position, mv: Self::Move) -> Self::Position {
        position.after_unchecked(mv)
    }
}

pub struct Cozy;

impl Library for Cozy {
    const NAME: &str = "cozy-chess";
    type Position = cozy_chess::Board;
    type Move = cozy_chess::Move;

    fn read_fen(fen: &str) -> Option<Self::Position> {
        cozy_chess::Board::from_fen(fen, false).ok()
    }
    fn write_fen(position: &Self::Position, buffer: &mut String) {
        let _ = write!(buffer, "{position}");
        black_box(buffer.as_str());
    }
    fn read_san(position: &Self::Position, san: &str) -> Option<Self::Move> {
        cozy_chess::util::parse_san_move(position, san).ok()
    }
    fn write_san(position: &Self::Position, mv: Self::Move, buffer: &mut String) {
        let _ = write!(buffer, "{}", cozy_chess::util::display_san_move(position, mv));
        black_box(buffer.as_str());
    }
    fn with_moves<R>(position: &Self::Position, visit: impl FnOnce(&[Self::Move]) -> R) -> R {
        let mut list = arrayvec::ArrayVec::<_, 218>::new();
        position.generate_moves(|moves| {
            list.extend(moves);
            false
        });
        visit(&list)
    }
    fn is_legal(position: &Self::Position, mv: Self::Move) -> bool {
        position.is_legal(mv)
    }
    fn after(position: &Self::Position, mv: Self::Move) -> Self::Position {
        let mut next = position.clone();
        next.play_unchecked(mv);
        next
    }
}

pub struct Shakmaty;

impl Library for Shakmaty {
    const NAME: &str = "shakmaty";
    type Position = shakmaty::Chess;
    type Move = shakmaty::Move;

    fn read_fen(fen: &str) -> Option<Self::Position> {
        let fen = shakmaty::fen::Fen::from_ascii(fen.as_bytes()).ok()?;
        fen.into_position(shakmaty::CastlingMode::Standard).ok()
    }
    fn write_fen(position: &Self::Position, buffer: &mut String) {
        shakmaty::fen::Fen::from_position(position, shakmaty::EnPassantMode::Legal)
            .append_to_string(buffer);
        black_box(buffer.as_str());
    }
    fn read_san(position: &Self::Position, san: &str) -> Option<Self::Move> {
        shakmaty::san::SanPlus::from_ascii(san.as_bytes()).ok()?.san.to_move(position).ok()
    }
    fn write_san(position: &Self::Position, mv: Self::Move, buffer: &mut String) {
        shakmaty::san::SanPlus::from_move(position.clone(), mv).append_to_string(buffer);
        black_box(buffer.as_str());
    }
    fn with_moves<R>(position: &Self::Position, visit: impl FnOnce(&[Self::Move]) -> R) -> R {
        visit(&position.legal_moves())
    }
    fn is_legal(position: &Self::Position, mv: Self::Move) -> bool {
        position.is_legal(mv)
    }
    fn after(position: &Self::Position, mv: Self::Move) -> Self::Position {
        let mut next = position.clone();
        next.play_unchecked(mv);
        next
    }
}

pub struct Gigachess;

impl Library for Gigachess {
    const NAME: &str = "gigachess";
    type Position = gigachess::Board;
    type Move = gigachess::Move;

    fn read_fen(fen: &str) -> Option<Self::Position> {
        gigachess::fen::parse_fen(fen).ok()
    }
    fn write_fen(position: &Self::Position, _: &mut String) {
        black_box(position.to_fen().as_str());
    }
    fn read_san(position: &Self::Position, san: &str) -> Option<Self::Move> {
        gigachess::san::san_to_move(position, san)
    }
    fn write_san(position: &Self::Position, mv: Self::Move, _: &mut String) {
        black_box(gigachess::san::move_to_san(position, mv).as_deref());
    }
    fn with_moves<R>(position: &Self::Position, visit: impl FnOnce(&[Self::Move]) -> R) -> R {
        visit(&position.legal_moves())
    }
    fn is_legal(position: &Self::Position, mv: Self::Move) -> bool {
        position.is_legal(mv)
    }
    fn after(position: &Self::Position, mv: Self::Move) -> Self::Position {
        let mut next = *position;
        next.make_move_unchecked(mv);
        next
    }
}

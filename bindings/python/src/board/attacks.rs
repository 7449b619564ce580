//! Attacks, checks and pins, as sorted lists of squares and as bitboards.

use pyo3::prelude::*;
use touchmove::{Bitboard, Playable};

use super::Board;
use crate::values::{self, squares};

fn listed(mask: PyResult<u64>) -> PyResult<Vec<usize>> {
    mask.map(Bitboard::from_bits).map(squares)
}

#[pymethods]
impl Board {
    /// The squares that the piece on a square attacks or defends, pinned or not.
    fn attacks(&self, square: i64) -> PyResult<Vec<usize>> {
        listed(self.attacks_mask(square))
    }

    /// The `attacks` as a bitboard.
    fn attacks_mask(&self, square: i64) -> PyResult<u64> {
        let square = values::square(square)?;
        Ok(self.ask(|it| it.attacks_from(square), |it| it.attacks_from(square)).bits())
    }

    /// The squares of that side's pieces that attack a square, pinned or not.
    fn attackers(&self, color: bool, square: i64) -> PyResult<Vec<usize>> {
        listed(self.attackers_mask(color, square))
    }

    /// The `attackers` as a bitboard.
    fn attackers_mask(&self, color: bool, square: i64) -> PyResult<u64> {
        let (color, square) = (values::color(color), values::square(square)?);
        Ok(self.ask(|it| it.attackers(square, color), |it| it.attackers(square, color)).bits())
    }

    /// Whether a piece of that side attacks a square.
    fn is_attacked_by(&self, color: bool, square: i64) -> PyResult<bool> {
        Ok(self.attackers_mask(color, square)? != 0)
    }

    /// The squares of the pieces that give check.
    fn checkers(&self) -> PyResult<Vec<usize>> {
        listed(self.checkers_mask())
    }

    /// The `checkers` as a bitboard.
    fn checkers_mask(&self) -> PyResult<u64> {
        Ok(self.now()?.checkers().bits())
    }

    /// The whole line along which a square is pinned to that side's king, or else every square.
    fn pin(&self, color: bool, square: i64) -> PyResult<Vec<usize>> {
        listed(self.pin_mask(color, square))
    }

    /// The `pin` as a bitboard.
    fn pin_mask(&self, color: bool, square: i64) -> PyResult<u64> {
        let line = self.setup("a pin")?.pin_line(values::square(square)?, values::color(color));
        Ok(line.unwrap_or(Bitboard::ALL).bits())
    }

    /// Whether a piece on the square is, or would be, pinned to that side's king.
    fn is_pinned(&self, color: bool, square: i64) -> PyResult<bool> {
        Ok(self.pin_mask(color, square)? != Bitboard::ALL.bits())
    }
}

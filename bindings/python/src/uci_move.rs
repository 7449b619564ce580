//! A move as squares and letters that belong to no position, unlike a move of the core.

use std::fmt;

use touchmove::{CastlingMode, Color, Square, Wing, variant::VariantMove};

use crate::values::PieceType;

/// What UCI notation says of a move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UciMove {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<PieceType>,
    pub drop: Option<PieceType>,
}

impl UciMove {
    pub const NULL: Self = Self::between(Square::A1, Square::A1);

    pub const fn between(from: Square, to: Square) -> Self {
        Self { from, to, promotion: None, drop: None }
    }

    /// A move of the core, or a null move, with castling written as `mode` has it.
    pub fn of(mv: Option<impl Into<VariantMove>>, mode: CastlingMode) -> Self {
        let Some(mv): Option<VariantMove> = mv.map(Into::into) else { return Self::NULL };
        let Some(from) = mv.from() else {
            let drop = PieceType::from_letter(mv.piece());
            return Self { drop, ..Self::between(mv.to(), mv.to()) };
        };
        let landing =
            |wing: Wing| Square::new(wing.king_destination(Color::White).file(), from.rank());
        let to = mv.castling().filter(|_| mode == CastlingMode::Standard).map_or(mv.to(), landing);
        Self { from, to, promotion: mv.promotion().and_then(PieceType::from_letter), drop: None }
    }

    pub fn read(text: &str) -> Option<Self> {
        let piece = |letter: &str| PieceType::from_letter(letter.parse().ok()?);
        if text == "0000" {
            return Some(Self::NULL);
        }
        if let Some((letter, to)) = text.split_once('@') {
            let to = to.parse().ok()?;
            return Some(Self { drop: Some(piece(letter)?), ..Self::between(to, to) });
        }
        let (from, to) = (text.get(..2)?.parse().ok()?, text.get(2..4)?.parse().ok()?);
        let promotion = if text.len() > 4 { Some(piece(&text[4..])?) } else { None };
        (from != to).then_some(Self { from, to, promotion, drop: None })
    }
}

impl fmt::Display for UciMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.drop, self.promotion) {
            _ if *self == Self::NULL => f.write_str("0000"),
            (Some(piece), _) => write!(f, "{}@{}", piece.letter().to_ascii_uppercase(), self.to),
            (_, Some(piece)) => write!(f, "{}{}{}", self.from, self.to, piece.letter()),
            _ => write!(f, "{}{}", self.from, self.to),
        }
    }
}

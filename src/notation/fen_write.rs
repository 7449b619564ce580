//! Writing FEN.

use core::fmt;

use super::InlineText;
use crate::{
    cpu::HAS_TABLES,
    position::{EnPassantMode, Position, Setup},
    types::{Bitboard, CastlingMode, Color, PieceKind, Rank, Square, Wing},
};

/// A position in Forsyth-Edwards Notation.
type Fen = InlineText<128>;

/// How a FEN spells castling rights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum CastlingNotation {
    /// `KQkq` in standard chess and file letters in Chess960, so that the FEN says which it is.
    #[default]
    ByMode,
    /// `KQkq` for the outermost rooks, and a file letter for any other.
    XFen,
    /// Always file letters, as in `HAha`.
    Shredder,
}

/// The choices that FEN leaves open.
///
/// ```
/// use touchmove::{EnPassantMode, FenStyle, Position};
///
/// let start = Position::start();
/// let style = FenStyle::new().shredder().en_passant(EnPassantMode::Always);
/// let fen = start.after(start.parse_san("a4")?)?.fen_with(style);
/// assert!(fen.ends_with(" b HAha a3 0 1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct FenStyle {
    pub(crate) castling: CastlingNotation,
    pub(crate) en_passant: EnPassantMode,
}

impl FenStyle {
    /// The style of [`Position::fen`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes castling rights as X-FEN does: `KQkq` for the outermost rooks, and a file letter for
    /// any other rook.
    pub fn x_fen(self) -> Self {
        Self { castling: CastlingNotation::XFen, ..self }
    }

    /// Writes castling rights as Shredder-FEN does: always as file letters, such as `HAha`.
    pub fn shredder(self) -> Self {
        Self { castling: CastlingNotation::Shredder, ..self }
    }

    /// Sets when the en passant square is written.
    pub fn en_passant(self, en_passant: EnPassantMode) -> Self {
        Self { en_passant, ..self }
    }
}

impl Position {
    /// The position's FEN. It has an en passant square only when the capture is legal, and file
    /// letters for castling rights in Chess960.
    pub fn fen(&self) -> Fen {
        self.fen_with(FenStyle::new())
    }

    /// The position's FEN in another style.
    #[inline]
    pub fn fen_with(&self, style: FenStyle) -> Fen {
        let mut setup = self.to_setup();
        setup.en_passant = self.en_passant(style.en_passant);
        setup.write_fen(style.castling)
    }
}

impl Setup {
    /// The set-up's FEN, faults and all, but for castling rights off the back ranks.
    pub fn fen(&self) -> Fen {
        self.write_fen(CastlingNotation::ByMode)
    }

    #[inline(always)]
    pub(crate) fn write_fen(&self, notation: CastlingNotation) -> Fen {
        let mut text = InlineText::new();
        for rank in Rank::ALL.into_iter().rev() {
            self.write_rank(rank, &mut text);
            text.push(if rank == Rank::First { b' ' } else { b'/' });
        }
        text.extend(&[b"wb"[self.turn.index()], b' ']);
        self.write_castling(notation, &mut text);
        text.push(b' ');
        match self.en_passant {
            Some(square) => text.extend(&square.to_ascii()),
            None => text.push(b'-'),
        }
        for counter in [self.halfmove_clock, self.fullmove_number] {
            text.push(b' ');
            text.push_number(counter);
        }
        text
    }

    #[inline(always)]
    fn write_rank(&self, rank: Rank, text: &mut Fen) {
        let byte_of = |set: Bitboard| usize::from(set.bits().to_le_bytes()[rank.index()]);
        let ones = |set: Bitboard| BIT_TO_BYTE[byte_of(set)];
        let less_than_king =
            |set, letter: u8| ones(set).wrapping_mul(u64::from(b'K').wrapping_sub(letter.into()));
        let (white, black, kinds) = (self.by_color[0], self.by_color[1], self.kinds);

        // All eight letters at once, a byte each: start from kings, and correct the other pieces.
        let letters = (ones(white | black) * u64::from(b'K')
            + ones(black) * u64::from(b'a' - b'A'))
        .wrapping_sub(less_than_king(kinds.pawns, b'P'))
        .wrapping_sub(less_than_king(kinds.knights, b'N'))
        .wrapping_sub(less_than_king(kinds.diagonal & !kinds.orthogonal, b'B'))
        .wrapping_sub(less_than_king(kinds.orthogonal & !kinds.diagonal, b'R'))
        .wrapping_sub(less_than_king(kinds.diagonal & kinds.orthogonal, b'Q'));
        let Gaps { digits, movers } = Gaps::of(byte_of(white | black));
        let mut word = letters | digits;
        for (moving, distance) in movers.into_iter().zip([8, 16, 32]) {
            word = word & !moving | (word & moving) >> distance;
        }
        text.push_word(word);
    }

    #[inline(always)]
    fn write_castling(&self, notation: CastlingNotation, text: &mut Fen) {
        let wants_files = match notation {
            CastlingNotation::ByMode => self.castling_mode == CastlingMode::Chess960,
            CastlingNotation::XFen => false,
            CastlingNotation::Shredder => true,
        };
        text.push_if(!self.castling_rights.intersects(Bitboard::BACK_RANKS), b'-');
        for color in Color::ALL {
            let mut rooks = self.castling_rights & Bitboard::rank(color.back_rank());
            while let Some(rook) = rooks.last() {
                rooks ^= rook;
                let letter =
                    if wants_files { rook.file().letter() } else { self.xfen_letter(color, rook) };
                text.push(
                    if color == Color::White { letter.to_ascii_uppercase() } else { letter } as u8
                );
            }
        }
    }

    #[inline(always)]
    fn xfen_letter(&self, color: Color, rook: Square) -> char {
        match Wing::ALL.map(|wing| self.rook_meant_by(color, wing) == rook) {
            [true, _] => PieceKind::King.letter().to_ascii_lowercase(),
            [_, true] => PieceKind::Queen.letter().to_ascii_lowercase(),
            _ => rook.file().letter(),
        }
    }
}

/// For each rank's bits, a word with each bit in a byte of its own.
static BIT_TO_BYTE: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// How to write the empty squares of a rank, in a word that has a byte for each square.
#[derive(Clone, Copy)]
struct Gaps {
    /// The digit for each gap, in the byte of its last square. Its other bytes stay empty.
    digits: u64,
    /// The bytes that move down by one place, then by two and then by four, to close the empty ones.
    movers: [u64; 3],
}

impl Gaps {
    #[inline(always)]
    fn of(occupied: usize) -> Self {
        static TABLE: [Gaps; 256] = {
            let mut table = [Gaps::computed(0); 256];
            let mut occupied = 1;
            while occupied < 256 {
                table[occupied] = Gaps::computed(occupied);
                occupied += 1;
            }
            table
        };
        if HAS_TABLES { TABLE[occupied] } else { Self::computed(occupied) }
    }

    const fn computed(occupied: usize) -> Self {
        let (mut digits, mut movers) = (0, [0; 3]);
        let (mut file, mut gap, mut empty_bytes) = (0, 0, 0);
        while file < 8 {
            gap = if occupied >> file & 1 == 0 { gap + 1 } else { 0 };
            if gap > 0 && (occupied | 256) >> (file + 1) & 1 == 0 {
                empty_bytes += 1;
            } else {
                digits |= if gap > 0 { (b'0' as u64 + gap) << (8 * file) } else { 0 };
                movers[0] |= (0xff * (empty_bytes & 1)) << (8 * file);
                movers[1] |= (0xff * (empty_bytes >> 1 & 1)) << (8 * (file - empty_bytes % 2));
                movers[2] |= (0xff * (empty_bytes >> 2)) << (8 * (file - empty_bytes % 4));
            }
            file += 1;
        }
        Self { digits, movers }
    }
}

/// Writes the position's [FEN](Position::fen).
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fen().fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.fen()).finish()
    }
}

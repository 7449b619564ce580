//! Positions and games as rows of bytes, which `touchmove/batch.py` views as NumPy arrays.

use std::sync::LazyLock;

use pyo3::{
    exceptions::{PyTypeError, PyUnicodeError},
    prelude::*,
    pybacked::{PyBackedBytes, PyBackedStr},
    types::{PyByteArray, PyBytes, PyList, PyString, PyTuple},
};
use touchmove::{
    Bitboard, Color, EnPassantMode, PackedPosition, Piece, PieceKind, Position, Rank, attacks,
    pgn::{Event, GameResult, RawGame},
};

use crate::{
    board::Board,
    errors::{GameError, game_error, value_error},
    pgn::Reader,
    rules::{Rules, VoidRights, read_fen, start},
    uci_move::UciMove,
};

const PACKED_BYTES: usize = 32;
const INDEXED_MOVES: usize = 1968;

/// The moves that chess can have, in the order of their UCI notation.
#[pyfunction]
pub fn indexed_moves() -> Vec<UciMove> {
    let reach = |color, kind, from| attacks::of(Piece::new(color, kind), from, Bitboard::EMPTY);
    let mut moves = Vec::new();
    for from in Bitboard::ALL {
        let targets = [PieceKind::Queen, PieceKind::Knight].map(|it| reach(Color::White, it, from));
        moves.extend((targets[0] | targets[1]).into_iter().map(|to| UciMove::between(from, to)));
        for color in Color::ALL {
            if from.rank() == Rank::Seventh.relative_to(color) {
                let last_rank = Bitboard::rank((!color).back_rank());
                for to in reach(color, PieceKind::King, from) & last_rank {
                    let promote = |kind: PieceKind| UciMove {
                        promotion: Some(kind.into()),
                        ..UciMove::between(from, to)
                    };
                    moves.extend(PieceKind::PROMOTIONS.map(promote));
                }
            }
        }
    }
    moves.sort_by_cached_key(UciMove::to_string);
    moves
}

/// The place of each of the [`indexed_moves`].
struct MoveIndex(Vec<u16>);

static MOVE_INDEX: LazyLock<MoveIndex> = LazyLock::new(|| {
    let mut places = vec![0; 64 * 64 * 6];
    for (mv, index) in indexed_moves().into_iter().zip(0..) {
        places[MoveIndex::slot(mv)] = index;
    }
    MoveIndex(places)
});

impl MoveIndex {
    fn slot(mv: UciMove) -> usize {
        let promotion = mv.promotion.map_or(0, |piece| usize::from(piece.number()));
        (promotion * 64 + mv.from.index()) * 64 + mv.to.index()
    }

    fn of(&self, position: &Position, mv: touchmove::Move) -> u16 {
        self.0[Self::slot(position.describe(Some(mv)))]
    }
}

/// A position as the caller gave it, in a form that can be read without the GIL.
enum Given {
    Fen(PyBackedStr),
    Packed(PyBackedBytes),
    Board(Position),
}

impl Given {
    fn new(item: &Bound<'_, PyAny>) -> PyResult<Self> {
        if item.is_instance_of::<PyString>() {
            Ok(Self::Fen(item.extract()?))
        } else if let Ok(board) = item.cast::<Board>() {
            Ok(Self::Board(*board.try_borrow()?.standard("a batch")?))
        } else if item.is_instance_of::<PyBytes>() {
            Ok(Self::Packed(item.extract()?))
        } else {
            let kind = item.get_type().name()?;
            Err(PyTypeError::new_err(format!("expected a FEN, a Board or bytes, not {kind}")))
        }
    }

    fn position(&self, start: &Position) -> PyResult<Position> {
        match self {
            Self::Fen(fen) => read_fen(start, fen, VoidRights::Refuse),
            Self::Packed(bytes) => unpack(bytes),
            Self::Board(position) => Ok(*position),
        }
    }
}

pub fn unpack(bytes: &[u8]) -> PyResult<Position> {
    PackedPosition::try_from(bytes).and_then(|packed| packed.unpack()).map_err(value_error)
}

/// What `write` gives for each position of `chunk`: a list, or packed positions end to end. An
/// error names its position, where the chunk's first has the number `first`.
fn rows(
    chunk: &Bound<'_, PyAny>,
    first: usize,
    chess960: bool,
    write: fn(&Position, &mut Vec<u8>) -> PyResult<()>,
) -> PyResult<Vec<u8>> {
    let (py, start) = (chunk.py(), start(chess960));
    let write_all = |positions: &mut dyn Iterator<Item = PyResult<Position>>| {
        let mut rows = Vec::new();
        for (place, position) in positions.enumerate() {
            position.and_then(|it| write(&it, &mut rows)).map_err(|error| (place, error))?;
        }
        Ok(rows)
    };
    let rows = if let Ok(packed) = chunk.cast::<PyBytes>() {
        let packed = packed.as_bytes();
        py.detach(|| write_all(&mut packed.chunks(PACKED_BYTES).map(unpack)))
    } else {
        let items = chunk.cast::<PyList>()?.iter().enumerate();
        let given = items.map(|(place, item)| Given::new(&item).map_err(|error| (place, error)));
        given.collect::<Result<Vec<_>, _>>().and_then(|given| {
            py.detach(|| write_all(&mut given.iter().map(|it| it.position(&start))))
        })
    };
    rows.map_err(|(place, error)| {
        let message = format!("position {}: {}", first + place, error.value(py));
        // That kind cannot be made from a message alone.
        if error.is_instance_of::<PyUnicodeError>(py) {
            return value_error(message);
        }
        PyErr::from_type(error.get_type(py), message)
    })
}

/// Each position packed.
#[pyfunction]
pub fn packed_rows(chunk: &Bound<'_, PyAny>, first: usize, chess960: bool) -> PyResult<Vec<u8>> {
    rows(chunk, first, chess960, |position, rows| {
        rows.extend(position.pack().map_err(value_error)?.to_bytes());
        Ok(())
    })
}

/// Each position's fifteen layers, as little-endian words.
#[pyfunction]
pub fn layer_rows(chunk: &Bound<'_, PyAny>, first: usize, chess960: bool) -> PyResult<Vec<u8>> {
    rows(chunk, first, chess960, |position, rows| {
        let pieces = Color::ALL.map(|color| PieceKind::ALL.map(|it| position.pieces(color, it)));
        let others = [
            position.castling_rights(),
            position.en_passant(EnPassantMode::Legal).into_iter().collect(),
            if position.turn() == Color::White { Bitboard::ALL } else { Bitboard::EMPTY },
        ];
        for layer in pieces.as_flattened().iter().chain(&others) {
            rows.extend(layer.bits().to_le_bytes());
        }
        Ok(())
    })
}

/// Each position's legal moves, as one bit for each index.
#[pyfunction]
pub fn mask_rows(chunk: &Bound<'_, PyAny>, first: usize, chess960: bool) -> PyResult<Vec<u8>> {
    rows(chunk, first, chess960, |position, rows| {
        let (mut mask, indexes) = ([0_u8; INDEXED_MOVES / 8], &*MOVE_INDEX);
        for &mv in &position.legal_moves() {
            let index = usize::from(indexes.of(position, mv));
            mask[index / 8] |= 1 << (index % 8);
        }
        rows.extend(mask);
        Ok(())
    })
}

/// The arrays of a `Plies`, in this machine's byte order.
#[derive(Default)]
struct Columns {
    positions: Vec<u8>,
    moves: Vec<u8>,
    results: Vec<u8>,
    games: Vec<u8>,
    errors: Vec<PyErr>,
}

impl Columns {
    /// Adds a whole game, or only its error.
    fn add(&mut self, game: &RawGame<'_>) {
        let lengths = (self.positions.len(), self.moves.len());
        match self.add_moves(game) {
            Ok(result) => {
                let score = match result {
                    GameResult::Win(Color::White) => 1.0,
                    GameResult::Win(Color::Black) => -1.0,
                    GameResult::Draw => 0.0,
                    GameResult::Unknown => f32::NAN,
                };
                for _ in 0..(self.positions.len() - lengths.0) / PACKED_BYTES {
                    self.results.extend(score.to_ne_bytes());
                    self.games.extend(game.number().to_ne_bytes());
                }
            }
            Err(error) => {
                self.positions.truncate(lengths.0);
                self.moves.truncate(lengths.1);
                self.errors.push(error);
            }
        }
    }

    fn add_moves(&mut self, game: &RawGame<'_>) -> PyResult<GameResult> {
        let (mut replay, indexes) = (game.replay().map_err(game_error)?, &*MOVE_INDEX);
        while let Some(event) = replay.next() {
            if let (Event::Move(mv), 0) = (event.map_err(game_error)?, replay.depth()) {
                let packed = replay.previous().pack().map_err(|cause| {
                    let (number, line) = (game.number(), game.line());
                    GameError::new_err((
                        format!("line {line}, game {number}: {cause}"),
                        number,
                        line,
                    ))
                })?;
                self.positions.extend(packed.to_bytes());
                self.moves.extend(indexes.of(replay.previous(), mv).to_ne_bytes());
            }
        }
        Ok(replay.result())
    }
}

/// The four arrays and the errors of the reader's next games, or None after the last.
#[pyfunction]
pub fn next_plies<'py>(
    py: Python<'py>,
    reader: &mut Reader,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let Some(batch) = reader.next_batch(py)? else { return Ok(None) };
    let mut columns = Columns::default();
    py.detach(|| batch.games().for_each(|game| columns.add(&game)));
    let Columns { positions, moves, results, games, errors } = columns;
    let [positions, moves, results, games] =
        [positions, moves, results, games].map(|column| PyByteArray::new(py, &column));
    (positions, moves, results, games, errors).into_pyobject(py).map(Some)
}

//! `touchmove._native`: the core's types as Python classes. It holds no rules of its own.
//!
//! The doc comments of classes and methods are their docstrings, and `_native.pyi` has their types.

mod accelerator;
mod batch;
mod board;
mod errors;
mod game;
mod games;
mod in_python;
mod interrupt;
mod moves;
mod perft;
mod pgn;
mod piece;
mod plies;
mod raw;
mod records;
mod squares;
mod units;
mod values;
mod variant;

/// The native part of touchmove. Import its names from the package, not from here.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        accelerator::Accelerator,
        batch::{indexed_moves, layer_rows, mask_rows, packed_rows},
        board::Board,
        game::Game,
        games::Games,
        moves::Move,
        perft::{divide, perft},
        pgn::{Batches, Conditions, GameTree, Node, RawGame, arrow_stream},
        piece::Piece,
        plies::PlyArrays,
        squares::{
            parse_square, square, square_distance, square_file, square_manhattan_distance,
            square_mirror, square_name, square_rank,
        },
        units::{Counter, Ledger},
        variant::Variant,
    };

    #[pymodule_init]
    fn finish(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::squares::put_tables_first(module)
    }

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

//! The classes of `touchmove.pgn`.

mod arrow;
mod batches;
mod conditions;
mod node;
mod raw;
mod source;
mod tree;

pub use arrow::arrow_stream;
pub use batches::{Batches, each_picked};
pub use conditions::Conditions;
pub use node::Node;
pub use raw::RawGame;
pub use tree::GameTree;

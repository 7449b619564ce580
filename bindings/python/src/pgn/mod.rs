//! The classes of `touchmove.pgn`.

mod node;
mod raw;
mod reader;
mod source;
mod tree;

pub use node::Node;
pub use raw::RawGame;
pub use reader::Reader;
pub use tree::GameTree;

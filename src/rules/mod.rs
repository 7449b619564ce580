//! What a referee asks of a position: why a move is illegal, how a game ends, who cannot mate.

mod attempt;
mod explain;
mod outcome;
mod reason;

pub use attempt::Attempt;
pub use outcome::{Outcome, Termination};
pub use reason::Reason;

//! What a referee asks of a position: why a move is illegal, how a game ends, who cannot mate.

mod attempt;
#[cfg(feature = "std")]
mod blockade;
#[cfg(feature = "std")]
mod cannot_mate;
#[cfg(feature = "std")]
mod claim;
mod examined;
pub(crate) mod explain;
mod material;
mod outcome;
mod reason;

pub use attempt::Attempt;
#[cfg(feature = "std")]
pub use claim::Claim;
#[cfg(feature = "std")]
pub(crate) use examined::Examined;
pub use outcome::{Outcome, Termination};
pub use reason::Reason;

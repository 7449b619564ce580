//! A hashed count that goes down the tree two plies at a time, and merges equal positions as it goes.
//!
//! A transposition table costs a cache miss for each position two plies from the end. This keeps in
//! memory only the *frontier*, which is the distinct positions four plies from the end, and merges
//! the rest in the cache. `docs/frontier.md` has the whole argument.
//!
//! | file | job |
//! |---|---|
//! | `packed`, `multiplicities` | one position, and the lines that lead to it |
//! | `block`, `piece` | many positions, and their moves sorted into groups |
//! | `keys`, `key_set`, `group` | two plies from one group, merged in the cache |
//! | `descent` | from the roots down to the frontier, in pieces if memory is short |
//! | `totals` | the nodes or statistics below the frontier, for each work unit |
//! | `distinct` | the number of distinct positions |

mod block;
mod descent;
mod distinct;
mod group;
mod key_set;
mod keys;
mod multiplicities;
mod packed;
mod piece;
mod totals;

pub(super) use multiplicities::MOST_ROOTS;
pub(super) use totals::{Count, DEPTH, Memory, Tally};

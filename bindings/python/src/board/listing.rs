//! The legal moves that a board last listed, which `push` need not check again.

use touchmove::Move;

/// The moves of the position at one ply of a board's line, for as long as that ply stands.
#[derive(Default)]
pub struct Listing {
    ply: usize,
    /// Blocks of one vector each, the last of them filled up with repeats.
    blocks: Vec<[Move; 8]>,
}

impl Listing {
    pub fn set(&mut self, ply: usize, moves: &[Move]) {
        let (whole, rest) = moves.as_chunks();
        self.ply = ply;
        whole.clone_into(&mut self.blocks);
        if let Some(&first) = rest.first() {
            self.blocks.push(std::array::from_fn(|place| *rest.get(place).unwrap_or(&first)));
        }
    }

    /// Notes that the board has gone back to `ply`.
    #[inline]
    pub fn take_back_to(&mut self, ply: usize) {
        if ply < self.ply {
            self.blocks.clear();
        }
    }

    /// Whether `mv` was listed at `ply`. Looking at every move is quicker than guessing where to stop.
    #[inline]
    pub fn has(&self, ply: usize, mv: Move) -> bool {
        let is_in = |block: &[Move; 8]| block.iter().fold(false, |found, &it| found | (it == mv));
        ply == self.ply && self.blocks.iter().fold(false, |found, block| found | is_in(block))
    }
}

//! `go perft`, on a thread of its own so that the engine keeps listening.

use std::{
    format, io,
    num::NonZeroUsize,
    string::String,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use crate::{
    perft::{HashTable, Perft, PerftError},
    variant::{Playable, VariantPosition},
};

/// A count that is yet to be started.
pub(super) struct Count {
    pub(super) position: VariantPosition,
    pub(super) depth: u32,
    pub(super) threads: NonZeroUsize,
    pub(super) table: Option<Arc<HashTable>>,
}

/// A count under way. Dropping this stops it.
pub(super) struct Running(Arc<AtomicBool>);

impl Count {
    /// Starts the count. `deliver` gets the lines to print when it ends, however that is.
    pub(super) fn start(
        self,
        deliver: impl FnOnce(String) + Send + 'static,
    ) -> io::Result<Running> {
        let stop = Arc::new(AtomicBool::new(false));
        let running = Running(Arc::clone(&stop));
        thread::Builder::new().spawn(move || {
            let lines = match self.position.to_standard() {
                Some(position) => self.report(&position, &stop),
                None => self.report(&self.position, &stop),
            };
            deliver(lines.unwrap_or_else(|error| format!("info string {error}")));
        })?;
        Ok(running)
    }

    fn report(&self, position: &impl Playable, stop: &AtomicBool) -> Result<String, PerftError> {
        let perft = Perft::new().threads(self.threads).stop_flag(stop);
        let perft = self.table.as_deref().map_or(perft, |table| perft.hash_table(table));
        let divide = perft.divide(position, self.depth)?;
        let moves: String = divide
            .moves
            .iter()
            .map(|&(mv, nodes)| format!("{}: {nodes}\n", position.uci(mv)))
            .collect();
        Ok(format!("{moves}\nNodes searched: {}\n", divide.nodes))
    }
}

impl Running {
    pub(super) fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
    }
}

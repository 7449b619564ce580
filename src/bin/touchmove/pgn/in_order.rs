//! Working through a stream on several threads, in order and in bounded memory.

use std::{
    num::NonZeroUsize,
    sync::{Mutex, mpsc},
    thread,
};

use crate::failure::Failure;

/// Does `work` on each item, and hands the results to `consume` in the order of the items.
///
/// The workers take turns to draw items, so no core is set aside for that, and each item is
/// worked on while it is still in the cache of the core that made it.
pub fn map<T, U: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: NonZeroUsize,
    work: impl Fn(T) -> U + Sync,
    consume: impl FnMut(U) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if threads == NonZeroUsize::MIN {
        return items.map(work).try_for_each(consume);
    }
    // Each item takes its place in this queue as it is drawn. A full queue holds the workers back.
    let (queue, places) = mpsc::sync_channel(4 * threads.get());
    let source = Mutex::new((items, Some(queue)));
    let draw = || {
        let (items, queue) = &mut *source.lock().ok()?;
        // The queue is only put back if there is more to come. Dropping it ends the consumer.
        let open = queue.take()?;
        let (item, (sender, place)) = (items.next()?, mpsc::sync_channel(1));
        open.send(place).ok()?;
        *queue = Some(open);
        Some((item, sender))
    };
    let worker = || {
        while let Some((item, sender)) = draw()
            && sender.send(work(item)).is_ok()
        {}
    };
    thread::scope(|scope| {
        let places = places;
        for _ in 0..threads.get() {
            thread::Builder::new().spawn_scoped(scope, worker).map_err(|error| {
                Failure::unreadable(format_args!("cannot start {threads} threads: {error}"))
            })?;
        }
        places.into_iter().map_while(|place| place.recv().ok()).try_for_each(consume)
    })
}

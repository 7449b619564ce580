//! Working through a stream on several threads, in order and in bounded memory.

use std::{
    io,
    num::NonZeroUsize,
    sync::{
        Mutex,
        mpsc::{self, Receiver, TryRecvError},
    },
    thread,
};

/// Does `work` on each item, and hands the results to `consume` in the order of the items.
///
/// The threads take turns to draw items, so no core is set aside for that, and each item is worked on
/// while it is still in the cache of the core that made it. The caller's thread is one of them, and
/// works whenever it has nothing to consume, so a thread seldom has to be woken.
pub fn map_in_order<T, U: Send, E: From<io::Error>>(
    items: impl Iterator<Item = T> + Send,
    threads: NonZeroUsize,
    work: impl Fn(T) -> U + Sync,
    mut consume: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    if threads == NonZeroUsize::MIN {
        return items.map(work).try_for_each(consume);
    }
    // An item needs one of a few tickets from before it is drawn until it is consumed.
    let (ticket, tickets) = mpsc::sync_channel(4 * threads.get());
    // Each item takes its place in this queue as it is drawn.
    let (queue, places) = mpsc::channel();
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
    let work_on_one = || draw().is_some_and(|(item, sender)| sender.send(work(item)).is_ok());
    let worker = || while ticket.send(()).is_ok() && work_on_one() {};
    let help = || ticket.try_send(()).is_ok() && work_on_one();
    thread::scope(|scope| {
        let (places, tickets) = (places, tickets);
        for _ in 1..threads.get() {
            thread::Builder::new().spawn_scoped(scope, worker).map_err(|error| {
                io::Error::other(format!("cannot start {threads} threads: {error}"))
            })?;
        }
        while let Some(result) = receive(&places, help).and_then(|place| receive(&place, help)) {
            consume(result)?;
            let _ = tickets.recv();
        }
        Ok(())
    })
}

/// The next message, if one is to come. Until then this thread will `help`, for as long as it can.
fn receive<M>(messages: &Receiver<M>, help: impl Fn() -> bool) -> Option<M> {
    loop {
        match messages.try_recv() {
            Err(TryRecvError::Empty) if help() => {}
            Err(TryRecvError::Empty) => return messages.recv().ok(),
            message => return message.ok(),
        }
    }
}

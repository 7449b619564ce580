//! Long calls that leave the interpreter free, and still answer Ctrl-C.

use std::{
    panic::resume_unwind,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{RecvTimeoutError, channel},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Does `work` without the GIL. If a signal's handler raises, the flag that `work` is given is set,
/// and the exception is returned once `work` has ended.
///
/// Python runs those handlers only on its main thread, so the work has a thread of its own.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> T + Send,
) -> PyResult<T> {
    let stop = &AtomicBool::new(false);
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(stop)
            })?;
            let mut signals = Ok(());
            while signals.is_ok()
                && ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                // A daemon thread may find the interpreter shutting down.
                signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            stop.store(true, Ordering::Relaxed);
            let answer = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            signals.map(|()| answer)
        })
    })
}

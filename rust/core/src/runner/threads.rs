//! Threads that live for one call: a global pool would hang a forked child.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use super::Poll;
use crate::Error;

const POLL_EVERY: Duration = Duration::from_millis(50);

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// How workers report progress, and learn that they must stop.
#[derive(Default)]
pub struct Control {
    stop: AtomicBool,
    finished: AtomicUsize,
}

impl Control {
    #[inline]
    pub fn proceed(&self) -> Result<(), Error> {
        if self.stop.load(Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }

    #[inline]
    pub fn finish(&self, games: usize) {
        self.finished.fetch_add(games, Relaxed);
    }
}

/// Shares tasks among threads while this one polls. `merge` gets the results in any order.
pub fn share<T, R: Send>(
    tasks: impl Iterator<Item = T> + Send,
    threads: usize,
    poll: Poll,
    work: impl Fn(T, &Control) -> Result<R, Error> + Sync,
    merge: impl FnMut(R) + Send,
) -> Result<(), Error> {
    let (tasks, merge, control) = (Mutex::new(tasks), Mutex::new(merge), Control::default());
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || {
        while let Some(task) = next() {
            control.proceed()?;
            let result = work(task, &control)?;
            merge.lock().unwrap_or_else(PoisonError::into_inner)(result);
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let (sender, ends) = mpsc::channel();
        for started in 0..threads.max(1) {
            let sender = sender.clone();
            match std::thread::Builder::new().spawn_scoped(scope, move || sender.send(worker())) {
                Err(error) if started == 0 => {
                    return Err(Error::Input(format!("cannot start a thread: {error}")));
                }
                // Fewer threads give the same results.
                Err(_) => break,
                Ok(_) => {}
            }
        }
        drop(sender);
        let outcome = loop {
            match ends.recv_timeout(POLL_EVERY) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => break Err(error),
                Err(mpsc::RecvTimeoutError::Disconnected) => break Ok(()),
                Err(mpsc::RecvTimeoutError::Timeout)
                    if poll(control.finished.load(Relaxed)).is_break() =>
                {
                    break Err(Error::Stopped);
                }
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
        };
        control.stop.store(true, Relaxed);
        outcome
    })
}

/// For work on the calling thread: polls with the games finished, but no more often than is useful.
pub fn throttled(poll: Poll<'_>) -> impl FnMut(usize) -> Result<(), Error> {
    let mut last = std::time::Instant::now();
    move |finished| {
        if last.elapsed() < POLL_EVERY {
            return Ok(());
        }
        last = std::time::Instant::now();
        if poll(finished).is_break() { Err(Error::Stopped) } else { Ok(()) }
    }
}

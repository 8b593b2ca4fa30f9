//! Sharing rows among threads that live for one run: a global pool would hang a forked child.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use super::{Columns, Poll};
use crate::Error;

/// Games between two looks at the stop flag: a few milliseconds of work.
const CHUNK: usize = 512;
const POLL_EVERY: Duration = Duration::from_millis(50);

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Calls `work` with each chunk and its first row, and returns the wrapping sum of its results.
pub fn share<'a>(
    out: Columns<'a>,
    threads: usize,
    poll: Poll,
    work: impl Fn(usize, Columns<'a>) -> u64 + Sync,
) -> Result<u64, Error> {
    let games = out.games();
    if games <= CHUNK {
        return Ok(work(0, out));
    }
    let rest = Mutex::new(out);
    let (stop, finished) = (AtomicBool::new(false), AtomicUsize::new(0));
    let next_chunk = || {
        let mut rest = rest.lock().unwrap_or_else(PoisonError::into_inner);
        (rest.games() > 0 && !stop.load(Relaxed)).then(|| (games - rest.games(), rest.take(CHUNK)))
    };
    let worker = || {
        let mut sum = 0u64;
        while let Some((offset, chunk)) = next_chunk() {
            let rows = chunk.games();
            sum = sum.wrapping_add(work(offset, chunk));
            finished.fetch_add(rows, Relaxed);
        }
        sum
    };
    std::thread::scope(|scope| {
        let (sender, sums) = mpsc::channel();
        for started in 0..threads.clamp(1, games.div_ceil(CHUNK)) {
            let sender = sender.clone();
            let spawned =
                std::thread::Builder::new().spawn_scoped(scope, move || sender.send(worker()));
            match spawned {
                Err(error) if started == 0 => {
                    return Err(Error::Input(format!("cannot start a thread: {error}")));
                }
                // Fewer threads give the same results.
                Err(_) => break,
                Ok(_) => {}
            }
        }
        drop(sender);
        let mut total = 0u64;
        loop {
            match sums.recv_timeout(POLL_EVERY) {
                Ok(sum) => total = total.wrapping_add(sum),
                Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(total),
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    if poll(finished.load(Relaxed)).is_break() {
                        stop.store(true, Relaxed);
                        return Err(Error::Stopped);
                    }
                }
            }
        }
    })
}

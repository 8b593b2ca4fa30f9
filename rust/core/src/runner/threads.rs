//! Sharing work among threads, and stopping it.
//!
//! The calling thread asks its [`Poll`] whether to go on. If not, it tells the [`Control`], whose
//! `proceed` then fails in each worker.
//!
//! The threads live for one call. A global pool would hang a child process after a fork, because
//! the child inherits the pool without its threads.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Error;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The caller's chance to show progress and to notice Ctrl-C during a long call.
///
/// It is called several times a second, on the caller's own thread, with the work that is
/// finished, which in a run is a number of games. If it breaks, the long call fails with [`Error::Stopped`].
pub type Poll<'a> = &'a mut dyn FnMut(usize) -> ControlFlow<()>;

/// The [`Poll`] for work that is never to be stopped.
pub fn never_stop(_finished: usize) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// The number of threads that this process can run at once, or 1 if that is unknown.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The link between the workers and the thread that polls. Through it they report their progress,
/// and learn that they must stop.
#[derive(Default)]
pub struct Control {
    stop: AtomicBool,
    finished: AtomicUsize,
}

impl Control {
    /// Fails with [`Error::Stopped`] once the work has to end. Long work should call it often.
    #[inline]
    pub fn proceed(&self) -> Result<(), Error> {
        if self.stop.load(Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }

    /// Reports that so many more games are finished.
    #[inline]
    pub fn finish(&self, games: usize) {
        self.finished.fetch_add(games, Relaxed);
    }
}

/// Lets up to `threads` new threads, and at least one, do `work` on each task while the calling
/// thread polls. `merge` gets the results one at a time, in any order.
///
/// It fails with the first error of `work`, if `poll` stops it, or if no thread can be started.
/// In every case, all its threads have ended when it returns.
pub fn run_on_threads<T, R: Send>(
    tasks: impl Iterator<Item = T> + Send,
    threads: usize,
    poll: Poll,
    work: impl Fn(T, &Control) -> Result<R, Error> + Sync,
    merge: impl FnMut(R) + Send,
) -> Result<(), Error> {
    let tasks = Mutex::new(tasks);
    let merge = Mutex::new(merge);
    let control = Control::default();
    // A worker's panic is passed on, so a poisoned lock needs no error of its own.
    let next_task = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || {
        while let Some(task) = next_task() {
            control.proceed()?;
            let result = work(task, &control)?;
            let mut merge = merge.lock().unwrap_or_else(PoisonError::into_inner);
            merge(result);
        }
        Ok(())
    };
    thread::scope(|scope| {
        let (sender, endings) = mpsc::channel();
        for started in 0..threads.max(1) {
            let sender = sender.clone();
            let work_and_report = move || sender.send(catch_unwind(AssertUnwindSafe(worker)));
            match thread::Builder::new().spawn_scoped(scope, work_and_report) {
                Ok(_) => {}
                Err(error) if started == 0 => {
                    return Err(Error::Input(format!("cannot start a thread: {error}")));
                }
                // Fewer threads give the same results.
                Err(_) => break,
            }
        }
        // With this sender gone, the channel closes when the last worker ends.
        drop(sender);
        let outcome = wait_for_workers(&endings, &control, poll);
        control.stop.store(true, Relaxed);
        // The scope would pass a panic on too, but without its message.
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// Does some brief work on each item, on the calling thread and on up to `threads - 1` new ones.
pub fn for_each_at_once<T: Send>(
    items: &mut [T],
    threads: usize,
    work: impl Fn(usize, &mut T) + Sync,
) {
    let helpers = threads.min(items.len()).saturating_sub(1);
    let items = Mutex::new(items.iter_mut().enumerate());
    let next_item = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || {
        while let Some((place, item)) = next_item() {
            work(place, item);
        }
    };
    thread::scope(|scope| {
        // Fewer threads give the same results.
        let start = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let started: Vec<_> = (0..helpers).filter_map(start).collect();
        worker();
        for helper in started {
            helper.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });
}

/// Polls until all workers have ended, one of them has failed, or the poll breaks.
fn wait_for_workers(
    endings: &Receiver<thread::Result<Result<(), Error>>>,
    control: &Control,
    poll: Poll,
) -> thread::Result<Result<(), Error>> {
    loop {
        match endings.recv_timeout(POLL_INTERVAL) {
            Ok(Ok(Ok(()))) => {}
            Ok(failure) => return failure,
            Err(RecvTimeoutError::Disconnected) => return Ok(Ok(())),
            Err(RecvTimeoutError::Timeout) => {
                if poll(control.finished.load(Relaxed)).is_break() {
                    return Ok(Err(Error::Stopped));
                }
            }
        }
    }
}

/// Wraps a poll for work that runs on the calling thread.
///
/// The result may be called as often as is convenient, with the number of finished games. It passes
/// on only a few calls a second, and fails with [`Error::Stopped`] if the poll breaks.
pub fn throttled(poll: Poll<'_>) -> impl FnMut(usize) -> Result<(), Error> {
    let mut last_poll = Instant::now();
    move |finished| {
        if last_poll.elapsed() < POLL_INTERVAL {
            return Ok(());
        }
        last_poll = Instant::now();
        if poll(finished).is_break() { Err(Error::Stopped) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "the cause")]
    fn a_workers_panic_keeps_its_message_and_stops_the_other_workers() {
        let work = |task: usize, _: &Control| if task == 0 { panic!("the cause") } else { Ok(()) };
        let _ = run_on_threads(0.., 2, &mut never_stop, work, |()| ());
    }
}

//! Ctrl-C and progress during long calls.

use std::cell::Cell;
use std::ops::ControlFlow;

use meeplesim_core::Error;
use meeplesim_core::runner::Poll;
use pyo3::prelude::*;

use crate::errors::checked;

/// Carries a Python exception, such as Ctrl-C, past the engine, which only learns that it must stop.
#[derive(Default)]
pub struct Interruption(Cell<Option<PyErr>>);

impl Interruption {
    /// Runs long work, which calls the poll that it is given now and then.
    ///
    /// Each poll looks for Ctrl-C, and passes its count to `progress`. If either raises, the work
    /// stops, and this returns that exception.
    pub fn watch<T>(
        progress: Option<&Py<PyAny>>,
        work: impl FnOnce(Poll) -> Result<T, Error>,
    ) -> PyResult<T> {
        Self::watch_with_callbacks(progress, |_, poll| work(poll))
    }

    /// [`Self::watch`], for work that calls Python itself and passes the results to [`Self::keep`].
    pub fn watch_with_callbacks<T>(
        progress: Option<&Py<PyAny>>,
        work: impl FnOnce(&Self, Poll) -> Result<T, Error>,
    ) -> PyResult<T> {
        let interruption = Self::default();
        let poll = &mut |finished| interruption.poll(progress, finished);
        let result = checked(|| work(&interruption, poll));
        match interruption.0.take() {
            Some(exception) => Err(exception),
            None => result,
        }
    }

    /// Keeps an exception for later, and gives the engine an error that only stops it.
    pub fn keep<T>(&self, result: PyResult<T>) -> Result<T, Error> {
        result.map_err(|exception| {
            self.0.set(Some(exception));
            Error::Stopped
        })
    }

    fn poll(&self, progress: Option<&Py<PyAny>>, finished: usize) -> ControlFlow<()> {
        let polled = Python::attach(|py| {
            py.check_signals()?;
            progress.map(|report| report.call1(py, (finished,))).transpose()
        });
        match self.keep(polled) {
            Ok(_) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

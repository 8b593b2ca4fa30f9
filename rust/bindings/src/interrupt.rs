//! Ctrl-C and progress during long calls.

use std::cell::Cell;
use std::ops::ControlFlow;

use meeplesim_core::Error;
use pyo3::prelude::*;

use crate::errors::checked;

/// Carries a Python exception, such as Ctrl-C, past the engine, which only learns that it must stop.
#[derive(Default)]
pub struct Interruption(Cell<Option<PyErr>>);

impl Interruption {
    pub fn keep<T>(&self, result: PyResult<T>) -> Result<T, Error> {
        result.map_err(|error| {
            self.0.set(Some(error));
            Error::Stopped
        })
    }

    pub fn poll(&self, progress: Option<&Py<PyAny>>, finished: usize) -> ControlFlow<()> {
        let polled = Python::attach(|py| {
            py.check_signals()?;
            progress.map(|report| report.call1(py, (finished,))).transpose()
        });
        self.keep(polled).map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
    }

    pub fn run<T>(work: impl FnOnce(&Self) -> Result<T, Error>) -> PyResult<T> {
        let interruption = Self::default();
        let result = checked(|| work(&interruption));
        interruption.0.take().map_or(result, Err)
    }
}

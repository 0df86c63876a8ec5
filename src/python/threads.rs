//! Long work on threads. It releases the GIL and checks for Ctrl-C.

use pyo3::prelude::*;

use crate::batch;

/// [`batch::map`] while other Python threads run. Ctrl-C ends the batch.
pub fn map<T: Sync, R: Default + Send>(
    py: Python<'_>,
    items: &[T],
    threads: usize,
    job: impl Fn(&T) -> R + Send + Sync,
) -> PyResult<Vec<R>> {
    py.detach(|| batch::map(items, threads, job, check_signals))
}

/// Raises `KeyboardInterrupt` after Ctrl-C, from a thread that has released the interpreter.
pub fn check_signals() -> PyResult<()> {
    // A daemon thread can outlive the interpreter, which then has no signals to report.
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

/// The same for [`batch::map_rows`].
pub fn map_rows<R: Send>(
    py: Python<'_>,
    rows: usize,
    threads: usize,
    job: impl Fn(usize) -> R + Send + Sync,
) -> PyResult<Vec<R>> {
    py.detach(|| batch::map_rows(rows, threads, job, check_signals))
}

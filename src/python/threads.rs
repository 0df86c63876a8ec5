//! Long work on threads, while Python runs on and Ctrl-C is heard.

use std::sync::Mutex;

use pyo3::prelude::*;

use crate::batch;

/// A thread's share of the rows is cut into this many turns, so that all finish together.
const TURNS_PER_THREAD: usize = 64;
const MOST_ROWS_PER_TURN: usize = 64;

/// [`batch::map`] while other Python threads run. Ctrl-C ends the batch.
pub fn map<T: Sync, R: Default + Send>(
    py: Python<'_>,
    items: &[T],
    threads: usize,
    job: impl Fn(&T) -> R + Send + Sync,
) -> PyResult<Vec<R>> {
    // A daemon thread can outlive the interpreter, which then has no signals to report.
    let poll = || Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
    py.detach(|| batch::map(items, threads, job, poll))
}

/// [`map`] over the numbers of rows, whose jobs may be too short to queue for one by one.
pub fn map_rows<R: Clone + Default + Send>(
    py: Python<'_>,
    rows: usize,
    threads: usize,
    job: impl Fn(usize) -> R + Sync,
) -> PyResult<Vec<R>> {
    let size = (rows / threads.max(1) / TURNS_PER_THREAD).clamp(1, MOST_ROWS_PER_TURN);
    let mut results = vec![R::default(); rows];
    let turns: Vec<_> = results.chunks_mut(size).map(Mutex::new).enumerate().collect();
    map(py, &turns, threads, |(turn, places)| {
        let mut places = places.lock().expect("each turn is taken once");
        for (place, row) in places.iter_mut().zip(turn * size..) {
            *place = job(row);
        }
    })?;
    Ok(results)
}

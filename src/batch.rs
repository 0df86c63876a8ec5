//! Sharing a batch of independent jobs between threads.
//!
//! The threads are scoped to one batch. A lasting pool would hang a child process after `fork`.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

/// How often the calling thread asks whether to stop.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Applies `job` to every item on up to `threads` threads, the caller's included, keeping the
/// order. The first error from `poll` ends the batch as soon as the running jobs are done.
pub fn map<T: Sync, R: Default + Send, E>(
    items: &[T],
    threads: usize,
    job: impl Fn(&T) -> R + Sync,
    mut poll: impl FnMut() -> Result<(), E>,
) -> Result<Vec<R>, E> {
    let mut results: Vec<R> = items.iter().map(|_| R::default()).collect();
    let queue = Mutex::new(Some(items.iter().zip(&mut results)));
    let lock_queue = || queue.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let run_next = || {
        let next = lock_queue().as_mut().and_then(Iterator::next);
        next.map(|(item, result)| *result = job(item)).is_some()
    };

    thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            // Where the system refuses another thread, those already running share the work.
            if thread::Builder::new().spawn_scoped(scope, || while run_next() {}).is_err() {
                break;
            }
        }
        let mut polled = Instant::now();
        while run_next() {
            if polled.elapsed() >= POLL_INTERVAL {
                poll().inspect_err(|_| *lock_queue() = None)?;
                polled = Instant::now();
            }
        }
        Ok(())
    })?;
    Ok(results)
}

/// [`map`] over the numbers of `rows`, whose jobs may be too short to queue for one by one.
pub fn map_rows<R: Send, E>(
    rows: usize,
    threads: usize,
    job: impl Fn(usize) -> R + Sync,
    poll: impl FnMut() -> Result<(), E>,
) -> Result<Vec<R>, E> {
    let size = rows_per_job(rows, threads);
    let starts: Vec<_> = (0..rows).step_by(size).collect();
    let run = |&start: &usize| (start..rows.min(start + size)).map(&job).collect::<Vec<_>>();
    Ok(map(&starts, threads, run, poll)?.into_iter().flatten().collect())
}

/// How many rows to queue together: few enough that the threads finish together and that the
/// calling thread polls often.
pub fn rows_per_job(rows: usize, threads: usize) -> usize {
    const JOBS_PER_THREAD: usize = 64;
    (rows / threads.max(1) / JOBS_PER_THREAD).clamp(1, 64)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn results_keep_their_order_on_any_number_of_threads() {
        let items: Vec<u32> = (0..500).collect();
        let squares: Vec<u32> = items.iter().map(|item| item * item).collect();
        for threads in [0, 1, 2, 7] {
            let found = map(&items, threads, |item| item * item, || Ok::<_, ()>(()));
            assert_eq!(found.as_ref(), Ok(&squares));
        }
    }

    #[test]
    fn an_error_from_the_poll_stops_every_thread() {
        let done = AtomicUsize::new(0);
        let slow_job = |_: &()| {
            thread::sleep(Duration::from_millis(5));
            done.fetch_add(1, Ordering::Relaxed)
        };
        assert_eq!(map(&[(); 2000], 3, slow_job, || Err("stop")), Err("stop"));
        assert!(done.into_inner() < 2000);
    }
}

//! Seeded deals, and the random words that other seeds are derived from.

use numpy::PyArray2;
use pyo3::prelude::*;

use super::convert::{self, Masks};
use super::threads;
use crate::game::dealing::numbered_deal;
use crate::random::Random;

#[pyfunction]
pub fn random_deal(seed: u64, number: u64, fixed: [u32; 4]) -> PyResult<Masks> {
    Ok(convert::masks(numbered_deal(seed, number, convert::hands(fixed))?))
}

#[pyfunction]
pub fn random_deals(
    py: Python<'_>,
    seed: u64,
    start: u64,
    count: usize,
    fixed: [u32; 4],
    threads: usize,
) -> PyResult<Bound<'_, PyArray2<u32>>> {
    let deal =
        |row| Some(numbered_deal(seed, start.wrapping_add(row as u64), convert::hands(fixed)));
    let deals: Result<Vec<_>, _> =
        threads::map_rows(py, count, threads, deal)?.into_iter().flatten().collect();
    Ok(convert::deal_array(py, &deals?))
}

#[pyfunction]
pub fn random_word(seed: u64, stream: u64) -> u64 {
    Random::new(seed, stream).word()
}

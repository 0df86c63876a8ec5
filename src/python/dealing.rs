//! Seeded deals, and the random words that other seeds are derived from.

use numpy::PyArray2;
use pyo3::prelude::*;

use super::convert::{self, Masks};
use super::threads;
use crate::game::dealing::Patterns;
use crate::game::seat::BySeat;
use crate::random::Random;

/// Each seat's named cards, and its number of wildcards in each suit.
pub type PatternRow = ([u32; 4], [[u8; 4]; 4]);

pub fn patterns((named, wildcards): PatternRow) -> Patterns {
    Patterns { named: convert::hands(named), wildcards: BySeat(wildcards) }
}

#[pyfunction]
#[pyo3(signature = (seed, number, fixed, wildcards = None))]
pub fn random_deal(
    seed: u64,
    number: u64,
    fixed: [u32; 4],
    wildcards: Option<[[u8; 4]; 4]>,
) -> PyResult<Masks> {
    let hands = patterns((fixed, wildcards.unwrap_or_default()));
    Ok(convert::masks(hands.numbered_deal(seed, number)?))
}

#[pyfunction]
pub fn random_deals(
    py: Python<'_>,
    seed: u64,
    start: u64,
    count: usize,
    hands: PatternRow,
    threads: usize,
) -> PyResult<Bound<'_, PyArray2<u32>>> {
    let hands = patterns(hands);
    let deal = |row| Some(hands.numbered_deal(seed, start.wrapping_add(row as u64)));
    let deals: Result<Vec<_>, _> =
        threads::map_rows(py, count, threads, deal)?.into_iter().flatten().collect();
    Ok(convert::deal_array(py, &deals?))
}

#[pyfunction]
pub fn random_word(seed: u64, stream: u64) -> u64 {
    Random::new(seed, stream).word()
}

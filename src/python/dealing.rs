//! Seeded deals, and the random words that other seeds are derived from.

use pyo3::prelude::*;

use super::convert::{self, Masks};
use crate::game::dealing;
use crate::random::Random;

#[pyfunction]
pub fn random_deal(seed: u64, number: u64, fixed: [u32; 4]) -> PyResult<Masks> {
    Ok(convert::masks(dealing::deal(&mut Random::new(seed, number), convert::hands(fixed), 8)?))
}

#[pyfunction]
pub fn random_word(seed: u64, stream: u64) -> u64 {
    Random::new(seed, stream).word()
}

//! What studies need beside the solver: the deals that fit patterns, and the networks.

use numpy::{PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::dealing::{PatternRow, patterns};
use super::info_set::PyInfoSet;
use super::player::{PyPlayer, RoundResults};
use super::sample::Weighted;
use super::{convert, threads};
use crate::game::card::Card;
use crate::hidden::pattern::PatternSampler;
use crate::hidden::rollout::play_after;

fn cards(numbers: &[u8]) -> PyResult<Vec<Card>> {
    numbers.iter().map(|&number| convert::card(number)).collect()
}

#[pyclass(frozen, name = "PatternSampler", module = "belot._core")]
pub struct PyPatternSampler(PatternSampler);

#[pymethods]
impl PyPatternSampler {
    #[staticmethod]
    fn of(row: PatternRow, strain: u8, leader: u8, played: &[u8]) -> PyResult<Option<Self>> {
        let (strain, leader) = (convert::strain(strain)?, convert::seat(leader)?);
        Ok(PatternSampler::new(patterns(row), strain, leader, &cards(played)?).map(Self))
    }

    fn listed<'py>(&self, py: Python<'py>, most: u16) -> Option<Weighted<'py>> {
        let deals = py.detach(|| self.0.list(most.into()))?;
        let weights = PyArray1::from_iter(py, deals.iter().map(|&hands| self.0.weight(hands)));
        Some((convert::deal_array(py, &deals), weights))
    }

    fn draw_array<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        start: u64,
        count: u32,
    ) -> PyResult<Bound<'py, PyArray2<u32>>> {
        let draw = |row| self.0.draw(seed, start.wrapping_add(row));
        let deals: Result<Vec<_>, _> = (0..count.into()).map(draw).collect();
        Ok(convert::deal_array(py, &deals?))
    }
}

#[pyfunction]
pub fn play_deals(
    py: Python<'_>,
    player: &PyPlayer,
    info_set: &PyInfoSet,
    masks: PyReadonlyArray2<'_, u32>,
    first_cards: &[u8],
    threads: usize,
) -> PyResult<RoundResults> {
    let (info_set, deals) = (info_set.replayed(&player.stages)?, convert::deals(&masks)?);
    let cards = cards(first_cards)?;
    let play = |row: usize| play_after(&player.player, &info_set, deals[row], &cards);
    let results: Option<Vec<_>> =
        threads::map_rows(py, deals.len(), threads, play)?.into_iter().collect();
    let results = results.ok_or_else(|| PyValueError::new_err("a deal does not fit the play"))?;
    Ok(RoundResults(results))
}

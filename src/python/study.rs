//! What studies need beside the solver: the deals that fit patterns, and the networks.

use numpy::{PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::dealing::{PatternRow, patterns};
use super::info_set::PyInfoSet;
use super::player::{PyPlayer, RoundResults};
use super::{convert, threads};
use crate::game::card::Card;
use crate::hidden::pattern::PatternSampler;
use crate::hidden::rollout::play_after;
use crate::hidden::uniform::MAX_LISTED;
use crate::random::Random;

fn cards(numbers: &[u8]) -> PyResult<Vec<Card>> {
    numbers.iter().map(|&number| convert::card(number)).collect()
}

#[pyclass(frozen, name = "PatternSampler", module = "belot._core")]
pub struct PyPatternSampler(PatternSampler);

type Weighted<'py> = (Bound<'py, PyArray2<u32>>, Bound<'py, PyArray1<f64>>);

#[pymethods]
impl PyPatternSampler {
    #[staticmethod]
    fn of(row: PatternRow, strain: u8, leader: u8, played: &[u8]) -> PyResult<Option<Self>> {
        let (strain, leader) = (convert::strain(strain)?, convert::seat(leader)?);
        Ok(PatternSampler::new(patterns(row), strain, leader, &cards(played)?).map(Self))
    }

    #[getter]
    fn count(&self) -> u64 {
        self.0.count()
    }

    fn all<'py>(&self, py: Python<'py>) -> PyResult<Weighted<'py>> {
        if self.0.count() > MAX_LISTED {
            return Err(PyValueError::new_err(format!("more than {MAX_LISTED} deals fit")));
        }
        let deals = self.0.all();
        let weights = PyArray1::from_iter(py, deals.iter().map(|&hands| self.0.weight(hands)));
        Ok((convert::deal_array(py, &deals), weights))
    }

    fn draw_array<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        start: u64,
        count: u32,
    ) -> Bound<'py, PyArray2<u32>> {
        let draw = |row| self.0.draw(&mut Random::new(seed, start.wrapping_add(row)));
        convert::deal_array(py, &(0..count.into()).map(draw).collect::<Vec<_>>())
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

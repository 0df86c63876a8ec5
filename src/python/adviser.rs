//! The learned player, applied to one seat's view.

use numpy::{PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::info_set::PyInfoSet;
use super::player::PyPlayer;
use super::{convert, threads};
use crate::hidden::deal_sampler::{DealSampler, Sample, resample, split_streams, weigh};
use crate::hidden::info_set::InfoSet;
use crate::net::player::Player;

#[pyclass(frozen, module = "belot._core")]
pub struct Samples(pub Vec<Sample>);

#[pymethods]
impl Samples {
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<u32>> {
        convert::deal_array(py, &Vec::from_iter(self.0.iter().map(|sample| sample.hands)))
    }

    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_iter(py, self.0.iter().map(|sample| sample.weight))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __add__(&self, other: &Self) -> Self {
        Self([&self.0[..], &other.0].concat())
    }

    fn take(&self, rows: Vec<usize>) -> PyResult<Self> {
        let samples: Option<_> = rows.into_iter().map(|row| self.0.get(row).copied()).collect();
        required(samples.map(Self), "there is no such sample")
    }
}

#[pyclass(frozen, module = "belot._core")]
pub struct Adviser {
    player: Py<PyPlayer>,
    info_set: Py<PyInfoSet>,
}

pub const ILLEGAL_MOVES: &str = "the seat may not make these moves";
pub const WRONG_DEAL: &str = "a deal does not fit the view";

pub fn required<T>(value: Option<T>, message: &'static str) -> PyResult<T> {
    value.ok_or_else(|| PyValueError::new_err(message))
}

impl Adviser {
    pub fn parts(&self) -> PyResult<(&Player, InfoSet<'_>)> {
        let PyPlayer { player, stages } = self.player.get();
        Ok((player, self.info_set.get().replayed(stages)?))
    }
}

#[pymethods]
impl Adviser {
    #[new]
    fn new(player: Py<PyPlayer>, info_set: Py<PyInfoSet>) -> Self {
        Self { player, info_set }
    }

    fn ratings(&self) -> PyResult<Vec<(u8, f64)>> {
        let (player, info_set) = self.parts()?;
        let mut ratings = required(info_set.ratings(player), ILLEGAL_MOVES)?;
        let sensible = info_set.sensible_moves();
        ratings.retain(|(choice, _)| sensible.contains(choice));
        Ok(ratings.into_iter().map(|(choice, rating)| (choice.number(), rating)).collect())
    }

    #[allow(clippy::too_many_arguments, reason = "Python names them")]
    fn draw(
        &self,
        py: Python<'_>,
        seed: u64,
        pool: u64,
        count: usize,
        weighted: bool,
        assumed: [u32; 4],
        threads: usize,
    ) -> PyResult<Samples> {
        let (player, info_set) = self.parts()?;
        let sampler =
            DealSampler::new(weighted.then_some(player), &info_set, convert::hands(assumed));
        let (sampler, streams) = (required(sampler, "no deal fits")?, split_streams(pool, threads));
        let drawn = threads::map(py, &streams, threads, |range| sampler.draw(seed, range.clone()))?;
        Ok(Samples(resample(drawn.concat(), count, seed)))
    }

    fn weigh(
        &self,
        py: Python<'_>,
        masks: PyReadonlyArray2<'_, u32>,
        weighted: bool,
        threads: usize,
    ) -> PyResult<Samples> {
        let ((player, info_set), deals) = (self.parts()?, convert::deals(&masks)?);
        required(deals.iter().all(|&hands| info_set.allows_play(hands)).then_some(()), WRONG_DEAL)?;
        let parts: Vec<_> = deals.chunks(deals.len().div_ceil(threads.max(1)).max(1)).collect();
        let job = |deals: &&[_]| weigh(weighted.then_some(player), &info_set, deals);
        Ok(Samples(threads::map(py, &parts, threads, job)?.concat()))
    }
}

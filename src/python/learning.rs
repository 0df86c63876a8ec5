//! Observations, and many rounds stepped at once.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use super::convert::{self, Masks};
use super::info_set::PyInfoSet;
use super::player::{self, RoundResults};
use super::rules::PlayRules;
use crate::game::auction::Stage;
use crate::hidden::rollout::RoundConfig;
use crate::learning::episode::Episode;
use crate::learning::observation::observe;
use crate::random::Random;

/// A table that is never freed, so that rounds can outlive any call. Python makes only one.
#[pyclass(frozen, module = "belot._core")]
pub struct Stages(&'static [Stage]);

#[pymethods]
impl Stages {
    #[new]
    fn new(table: PyReadonlyArray2<'_, i16>) -> PyResult<Self> {
        Ok(Self(player::stages(table)?.leak()))
    }
}

#[pyfunction]
pub fn observation<'py>(
    stages: &Bound<'py, Stages>,
    info_set: &PyInfoSet,
) -> PyResult<Bound<'py, PyArray1<f32>>> {
    let seen = info_set.replayed(stages.get().0)?;
    let row = observe(seen.seat, seen.cards_left(), &seen.auction, seen.state.as_ref());
    Ok(PyArray1::from_slice(stages.py(), &row))
}

/// Each round's observation, legal actions and seat on turn.
type Observations<'py> =
    (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray2<bool>>, Bound<'py, PyArray1<i64>>);

/// Immutable: a step returns new rounds, so that Python can commit it in one assignment.
#[pyclass(frozen, module = "belot._core")]
pub struct Episodes(Vec<Episode<'static>>);

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        stages: &Stages,
        count: u64,
        seed: u64,
        rules: PlayRules,
        shows_declared_cards: bool,
    ) -> Self {
        let config = RoundConfig { rules: rules.0, shows_declared_cards, ..RoundConfig::default() };
        Self((0..count).map(|row| Episode::new(stages.0, config, Random::new(seed, row))).collect())
    }

    fn observations<'py>(&self, py: Python<'py>) -> Observations<'py> {
        let (observations, masks): (Vec<_>, Vec<_>) =
            py.detach(|| self.0.iter().map(|episode| (episode.observe(), episode.mask())).unzip());
        let turns = PyArray1::from_iter(py, self.0.iter().map(|episode| episode.turn() as i64));
        (Array2::from(observations).into_pyarray(py), Array2::from(masks).into_pyarray(py), turns)
    }

    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: &[u8],
    ) -> PyResult<(Self, Bound<'py, PyArray1<bool>>, RoundResults)> {
        let is_legal = |row: usize| actions.get(row).is_some_and(|&it| self.0[row].allows(it));
        if let Some(row) = (0..self.0.len()).find(|&row| !is_legal(row)) {
            return Err(PyValueError::new_err(row));
        }
        let (mut done, mut results) = (Vec::with_capacity(self.0.len()), Vec::new());
        let mut episodes = self.0.clone();
        py.detach(|| {
            for (episode, &action) in episodes.iter_mut().zip(actions) {
                let result = episode.step(action);
                done.push(result.is_some());
                results.extend(result);
            }
        });
        Ok((Self(episodes), done.into_pyarray(py), RoundResults::new(py, &results)))
    }

    fn save(&self) -> Vec<(u64, &[u8])> {
        self.0.iter().map(Episode::save).collect()
    }

    fn restore(&self, rows: Vec<(u64, Vec<u8>)>) -> PyResult<Self> {
        let restore = |(start, actions): &(u64, Vec<u8>)| self.0.first()?.restore(*start, actions);
        let episodes = rows.iter().map(restore).collect::<Option<_>>();
        episodes.map(Self).ok_or_else(|| PyValueError::new_err("a saved action is illegal"))
    }

    fn history(&self, row: usize) -> PyResult<(u8, Masks, Masks, Vec<u8>)> {
        let episode = self.0.get(row).ok_or_else(|| PyIndexError::new_err(row))?;
        let (leader, layout, actions) = episode.history();
        let (fives, hands) = (convert::masks(layout.fives), convert::masks(layout.hands));
        Ok((leader as u8, fives, hands, actions.to_vec()))
    }
}

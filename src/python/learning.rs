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
pub struct Stages(pub &'static [Stage]);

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
type Observations = (Py<PyArray2<f32>>, Py<PyArray2<bool>>, Py<PyArray1<i64>>);

fn observations(py: Python<'_>, episodes: &[Episode<'_>]) -> Observations {
    let (rows, masks): (Vec<_>, Vec<_>) =
        py.detach(|| episodes.iter().map(|episode| (episode.observe(), episode.mask())).unzip());
    let turns = PyArray1::from_iter(py, episodes.iter().map(|episode| episode.turn() as i64));
    let (rows, masks) = (Array2::from(rows).into_pyarray(py), Array2::from(masks).into_pyarray(py));
    (rows.unbind(), masks.unbind(), turns.unbind())
}

/// The arrays are kept with the rounds, so that Ctrl-C cannot leave the two out of step.
#[pyclass(module = "belot._core")]
pub struct Episodes {
    episodes: Vec<Episode<'static>>,
    #[pyo3(get)]
    observations: Py<PyArray2<f32>>,
    #[pyo3(get)]
    action_masks: Py<PyArray2<bool>>,
    #[pyo3(get)]
    turns: Py<PyArray1<i64>>,
}

impl Episodes {
    fn of(py: Python<'_>, episodes: Vec<Episode<'static>>) -> Self {
        let (observations, action_masks, turns) = observations(py, &episodes);
        Self { episodes, observations, action_masks, turns }
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        py: Python<'_>,
        stages: &Stages,
        count: u64,
        seed: u64,
        rules: PlayRules,
        shows_declared_cards: bool,
    ) -> Self {
        let config = RoundConfig { rules: rules.0, shows_declared_cards, ..RoundConfig::default() };
        let deal = |row| Episode::new(stages.0, config, Random::new(seed, row));
        Self::of(py, (0..count).map(deal).collect())
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &[u8],
    ) -> PyResult<(Bound<'py, PyArray1<bool>>, RoundResults)> {
        let is_legal =
            |row: usize| actions.get(row).is_some_and(|&it| self.episodes[row].allows(it));
        if let Some(row) = (0..self.episodes.len()).find(|&row| !is_legal(row)) {
            return Err(PyValueError::new_err(row));
        }
        let (mut done, mut results) = (Vec::with_capacity(self.episodes.len()), Vec::new());
        py.detach(|| {
            for (episode, &action) in self.episodes.iter_mut().zip(actions) {
                let result = episode.step(action);
                done.push(result.is_some());
                results.extend(result);
            }
        });
        (self.observations, self.action_masks, self.turns) = observations(py, &self.episodes);
        Ok((done.into_pyarray(py), RoundResults(results)))
    }

    fn save(&self) -> Vec<(u64, &[u8])> {
        self.episodes.iter().map(Episode::save).collect()
    }

    fn restore(&self, py: Python<'_>, rows: Vec<(u64, Vec<u8>)>) -> PyResult<Self> {
        let restore =
            |(start, actions): &(u64, Vec<u8>)| self.episodes.first()?.restore(*start, actions);
        let episodes = rows.iter().map(restore).collect::<Option<_>>();
        Ok(Self::of(py, episodes.ok_or_else(|| PyValueError::new_err("an action is illegal"))?))
    }

    fn history(&self, row: usize) -> PyResult<(u8, Masks, Masks, Vec<u8>)> {
        let episode = self.episodes.get(row).ok_or_else(|| PyIndexError::new_err(row))?;
        let (leader, layout, actions) = episode.history();
        let (fives, hands) = (convert::masks(layout.fives), convert::masks(layout.hands));
        Ok((leader as u8, fives, hands, actions.to_vec()))
    }
}

//! The learned player's weights, the auction's table, and how rounds ended.

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2, PyReadonlyArray2, PyReadonlyArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert;
use super::results::scoring_rules;
use super::rules::PlayRules;
use crate::game::auction::{Call, Contract, Stage};
use crate::game::seat::{Seat, Team};
use crate::hidden::rollout::RoundResult;
use crate::net::network::{Network, Weights};
use crate::net::player::{CALL_OUTPUTS, CALLER_OUTPUTS, CARD_OUTPUTS, HOLDER_OUTPUTS, Player};
use crate::net::{call_inputs, card_inputs};
use crate::solver::{Outcome, Scoring};

/// Each network's name, input rows and outputs for a suit.
pub const NETWORKS: [(&str, usize, usize); 4] = [
    ("cards", card_inputs::ROWS, CARD_OUTPUTS),
    ("calls", call_inputs::ROWS, CALL_OUTPUTS),
    ("holders", card_inputs::ROWS, HOLDER_OUTPUTS),
    ("callers", call_inputs::ROWS, CALLER_OUTPUTS),
];

#[pyclass(frozen, name = "Player", module = "belot._core")]
pub struct PyPlayer {
    pub player: Player,
    pub stages: Vec<Stage>,
}

#[pymethods]
impl PyPlayer {
    #[new]
    fn new(weights: &Bound<'_, PyAny>, stages: PyReadonlyArray2<'_, i16>) -> PyResult<Self> {
        let [cards, calls, holders, callers] = NETWORKS.map(|shape| network(weights, shape));
        let player = Player { cards: cards?, calls: calls?, holders: holders?, callers: callers? };
        Ok(Self { player, stages: self::stages(stages)? })
    }
}

pub fn stages(table: PyReadonlyArray2<'_, i16>) -> PyResult<Vec<Stage>> {
    let table = table.as_array();
    let stages = table.outer_iter().map(|row| stage(&row.to_vec(), table.nrows()));
    match stages.collect::<Option<Vec<_>>>() {
        Some(stages) if stages.len() >= Seat::ALL.len() => Ok(stages),
        _ => Err(PyValueError::new_err("this is not a table of an auction's stages")),
    }
}

fn network(
    weights: &Bound<'_, PyAny>,
    (name, rows, outputs): (&str, usize, usize),
) -> PyResult<Network> {
    let part = |part: &str| -> PyResult<Vec<i16>> {
        let array: PyReadonlyArrayDyn<'_, i16> =
            weights.get_item(format!("{name}.{part}"))?.extract()?;
        Ok(array.as_array().iter().copied().collect())
    };
    let weights = Weights {
        rows: &part("rows")?,
        own: &part("own")?,
        pooled: &part("pooled")?,
        biases: &part("biases")?,
        outputs: &part("outputs")?,
    };
    Network::new(weights, rows, outputs)
        .ok_or_else(|| PyValueError::new_err(format!("the weights do not fit the {name} network")))
}

fn stage(row: &[i16], stages: usize) -> Option<Stage> {
    let (&[turn, strain, declarer, multiplier], next) = row.split_first_chunk()?;
    let next: [i16; Call::ALL.len()] = next.try_into().ok()?;
    let seat = |number: i16| convert::seat(number.try_into().ok()?).ok();
    let standing = || {
        let strain = convert::strain(strain.try_into().ok()?).ok()?;
        Some(Contract {
            strain,
            declarer: seat(declarer)?,
            doublings: multiplier.checked_ilog2()? as u8,
        })
    };
    let next = next.map(|stage| u16::try_from(stage).ok());
    let is_within = next.iter().flatten().all(|&stage| usize::from(stage) < stages);
    is_within.then(|| Stage { turn: seat(turn), standing: standing(), next })
}

#[pyclass(frozen, module = "belot._core")]
pub struct RoundResults(pub Vec<RoundResult>);

impl RoundResults {
    /// An array with a row for each round and a column for each team.
    fn by_team<'py, T: Element + Clone>(
        &self,
        py: Python<'py>,
        row: impl Fn(&RoundResult) -> [T; 2],
    ) -> Bound<'py, PyArray2<T>> {
        Array2::from(self.0.iter().map(row).collect::<Vec<_>>()).into_pyarray(py)
    }
}

#[pymethods]
impl RoundResults {
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i32>> {
        self.by_team(py, |result| result.points.0)
    }

    #[getter]
    fn capots<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<bool>> {
        self.by_team(py, |result| Team::ALL.map(|team| result.capot == Some(team)))
    }

    #[pyo3(signature = (rules, hanging = 0))]
    fn written<'py>(
        &self,
        rules: &Bound<'py, PyAny>,
        hanging: i32,
    ) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let (PlayRules(play), sheet) = (rules.extract()?, scoring_rules(rules)?);
        Ok(self.by_team(rules.py(), |&RoundResult { contract, points, capot }| {
            contract.map_or([0; 2], |Contract { strain, declarer, doublings }| {
                let (declarers, multiplier) = (declarer.team(), 1 << doublings);
                let scoring =
                    Scoring { declarers, multiplier, hanging, totals: None, rules: sheet };
                scoring.written(strain, play.capot_bonus(strain), Outcome { points, capot }).0
            })
        }))
    }
}

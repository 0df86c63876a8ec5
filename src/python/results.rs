//! Results with named parts.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;

use super::convert::{Pair, pair};
use crate::game::ledger;
use crate::game::seat::Team;
use crate::solver;

/// Each team's points by source.
#[pyclass(frozen, get_all, module = "belot._core")]
pub struct Breakdown {
    cards: Pair,
    last_trick: Pair,
    belots: Pair,
    declarations: Pair,
    capot: Pair,
}

impl From<ledger::Breakdown> for Breakdown {
    fn from(points: ledger::Breakdown) -> Self {
        Self {
            cards: pair(points.cards),
            last_trick: pair(points.last_trick),
            belots: pair(points.belots),
            declarations: pair(points.declarations),
            capot: pair(points.capot),
        }
    }
}

/// How one deal ends. It needs no NumPy.
#[pyclass(frozen, get_all, module = "belot._core")]
pub struct Outcome {
    points: Pair,
    capot: Option<u8>,
}

impl From<solver::Outcome> for Outcome {
    fn from(outcome: solver::Outcome) -> Self {
        Self { points: pair(outcome.points), capot: outcome.capot.map(|team| team as u8) }
    }
}

/// How many deals end, as arrays with a row for each deal and a column for each team.
#[pyclass(frozen, get_all, module = "belot._core")]
pub struct Outcomes {
    points: Py<PyArray2<i32>>,
    capots: Py<PyArray2<bool>>,
}

impl Outcomes {
    pub fn new(py: Python<'_>, outcomes: &[solver::Outcome]) -> Self {
        let (points, capots): (Vec<_>, Vec<_>) = (outcomes.iter())
            .map(|outcome| (outcome.points.0, Team::ALL.map(|team| outcome.capot == Some(team))))
            .unzip();
        Self {
            points: Array2::from(points).into_pyarray(py).unbind(),
            capots: Array2::from(capots).into_pyarray(py).unbind(),
        }
    }
}

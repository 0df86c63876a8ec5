//! Results with named parts, and how they are scored.

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;

use super::convert::{Pair, pair};
use crate::game::ledger;
use crate::game::seat::{ByTeam, Team};
use crate::solver::{self, Scoring, ScoringRules};

/// Each team's points by source.
#[pyclass(frozen, get_all, name = "Breakdown", module = "belot._core")]
pub struct PyBreakdown {
    cards: Pair,
    last_trick: Pair,
    belots: Pair,
    declarations: Pair,
    capot: Pair,
}

impl From<ledger::Breakdown> for PyBreakdown {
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
#[pyclass(frozen, get_all, name = "Outcome", module = "belot._core")]
pub struct PyOutcome {
    points: Pair,
    capot: Option<u8>,
}

impl From<solver::Outcome> for PyOutcome {
    fn from(outcome: solver::Outcome) -> Self {
        Self { points: pair(outcome.points), capot: outcome.capot.map(|team| team as u8) }
    }
}

/// The fields of a `belot.Rules` that decide what is written.
pub fn scoring_rules(rules: &Bound<'_, PyAny>) -> PyResult<ScoringRules> {
    let py = rules.py();
    let flag = |name| rules.getattr(name)?.extract();
    Ok(ScoringRules {
        fewer_rounds_up: rules.getattr(intern!(py, "rounds_up"))?.eq(intern!(py, "fewer"))?,
        contra_multiplies_capot: flag(intern!(py, "contra_multiplies_capot"))?,
        capot_cancels_contra: flag(intern!(py, "capot_cancels_contra"))?,
        win_on_capot: flag(intern!(py, "win_on_capot"))?,
        target: rules.getattr(intern!(py, "target"))?.extract()?,
    })
}

#[pyclass(frozen, name = "Scoring", module = "belot._core")]
pub struct PyScoring(pub Scoring);

#[pymethods]
impl PyScoring {
    #[new]
    #[pyo3(signature = (declarers, multiplier, rules, hanging = 0, totals = None))]
    fn new(
        declarers: usize,
        multiplier: u8,
        rules: &Bound<'_, PyAny>,
        hanging: i32,
        totals: Option<[i32; 2]>,
    ) -> PyResult<Self> {
        let rules = scoring_rules(rules)?;
        let &declarers =
            Team::ALL.get(declarers).ok_or_else(|| PyValueError::new_err("no such team"))?;
        let (multiplier, totals) = (multiplier.into(), totals.map(ByTeam));
        Ok(Self(Scoring { declarers, multiplier, hanging, totals, rules }))
    }

    fn written(&self, strain: u8, points: [i32; 2], capot_bonus: i32) -> PyResult<Pair> {
        let capot = (capot_bonus != 0).then_some(self.0.declarers);
        let outcome = solver::Outcome { points: ByTeam(points), capot };
        Ok(pair(self.0.written(super::convert::strain(strain)?, capot_bonus, outcome)))
    }
}

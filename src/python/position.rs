//! One position: playing cards, and solving it.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::convert::{self, Masks, Pair, TrickRow, card_numbers, pair};
use super::results::{PyBreakdown, PyOutcome, PyScoring};
use super::rules::PlayRules;
use crate::game::card::Cards;
use crate::game::position::Position;
use crate::game::seat::ByTeam;
use crate::solver::{Solver, settle_claim, with_solver};

#[pyclass(frozen, name = "Position", module = "belot._core")]
pub struct PyPosition(pub Position);

impl PyPosition {
    /// Puts a question to this thread's solver while other Python threads run.
    fn solve<R: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&mut Solver, &Position) -> R + Send,
    ) -> R {
        py.detach(|| with_solver(|solver| question(solver, &self.0)))
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (hands, strain, leader, rules, declared = [0, 0], quiet_belots = 0))]
    fn new(
        hands: [u32; 4],
        strain: u8,
        leader: u8,
        rules: PlayRules,
        declared: [u16; 2],
        quiet_belots: u32,
    ) -> PyResult<Self> {
        let (strain, leader) = (convert::strain(strain)?, convert::seat(leader)?);
        let position = Position::new(convert::hands(hands), strain, leader, rules.0)?
            .with_declarations(ByTeam(declared.map(i32::from)))
            .without_belots(Cards(quiet_belots));
        Ok(Self(position))
    }

    fn play(&self, card: u8) -> PyResult<Self> {
        Ok(Self(self.0.play(convert::card(card)?)?))
    }

    fn play_all(&self, cards: &[u8]) -> PyResult<Self> {
        cards.iter().try_fold(Self(self.0), |position, &card| position.play(card))
    }

    #[getter]
    fn hands(&self) -> Masks {
        convert::masks(self.0.hands())
    }

    #[getter]
    fn turn(&self) -> Option<u8> {
        (!self.0.is_over()).then(|| self.0.turn() as u8)
    }

    #[getter]
    fn legal(&self) -> u32 {
        self.0.legal().0
    }

    #[getter]
    fn duty(&self) -> &'static str {
        convert::duty_name(self.0.duty())
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    #[getter]
    fn played(&self) -> Vec<u8> {
        card_numbers(self.0.played())
    }

    #[getter]
    fn tricks(&self) -> Vec<TrickRow> {
        self.0.tricks().map(convert::trick_row).collect()
    }

    #[getter]
    fn belots(&self) -> Vec<(u8, u8)> {
        self.0.announced_belots().map(|(seat, card)| (seat as u8, card.index())).collect()
    }

    #[getter]
    fn points(&self) -> Pair {
        pair(self.0.points())
    }

    #[getter]
    fn breakdown(&self) -> PyBreakdown {
        self.0.breakdown().into()
    }

    #[getter]
    fn capot(&self) -> Option<u8> {
        self.0.capot().map(|team| team as u8)
    }

    fn margin(&self, py: Python<'_>) -> i32 {
        self.solve(py, Solver::margin)
    }

    fn margin_and_nodes(&self, py: Python<'_>) -> (i32, u64) {
        self.solve(py, |solver, position| (solver.margin(position), solver.nodes()))
    }

    fn card_values<'py>(
        &self,
        keys: &Bound<'py, PyTuple>,
        scoring: Option<&PyScoring>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let values = self.solve(keys.py(), |solver, position| match scoring {
            Some(scoring) => solver.card_scores(position, &scoring.0),
            None => solver.card_margins(position),
        });
        let by_card = PyDict::new(keys.py());
        for (card, value) in values {
            by_card.set_item(keys.get_borrowed_item(card.index().into())?, value)?;
        }
        Ok(by_card)
    }

    #[pyo3(signature = (scoring, margin = None))]
    fn outcome(
        &self,
        py: Python<'_>,
        scoring: &PyScoring,
        margin: Option<i32>,
    ) -> PyResult<PyOutcome> {
        let outcome = self.solve(py, |solver, position| match margin {
            Some(margin) => solver.outcome_from(position, &scoring.0, margin),
            None => Some(solver.outcome(position, Some(&scoring.0))),
        });
        outcome.map(Into::into).ok_or_else(|| PyValueError::new_err("that is not the margin"))
    }

    #[pyo3(signature = (scoring = None))]
    fn card_outcomes(&self, py: Python<'_>, scoring: Option<&PyScoring>) -> Vec<PyOutcome> {
        let scoring = scoring.map(|scoring| &scoring.0);
        let outcomes = self.solve(py, |solver, position| solver.card_outcomes(position, scoring));
        outcomes.into_iter().map(Into::into).collect()
    }

    fn reaches(&self, py: Python<'_>, margin: i32) -> bool {
        self.solve(py, |solver, position| solver.reaches(position, margin))
    }

    #[pyo3(signature = (scoring = None))]
    fn best_line(&self, py: Python<'_>, scoring: Option<&PyScoring>) -> Vec<u8> {
        let scoring = scoring.map(|scoring| &scoring.0);
        card_numbers(&self.solve(py, |solver, position| solver.best_line(position, scoring)))
    }

    fn claim(&self, py: Python<'_>, seat: u8) -> PyResult<(bool, Self)> {
        let team = convert::seat(seat)?.team();
        Ok(match py.detach(|| settle_claim(&self.0, team)) {
            Ok(end) => (true, Self(end)),
            Err(lost) => (false, Self(*lost)),
        })
    }
}

//! An evaluation of the moves of one view.

use numpy::PyReadonlyArray3;
use pyo3::prelude::*;

use super::adviser::{Adviser, ILLEGAL_MOVES, Samples, WRONG_DEAL, required};
use super::results::PyScoring;
use super::threads::check_signals;
use crate::advice::utility::{EquityTable, Utility};
use crate::advice::{Context, Evaluation, Explanation, Scope, Summary};
use crate::hidden::info_set::Move;
use crate::solver::ScoringRules;

const NOT_TRIED: &str = "the move has not been tried";

#[pyclass(frozen, name = "EquityTable", module = "belot._core")]
pub struct PyEquityTable(pub EquityTable);

#[pymethods]
impl PyEquityTable {
    #[new]
    fn new(chances: PyReadonlyArray3<'_, f32>) -> PyResult<Self> {
        let table = EquityTable::new(chances.as_array().iter().copied().collect());
        required(table.map(Self), "this is not a table of match equities")
    }
}

/// The Python objects that a [`Context`] borrows from.
struct Sources {
    adviser: Py<Adviser>,
    table: Py<PyEquityTable>,
    rules: ScoringRules,
}

impl Sources {
    fn context(&self) -> PyResult<Context<'_>> {
        let (player, info_set) = self.adviser.get().parts()?;
        let utility = Utility {
            table: &self.table.get().0,
            rules: self.rules,
            config: info_set.config,
            leader: info_set.auction.record().leader,
            team: info_set.seat.team(),
        };
        Ok(Context { player, info_set, utility })
    }
}

fn legal_move(context: &Context, number: u8) -> PyResult<Move> {
    required(context.info_set.legal_move(number), ILLEGAL_MOVES)
}

#[pyclass(name = "Evaluation", module = "belot._core")]
pub struct PyEvaluation {
    sources: Sources,
    evaluation: Evaluation,
}

#[pymethods]
impl PyEvaluation {
    #[new]
    fn new(
        adviser: Py<Adviser>,
        table: Py<PyEquityTable>,
        scoring: &PyScoring,
        moves: &[u8],
        seeks_best: bool,
        uses_ratings: bool,
    ) -> PyResult<Self> {
        let sources = Sources { adviser, table, rules: scoring.0.rules };
        let context = sources.context()?;
        let moves: Vec<_> =
            moves.iter().map(|&number| legal_move(&context, number)).collect::<PyResult<_>>()?;
        let may_start = context.info_set.is_on_turn() && (seeks_best || !moves.is_empty());
        required(may_start.then_some(()), ILLEGAL_MOVES)?;
        let scope =
            if seeks_best { Scope::Best(moves.first().copied()) } else { Scope::These(moves) };
        let evaluation = Evaluation::new(&context, scope, uses_ratings);
        Ok(Self { sources, evaluation })
    }

    fn add_samples(
        &mut self,
        py: Python<'_>,
        samples: &Samples,
        is_open: bool,
        threads: usize,
    ) -> PyResult<()> {
        let (context, evaluation) = (self.sources.context()?, &mut self.evaluation);
        let add = || evaluation.add_samples(&context, &samples.0, is_open, threads, check_signals);
        required(py.detach(add)?, WRONG_DEAL)
    }

    fn add_every_deal(&mut self, py: Python<'_>, deals: &Samples, threads: usize) -> PyResult<()> {
        let (context, evaluation) = (self.sources.context()?, &mut self.evaluation);
        let add = || evaluation.add_every_deal(&context, &deals.0, threads, check_signals);
        required(py.detach(add)?, WRONG_DEAL)
    }

    #[getter]
    fn deals(&self) -> usize {
        self.evaluation.deals()
    }

    #[getter]
    fn is_exact(&self) -> bool {
        self.evaluation.is_exact()
    }

    #[getter]
    fn is_settled(&self) -> bool {
        self.evaluation.is_settled()
    }

    fn best(&self) -> PyResult<u8> {
        required(self.evaluation.best(&self.sources.context()?).map(Move::number), NOT_TRIED)
    }

    fn summaries(&self) -> PyResult<Vec<Summary>> {
        required(self.evaluation.summaries(&self.sources.context()?), NOT_TRIED)
    }

    fn loss(&self, number: u8) -> PyResult<[f64; 3]> {
        let context = self.sources.context()?;
        required(self.evaluation.loss(&context, legal_move(&context, number)?), NOT_TRIED)
    }

    fn explain(&self, py: Python<'_>, numbers: &[u8]) -> PyResult<Vec<Explanation>> {
        let context = self.sources.context()?;
        let moves: Vec<_> =
            numbers.iter().map(|&number| legal_move(&context, number)).collect::<PyResult<_>>()?;
        required(py.detach(|| self.evaluation.explain(&context, &moves)), NOT_TRIED)
    }

    fn holders(&self) -> Vec<[f64; 4]> {
        self.evaluation.holders().into_iter().map(|chances| chances.0).collect()
    }
}

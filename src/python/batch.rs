//! Many deals in one call: dealing them, and solving them on threads.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert::{self, pack_numbers};
use super::position::PyPosition;
use super::rules::PlayRules;
use crate::batch;
use crate::game::dealing;
use crate::game::declaration::declared_points;
use crate::game::position::Position;
use crate::game::strain::Strain;
use crate::random::Random;
use crate::solver::{self, Outcome, Solver, with_solver};

/// Puts one question about each position while other Python threads run. Ctrl-C ends the batch.
fn solve_each<R: Default + Send>(
    py: Python<'_>,
    positions: &[Position],
    threads: usize,
    question: fn(&mut Solver, &Position) -> R,
) -> PyResult<Vec<R>> {
    let job = |position: &Position| with_solver(|solver| question(solver, position));
    py.detach(|| batch::map(positions, threads, job, || Python::attach(|py| py.check_signals())))
}

fn unwrap_all(positions: Vec<Bound<'_, PyPosition>>) -> Vec<Position> {
    positions.iter().map(|position| position.get().0).collect()
}

fn pack_outcomes(outcomes: impl IntoIterator<Item = Outcome>) -> Vec<u8> {
    pack_numbers(outcomes.into_iter().flat_map(|Outcome { points, capot }| {
        [points.0[0], points.0[1], capot.map_or(-1, |team| team as i32)]
    }))
}

#[pyfunction]
pub fn batch_margins(
    py: Python<'_>,
    positions: Vec<Bound<'_, PyPosition>>,
    threads: usize,
) -> PyResult<Vec<u8>> {
    solve_each(py, &unwrap_all(positions), threads, Solver::margin).map(pack_numbers)
}

#[pyfunction]
pub fn batch_outcomes(
    py: Python<'_>,
    positions: Vec<Bound<'_, PyPosition>>,
    threads: usize,
) -> PyResult<Vec<u8>> {
    solve_each(py, &unwrap_all(positions), threads, Solver::outcome).map(pack_outcomes)
}

#[pyfunction]
pub fn batch_card_outcomes(
    py: Python<'_>,
    positions: Vec<Bound<'_, PyPosition>>,
    threads: usize,
) -> PyResult<Vec<u8>> {
    let outcomes = solve_each(py, &unwrap_all(positions), threads, Solver::card_outcomes)?;
    Ok(pack_outcomes(outcomes.into_iter().flatten()))
}

#[pyfunction]
pub fn batch_tables(
    py: Python<'_>,
    deals: &[u8],
    leaders: &[u8],
    rules: &PlayRules,
    threads: usize,
) -> PyResult<Vec<u8>> {
    let deals = convert::unpack_deals(deals)?;
    if deals.len() != leaders.len() {
        return Err(PyValueError::new_err("each deal needs one leader"));
    }
    let mut positions = Vec::with_capacity(deals.len() * Strain::ALL.len());
    for (hands, &leader) in deals.into_iter().zip(leaders) {
        for strain in Strain::ALL {
            let position = Position::new(hands, strain, convert::seat(leader)?, rules.0)?;
            positions.push(position.with_declarations(declared_points(hands, strain, rules.0)));
        }
    }
    solve_each(py, &positions, threads, Solver::outcome).map(pack_outcomes)
}

#[pyfunction]
pub fn random_deals(seed: u64, start: u64, count: u32, fixed: [u32; 4]) -> PyResult<Vec<u8>> {
    let deals = (0..u64::from(count)).map(|offset| {
        let mut random = Random::new(seed, start.wrapping_add(offset));
        dealing::deal(&mut random, convert::hands(fixed), 8)
    });
    Ok(convert::pack_deals(&deals.collect::<Result<Vec<_>, _>>()?))
}

#[pyfunction]
pub fn random_word(seed: u64, stream: u64) -> u64 {
    Random::new(seed, stream).word()
}

#[pyfunction]
pub fn instruction_set() -> &'static str {
    solver::instruction_set()
}

//! Many positions in one call, solved on threads.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::position::PyPosition;
use super::results::{Outcome, Outcomes};
use super::rules::PlayRules;
use super::{convert, threads};
use crate::game::declaration::declared_points;
use crate::game::position::{Hands, Position};
use crate::game::rules::Rules;
use crate::solver::{self, Solver, with_solver};

/// Puts one question about each position.
fn solve_each<R: Default + Send>(
    py: Python<'_>,
    positions: &[Position],
    threads: usize,
    question: fn(&mut Solver, &Position) -> R,
) -> PyResult<Vec<R>> {
    threads::map(py, positions, threads, |position| {
        with_solver(|solver| question(solver, position))
    })
}

fn unwrap_all(positions: Vec<Bound<'_, PyPosition>>) -> Vec<Position> {
    positions.iter().map(|position| position.get().0).collect()
}

/// Each deal with its leader in each of the strains, with all that the seats can declare.
fn in_strains(
    deals: impl IntoIterator<Item = (Hands, u8)>,
    strains: &[u8],
    rules: Rules,
) -> PyResult<Vec<Position>> {
    let mut positions = Vec::new();
    for (hands, leader) in deals {
        for &strain in strains {
            let strain = convert::strain(strain)?;
            let position = Position::new(hands, strain, convert::seat(leader)?, rules)?;
            positions.push(position.with_declarations(declared_points(hands, strain, rules)));
        }
    }
    Ok(positions)
}

#[pyfunction]
pub fn batch_margins<'py>(
    py: Python<'py>,
    positions: Vec<Bound<'py, PyPosition>>,
    threads: usize,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    Ok(solve_each(py, &unwrap_all(positions), threads, Solver::margin)?.into_pyarray(py))
}

#[pyfunction]
pub fn batch_tables(
    py: Python<'_>,
    deals: PyReadonlyArray2<'_, u32>,
    leaders: PyReadonlyArray1<'_, u8>,
    strains: &[u8],
    rules: PlayRules,
    threads: usize,
) -> PyResult<Outcomes> {
    let (deals, leaders) = (convert::deals(&deals)?, leaders.as_array().to_vec());
    if deals.len() != leaders.len() {
        return Err(PyValueError::new_err("each deal needs one leader"));
    }
    let positions = in_strains(deals.into_iter().zip(leaders), strains, rules.0)?;
    Ok(Outcomes::new(py, &solve_each(py, &positions, threads, Solver::outcome)?))
}

#[pyfunction]
pub fn table(
    py: Python<'_>,
    hands: [u32; 4],
    leader: u8,
    strains: &[u8],
    rules: PlayRules,
    threads: usize,
) -> PyResult<Vec<Outcome>> {
    let positions = in_strains([(convert::hands(hands), leader)], strains, rules.0)?;
    let outcomes = solve_each(py, &positions, threads, Solver::outcome)?;
    Ok(outcomes.into_iter().map(Outcome::from).collect())
}

#[pyfunction]
pub fn instruction_set() -> &'static str {
    solver::instruction_set()
}

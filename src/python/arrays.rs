//! Positions as rows of arrays, built and solved on threads with no Python object for each.

use numpy::ndarray::{Array2, ArrayView1, ArrayView2};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::rules::PlayRules;
use super::{convert, threads};
use crate::game::card::{Card, Cards};
use crate::game::declaration::declared_points;
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::game::seat::Seat;
use crate::solver::{Solver, with_solver};

/// Stands for the margin of a card that may not be played. No deal comes near it.
pub const NO_MARGIN: i16 = i16::MIN;

/// What fills a row of played cards after the last one.
const PADDING: i8 = -1;

/// The hands, strains, leaders and played cards, with a row for each position.
#[derive(FromPyObject)]
pub struct Arrays<'py>(
    PyReadonlyArray2<'py, u32>,
    PyReadonlyArray1<'py, u8>,
    PyReadonlyArray1<'py, u8>,
    PyReadonlyArray2<'py, i8>,
);

struct Rows<'a> {
    masks: ArrayView2<'a, u32>,
    strains: ArrayView1<'a, u8>,
    leaders: ArrayView1<'a, u8>,
    played: ArrayView2<'a, i8>,
    rules: Rules,
}

impl<'a> Rows<'a> {
    fn new(arrays: &'a Arrays<'_>, rules: Rules) -> PyResult<Self> {
        let (masks, played) = (arrays.0.as_array(), arrays.3.as_array());
        let (strains, leaders) = (arrays.1.as_array(), arrays.2.as_array());
        let lengths = [strains.len(), leaders.len(), played.nrows()];
        if masks.ncols() != Seat::ALL.len() || lengths != [masks.nrows(); 3] {
            return Err(PyValueError::new_err("the arrays' shapes do not fit"));
        }
        Ok(Self { masks, strains, leaders, played, rules })
    }

    /// The row's position, if it is a whole deal with legal play and a card still to come.
    fn position(&self, row: usize, declares: bool) -> Option<Position> {
        let hands = convert::hands(std::array::from_fn(|seat| self.masks[[row, seat]]));
        let strain = convert::strain(self.strains[row]).ok()?;
        let leader = convert::seat(self.leaders[row]).ok()?;
        let mut position = Position::new(hands, strain, leader, self.rules).ok()?;
        if declares {
            position = position.with_declarations(declared_points(hands, strain, self.rules));
        }
        let played = self.played.row(row);
        let cards = played.iter().map_while(|&number| Card::from_index(number as u8));
        let position = position.play_all(cards).ok()?;
        let is_padded = played.iter().skip(position.played().len()).all(|&rest| rest == PADDING);
        let is_whole = Seat::ALL.len() * hands[leader].len() == Cards::ALL.len();
        (is_whole && is_padded && !position.is_over()).then_some(position)
    }

    fn solve<R: Clone + Send>(
        &self,
        py: Python<'_>,
        threads: usize,
        question: fn(&mut Solver, &Position) -> R,
    ) -> PyResult<Vec<R>> {
        let job = |row| {
            let position = self.position(row, true)?;
            Some(with_solver(|solver| question(solver, &position)))
        };
        let answers = threads::map_rows(py, self.masks.nrows(), threads, job)?;
        let answers: Option<_> = answers.into_iter().collect();
        answers.ok_or_else(|| PyValueError::new_err("a row is no position to solve"))
    }
}

#[pyfunction]
pub fn first_bad_row(
    py: Python<'_>,
    arrays: Arrays<'_>,
    threads: usize,
) -> PyResult<Option<usize>> {
    // Neither the rule variants nor the declarations decide which card is legal.
    let rows = Rows::new(&arrays, Rules::default())?;
    let is_bad = |row| rows.position(row, false).is_none();
    Ok(threads::map_rows(py, rows.masks.nrows(), threads, is_bad)?.into_iter().position(|bad| bad))
}

#[pyfunction]
pub fn row_margins<'py>(
    py: Python<'py>,
    arrays: Arrays<'py>,
    rules: PlayRules,
    threads: usize,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    Ok(Rows::new(&arrays, rules.0)?.solve(py, threads, Solver::margin)?.into_pyarray(py))
}

#[pyfunction]
pub fn row_card_margins<'py>(
    py: Python<'py>,
    arrays: Arrays<'py>,
    rules: PlayRules,
    threads: usize,
) -> PyResult<Bound<'py, PyArray2<i16>>> {
    let margins = Rows::new(&arrays, rules.0)?.solve(py, threads, |solver, position| {
        let mut by_card = [NO_MARGIN; 32];
        for (card, margin) in solver.card_margins(position) {
            by_card[usize::from(card.index())] = margin as i16;
        }
        by_card
    })?;
    Ok(Array2::from(margins).into_pyarray(py))
}

//! Many positions in one call, solved on threads.

use std::sync::OnceLock;

use numpy::ndarray::{Array2, ArrayView1, ArrayView2};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert::{self, AnnouncementRow};
use super::position::PyPosition;
use super::results::{PyOutcome, PyScoring, outcome_array};
use super::rules::PlayRules;
use super::threads;
use crate::cpu::AnyCpu;
use crate::game::card::Cards;
use crate::game::position::{Hands, Position};
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, Seat};
use crate::solver::rows::{Heard, Replay};
use crate::solver::sharing::{self, SortKey};
use crate::solver::{Goal, Outcome, Scoring, Solver, with_solver};

/// Stands for the value of a card that may not be played. No deal comes near it.
pub const NO_MARGIN: i16 = i16::MIN;

const NO_POSITION: &str = "a row is no position to solve";

/// The hands, strains, leaders and played cards, with a row for each position.
#[derive(FromPyObject)]
pub struct Arrays<'py>(
    PyReadonlyArray2<'py, u32>,
    PyReadonlyArray1<'py, u8>,
    PyReadonlyArray1<'py, u8>,
    PyReadonlyArray2<'py, i8>,
);

/// What each seat declared, and the belots kept quiet.
type HeardRow = ([Option<AnnouncementRow>; 4], u32);

struct Rows<'a> {
    masks: ArrayView2<'a, u32>,
    strains: ArrayView1<'a, u8>,
    leaders: ArrayView1<'a, u8>,
    played: ArrayView2<'a, i8>,
    rules: Rules,
    /// The play of every row, if they all have the same.
    common: Option<Replay>,
}

impl<'a> Rows<'a> {
    fn new(arrays: &'a Arrays<'_>, rules: Rules) -> PyResult<Self> {
        let (masks, played) = (arrays.0.as_array(), arrays.3.as_array());
        let (strains, leaders) = (arrays.1.as_array(), arrays.2.as_array());
        let lengths = [strains.len(), leaders.len(), played.nrows()];
        if masks.ncols() != Seat::ALL.len() || lengths != [masks.nrows(); 3] {
            return Err(PyValueError::new_err("the arrays' shapes do not fit"));
        }
        let mut rows = Self { masks, strains, leaders, played, rules, common: None };
        let play = |row| (strains[row], leaders[row], played.row(row));
        if rows.len() > 1 && (1..rows.len()).all(|row| play(row) == play(0)) {
            rows.common = rows.replay(0);
        }
        Ok(rows)
    }

    fn len(&self) -> usize {
        self.masks.nrows()
    }

    fn hands(&self, row: usize) -> Hands {
        convert::hands(std::array::from_fn(|seat| self.masks[[row, seat]]))
    }

    fn replay(&self, row: usize) -> Option<Replay> {
        self.common.or_else(|| {
            let (strain, leader) =
                (convert::strain(self.strains[row]), convert::seat(self.leaders[row]));
            Replay::new(
                strain.ok()?,
                leader.ok()?,
                self.rules,
                self.played.row(row).into_iter().copied(),
            )
        })
    }

    fn position(&self, row: usize, heard: &Heard) -> Option<Position> {
        match &self.common {
            Some(replay) => replay.position(self.hands(row), heard),
            None => self.replay(row)?.position(self.hands(row), heard),
        }
    }

    /// The answers about every row, with proofs shared between rows of one shape.
    fn solve<R: Clone + Default + Send>(
        &self,
        py: Python<'_>,
        heard: Option<HeardRow>,
        threads: usize,
        question: impl Fn(&mut Solver, &Position, usize) -> Result<R, &'static str> + Sync,
    ) -> PyResult<Vec<R>> {
        let heard = heard.map_or(Ok(Heard::default()), |heard| convert_heard(heard, self.rules))?;
        let key = |row| Ok(SortKey::new(self.hands(row), convert::strain(self.strains[row])?));
        let fault = OnceLock::new();
        let job = |solver: &mut Solver, row| {
            let answer = match &self.position(row, &heard) {
                Some(position) => question(solver, position, row),
                None => Err(NO_POSITION),
            };
            answer.inspect_err(|&message| _ = fault.set(message)).unwrap_or_default()
        };
        let answers = py.detach(|| {
            let keys = (0..self.len()).map(key).collect::<PyResult<Vec<_>>>()?;
            sharing::solve_all(&keys, threads, job, threads::check_signals)
        })?;
        fault.into_inner().map_or(Ok(answers), |message| Err(PyValueError::new_err(message)))
    }
}

fn all_solved<R>(answers: Vec<Option<R>>) -> PyResult<Vec<R>> {
    let answers: Option<_> = answers.into_iter().collect();
    answers.ok_or_else(|| PyValueError::new_err(NO_POSITION))
}

fn convert_heard((announcements, quiet_belots): HeardRow, rules: Rules) -> PyResult<Heard> {
    let [south, east, north, west] =
        announcements.map(|row| row.map(convert::announcement).transpose());
    let announcements = BySeat([south?, east?, north?, west?]);
    Ok(Heard::new(announcements, Cards(quiet_belots), rules))
}

/// A scoring for each of `rows` rows, from one for all or one for each.
fn for_each_row<'a>(
    scorings: &'a [Bound<'_, PyScoring>],
    rows: usize,
) -> PyResult<Vec<&'a Scoring>> {
    if scorings.len() != 1 && scorings.len() != rows {
        return Err(PyValueError::new_err("give one scoring, or one for each row"));
    }
    Ok(scorings.iter().map(|scoring| &scoring.get().0).cycle().take(rows).collect())
}

fn goals<'a>(
    name: &str,
    scorings: &'a [Bound<'_, PyScoring>],
    rows: usize,
) -> PyResult<Vec<Goal<'a>>> {
    let goal: fn(&'a Scoring) -> Goal<'a> = match name {
        "margin" => return Ok(vec![Goal::Margin; rows]),
        "makes" => |scoring| Goal::Makes(scoring.declarers),
        "capot" => |scoring| Goal::Capot(scoring.declarers),
        "score" => Goal::Score,
        _ => return Err(PyValueError::new_err(format!("no goal is called {name}"))),
    };
    Ok(for_each_row(scorings, rows)?.into_iter().map(goal).collect())
}

#[pyfunction]
pub fn first_bad_row(
    py: Python<'_>,
    arrays: Arrays<'_>,
    threads: usize,
) -> PyResult<Option<usize>> {
    // No rule variant decides which card is legal.
    let rows = Rows::new(&arrays, Rules::default())?;
    let is_bad = |row| rows.replay(row).is_none_or(|replay| !replay.fits(rows.hands(row)));
    let is_bad = threads::map_rows(py, rows.len(), threads, is_bad)?;
    Ok(is_bad.into_iter().position(|bad| bad))
}

#[pyfunction]
pub fn row_values<'py>(
    py: Python<'py>,
    arrays: Arrays<'py>,
    rules: PlayRules,
    goal: &str,
    scorings: Vec<Bound<'py, PyScoring>>,
    heard: Option<HeardRow>,
    threads: usize,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    let rows = Rows::new(&arrays, rules.0)?;
    let goals = goals(goal, &scorings, rows.len())?;
    let values = rows.solve(py, heard, threads, |solver, position, row| {
        Ok(solver.value(position, goals[row]))
    })?;
    Ok(values.into_pyarray(py))
}

#[pyfunction]
pub fn row_card_values<'py>(
    py: Python<'py>,
    arrays: Arrays<'py>,
    rules: PlayRules,
    goal: &str,
    scorings: Vec<Bound<'py, PyScoring>>,
    heard: Option<HeardRow>,
    threads: usize,
) -> PyResult<Bound<'py, PyArray2<i16>>> {
    let rows = Rows::new(&arrays, rules.0)?;
    let goals = goals(goal, &scorings, rows.len())?;
    let values = rows.solve(py, heard, threads, |solver, position, row| {
        let (mut by_card, mut fits) = ([NO_MARGIN; 32], true);
        solver.card_values(position, goals[row], |card, value| {
            fits &= value.abs() <= i16::MAX.into();
            by_card[usize::from(card.index())] = value as i16;
        });
        if fits { Ok(by_card) } else { Err("too many points hang for 16 bits") }
    })?;
    Ok(Array2::from(values).into_pyarray(py))
}

#[pyfunction]
pub fn row_outcomes<'py>(
    py: Python<'py>,
    arrays: Arrays<'py>,
    rules: PlayRules,
    scorings: Vec<Bound<'py, PyScoring>>,
    margins: PyReadonlyArray1<'py, i32>,
    threads: usize,
) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let (rows, margins) = (Rows::new(&arrays, rules.0)?, margins.as_array());
    let scorings = for_each_row(&scorings, rows.len())?;
    let outcomes = threads::map_rows(py, rows.len(), threads, |row| {
        let (position, &margin) = (rows.position(row, &Heard::default())?, margins.get(row)?);
        with_solver(|solver| solver.outcome_from(&position, scorings[row], margin))
    })?;
    Ok(outcome_array(py, all_solved(outcomes)?))
}

#[pyfunction]
pub fn sharing_order<'py>(
    py: Python<'py>,
    masks: PyReadonlyArray2<'py, u32>,
    strain: u8,
) -> PyResult<Bound<'py, PyArray1<isize>>> {
    let strain = convert::strain(strain)?;
    let keys: Vec<_> =
        convert::deals(&masks)?.into_iter().map(|hands| SortKey::new(hands, strain)).collect();
    Ok(PyArray1::from_iter(py, sharing::order(&keys).into_iter().map(usize::cast_signed)))
}

#[pyfunction]
pub fn batch_values<'py>(
    py: Python<'py>,
    positions: Vec<Bound<'py, PyPosition>>,
    goal: &str,
    scorings: Vec<Bound<'py, PyScoring>>,
    threads: usize,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    let goals = goals(goal, &scorings, positions.len())?;
    let positions: Vec<_> = positions.iter().map(|position| &position.get().0).collect();
    let value = |row: usize| with_solver(|solver| solver.value(positions[row], goals[row]));
    Ok(threads::map_rows(py, positions.len(), threads, value)?.into_pyarray(py))
}

/// The outcome of each deal in each of the strains, with all that the seats can declare.
fn outcomes_in_strains(
    py: Python<'_>,
    deals: impl IntoIterator<Item = (Hands, u8)>,
    strains: &[u8],
    rules: Rules,
    threads: usize,
) -> PyResult<Vec<Outcome>> {
    let mut rows = Vec::new();
    for (hands, leader) in deals {
        for &strain in strains {
            rows.push((hands, convert::strain(strain)?, convert::seat(leader)?));
        }
    }
    all_solved(threads::map(py, &rows, threads, |&(hands, strain, leader)| {
        let position = Replay::new(strain, leader, rules, std::iter::empty())?
            .position(hands, &Heard::default())?;
        Some(with_solver(|solver| solver.outcome(&position, None)))
    })?)
}

#[pyfunction]
pub fn batch_tables<'py>(
    py: Python<'py>,
    deals: PyReadonlyArray2<'_, u32>,
    leaders: PyReadonlyArray1<'_, u8>,
    strains: &[u8],
    rules: PlayRules,
    threads: usize,
) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let (deals, leaders) = (convert::deals(&deals)?, leaders.as_array().to_vec());
    if deals.len() != leaders.len() {
        return Err(PyValueError::new_err("each deal needs one leader"));
    }
    let deals = deals.into_iter().zip(leaders);
    Ok(outcome_array(py, outcomes_in_strains(py, deals, strains, rules.0, threads)?))
}

#[pyfunction]
pub fn table(
    py: Python<'_>,
    hands: [u32; 4],
    leader: u8,
    strains: &[u8],
    rules: PlayRules,
    threads: usize,
) -> PyResult<Vec<PyOutcome>> {
    let outcomes =
        outcomes_in_strains(py, [(convert::hands(hands), leader)], strains, rules.0, threads)?;
    Ok(outcomes.into_iter().map(PyOutcome::from).collect())
}

#[pyfunction]
pub fn instruction_set() -> &'static str {
    AnyCpu::best().name()
}

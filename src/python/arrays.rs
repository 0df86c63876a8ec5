//! Many positions in one call, solved on threads.

use std::sync::OnceLock;

use numpy::ndarray::{Array2, ArrayView1, ArrayView2};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert::{self, AnnouncementRow};
use super::position::PyPosition;
use super::results::{PyOutcome, PyScoring, scoring_rules};
use super::rules::PlayRules;
use super::threads;
use crate::cpu::AnyCpu;
use crate::game::card::Cards;
use crate::game::position::{Hands, Position};
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, ByTeam, Seat, Team};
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

/// The answer about each deal in each of the strains, with all that the seats can declare. The
/// question also gets the number of its answer.
fn in_strains<R: Send>(
    py: Python<'_>,
    deals: &[(Hands, u8)],
    strains: &[u8],
    rules: Rules,
    threads: usize,
    question: impl Fn(&mut Solver, &Position, usize) -> Option<R> + Send + Sync,
) -> PyResult<Vec<R>> {
    let mut rows = Vec::new();
    for &(hands, leader) in deals {
        for &strain in strains {
            rows.push((rows.len(), hands, convert::strain(strain)?, convert::seat(leader)?));
        }
    }
    let answers = threads::map(py, &rows, threads, |&(row, hands, strain, leader)| {
        let position = Replay::new(strain, leader, rules, std::iter::empty())?
            .position(hands, &Heard::default())?;
        with_solver(|solver| question(solver, &position, row))
    })?;
    answers.into_iter().collect::<Option<_>>().ok_or_else(|| PyValueError::new_err(NO_POSITION))
}

/// The deals in an array with a row for each: its four hands, and its leader.
fn starts(array: &PyReadonlyArray2<'_, u32>) -> PyResult<Vec<(Hands, u8)>> {
    let start = |row: ArrayView1<'_, u32>| match *row.to_vec() {
        [south, east, north, west, leader] => {
            Ok((convert::hands([south, east, north, west]), u8::try_from(leader)?))
        }
        _ => Err(PyValueError::new_err("a row is four hands and a leader")),
    };
    array.as_array().outer_iter().map(start).collect()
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
    let deals = [(convert::hands(hands), leader)];
    in_strains(py, &deals, strains, rules.0, threads, |solver, position, _| {
        Some(solver.outcome(position, None).into())
    })
}

#[pyfunction]
pub fn batch_tables<'py>(
    py: Python<'py>,
    deals: PyReadonlyArray2<'py, u32>,
    strains: &[u8],
    rules: PlayRules,
    threads: usize,
) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let ends =
        in_strains(py, &starts(&deals)?, strains, rules.0, threads, |solver, position, _| {
            let Outcome { points: ByTeam([ns, ew]), capot } = solver.outcome(position, None);
            Some([ns, ew, capot.map_or(-1, |team| team as i32)])
        })?;
    Ok(Array2::from(ends).into_pyarray(py))
}

#[pyfunction]
pub fn batch_written<'py>(
    py: Python<'py>,
    deals: PyReadonlyArray2<'py, u32>,
    strains: &[u8],
    margins: Vec<i32>,
    rules: &Bound<'py, PyAny>,
    threads: usize,
) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let (PlayRules(play_rules), rules) = (rules.extract()?, scoring_rules(rules)?);
    let written = |solver: &mut Solver, position: &Position, row: usize| {
        let [by_ns, by_ew] = Team::ALL.map(|declarers| {
            let scoring = Scoring { rules, ..Scoring::new(declarers) };
            let outcome = solver.outcome_from(position, &scoring, *margins.get(row)?)?;
            Some(scoring.written(position.strain(), position.capot_bonus(), outcome).0)
        });
        Some([by_ns?[0], by_ns?[1], by_ew?[0], by_ew?[1]])
    };
    let scores = in_strains(py, &starts(&deals)?, strains, play_rules, threads, written)?;
    Ok(Array2::from(scores).into_pyarray(py))
}

#[pyfunction]
pub fn instruction_set() -> &'static str {
    AnyCpu::best().name()
}

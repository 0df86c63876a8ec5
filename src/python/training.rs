//! Self-play, for `training/`.

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use super::player::{Endings, PyPlayer};
use super::rules::PlayRules;
use super::threads;
use crate::game::auction::Auction;
use crate::game::seat::{ByTeam, Seat};
use crate::hidden::playout::{Terms, from_auction};
use crate::net::call_inputs::Stakes;
use crate::net::inputs::Inputs;
use crate::random::Random;
use crate::training::lessons::{Decision, Exploration, Fact, play_round};
use crate::training::random_layout;
use crate::training::table::Rivals;

#[pyclass(frozen, get_all, module = "belot._core")]
pub struct Decisions {
    inputs: Py<PyArray2<u16>>,
    suit_facts: usize,
    decision: Py<PyArray1<usize>>,
    moves: Py<PyArray1<u8>>,
    rounds: Py<PyArray1<usize>>,
    teams: Py<PyArray1<i32>>,
    endings: Py<Endings>,
}

#[pyclass(frozen, get_all, module = "belot._core")]
pub struct Facts {
    inputs: Py<PyArray2<u16>>,
    suit_facts: usize,
    answers: Py<PyArray2<i8>>,
}

#[pyclass(frozen, get_all, module = "belot._core")]
pub struct Lessons {
    cards: Py<Decisions>,
    calls: Py<Decisions>,
    holders: Py<Facts>,
    callers: Py<Facts>,
}

fn matrix<T: numpy::Element>(
    py: Python<'_>,
    cells: impl Iterator<Item = T>,
    columns: usize,
) -> PyResult<Py<PyArray2<T>>> {
    let cells: Vec<_> = cells.collect();
    let rows = cells.len() / columns;
    Ok(PyArray1::from_vec(py, cells).reshape([rows, columns])?.unbind())
}

fn input_matrix<const S: usize, const G: usize>(
    py: Python<'_>,
    inputs: impl Iterator<Item = Inputs<S, G>>,
) -> PyResult<Py<PyArray2<u16>>> {
    let cells = inputs.flat_map(|one| one.suits.into_iter().flatten().chain(one.shared));
    matrix(py, cells, 4 * S + G)
}

fn decisions<'a, const S: usize, const G: usize>(
    py: Python<'_>,
    by_round: impl Iterator<Item = &'a Vec<Decision<Inputs<S, G>>>>,
) -> PyResult<Py<Decisions>> {
    let all: Vec<_> = (by_round.enumerate())
        .flat_map(|(round, decisions)| decisions.iter().map(move |decision| (round, decision)))
        .collect();
    let tries = || {
        all.iter().enumerate().flat_map(|(number, &(round, decision))| {
            decision.tried.iter().map(move |tried| (number, round, decision.seat, tried))
        })
    };
    let endings: Vec<_> = tries().map(|(.., tried)| tried.1).collect();
    let decisions = Decisions {
        inputs: input_matrix(py, all.iter().map(|(_, decision)| decision.inputs))?,
        suit_facts: S,
        decision: PyArray1::from_iter(py, tries().map(|(number, ..)| number)).unbind(),
        moves: PyArray1::from_iter(py, tries().map(|(.., tried)| tried.0)).unbind(),
        rounds: PyArray1::from_iter(py, tries().map(|(_, round, ..)| round)).unbind(),
        teams: PyArray1::from_iter(py, tries().map(|(.., seat, _)| seat.team() as i32)).unbind(),
        endings: Py::new(py, Endings::new(py, &endings))?,
    };
    Py::new(py, decisions)
}

fn facts<'a, const S: usize, const G: usize, const PARTS: usize>(
    py: Python<'_>,
    all: impl Iterator<Item = &'a Fact<Inputs<S, G>, PARTS>> + Clone,
) -> PyResult<Py<Facts>> {
    let inputs = input_matrix(py, all.clone().map(|fact| fact.inputs))?;
    let answers = matrix(py, all.flat_map(|fact| fact.answers), PARTS)?;
    Py::new(py, Facts { inputs, suit_facts: S, answers })
}

/// Each row is a round's two needs and its hanging points. A negative hanging means no match.
fn stakes(rows: PyReadonlyArray2<'_, i32>) -> Vec<(u64, Stakes)> {
    let rows = rows.as_array();
    let stakes = rows.outer_iter().map(|row| Stakes {
        needs: (row[2] >= 0).then(|| ByTeam([row[0], row[1]])),
        hanging: row[2].max(0),
    });
    (0..).zip(stakes).collect()
}

#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "Python names them")]
pub fn self_play(
    py: Python<'_>,
    player: &PyPlayer,
    rules: PlayRules,
    shows_declared_cards: bool,
    stakes: PyReadonlyArray2<'_, i32>,
    seed: u64,
    card_doubt: f64,
    call_doubt: f64,
    forced_openings: f64,
    threads: usize,
) -> PyResult<Lessons> {
    let exploration = Exploration { card_doubt, call_doubt, forced_openings };
    let (rounds, rules) = (self::stakes(stakes), rules.0);
    let job = |&(number, stakes): &(u64, Stakes)| {
        let terms = Terms { rules, shows_declared_cards, stakes };
        let auction = Auction::new(&player.stages, Seat::South);
        play_round(&player.player, auction, &terms, exploration, Random::new(seed, number))
    };
    let all = threads::map(py, &rounds, threads, job)?;
    Ok(Lessons {
        cards: decisions(py, all.iter().map(|lessons| &lessons.cards))?,
        calls: decisions(py, all.iter().map(|lessons| &lessons.calls))?,
        holders: facts(py, all.iter().flat_map(|lessons| &lessons.holders))?,
        callers: facts(py, all.iter().flat_map(|lessons| &lessons.callers))?,
    })
}

#[pyfunction]
pub fn duel(
    py: Python<'_>,
    players: [PyRef<'_, PyPlayer>; 2],
    rules: PlayRules,
    seed: u64,
    rounds: u64,
    threads: usize,
) -> PyResult<Endings> {
    let terms = Terms { rules: rules.0, ..Terms::default() };
    let (stages, rivals) = (&players[0].stages, players.each_ref().map(|one| &one.player));
    let job = |&number: &u64| {
        let layout = random_layout(&mut Random::new(seed, number), terms.rules);
        let auction = Auction::new(stages, Seat::South);
        from_auction(auction, &layout, &terms, &mut Rivals(ByTeam(rivals)))
    };
    let rounds: Vec<_> = (0..rounds).collect();
    let endings = threads::map(py, &rounds, threads, job)?;
    Ok(Endings::new(py, &endings))
}

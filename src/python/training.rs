//! Self-play, for `training/`.

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use super::evaluation::PyEquityTable;
use super::player::{PyPlayer, RoundResults};
use super::results::PyScoring;
use super::rules::PlayRules;
use super::threads;
use crate::advice::utility::Utility;
use crate::game::auction::Auction;
use crate::game::seat::{ByTeam, Seat};
use crate::hidden::rollout::RoundConfig;
use crate::net::call_inputs::MatchScore;
use crate::net::inputs::Inputs;
use crate::random::Random;
use crate::styles::Style;
use crate::training::{Decision, Example, Exploration, play_duel, play_round};

#[pyclass(frozen, get_all, module = "belot._core")]
pub struct Decisions {
    inputs: Py<PyArray2<u16>>,
    suit_features: usize,
    decision: Py<PyArray1<usize>>,
    moves: Py<PyArray1<u8>>,
    values: Py<PyArray1<f64>>,
}

#[pyclass(frozen, get_all, module = "belot._core")]
pub struct Examples {
    inputs: Py<PyArray2<u16>>,
    suit_features: usize,
    labels: Py<PyArray2<i8>>,
}

#[pyclass(frozen, get_all, name = "TrainingData", module = "belot._core")]
pub struct PyTrainingData {
    cards: Py<Decisions>,
    calls: Py<Decisions>,
    holders: Py<Examples>,
    callers: Py<Examples>,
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
    all: impl Iterator<Item = &'a Decision<Inputs<S, G>>> + Clone,
) -> PyResult<Py<Decisions>> {
    let tries = || {
        (all.clone().enumerate())
            .flat_map(|(number, decision)| decision.tried.iter().map(move |tried| (number, tried)))
    };
    let decisions = Decisions {
        inputs: input_matrix(py, all.clone().map(|decision| decision.inputs))?,
        suit_features: S,
        decision: PyArray1::from_iter(py, tries().map(|(number, _)| number)).unbind(),
        moves: PyArray1::from_iter(py, tries().map(|(_, tried)| tried.0)).unbind(),
        values: PyArray1::from_iter(py, tries().map(|(_, tried)| tried.1)).unbind(),
    };
    Py::new(py, decisions)
}

fn examples<'a, const S: usize, const G: usize, const PARTS: usize>(
    py: Python<'_>,
    all: impl Iterator<Item = &'a Example<Inputs<S, G>, PARTS>> + Clone,
) -> PyResult<Py<Examples>> {
    let inputs = input_matrix(py, all.clone().map(|example| example.inputs))?;
    let labels = matrix(py, all.flat_map(|example| example.labels), PARTS)?;
    Py::new(py, Examples { inputs, suit_features: S, labels })
}

/// Each row is a round's two needs and its hanging points. A negative hanging means no match.
fn match_scores(rows: PyReadonlyArray2<'_, i32>) -> Vec<(u64, MatchScore)> {
    let rows = rows.as_array();
    let match_score = rows.outer_iter().map(|row| MatchScore {
        needs: (row[2] >= 0).then(|| ByTeam([row[0], row[1]])),
        hanging: row[2].max(0),
    });
    (0..).zip(match_score).collect()
}

#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "Python names them")]
pub fn self_play(
    py: Python<'_>,
    player: &PyPlayer,
    table: &PyEquityTable,
    scoring: &PyScoring,
    rules: PlayRules,
    shows_declared_cards: bool,
    match_score: PyReadonlyArray2<'_, i32>,
    seed: u64,
    card_temperature: f64,
    call_temperature: f64,
    forced_openings: f64,
    threads: usize,
) -> PyResult<PyTrainingData> {
    let exploration = Exploration { card_temperature, call_temperature, forced_openings };
    let (rounds, rules) = (match_scores(match_score), rules.0);
    let job = |&(number, match_score): &(u64, MatchScore)| {
        let config = RoundConfig { rules, shows_declared_cards, match_score };
        let (table, rules, leader) = (&table.0, scoring.0.rules, Seat::South);
        let utility = Utility { table, rules, config, leader, team: leader.team() };
        let auction = Auction::new(&player.stages, leader);
        play_round(&player.player, auction, utility, exploration, Random::new(seed, number))
    };
    let all = threads::map(py, &rounds, threads, job)?;
    Ok(PyTrainingData {
        cards: decisions(py, all.iter().flat_map(|data| &data.cards))?,
        calls: decisions(py, all.iter().flat_map(|data| &data.calls))?,
        holders: examples(py, all.iter().flat_map(|data| &data.holders))?,
        callers: examples(py, all.iter().flat_map(|data| &data.callers))?,
    })
}

#[pyfunction]
#[pyo3(signature = (players, rules, seed, rounds, threads, partners = None))]
pub fn duel(
    py: Python<'_>,
    players: [PyRef<'_, PyPlayer>; 2],
    rules: PlayRules,
    seed: u64,
    rounds: u64,
    threads: usize,
    partners: Option<usize>,
) -> PyResult<RoundResults> {
    let partners = partners.and_then(|style| Style::ALL.get(style).copied());
    let (auction, rules) = (Auction::new(&players[0].stages, Seat::South), rules.0);
    let players = ByTeam(players.each_ref().map(|one| &one.player));
    let job =
        |&number: &u64| play_duel(players, partners, auction, rules, Random::new(seed, number));
    let rounds: Vec<_> = (0..rounds).collect();
    let results = threads::map(py, &rounds, threads, job)?;
    Ok(RoundResults(results))
}

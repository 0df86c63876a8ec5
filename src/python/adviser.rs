//! The learned player, applied to one seat's view.

use std::collections::HashMap;

use numpy::{PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::info_set::PyInfoSet;
use super::player::{PyPlayer, RoundResults};
use super::{convert, threads};
use crate::game::auction::Call;
use crate::game::card::Cards;
use crate::hidden::deal_sampler::{DealSampler, resample};
use crate::hidden::info_set::{InfoSet, Move};
use crate::hidden::rollout::{Layout, rollouts, solver_start_after};
use crate::random::Random;

#[pyclass(frozen, get_all, module = "belot._core")]
pub struct Samples {
    fives: Py<PyArray2<u32>>,
    hands: Py<PyArray2<u32>>,
    weights: Py<PyArray1<f64>>,
}

#[pyclass(frozen, module = "belot._core")]
pub struct Adviser {
    player: Py<PyPlayer>,
    info_set: Py<PyInfoSet>,
}

fn refusal(what: &str) -> PyErr {
    PyValueError::new_err(what.to_owned())
}

impl Adviser {
    fn info_set(&self) -> PyResult<InfoSet<'_>> {
        self.info_set.get().replayed(&self.player.get().stages)
    }

    /// The information set, and the moves with these numbers, if its seat may make them now.
    fn with_moves(&self, numbers: &[u8]) -> PyResult<(InfoSet<'_>, Vec<Move>)> {
        let info_set = self.info_set()?;
        let read = |&number| match info_set.state {
            None => convert::call(number).map(Move::Call),
            Some(_) => convert::card(number).map(Move::Card),
        };
        let moves = numbers.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        if !info_set.is_on_turn() || !moves.iter().all(|&choice| info_set.allows(choice)) {
            return Err(refusal("the seat may not make these moves"));
        }
        Ok((info_set, moves))
    }
}

fn layout(info_set: &InfoSet, fives: [u32; 4], hands: [u32; 4]) -> PyResult<Layout> {
    let layout = info_set.layout(convert::hands(fives), convert::hands(hands));
    layout.ok_or_else(|| refusal("the deal does not fit the view"))
}

#[pymethods]
impl Adviser {
    #[new]
    fn new(player: Py<PyPlayer>, info_set: Py<PyInfoSet>) -> Self {
        Self { player, info_set }
    }

    fn ratings(&self) -> PyResult<Vec<(u8, f64)>> {
        let (player, (info_set, _)) = (&self.player.get().player, self.with_moves(&[])?);
        Ok(match &info_set.state {
            Some(state) => {
                let cards = player.rate_cards(state, info_set.cards_left());
                cards.all().iter().map(|&(card, worth)| (card.index(), worth)).collect()
            }
            None => {
                let InfoSet { auction, seat, hand, config, .. } = info_set;
                let calls = player.rate_calls(&auction, seat, hand, config.match_score);
                calls.all().iter().map(|&(call, worth)| (call as u8, worth)).collect()
            }
        })
    }

    #[allow(clippy::too_many_arguments, reason = "Python names them")]
    fn draw(
        &self,
        py: Python<'_>,
        seed: u64,
        pool: u64,
        count: usize,
        weighted: bool,
        assumed: [u32; 4],
        threads: usize,
    ) -> PyResult<Samples> {
        let (player, info_set) = (&self.player.get().player, self.info_set()?);
        let Some(sampler) =
            DealSampler::new(weighted.then_some(player), &info_set, convert::hands(assumed))
        else {
            return Err(refusal("no deal fits"));
        };
        let share = pool.div_ceil(threads.max(1) as u64).max(1);
        let starts: Vec<_> = (0..pool).step_by(share as usize).collect();
        let draw = |&start: &u64| sampler.draw(seed, start..pool.min(start + share));
        let drawn = threads::map(py, &starts, threads, draw)?.concat();
        let kept = resample(drawn, count, &mut Random::new(seed, u64::MAX));
        let (fives, hands): (Vec<_>, Vec<_>) =
            kept.iter().map(|one| (one.fives, one.hands)).unzip();
        Ok(Samples {
            fives: convert::deal_array(py, &fives).unbind(),
            hands: convert::deal_array(py, &hands).unbind(),
            weights: PyArray1::from_iter(py, kept.iter().map(|one| one.weight)).unbind(),
        })
    }

    fn play_out(
        &self,
        py: Python<'_>,
        fives: PyReadonlyArray2<'_, u32>,
        hands: PyReadonlyArray2<'_, u32>,
        moves: &[u8],
        solves_ending: bool,
        threads: usize,
    ) -> PyResult<RoundResults> {
        let (player, (info_set, moves)) = (&self.player.get().player, self.with_moves(moves)?);
        let solver_start =
            if solves_ending { solver_start_after(info_set.cards.len()) } else { Cards::ALL.len() };
        // Late in the play the same deal comes up many times.
        let (mut distinct, mut places) = (Vec::new(), HashMap::new());
        let rows: Vec<_> = (convert::deals(&fives)?.into_iter().zip(convert::deals(&hands)?))
            .map(|deal| {
                *places.entry(deal).or_insert_with(|| {
                    distinct.push(deal);
                    distinct.len() - 1
                })
            })
            .collect();
        let results = threads::map_rows(py, distinct.len(), threads, |row| {
            let layout = info_set.layout(distinct[row].0, distinct[row].1)?;
            let lines = rollouts(player, &info_set, &layout, &moves, solver_start);
            Some(lines.into_iter().map(|line| line.result).collect::<Vec<_>>())
        })?;
        let results: Option<Vec<_>> = rows.into_iter().map(|row| results[row].as_deref()).collect();
        Ok(RoundResults::new(
            py,
            &results.ok_or_else(|| refusal("a deal does not fit the view"))?.concat(),
        ))
    }

    fn lines(
        &self,
        fives: [u32; 4],
        hands: [u32; 4],
        moves: &[u8],
    ) -> PyResult<Vec<(Vec<u8>, Vec<u8>)>> {
        let (player, (info_set, moves)) = (&self.player.get().player, self.with_moves(moves)?);
        let layout = layout(&info_set, fives, hands)?;
        let lines = rollouts(player, &info_set, &layout, &moves, Cards::ALL.len());
        let numbers = |calls: Vec<Call>| calls.into_iter().map(|call| call as u8).collect();
        Ok(lines
            .into_iter()
            .map(|line| (numbers(line.calls), convert::card_numbers(&line.cards)))
            .collect())
    }
}

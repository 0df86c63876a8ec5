//! The learned player, applied to one seat's view.

use std::collections::HashMap;

use numpy::{PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::player::{Endings, PyPlayer};
use super::testimony::PyTestimony;
use super::{convert, threads};
use crate::game::auction::Call;
use crate::game::card::Cards;
use crate::hidden::likely_deals::{Dealer, thin};
use crate::hidden::playout::{Layout, blind_cards_to_judge};
use crate::hidden::testimony::{Move, Testimony};
use crate::hidden::trial::try_moves;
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
    testimony: Py<PyTestimony>,
}

fn refusal(what: &str) -> PyErr {
    PyValueError::new_err(what.to_owned())
}

impl Adviser {
    fn testimony(&self) -> PyResult<Testimony<'_>> {
        self.testimony.get().replayed(&self.player.get().stages)
    }

    /// The testimony, and the moves with these numbers, if its seat may make them now.
    fn with_moves(&self, numbers: &[u8]) -> PyResult<(Testimony<'_>, Vec<Move>)> {
        let testimony = self.testimony()?;
        let read = |&number| match testimony.scene {
            None => convert::call(number).map(Move::Call),
            Some(_) => convert::card(number).map(Move::Card),
        };
        let moves = numbers.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        if !testimony.is_on_turn() || !moves.iter().all(|&choice| testimony.allows(choice)) {
            return Err(refusal("the seat may not make these moves"));
        }
        Ok((testimony, moves))
    }
}

fn layout(testimony: &Testimony, fives: [u32; 4], hands: [u32; 4]) -> PyResult<Layout> {
    let layout = testimony.layout(convert::hands(fives), convert::hands(hands));
    layout.ok_or_else(|| refusal("the deal does not fit the view"))
}

#[pymethods]
impl Adviser {
    #[new]
    fn new(player: Py<PyPlayer>, testimony: Py<PyTestimony>) -> Self {
        Self { player, testimony }
    }

    fn ratings(&self) -> PyResult<Vec<(u8, f64)>> {
        let (player, (testimony, _)) = (&self.player.get().player, self.with_moves(&[])?);
        Ok(match &testimony.scene {
            Some(scene) => {
                let cards = player.rate_cards(scene, testimony.cards_left());
                cards.all().iter().map(|&(card, worth)| (card.index(), worth)).collect()
            }
            None => {
                let Testimony { auction, seat, hand, terms, .. } = testimony;
                let calls = player.rate_calls(&auction, seat, hand, terms.stakes);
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
        let (player, testimony) = (&self.player.get().player, self.testimony()?);
        let Some(dealer) =
            Dealer::new(weighted.then_some(player), &testimony, convert::hands(assumed))
        else {
            return Err(refusal("no deal fits"));
        };
        let share = pool.div_ceil(threads.max(1) as u64).max(1);
        let starts: Vec<_> = (0..pool).step_by(share as usize).collect();
        let draw = |&start: &u64| dealer.draw(seed, start..pool.min(start + share));
        let drawn = threads::map(py, &starts, threads, draw)?.concat();
        let kept = thin(drawn, count, &mut Random::new(seed, u64::MAX));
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
    ) -> PyResult<Endings> {
        let (player, (testimony, moves)) = (&self.player.get().player, self.with_moves(moves)?);
        let blind_cards = if solves_ending {
            blind_cards_to_judge(testimony.cards.len())
        } else {
            Cards::ALL.len()
        };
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
        let endings = threads::map_rows(py, distinct.len(), threads, |row| {
            let layout = testimony.layout(distinct[row].0, distinct[row].1)?;
            let lines = try_moves(player, &testimony, &layout, &moves, blind_cards);
            Some(lines.into_iter().map(|line| line.ending).collect::<Vec<_>>())
        })?;
        let endings: Option<Vec<_>> = rows.into_iter().map(|row| endings[row].as_deref()).collect();
        Ok(Endings::new(
            py,
            &endings.ok_or_else(|| refusal("a deal does not fit the view"))?.concat(),
        ))
    }

    fn lines(
        &self,
        fives: [u32; 4],
        hands: [u32; 4],
        moves: &[u8],
    ) -> PyResult<Vec<(Vec<u8>, Vec<u8>)>> {
        let (player, (testimony, moves)) = (&self.player.get().player, self.with_moves(moves)?);
        let layout = layout(&testimony, fives, hands)?;
        let lines = try_moves(player, &testimony, &layout, &moves, Cards::ALL.len());
        let numbers = |calls: Vec<Call>| calls.into_iter().map(|call| call as u8).collect();
        Ok(lines
            .into_iter()
            .map(|line| (numbers(line.calls), convert::card_numbers(&line.cards)))
            .collect())
    }
}

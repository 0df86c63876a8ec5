//! The learned player, applied to one seat's view.

use numpy::{PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::info_set::PyInfoSet;
use super::player::{PyPlayer, RoundResults};
use super::{convert, threads};
use crate::game::auction::Call;
use crate::game::card::Cards;
use crate::hidden::deal_sampler::{DealSampler, resample, split_streams};
use crate::hidden::info_set::InfoSet;
use crate::hidden::rollout::{RolloutBatch, rollouts};
use crate::net::player::Player;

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

const ILLEGAL_MOVES: &str = "the seat may not make these moves";
const WRONG_DEAL: &str = "a deal does not fit the view";

fn required<T>(value: Option<T>, message: &'static str) -> PyResult<T> {
    value.ok_or_else(|| PyValueError::new_err(message))
}

impl Adviser {
    fn parts(&self) -> PyResult<(&Player, InfoSet<'_>)> {
        let PyPlayer { player, stages } = self.player.get();
        Ok((player, self.info_set.get().replayed(stages)?))
    }
}

#[pymethods]
impl Adviser {
    #[new]
    fn new(player: Py<PyPlayer>, info_set: Py<PyInfoSet>) -> Self {
        Self { player, info_set }
    }

    fn ratings(&self) -> PyResult<Vec<(u8, f64)>> {
        let (player, info_set) = self.parts()?;
        required(info_set.ratings(player), ILLEGAL_MOVES)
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
        let (player, info_set) = self.parts()?;
        let sampler =
            DealSampler::new(weighted.then_some(player), &info_set, convert::hands(assumed));
        let (sampler, streams) = (required(sampler, "no deal fits")?, split_streams(pool, threads));
        let drawn = threads::map(py, &streams, threads, |range| sampler.draw(seed, range.clone()))?;
        let kept = resample(drawn.concat(), count, seed);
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
        let (player, info_set) = self.parts()?;
        let moves = required(info_set.legal_moves(moves), ILLEGAL_MOVES)?;
        let deals = convert::deals(&fives)?.into_iter().zip(convert::deals(&hands)?);
        let batch = RolloutBatch::new(player, &info_set, &moves, deals, solves_ending);
        let outputs = threads::map_rows(py, batch.job_count(), threads, |job| batch.run(job))?;
        Ok(RoundResults::new(py, &required(batch.gather(&outputs), WRONG_DEAL)?))
    }

    fn lines(
        &self,
        fives: [u32; 4],
        hands: [u32; 4],
        moves: &[u8],
    ) -> PyResult<Vec<(Vec<u8>, Vec<u8>)>> {
        let (player, info_set) = self.parts()?;
        let moves = required(info_set.legal_moves(moves), ILLEGAL_MOVES)?;
        let layout =
            required(info_set.layout(convert::hands(fives), convert::hands(hands)), WRONG_DEAL)?;
        let lines = rollouts(player, &info_set, &layout, &moves, Cards::ALL.len());
        let numbers = |calls: Vec<Call>| calls.into_iter().map(|call| call as u8).collect();
        Ok(lines
            .into_iter()
            .map(|line| (numbers(line.calls), convert::card_numbers(&line.cards)))
            .collect())
    }
}

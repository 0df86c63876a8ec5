//! One seat's view, as Python hands it over.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert;
use super::rules::PlayRules;
use crate::game::auction::{Auction, Call, Stage};
use crate::game::card::{Card, Cards};
use crate::game::seat::{BySeat, ByTeam, Seat};
use crate::game::speech::Speech;
use crate::hidden::playout::Terms;
use crate::hidden::testimony::Testimony;
use crate::net::call_inputs::Stakes;

#[pyclass(frozen, name = "Testimony", module = "belot._core")]
pub struct PyTestimony {
    seat: Seat,
    hand: Cards,
    leader: Seat,
    calls: Vec<Call>,
    played: Vec<Card>,
    speeches: BySeat<Speech>,
    belots: Cards,
    terms: Terms,
}

impl PyTestimony {
    /// The round as the seat has followed it, under an auction of these stages.
    pub fn replayed<'a>(&self, stages: &'a [Stage]) -> PyResult<Testimony<'a>> {
        let auction = Auction::new(stages, self.leader);
        Testimony::new(self.seat, self.hand, self.terms, auction, self.speeches, self.belots)
            .after(&self.calls, &self.played)
            .ok_or_else(|| PyValueError::new_err("these moves cannot have been made"))
    }
}

#[pymethods]
impl PyTestimony {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "Python names them")]
    fn new(
        seat: u8,
        hand: u32,
        leader: u8,
        calls: &[u8],
        played: &[u8],
        speeches: [convert::Said; 4],
        belots: u32,
        rules: PlayRules,
        shows_declared_cards: bool,
        needs: Option<[i32; 2]>,
        hanging: i32,
    ) -> PyResult<Self> {
        let stakes = Stakes { needs: needs.map(ByTeam), hanging };
        Ok(Self {
            seat: convert::seat(seat)?,
            hand: Cards(hand),
            leader: convert::seat(leader)?,
            calls: calls.iter().copied().map(convert::call).collect::<PyResult<_>>()?,
            played: played.iter().take(32).copied().map(convert::card).collect::<PyResult<_>>()?,
            speeches: convert::speeches(speeches)?,
            belots: Cards(belots),
            terms: Terms { rules: rules.0, shows_declared_cards, stakes },
        })
    }
}

//! One seat's information set, as Python passes it in.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert;
use super::learning::Stages;
use super::rules::PlayRules;
use crate::game::announcement::Announcement;
use crate::game::auction::{Auction, Call, Stage};
use crate::game::card::{Card, Cards};
use crate::game::seat::{BySeat, ByTeam, Seat};
use crate::hidden::info_set::InfoSet;
use crate::hidden::rollout::RoundConfig;
use crate::net::call_inputs::MatchScore;
use crate::styles::{heuristic, point_count};

#[pyclass(frozen, name = "InfoSet", module = "belot._core")]
pub struct PyInfoSet {
    seat: Seat,
    hand: Cards,
    leader: Seat,
    calls: Vec<Call>,
    played: Vec<Card>,
    announcements: BySeat<Announcement>,
    belots: Cards,
    config: RoundConfig,
}

impl PyInfoSet {
    /// The information set, replayed under an auction with these stages.
    pub fn replayed<'a>(&self, stages: &'a [Stage]) -> PyResult<InfoSet<'a>> {
        let auction = Auction::new(stages, self.leader);
        InfoSet::new(self.seat, self.hand, self.config, auction, self.announcements, self.belots)
            .after(&self.calls, &self.played)
            .ok_or_else(|| PyValueError::new_err("these moves cannot have been made"))
    }
}

#[pymethods]
impl PyInfoSet {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "Python names them")]
    fn new(
        seat: u8,
        hand: u32,
        leader: u8,
        calls: &[u8],
        played: &[u8],
        announcements: [convert::AnnouncementRow; 4],
        belots: u32,
        rules: PlayRules,
        shows_declared_cards: bool,
        needs: Option<[i32; 2]>,
        hanging: i32,
    ) -> PyResult<Self> {
        let match_score = MatchScore { needs: needs.map(ByTeam), hanging };
        Ok(Self {
            seat: convert::seat(seat)?,
            hand: Cards(hand),
            leader: convert::seat(leader)?,
            calls: calls.iter().copied().map(convert::call).collect::<PyResult<_>>()?,
            played: played.iter().take(32).copied().map(convert::card).collect::<PyResult<_>>()?,
            announcements: convert::announcements(announcements)?,
            belots: Cards(belots),
            config: RoundConfig { rules: rules.0, shows_declared_cards, match_score },
        })
    }

    fn heuristic_move(&self, stages: &Stages, possible: Option<[u32; 4]>) -> PyResult<u8> {
        let info_set = self.replayed(stages.0)?;
        let InfoSet { auction, seat, hand, .. } = &info_set;
        match (info_set.is_on_turn(), &info_set.state, possible.map(convert::hands)) {
            (true, None, _) => {
                Ok(point_count::call(auction, *seat, *hand, Default::default()) as u8)
            }
            (true, Some(state), Some(possible)) if possible[*seat] == info_set.cards_left() => {
                Ok(heuristic::card_given(state, possible).index())
            }
            _ => Err(PyValueError::new_err("the seat has no move to choose")),
        }
    }
}

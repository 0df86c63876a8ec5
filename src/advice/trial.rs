//! Trying moves in one deal.

use super::utility::{Utility, Worth};
use crate::game::auction::Call;
use crate::game::card::Card;
use crate::game::seat::{BySeat, Seat};
use crate::hidden::deal_sampler::Sample;
use crate::hidden::info_set::{InfoSet, Move};
use crate::hidden::rollout::{Layout, Play, Policy, RoundResult, Table, bid};
use crate::net::conventions::conventional;
use crate::net::player::Player;
use crate::random::Random;
use crate::solver::{Goal, Outcome, Solver};
use crate::styles::Character;

/// How many cards are played with [`Method::Guided`] before the solver takes over both teams.
const GUIDED_CARDS: usize = 12;

/// All that an evaluation needs to know of a view.
pub struct Context<'a> {
    /// The networks.
    pub player: &'a Player,
    /// What the seat on turn knows.
    pub info_set: InfoSet<'a>,
    /// What its team plays for.
    pub utility: Utility<'a>,
}

/// Who plays the cards that follow a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The solver, with open cards.
    Open,
    /// Each seat by its style until this many cards are played, and then the solver.
    Styles(usize),
    /// The opponents by their styles, and the seat's team by the solver.
    Guided,
}

/// A deal, and how it is played out.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub deal: Sample,
    pub method: Method,
}

/// How a trial ended after one move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ending {
    pub worth: Worth,
    /// The solver's utility, for the seat's team.
    pub utility: i64,
    /// Whether an opponent took the card's trick by ruffing. [`Method::Open`] does not tell.
    pub is_ruffed: bool,
}

impl Context<'_> {
    /// The ending after each of `moves`; `None` if the deal does not fit.
    pub fn endings(
        &self,
        trial: &Trial,
        moves: &[Move],
        solver: &mut Solver,
    ) -> Option<Vec<Ending>> {
        let layout = self.info_set.layout(trial.deal.fives, trial.deal.hands)?;
        if let (Method::Open, Some(state)) = (trial.method, self.info_set.state) {
            let play = Play::resume(state, &layout, &self.info_set.config);
            let (position, scoring) = (play.position(), self.utility.scoring(state.contract));
            let outcomes = solver.card_outcomes(&position, Some(&scoring));
            let ending = |&choice| {
                let place = position.legal().iter().position(|card| Move::Card(card) == choice)?;
                Some(self.ending(&play, outcomes[place]))
            };
            return moves.iter().map(ending).collect();
        }
        let mut known = Vec::new();
        let ending =
            |&choice: &Move| match self.play_out(trial, &layout, choice, &mut known, solver) {
                (_, None) => {
                    Ending { worth: self.utility.of(RoundResult::default()), ..Ending::default() }
                }
                (_, Some(play)) => {
                    let scoring = self.utility.scoring(play.state().contract);
                    self.ending(&play, solver.outcome(&play.position(), Some(&scoring)))
                }
            };
        Some(moves.iter().map(ending).collect())
    }

    /// The calls and the cards of a trial, from `choice` on.
    pub fn line(&self, trial: &Trial, choice: Move, solver: &mut Solver) -> (Vec<Call>, Vec<Card>) {
        let layout = (self.info_set.layout(trial.deal.fives, trial.deal.hands))
            .expect("the deal has been tried");
        let (calls, play) = self.play_out(trial, &layout, choice, &mut Vec::new(), solver);
        let cards = play.map(|play| {
            let (position, scoring) =
                (play.position(), self.utility.scoring(play.state().contract));
            let played = &position.played()[self.info_set.cards.len()..];
            [played, &solver.best_line(&position, Some(&scoring))].concat()
        });
        (calls, cards.unwrap_or_default())
    }

    fn ending(&self, play: &Play, outcome: Outcome) -> Ending {
        let (Outcome { points, capot }, state) = (outcome, play.state());
        let (contract, team) = (state.contract, self.utility.team);
        let utility = self.utility.scoring(contract).utility(
            contract.strain,
            state.ledger.capot_bonus(),
            outcome,
        );
        let (played, ruffs) = (self.info_set.cards.len(), contract.strain.ruffs());
        let trick =
            self.info_set.state.and_then(|_| state.ledger.history().tricks().nth(played / 4));
        let is_ruffed = trick.is_some_and(|trick| {
            trick.cards.len() == 4
                && trick.winner().team() != team
                && trick.cards[..=played % 4].iter().all(|&card| !ruffs.contains(card))
                && trick.best().is_some_and(|best| ruffs.contains(best))
        });
        Ending {
            worth: self.utility.of(RoundResult { contract: Some(contract), points, capot }),
            utility: i64::from(team.sign()) * utility,
            is_ruffed,
        }
    }

    /// Makes a move and plays on until the solver takes over. Returns the calls, and the play unless
    /// the deal is thrown in.
    ///
    /// An unconventional card takes the line of its conventional equivalent, with the two exchanged,
    /// so that equal cards get equal results. `known` holds the lines of this trial so far.
    fn play_out<'a>(
        &'a self,
        trial: &Trial,
        layout: &'a Layout,
        choice: Move,
        known: &mut Vec<(Card, Play<'a>)>,
        solver: &mut Solver,
    ) -> (Vec<Call>, Option<Play<'a>>) {
        let (InfoSet { auction, config, seat, .. }, mut table) =
            (&self.info_set, self.table(trial));
        let (card, start) = match (choice, self.info_set.state) {
            (Move::Card(card), Some(state)) => (card, Play::resume(state, layout, config)),
            (Move::Call(call), None) => {
                let mut calls = vec![call];
                let auction = auction.after(call).expect("the call is legal");
                let auction = bid(auction, layout, config, &mut table, |call| calls.push(call));
                return (
                    calls,
                    Play::open(&auction, layout, config).map(|p| p.advance(&mut table)),
                );
            }
            _ => unreachable!("calls are made before the play, and cards in it"),
        };
        let usual = conventional(start.state(), start.hand(*seat), card);
        let mut play = start;
        if trial.method == Method::Guided {
            // An exchange would not keep the solver's choices, unless the two cards are worth alike.
            let points = |card| start.state().strain().points(card);
            if points(usual) != points(card) {
                play.push(card);
                return (Vec::new(), Some(self.guided(play, &mut table, solver)));
            }
        }
        let place = known.iter().position(|&(first, _)| first == usual).unwrap_or_else(|| {
            play.push(usual);
            known.push(match trial.method {
                Method::Guided => (usual, self.guided(play, &mut table, solver)),
                _ => (usual, play.advance(&mut table)),
            });
            known.len() - 1
        });
        let line = &known[place].1;
        (
            Vec::new(),
            Some(if card == usual { *line } else { exchanged(start, line, [card, usual]) }),
        )
    }

    /// The players of a trial. They depend on the deal alone, so all its moves meet the same ones.
    fn table(&self, trial: &Trial) -> Table<'_> {
        let Sample { hands, styles, .. } = trial.deal;
        let character = |seat: Seat| {
            Character::random(styles[seat], &mut Random::new(hands[seat].0.into(), seat as u64))
        };
        let solver_start = match trial.method {
            Method::Open => 0,
            Method::Styles(cards) => cards,
            Method::Guided => self.info_set.cards.len() + GUIDED_CARDS,
        };
        Table { player: self.player, characters: BySeat(Seat::ALL.map(character)), solver_start }
    }

    /// Plays on. The seat's team takes its style's card if that is best for the score with open
    /// cards, and otherwise one that is. So it never ends below the open-card value.
    fn guided<'a>(&self, mut play: Play<'a>, table: &mut Table, solver: &mut Solver) -> Play<'a> {
        let scoring = self.utility.scoring(play.state().contract);
        while !play.state().ledger.is_over() && play.cards_played() < table.solver_start {
            let (state, seat) = (play.state(), play.state().turn());
            let mut card = table.card(state, play.hand(seat));
            if seat.team() == self.utility.team && state.trick().legal(play.hand(seat)).0.len() > 1
            {
                let position = play.position();
                let mut value = |position: &_| solver.value(position, Goal::Score(&scoring));
                let (best, others) = (value(&position), position.legal() - card);
                let mut cards = std::iter::once(card).chain(others.iter());
                card = cards.find(|&card| value(&position.after(card)) == best).unwrap_or(card);
            }
            play.push(card);
        }
        play
    }
}

/// The play from `start` with the cards of `line`, in which two cards change places.
fn exchanged<'a>(mut start: Play<'a>, line: &Play, pair: [Card; 2]) -> Play<'a> {
    for &card in &line.state().ledger.history().played()[start.cards_played()..] {
        start.push(pair.iter().position(|&one| one == card).map_or(card, |place| pair[1 - place]));
    }
    start
}

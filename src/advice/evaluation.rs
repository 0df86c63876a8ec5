//! The results of some moves over a growing number of deals.

use super::ranking::Ranking;
use super::trial::{Context, Ending, Method, Trial};
use crate::batch;
use crate::game::card::{Card, Cards};
use crate::game::gifts::better_equal;
use crate::game::seat::{BySeat, Seat};
use crate::hidden::deal_sampler::Sample;
use crate::hidden::info_set::Move;
use crate::hidden::rollout::solver_start_after;
use crate::solver::sharing::{SortKey, solve_all};
use crate::solver::with_solver;

/// In every other sample the seats play this many cards by their styles, so that they are not taken
/// to see each other's cards too soon. Beside a partner who plays by rules, that gains about half a
/// point a deal over short rollouts alone.
const LONG_ROLLOUT: usize = 20;

/// Which moves an evaluation must value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    /// All of these, which must be legal. There must be one at least.
    These(Vec<Move>),
    /// Only the best, and this one if it is given. Others are dropped once they cannot be the best.
    Best(Option<Move>),
}

/// One move, with its ending in each trial.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub choice: Move,
    pub endings: Vec<Ending>,
    /// A card that is proved to be at least as good.
    pub dominated_by: Option<Card>,
}

/// The moves of one view, all tried in the same deals.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub(super) candidates: Vec<Candidate>,
    pub(super) trials: Vec<Trial>,
    /// Whether the networks' ratings of calls count. They hold only for deals that are weighted, and that
    /// have no condition on them.
    pub(super) uses_ratings: bool,
    scope: Scope,
    deals: usize,
    is_exact: bool,
}

impl Evaluation {
    /// For a context whose seat is on turn.
    pub fn new(context: &Context, scope: Scope, uses_ratings: bool) -> Self {
        let moves = match &scope {
            Scope::These(moves) => moves.clone(),
            Scope::Best(kept) => {
                let mut moves = context.info_set.sensible_moves();
                moves.extend(kept.filter(|kept| !moves.contains(kept)));
                moves
            }
        };
        let candidate = |&choice| {
            let dominated_by = match (choice, &context.info_set.state) {
                (Move::Card(card), Some(state)) => {
                    better_equal(state, context.info_set.cards_left(), card)
                }
                _ => None,
            };
            Candidate { choice, endings: Vec::new(), dominated_by }
        };
        let candidates = moves.iter().map(candidate).collect();
        Self { candidates, trials: Vec::new(), uses_ratings, scope, deals: 0, is_exact: false }
    }

    /// How many deals have been tried.
    pub fn deals(&self) -> usize {
        self.deals
    }

    /// Whether those are all the deals that there are.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Whether more deals cannot change the answer that the scope asks for.
    pub fn is_settled(&self) -> bool {
        self.is_exact || (self.seeks_best() && self.candidates.len() == 1)
    }

    /// Tries the moves in more sampled deals. With `is_open` the solver plays every card. Returns
    /// `None` if a deal does not fit, and the first error from `poll`.
    pub fn add_samples<E>(
        &mut self,
        context: &Context,
        samples: &[Sample],
        is_open: bool,
        threads: usize,
        poll: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<()>, E> {
        let played = context.info_set.cards.len();
        let trial = |(number, &deal): (usize, _)| {
            let short = solver_start_after(played);
            let long = (played + LONG_ROLLOUT).max(short);
            let cards = [short, long][number % 2];
            Trial { deal, method: if is_open { Method::Open } else { Method::Styles(cards) } }
        };
        let (trials, moves): (Vec<_>, _) =
            ((self.deals..).zip(samples).map(trial).collect(), self.moves());
        let job = |row: usize| with_solver(|solver| context.endings(&trials[row], &moves, solver));
        let endings = batch::map_rows(trials.len(), threads, job, poll)?;
        let added = self.record(trials, endings);
        self.deals += samples.len();
        if added.is_some() && self.seeks_best() && self.deals > 0 {
            self.retain(Ranking::new(self, context).contenders());
        }
        Ok(added)
    }

    /// Tries the cards in all the deals that there are, and otherwise like [`Self::add_samples`].
    ///
    /// Each deal counts twice: with open cards, and with opponents who see only their own. A
    /// single deal counts only with open cards, so that its values are the solver's.
    pub fn add_every_deal<E>(
        &mut self,
        context: &Context,
        deals: &[Sample],
        threads: usize,
        mut poll: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<()>, E> {
        let Some(state) = context.info_set.state.filter(|_| self.deals == 0) else {
            return Ok(None);
        };
        let keys: Vec<_> =
            deals.iter().map(|one| SortKey::new(one.hands, state.strain())).collect();
        (self.deals, self.is_exact) = (deals.len(), true);
        for method in [Method::Open, Method::Guided] {
            let trials: Vec<_> = deals.iter().map(|&deal| Trial { deal, method }).collect();
            let moves = self.moves();
            let question =
                |solver: &mut _, row: usize| context.endings(&trials[row], &moves, solver);
            let endings = solve_all(&keys, threads, question, &mut poll)?;
            if self.record(trials, endings).is_none() {
                return Ok(None);
            }
            if method == Method::Open {
                self.mark_dominated();
                self.retain(self.candidates.iter().map(|one| one.dominated_by.is_none()).collect());
                if deals.len() == 1 || (self.seeks_best() && self.candidates.len() == 1) {
                    break;
                }
            }
        }
        Ok(Some(()))
    }

    /// For each card, each seat's chance of having been dealt it.
    pub fn holders(&self) -> Vec<BySeat<f64>> {
        let chances = |card| {
            let mut weights = BySeat([0.0; 4]);
            for Trial { deal, .. } in &self.trials {
                for seat in Seat::ALL.into_iter().filter(|&seat| deal.hands[seat].contains(card)) {
                    weights[seat] += deal.weight;
                }
            }
            BySeat(weights.0.map(|weight| weight / weights.0.iter().sum::<f64>()))
        };
        Cards::ALL.iter().map(chances).collect()
    }

    pub(super) fn weights(&self) -> Vec<f64> {
        self.trials.iter().map(|trial| trial.deal.weight).collect()
    }

    pub(super) fn place_of(&self, choice: Move) -> Option<usize> {
        self.candidates.iter().position(|candidate| candidate.choice == choice)
    }

    fn seeks_best(&self) -> bool {
        matches!(self.scope, Scope::Best(_))
    }

    fn moves(&self) -> Vec<Move> {
        self.candidates.iter().map(|candidate| candidate.choice).collect()
    }

    fn record(&mut self, trials: Vec<Trial>, endings: Vec<Option<Vec<Ending>>>) -> Option<()> {
        for by_move in endings.into_iter().collect::<Option<Vec<_>>>()? {
            for (candidate, ending) in self.candidates.iter_mut().zip(by_move) {
                candidate.endings.push(ending);
            }
        }
        self.trials.extend(trials);
        Some(())
    }

    fn mark_dominated(&mut self) {
        let key = |ending: &Ending| (ending.utility, ending.worth.margin);
        for place in 0..self.candidates.len() {
            let own = &self.candidates[place];
            let better = self.candidates.iter().find_map(|other| {
                let pairs = other.endings.iter().zip(&own.endings).map(|(a, b)| [key(a), key(b)]);
                other.choice.card().filter(|_| dominates(pairs))
            });
            self.candidates[place].dominated_by = own.dominated_by.or(better);
        }
    }

    /// Drops the moves that may go and are not wanted, unless none is wanted.
    fn retain(&mut self, are_wanted: Vec<bool>) {
        if let (&Scope::Best(kept), true) = (&self.scope, are_wanted.contains(&true)) {
            let mut are_wanted = are_wanted.into_iter();
            self.candidates
                .retain(|one| are_wanted.next() == Some(true) || Some(one.choice) == kept);
        }
    }
}

/// Whether the first card is as good as the second in every deal, and better in some. Each pair has
/// their utilities for the score and their margins. Margins count only if the scores never differ.
fn dominates(deals: impl Iterator<Item = [(i64, i32); 2]> + Clone) -> bool {
    if deals.clone().any(|[one, other]| one.0 != other.0) {
        return deals.into_iter().all(|[one, other]| one.0 >= other.0);
    }
    deals.clone().any(|[one, other]| one.1 > other.1)
        && deals.into_iter().all(|[one, other]| one.1 >= other.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_decides_only_between_equal_scores() {
        let check = |deals: &[[(i64, i32); 2]]| dominates(deals.iter().copied());
        assert!(check(&[[(2, 20), (0, 4)], [(2, 16), (2, 22)]]));
        assert!(check(&[[(2, 20), (2, 18)], [(2, 16), (2, 16)]]));
        assert!(!check(&[[(2, 20), (0, 4)], [(0, 4), (2, 20)]]));
        assert!(!check(&[[(2, 20), (2, 18)], [(2, 16), (2, 18)]]));
        assert!(!check(&[[(2, 20), (2, 20)]]));
    }
}

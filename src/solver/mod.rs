//! The exact double-dummy solver. `docs/internals/solver.md` explains it and proves each bound.
//!
//! This file has the questions that can be asked of it.

mod bits;
mod bounds;
mod by_place;
mod cashing;
mod claim;
mod ending;
mod equivalence;
mod estimate;
mod killers;
mod node;
mod operations;
mod order;
mod outcomes;
mod payoff;
mod place;
mod probing;
mod relevance;
mod root;
pub mod rows;
mod scoring;
mod search;
pub mod sharing;
mod strain;
#[cfg(test)]
mod tests;
mod transposition;
mod trick;
mod values;

use std::cell::RefCell;

pub use self::claim::settle_claim;
use self::outcomes::{Outcomes, Utility};
use self::probing::Prober;
use self::root::Root;
pub use self::scoring::{Scoring, ScoringRules};
use crate::cpu::AnyCpu;
use crate::game::card::Card;
use crate::game::position::Position;
use crate::game::seat::{Points, Team};

const RIGHT_MARGIN: &str = "some card keeps the margin that the search found";

/// How a deal ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Each team's points.
    pub points: Points,
    /// The team that takes all eight tricks.
    pub capot: Option<Team>,
}

impl Outcome {
    /// How a finished position ended.
    pub fn of(end: &Position) -> Self {
        Self { points: end.points(), capot: end.capot() }
    }
}

/// What the teams play for, and so what a value means.
#[derive(Clone, Copy, Debug)]
pub enum Goal<'a> {
    /// North-South's points minus East-West's.
    Margin,
    /// 1 if this team can force more points than the other, and else 0.
    Makes(Team),
    /// 1 if this team can force a capot, and else 0.
    Capot(Team),
    /// What North-South write minus what East-West write. With totals, the match comes first.
    Score(&'a Scoring),
}

/// A solver with its working memory. No value depends on what it solved before.
///
/// ```
/// use belot::game::{card::Suit, position::Position, rules::Rules, strain::Strain};
/// use belot::game::seat::{BySeat, Seat, Team};
/// use belot::solver::{Goal, Scoring, Solver};
///
/// // Each seat holds a whole suit, so South's clubs take every trick.
/// let hands = BySeat(Suit::ALL.map(Suit::cards));
/// let position = Position::new(hands, Strain::NoTrumps, Seat::South, Rules::default()).unwrap();
/// let mut solver = Solver::default();
/// assert_eq!(solver.margin(&position), 350);
/// assert_eq!(solver.value(&position, Goal::Score(&Scoring::new(Team::NorthSouth))), 35);
/// ```
pub struct Solver {
    prober: Box<Prober>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::on(AnyCpu::best())
    }
}

/// Lends out this thread's solver.
pub fn with_solver<R>(question: impl FnOnce(&mut Solver) -> R) -> R {
    thread_local!(static SOLVER: RefCell<Solver> = RefCell::default());
    SOLVER.with_borrow_mut(question)
}

impl Solver {
    /// A solver that takes the code path for `cpu`.
    pub fn on(cpu: AnyCpu) -> Self {
        Self { prober: Box::new(Prober::new(cpu)) }
    }

    /// How many turns the last question searched.
    pub fn nodes(&self) -> u64 {
        self.prober.state.nodes
    }

    /// Keeps the proofs of each of `questions` for the next. That pays for deals with the same suit
    /// lengths. It changes no value, but may change which of several best lines is found.
    pub fn sharing<R>(&mut self, questions: impl FnOnce(&mut Self) -> R) -> R {
        self.prober.share(true);
        let answers = questions(self);
        self.prober.share(false);
        answers
    }

    /// The margin with best play by all.
    pub fn margin(&mut self, position: &Position) -> i32 {
        self.value(position, Goal::Margin)
    }

    /// The value with best play by all for `goal`.
    pub fn value(&mut self, position: &Position, goal: Goal) -> i32 {
        self.prober.state.start(position);
        let utility = if position.is_over() {
            final_utility(position, goal)
        } else {
            let objective = self.prober.objective(position, goal);
            self.prober.solve(&Root::new(position), &objective, None, None).0
        };
        Scoring::difference(utility)
    }

    /// Whether North-South can force a margin of at least `target`.
    pub fn reaches(&mut self, position: &Position, target: i32) -> bool {
        self.prober.state.start(position);
        if position.is_over() {
            return position.points().margin() >= target;
        }
        self.prober.reaches(&Root::new(position), target)
    }

    /// Every legal card with its margin, best first for the seat on turn.
    pub fn card_margins(&mut self, position: &Position) -> Vec<(Card, i32)> {
        let mut margins = Vec::with_capacity(position.legal().len());
        self.card_values(position, Goal::Margin, |card, margin| margins.push((card, margin)));
        margins.sort_by_key(|&(_, margin)| -position.turn().team().sign() * margin);
        margins
    }

    /// Every legal card with its written difference, best first for the seat on turn. Of two cards
    /// that are as good for the score, the one with the better margin comes first.
    pub fn card_scores(&mut self, position: &Position, scoring: &Scoring) -> Vec<(Card, i32)> {
        let mut utilities = [0; 32];
        let mut cards = self.card_margins(position);
        self.card_utilities(position, Goal::Score(scoring), |card, utility| {
            utilities[usize::from(card.index())] = utility;
        });
        let (sign, utility) =
            (position.turn().team().sign(), |card: Card| utilities[usize::from(card.index())]);
        cards.sort_by_key(|&(card, _)| -i64::from(sign) * utility(card));
        cards.into_iter().map(|(card, _)| (card, Scoring::difference(utility(card)))).collect()
    }

    /// Reports the value for `goal` after each legal card, lowest card first.
    pub fn card_values(
        &mut self,
        position: &Position,
        goal: Goal,
        mut report: impl FnMut(Card, i32),
    ) {
        self.prober.state.start(position);
        self.card_utilities(position, goal, |card, utility| {
            report(card, Scoring::difference(utility))
        });
    }

    /// A best line of play to the end. With a `scoring` it is best for the match, then for the
    /// written difference, and then for the margin.
    pub fn best_line(&mut self, position: &Position, scoring: Option<&Scoring>) -> Vec<Card> {
        let margin = self.margin(position);
        let (end, _) =
            self.follow(*position, margin, scoring, Position::is_over).expect(RIGHT_MARGIN);
        end.played()[position.played().len()..].to_vec()
    }

    /// How [`Self::best_line`] ends.
    pub fn outcome(&mut self, position: &Position, scoring: Option<&Scoring>) -> Outcome {
        let margin = self.margin(position);
        self.finish(*position, margin, scoring).expect(RIGHT_MARGIN)
    }

    /// The same for a position whose `margin` is known, which seldom takes any search. A wrong
    /// margin gives a wrong outcome or none.
    pub fn outcome_from(
        &mut self,
        position: &Position,
        scoring: &Scoring,
        margin: i32,
    ) -> Option<Outcome> {
        self.prober.state.start(position);
        self.finish(*position, margin, Some(scoring))
    }

    /// How a best line ends after each legal card, lowest card first.
    pub fn card_outcomes(
        &mut self,
        position: &Position,
        scoring: Option<&Scoring>,
    ) -> Vec<Outcome> {
        let mut margins = Vec::with_capacity(position.legal().len());
        self.card_values(position, Goal::Margin, |card, margin| margins.push((card, margin)));
        (margins.into_iter())
            .map(|(card, margin)| {
                self.finish(position.after(card), margin, scoring).expect(RIGHT_MARGIN)
            })
            .collect()
    }

    /// Each card's estimate is the margin of the card before it in its suit, or the best so far.
    fn card_utilities(
        &mut self,
        position: &Position,
        goal: Goal,
        mut report: impl FnMut(Card, i64),
    ) {
        if position.is_over() {
            return;
        }
        let (mut root, sign) = (Root::new(position), position.turn().team().sign());
        let objective = self.prober.objective(position, goal);
        let (mut utility, mut margin) = (0, None);
        let (mut last, mut best) = (None::<Card>, None::<i32>);
        for card in position.legal().iter() {
            if !last.is_some_and(|last| root.are_alike(last, card)) {
                let sibling =
                    margin.filter(|_| last.is_some_and(|last| last.suit() == card.suit()));
                root.force(card);
                (utility, margin) =
                    self.prober.solve(&root, &objective, Some(card), sibling.or(best));
                best = best.into_iter().chain(margin).max_by_key(|margin| sign * margin);
            }
            last = Some(card);
            report(card, utility);
        }
    }

    /// Plays best cards until `is_done`. Returns that position, and the margin that the line ends
    /// with. `margin` is that of best play for the margin.
    fn follow(
        &mut self,
        mut position: Position,
        margin: i32,
        scoring: Option<&Scoring>,
        is_done: fn(&Position) -> bool,
    ) -> Option<(Position, i32)> {
        // The utility to keep, where the margin does not decide it.
        let kept = scoring.filter(|_| !position.is_over()).and_then(|scoring| {
            let utility = Utility::of_score_and_margin(&position, scoring);
            (utility.at_least(margin) < utility.at_most(margin)).then(|| {
                (scoring, self.prober.settle(&Root::new(&position), &utility, margin, margin))
            })
        });
        while !is_done(&position) {
            let legal = position.legal();
            // North-South prove that they reach the value, and East-West that it ends there.
            let above = i32::from(position.turn().team() == Team::EastWest);
            let answer = (legal.len() > 1).then(|| match kept {
                None => self.prober.probe(&Root::new(&position).wanting_card(), margin + above),
                Some((scoring, value)) => {
                    let utility = Utility::of_score_and_margin(&position, scoring);
                    let payoff = utility.payoff(value + i64::from(above));
                    self.prober.probe_payoff(&Root::new(&position).wanting_card(), payoff)
                }
            });
            let keeps_value = |&card: &Card| answer.as_ref().is_none_or(|a| a.succeeded_with(card));
            let card = legal.iter().find(keeps_value)?;
            position = position.after(card);
        }
        Some((position, kept.map_or(margin, |(_, value)| Utility::margin(value))))
    }

    /// How a best line ends. Once no belot can be lost, its margin says how the points are shared.
    fn finish(
        &mut self,
        position: Position,
        margin: i32,
        scoring: Option<&Scoring>,
    ) -> Option<Outcome> {
        let (position, margin) = self.follow(position, margin, scoring, |position| {
            position.strain().ruffs().includes(position.pending_belots())
        })?;
        Some(if position.is_over() {
            Outcome::of(&position)
        } else {
            Outcomes::new(&position).with_margin(margin)
        })
    }
}

/// The utility of a finished position.
fn final_utility(end: &Position, goal: Goal) -> i64 {
    match goal {
        Goal::Margin => end.points().margin().into(),
        Goal::Makes(team) => (team.sign() * end.points().margin() > 0).into(),
        Goal::Capot(team) => (end.capot() == Some(team)).into(),
        Goal::Score(scoring) => scoring.utility(end.strain(), end.capot_bonus(), Outcome::of(end)),
    }
}

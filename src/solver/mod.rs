//! The exact double-dummy solver. `docs/internals/solver.md` explains it and proves each bound.
//!
//! This file turns each question that a user can ask into null-window probes.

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
use std::hint::select_unpredictable;

pub use self::claim::settle_claim;
use self::outcomes::{Outcomes, Utility};
use self::root::{Answer, Root};
pub use self::scoring::{Scoring, ScoringRules};
use self::search::SearchState;
use crate::cpu::AnyCpu;
use crate::game::card::Card;
use crate::game::position::Position;
use crate::game::seat::{Points, Team};

const ANY_CARD: usize = 32;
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

/// A [`Goal`] in one position.
enum Aim<'a> {
    Margin,
    Makes(Team),
    Capot(Team),
    Score(Utility<'a>),
}

/// The search's working memory. No value depends on what it solved before.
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
    cpu: AnyCpu,
    state: Box<SearchState>,
    /// While proofs are shared, the last gain found after each card, and with [`ANY_CARD`].
    last_gains: [Option<i32>; 33],
    /// The steps of the last score that was asked for, and what they depend on.
    steps: Vec<(i32, i64)>,
    steps_of: Option<(Outcomes, Scoring)>,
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
        Self {
            cpu,
            state: Box::default(),
            last_gains: [None; _],
            steps: Vec::new(),
            steps_of: None,
        }
    }

    /// How many turns the last question searched.
    pub fn nodes(&self) -> u64 {
        self.state.nodes
    }

    /// Keeps the proofs of each of `questions` for the next. That pays for deals with the same suit
    /// lengths. It changes no value, but may change which of several best lines is found.
    pub fn sharing<R>(&mut self, questions: impl FnOnce(&mut Self) -> R) -> R {
        self.state.reset(true);
        let answers = questions(self);
        (self.state.is_shared, self.last_gains) = (false, [None; _]);
        answers
    }

    /// The margin with best play by all.
    pub fn margin(&mut self, position: &Position) -> i32 {
        self.value(position, Goal::Margin)
    }

    /// The value with best play by all for `goal`.
    pub fn value(&mut self, position: &Position, goal: Goal) -> i32 {
        self.state.start(position);
        let utility = if position.is_over() {
            final_utility(position, goal)
        } else {
            let root = Root::new(position);
            let aim = self.aim(position, goal);
            self.search(&root, &aim, ANY_CARD, None).0
        };
        Scoring::difference(utility)
    }

    /// Whether North-South can force a margin of at least `target`.
    pub fn reaches(&mut self, position: &Position, target: i32) -> bool {
        self.state.start(position);
        if position.is_over() {
            return position.points().margin() >= target;
        }
        self.root_reaches(&Root::new(position), target)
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
        self.state.start(position);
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
        self.state.start(position);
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
        let (root, sign) = (Root::new(position), position.turn().team().sign());
        let aim = self.aim(position, goal);
        let (mut utility, mut margin) = (0, None);
        let (mut last, mut best) = (None::<(Card, i32)>, None::<i32>);
        for card in position.legal().iter() {
            let sibling =
                last.filter(|(last, _)| last.suit() == card.suit()).map(|(_, margin)| margin);
            if !last.is_some_and(|(last, _)| root.are_alike(last, card)) {
                (utility, margin) =
                    self.search(&root.forcing(card), &aim, card.index().into(), sibling.or(best));
            }
            last = margin.map(|margin| (card, margin));
            best = best.into_iter().chain(margin).max_by_key(|margin| sign * margin);
            report(card, utility);
        }
    }

    /// Prepares the searches for `goal` in an unfinished position.
    fn aim<'a>(&mut self, position: &Position, goal: Goal<'a>) -> Aim<'a> {
        match goal {
            Goal::Margin => Aim::Margin,
            Goal::Makes(team) => Aim::Makes(team),
            Goal::Capot(team) => Aim::Capot(team),
            Goal::Score(scoring) => {
                let utility = Utility::of_score(position, scoring);
                if self.steps_of.as_ref() != Some(&utility.key()) {
                    utility.find_steps(&mut self.steps);
                    self.steps_of = Some(utility.key());
                }
                Aim::Score(utility)
            }
        }
    }

    /// The utility of a root, and roughly its margin if the search tells. While proofs are shared,
    /// the last answer to the same `question` is a better estimate than the one given.
    fn search(
        &mut self,
        root: &Root,
        aim: &Aim,
        question: usize,
        estimate: Option<i32>,
    ) -> (i64, Option<i32>) {
        let estimate = self.last_gains[question].map(|gain| root.margin(gain)).or(estimate);
        let (utility, margin) = match *aim {
            Aim::Margin => {
                let (margin, _) = self
                    .narrow(root, estimate, |_, target, low, high| (low < high).then_some(target));
                (margin.into(), margin)
            }
            Aim::Score(ref utility) => {
                let (low, high) = self.narrow(root, estimate, nearest_step);
                let step = self
                    .steps
                    .get(self.steps.partition_point(|&(above, _)| above <= high))
                    .filter(|_| utility.follows_margin());
                (
                    step.map(|step| step.1)
                        .unwrap_or_else(|| self.settle(root, utility, low, high)),
                    estimate.unwrap_or(low + (high - low) / 2).clamp(low, high),
                )
            }
            Aim::Makes(team) => {
                let target = i32::from(team == Team::NorthSouth);
                return (
                    (self.root_reaches(root, target) == (team == Team::NorthSouth)).into(),
                    None,
                );
            }
            // A capot outweighs all the belots that it could cost.
            Aim::Capot(team) => {
                let (least, most) = root.range_without_capot().into_inner();
                let makes = if team == Team::NorthSouth {
                    self.root_reaches(root, most + 1)
                } else {
                    !self.root_reaches(root, least)
                };
                return (makes.into(), None);
            }
        };
        self.last_gains[question] = self.state.is_shared.then(|| root.gain(margin));
        (utility, Some(margin))
    }

    fn root_reaches(&mut self, root: &Root, target: i32) -> bool {
        let (low, high) = root.range().into_inner();
        target <= low || (target <= high && self.probe(root, target).bound >= target)
    }

    /// Bounds on the margin. The probes stride away from an estimate until they have passed the
    /// margin, and then halve the interval. `adjust` is given each target with the bounds so far,
    /// and returns the target to use, or nothing once the bounds are close enough.
    fn narrow(
        &mut self,
        root: &Root,
        estimate: Option<i32>,
        adjust: impl Fn(&[(i32, i64)], i32, i32, i32) -> Option<i32>,
    ) -> (i32, i32) {
        let (least, most) = root.range().into_inner();
        let (mut low, mut high) = (least, most);
        let mut wanted = estimate.unwrap_or_else(|| root.estimate());
        while let Some(target) = adjust(&self.steps, wanted.max(low + 1).min(high), low, high) {
            let bound = self.probe(root, target).bound;
            (low, high) = if bound >= target { (bound, high) } else { (low, bound) };
            // A bound well beyond what was asked for is often the margin itself.
            let stride = if bound.abs_diff(target) > 4 { 1 } else { root.stride() };
            // So is an estimate that comes from another card or deal.
            wanted = if estimate == Some(low) {
                low + 1
            } else if high == most {
                low + stride
            } else if low == least {
                high + 1 - stride
            } else {
                low + (high - low + 1) / 2
            };
        }
        (low, high)
    }

    /// The exact utility of a root whose margin is from `low` to `high`. It takes no search where
    /// all outcomes with those margins are worth the same.
    fn settle(&mut self, root: &Root, utility: &Utility, low: i32, high: i32) -> i64 {
        let (mut least, mut most) = (utility.at_least(low), utility.at_most(high));
        let mut first_targets = (0..2).map(|above| utility.usual(low) + above);
        while least < most {
            let target = first_targets.next().unwrap_or(least + (most - least + 1) / 2);
            let payoff = utility.payoff(target.clamp(least + 1, most));
            let gain = root.probe_payoff(self.cpu, &mut self.state, payoff).bound;
            *(if gain >= 0 { &mut least } else { &mut most }) = utility.bound(&payoff, gain);
        }
        least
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
        let aim = scoring.filter(|_| !position.is_over()).and_then(|scoring| {
            let utility = Utility::of_score_and_margin(&position, scoring);
            (utility.at_least(margin) < utility.at_most(margin))
                .then(|| (scoring, self.settle(&Root::new(&position), &utility, margin, margin)))
        });
        while !is_done(&position) {
            let legal = position.legal();
            // North-South prove that they reach the value, and East-West that it ends there.
            let above = i32::from(position.turn().team() == Team::EastWest);
            let answer = (legal.len() > 1).then(|| match aim {
                None => self.probe(&Root::new(&position).wanting_card(), margin + above),
                Some((scoring, value)) => {
                    let utility = Utility::of_score_and_margin(&position, scoring);
                    let payoff = utility.payoff(value + i64::from(above));
                    Root::new(&position).wanting_card().probe_payoff(
                        self.cpu,
                        &mut self.state,
                        payoff,
                    )
                }
            });
            let keeps_value = |&card: &Card| answer.as_ref().is_none_or(|a| a.succeeded_with(card));
            let card = legal.iter().find(keeps_value)?;
            position = position.after(card);
        }
        Some((position, aim.map_or(margin, |(_, value)| Utility::margin(value))))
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

    fn probe(&mut self, root: &Root, target: i32) -> Answer {
        root.probe(self.cpu, &mut self.state, target)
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

/// The step nearest to `target` that is above `low` and up to `high`. A probe between two steps
/// would tell less, and cost more.
fn nearest_step(steps: &[(i32, i64)], target: i32, low: i32, high: i32) -> Option<i32> {
    let above = steps.partition_point(|&(margin, _)| margin < target);
    let [down, up] =
        [above.wrapping_sub(1), above].map(|place| steps.get(place).map(|&(margin, _)| margin));
    let (down, up) = (down.unwrap_or(low), up.unwrap_or(high + 1));
    let goes_down = (low < down) & ((high < up) | (target - down <= up - target));
    let step = select_unpredictable(goes_down, down, up);
    (low < step && step <= high).then_some(step)
}

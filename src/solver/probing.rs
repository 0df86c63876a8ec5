//! From the yes-or-no answers of probes to exact values.

use super::Goal;
use super::outcomes::{Outcomes, Step, Utility};
use super::payoff::Payoff;
use super::root::{Answer, Root};
use super::scoring::Scoring;
use super::search::SearchState;
use crate::cpu::AnyCpu;
use crate::game::card::Card;
use crate::game::position::Position;
use crate::game::seat::Team;

/// Where the last gain of a whole position is kept, after those of the 32 cards.
const ANY_CARD: usize = 32;

/// A [`Goal`] in one position.
pub enum Objective<'a> {
    Margin,
    Makes(Team),
    Capot(Team),
    Score(Utility<'a>),
}

/// The search's working memory, and what it has learned about where to probe.
pub struct Prober {
    cpu: AnyCpu,
    pub state: SearchState,
    /// While proofs are shared, the last gain found after each card and with [`ANY_CARD`].
    last_gains: [Option<i32>; 33],
    /// The steps of the last score that was asked for, and what they depend on.
    steps: Vec<Step>,
    steps_of: Option<(Outcomes, Scoring)>,
}

impl Prober {
    pub fn new(cpu: AnyCpu) -> Self {
        let state = SearchState::default();
        Self { cpu, state, last_gains: [None; _], steps: Vec::new(), steps_of: None }
    }

    /// Starts or stops keeping proofs from one question to the next.
    pub fn share(&mut self, is_shared: bool) {
        self.state.reset(is_shared);
        self.last_gains = [None; _];
    }

    /// Prepares the searches for `goal` in an unfinished position.
    #[inline]
    pub fn objective<'a>(&mut self, position: &Position, goal: Goal<'a>) -> Objective<'a> {
        match goal {
            Goal::Margin => Objective::Margin,
            Goal::Makes(team) => Objective::Makes(team),
            Goal::Capot(team) => Objective::Capot(team),
            Goal::Score(scoring) => {
                let utility = Utility::of_score(position, scoring);
                if self.steps_of.replace(utility.key()) != self.steps_of {
                    utility.find_steps(&mut self.steps);
                }
                Objective::Score(utility)
            }
        }
    }

    /// The utility of a root in which `card` is forced, if any, and roughly its margin if the
    /// search tells. While proofs are shared, the last answer replaces the `estimate`.
    #[inline]
    pub fn solve(
        &mut self,
        root: &Root,
        objective: &Objective,
        card: Option<Card>,
        estimate: Option<i32>,
    ) -> (i64, Option<i32>) {
        let question = card.map_or(ANY_CARD, |card| card.index().into());
        let estimate = self.last_gains[question].map(|gain| root.margin(gain)).or(estimate);
        let (utility, margin) = match *objective {
            Objective::Margin => {
                let margin = self.margin(root, estimate);
                (margin.into(), margin)
            }
            Objective::Score(ref utility) => {
                self.score(root, utility, estimate.unwrap_or_else(|| root.estimate()))
            }
            Objective::Makes(Team::NorthSouth) => return (self.reaches(root, 1).into(), None),
            Objective::Makes(Team::EastWest) => return ((!self.reaches(root, 0)).into(), None),
            // A capot outweighs all the belots that it could cost.
            Objective::Capot(team) => {
                let (least, most) = root.range_without_capot().into_inner();
                let makes = match team {
                    Team::NorthSouth => self.reaches(root, most + 1),
                    Team::EastWest => !self.reaches(root, least),
                };
                return (makes.into(), None);
            }
        };
        self.last_gains[question] = self.state.is_shared.then(|| root.gain(margin));
        (utility, Some(margin))
    }

    /// Whether North-South can force a margin of `target`.
    pub fn reaches(&mut self, root: &Root, target: i32) -> bool {
        let (low, high) = root.range().into_inner();
        target <= low || (target <= high && self.probe(root, target).bound >= target)
    }

    /// The probes stride away from an estimate until they have passed the margin, and then halve
    /// the interval.
    fn margin(&mut self, root: &Root, estimate: Option<i32>) -> i32 {
        let (least, most) = root.range().into_inner();
        let (mut low, mut high) = (least, most);
        let mut wanted = estimate.unwrap_or_else(|| root.estimate());
        while low < high {
            let target = wanted.clamp(low + 1, high);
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
        low
    }

    /// The utility, and roughly the margin. The probes go from one step of the score to the next,
    /// because one between two steps would tell less and cost more.
    #[inline]
    fn score(&mut self, root: &Root, utility: &Utility, estimate: i32) -> (i64, i32) {
        let step_of =
            |steps: &[Step], margin| steps.iter().filter(|step| step.end <= margin).count();
        let (mut low, mut high) = root.range().into_inner();
        let (mut first, mut last) = (0, self.steps.len() - 1);
        let mut step = step_of(&self.steps, estimate).min(last);
        let [start, end] = [step.saturating_sub(1), step].map(|step| self.steps[step].end);
        step = step.saturating_sub(usize::from(estimate - start <= end - estimate));
        while first < last {
            let target = self.steps[step.clamp(first, last - 1)].end;
            let bound = self.probe(root, target).bound;
            step = step_of(&self.steps, bound);
            if bound >= target {
                (low, first) = (bound, step);
            } else {
                (high, last) = (bound, step);
            }
        }
        let Step { utility: least, is_exact, .. } = self.steps[first];
        let exact = if is_exact { least } else { self.settle(root, utility, low, high) };
        (exact, estimate.clamp(low, high))
    }

    /// The exact utility of a root whose margin is from `low` to `high`. It takes no search where
    /// all outcomes with those margins are worth the same.
    pub fn settle(&mut self, root: &Root, utility: &Utility, low: i32, high: i32) -> i64 {
        let (mut least, mut most) = (utility.at_least(low), utility.at_most(high));
        let mut first_targets = (0..2).map(|above| utility.usual(low) + above);
        while least < most {
            let target = first_targets.next().unwrap_or(least + (most - least + 1) / 2);
            let payoff = utility.payoff(target.clamp(least + 1, most));
            let gain = self.probe_payoff(root, payoff).bound;
            *(if gain >= 0 { &mut least } else { &mut most }) = utility.bound(&payoff, gain);
        }
        least
    }

    #[inline]
    pub fn probe(&mut self, root: &Root, target: i32) -> Answer {
        root.probe(self.cpu, &mut self.state, target)
    }

    pub fn probe_payoff(&mut self, root: &Root, payoff: Payoff) -> Answer {
        root.probe_payoff(self.cpu, &mut self.state, payoff)
    }
}

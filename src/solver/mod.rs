//! The exact double-dummy solver. `docs/solver.md` explains it and argues each bound.
//!
//! This file turns each question that a user can ask into yes-or-no probes.

mod bits;
mod bounds;
mod cashing;
mod claim;
mod cpu;
mod ending;
mod faces;
mod guess;
mod hints;
mod kind;
mod lanes;
mod node;
mod order;
mod place;
mod relevance;
mod root;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod trick;
mod twins;

use std::cell::RefCell;

pub use self::claim::settle_claim;
use self::cpu::AnyCpu;
use self::root::{Answer, Root};
use self::search::Memory;
use crate::game::card::Card;
use crate::game::position::Position;
use crate::game::seat::{ByTeam, Points, Team};

/// How a deal ends along a best line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Each team's points.
    pub points: Points,
    /// The team that takes all eight tricks.
    pub capot: Option<Team>,
}

/// The search's working memory. Every question starts afresh, so no answer depends on another.
pub struct Solver {
    cpu: AnyCpu,
    memory: Box<Memory>,
}

impl Default for Solver {
    fn default() -> Self {
        Self { cpu: AnyCpu::best(), memory: Box::default() }
    }
}

/// Lends out this thread's solver.
pub fn with_solver<R>(question: impl FnOnce(&mut Solver) -> R) -> R {
    thread_local!(static SOLVER: RefCell<Solver> = RefCell::default());
    SOLVER.with_borrow_mut(question)
}

/// The name of the code path that the search takes on this processor.
pub fn instruction_set() -> &'static str {
    with_solver(|solver| solver.cpu.name())
}

impl Solver {
    /// A solver that uses no optional instructions.
    pub fn portable() -> Self {
        Self { cpu: AnyCpu::Portable, memory: Box::default() }
    }

    /// How many turns the last question searched.
    pub fn nodes(&self) -> u64 {
        self.memory.nodes
    }

    /// The margin with best play by all.
    pub fn margin(&mut self, position: &Position) -> i32 {
        self.memory.clear();
        if position.is_over() {
            return position.points().margin();
        }
        self.narrow(&Root::new(position), None)
    }

    /// Whether North-South can force a margin of at least `target`.
    pub fn reaches(&mut self, position: &Position, target: i32) -> bool {
        self.memory.clear();
        if position.is_over() {
            return position.points().margin() >= target;
        }
        let root = Root::new(position);
        let (low, high) = root.range().into_inner();
        target <= low || (target <= high && self.probe(&root, target).bound >= target)
    }

    /// Every legal card with its margin, best first for the seat on turn.
    pub fn card_margins(&mut self, position: &Position) -> Vec<(Card, i32)> {
        let mut margins = self.margins_by_card(position);
        margins.sort_by_key(|&(_, margin)| -position.turn().team().sign() * margin);
        margins
    }

    /// A best line of play to the end.
    pub fn best_line(&mut self, position: &Position) -> Vec<Card> {
        let margin = self.margin(position);
        let end = self.follow(*position, margin, Position::is_over);
        end.played()[position.played().len()..].to_vec()
    }

    /// How [`Self::best_line`] ends.
    pub fn outcome(&mut self, position: &Position) -> Outcome {
        let margin = self.margin(position);
        self.outcome_with(*position, margin)
    }

    /// How a best line ends after each legal card, lowest card first.
    pub fn card_outcomes(&mut self, position: &Position) -> Vec<Outcome> {
        (self.margins_by_card(position).into_iter())
            .map(|(card, margin)| self.outcome_with(position.after(card), margin))
            .collect()
    }

    /// Each card's sibling is the card before it in its suit, or else the best so far.
    fn margins_by_card(&mut self, position: &Position) -> Vec<(Card, i32)> {
        self.memory.clear();
        let root = Root::new(position);
        let sign = position.turn().team().sign();
        let mut margins: Vec<(Card, i32)> = Vec::with_capacity(position.legal().len());
        for card in position.legal().iter() {
            let sibling = match margins.last() {
                Some(&(last, margin)) if last.suit() == card.suit() => Some(margin),
                _ => margins.iter().map(|&(_, margin)| margin).max_by_key(|margin| sign * margin),
            };
            margins.push((card, self.narrow(&root.forcing(card), sibling)));
        }
        margins
    }

    /// Closes in on the margin: strides away from a guess until it has passed it, then halves.
    /// The margin of another card, `sibling`, is the best guess, and is often exactly right.
    fn narrow(&mut self, root: &Root, sibling: Option<i32>) -> i32 {
        let (least, most) = root.range().into_inner();
        let (mut low, mut high) = (least, most);
        let mut target = sibling.unwrap_or_else(|| root.guess());
        while low < high {
            target = target.clamp(low + 1, high);
            let bound = self.probe(root, target).bound;
            (low, high) = if bound >= target { (bound, high) } else { (low, bound) };
            // A bound well beyond what was asked for is often the margin itself.
            let stride = if bound.abs_diff(target) > 4 { 1 } else { root.stride() };
            target = if sibling == Some(low) {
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

    /// Plays cards that keep the known `margin`, until `is_done`.
    fn follow(
        &mut self,
        mut position: Position,
        margin: i32,
        is_done: fn(&Position) -> bool,
    ) -> Position {
        while !is_done(&position) {
            let legal = position.legal();
            // North-South prove that they reach the margin, and East-West that it ends there.
            let target = margin + i32::from(position.turn().team() == Team::EastWest);
            let answer = (legal.len() > 1).then(|| self.probe(&Root::new(&position), target));
            let keeps_margin =
                |&card: &Card| answer.as_ref().is_none_or(|a| a.succeeded_with(card));
            let card = legal.iter().find(keeps_margin).expect("a best card keeps the margin");
            position = position.after(card);
        }
        position
    }

    /// Once no belot can be lost, the margin alone says how the points are shared.
    fn outcome_with(&mut self, position: Position, margin: i32) -> Outcome {
        let position = self.follow(position, margin, |position| {
            position.strain().ruffs().includes(position.pending_belots())
        });
        if position.is_over() {
            return Outcome { points: position.points(), capot: position.capot() };
        }
        let ordinary = Root::new(&position).range_without_capot();
        let capot = (!ordinary.contains(&margin))
            .then(|| if margin > *ordinary.end() { Team::NorthSouth } else { Team::EastWest });
        let total = position.points().0.iter().sum::<i32>()
            + position.card_points_left()
            + position.belot_points_left()
            + capot.map_or(0, |_| position.capot_bonus());
        Outcome { points: ByTeam([(total + margin) / 2, (total - margin) / 2]), capot }
    }

    fn probe(&mut self, root: &Root, target: i32) -> Answer {
        root.probe(self.cpu, &mut self.memory, target)
    }
}

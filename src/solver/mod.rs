//! The exact double-dummy solver. `docs/solver.md` explains it and argues each bound.

mod cpu;
mod node;
mod order;
mod relevance;
mod root;
mod search;
mod slots;
mod table;

use std::cell::RefCell;

use self::cpu::{AnyCpu, Cpu, Portable};
use self::root::{Answer, Root};
use self::slots::{AllTrumps, NoTrumps, OneTrump};
use self::table::Table;
use crate::card::Card;
use crate::position::Position;
use crate::rules::BELOT;
use crate::seat::{ByTeam, Points, Team};
use crate::strain::Strain;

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
    table: Table,
    nodes: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self { cpu: AnyCpu::best(), table: Table::new(), nodes: 0 }
    }
}

/// Lends out this thread's solver.
pub fn with_solver<R>(question: impl FnOnce(&mut Solver) -> R) -> R {
    thread_local!(static SOLVER: RefCell<Solver> = RefCell::default());
    SOLVER.with_borrow_mut(question)
}

/// The name of the code path that the search takes on this processor.
pub fn instruction_set() -> &'static str {
    AnyCpu::best().name()
}

impl Solver {
    /// A solver that uses no optional instructions.
    pub fn portable() -> Self {
        Self { cpu: AnyCpu::Portable, ..Self::default() }
    }

    /// How many turns the last question searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The margin with best play by all.
    pub fn margin(&mut self, position: &Position) -> i32 {
        self.forget();
        if position.is_over() {
            return position.points().margin();
        }
        self.narrow(position.strain(), &Root::new(position), None)
    }

    /// Whether North-South can force a margin of at least `target`.
    pub fn reaches(&mut self, position: &Position, target: i32) -> bool {
        self.forget();
        if position.is_over() {
            return position.points().margin() >= target;
        }
        let root = Root::new(position);
        let (low, high) = root.range();
        target <= low
            || target <= high && self.probe(position.strain(), &root, target).bound >= target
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

    fn forget(&mut self) {
        self.table.clear();
        self.nodes = 0;
    }

    fn margins_by_card(&mut self, position: &Position) -> Vec<(Card, i32)> {
        self.forget();
        let mut root = Root::new(position);
        let mut guess = None;
        let solve = |card| {
            root.force(position, card);
            (card, *guess.insert(self.narrow(position.strain(), &root, guess)))
        };
        position.legal().iter().map(solve).collect()
    }

    /// Closes in on the margin with probes, the first at `guess`.
    fn narrow(&mut self, strain: Strain, root: &Root, mut guess: Option<i32>) -> i32 {
        let (mut low, mut high) = root.range();
        while low < high {
            let target = guess.take().unwrap_or((low + high) / 2).clamp(low + 1, high);
            match self.probe(strain, root, target).bound {
                bound if bound >= target => low = bound,
                bound => high = bound,
            }
        }
        low
    }

    /// Plays cards that keep the known `margin` until `is_done`.
    fn follow(
        &mut self,
        mut position: Position,
        margin: i32,
        is_done: fn(&Position) -> bool,
    ) -> Position {
        while !is_done(&position) {
            let (strain, legal) = (position.strain(), position.legal());
            let mut wanted = u32::MAX;
            if legal.len() > 1 {
                let target = margin + i32::from(position.turn().team() == Team::EastWest);
                wanted = self.probe(strain, &Root::new(&position), target).card;
            }
            let card = legal.iter().find(|&card| slots::of_card(card, strain) & wanted != 0);
            position = position.after(card.expect("some card keeps the margin"));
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
        let (low, high) = Root::new(&position).range_without_capot();
        let capot = (margin > high)
            .then_some(Team::NorthSouth)
            .or((margin < low).then_some(Team::EastWest));
        let total = position.points().0.iter().sum::<i32>()
            + (high - low) / 2
            + BELOT * position.pending_belots().len() as i32 / 2
            + capot.map_or(0, |_| position.capot_bonus());
        Outcome { points: ByTeam([(total + margin) / 2, (total - margin) / 2]), capot }
    }

    fn probe(&mut self, strain: Strain, root: &Root, target: i32) -> Answer {
        fn on(
            cpu: impl Cpu,
            table: &mut Table,
            strain: Strain,
            root: &Root,
            target: i32,
        ) -> Answer {
            match strain {
                Strain::Suit(_) => root.probe::<OneTrump, _>(cpu, table, target),
                Strain::NoTrumps => root.probe::<NoTrumps, _>(cpu, table, target),
                Strain::AllTrumps => root.probe::<AllTrumps, _>(cpu, table, target),
            }
        }
        let answer = match self.cpu {
            AnyCpu::Portable => on(Portable, &mut self.table, strain, root, target),
            #[cfg(target_arch = "x86_64")]
            AnyCpu::Avx2(cpu) => on(cpu, &mut self.table, strain, root, target),
        };
        self.nodes += answer.nodes;
        answer
    }
}

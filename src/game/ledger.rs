//! The cards played so far, and the tricks, turns and points that follow from them.

use crate::game::card::{Card, Cards};
use crate::game::rules::{BELOT, Rules};
use crate::game::seat::{ByTeam, Points, Seat, Team};
use crate::game::strain::Strain;
use crate::game::trick::Trick;

/// The cards played so far. It does not know the hands, so it does not check that a card is legal.
#[derive(Clone, Copy, Debug)]
pub struct History {
    strain: Strain,
    first_leader: Seat,
    leader: Seat,
    cards: [Card; 32],
    count: u8,
    /// The index of the winning card in the trick in progress, cached because it is read often.
    best_turn: u8,
}

impl History {
    /// The history before the first card.
    pub fn new(strain: Strain, leader: Seat) -> Self {
        Self {
            strain,
            first_leader: leader,
            leader,
            cards: [Card::default(); 32],
            count: 0,
            best_turn: 0,
        }
    }

    /// Adds the next card, and returns the trick if that completes it.
    pub fn push(&mut self, card: Card) -> Option<Trick<'_>> {
        let best_turn = self.trick().best_turn_after(card);
        self.best_turn = best_turn as u8;
        self.cards[usize::from(self.count)] = card;
        self.count += 1;
        if !self.count.is_multiple_of(4) {
            return None;
        }
        let cards = &self.cards[usize::from(self.count) - 4..][..4];
        let trick = Trick { strain: self.strain, leader: self.leader, cards, best_turn };
        (self.leader, self.best_turn) = (trick.winner(), 0);
        Some(trick)
    }

    /// The strain of the deal.
    pub fn strain(&self) -> Strain {
        self.strain
    }

    /// The cards played so far, in order.
    pub fn played(&self) -> &[Card] {
        &self.cards[..usize::from(self.count)]
    }

    /// The trick in progress, which may have no card yet.
    pub fn trick(&self) -> Trick<'_> {
        let cards = &self.played()[usize::from(self.count) / 4 * 4..];
        Trick { strain: self.strain, leader: self.leader, cards, best_turn: self.best_turn.into() }
    }

    /// Every trick that has a card, in order.
    pub fn tricks(&self) -> impl Iterator<Item = Trick<'_>> {
        self.played().chunks(4).scan(self.first_leader, |leader, cards| {
            let trick = Trick::new(self.strain, *leader, cards);
            *leader = trick.winner();
            Some(trick)
        })
    }

    /// The seat to play; at the end, the winner of the last trick.
    pub fn turn(&self) -> Seat {
        self.leader.after(usize::from(self.count))
    }
}

/// Each team's points so far, by source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Breakdown {
    /// The cards of finished tricks.
    pub cards: Points,
    /// The bonus for the last trick.
    pub last_trick: Points,
    /// The belots announced.
    pub belots: Points,
    /// Runs and fours.
    pub declarations: Points,
    /// The bonus for all eight tricks.
    pub capot: Points,
}

/// The play so far and its points. It does not know the hands, so it checks no card.
#[derive(Clone, Copy, Debug)]
pub struct Ledger {
    rules: Rules,
    history: History,
    cards_dealt: u8,
    has_trick: ByTeam<bool>,
    breakdown: Breakdown,
}

impl Ledger {
    /// The ledger before the first card. Less than the whole pack is an ending, with no capot.
    pub fn new(strain: Strain, leader: Seat, rules: Rules, cards_dealt: usize) -> Self {
        Self {
            rules,
            history: History::new(strain, leader),
            cards_dealt: cards_dealt as u8,
            has_trick: ByTeam::default(),
            breakdown: Breakdown::default(),
        }
    }

    /// Sets the points for runs and fours.
    pub fn set_declarations(&mut self, points: Points) {
        self.breakdown.declarations = points;
    }

    /// Counts a belot for `seat`.
    pub fn add_belot(&mut self, seat: Seat) {
        self.breakdown.belots[seat.team()] += BELOT;
    }

    /// Adds the next card.
    pub fn push(&mut self, card: Card) {
        let Some(points) = self.history.push(card).map(|trick| trick.points()) else { return };
        let team = self.history.turn().team();
        self.has_trick[team] = true;
        self.breakdown.cards[team] += points;
        if self.is_over() {
            self.breakdown.last_trick[team] = self.last_trick_bonus();
            if self.may_capot(team) {
                self.breakdown.capot[team] = self.capot_bonus();
            }
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The cards played so far.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Whether every card has been played.
    pub fn is_over(&self) -> bool {
        self.history.played().len() == usize::from(self.cards_dealt)
    }

    /// Whether `team` has taken every trick so far of a whole deal.
    pub fn may_capot(&self, team: Team) -> bool {
        usize::from(self.cards_dealt) == Cards::ALL.len() && !self.has_trick[team.other()]
    }

    /// The team that took all eight tricks.
    pub fn capot(&self) -> Option<Team> {
        Team::ALL.into_iter().find(|&team| self.is_over() && self.may_capot(team))
    }

    /// What the last trick is worth beyond its cards.
    pub fn last_trick_bonus(&self) -> i32 {
        self.rules.last_trick_bonus(self.history.strain())
    }

    /// What a capot is worth.
    pub fn capot_bonus(&self) -> i32 {
        self.rules.capot_bonus(self.history.strain())
    }

    /// The points so far, by source.
    pub fn breakdown(&self) -> Breakdown {
        self.breakdown
    }

    /// The points so far.
    pub fn points(&self) -> Points {
        let Breakdown { cards, last_trick, belots, declarations, capot } = self.breakdown;
        cards + last_trick + belots + declarations + capot
    }
}

//! The cards played so far, and the tricks and turns that follow from them.

use crate::game::card::Card;
use crate::game::seat::Seat;
use crate::game::strain::Strain;
use crate::game::trick::Trick;

/// What the whole table has seen of the play. It does not know the hands, so it checks no card.
#[derive(Clone, Copy, Debug)]
pub struct History {
    strain: Strain,
    first_leader: Seat,
    leader: Seat,
    cards: [Card; 32],
    count: u8,
    /// That of the trick in progress, which is asked for many times a card.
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

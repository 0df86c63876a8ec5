//! What the cards played say about the hands that were dealt.

use crate::game::card::{Card, Cards};
use crate::game::ledger::History;
use crate::game::position::{Hands, royal_pair};

/// What anybody at the table can tell from the play alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Inferences {
    /// The cards that each seat has played.
    pub played_by: Hands,
    /// The cards that a seat cannot have been dealt, or one of its cards would have been illegal.
    pub ruled_out: Hands,
    /// The kings and queens that came with a belot, if their seat had one and said so.
    pub could_announce: Hands,
}

impl Inferences {
    /// Every card that has been played.
    pub fn played(&self) -> Cards {
        self.played_by.0.into_iter().fold(Cards::NONE, |all, cards| all | cards)
    }

    /// Adds what follows from `card` being played after `history`.
    pub fn add(&mut self, history: &History, card: Card) {
        let (seat, trick, gone) = (history.turn(), history.trick(), self.played());
        self.ruled_out[seat] |= trick.ruled_out_by(card) - gone;
        let pair = (royal_pair(card.suit()) & trick.strain.trumps()) - gone;
        if pair.len() == 2 && pair.contains(card) && trick.may_announce(card) {
            self.could_announce[seat] |= card;
        }
        self.played_by[seat] |= card;
    }
}

//! The state of the play that all four seats know.

use crate::game::announcement::{Announcement, public_points};
use crate::game::auction::{Contract, Record};
use crate::game::card::{Card, Cards};
use crate::game::ledger::Ledger;
use crate::game::position::{Hands, royal_pair};
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, Seat};
use crate::game::strain::Strain;
use crate::game::trick::Trick;

/// Everything public about a deal in play. It holds no hand, so it cannot leak hidden cards.
#[derive(Clone, Copy, Debug)]
pub struct PublicState {
    /// The contract being played.
    pub contract: Contract,
    /// The auction that led to it.
    pub auction: Record,
    /// The cards played and their points, with the declarations that are known to score.
    pub ledger: Ledger,
    /// The cards that each seat has played.
    pub played_by: Hands,
    /// The cards that each seat may still hold.
    pub possible: Hands,
    /// What each seat has declared; `None` before its first turn.
    pub announcements: BySeat<Option<Announcement>>,
    /// The cards that each seat has led.
    pub leads: Hands,
    /// The first card that each seat led.
    pub first_lead: Hands,
    /// The first card that each seat discarded.
    pub first_discard: Hands,
    /// The cards that each seat has played to a lead of another suit: its discards and ruffs.
    pub off_suit: Hands,
}

impl PublicState {
    /// The public state before the opening lead.
    pub fn new(contract: Contract, auction: Record, rules: Rules) -> Self {
        Self {
            contract,
            auction,
            ledger: Ledger::new(contract.strain, auction.leader, rules, Cards::ALL.len()),
            played_by: Hands::default(),
            possible: BySeat([Cards::ALL; 4]),
            announcements: BySeat([None; 4]),
            leads: Hands::default(),
            first_lead: Hands::default(),
            first_discard: Hands::default(),
            off_suit: Hands::default(),
        }
    }

    /// Records the announcement of the seat on turn, which is made before it picks its first card.
    pub fn hear(&mut self, announcement: Announcement) {
        let seat = self.turn();
        self.announcements[seat] = Some(announcement);
        if !announcement.is_empty() {
            self.show(announcement.shown_cards());
            let announcements = BySeat(self.announcements.0.map(Option::unwrap_or_default));
            self.ledger.set_declarations(public_points(announcements, self.ledger.rules()));
        }
    }

    /// The seat on turn plays `card`, with a belot or without.
    pub fn play(&mut self, card: Card, with_belot: bool) {
        let (seat, trick) = (self.turn(), self.trick());
        let (is_lead, is_discard) = (trick.cards.is_empty(), !trick.may_announce(card));
        let ruled_out = trick.ruled_out_by(card);
        if trick.cards.first().is_some_and(|lead| lead.suit() != card.suit()) {
            self.off_suit[seat] |= card;
        }
        if is_lead {
            self.leads[seat] |= card;
        }
        if is_lead && self.first_lead[seat].is_empty() {
            self.first_lead[seat] = card.into();
        }
        if is_discard && self.first_discard[seat].is_empty() {
            self.first_discard[seat] = card.into();
        }
        if with_belot {
            self.show(royal_pair(card.suit()));
            self.ledger.add_belot(seat);
        }
        self.possible[seat] -= ruled_out;
        self.possible = BySeat(self.possible.0.map(|possible| possible - card));
        self.played_by[seat] |= card;
        self.ledger.push(card);
    }

    /// Whether the seat on turn has a belot to announce if it plays `card` from `hand`.
    pub fn has_belot(&self, hand: Cards, card: Card) -> bool {
        let pair = royal_pair(card.suit());
        pair.contains(card)
            && (hand & self.strain().trumps()).includes(pair)
            && self.trick().may_announce(card)
    }

    fn show(&mut self, cards: Cards) {
        for turns in 1..4 {
            self.possible[self.ledger.history().turn().after(turns)] -= cards;
        }
    }

    /// The strain being played.
    pub fn strain(&self) -> Strain {
        self.contract.strain
    }

    /// The seat to play.
    pub fn turn(&self) -> Seat {
        self.ledger.history().turn()
    }

    /// The trick in progress, which may have no card yet.
    pub fn trick(&self) -> Trick<'_> {
        self.ledger.history().trick()
    }

    /// Every card that has been played.
    pub fn played(&self) -> Cards {
        self.played_by.0.into_iter().fold(Cards::NONE, |all, cards| all | cards)
    }
}

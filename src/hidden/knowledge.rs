//! What one seat knows of the other hands, from the cards played and the cards announced.

use crate::game::card::{Card, Cards};
use crate::game::inferences::Inferences;
use crate::game::ledger::History;
use crate::game::position::{Hands, Refusal};
use crate::game::seat::{BySeat, Seat};
use crate::game::strain::Strain;
use crate::game::trick::{Duty, Trick};

/// Card play as one seat has seen it. Playing a card returns a new value.
#[derive(Clone, Copy, Debug)]
pub struct Knowledge {
    seat: Seat,
    history: History,
    inferences: Inferences,
    possible: Hands,
}

impl Knowledge {
    /// What `seat` knows before the first card: its own eight cards.
    pub fn new(seat: Seat, hand: Cards, strain: Strain, leader: Seat) -> Result<Self, Refusal> {
        if hand.len() != 8 {
            return Err(Refusal::UnevenHands);
        }
        let mut possible = BySeat([Cards::ALL - hand; 4]);
        possible[seat] = hand;
        Ok(Self {
            seat,
            history: History::new(strain, leader),
            inferences: Inferences::default(),
            possible,
        })
    }

    /// The knowledge after the seat on turn plays `card`.
    pub fn play(&self, card: Card) -> Result<Self, Refusal> {
        if !self.playable().contains(card) {
            return Err(Refusal::IllegalCard(card));
        }
        let mut next = *self;
        next.inferences.add(&self.history, card);
        next.history.push(card);
        for seat in Seat::ALL {
            next.possible[seat] -= next.inferences.ruled_out[seat] | card;
        }
        Ok(next)
    }

    /// The knowledge once each seat has announced that it was dealt its cards of `shown`.
    ///
    /// A claim that cannot be true leaves no deal that fits.
    #[must_use]
    pub fn with_shown(mut self, shown: Hands) -> Self {
        for seat in Seat::ALL {
            let unplayed = shown[seat] - self.inferences.played_by[seat];
            if !self.possible[seat].includes(unplayed) {
                self.possible = Hands::default();
            }
            for turns in 1..4 {
                self.possible[seat.after(turns)] -= unplayed;
            }
        }
        self
    }

    /// The cards played so far, in order.
    pub fn played(&self) -> &[Card] {
        self.history.played()
    }

    /// The cards that each seat has played.
    pub fn played_by(&self) -> Hands {
        self.inferences.played_by
    }

    /// The cards that each seat may still hold.
    pub fn possible(&self) -> Hands {
        self.possible
    }

    /// The kings and queens that came with a belot, if their seat had one and said so.
    pub fn could_announce(&self) -> Hands {
        self.inferences.could_announce
    }

    /// The trick in progress, which may have no card yet.
    pub fn trick(&self) -> Trick<'_> {
        self.history.trick()
    }

    /// Every trick that has a card, in order.
    pub fn tricks(&self) -> impl Iterator<Item = Trick<'_>> {
        self.history.tricks()
    }

    /// The seat to play; at the end, the winner of the last trick.
    pub fn turn(&self) -> Seat {
        self.history.turn()
    }

    /// Whether every card has been played.
    pub fn is_over(&self) -> bool {
        self.played().len() == Cards::ALL.len()
    }

    /// On the seat's own turn, the cards that it may play and the rule that says so.
    pub fn legal(&self) -> Option<(Cards, Duty)> {
        (self.turn() == self.seat).then(|| self.trick().legal(self.possible[self.seat]))
    }

    /// The play that showed `seat` not to hold `card`: its place in [`Self::played`], and the duty
    /// that it would have broken.
    pub fn denial(&self, seat: Seat, card: Card) -> Option<(usize, Duty)> {
        self.tricks().enumerate().find_map(|(number, trick)| {
            let turn = (0..trick.cards.len()).find(|&turn| trick.leader.after(turn) == seat)?;
            let before = Trick::new(trick.strain, trick.leader, &trick.cards[..turn]);
            Some((4 * number + turn, forbidding_duty(before, trick.cards[turn], card)?))
        })
    }

    fn playable(&self) -> Cards {
        self.legal().map_or(self.possible[self.turn()], |(legal, _)| legal)
    }
}

/// The duty that forbids `card` to a seat that also holds `other`.
///
/// Every duty reads "if you hold a card of this kind, play one". So a card is legal from a hand
/// exactly when no single other card forbids it, and all that play reveals is a set of possible
/// seats for each card.
fn forbidding_duty(trick: Trick<'_>, card: Card, other: Card) -> Option<Duty> {
    let (legal, duty) = trick.legal(Cards::from(card) | other);
    (!legal.contains(card)).then_some(duty)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::card::{Suit, parse, set};
    use crate::game::dealing::deal;
    use crate::random::Random;

    const HEARTS: Strain = Strain::Suit(Suit::Hearts);

    /// What South knows after leading from a hand of all the clubs.
    fn after(strain: Strain, cards: &str) -> Knowledge {
        let start = Knowledge::new(Seat::South, Suit::Clubs.cards(), strain, Seat::South).unwrap();
        parse(cards).into_iter().fold(start, |knowledge, card| knowledge.play(card).unwrap())
    }

    #[test]
    fn a_card_is_legal_exactly_when_no_other_card_forbids_it() {
        for stream in 0..3000 {
            let mut random = Random::new(1, stream);
            let [hand, table, ..] = deal(&mut random, Hands::default(), 4).unwrap().0;
            let mut table: Vec<_> = table.iter().collect();
            random.shuffle(&mut table);
            let cards = &table[..random.below(4) as usize];
            for strain in Strain::ALL {
                let trick = Trick::new(strain, Seat::South, cards);
                let is_allowed =
                    |&card: &Card| hand.iter().all(|x| forbidding_duty(trick, card, x).is_none());
                assert_eq!(hand.iter().filter(is_allowed).collect::<Cards>(), trick.legal(hand).0);
                let is_unrefuted = |&card: &Card| (trick.ruled_out_by(card) & hand).is_empty();
                assert_eq!(
                    hand.iter().filter(is_unrefuted).collect::<Cards>(),
                    trick.legal(hand).0
                );
            }
        }
    }

    #[test]
    fn a_failure_to_trump_or_over_trump_is_remembered() {
        let hearts = |knowledge: Knowledge, seat| knowledge.possible()[seat] & Suit::Hearts.cards();
        let (nine, seven) = (parse("9H")[0], parse("7H")[0]);

        let discarded = after(HEARTS, "AC 7D");
        assert_eq!(hearts(discarded, Seat::East), Cards::NONE);
        assert_eq!(discarded.denial(Seat::East, nine), Some((1, Duty::Trump)));

        let ruffed = after(HEARTS, "AC AH 7D 8D");
        assert_eq!(hearts(ruffed, Seat::North), set("7H 8H QH KH TH"));
        assert_eq!(ruffed.denial(Seat::North, nine), Some((2, Duty::OverTrump)));
        assert_eq!(ruffed.denial(Seat::North, seven), None);
        assert_eq!(hearts(ruffed, Seat::West).len(), 7, "its partner was winning");
    }

    #[test]
    fn a_card_that_was_ruled_out_is_refused() {
        let nine = parse("9H")[0];
        let knowledge = after(HEARTS, "AC 7D 8D 9D KC");
        assert_eq!(knowledge.play(nine).unwrap_err(), Refusal::IllegalCard(nine));
    }

    #[test]
    fn only_the_first_of_a_pair_that_is_no_discard_could_announce() {
        let announcing = |strain| after(strain, "AC KH QH KD").could_announce().0;
        assert_eq!(announcing(HEARTS), ["", "KH", "", ""].map(set));
        assert_eq!(announcing(Strain::AllTrumps), [Cards::NONE; 4]);
    }

    #[test]
    fn a_shown_card_has_one_seat_and_a_false_claim_leaves_none() {
        let east_shows = |cards| {
            let shown = BySeat(["", cards, "", ""].map(set));
            after(HEARTS, "AC 7D").with_shown(shown).possible().0
        };
        let holders = east_shows("7D 8D 9D").map(|possible| possible & set("8D 9D"));
        assert_eq!(holders, ["", "8D 9D", "", ""].map(set));
        assert_eq!(east_shows("7H 8H 9H"), [Cards::NONE; 4]);
    }
}

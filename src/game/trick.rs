//! One trick: which cards may be played to it, who wins it and what it holds.

use crate::game::card::{Card, Cards};
use crate::game::seat::Seat;
use crate::game::strain::Strain;

/// The rule that narrows a hand down to its legal cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// Any card may be played.
    Free,
    /// Follow the suit led.
    Follow,
    /// Follow a trump lead with a card that beats the best one.
    Raise,
    /// Trump a trick that an opponent is winning.
    Trump,
    /// Beat an opponent's ruff.
    OverTrump,
}

/// Up to four cards on the table.
///
/// ```
/// use belot::game::card::{Card, Rank, Suit};
/// use belot::game::trick::{Duty, Trick};
/// use belot::game::{seat::Seat, strain::Strain};
///
/// // South leads the ace of clubs and East ruffs. North has no club, and must ruff higher.
/// let cards = [Card::new(Suit::Clubs, Rank::Ace), Card::new(Suit::Hearts, Rank::Nine)];
/// let trick = Trick::new(Strain::Suit(Suit::Hearts), Seat::South, &cards);
/// assert_eq!((trick.winner(), trick.points()), (Seat::East, 25));
///
/// let jack = Card::new(Suit::Hearts, Rank::Jack);
/// assert_eq!(trick.legal(Suit::Spades.cards() | jack), (jack.into(), Duty::OverTrump));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Trick<'a> {
    /// The strain of the deal.
    pub strain: Strain,
    /// The seat that plays the first card.
    pub leader: Seat,
    /// The cards so far, in order.
    pub cards: &'a [Card],
    /// The place among them of the card that is winning.
    pub(super) best_turn: usize,
}

impl<'a> Trick<'a> {
    /// The trick that has these cards so far.
    pub fn new(strain: Strain, leader: Seat, cards: &'a [Card]) -> Self {
        let empty = Self { strain, leader, cards: &[], best_turn: 0 };
        (0..cards.len()).fold(empty, |before, turn| Self {
            cards: &cards[..=turn],
            best_turn: before.best_turn_after(cards[turn]),
            ..before
        })
    }

    /// The seat that is winning so far: the leader, before any card.
    pub fn winner(self) -> Seat {
        self.leader.after(self.best_turn)
    }

    /// The card that is winning so far.
    pub fn best(self) -> Option<Card> {
        self.cards.get(self.best_turn).copied()
    }

    /// The cards that beat the one that is winning; none before the lead.
    pub fn beaters(self) -> Cards {
        self.best().map_or(Cards::NONE, |best| self.strain.beaters(best))
    }

    pub(super) fn best_turn_after(self, card: Card) -> usize {
        if self.beaters().contains(card) { self.cards.len() } else { self.best_turn }
    }

    /// The card points on the table.
    pub fn points(self) -> i32 {
        self.cards.iter().map(|&card| self.strain.points(card)).sum()
    }

    /// The cards of `hand` that may be played next, and the rule that says so.
    #[inline(always)]
    pub fn legal(self, hand: Cards) -> (Cards, Duty) {
        let Some(&lead) = self.cards.first() else {
            return (hand, Duty::Free);
        };
        let best = self.cards[self.best_turn];
        let beaters = self.strain.beaters(best);

        let following = hand & lead.suit().cards();
        if !following.is_empty() {
            let raising = following & self.strain.trumps() & beaters;
            return if raising.is_empty() {
                (following, Duty::Follow)
            } else {
                (raising, Duty::Raise)
            };
        }

        let partner_is_winning = self.best_turn + 2 == self.cards.len();
        let ruffing = hand & self.strain.ruffs() & beaters;
        if partner_is_winning || ruffing.is_empty() {
            (hand, Duty::Free)
        } else if self.strain.ruffs().contains(best) {
            (ruffing, Duty::OverTrump)
        } else {
            (ruffing, Duty::Trump)
        }
    }

    /// The cards that a seat cannot hold if it plays `card` next.
    ///
    /// Every duty has the form "if you hold a card of this kind, play one". So the cards that each
    /// duty requires are removed from a full pack, the strictest duty first, until `card` is legal.
    pub fn ruled_out_by(self, card: Card) -> Cards {
        let mut ruled_out = Cards::NONE;
        loop {
            let (legal, _) = self.legal(Cards::ALL - ruled_out);
            if legal.contains(card) {
                return ruled_out;
            }
            ruled_out |= legal;
        }
    }

    /// Whether `card`, played next, may announce a belot: any card but a discard may.
    pub fn may_announce(self, card: Card) -> bool {
        self.strain.ruffs().contains(card)
            || self.cards.first().is_none_or(|lead| lead.suit() == card.suit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::card::{Suit, parse, set};

    const CLUBS: Strain = Strain::Suit(Suit::Clubs);

    fn trick(strain: Strain, cards: &[Card]) -> Trick<'_> {
        Trick::new(strain, Seat::South, cards)
    }

    #[test]
    fn each_duty_narrows_the_hand() {
        for (strain, table, hand, legal, duty) in [
            (CLUBS, "", "QC 8D", "QC 8D", Duty::Free),
            (CLUBS, "KH", "AH 7H QC", "AH 7H", Duty::Follow),
            (CLUBS, "KC 7C", "AC 8C 8D", "AC", Duty::Raise),
            (CLUBS, "JC", "AC 8C 8D", "AC 8C", Duty::Follow),
            (CLUBS, "9H", "QC 8D", "QC", Duty::Trump),
            (CLUBS, "9H 8C", "QC 7C 8D", "QC", Duty::OverTrump),
            (CLUBS, "9H JC", "QC 8D", "QC 8D", Duty::Free),
            (CLUBS, "9H 7H", "QC 8D", "QC 8D", Duty::Free),
            (Strain::AllTrumps, "AH 7H", "9H KH JD", "9H", Duty::Raise),
            (Strain::NoTrumps, "KH", "AH 7H JD", "AH 7H", Duty::Follow),
        ] {
            let found = trick(strain, &parse(table)).legal(set(hand));
            assert_eq!(found, (set(legal), duty), "{hand} after {table}");
        }
    }

    #[test]
    fn only_a_trump_suit_beats_another_suit() {
        let ruffed = parse("JS 7H AS 8S");
        let ruffed = trick(Strain::Suit(Suit::Hearts), &ruffed);
        assert_eq!((ruffed.winner(), ruffed.points()), (Seat::East, 13));

        let discarded = parse("8C JD 7C 9S");
        let discarded = trick(Strain::AllTrumps, &discarded);
        assert_eq!((discarded.winner(), discarded.points()), (Seat::South, 34));
    }
}

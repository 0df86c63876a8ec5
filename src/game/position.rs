//! A position in the play, with all four hands and everything scored so far.

use std::fmt;

use crate::game::card::{Card, Cards, Rank, Suit};
use crate::game::ledger::{Breakdown, Ledger};
use crate::game::rules::{BELOT, Rules};
use crate::game::seat::{BySeat, Points, Seat, Team};
use crate::game::strain::Strain;
use crate::game::trick::{Duty, Trick};

/// The four hands.
pub type Hands = BySeat<Cards>;

/// Why hands or a card were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A card is in two hands.
    SharedCard(Card),
    /// The hands are empty, or not of one size.
    UnevenHands,
    /// The seat on turn does not hold the card, or may not play it.
    IllegalCard(Card),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SharedCard(card) => write!(f, "{card:?} is in two hands"),
            Self::UnevenHands => write!(f, "the hands must be of one size, and not empty"),
            Self::IllegalCard(card) => write!(f, "{card:?} may not be played now"),
        }
    }
}

impl std::error::Error for Refusal {}

/// Every card of `hands`, provided that none is held twice.
pub fn distinct_cards(hands: Hands) -> Result<Cards, Refusal> {
    hands.0.into_iter().try_fold(Cards::NONE, |seen, hand| match (seen & hand).iter().next() {
        Some(card) => Err(Refusal::SharedCard(card)),
        None => Ok(seen | hand),
    })
}

/// A legal position. Playing a card returns a new one.
///
/// ```
/// use belot::game::card::{Card, Rank, Suit};
/// use belot::game::seat::{BySeat, ByTeam, Seat};
/// use belot::game::{position::Position, rules::Rules, strain::Strain};
///
/// // A one-trick ending in which each seat has an ace, and East's is a trump.
/// let aces = Suit::ALL.map(|suit| Card::new(suit, Rank::Ace));
/// let (hands, strain) = (BySeat(aces.map(Into::into)), Strain::Suit(Suit::Diamonds));
/// let start = Position::new(hands, strain, Seat::South, Rules::default()).unwrap();
/// assert!(start.play(aces[1]).is_err());
/// assert_eq!(start.play_all(aces).unwrap().points(), ByTeam([0, 4 * 11 + 10]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position {
    hands: Hands,
    ledger: Ledger,
    /// The kings and queens that may yet announce a belot.
    pending_belots: Cards,
    /// The cards that announced one.
    announcing_cards: Cards,
}

impl Position {
    /// The position before the first card. Hands under eight cards are an ending, with no capot.
    pub fn new(hands: Hands, strain: Strain, leader: Seat, rules: Rules) -> Result<Self, Refusal> {
        let cards = distinct_cards(hands)?;
        if cards.is_empty() || hands.0.iter().any(|hand| 4 * hand.len() != cards.len()) {
            return Err(Refusal::UnevenHands);
        }
        Ok(Self::resume(hands, Ledger::new(strain, leader, rules, cards.len())))
    }

    /// The position in which `hands` are left of the deal in `ledger`.
    pub(crate) fn resume(hands: Hands, ledger: Ledger) -> Self {
        let queens = hands.0.into_iter().fold(0, |queens, Cards(hand)| queens | (hand & hand >> 1));
        let queens = (Cards(queens) & Rank::Queen.cards() & ledger.history().strain().trumps()).0;
        let pending_belots = Cards(queens | queens << 1);
        Self { hands, ledger, pending_belots, announcing_cards: Cards::NONE }
    }

    /// The same position with these points for runs and fours.
    #[must_use]
    pub fn with_declarations(mut self, points: Points) -> Self {
        self.ledger.set_declarations(points);
        self
    }

    /// The same position, where no belot that has a card in `quiet` will be announced.
    #[must_use]
    pub fn without_belots(mut self, quiet: Cards) -> Self {
        for card in (quiet & self.pending_belots).iter() {
            self.pending_belots -= royal_pair(card.suit());
        }
        self
    }

    /// The position after the seat on turn plays `card`.
    pub fn play(&self, card: Card) -> Result<Self, Refusal> {
        self.play_all([card])
    }

    /// The position after all of `cards`.
    pub fn play_all(mut self, cards: impl IntoIterator<Item = Card>) -> Result<Self, Refusal> {
        for card in cards {
            if !self.legal().contains(card) {
                return Err(Refusal::IllegalCard(card));
            }
            self.push(card);
        }
        Ok(self)
    }

    /// The position after `card`, which the caller has taken from [`Self::legal`].
    pub(crate) fn after(&self, card: Card) -> Self {
        debug_assert!(self.legal().contains(card));
        let mut next = *self;
        next.push(card);
        next
    }

    fn push(&mut self, card: Card) {
        let seat = self.turn();
        if self.pending_belots.contains(card) {
            self.pending_belots -= royal_pair(card.suit());
            if self.trick().may_announce(card) {
                self.announce_belot(seat, card);
            }
        }
        self.hands[seat] -= card;
        self.ledger.push(card);
    }

    /// Counts the belot that `seat` announced with `card`.
    pub(crate) fn announce_belot(&mut self, seat: Seat, card: Card) {
        self.announcing_cards |= card;
        self.ledger.add_belot(seat);
    }

    /// The strain of the deal.
    pub fn strain(&self) -> Strain {
        self.ledger.history().strain()
    }

    /// The cards still held.
    pub fn hands(&self) -> Hands {
        self.hands
    }

    /// The cards played so far, in order.
    pub fn played(&self) -> &[Card] {
        self.ledger.history().played()
    }

    /// The trick in progress, which may have no card yet.
    pub fn trick(&self) -> Trick<'_> {
        self.ledger.history().trick()
    }

    /// Every trick that has a card, in order.
    pub fn tricks(&self) -> impl Iterator<Item = Trick<'_>> {
        self.ledger.history().tricks()
    }

    /// The seat to play; at the end, the winner of the last trick.
    pub fn turn(&self) -> Seat {
        self.ledger.history().turn()
    }

    /// Whether every card has been played.
    pub fn is_over(&self) -> bool {
        self.ledger.is_over()
    }

    /// The cards that the seat on turn may play.
    pub fn legal(&self) -> Cards {
        self.trick().legal(self.hands[self.turn()]).0
    }

    /// The rule behind [`Self::legal`].
    pub fn duty(&self) -> Duty {
        self.trick().legal(self.hands[self.turn()]).1
    }

    /// The kings and queens that may yet announce a belot.
    pub fn pending_belots(&self) -> Cards {
        self.pending_belots
    }

    /// The points of the belots that may yet be announced.
    pub fn belot_points_left(&self) -> i32 {
        BELOT * self.pending_belots.len() as i32 / 2
    }

    /// The points of the cards in hand and on the table, with the last trick's bonus.
    pub fn card_points_left(&self) -> i32 {
        let in_hand = self.hands.0.into_iter().fold(Cards::NONE, |all, hand| all | hand);
        self.strain().total_points(in_hand)
            + self.trick().points()
            + if self.is_over() { 0 } else { self.ledger.last_trick_bonus() }
    }

    /// Each belot announced so far: the seat, and the card that it came with.
    pub fn announced_belots(&self) -> impl Iterator<Item = (Seat, Card)> {
        self.tricks()
            .flat_map(|trick| {
                let turns = trick.cards.iter().enumerate();
                turns.map(move |(turn, &card)| (trick.leader.after(turn), card))
            })
            .filter(|&(_, card)| self.announcing_cards.contains(card))
    }

    /// Whether `team` has taken every trick so far of a whole deal.
    pub fn may_capot(&self, team: Team) -> bool {
        self.ledger.may_capot(team)
    }

    /// The team that took all eight tricks.
    pub fn capot(&self) -> Option<Team> {
        self.ledger.capot()
    }

    /// What the last trick is worth beyond its cards.
    pub fn last_trick_bonus(&self) -> i32 {
        self.ledger.last_trick_bonus()
    }

    /// What a capot is worth.
    pub fn capot_bonus(&self) -> i32 {
        self.ledger.capot_bonus()
    }

    /// The points so far, by source.
    pub fn breakdown(&self) -> Breakdown {
        self.ledger.breakdown()
    }

    /// The points so far.
    pub fn points(&self) -> Points {
        self.ledger.points()
    }
}

/// The king and queen of a suit.
pub(crate) fn royal_pair(suit: Suit) -> Cards {
    Cards::from(Card::new(suit, Rank::King)) | Card::new(suit, Rank::Queen)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::card::{parse, set};

    fn start(hands: [&str; 4], strain: Strain) -> Result<Position, Refusal> {
        Position::new(BySeat(hands.map(set)), strain, Seat::South, Rules::default())
    }

    fn after(position: Position, cards: &str) -> Position {
        parse(cards).into_iter().fold(position, |position, card| position.play(card).unwrap())
    }

    #[test]
    fn impossible_hands_and_cards_are_refused() {
        let seven = parse("7C")[0];
        let refusal = |hands| start(hands, Strain::NoTrumps).unwrap_err();
        assert_eq!(refusal(["7C", "7C", "8C", "9C"]), Refusal::SharedCard(seven));
        assert_eq!(refusal(["7C TC", "", "8C", "9C"]), Refusal::UnevenHands);
        assert_eq!(refusal(["", "", "", ""]), Refusal::UnevenHands);

        let position = start(["8C", "7C", "9C", "TC"], Strain::NoTrumps).unwrap();
        assert_eq!(position.play(seven).unwrap_err(), Refusal::IllegalCard(seven));
    }

    #[test]
    fn a_belot_is_lost_on_a_discard_and_by_keeping_quiet() {
        let position = start(["7C 7H", "KH QH", "8C 8D", "9D 7D"], Strain::AllTrumps).unwrap();
        let belots = |position, cards| after(position, cards).breakdown().belots.0;
        assert_eq!(belots(position, "7H QH"), [0, 20]);
        assert_eq!(belots(position, "7C QH 8C 7D 8D 9D 7H KH"), [0, 0]);
        assert_eq!(belots(position.without_belots(set("KH")), "7H QH"), [0, 0]);
    }

    #[test]
    fn a_capot_needs_a_whole_deal() {
        let hands = BySeat(Suit::ALL.map(Suit::cards));
        let mut whole =
            Position::new(hands, Strain::NoTrumps, Seat::East, Rules::default()).unwrap();
        while let Some(card) = whole.legal().iter().next() {
            whole = whole.after(card);
        }
        assert_eq!((whole.points().0, whole.capot()), ([0, 350], Some(Team::EastWest)));

        let result =
            after(start(["AC", "7C", "8C", "9C"], Strain::NoTrumps).unwrap(), "AC 7C 8C 9C");
        assert_eq!((result.points().0, result.capot()), ([42, 0], None));
    }
}

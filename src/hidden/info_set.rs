//! A seat's information set: all that it has seen and heard of a round.

use super::rollout::{Layout, RoundConfig};
use crate::game::announcement::Announcement;
use crate::game::auction::{Auction, Call};
use crate::game::card::{Card, Cards};
use crate::game::gifts::better_equal;
use crate::game::position::Hands;
use crate::game::public_state::PublicState;
use crate::game::seat::{BySeat, Seat};
use crate::game::strain::Strain;
use crate::net::conventions::{choices, higher_equals, is_natural};
use crate::net::player::Player;

/// A call or a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Move {
    Call(Call),
    Card(Card),
}

impl Move {
    /// The number of the call or of the card.
    pub fn number(self) -> u8 {
        match self {
            Self::Call(call) => call as u8,
            Self::Card(card) => card.index(),
        }
    }

    /// The card, if the move is one.
    pub fn card(self) -> Option<Card> {
        match self {
            Self::Call(_) => None,
            Self::Card(card) => Some(card),
        }
    }
}

/// A round as one seat knows it. It holds no card of another seat that has not been shown.
#[derive(Clone)]
pub struct InfoSet<'a> {
    /// The seat whose knowledge this is.
    pub seat: Seat,
    /// The seat's cards as dealt: five in the auction, and eight after it.
    pub hand: Cards,
    /// The settings of the round.
    pub config: RoundConfig,
    /// The auction as it stands.
    pub auction: Auction<'a>,
    /// Each call, with the auction before it.
    pub calls: Vec<(Auction<'a>, Call)>,
    /// The play as it stands, once there is a contract.
    pub state: Option<PublicState>,
    /// Each card, with the public state before it.
    pub cards: Vec<(PublicState, Card)>,
    /// What the seats have declared so far.
    pub announcements: BySeat<Announcement>,
    /// The cards that came with a belot.
    pub belots: Cards,
    cards_played: usize,
}

impl<'a> InfoSet<'a> {
    /// The information set before the first call.
    pub fn new(
        seat: Seat,
        hand: Cards,
        config: RoundConfig,
        auction: Auction<'a>,
        announcements: BySeat<Announcement>,
        belots: Cards,
    ) -> Self {
        Self {
            seat,
            hand,
            config,
            auction,
            calls: Vec::new(),
            state: None,
            cards: Vec::new(),
            announcements,
            belots,
            cards_played: 0,
        }
    }

    /// Replays the moves; `None` if a call is illegal, or a card cannot have been played.
    pub fn after(mut self, calls: &[Call], cards: &[Card]) -> Option<Self> {
        for &call in calls {
            self.calls.push((self.auction, call));
            self.auction = self.auction.after(call)?;
        }
        let (None, Some(contract)) = (self.auction.turn(), self.auction.standing()) else {
            return cards.is_empty().then_some(self);
        };
        self.cards_played = cards.len();
        let mut state = PublicState::new(contract, *self.auction.record(), self.config.rules);
        for &card in cards {
            self.hear(&mut state);
            self.cards.push((state, card));
            state.possible[state.turn()].contains(card).then_some(())?;
            state.play(card, self.belots.contains(card));
        }
        if state.turn() == self.seat {
            self.hear(&mut state);
        }
        Some(Self { state: Some(state), ..self })
    }

    /// The seat on turn declares, if this is its first card.
    fn hear(&self, state: &mut PublicState) {
        let seat = state.turn();
        if state.announcements[seat].is_some() {
            return;
        }
        // The other seats' announcements are already in the form in which they were heard.
        let own = || self.config.as_heard(self.announcement(seat, self.hand).unwrap_or_default());
        let announcement = if seat == self.seat { own() } else { self.announcements[seat] };
        state.hear(if state.strain() == Strain::NoTrumps {
            Announcement::default()
        } else {
            announcement
        });
    }

    /// Every card that has been played.
    pub fn played(&self) -> Cards {
        self.state.as_ref().map_or(Cards::NONE, PublicState::played)
    }

    /// The seat's cards that it has not played.
    pub fn cards_left(&self) -> Cards {
        self.hand - self.played()
    }

    /// Whether the seat is to call or to play.
    pub fn is_on_turn(&self) -> bool {
        match &self.state {
            Some(state) => state.turn() == self.seat && !self.cards_left().is_empty(),
            None => self.auction.turn() == Some(self.seat),
        }
    }

    /// The call or card with this number; `None` unless the seat may make it now.
    pub fn legal_move(&self, number: u8) -> Option<Move> {
        let choice = match self.state {
            None => Move::Call(*Call::ALL.get(usize::from(number))?),
            Some(_) => Move::Card(Card::from_index(number)?),
        };
        (self.is_on_turn() && self.allows(choice)).then_some(choice)
    }

    /// The moves on the seat's turn, without bluffs, gifts, and the higher of two equal cards.
    pub fn sensible_moves(&self) -> Vec<Move> {
        let (hand, Some(state)) = (self.cards_left(), &self.state) else {
            let natural = self.auction.legal().filter(|&call| is_natural(call, self.hand));
            return natural.map(Move::Call).collect();
        };
        let lowest = state.trick().legal(hand).0 - higher_equals(state, hand);
        let cards = lowest | choices(state, hand);
        cards
            .iter()
            .filter(|&card| better_equal(state, hand, card).is_none())
            .map(Move::Card)
            .collect()
    }

    /// The rating of each natural call or conventional card; `None` if the seat is not on turn.
    pub fn ratings(&self, player: &Player) -> Option<Vec<(Move, f64)>> {
        self.is_on_turn().then(|| match &self.state {
            Some(state) => {
                let cards = player.rate_cards(state, self.cards_left());
                cards.all().iter().map(|&(card, value)| (Move::Card(card), value)).collect()
            }
            None => {
                let score = self.config.match_score;
                let calls = player.rate_calls(&self.auction, self.seat, self.hand, score);
                calls.all().iter().map(|&(call, value)| (Move::Call(call), value)).collect()
            }
        })
    }

    /// Whether the seat, on its turn, may make this move.
    fn allows(&self, choice: Move) -> bool {
        match (choice, &self.state) {
            (Move::Call(call), None) => self.auction.allows(call),
            (Move::Card(card), Some(state)) => {
                state.trick().legal(self.cards_left()).0.contains(card)
            }
            _ => false,
        }
    }

    /// Whether `seat` has declared all that it will: it has played, or declared on its first turn.
    pub fn has_announced(&self, seat: Seat) -> bool {
        seat.turns_from(self.auction.record().leader) < self.cards_played
            || !self.announcements[seat].is_empty()
    }

    /// What `seat` declares from `hand`: what was heard, or else all that it can.
    fn announcement(&self, seat: Seat, hand: Cards) -> Option<Announcement> {
        if self.has_announced(seat) {
            self.announcements[seat].resolve(hand, self.config.rules)
        } else {
            Some(Announcement::best_of(hand, self.config.rules))
        }
    }

    /// A deal with its declarations; `None` if it contradicts the cards played or the
    /// announcements.
    pub fn layout(&self, fives: Hands, hands: Hands) -> Option<Layout> {
        let [south, east, north, west] = Seat::ALL.map(|seat| self.announcement(seat, hands[seat]));
        let announcements = BySeat([south?, east?, north?, west?]);
        self.allows_play(hands).then_some(Layout { fives, hands, announcements })
    }

    /// Whether each of these hands has eight cards, with those that its seat has played among them.
    pub fn allows_play(&self, hands: Hands) -> bool {
        let played_by = self.state.as_ref().map(|state| state.played_by).unwrap_or_default();
        let fits = |seat| hands[seat].len() == 8 && hands[seat].includes(played_by[seat]);
        Seat::ALL.into_iter().all(fits)
    }
}

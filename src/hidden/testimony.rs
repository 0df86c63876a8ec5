//! All that one seat has seen and heard of a round, replayed for the networks.

use super::playout::{Layout, Terms};
use crate::game::auction::{Auction, Call};
use crate::game::card::{Card, Cards};
use crate::game::position::Hands;
use crate::game::seat::{BySeat, Seat};
use crate::game::speech::Speech;
use crate::game::strain::Strain;
use crate::net::scene::Scene;

/// A call or a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Move {
    Call(Call),
    Card(Card),
}

/// A round from one seat. It holds no card of another's that the seat has not been shown.
#[derive(Clone)]
pub struct Testimony<'a> {
    /// Whose it is.
    pub seat: Seat,
    /// The seat's cards as dealt: five in the auction, and eight after it.
    pub hand: Cards,
    /// What holds for the whole round.
    pub terms: Terms,
    /// The auction as it stands.
    pub auction: Auction<'a>,
    /// Each call, with the auction before it.
    pub calls: Vec<(Auction<'a>, Call)>,
    /// The play as it stands, once there is a contract.
    pub scene: Option<Scene>,
    /// Each card, with the scene before it.
    pub cards: Vec<(Scene, Card)>,
    /// What the seats that have played have declared.
    pub speeches: BySeat<Speech>,
    /// The cards that came with a belot.
    pub belots: Cards,
    cards_played: usize,
}

impl<'a> Testimony<'a> {
    /// The testimony before the first call.
    pub fn new(
        seat: Seat,
        hand: Cards,
        terms: Terms,
        auction: Auction<'a>,
        speeches: BySeat<Speech>,
        belots: Cards,
    ) -> Self {
        Self {
            seat,
            hand,
            terms,
            auction,
            calls: Vec::new(),
            scene: None,
            cards: Vec::new(),
            speeches,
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
        let mut scene = Scene::new(contract, *self.auction.record(), self.terms.rules);
        for &card in cards {
            self.hear(&mut scene);
            self.cards.push((scene, card));
            scene.possible[scene.turn()].contains(card).then_some(())?;
            scene.play(card, self.belots.contains(card));
        }
        if scene.turn() == self.seat {
            self.hear(&mut scene);
        }
        Some(Self { scene: Some(scene), ..self })
    }

    /// The seat on turn declares, if this is its first card.
    fn hear(&self, scene: &mut Scene) {
        let seat = scene.turn();
        if scene.speeches[seat].is_some() {
            return;
        }
        // The others' declarations are already as they were told.
        let own = || self.terms.as_told(self.speech(seat, self.hand).unwrap_or_default());
        let speech = if seat == self.seat { own() } else { self.speeches[seat] };
        scene.hear(if scene.strain() == Strain::NoTrumps { Speech::default() } else { speech });
    }

    /// The seat's cards that it has not played.
    pub fn cards_left(&self) -> Cards {
        self.hand - self.scene.map_or(Cards::NONE, |scene| scene.played())
    }

    /// Whether the seat is to call or to play.
    pub fn is_on_turn(&self) -> bool {
        match &self.scene {
            Some(scene) => scene.turn() == self.seat && !self.cards_left().is_empty(),
            None => self.auction.turn() == Some(self.seat),
        }
    }

    /// Whether the seat, on its turn, may make this move.
    pub fn allows(&self, choice: Move) -> bool {
        match (choice, &self.scene) {
            (Move::Call(call), None) => self.auction.allows(call),
            (Move::Card(card), Some(scene)) => {
                scene.trick().legal(self.cards_left()).0.contains(card)
            }
            _ => false,
        }
    }

    /// Whether `seat` has played a card, and so has declared all that it will.
    pub fn has_spoken(&self, seat: Seat) -> bool {
        seat.turns_from(self.auction.record().leader) < self.cards_played
    }

    /// What `seat` declares from `hand`: what was heard, or else all that it can.
    fn speech(&self, seat: Seat, hand: Cards) -> Option<Speech> {
        if self.has_spoken(seat) {
            self.speeches[seat].spelled_out(hand, self.terms.rules)
        } else {
            Some(Speech::fullest(hand, self.terms.rules))
        }
    }

    /// A deal with its declarations; `None` if it plainly does not fit.
    pub fn layout(&self, fives: Hands, hands: Hands) -> Option<Layout> {
        let [south, east, north, west] = Seat::ALL.map(|seat| self.speech(seat, hands[seat]));
        let speeches = BySeat([south?, east?, north?, west?]);
        let played_by = self.scene.map(|scene| scene.played_by).unwrap_or_default();
        let fits = |seat| hands[seat].len() == 8 && hands[seat].includes(played_by[seat]);
        Seat::ALL.into_iter().all(fits).then_some(Layout { fives, hands, speeches })
    }
}

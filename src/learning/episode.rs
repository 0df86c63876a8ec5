//! One round from the shuffle, moved on by numbered actions.

use super::observation::{SIZE, observe};
use crate::game::auction::{Auction, Call, Stage};
use crate::game::card::{Card, Cards};
use crate::game::dealing::deal;
use crate::game::position::Hands;
use crate::game::seat::Seat;
use crate::hidden::playout::{Ending, Layout, Play, Terms};
use crate::net::scene::Scene;
use crate::random::Random;

const CARDS: usize = Cards::ALL.len();

/// How many actions there are: the cards by their numbers, and then the calls.
pub const ACTIONS: usize = CARDS + Call::ALL.len();

/// A round in which some seat is to move. When it ends, the next takes its place.
pub struct Episode<'a> {
    stages: &'a [Stage],
    terms: Terms,
    /// Only the shuffles draw on it, so the deals do not depend on the actions.
    random: Random,
    layout: Layout,
    auction: Auction<'a>,
    scene: Option<Scene>,
    actions: Vec<u8>,
}

impl<'a> Episode<'a> {
    /// Picks a dealer and deals.
    pub fn new(stages: &'a [Stage], terms: Terms, mut random: Random) -> Self {
        let auction = Auction::new(stages, Seat::South.after(random.below(4) as usize));
        let mut fill = |hands, size| deal(&mut random, hands, size).expect("a pack fills hands");
        let fives = fill(Hands::default(), 5);
        let layout = Layout::new(fives, fill(fives, 8), terms.rules);
        Self { stages, terms, random, layout, auction, scene: None, actions: Vec::new() }
    }

    /// The seat to call or play.
    pub fn turn(&self) -> Seat {
        let turn = self.scene.as_ref().map(Scene::turn).or(self.auction.turn());
        turn.expect("a round that ends is replaced")
    }

    fn hand(&self) -> Cards {
        let seat = self.turn();
        match &self.scene {
            Some(scene) => self.layout.hands[seat] - scene.played_by[seat],
            None => self.layout.fives[seat],
        }
    }

    /// A bit for each action that the seat on turn may take.
    fn legal(&self) -> u64 {
        match &self.scene {
            Some(scene) => scene.trick().legal(self.hand()).0.0.into(),
            None => self.auction.legal().map(|call| 1 << (CARDS + call as usize)).sum(),
        }
    }

    /// What the seat on turn knows.
    pub fn observe(&self) -> [f32; SIZE] {
        observe(self.turn(), self.hand(), &self.auction, self.scene.as_ref())
    }

    /// Whether each action is legal.
    pub fn mask(&self) -> [bool; ACTIONS] {
        let (mut mask, mut legal) = ([false; ACTIONS], self.legal());
        while legal != 0 {
            mask[legal.trailing_zeros() as usize] = true;
            legal &= legal - 1;
        }
        mask
    }

    /// Whether the seat on turn may take `action`.
    pub fn allows(&self, action: u8) -> bool {
        usize::from(action) < ACTIONS && self.legal() >> action & 1 == 1
    }

    /// Takes a legal action. If that ends the round, tells how and deals again.
    pub fn step(&mut self, action: u8) -> Option<Ending> {
        self.actions.push(action);
        let ending = match Card::from_index(action) {
            Some(card) => self.play(card),
            None => self.call(Call::ALL[usize::from(action) - CARDS]),
        }?;
        *self = Self::new(self.stages, self.terms, self.random.clone());
        Some(ending)
    }

    fn call(&mut self, call: Call) -> Option<Ending> {
        self.auction = self.auction.after(call).expect("the call is legal");
        if self.auction.turn().is_some() {
            return None;
        }
        self.scene = Play::open(&self.auction, &self.layout, &self.terms).map(|play| *play.scene());
        self.scene.is_none().then(Ending::default)
    }

    fn play(&mut self, card: Card) -> Option<Ending> {
        let scene = self.scene.as_mut().expect("the card is legal");
        let mut play = Play::resume(*scene, &self.layout, &self.terms);
        play.push(card);
        *scene = *play.scene();
        scene.ledger.is_over().then(|| play.ending())
    }

    /// The seat that calls first, the cards and the actions so far, which tell the whole round.
    pub fn story(&self) -> (Seat, &Layout, &[u8]) {
        (self.auction.record().leader, &self.layout, &self.actions)
    }
}

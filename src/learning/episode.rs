//! One round of a learning environment, stepped by numbered actions.

use super::observation::{SIZE, observe};
use crate::game::auction::{Auction, Call, Stage};
use crate::game::card::{Card, Cards};
use crate::game::public_state::PublicState;
use crate::game::seat::Seat;
use crate::hidden::rollout::{Layout, Play, RoundConfig, RoundResult};
use crate::random::Random;

const CARDS: usize = Cards::ALL.len();

/// How many actions there are: the cards by their numbers, and then the calls.
pub const ACTIONS: usize = CARDS + Call::ALL.len();

/// The longest auction, and then every card.
const MAX_ACTIONS: usize = 58 + CARDS;

/// A round in which some seat is to move. When it ends, the next takes its place.
pub struct Episode<'a> {
    stages: &'a [Stage],
    config: RoundConfig,
    /// The generator's state before this round was dealt.
    start: u64,
    /// Used only for shuffling, so the deals do not depend on the actions.
    random: Random,
    layout: Layout,
    auction: Auction<'a>,
    state: Option<PublicState>,
    actions: [u8; MAX_ACTIONS],
    action_count: usize,
}

impl<'a> Episode<'a> {
    /// Picks a dealer and deals.
    pub fn new(stages: &'a [Stage], config: RoundConfig, mut random: Random) -> Self {
        let (start, actions) = (random.0, [0; MAX_ACTIONS]);
        let auction = Auction::new(stages, Seat::South.after(random.below(4) as usize));
        let layout = Layout::random(&mut random, config.rules);
        Self {
            stages,
            config,
            start,
            random,
            layout,
            auction,
            state: None,
            actions,
            action_count: 0,
        }
    }

    /// The generator's state before the deal, and the actions since. `restore` takes them.
    pub fn save(&self) -> (u64, &[u8]) {
        (self.start, &self.actions[..self.action_count])
    }

    /// The round that was saved, under this round's rules; `None` if an action is illegal.
    pub fn restore(&self, start: u64, actions: &[u8]) -> Option<Self> {
        let mut episode = Self::new(self.stages, self.config, Random(start));
        for &action in actions {
            episode.allows(action).then(|| episode.step(action))?;
        }
        Some(episode)
    }

    /// The seat to call or play.
    pub fn turn(&self) -> Seat {
        let turn = self.state.as_ref().map(PublicState::turn).or(self.auction.turn());
        turn.expect("a round that ends is replaced")
    }

    fn hand(&self) -> Cards {
        let seat = self.turn();
        match &self.state {
            Some(state) => self.layout.hands[seat] - state.played_by[seat],
            None => self.layout.fives[seat],
        }
    }

    /// A bit for each action that the seat on turn may take.
    fn legal(&self) -> u64 {
        match &self.state {
            Some(state) => state.trick().legal(self.hand()).0.0.into(),
            None => self.auction.legal().map(|call| 1 << (CARDS + call as usize)).sum(),
        }
    }

    /// What the seat on turn knows.
    pub fn observe(&self) -> [f32; SIZE] {
        observe(self.turn(), self.hand(), &self.auction, self.state.as_ref())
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

    /// Takes a legal action. If that ends the round, returns its result and deals again.
    pub fn step(&mut self, action: u8) -> Option<RoundResult> {
        self.actions[self.action_count] = action;
        self.action_count += 1;
        let result = match Card::from_index(action) {
            Some(card) => self.play(card),
            None => self.call(Call::ALL[usize::from(action) - CARDS]),
        }?;
        *self = Self::new(self.stages, self.config, self.random.clone());
        Some(result)
    }

    fn call(&mut self, call: Call) -> Option<RoundResult> {
        self.auction = self.auction.after(call).expect("the call is legal");
        if self.auction.turn().is_some() {
            return None;
        }
        self.state =
            Play::open(&self.auction, &self.layout, &self.config).map(|play| *play.state());
        self.state.is_none().then(RoundResult::default)
    }

    fn play(&mut self, card: Card) -> Option<RoundResult> {
        let state = self.state.as_mut().expect("the card is legal");
        let mut play = Play::resume(*state, &self.layout, &self.config);
        play.push(card);
        *state = *play.state();
        state.ledger.is_over().then(|| play.result())
    }

    /// The seat that calls first, the cards and the actions so far.
    pub fn history(&self) -> (Seat, &Layout, &[u8]) {
        (self.auction.record().leader, &self.layout, self.save().1)
    }
}

//! The kinds of player that a seat may be. Training seats them at random, and advice infers each
//! other seat's style from its moves.

pub mod heuristic;
pub mod point_count;
pub mod simple;

use self::point_count::Offsets;
use crate::game::auction::{Auction, Call};
use crate::game::card::{Card, Cards};
use crate::game::public_state::PublicState;
use crate::game::seat::Seat;
use crate::net::call_inputs::MatchScore;
use crate::net::player::{Player, Rated};
use crate::random::Random;

/// How a seat bids and plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Style {
    /// The networks.
    #[default]
    Expert,
    /// The networks, but bolder or more timid, less exact, and more bound by the conventions.
    Casual,
    /// A point count with varied thresholds, and the rules of thumb in [`heuristic`].
    Methodical,
    /// A point count with high thresholds, and the rules in [`simple`].
    Timid,
}

/// A number for each style.
pub type ByStyle = [f64; Style::ALL.len()];

/// How often each style takes a seat in training, and its prior probability for an opponent.
pub const POPULATION: ByStyle = [0.6, 0.1, 0.2, 0.1];
/// The prior probabilities for a partner. It is safe to take opponents for better than they are,
/// but not a partner: beside one who plays by rules, these gain about 0.1 points a deal.
pub const PARTNERS: ByStyle = [0.42, 0.08, 0.38, 0.12];

/// What a casual player adds to the rating of a card that follows a convention, in written points.
pub const CASUAL_CONVENTION_BONUS: f64 = 0.6;

impl Style {
    /// Every style, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Expert, Self::Casual, Self::Methodical, Self::Timid];

    /// The card that the style's rules choose; `None` if it plays by the networks.
    pub fn card_by_rule(self, state: &PublicState, hand: Cards) -> Option<Card> {
        let rule = match self {
            Self::Expert | Self::Casual => return None,
            Self::Methodical => heuristic::card,
            Self::Timid => simple::card,
        };
        let (legal, _) = state.trick().legal(hand);
        if legal.len() == 1 { legal.iter().next() } else { Some(rule(state, hand)) }
    }
}

/// One player of a style. The default is the networks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Character {
    /// Its style.
    pub style: Style,
    /// What it adds to the thresholds of a point count.
    offsets: Offsets,
    /// What it adds to the networks' rating of a pass, in written points.
    pass_bias: i32,
}

impl Character {
    /// A random player of `style`.
    pub fn random(style: Style, random: &mut Random) -> Self {
        let mut between = |low: i32, high: i32| low + random.below((high - low + 1) as u64) as i32;
        let (pass_bias, all_bids, spread, doubles) = match style {
            Style::Expert => return Self::default(),
            Style::Casual => (between(-2, 7), 0, 0, 0),
            Style::Methodical => (0, between(-15, 12), 8, between(-10, 25)),
            Style::Timid => (0, between(10, 50), 20, between(10, 90)),
        };
        let bids = [(); 3].map(|()| all_bids + between(-spread, spread));
        Self { style, offsets: Offsets { bids, doubles }, pass_bias }
    }

    /// Whether it plays by the networks' ratings.
    pub fn uses_networks(self) -> bool {
        matches!(self.style, Style::Expert | Style::Casual)
    }

    /// The calls that it chooses among as `seat`, with its own ratings.
    pub fn rate_calls(
        self,
        player: &Player,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
        match_score: MatchScore,
    ) -> Rated<Call> {
        if !self.uses_networks() {
            return Rated::only(point_count::call(auction, seat, hand, self.offsets));
        }
        let bias = |call| if call == Call::Pass { f64::from(self.pass_bias) } else { 0.0 };
        player.rate_calls(auction, seat, hand, match_score).adjusted(bias)
    }

    /// The cards that it chooses among on its turn, with its own ratings.
    pub fn rate_cards(self, player: &Player, state: &PublicState, hand: Cards) -> Rated<Card> {
        match (self.style, self.style.card_by_rule(state, hand)) {
            (_, Some(card)) => Rated::only(card),
            (Style::Casual, _) => player.rate_cards(state, hand).with_conventions(
                state,
                hand,
                CASUAL_CONVENTION_BONUS,
            ),
            _ => player.rate_cards(state, hand),
        }
    }
}

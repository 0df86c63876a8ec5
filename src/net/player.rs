//! The four networks, and their ratings and predictions.

use super::call_inputs::{MatchScore, call_inputs};
use super::card_inputs::card_inputs;
use super::conventions::{Signals, choices, is_natural};
use super::network::{Activations, Network};
use crate::game::auction::{Auction, Call};
use crate::game::card::{Card, Cards, Rank, Suit};
use crate::game::public_state::PublicState;
use crate::game::seat::Seat;
use crate::random::Random;
use crate::styles::Style;

/// A suit's outputs in the `cards` network: one for each rank.
pub const CARD_OUTPUTS: usize = Rank::ALL.len();
/// In the `calls` network: its own bid, and each call that names no suit.
pub const CALL_OUTPUTS: usize = 1 + Call::ALL.len() - Suit::ALL.len();
/// In the `callers` network: the same for each style.
pub const CALLER_OUTPUTS: usize = Style::ALL.len() * CALL_OUTPUTS;
/// In the `holders` network: each rank for each of the three other seats.
pub const HOLDER_OUTPUTS: usize = 3 * Rank::ALL.len();

/// What a card gains in its rating by following a convention, in written points. It is well within
/// the error of the ratings, so it decides only between cards that are about as good.
const CONVENTION_BONUS: f64 = 0.08;

/// The learned player.
#[derive(Clone)]
#[allow(missing_docs, reason = "the module above describes the networks")]
pub struct Player {
    pub cards: Network,
    pub calls: Network,
    pub holders: Network,
    pub callers: Network,
}

/// A few moves, each with a number: its value in written points, or its log odds.
#[derive(Clone, Copy, Debug)]
pub struct Rated<Move> {
    moves: [(Move, f64); Call::ALL.len()],
    count: usize,
}

impl<Move: Copy> Rated<Move> {
    /// The moves, of which there must be at least one, each rated zero.
    fn unrated(mut moves: impl Iterator<Item = Move>) -> Self {
        let first = moves.next().expect("the seat on turn has a move");
        let mut rated = Self { moves: [(first, 0.0); _], count: 1 };
        for choice in moves {
            rated.moves[rated.count].0 = choice;
            rated.count += 1;
        }
        rated
    }

    /// A single move.
    pub fn only(choice: Move) -> Self {
        Self::unrated(std::iter::once(choice))
    }

    /// The moves with their numbers.
    pub fn all(&self) -> &[(Move, f64)] {
        &self.moves[..self.count]
    }

    /// The same with each number changed.
    #[must_use]
    #[inline(always)]
    pub fn adjusted(mut self, change: impl Fn(Move) -> f64) -> Self {
        for (choice, number) in &mut self.moves[..self.count] {
            *number += change(*choice);
        }
        self
    }

    /// The first of the moves with the highest number, and that number.
    pub fn best(&self) -> (Move, f64) {
        self.all()
            .iter()
            .fold(self.moves[0], |best, &next| if next.1 > best.1 { next } else { best })
    }

    /// Each move's softmax odds relative to the best move.
    pub fn odds(&self, temperature: f64) -> impl Iterator<Item = f64> + Clone {
        let (_, best) = self.best();
        self.all().iter().map(move |(_, number)| exp((number - best) / temperature))
    }

    /// A move drawn by those odds.
    pub fn draw(&self, temperature: f64, random: &mut Random) -> Move {
        self.moves[random.pick(self.odds(temperature))].0
    }
}

impl Rated<Card> {
    /// The same with a `bonus` for following a convention, and as much less for breaking one.
    #[must_use]
    #[inline(always)]
    pub fn with_conventions(self, state: &PublicState, hand: Cards, bonus: f64) -> Self {
        let signals = Signals::of(state, hand);
        self.adjusted(|card| bonus * signals.sign(card))
    }
}

/// An approximation of `e` to a power of at most zero. Unlike `f64::exp`, it gives the same bits on
/// every platform.
pub fn exp(power: f64) -> f64 {
    (0..10).fold(1.0 + power.max(-30.0) / 1024.0, |base, _| base * base)
}

impl Player {
    /// The value of each conventional card of the seat on turn, which holds `hand`.
    pub fn rate_cards(&self, state: &PublicState, hand: Cards) -> Rated<Card> {
        let choices = choices(state, hand);
        let cards = Rated::unrated(choices.iter());
        if cards.count == 1 {
            return cards;
        }
        let cards = cards.with_conventions(state, hand, CONVENTION_BONUS);
        self.cards.evaluate(
            #[inline(always)]
            || card_inputs(state, state.turn(), hand),
            Suit::ALL.into_iter().find(|suit| suit.cards().includes(choices)),
            #[inline(always)]
            |activations| {
                cards.adjusted(
                    #[inline(always)]
                    |card| activations.output(card.suit(), card.rank() as usize),
                )
            },
        )
    }

    /// The value of each natural call of `seat`, which is on turn and holds five cards.
    pub fn rate_calls(
        &self,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
        match_score: MatchScore,
    ) -> Rated<Call> {
        let calls = Rated::unrated(auction.legal().filter(|&call| is_natural(call, hand)));
        if calls.count == 1 {
            return calls;
        }
        self.calls.evaluate(
            #[inline(always)]
            || call_inputs(auction, seat, hand, match_score),
            None,
            #[inline(always)]
            |activations| with_call_outputs(calls, activations, 0),
        )
    }

    /// For each style, the log odds of each legal call by `seat`, given five or eight of its cards.
    pub fn predict_calls(
        &self,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
        match_score: MatchScore,
    ) -> [Rated<Call>; Style::ALL.len()] {
        let mut by_style = [Rated::unrated(auction.legal()); _];
        if by_style[0].count > 1 {
            self.callers.evaluate(
                #[inline(always)]
                || call_inputs(auction, seat, hand, match_score),
                None,
                #[inline(always)]
                |activations| {
                    for (style, calls) in by_style.iter_mut().enumerate() {
                        *calls = with_call_outputs(*calls, activations, style * CALL_OUTPUTS);
                    }
                },
            );
        }
        by_style
    }

    /// For each card, its log odds of being with each of the three seats after `seat`.
    pub fn predict_holders(&self, state: &PublicState, seat: Seat, hand: Cards) -> [[f64; 3]; 32] {
        use std::array::from_fn;
        let read = |activations: &Activations| {
            from_fn(|card| {
                from_fn(|other| activations.output(Suit::ALL[card / 8], card % 8 * 3 + other))
            })
        };
        self.holders.evaluate(|| card_inputs(state, seat, hand), None, read)
    }
}

/// Adds to each call its output, from the [`CALL_OUTPUTS`] that start at `first`.
#[inline(always)]
fn with_call_outputs(calls: Rated<Call>, activations: &Activations, first: usize) -> Rated<Call> {
    calls.adjusted(
        #[inline(always)]
        |call| {
            let Some(other) = (call as usize).checked_sub(Suit::ALL.len()) else {
                return activations.output(Suit::ALL[call as usize], first);
            };
            let mut sum = 0.0;
            for suit in Suit::ALL {
                sum += activations.output(suit, first + 1 + other);
            }
            sum
        },
    )
}

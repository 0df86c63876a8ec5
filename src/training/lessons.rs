//! One round of self-play, and what each network can learn from it.
//!
//! At each decision, a few moves are played out in the true deal by the same table. They share the
//! deal, so its luck cancels, and over many deals the hidden cards average out.

use super::random_layout;
use super::table::MixedTable;
use crate::game::auction::{Auction, Call};
use crate::game::card::Cards;
use crate::game::seat::Seat;
use crate::hidden::playout::{Ending, Layout, Play, Terms, from_auction};
use crate::net::call_inputs::{CallInputs, call_inputs};
use crate::net::card_inputs::{CardInputs, card_inputs};
use crate::net::habits::is_natural;
use crate::net::player::{Player, Rated};
use crate::random::Random;

/// The chance that a move is played out however poor it looks.
const CURIOSITY: f64 = 0.1;
/// The chance that a moment of the play becomes a lesson for `holders`.
const HOLDER_LESSONS: f64 = 0.07;
/// The chance that a call becomes a lesson for `callers`.
const CALLER_LESSONS: f64 = 0.3;

/// How widely to look for better moves.
#[derive(Clone, Copy, Debug)]
pub struct Exploration {
    /// A card that is rated this far below the best is played out about one time in two.
    pub card_doubt: f64,
    /// The same for a call.
    pub call_doubt: f64,
    /// The share of rounds that open with a random bid. Without them a new player never bids.
    pub forced_openings: f64,
}

/// A decision, and how the round ended after each move that was tried.
pub struct Decision<Inputs> {
    /// What the seat knew.
    pub inputs: Inputs,
    /// The seat that chose.
    pub seat: Seat,
    /// Moves by their numbers, each with its ending.
    pub tried: Vec<(u8, Ending)>,
}

/// A question whose answer came out later: for each part of it, the number of the right choice.
pub struct Fact<Inputs, const PARTS: usize> {
    /// What was known.
    pub inputs: Inputs,
    /// The answers, with -1 for a part that is not asked.
    pub answers: [i8; PARTS],
}

/// The lessons of one round.
#[derive(Default)]
pub struct Lessons {
    /// For the `cards` network.
    pub cards: Vec<Decision<CardInputs>>,
    /// For `calls`.
    pub calls: Vec<Decision<CallInputs>>,
    /// For `holders`: which of the three other seats held each unseen card.
    pub holders: Vec<Fact<CardInputs, 32>>,
    /// For `callers`: the call that was made.
    pub callers: Vec<Fact<CallInputs, 1>>,
}

/// Deals and plays one round at a mixed table.
pub fn play_round(
    player: &Player,
    auction: Auction,
    terms: &Terms,
    exploration: Exploration,
    mut random: Random,
) -> Lessons {
    let layout = random_layout(&mut random, terms.rules);
    let table = MixedTable::new(player, &mut random);
    let lessons = Lessons::default();
    let mut round = Round { player, layout: &layout, terms, exploration, table, random, lessons };
    let auction = round.force_opening(auction);
    if let Some(play) = Play::open(&round.bid(auction), &layout, terms) {
        round.play(play);
    }
    round.lessons
}

struct Round<'a> {
    player: &'a Player,
    layout: &'a Layout,
    terms: &'a Terms,
    exploration: Exploration,
    table: MixedTable<'a>,
    random: Random,
    lessons: Lessons,
}

impl Round<'_> {
    /// Now and then, a few passes and a bid that is only natural more often than not.
    fn force_opening<'b>(&mut self, mut auction: Auction<'b>) -> Auction<'b> {
        if self.random.fraction() >= self.exploration.forced_openings {
            return auction;
        }
        for _ in 0..self.random.below(4) {
            auction = auction.after(Call::Pass).expect("anybody may pass");
        }
        let hand = self.layout.fives[auction.turn().expect("three passes end nothing")];
        let bids = auction.legal().filter(|call| call.strain().is_some());
        let odds = bids.map(|bid| if is_natural(bid, hand) { 1.0 } else { 0.1 });
        auction.after(Call::ALL[self.random.pick(odds)]).expect("any bid may open")
    }

    /// Bids to the end of the auction.
    fn bid<'b>(&mut self, mut auction: Auction<'b>) -> Auction<'b> {
        let (layout, terms) = (self.layout, self.terms);
        while let Some(seat) = auction.turn() {
            let rated = self.player.rate_calls(&auction, seat, layout.fives[seat], terms.stakes);
            let made = self.table.pick_call(seat, rated);
            let after = |call| auction.after(call).expect("a rated call is legal");
            let tried: Vec<_> = (self.moves_to_try(&rated, made, self.exploration.call_doubt))
                .into_iter()
                .map(|call| {
                    (call as u8, from_auction(after(call), layout, terms, &mut self.table.at(0)))
                })
                .collect();

            let inputs = |hand| call_inputs(&auction, seat, hand, terms.stakes);
            if !tried.is_empty() {
                self.lessons.calls.push(Decision {
                    inputs: inputs(layout.fives[seat]),
                    seat,
                    tried,
                });
            }
            if self.random.fraction() < CALLER_LESSONS {
                let hands = if self.random.below(3) == 0 { layout.fives } else { layout.hands };
                let fact = Fact { inputs: inputs(hands[seat]), answers: [made as i8] };
                self.lessons.callers.push(fact);
            }
            auction = after(made);
        }
        auction
    }

    fn play(&mut self, mut play: Play) {
        for played in 0..Cards::ALL.len() {
            let (scene, seat) = (play.scene(), play.scene().turn());
            if self.random.fraction() < HOLDER_LESSONS {
                self.note_holders(&play);
            }
            let rated = self.player.rate_cards(scene, play.hand(seat));
            let made = self.table.pick_card(seat, rated);
            let tried: Vec<_> = (self.moves_to_try(&rated, made, self.exploration.card_doubt))
                .into_iter()
                .map(|card| {
                    let mut next = play;
                    next.push(card);
                    (card.index(), next.finish(&mut self.table.at(played)))
                })
                .collect();
            if !tried.is_empty() {
                let inputs = card_inputs(scene, seat, play.hand(seat));
                self.lessons.cards.push(Decision { inputs, seat, tried });
            }
            play.push(made);
        }
    }

    /// The move made and others to set against it: nearly always the close ones, and seldom the
    /// rest. With no other there is nothing to learn, and none is tried.
    fn moves_to_try<Move: Copy + PartialEq>(
        &mut self,
        rated: &Rated<Move>,
        made: Move,
        doubt: f64,
    ) -> Vec<Move> {
        let mut moves: Vec<_> = (rated.all().iter().zip(rated.odds(doubt)))
            .filter(|&(&(other, _), odds)| {
                other != made && self.random.fraction() < CURIOSITY + odds
            })
            .map(|(&(other, _), _)| other)
            .collect();
        moves.extend((!moves.is_empty()).then_some(made));
        moves
    }

    fn note_holders(&mut self, play: &Play) {
        // Advice is for the seat on turn, but any seat may ask for samples.
        let turns = if self.random.below(5) == 0 { self.random.below(4) } else { 0 };
        let seat = play.scene().turn().after(turns as usize);
        let mut answers = [-1; Cards::ALL.len()];
        for other in 0..3 {
            for card in play.hand(seat.after(other + 1)).iter() {
                answers[usize::from(card.index())] = other as i8;
            }
        }
        let inputs = card_inputs(play.scene(), seat, play.hand(seat));
        self.lessons.holders.push(Fact { inputs, answers });
    }
}

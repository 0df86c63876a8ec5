//! How well a hand explains what its seat did: its calls, its cards and its silences.
//!
//! Each seat acts on its own cards alone, so a deal's likelihood is the product of its hands'.

use super::testimony::Testimony;
use crate::game::card::{Card, Cards};
use crate::game::position::royal_pair;
use crate::game::seat::Seat;
use crate::game::speech::Speech;
use crate::game::strain::Strain;
use crate::net::habits::customary;
use crate::net::player::{Player, Rated};
use crate::net::scene::Scene;

/// How often a seat keeps quiet about a declaration or a belot that it holds.
pub const KEEPS_QUIET: f64 = 0.01;
/// The share of calls and cards that are taken to mean nothing, so that no move rules a deal out.
const WHIMS: f64 = 0.03;
/// How often a seat that has equal cards plays the customary one.
const KEEPS_CUSTOM: f64 = 0.75;
/// A seat keeps one style through a deal, but nobody knows which. Each is its share of the seats
/// and the loss, in written points, that it barely minds in a card.
const STYLES: [(f64, f64); 3] = [(0.2, 0.1), (0.35, 0.45), (0.45, 1.2)];

/// The chance of all that `seat` did, if it was dealt `hand`: five cards in the auction, or eight.
pub fn likelihood(player: &Player, testimony: &Testimony, seat: Seat, hand: Cards) -> f64 {
    of_calls(player, testimony, seat, hand)
        * of_cards(player, testimony, seat, hand)
        * of_silence(testimony, seat, hand)
}

fn of_calls(player: &Player, testimony: &Testimony, seat: Seat, hand: Cards) -> f64 {
    (testimony.calls.iter().filter(|(auction, _)| auction.turn() == Some(seat)))
        .map(|(auction, call)| {
            let calls = player.expect_calls(auction, seat, hand, testimony.terms.stakes);
            (1.0 - WHIMS) * share(&calls, *call, 1.0) + WHIMS / calls.all().len() as f64
        })
        .product()
}

fn of_cards(player: &Player, testimony: &Testimony, seat: Seat, dealt: Cards) -> f64 {
    let mut by_style = STYLES.map(|(share, _)| share);
    for (scene, card) in testimony.cards.iter().filter(|(scene, _)| scene.turn() == seat) {
        let hand = dealt - scene.played_by[seat];
        let (legal, _) = scene.trick().legal(hand);
        let (rated, usual) = (player.rate_cards(scene, hand), customary(scene, hand, *card));
        let among_equals = share_among_equals(scene, hand, legal, *card, usual);
        for (chance, (_, temperature)) in by_style.iter_mut().zip(STYLES) {
            let meant = share(&rated, usual, temperature) * among_equals;
            *chance *= (1.0 - WHIMS) * meant + WHIMS / legal.len() as f64;
        }
    }
    by_style.iter().sum()
}

fn share<Move: Copy + PartialEq>(rated: &Rated<Move>, made: Move, temperature: f64) -> f64 {
    let (mut own, mut all) = (0.0, 0.0);
    for (&(other, _), odds) in rated.all().iter().zip(rated.odds(temperature)) {
        (own, all) = (if other == made { odds } else { own }, all + odds);
    }
    own / all
}

fn share_among_equals(scene: &Scene, hand: Cards, legal: Cards, card: Card, usual: Card) -> f64 {
    let others = (legal & card.suit().cards()) - usual;
    match others.iter().filter(|&other| customary(scene, hand, other) == usual).count() {
        0 => 1.0,
        _ if card == usual => KEEPS_CUSTOM,
        others => (1.0 - KEEPS_CUSTOM) / others as f64,
    }
}

fn of_silence(testimony: &Testimony, seat: Seat, hand: Cards) -> f64 {
    let could_say_more = || {
        Speech::fullest(hand, testimony.terms.rules).points() > testimony.speeches[seat].points()
    };
    let declarations =
        if has_declared(testimony, seat) && could_say_more() { KEEPS_QUIET } else { 1.0 };
    unclaimed_belots(testimony, seat)
        .filter(|&pair| hand.includes(pair))
        .fold(declarations, |chance, _| chance * KEEPS_QUIET)
}

/// Whether `seat` has had its moment to declare.
pub fn has_declared(testimony: &Testimony, seat: Seat) -> bool {
    testimony.has_spoken(seat)
        && testimony.scene.is_some_and(|scene| scene.strain() != Strain::NoTrumps)
}

/// Each king and queen of which `seat` played one in silence, when it could have said "belot".
pub fn unclaimed_belots(testimony: &Testimony, seat: Seat) -> impl Iterator<Item = Cards> {
    testimony.cards.iter().filter_map(move |&(ref scene, card)| {
        let is_silent = scene.turn() == seat && !testimony.belots.contains(card);
        (is_silent && scene.has_belot(Cards::ALL - scene.played(), card))
            .then(|| royal_pair(card.suit()))
    })
}

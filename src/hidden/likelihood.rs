//! The likelihood of a seat's calls, cards and announcements, given its hand and its style.
//!
//! Each seat acts on its own cards alone, so a deal's likelihood is the product of its hands'.

use std::array::from_fn;

use super::info_set::InfoSet;
use crate::game::announcement::Announcement;
use crate::game::card::{Card, Cards};
use crate::game::position::royal_pair;
use crate::game::public_state::PublicState;
use crate::game::seat::Seat;
use crate::game::strain::Strain;
use crate::net::conventions::conventional;
use crate::net::player::{Player, Rated};
use crate::styles::{ByStyle, CASUAL_CONVENTION_BONUS, PARTNERS, POPULATION, Style};

/// How often a seat does not announce a declaration or a belot that it holds.
pub const SILENCE_RATE: f64 = 0.01;
/// The share of calls and cards that are modelled as uniformly random, so that no move rules a deal
/// out.
const EPSILON: f64 = 0.03;
/// How often a seat that has equal cards plays the conventional one.
const CONVENTION_RATE: f64 = 0.75;
/// The softmax temperature of an expert's card play, in written points.
const EXPERT_TEMPERATURE: f64 = 0.12;
/// The same for a casual player.
const CASUAL_TEMPERATURE: f64 = 1.1;
/// For each style, the share of its cards that follow its own rule. The rest are a casual player's.
/// An expert who searches often strays from the networks' ratings.
const FIDELITY: ByStyle = [0.4, 0.0, 0.85, 0.6];

/// For each style, the chance that `seat` has it and did all that it did, if it was dealt `hand`:
/// five cards in the auction, or eight.
pub fn likelihoods(player: &Player, info_set: &InfoSet, seat: Seat, hand: Cards) -> ByStyle {
    let (calls, cards) =
        (of_calls(player, info_set, seat, hand), of_cards(player, info_set, seat, hand));
    let (prior, silence) = (style_prior(info_set, seat), of_silence(info_set, seat, hand));
    from_fn(|style| prior[style] * calls[style] * cards[style] * silence)
}

/// The chance of each style for another seat, before it has moved.
pub fn style_prior(info_set: &InfoSet, seat: Seat) -> ByStyle {
    if seat.team() == info_set.seat.team() { PARTNERS } else { POPULATION }
}

fn of_calls(player: &Player, info_set: &InfoSet, seat: Seat, hand: Cards) -> ByStyle {
    let mut chances = [1.0; _];
    for (auction, call) in info_set.calls.iter().filter(|(auction, _)| auction.turn() == Some(seat))
    {
        let by_style = player.predict_calls(auction, seat, hand, info_set.config.match_score);
        for (chance, calls) in chances.iter_mut().zip(&by_style) {
            *chance *=
                (1.0 - EPSILON) * share(calls, *call, 1.0) + EPSILON / calls.all().len() as f64;
        }
    }
    chances
}

fn of_cards(player: &Player, info_set: &InfoSet, seat: Seat, dealt: Cards) -> ByStyle {
    let mut chances = [1.0; _];
    for (state, card) in info_set.cards.iter().filter(|(state, _)| state.turn() == seat) {
        let hand = dealt - state.played_by[seat];
        let (legal, _) = state.trick().legal(hand);
        if legal.len() == 1 {
            continue;
        }
        let (rated, usual) = (player.rate_cards(state, hand), conventional(state, hand, *card));
        let among_equals = share_among_equals(state, hand, legal, *card, usual);
        let by_convention = rated.with_conventions(state, hand, CASUAL_CONVENTION_BONUS);
        let casual = share(&by_convention, usual, CASUAL_TEMPERATURE) * among_equals;
        for style in Style::ALL {
            let own = match style {
                Style::Expert => share(&rated, usual, EXPERT_TEMPERATURE) * among_equals,
                _ => f64::from(style.card_by_rule(state, hand) == Some(*card)),
            };
            let intended = casual + FIDELITY[style as usize] * (own - casual);
            chances[style as usize] *= (1.0 - EPSILON) * intended + EPSILON / legal.len() as f64;
        }
    }
    chances
}

fn share<Move: Copy + PartialEq>(rated: &Rated<Move>, made: Move, temperature: f64) -> f64 {
    let (mut own, mut all) = (0.0, 0.0);
    for (&(other, _), odds) in rated.all().iter().zip(rated.odds(temperature)) {
        (own, all) = (if other == made { odds } else { own }, all + odds);
    }
    own / all
}

fn share_among_equals(
    state: &PublicState,
    hand: Cards,
    legal: Cards,
    card: Card,
    usual: Card,
) -> f64 {
    let others = (legal & card.suit().cards()) - usual;
    match others.iter().filter(|&other| conventional(state, hand, other) == usual).count() {
        0 => 1.0,
        _ if card == usual => CONVENTION_RATE,
        others => (1.0 - CONVENTION_RATE) / others as f64,
    }
}

fn of_silence(info_set: &InfoSet, seat: Seat, hand: Cards) -> f64 {
    let could_say_more = || {
        Announcement::best_of(hand, info_set.config.rules).points()
            > info_set.announcements[seat].points()
    };
    let declarations =
        if has_declared(info_set, seat) && could_say_more() { SILENCE_RATE } else { 1.0 };
    unclaimed_belots(info_set, seat)
        .filter(|&pair| hand.includes(pair))
        .fold(declarations, |chance, _| chance * SILENCE_RATE)
}

/// Whether `seat` has had its turn to declare.
pub fn has_declared(info_set: &InfoSet, seat: Seat) -> bool {
    info_set.has_announced(seat)
        && info_set.state.is_some_and(|state| state.strain() != Strain::NoTrumps)
}

/// Each king and queen of which `seat` played one without announcing a belot, when the rules
/// allowed it.
pub fn unclaimed_belots(info_set: &InfoSet, seat: Seat) -> impl Iterator<Item = Cards> {
    info_set.cards.iter().filter_map(move |&(ref state, card)| {
        let is_silent = state.turn() == seat && !info_set.belots.contains(card);
        (is_silent && state.has_belot(Cards::ALL - state.played(), card))
            .then(|| royal_pair(card.suit()))
    })
}

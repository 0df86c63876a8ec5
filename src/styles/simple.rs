//! Card play by the conventions and a beginner's rules: cash masters, win cheaply, give points to
//! the partner, and otherwise play low.

use crate::game::card::{Card, Cards};
use crate::game::public_state::PublicState;
use crate::net::conventions::{Signals, masters};

/// The card of the seat on turn, which holds `hand`.
pub fn card(state: &PublicState, hand: Cards) -> Card {
    let (strain, trick, seat) = (state.strain(), state.trick(), state.turn());
    let (legal, _) = trick.legal(hand);
    let (masters, trumps) = (masters(state, hand), strain.ruffs());
    let Signals { followed, broken } = Signals::of(state, hand);
    let length = |card: Card| (hand & card.suit().cards()).len();
    let poorest = |cards: Cards| {
        let order = |&card: &Card| (strain.points(card), strain.strength(card), length(card));
        cards.iter().min_by_key(order)
    };
    let richest =
        |cards: Cards| cards.iter().max_by_key(|&card| (strain.points(card), length(card)));

    let by_rule = if trick.cards.is_empty() {
        let theirs = (state.possible[seat.after(1)] | state.possible[seat.after(3)]) - hand;
        let draws = state.contract.declarer.team() == seat.team() && !(theirs & trumps).is_empty();
        (richest(masters & trumps).filter(|_| draws))
            .or_else(|| richest(followed & trumps))
            .or_else(|| richest(masters - trumps))
            .or_else(|| poorest(followed))
    } else {
        let (is_last, led) = (trick.cards.len() == 3, trick.cards[0].suit().cards());
        let threats = (trick.beaters() & led & state.possible[seat.after(1)]) - hand;
        if trick.winner() == seat.after(2) && (is_last || threats.is_empty()) {
            richest(legal & followed).or_else(|| richest(legal - masters - trumps - broken))
        } else if is_last {
            richest((legal & trick.beaters()) - masters)
                .or_else(|| poorest(legal & trick.beaters()))
        } else {
            richest(legal & trick.beaters() & masters & led)
        }
    };
    (by_rule.or_else(|| poorest(legal - trumps - broken)).or_else(|| poorest(legal)))
        .expect("the seat has a card")
}

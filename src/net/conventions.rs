//! The conventions that the player follows, so that a human partner can read its moves.
//!
//! Without them, self-play gives bids and small cards meanings that no other player knows.

use crate::game::auction::Call;
use crate::game::card::{Card, Cards, Rank};
use crate::game::declaration::FOURS;
use crate::game::position::royal_pair;
use crate::game::public_state::PublicState;
use crate::game::strain::Strain;

/// Whether five cards hold what a partner would expect behind `call`.
pub fn is_natural(call: Call, hand: Cards) -> bool {
    let count = |rank: Rank| (hand & rank.cards()).len();
    let has_four = || FOURS.iter().any(|(rank, _)| hand.includes(rank.cards()));
    match call.strain() {
        None => true,
        Some(Strain::NoTrumps) => count(Rank::Ace) > 0,
        Some(Strain::AllTrumps) => count(Rank::Jack) > 0 || count(Rank::Nine) > 2 || has_four(),
        Some(Strain::Suit(suit)) => {
            let has = |rank| hand.contains(Card::new(suit, rank));
            let shortest = if has(Rank::Jack) || has(Rank::Nine) || has_four() {
                2
            } else if has(Rank::Ace) || hand.includes(royal_pair(suit)) {
                3
            } else {
                4
            };
            (hand & suit.cards()).len() >= shortest
        }
    }
}

/// The conventional equivalent of `card`: the top of a sequence of winners on lead, and otherwise
/// the lowest of equal cards.
pub fn conventional(state: &PublicState, hand: Cards, card: Card) -> Card {
    let above = above(state, card);
    let usual = if state.trick().cards.is_empty() && hand.includes(above) {
        (above | card).iter().max_by_key(|&top| state.strain().strength(top))
    } else {
        let up_to_it = Cards(u32::MAX >> (31 - card.index()));
        ((hand & up_to_it) - higher_equals(state, hand)).iter().last()
    };
    usual.unwrap_or(card)
}

/// The legal cards that the player chooses among: the conventional ones.
pub fn choices(state: &PublicState, hand: Cards) -> Cards {
    let (legal, _) = state.trick().legal(hand);
    let lowest = legal - higher_equals(state, hand);
    if !state.trick().cards.is_empty() {
        return lowest;
    }
    let (mut winners, mut tops) = (Cards::NONE, Cards::NONE);
    for card in hand.iter() {
        let above = above(state, card);
        winners.0 |= u32::from(hand.includes(above)) << card.index();
        tops.0 |= u32::from(above.is_empty()) << card.index();
    }
    (lowest - winners) | tops
}

/// The unplayed cards of its suit that beat `card`.
fn above(state: &PublicState, card: Card) -> Cards {
    (state.strain().beaters(card) & card.suit().cards()) - state.played()
}

/// The cards of `hand` that are exactly as good as a lower one: they have the same points, and no
/// card still in the game lies between them. Only sevens, eights and plain nines can be.
fn higher_equals(state: &PublicState, hand: Cards) -> Cards {
    let next_up = |cards: Cards| Cards(cards.0 << 1);
    let gone = state.played() - state.trick().cards.iter().copied().collect::<Cards>();
    let eights = next_up(hand & Rank::Seven.cards());
    let nines = next_up((hand & Rank::Eight.cards()) | (eights & gone));
    hand & (eights | (nines - state.strain().trumps()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::auction::Contract;
    use crate::game::card::{parse, set};
    use crate::game::rules::Rules;
    use crate::game::seat::Seat;
    use crate::hidden::rollout::{Layout, Play, RoundConfig};
    use crate::random::Random;
    use crate::testing::players::no_calls;

    #[test]
    fn a_natural_bid_has_the_cards_that_it_promises() {
        for (hand, expected) in [
            ("KC 8C 7C 8H 7D", &[][..]),
            ("JC 7C AH 8H 7D", &[Call::Clubs, Call::NoTrumps, Call::AllTrumps]),
            ("KS QS 7S 9H 7D", &[Call::Spades]),
            ("9C 9D 9H 9S 7D", &[Call::Diamonds, Call::AllTrumps]),
        ] {
            let bids = Call::ALL.into_iter().filter(|call| call.strain().is_some());
            let natural: Vec<_> = bids.filter(|&bid| is_natural(bid, set(hand))).collect();
            assert_eq!(natural, expected, "{hand}");
        }
    }

    #[test]
    fn convention_leads_the_top_winner_and_plays_the_lowest_equal() {
        for (played, hand, expected) in [
            ("", "AS TS KS 7S 8S TH KH", "AS 7S TH KH"),
            ("QS", "AS TS 9S 8S", "AS TS 8S"),
            ("8S", "9S 7S", "9S 7S"),
            ("8S AS QS KS JS", "9S 7S", "7S"),
        ] {
            let contract =
                Contract { strain: Strain::NoTrumps, declarer: Seat::South, doublings: 0 };
            let mut state = PublicState::new(contract, no_calls(), Rules::default());
            parse(played).into_iter().for_each(|card| state.play(card, false));
            assert_eq!(choices(&state, set(hand)), set(expected), "{hand} after {played}");
        }
    }

    #[test]
    fn the_choices_are_the_conventional_legal_cards() {
        let (config, mut spared) = (RoundConfig::default(), 0);
        for (stream, strain) in (0..300).zip(Strain::ALL.into_iter().cycle()) {
            let mut random = Random::new(1, stream);
            let layout = Layout::random(&mut random, config.rules);
            let contract = Contract { strain, declarer: Seat::South, doublings: 0 };
            let state = PublicState::new(contract, no_calls(), config.rules);
            let mut play = Play::resume(state, &layout, &config);
            while !play.state().ledger.is_over() {
                let (state, hand) = (play.state(), play.hand(play.state().turn()));
                let (legal, _) = state.trick().legal(hand);
                let usual: Cards =
                    legal.iter().map(|card| conventional(state, hand, card)).collect();
                assert_eq!(choices(state, hand), usual, "{hand:?} in {state:?}");
                spared += legal.len() - usual.len();
                play.push(legal.iter().nth(random.below(legal.len() as u64) as usize).unwrap());
            }
        }
        assert!(spared > 500);
    }
}

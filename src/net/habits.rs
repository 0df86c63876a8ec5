//! The customs that keep the player readable to a human partner.
//!
//! Left to itself, self-play gives meanings to bids and small cards that nobody else knows.

use super::scene::Scene;
use crate::game::auction::Call;
use crate::game::card::{Card, Cards, Rank};
use crate::game::declaration::FOURS;
use crate::game::position::royal_pair;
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

/// The lowest card of `hand` that is exactly as good as `card`: it has the same points, and no card
/// still in the game lies between them.
pub fn lowest_equal(scene: &Scene, hand: Cards, card: Card) -> Card {
    // Only cards without points have the same points within a suit, and they rank by their numbers.
    let lower = Cards(Cards::from(card).0 - 1) & card.suit().cards();
    if (hand & lower).is_empty() || scene.strain().points(card) > 0 {
        return card;
    }
    let table: Cards = scene.trick().cards.iter().copied().collect();
    match (lower - (scene.played() - table)).iter().last() {
        Some(below) if hand.contains(below) => lowest_equal(scene, hand, below),
        _ => card,
    }
}

/// The card that custom plays in place of `card`: the top one of a run of winners on lead, and
/// otherwise the lowest of equals.
pub fn customary(scene: &Scene, hand: Cards, card: Card) -> Card {
    if scene.trick().cards.is_empty() {
        let above = (scene.strain().beaters(card) & card.suit().cards()) - scene.played();
        if hand.includes(above) {
            return (above | card)
                .iter()
                .max_by_key(|&top| scene.strain().strength(top))
                .unwrap_or(card);
        }
    }
    lowest_equal(scene, hand, card)
}

/// The legal cards that the player chooses among: the customary ones.
pub fn choices(scene: &Scene, hand: Cards) -> Cards {
    let (legal, _) = scene.trick().legal(hand);
    if legal.len() == 1 {
        return legal;
    }
    legal.iter().map(|card| customary(scene, hand, card)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::auction::Contract;
    use crate::game::card::{parse, set};
    use crate::game::rules::Rules;
    use crate::game::seat::Seat;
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
    fn custom_leads_the_top_winner_and_plays_the_lowest_equal() {
        for (played, hand, expected) in [
            ("", "AS TS KS 7S 8S TH KH", "AS 7S TH KH"),
            ("QS", "AS TS 9S 8S", "AS TS 8S"),
            ("8S", "9S 7S", "9S 7S"),
            ("8S AS QS KS JS", "9S 7S", "7S"),
        ] {
            let contract =
                Contract { strain: Strain::NoTrumps, declarer: Seat::South, doublings: 0 };
            let mut scene = Scene::new(contract, no_calls(), Rules::default());
            parse(played).into_iter().for_each(|card| scene.play(card, false));
            assert_eq!(choices(&scene, set(hand)), set(expected), "{hand} after {played}");
        }
    }
}

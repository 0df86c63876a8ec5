//! Listing the deals that a sampler should draw.

use std::collections::HashSet;

use crate::game::card::Cards;
use crate::game::position::{Hands, distinct_cards};
use crate::game::seat::Seat;

/// Every way to complete `hands` with possible cards, by trying each open card in each hand.
pub fn fitting_deals(hands: Hands, possible: Hands) -> HashSet<Hands> {
    let Some(card) = (Cards::ALL - distinct_cards(hands).unwrap()).iter().next() else {
        return HashSet::from([hands]);
    };
    (Seat::ALL.into_iter())
        .filter(|&seat| hands[seat].len() < 8 && possible[seat].contains(card))
        .flat_map(|seat| {
            let mut hands = hands;
            hands[seat] |= card;
            fitting_deals(hands, possible)
        })
        .collect()
}

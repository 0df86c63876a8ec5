//! Seeded random deals.

use crate::game::card::{Cards, Suit};
use crate::game::position::{Hands, Refusal, distinct_cards};
use crate::game::seat::{BySeat, Seat};
use crate::random::Random;

/// Fills each hand up to `size` cards, at most eight, around its `fixed` cards.
pub fn deal(random: &mut Random, fixed: Hands, size: usize) -> Result<Hands, Refusal> {
    if size > 8 || fixed.0.iter().any(|hand| hand.len() > size) {
        return Err(Refusal::UnevenHands);
    }
    let mut pack: Vec<_> = (Cards::ALL - distinct_cards(fixed)?).iter().collect();
    random.shuffle(&mut pack);
    let mut pack = pack.into_iter();
    let mut hands = fixed;
    for hand in &mut hands.0 {
        *hand |= pack.by_ref().take(size - hand.len()).collect::<Cards>();
    }
    Ok(hands)
}

/// The whole deal with this `number` in a seed's sequence, around the `fixed` cards.
///
/// ```
/// use belot::game::{dealing::numbered_deal, position::Hands};
///
/// let deal = |number| numbered_deal(1, number, Hands::default()).unwrap();
/// assert!(deal(0).0.iter().all(|hand| hand.len() == 8));
/// assert_ne!(deal(0), deal(1));
/// ```
pub fn numbered_deal(seed: u64, number: u64, fixed: Hands) -> Result<Hands, Refusal> {
    deal(&mut Random::new(seed, number), fixed, 8)
}

/// What the hands must hold, as in `J9x.Ax..`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patterns {
    /// The cards that are named.
    pub named: Hands,
    /// For each seat and suit, how many more cards it holds at least, of those that are not named.
    pub wildcards: BySeat<[u8; 4]>,
}

impl Patterns {
    /// As [`numbered_deal`], with the wildcards drawn before the rest of each hand.
    pub fn numbered_deal(&self, seed: u64, number: u64) -> Result<Hands, Refusal> {
        let (mut random, mut hands) = (Random::new(seed, number), self.named);
        let mut pack = Cards::ALL - distinct_cards(hands)?;
        for (seat, suit) in Seat::ALL.into_iter().flat_map(|seat| Suit::ALL.map(|s| (seat, s))) {
            for _ in 0..self.wildcards[seat][suit as usize] {
                let open = pack & suit.cards();
                let place = random.below(open.len().max(1) as u64) as usize;
                let card = open.iter().nth(place).ok_or(Refusal::UnevenHands)?;
                (hands[seat], pack) = (hands[seat] | card, pack - card);
            }
        }
        deal(&mut random, hands, 8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::card::set;
    use crate::game::seat::BySeat;

    #[test]
    fn fixed_cards_stay_and_the_rest_are_dealt_once() {
        let fixed = BySeat(["JS 9S", "", "AH", ""].map(set));
        let hands = deal(&mut Random::new(1, 0), fixed, 8).unwrap();
        assert_eq!(distinct_cards(hands), Ok(Cards::ALL));
        for (hand, fixed) in hands.0.into_iter().zip(fixed.0) {
            assert!(hand.len() == 8 && hand.includes(fixed));
        }
        assert_eq!(deal(&mut Random::new(1, 0), fixed, 1), Err(Refusal::UnevenHands));
    }
}

//! Sets of cards as the search holds them: a byte for each suit, and a higher bit for a stronger
//! card. A single card is a set of one, so two cards of a suit compare as numbers.
//!
//! The functions that speak of "each suit" work on all four at once.

const TOP_BITS: u32 = 0x8080_8080;
const BOTTOM_BITS: u32 = 0x0101_0101;

/// Each card of a set, lowest first.
#[inline(always)]
pub fn each(mut cards: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let card = lowest(cards);
        cards ^= card;
        (card != 0).then_some(card)
    })
}

/// `cards` if the condition holds, and else none.
#[inline(always)]
pub fn when(condition: bool, cards: u32) -> u32 {
    cards & u32::from(condition).wrapping_neg()
}

/// Those of `cards` that are `wanted`; all of them if none is.
#[inline(always)]
pub fn prefer(cards: u32, wanted: u32) -> u32 {
    std::hint::select_unpredictable(cards & wanted != 0, cards & wanted, cards)
}

/// The lowest bit of a set, if any.
#[inline(always)]
pub fn lowest(cards: u32) -> u32 {
    cards & cards.wrapping_neg()
}

/// The highest bit of a set, if any.
#[inline(always)]
pub fn highest(cards: u32) -> u32 {
    (0x8000_0000u64 >> cards.leading_zeros()) as u32
}

/// Every bit above a card, in any suit.
#[inline(always)]
pub fn above(card: u32) -> u32 {
    card.wrapping_neg() ^ card
}

/// The whole suit of a card.
#[inline(always)]
pub fn suit_of(card: u32) -> u32 {
    0xFF << (card.trailing_zeros() & 24)
}

/// The whole of each suit that `cards` has.
#[inline(always)]
pub fn suits_of(cards: u32) -> u32 {
    let present = (((cards & !TOP_BITS) + !TOP_BITS) | cards) & TOP_BITS;
    (present >> 7) * 0xFF
}

/// In each suit, the lowest of `cards` and everything above it.
#[inline(always)]
pub fn and_above(cards: u32) -> u32 {
    cards | (((cards | TOP_BITS) - BOTTOM_BITS) ^ !TOP_BITS)
}

/// In each suit, the highest of `cards` and everything below it.
#[inline(always)]
pub fn and_below(cards: u32) -> u32 {
    let cards = cards | (cards >> 1 & 0x7F7F_7F7F);
    let cards = cards | (cards >> 2 & 0x3F3F_3F3F);
    cards | (cards >> 4 & 0x0F0F_0F0F)
}

/// The lowest of `cards` in each suit.
#[inline(always)]
pub fn lowest_of_each(cards: u32) -> u32 {
    cards & !((cards | TOP_BITS) - BOTTOM_BITS)
}

/// The highest of `cards` in each suit.
#[inline(always)]
pub fn highest_of_each(cards: u32) -> u32 {
    cards & !(and_below(cards) >> 1 & !TOP_BITS)
}

/// The strengths that `cards` has in any suit, as one byte.
#[inline(always)]
fn strengths(cards: u32) -> u32 {
    let halves = cards | cards >> 16;
    (halves | halves >> 8) & 0xFF
}

/// One card of the greatest strength among `cards`, whatever its suit.
#[inline(always)]
pub fn strongest(cards: u32) -> u32 {
    lowest(cards & (highest(strengths(cards)) * BOTTOM_BITS))
}

/// One card of the least strength among `cards`, whatever its suit.
#[inline(always)]
pub fn weakest(cards: u32) -> u32 {
    lowest(cards & (lowest(strengths(cards)) * BOTTOM_BITS))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn each_suit_is_treated_alone() {
        let mut random = Random::new(1, 0);
        for _ in 0..10_000 {
            let cards = (random.word() & random.word()) as u32;
            let by_suit = |of_suit: fn(u32) -> u32| {
                let or_none = |suit: u8| if suit == 0 { 0 } else { of_suit(suit.into()) as u8 };
                u32::from_le_bytes(cards.to_le_bytes().map(or_none))
            };
            assert_eq!(suits_of(cards), by_suit(suit_of));
            assert_eq!(lowest_of_each(cards), by_suit(lowest));
            assert_eq!(highest_of_each(cards), by_suit(highest));
            assert_eq!(and_above(cards), by_suit(|suit| !(lowest(suit) - 1)));
            assert_eq!(and_below(cards), by_suit(|suit| !above(highest(suit))));
        }
    }
}

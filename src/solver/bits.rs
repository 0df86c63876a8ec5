//! Sets of cards as the search holds them.

use std::hint::select_unpredictable;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

const TOP_BITS: u32 = 0x8080_8080;
const BOTTOM_BITS: u32 = 0x0101_0101;

/// A set of cards, with a byte for each suit and a higher bit for a stronger card.
///
/// A single card is a set of one, so the stronger of two cards of a suit is the greater. The
/// methods that speak of "each suit" work on all four at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits(pub u32);

impl Bits {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);

    /// The whole of each suit, lowest first.
    pub const SUITS: [Self; 4] = [Self(0xFF), Self(0xFF << 8), Self(0xFF << 16), Self(0xFF << 24)];

    /// The card of a strength, from 0 to 7, in each suit.
    pub const fn of_strength(strength: u32) -> Self {
        Self(BOTTOM_BITS << strength)
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there are two cards or more.
    #[inline(always)]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether the two sets have a card in common.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The number of a card's bit.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// Each card, lowest first.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let card = self.lowest();
            self ^= card;
            (!card.is_empty()).then_some(card)
        })
    }

    /// These cards if the condition holds, and else none.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        select_unpredictable(condition, self, Self::NONE)
    }

    /// Those of the cards that are `wanted`; all of them if none is.
    #[inline(always)]
    pub fn prefer(self, wanted: Self) -> Self {
        select_unpredictable(self.meets(wanted), self & wanted, self)
    }

    /// The lowest bit, if any.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The highest bit, if any.
    #[inline(always)]
    pub fn highest(self) -> Self {
        Self((0x8000_0000u64 >> self.0.leading_zeros()) as u32)
    }

    /// Every bit above a card, in any suit. Nothing is above no card.
    #[inline(always)]
    pub fn above(self) -> Self {
        Self(self.0.wrapping_neg() ^ self.0)
    }

    /// Every bit above the highest of these cards, of which there must be one.
    #[inline(always)]
    pub fn above_all(self) -> Self {
        Self((!1u32).wrapping_shl(self.0.leading_zeros() ^ 31))
    }

    /// Every bit below a card, in any suit. Everything is below no card.
    #[inline(always)]
    pub fn below(self) -> Self {
        Self(self.0.wrapping_sub(1))
    }

    /// The bits that are reached from a card, upwards and downwards, before one of `walls`.
    #[inline(always)]
    pub fn between(self, walls: Self) -> Self {
        // A carry runs up from the card to the next wall.
        let up_to_ceiling = (!walls.0).wrapping_add(self.0) ^ !walls.0;
        let up_to_floor = (u64::from(u32::MAX) >> (walls & self.below()).0.leading_zeros()) as u32;
        (Self(up_to_ceiling) | self.below()) - Self(up_to_floor) - walls
    }

    /// The whole suit of a card.
    #[inline(always)]
    pub fn suit(self) -> Self {
        Self(0xFF << (self.0.trailing_zeros() & 24))
    }

    /// The whole of each suit that has a card here.
    #[inline(always)]
    pub fn suits(self) -> Self {
        let present = (((self.0 & !TOP_BITS) + !TOP_BITS) | self.0) & TOP_BITS;
        Self((present >> 7) * 0xFF)
    }

    /// In each suit, the lowest card and everything above it.
    #[inline(always)]
    pub fn and_above(self) -> Self {
        Self(self.0 | (((self.0 | TOP_BITS) - BOTTOM_BITS) ^ !TOP_BITS))
    }

    /// The cards without the lowest of each suit.
    #[inline(always)]
    pub fn without_lowest(self) -> Self {
        Self(self.0 & self.and_above().0 << 1 & !BOTTOM_BITS)
    }

    /// In each suit, the highest card and everything below it.
    #[inline(always)]
    pub fn and_below(self) -> Self {
        let bits = self.0 | (self.0 >> 1 & 0x7F7F_7F7F);
        let bits = bits | (bits >> 2 & 0x3F3F_3F3F);
        Self(bits | (bits >> 4 & 0x0F0F_0F0F))
    }

    /// The highest card in each suit.
    #[inline(always)]
    pub fn highest_of_each(self) -> Self {
        self - Self(self.and_below().0 >> 1 & !TOP_BITS)
    }

    /// One card of the greatest strength, whatever its suit.
    #[inline(always)]
    pub fn strongest(self) -> Self {
        (self & self.in_one_suit().highest().in_each_suit()).lowest()
    }

    /// One card of the least strength, whatever its suit.
    #[inline(always)]
    pub fn weakest(self) -> Self {
        (self & self.in_one_suit().lowest().in_each_suit()).lowest()
    }

    /// One of these two, chosen without a branch.
    #[inline(always)]
    pub fn strongest_or_weakest(self, wants_strongest: bool) -> Self {
        let ranks = self.in_one_suit().0;
        let rank = select_unpredictable(
            wants_strongest,
            ranks.leading_zeros() ^ 31,
            ranks.trailing_zeros(),
        );
        (self & Self(BOTTOM_BITS.wrapping_shl(rank))).lowest()
    }

    /// The cards of the lowest suit that are as strong as any of these.
    #[inline(always)]
    fn in_one_suit(self) -> Self {
        let halves = self.0 | self.0 >> 16;
        Self((halves | halves >> 8) & 0xFF)
    }

    /// Cards of the lowest suit, with their like in the other three.
    #[inline(always)]
    fn in_each_suit(self) -> Self {
        Self(self.0 * BOTTOM_BITS)
    }
}

macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for Bits {
            type Output = Self;

            #[inline(always)]
            fn $op(self, Self($b): Self) -> Self {
                let Self($a) = self;
                Self($bits)
            }
        }

        impl $Assign for Bits {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn each_suit_is_treated_alone() {
        let mut random = Random::new(1, 0);
        for _ in 0..10_000 {
            let cards = Bits((random.word() & random.word()) as u32);
            let by_suit = |of_suit: fn(Bits) -> Bits| {
                let held = Bits::SUITS.into_iter().filter(|&suit| cards.meets(suit));
                held.fold(Bits::NONE, |all, suit| all | (of_suit(cards & suit) & suit))
            };
            assert_eq!(cards.suits(), by_suit(Bits::suit));
            assert_eq!(cards.highest_of_each(), by_suit(Bits::highest));
            assert_eq!(cards.without_lowest(), by_suit(|suit| suit - suit.lowest()));
            assert_eq!(cards.and_above(), by_suit(|suit| !suit.lowest().below()));
            assert_eq!(cards.and_below(), by_suit(|suit| !suit.highest().above()));
        }
    }
}

//! Cards with their ranks left out, which is how the transposition table compares two positions.

use super::place::Place;

const POINT_BITS: u32 = 5;

/// A card's suit and points in seven bits, the suit above. A higher card has no smaller a value.
#[derive(Clone, Copy)]
pub struct CardValue(u8);

impl CardValue {
    pub const fn new(suit: u8, points: u8) -> Self {
        assert!(points < 1 << POINT_BITS);
        Self(suit << POINT_BITS | points)
    }
}

/// The values on the table, a byte for each place, with the sum of their points above.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrickValues(u64);

impl TrickValues {
    /// One card, played from `place`.
    pub const fn of(place: Place, CardValue(value): CardValue) -> Self {
        Self((value as u64 % (1 << POINT_BITS)) << 32 | (value as u64) << (8 * place as u32))
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    pub fn bytes(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn points(self) -> i32 {
        (self.0 >> 32) as i32
    }
}

/// The values in the hands: a row of bytes for each place, lowest card first and then zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandValues(pub [u64; 4]);

impl HandValues {
    pub fn new(hands: [impl Iterator<Item = CardValue>; 4]) -> Self {
        Self(hands.map(|hand| {
            hand.enumerate()
                .map(|(lower_cards, value)| u64::from(value.0) << (8 * lower_cards))
                .sum()
        }))
    }
}

/// The length of each suit in each hand: sixteen bits for each place, and four of them for a suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape(pub u64);

impl Shape {
    /// `hands` has a byte for each suit.
    #[inline(always)]
    pub fn new(hands: [u32; 4]) -> Self {
        Self(hands.into_iter().rev().fold(0, |shape, hand| {
            let pairs = hand - (hand >> 1 & 0x5555_5555);
            let nibbles = (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333);
            let bytes = (nibbles + (nibbles >> 4)) & 0x0F0F_0F0F;
            let halves = bytes | bytes >> 4;
            shape << 16 | u64::from(halves & 0xFF | halves >> 8 & 0xFF00)
        }))
    }

    /// The shape without the cards `played`, starting from the hand at `first`.
    #[inline(always)]
    pub fn after(self, played: TrickValues, first: Place) -> Self {
        let card = |place: u32| {
            1u64 << (16 * place) << (played.bytes() >> (8 * place + POINT_BITS - 2) & 12)
        };
        Self((self.0 - (card(0) + card(1)) - (card(2) + card(3))).rotate_right(16 * first as u32))
    }
}

//! Cards with their ranks left out, which is how the pattern table compares two positions.

use super::place::Place;

pub const POINT_BITS: u32 = 5;

/// A card's suit and points in seven bits, the suit above. A higher card has no smaller a value.
#[derive(Clone, Copy)]
pub struct CardValue(u8);

impl CardValue {
    pub const fn new(suit: u8, points: u8) -> Self {
        assert!(points < 1 << POINT_BITS);
        Self(suit << POINT_BITS | points)
    }
}

/// The values on the table, a byte for each place.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrickValues(pub u32);

impl TrickValues {
    #[inline(always)]
    pub fn with(self, place: Place, value: CardValue) -> Self {
        Self(self.0 | u32::from(value.0) << (8 * place as u32))
    }

    #[inline(always)]
    pub fn points(self) -> i32 {
        const EACH_BYTE: u32 = 0x0101_0101;
        let points = self.0 & (((1 << POINT_BITS) - 1) * EACH_BYTE);
        (points.wrapping_mul(EACH_BYTE) >> 24) as i32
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

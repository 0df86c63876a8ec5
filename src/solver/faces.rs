//! Cards with their ranks left out, which is how the pattern table compares two positions.

use super::place::Place;

pub const POINT_BITS: u32 = 5;

/// A card's suit and points in seven bits, the suit above. A higher card has no smaller a face.
#[derive(Clone, Copy)]
pub struct Face(u8);

impl Face {
    pub const fn new(suit: u8, points: u8) -> Self {
        assert!(points < 1 << POINT_BITS);
        Self(suit << POINT_BITS | points)
    }
}

/// The faces on the table, a byte for each place.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrickFaces(pub u32);

impl TrickFaces {
    #[inline(always)]
    pub fn with(self, place: Place, face: Face) -> Self {
        Self(self.0 | u32::from(face.0) << (8 * place as u32))
    }

    #[inline(always)]
    pub fn points(self) -> i32 {
        const EACH_BYTE: u32 = 0x0101_0101;
        let points = self.0 & (((1 << POINT_BITS) - 1) * EACH_BYTE);
        (points.wrapping_mul(EACH_BYTE) >> 24) as i32
    }
}

/// The faces in the hands: a row of bytes for each place, lowest card first and then zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Faces(pub [u64; 4]);

impl Faces {
    pub fn new(hands: [impl Iterator<Item = Face>; 4]) -> Self {
        Self(hands.map(|hand| {
            hand.enumerate().map(|(lower_cards, face)| u64::from(face.0) << (8 * lower_cards)).sum()
        }))
    }
}
